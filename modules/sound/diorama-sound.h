/* Rendering a scene's sound into memory instead of to a sound card, through OpenAL's loopback
 * device. There is nothing to link to: without the sound module it gives silence. */
#pragma once

#include <diorama.h>
#include <string.h>

G_BEGIN_DECLS

#define DIO_SOUND_CAPTURE_KEY "dio-sound-capture"

/* Use the functions below. */
typedef struct {
  guint rate;
  void (*render) (gpointer card, float *samples, guint n_frames);
  gpointer card;
} DioSoundCapture;

/* Call before the scene starts. It needs no permission, since it opens no device. */
static inline void dio_sound_capture (DioScene *scene, guint rate) {
  DioSoundCapture *capture = g_new0 (DioSoundCapture, 1);
  capture->rate = rate;
  dio_scene_set_data (scene, DIO_SOUND_CAPTURE_KEY, capture, g_free);
}

/* The next `n_frames` pairs of left and right samples. Call it after each step, for as long as the
 * step was: sounds advance only here. */
static inline void dio_sound_render (DioScene *scene, float *samples, guint n_frames) {
  const DioSoundCapture *capture =
      (const DioSoundCapture *) dio_scene_get_data (scene, DIO_SOUND_CAPTURE_KEY);
  if (capture != NULL && capture->render != NULL)
    capture->render (capture->card, samples, n_frames);
  else
    memset (samples, 0, sizeof (float) * 2 * n_frames);
}

G_END_DECLS
