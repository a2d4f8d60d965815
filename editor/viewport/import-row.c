#include "viewport/import-row.h"

#include "libraries/models-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define POLL_MILLISECONDS 50
#define PROGRESS_STEPS 1000

/* All that the thread touches; the task owns it. */
typedef struct {
  char **paths;
  GObject **models; /* So that they stay in memory. */
  GError **errors;
  guint n_imports, current;
  gint progress; /* Atomic. */
} Job;

struct _DioImportRow {
  GtkBox parent_instance;
  GtkLabel *label;
  GtkProgressBar *bar;
  DioSession *session;
  DioImportOrder order;
  GTask *task;
  guint poll;
};

G_DEFINE_FINAL_TYPE (DioImportRow, dio_import_row, GTK_TYPE_BOX)

static void free_job (gpointer data) {
  Job *job = data;
  for (guint i = 0; i < job->n_imports; i++) {
    g_clear_object (&job->models[i]);
    g_clear_error (&job->errors[i]);
  }
  g_strfreev (job->paths);
  g_free (job->models);
  g_free (job->errors);
  g_free (job);
}

static void note_progress (double fraction, gpointer data) {
  Job *job = data;
  g_atomic_int_set (&job->progress,
                    (gint) ((job->current + fraction) / job->n_imports * PROGRESS_STEPS));
}

static void load (GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  for (; job->current < job->n_imports && !g_cancellable_is_cancelled (cancellable);
       job->current++) {
    const char *path = job->paths[job->current];
    if (dio_path_is_model (path))
      job->models[job->current] =
          dio_model_prepare (path, note_progress, job, cancellable, &job->errors[job->current]);
  }
  g_task_return_boolean (task, TRUE);
}

static void remove_row (GtkWidget *row, const char *action, GVariant *parameter) {
  gtk_box_remove (GTK_BOX (gtk_widget_get_parent (row)), row);
}

/* What is ready waits for Stop, and for the end of any drag, whose undo step it must not join. */
static gboolean poll_task (gpointer user_data) {
  DioImportRow *self = user_data;
  Job *job = g_task_get_task_data (self->task);
  gtk_progress_bar_set_fraction (self->bar,
                                 (double) g_atomic_int_get (&job->progress) / PROGRESS_STEPS);
  if (!g_task_get_completed (self->task) || dio_session_get_live (self->session) != NULL ||
      dio_document_is_in_gesture (dio_session_get_document (self->session)))
    return G_SOURCE_CONTINUE;

  for (guint i = 0; i < job->n_imports; i++)
    g_array_index (self->order.imports, DioImport, i).is_broken = job->errors[i] != NULL;
  self->order.func (self->session, self->order.imports, self->order.user_data);
  dio_import_say_omissions (self->session, GTK_WIDGET (self));
  for (guint i = 0; i < job->n_imports; i++)
    if (job->errors[i] != NULL)
      dio_session_report (self->session, job->errors[i]);
  self->poll = 0;
  remove_row (GTK_WIDGET (self), NULL, NULL);
  return G_SOURCE_REMOVE;
}

void dio_import_row_start (GtkBox *rows, DioSession *session, DioImportOrder *order) {
  DioImportRow *self = g_object_new (DIO_TYPE_IMPORT_ROW, NULL);
  self->session = g_object_ref (session);
  self->order = *order;
  *order = (DioImportOrder){ 0 };
  const GArray *imports = self->order.imports;
  g_autofree char *name =
      g_filename_display_basename (g_array_index (imports, DioImport, 0).file.path);
  g_autofree char *text =
      imports->len == 1
          ? g_strdup_printf (_ ("Importing “%s”"), name)
          : g_strdup_printf (ngettext ("Importing %u file", "Importing %u files", imports->len),
                             imports->len);
  gtk_label_set_text (self->label, text);
  gtk_box_append (rows, GTK_WIDGET (self));

  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  Job *job = g_new0 (Job, 1);
  job->n_imports = imports->len;
  job->paths = g_new0 (char *, imports->len + 1);
  job->models = g_new0 (GObject *, imports->len);
  job->errors = g_new0 (GError *, imports->len);
  for (guint i = 0; i < imports->len; i++)
    job->paths[i] = g_strdup (g_array_index (imports, DioImport, i).file.path);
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
  dio_import_order_clear (&self->order);
  g_clear_object (&self->session);
  gtk_widget_dispose_template (GTK_WIDGET (self), DIO_TYPE_IMPORT_ROW);
  G_OBJECT_CLASS (dio_import_row_parent_class)->dispose (object);
}

static void dio_import_row_class_init (DioImportRowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("viewport/import-row.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioImportRow, label);
  gtk_widget_class_bind_template_child (widget_class, DioImportRow, bar);
  gtk_widget_class_install_action (widget_class, "import.cancel", NULL, remove_row);
}

static void dio_import_row_init (DioImportRow *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
