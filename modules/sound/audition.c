/* Plays a sound outside any scene, for the inspector. */
#include "sound.h"

struct DioAudition {
  Card *card;
  Voice voice;
  Speakers speakers;
};

static gboolean tell (DioAudition *audition, double *seconds) {
  Voice *voice = &audition->voice;
  const gboolean had_room = speakers_play_stereo (&audition->speakers, audition->card, voice, 0, 1);
  *seconds = voice->position / voice->sound->rate;
  return had_room && voice->playing;
}

static DioAudition *play (DioSound *sound, double from_seconds, GError **error) {
  Card *card = card_open (0, error);
  if (card == NULL)
    return NULL;
  DioAudition *audition = g_new0 (DioAudition, 1);
  audition->card = card;
  audition->voice = (Voice){
    .sound = dio_sound_ref (sound),
    .n_channels = 2,
    .channels = { { 0, 1 }, { sound->n_channels > 1, 1 } },
    .pitch = 1,
  };
  voice_start (&audition->voice, from_seconds * 1000);
  tell (audition, &from_seconds);
  return audition;
}

static void stop (DioAudition *audition) {
  speakers_stop (&audition->speakers, audition->card);
  card_close (audition->card);
  dio_sound_unref (audition->voice.sound);
  g_free (audition);
}

const DioSoundBackend sound_backend = { sound_read, play, tell, stop };
