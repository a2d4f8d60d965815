/* Export: a folder with the scene as it is now, and its assets. */
#include "window-private.h"

#include "compat.h"

#include <glib/gi18n.h>

#define MAX_SHOWN_WARNINGS 6

/* All that the copying thread sees. */
typedef struct {
  GBytes *text;
  char *path, *folder;
} Job;

static void job_free (gpointer data) {
  Job *job = data;
  g_bytes_unref (job->text);
  g_free (job->path);
  g_free (job->folder);
  g_free (job);
}

static void run_job (GTask *task, gpointer window, gpointer data, GCancellable *cancellable) {
  const Job *job = data;
  GError *error = NULL;
  DioExport *result = dio_export (job->text, job->path, job->folder, &error);
  if (result != NULL)
    g_task_return_pointer (task, result, (GDestroyNotify) dio_export_free);
  else
    g_task_return_error (task, error);
}

static void report (DioWindow *self, const DioExport *result, const char *folder) {
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (
      text, ngettext ("Exported %u file to “%s”", "Exported %u files to “%s”", result->n_files),
      result->n_files, folder);
  if (result->warnings->len == 0) {
    dio_session_say (self->session, text->str);
    return;
  }
  g_autoptr (GString) body = g_string_new (NULL);
  for (guint i = 0; i < MIN (result->warnings->len, MAX_SHOWN_WARNINGS); i++)
    g_string_append_printf (body, "%s%s", i > 0 ? "\n\n" : "",
                            (const char *) result->warnings->pdata[i]);
  if (result->warnings->len > MAX_SHOWN_WARNINGS) {
    const guint more = result->warnings->len - MAX_SHOWN_WARNINGS;
    g_string_append (body, "\n\n");
    g_string_append_printf (
        body, ngettext ("There is %u more warning.", "There are %u more warnings.", more), more);
  }
  dio_ask (GTK_WIDGET (self), &(DioQuestion){ text->str, body->str }, NULL, NULL);
}

static void on_exported (GObject *window, GAsyncResult *task, gpointer application) {
  DioWindow *self = DIO_WINDOW (window);
  const Job *job = g_task_get_task_data (G_TASK (task));
  g_autoptr (GError) error = NULL;
  g_autoptr (DioExport) result = g_task_propagate_pointer (G_TASK (task), &error);
  g_autofree char *name = g_filename_display_basename (job->folder);
  g_application_release (application);
  if (self->session != NULL && result != NULL) {
    report (self, result, name);
  } else if (self->session != NULL) {
    g_autofree char *heading = g_strdup_printf (_ ("Could Not Export to “%s”"), name);
    g_autofree char *body = g_utf8_make_valid (error->message, -1);
    dio_ask (GTK_WIDGET (self), &(DioQuestion){ heading, body }, NULL, NULL);
  }
}

static void on_folder_chosen (const char *folder, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  if (folder == NULL || self->session == NULL)
    return;
  const DioDocument *document = dio_session_get_document (self->session);
  Job *job = g_new (Job, 1);
  *job = (Job){ dio_document_to_bytes (document), g_strdup (dio_document_get_path (document)),
                g_strdup (folder) };
  /* So that quitting leaves no half of a folder. */
  GApplication *application = g_application_get_default ();
  g_application_hold (application);
  dio_session_say (self->session, _ ("Exporting…"));
  g_autoptr (GTask) task = g_task_new (self, NULL, on_exported, application);
  g_task_set_task_data (task, job, job_free);
  g_task_run_in_thread (task, run_job);
}

void dio_window_export (DioWindow *self) {
  if (!dio_window_settle (self))
    return;
  g_autofree char *file_name = dio_window_get_file_name (self);
  g_autofree char *stem = dio_path_get_stem (file_name);
  /* Translators: the name of a folder; %s is that of the scene. */
  g_autofree char *name = g_strdup_printf (_ ("%s-export"), stem);
  const DioFileRequest request = { .title = _ ("Export to a New Folder"),
                                   .save = TRUE,
                                   .name = name };
  dio_choose_file (GTK_WIDGET (self), &request, on_folder_chosen, g_object_ref (self));
}
