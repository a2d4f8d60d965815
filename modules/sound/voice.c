/* A voice keeps time by itself, so that level meters work without a sound card too. */
#include "sound.h"

Voice *voice_find (const DioScene *scene, DioInstance instance) {
  return get_state_as (scene, instance, VOICE_TYPE_NAME);
}

void voice_load (Voice *voice, DioScene *scene, DioInstance file) {
  DioSound *sound = sound_file_get (scene, file);
  g_clear_pointer (&voice->sound, dio_sound_unref);
  voice->sound = sound != NULL ? dio_sound_ref (sound) : NULL;
}

void voice_start (Voice *voice, double milliseconds) {
  if (voice->sound == NULL)
    return;
  const double last = (double) voice->sound->n_frames - 1;
  voice->position = CLAMP (milliseconds / 1000 * voice->sound->rate, 0, last);
  /* Backwards from the very beginning there would be nothing to hear. */
  if (voice->pitch < 0 && voice->position == 0)
    voice->position = last;
  voice->elapsed = 0;
  voice->take++;
  voice->playing = voice->placed = TRUE;
}

static void throw_switch (DioScene *scene, DioInstance self, Switch play, gboolean on) {
  g_autoptr (DioValue) value = dio_value_new_bool (on);
  dio_instance_set (scene, self, play.property, value, NULL);
}

void voice_switch (Voice *voice, DioScene *scene, DioInstance self, Switch play) {
  voice->playing = FALSE;
  voice->ended &= !play.on;
  if (play.on && dio_instance_is_active (scene, self))
    voice_start (voice, play.start_position);
}

void voice_toggle (Voice *voice, DioScene *scene, DioInstance self, Switch play, gboolean active) {
  voice_switch (voice, scene, self, play);
  if (active && voice->started_on && voice->ended)
    throw_switch (scene, self, play, TRUE);
}

void voice_report_end (Voice *voice, DioScene *scene, DioInstance self, Switch play) {
  if (!play.on || voice->playing || voice->sound == NULL)
    return;
  voice->ended = TRUE;
  throw_switch (scene, self, play, FALSE);
}

/* The decimal that the file holds. As a float, a pitch of 0.9 is a third of a second off after half
 * a year. */
static double as_written (float pitch) {
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return pitch == 1 ? 1 : g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.7g", pitch), NULL);
}

void voice_advance (Voice *voice, double seconds) {
  if (!voice->playing)
    return;
  const double length = (double) voice->sound->n_frames;
  voice->elapsed += seconds;
  if (!voice->placed)
    voice->position += seconds * as_written (voice->pitch) * voice->sound->rate;
  voice->placed = FALSE;
  if (voice->looping)
    voice->position = fmod (fmod (voice->position, length) + length, length);
  voice->playing = voice->position >= 0 && voice->position < length;
}

VoiceChannel voice_get_channel (const Voice *voice, gint32 index) {
  return index >= 0 && (guint) index < voice->n_channels ? voice->channels[index]
                                                         : (VoiceChannel){ SILENCE };
}

float sound_get_sample (const DioSound *sound, gsize frame, gint32 channel) {
  const float *samples = sound->samples + frame * sound->n_channels;
  if (channel != ALL_CHANNELS)
    return channel != SILENCE ? samples[channel] : 0;
  float sum = 0;
  for (guint i = 0; i < sound->n_channels; i++)
    sum += samples[i];
  return sum / sound->n_channels;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_clear_pointer (&((Voice *) state)->sound, dio_sound_unref);
}

const DioType voice_type = {
  .name = VOICE_TYPE_NAME,
  .label = N_ ("Audio Source"),
  .blurb = N_ ("A component that an output or a level meter can take sound from"),
  .category = N_ ("Sound"),
  .icon = "dio-sound-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .marker = DIO_MARKER_SOUND,
  .flags = DIO_TYPE_ABSTRACT,
  .state_size = sizeof (Voice),
  .finish = finish,
};
