/* Reads the peaks of the score's sound, on another thread. */
#include "edits/files-internal.h"
#include "timeline/timeline-private.h"

static void read_peaks (GTask *task, gpointer source, gpointer path, GCancellable *cancellable) {
  GError *error = NULL;
  g_autoptr (DioSound) sound = dio_sound_get_backend ()->read (path, cancellable, &error);
  if (sound == NULL) {
    g_task_return_error (task, error);
    return;
  }
  GArray *peaks = g_array_new (FALSE, TRUE, sizeof (float));
  g_array_set_size (peaks, MAX (MIN (sound->n_frames * PEAKS_A_SECOND / sound->rate, 1U << 24), 1));
  dio_sound_get_peaks (sound, &g_array_index (peaks, float, 0), peaks->len);
  g_task_return_pointer (task, peaks, (GDestroyNotify) g_array_unref);
}

/* A file that cannot be read is a problem of its resource already. */
static void take_peaks (GObject *source, GAsyncResult *result, gpointer self) {
  GArray *peaks = g_task_propagate_pointer (G_TASK (result), NULL);
  if (peaks == NULL)
    return;
  DIO_TIMELINE_PANEL (self)->peaks = peaks;
  dio_timeline_refresh (self);
}

void dio_timeline_follow_sound (DioTimelinePanel *self) {
  g_autoptr (GArray) files = self->score != NULL && self->score->sound != NULL
                                 ? dio_object_list_files (self->score->sound, DIO_FILE_DECLARED)
                                 : NULL;
  const char *path =
      files != NULL && files->len > 0 ? g_array_index (files, DioFileReference, 0).path : NULL;
  if (g_strcmp0 (path, self->sound_path) == 0)
    return;
  g_cancellable_cancel (self->reading);
  g_clear_object (&self->reading);
  g_clear_pointer (&self->peaks, g_array_unref);
  g_free (self->sound_path);
  self->sound_path = g_strdup (path);
  if (path == NULL || dio_sound_get_backend () == NULL)
    return;
  self->reading = g_cancellable_new ();
  g_autoptr (GTask) task = g_task_new (NULL, self->reading, take_peaks, self);
  g_task_set_task_data (task, g_strdup (path), g_free);
  g_task_run_in_thread (task, read_peaks);
}
