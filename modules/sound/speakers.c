#include "sound.h"

#include <AL/al.h>
#include <AL/alext.h>

typedef struct {
  VoiceChannel channel;
  Side side;
} Lane;

void speakers_stop (Speakers *speakers, Card *card) {
  if (speakers->length > 0) {
    card_use (card);
    alDeleteSources ((ALsizei) speakers->length, speakers->sources);
  }
  *speakers = (Speakers){ 0 };
}

static double orient (const Voice *voice, double frame) {
  return voice->pitch < 0 ? MAX ((double) voice->sound->n_frames - 1 - frame, 0) : frame;
}

static gboolean make_sources (Speakers *speakers, const Voice *voice, const Speakers *wanted,
                              const Lane *lanes) {
  ALuint sources[2];
  alGetError ();
  alGenSources ((ALsizei) wanted->length, sources);
  if (alGetError () != AL_NO_ERROR)
    return FALSE;
  *speakers = *wanted;
  for (guint i = 0; i < wanted->length; i++) {
    speakers->sources[i] = sources[i];
    alSourcei (sources[i], AL_BUFFER, (ALint) wanted->buffers[i]);
    alSourcei (sources[i], AL_DIRECT_CHANNELS_SOFT, lanes[i].side != SIDE_PLACED);
    alSourcef (sources[i], AL_MAX_GAIN, MAX_GAIN);
    alSourcei (sources[i], AL_SAMPLE_OFFSET, (ALint) orient (voice, voice->position));
  }
  return TRUE;
}

static gboolean follow (Speakers *speakers, Card *card, const Voice *voice, const Lane *lanes,
                        guint length) {
  if (!voice->playing || voice->pitch == 0 || length == 0) {
    speakers_stop (speakers, card);
    return TRUE;
  }
  Speakers wanted = { .length = length, .take = voice->take };
  for (guint i = 0; i < length; i++) {
    wanted.buffers[i] = card_get_buffer (card, voice->sound, lanes[i].channel.source, lanes[i].side,
                                         voice->pitch < 0);
    if (wanted.buffers[i] == 0) {
      speakers_stop (speakers, card);
      return FALSE;
    }
  }
  if (speakers->take != wanted.take ||
      memcmp (speakers->buffers, wanted.buffers, sizeof wanted.buffers) != 0) {
    speakers_stop (speakers, card);
    if (!make_sources (speakers, voice, &wanted, lanes))
      return FALSE;
  }
  /* Together, or the two sides would drift apart when the pitch changes. */
  alcSuspendContext (alcGetCurrentContext ());
  for (guint i = 0; i < length; i++) {
    alSourcef (speakers->sources[i], AL_GAIN, lanes[i].channel.gain);
    alSourcef (speakers->sources[i], AL_PITCH, fabsf (voice->pitch));
    alSourcei (speakers->sources[i], AL_LOOPING, voice->looping);
  }
  alcProcessContext (alcGetCurrentContext ());
  return TRUE;
}

static void keep_time (const Speakers *speakers, Voice *voice) {
  if (speakers->length == 0)
    return;
  /* In this order, since a source that has just stopped gives an offset of 0. */
  ALint offset = 0, state = AL_STOPPED;
  alGetSourcei (speakers->sources[0], AL_SAMPLE_OFFSET, &offset);
  alGetSourcei (speakers->sources[0], AL_SOURCE_STATE, &state);
  if (state == AL_INITIAL)
    alSourcePlayv ((ALsizei) speakers->length, speakers->sources);
  else if (state == AL_PLAYING)
    voice->position = orient (voice, offset);
  else
    voice->playing = FALSE;
  voice->placed = TRUE;
}

gboolean speakers_play_stereo (Speakers *speakers, Card *card, Voice *voice, gint32 left,
                               gint32 right) {
  Lane lanes[2];
  guint length = 0;
  for (Side side = SIDE_LEFT; side <= SIDE_RIGHT; side++) {
    const VoiceChannel channel = voice_get_channel (voice, side == SIDE_LEFT ? left : right);
    if (channel.source != SILENCE)
      lanes[length++] = (Lane){ channel, side };
  }
  const gboolean had_room = follow (speakers, card, voice, lanes, length);
  keep_time (speakers, voice);
  return had_room;
}

gboolean speakers_play_placed (Speakers *speakers, Card *card, Voice *voice,
                               const float position[3], float inner_range, float range) {
  const gboolean had_room =
      follow (speakers, card, voice, &(Lane){ voice_get_channel (voice, 0), SIDE_PLACED }, 1);
  if (speakers->length > 0) {
    alSourcefv (speakers->sources[0], AL_POSITION, position);
    alSourcef (speakers->sources[0], AL_REFERENCE_DISTANCE, MIN (inner_range, range));
    alSourcef (speakers->sources[0], AL_MAX_DISTANCE, range);
  }
  keep_time (speakers, voice);
  return had_room;
}
