#include "helper.h"

/* Times in a file are rounded, so only a step of more than this is a gap or an overlap. */
#define LEAST_GAP 0.03

float *samples_decode (const char *path, gsize n_frames, GError **error) {
  g_autoptr (Source) source = source_open (path, TRUE, error);
  if (source == NULL)
    return NULL;
  g_autofree float *samples = g_malloc0_n (n_frames, SOUND_FRAME_SIZE);
  g_autoptr (GError) cause = NULL;
  gint64 at = 0;
  for (gboolean is_first = TRUE; at < (gint64) n_frames; is_first = FALSE) {
    g_autoptr (GstSample) sample = source_pull (source, &cause);
    if (sample == NULL)
      break;
    const double expected = (double) at / SOUND_RATE, time = sample_get_time (sample, expected);
    if (is_first || fabs (time - expected) > LEAST_GAP)
      at = llround (time * SOUND_RATE);
    GstBuffer *buffer = gst_sample_get_buffer (sample);
    const gint64 end = at + (gint64) (gst_buffer_get_size (buffer) / SOUND_FRAME_SIZE);
    const gint64 first = MAX (at, 0), last = MIN (end, (gint64) n_frames);
    if (last > first)
      gst_buffer_extract (buffer, (first - at) * SOUND_FRAME_SIZE, samples + 2 * first,
                          (last - first) * SOUND_FRAME_SIZE);
    at = end;
  }
  if (cause == NULL)
    return g_steal_pointer (&samples);
  g_propagate_error (error, g_steal_pointer (&cause));
  return NULL;
}
