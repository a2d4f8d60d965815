#include "viewport/import-row.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 50
#define PROGRESS_STEPS 1000

/* All that the thread touches; the task owns it. */
typedef struct {
  char *path;
  gint progress; /* Atomic. */
} Job;

struct _DioImportRow {
  GtkBox parent_instance;
  GtkLabel *label;
  GtkProgressBar *bar;
  DioSession *session;
  DioSite site;
  GTask *task;
  guint poll;
};

G_DEFINE_FINAL_TYPE (DioImportRow, dio_import_row, GTK_TYPE_BOX)

static void free_job (gpointer job) {
  g_free (((Job *) job)->path);
  g_free (job);
}

static void free_model (gpointer model) {
  dio_model_unref (model);
}

static void note_progress (double fraction, gpointer job) {
  g_atomic_int_set (&((Job *) job)->progress, (gint) (fraction * PROGRESS_STEPS));
}

static void load (GTask *task, gpointer source, gpointer job, GCancellable *cancellable) {
  GError *error = NULL;
  DioModel *model =
      dio_model_load (((Job *) job)->path, NULL, note_progress, job, cancellable, &error);
  if (model != NULL)
    g_task_return_pointer (task, model, free_model);
  else
    g_task_return_error (task, error);
}

static void remove_row (GtkWidget *row, const char *action, GVariant *parameter) {
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (row)), row);
}

/* A model that is ready waits for the end of any drag, whose undo step it must not join. */
static gboolean poll_task (gpointer user_data) {
  DioImportRow *self = user_data;
  Job *job = g_task_get_task_data (self->task);
  gtk_progress_bar_set_fraction (self->bar,
                                 (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS);
  if (!g_task_get_completed (self->task) ||
      dio_document_is_in_gesture (dio_session_get_document (self->session)))
    return G_SOURCE_CONTINUE;

  g_autoptr (GError) error = NULL;
  g_autoptr (DioModel) model = g_task_propagate_pointer (self->task, &error);
  dio_put_model (self->session, &self->site, job->path, model);
  if (error != NULL)
    dio_session_report (self->session, error);
  self->poll = 0;
  remove_row (GTK_WIDGET (self), NULL, NULL);
  return G_SOURCE_REMOVE;
}

void dio_import_row_start (GtkBox *rows, DioSession *session, const DioSite *site,
                           const char *path) {
  DioImportRow *self = g_object_new (DIO_TYPE_IMPORT_ROW, NULL);
  self->session = g_object_ref (session);
  self->site = *site;
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *text = g_strdup_printf (_ ("Importing “%s”"), name);
  gtk_label_set_text (self->label, text);
  gtk_box_append (rows, GTK_WIDGET (self));

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Job *job = g_new0 (Job, 1);
  job->path = g_strdup (path);
  self->task = g_task_new (NULL, cancellable, NULL, NULL);
  g_task_set_task_data (self->task, job, free_job);
  g_task_run_in_thread (self->task, load);
  self->poll = g_timeout_add (POLL_MILLISECONDS, poll_task, self);
}

static void dispose (GObject *object) {
  DioImportRow *self = DIO_IMPORT_ROW (object);
  if (self->task != NULL)
    g_cancellable_cancel (g_task_get_cancellable (self->task));
  g_clear_handle_id (&self->poll, g_source_remove);
  g_clear_object (&self->task);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_IMPORT_ROW);
  G_OBJECT_CLASS (dio_import_row_parent_class)->dispose (object);
}

static void dio_import_row_class_init (DioImportRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               "/org/diorama/Diorama/viewport/import-row.ui");
  gtk_widget_class_bind_template_child (widget_class, DioImportRow, label);
  gtk_widget_class_bind_template_child (widget_class, DioImportRow, bar);
  gtk_widget_class_install_action (widget_class, "import.cancel", NULL, remove_row);
}

static void dio_import_row_init (DioImportRow *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
