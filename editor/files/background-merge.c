#include "files/background-merge.h"

#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* Shared by the task and the dialog; whichever lets go last frees it. */
typedef struct {
  /* The thread's alone until it is done. */
  char *path;
  GBytes *base;
  DioDocument *file;
  DioMergeOutcome outcome;

  GtkWidget *dialog; /* NULL once it is answered. */
  DioMergedFunc func;
  gpointer user_data;
} Merge;

static void clear_merge (gpointer data) {
  Merge *self = data;
  g_free (self->path);
  g_clear_pointer (&self->base, g_bytes_unref);
  g_bytes_unref (self->outcome.ours);
  g_clear_pointer (&self->outcome.merged, dio_document_unref);
  g_clear_error (&self->outcome.error);
}

static void merge_in_thread (GTask *task, gpointer source, gpointer data, GCancellable *unused) {
  Merge *self = data;
  DioMergeOutcome *outcome = &self->outcome;
  DioDocument *copy = dio_document_read (outcome->ours, self->path, &outcome->error);
  if (copy != NULL) {
    dio_document_set_file_bytes (copy, self->base);
    if (!dio_document_merge_file (copy, self->file, &outcome->n_conflicts, &outcome->error))
      g_clear_pointer (&copy, dio_document_unref);
  }
  outcome->merged = copy;
  g_clear_pointer (&self->file, dio_document_unref);
  g_task_return_boolean (task, TRUE);
}

static void on_done (GObject *source, GAsyncResult *result, gpointer unused) {
  Merge *self = g_task_get_task_data (G_TASK (result));
  if (self->dialog != NULL)
    dio_question_answer (self->dialog, "done");
  g_rc_box_release_full (self, clear_merge);
}

static void on_answered (const char *response, gpointer data) {
  Merge *self = data;
  self->dialog = NULL;
  self->func (g_str_equal (response, "done") ? &self->outcome : NULL, self->user_data);
  g_rc_box_release_full (self, clear_merge);
}

GtkWidget *dio_merge_in_background (GtkWidget *parent, const DioDocument *document,
                                    DioDocument *file, DioMergedFunc func, gpointer user_data) {
  GBytes *base = dio_document_get_file_bytes (document);
  Merge *self = g_rc_box_new (Merge);
  *self = (Merge){
    .path = g_strdup (dio_document_get_path (document)),
    .base = base != NULL ? g_bytes_ref (base) : NULL,
    .file = file,
    .outcome.ours = dio_document_to_bytes (document),
    .func = func,
    .user_data = user_data,
  };
  g_autoptr (GTask) task = g_task_new (NULL, NULL, on_done, NULL);
  g_task_set_task_data (task, g_rc_box_acquire (self), NULL);
  g_task_run_in_thread (task, merge_in_thread);

  GtkWidget *spinner =
      g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, "height-request", 32, NULL);
  dio_set_accessible_name (spinner, _ ("Progress"));
  const DioResponse responses[] = { { "cancel", _ ("_Cancel") }, { 0 } };
  self->dialog =
      dio_ask (parent, &(DioQuestion){ _ ("Merging the Changes"), NULL, spinner, responses },
               on_answered, self);
  return self->dialog;
}
