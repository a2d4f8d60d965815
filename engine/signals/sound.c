#include "signals/sound.h"

#include <math.h>

const char *const dio_sound_patterns[] = { "*.wav", "*.flac", "*.ogg",  "*.oga", "*.opus",
                                           "*.mp3", "*.aif",  "*.aiff", NULL };

static const DioSoundBackend *backend;

DioSound *dio_sound_new (guint rate, guint n_channels, gsize n_frames, float *samples) {
  DioSound *sound = g_atomic_rc_box_new (DioSound);
  *sound = (DioSound){ rate, n_channels, n_frames, samples };
  return sound;
}

DioSound *dio_sound_ref (DioSound *sound) {
  return g_atomic_rc_box_acquire (sound);
}

static void clear_sound (gpointer sound) {
  g_free (((DioSound *) sound)->samples);
}

void dio_sound_unref (DioSound *sound) {
  g_atomic_rc_box_release_full (sound, clear_sound);
}

void dio_sound_get_peaks (const DioSound *sound, float *peaks, guint length) {
  for (guint i = 0; i < length; i++) {
    const guint64 first = (guint64) sound->n_frames * i / length;
    const guint64 end = MAX ((guint64) sound->n_frames * (i + 1) / length, first + 1);
    peaks[i] = 0;
    for (gsize at = first * sound->n_channels; at < MIN (end, sound->n_frames) * sound->n_channels;
         at++)
      peaks[i] = MAX (peaks[i], fabsf (sound->samples[at]));
  }
}

void dio_sound_set_backend (const DioSoundBackend *new_backend) {
  backend = new_backend;
}

const DioSoundBackend *dio_sound_get_backend (void) {
  return backend;
}
