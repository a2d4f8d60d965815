#include "files/export.h"

#include "files/export-dialog.h"
#include "setup/recent.h"

#include <glib/gi18n.h>

/* It goes from a thread that plans, through the dialogs, to a thread that copies. Those threads see
 * neither the window nor anything else. */
typedef struct {
  DioFileWindow *window;
  GBytes *text;
  char *path, *folder;
  DioExportPlan *plan;
  DioExport *result;
  GError *error;
} Job;

static void job_free (Job *job) {
  g_object_unref (job->window);
  g_bytes_unref (job->text);
  g_free (job->path);
  g_free (job->folder);
  g_clear_error (&job->error);
  g_clear_pointer (&job->result, dio_export_free);
  g_clear_pointer (&job->plan, dio_export_plan_free);
  g_free (job);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Job, job_free)

static void start (Job *job, GTaskThreadFunc work, GAsyncReadyCallback done) {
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
  job->result = dio_export_plan_carry_out (job->plan, job->folder, &job->error);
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

static void plan (GTask *task, gpointer source, gpointer data, GCancellable *cancellable) {
  Job *job = data;
  job->plan = dio_export_plan_new (job->text, job->path, &job->error);
  g_task_return_boolean (task, TRUE);
}

static void on_planned (GObject *source, GAsyncResult *task, gpointer user_data) {
  Job *job = g_task_get_task_data (G_TASK (task));
  if (!finish (job, _ ("Could Not Export"))) {
    job_free (job);
    return;
  }
  g_autofree char *name = dio_name_document (job->path);
  dio_export_dialog_present (GTK_WIDGET (job->window), job->plan, name, on_answered, job);
}

void dio_export_document (DioFileWindow *window) {
  if (!dio_file_window_settle (window))
    return;
  const DioDocument *document = dio_session_get_document (dio_file_window_get_session (window));
  Job *job = g_new (Job, 1);
  *job = (Job){ g_object_ref (window), dio_document_to_bytes (document),
                g_strdup (dio_document_get_path (document)) };
  start (job, plan, on_planned);
}
