#include "files/export.h"

#include "document/side-files-internal.h"
#include "files/export-dialog.h"
#include "flatten/flatten-internal.h"
#include "setup/recent.h"

#include <glib/gi18n.h>

typedef struct Job Job;

/* The plan for NAP, which a thread makes while the dialog is open. That may outlast its job. */
typedef struct {
  Job *job;
  gboolean is_done;
  GBytes *text;
  char *path;
  DioFlattened *flattened;
  DioExportPlan *plan;
  GError *error;
} Flattening;

static void flattening_free (Flattening *flattening) {
  g_bytes_unref (flattening->text);
  g_free (flattening->path);
  g_clear_pointer (&flattening->flattened, dio_flattened_free);
  g_clear_pointer (&flattening->plan, dio_export_plan_free);
  g_clear_error (&flattening->error);
  g_free (flattening);
}

/* It goes from a thread that plans, through the dialogs, to a thread that copies. Those threads see
 * neither the window nor anything else. */
struct Job {
  DioFileWindow *window;
  GBytes *text;
  char *path, *folder;
  DioValue *side_files;
  DioExportPlan *plan;
  DioExportDialog *dialog; /* NULL once it has been answered. */
  gboolean for_nap;
  Flattening *flattening; /* NULL until NAP data is first asked for. */
  DioExport *result;
  GError *error;
};

static void job_free (Job *job) {
  g_object_unref (job->window);
  g_bytes_unref (job->text);
  g_free (job->path);
  g_free (job->folder);
  dio_value_free (job->side_files);
  g_clear_error (&job->error);
  g_clear_pointer (&job->result, dio_export_free);
  g_clear_pointer (&job->plan, dio_export_plan_free);
  if (job->flattening != NULL && job->flattening->is_done)
    flattening_free (job->flattening);
  else if (job->flattening != NULL)
    job->flattening->job = NULL;
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static void start (gpointer job, GTaskThreadFunc work, GAsyncReadyCallback done) {
  /* So that quitting leaves no half of a folder. */
  g_application_hold (g_application_get_default ());
  g_autoptr (GTask) task = g_task_new (NULL, NULL, done, NULL);
  g_task_set_task_data (task, job, NULL);
  g_task_run_in_thread (task, work);
}

/* FALSE after saying what went wrong, and if the window has closed. */
static gboolean finish (const Job *job, const char *heading) {
  g_application_release (g_application_get_default ());
  if (dio_file_window_get_session (job->window) == NULL)
    return FALSE;
  if (job->error != NULL)
    dio_ask (GTK_WIDGET (job->window), &(DioQuestion){ heading, job->error->message }, NULL, NULL);
  return job->error == NULL;
}

static void copy (GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->result = dio_export_plan_carry_out (job->for_nap ? job->flattening->plan : job->plan,
                                           job->folder, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void on_copied (GObject *source, GAsyncResult *task, gpointer user_data) {
  g_autoptr (Job) job = g_task_get_task_data (G_TASK (task));
  g_autofree char *name = g_filename_display_basename (job->folder);
  g_autofree char *heading = g_strdup_printf (_ ("Could Not Export to “%s”"), name);
  if (!finish (job, heading))
    return;
  g_autofree char *text = g_strdup_printf (
      ngettext ("Exported %u file to “%s”", "Exported %u files to “%s”", job->result->n_files),
      job->result->n_files, name);
  dio_session_say (dio_file_window_get_session (job->window), text);
}

static void on_folder_chosen (const char *folder, gpointer user_data) {
  g_autoptr (Job) job = user_data;
  if (folder == NULL || dio_file_window_get_session (job->window) == NULL)
    return;
  job->folder = g_strdup (folder);
  dio_session_say (dio_file_window_get_session (job->window), _ ("Exporting…"));
  start (g_steal_pointer (&job), copy, on_copied);
}

static void on_answered (const char *response, gpointer user_data) {
  g_autoptr (Job) job = user_data;
  DioFileWindow *window = job->window;
  job->dialog = NULL;
  if (!g_str_equal (response, "export") || dio_file_window_get_session (window) == NULL)
    return;
  g_autofree char *file_name = dio_name_document (job->path);
  g_autofree char *stem = dio_path_get_stem (file_name);
  /* Translators: the name of a folder; %s is that of the scene. */
  g_autofree char *name = g_strdup_printf (_ ("%s-export"), stem);
  const DioFileRequest request = { .title = _ ("Export to a New Folder"),
                                   .save = TRUE,
                                   .name = name };
  dio_choose_file (GTK_WIDGET (window), &request, on_folder_chosen, g_steal_pointer (&job));
}

static void show_plan (const Job *job) {
  const Flattening *flattening = job->flattening;
  if (!job->for_nap)
    dio_export_dialog_show (job->dialog, job->plan, NULL);
  else if (!flattening->is_done)
    dio_export_dialog_show (job->dialog, NULL, NULL);
  else if (flattening->error == NULL)
    dio_export_dialog_show (job->dialog, flattening->plan, flattening->flattened->problems);
  else
    dio_export_dialog_fail (job->dialog, flattening->error->message);
}

static void flatten (GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Flattening *self = data;
  self->flattened = dio_flatten (self->text, self->path, &self->error);
  if (self->flattened != NULL && self->flattened->text != NULL)
    self->plan = dio_export_plan_new (self->flattened->text, self->path, &self->error);
  if (self->flattened != NULL && self->plan != NULL) {
    dio_export_plan_supply (self->plan, self->flattened->files);
    dio_export_plan_drop_preview (self->plan);
  }
  g_task_return_boolean (task, TRUE);
}

static void on_flattened (GObject *source, GAsyncResult *task, gpointer user_data) {
  Flattening *flattening = g_task_get_task_data (G_TASK (task));
  g_application_release (g_application_get_default ());
  flattening->is_done = TRUE;
  if (flattening->job != NULL && flattening->plan != NULL)
    dio_export_plan_lend_side_files (flattening->plan, flattening->job->side_files);
  if (flattening->job == NULL)
    flattening_free (flattening);
  else if (flattening->job->for_nap && flattening->job->dialog != NULL)
    show_plan (flattening->job);
}

static void on_kind_chosen (gboolean for_nap, gpointer user_data) {
  Job *job = user_data;
  job->for_nap = for_nap;
  if (for_nap && job->flattening == NULL) {
    job->flattening = g_new (Flattening, 1);
    *job->flattening = (Flattening){ job, FALSE, g_bytes_ref (job->text), g_strdup (job->path) };
    start (job->flattening, flatten, on_flattened);
  }
  show_plan (job);
}

static void plan (GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->plan = dio_export_plan_new (job->text, job->path, &job->error);
  if (job->plan != NULL)
    dio_export_plan_lend_side_files (job->plan, job->side_files);
  g_task_return_boolean (task, TRUE);
}

static void on_planned (GObject *source, GAsyncResult *task, gpointer user_data) {
  Job *job = g_task_get_task_data (G_TASK (task));
  if (!finish (job, _ ("Could Not Export"))) {
    job_free (job);
    return;
  }
  g_autofree char *name = dio_name_document (job->path);
  job->dialog =
      dio_export_dialog_present (GTK_WIDGET (job->window), name, on_kind_chosen, on_answered, job);
  show_plan (job);
}

void dio_export_document (DioFileWindow *window) {
  if (!dio_file_window_settle (window))
    return;
  const DioDocument *document = dio_session_get_document (dio_file_window_get_session (window));
  Job *job = g_new (Job, 1);
  *job = (Job){ g_object_ref (window), dio_document_to_bytes (document),
                g_strdup (dio_document_get_path (document)),
                .side_files = dio_document_copy_side_files (document) };
  start (job, plan, on_planned);
}
