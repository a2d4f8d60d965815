#include "sound.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

typedef struct {
  DioSound *sound; /* Referenced. */
  gint32 channel;
  Side side;
  gboolean reversed;
  ALuint name;
} Buffer;

struct Card {
  ALCdevice *device;
  ALCcontext *context;
  GArray *buffers;
};

static void clear_buffer (gpointer buffer) {
  dio_sound_unref (((Buffer *) buffer)->sound);
}

Card *card_open (guint loopback_rate, GError **error) {
  const ALCint format[] = { ALC_FORMAT_CHANNELS_SOFT,
                            ALC_STEREO_SOFT,
                            ALC_FORMAT_TYPE_SOFT,
                            ALC_FLOAT_SOFT,
                            ALC_FREQUENCY,
                            (ALCint) loopback_rate,
                            0 };
  ALCdevice *device = loopback_rate > 0 ? alcLoopbackOpenDeviceSOFT (NULL) : alcOpenDevice (NULL);
  ALCcontext *context =
      device != NULL ? alcCreateContext (device, loopback_rate > 0 ? format : NULL) : NULL;
  if (context == NULL) {
    if (device != NULL)
      alcCloseDevice (device);
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_IO,
                         _ ("No sound card can be opened, so nothing is heard."));
    return NULL;
  }
  Card *card = g_new (Card, 1);
  *card = (Card){ device, context, g_array_new (FALSE, FALSE, sizeof (Buffer)) };
  g_array_set_clear_func (card->buffers, clear_buffer);
  card_use (card);
  /* The one model that reaches silence at a distance. */
  alDistanceModel (AL_LINEAR_DISTANCE_CLAMPED);
  return card;
}

/* Each scene has a context of its own, and so has an audition. */
void card_use (const Card *card) {
  if (alcGetCurrentContext () != card->context)
    alcMakeContextCurrent (card->context);
}

void card_close (Card *card) {
  card_use (card);
  for (guint i = 0; i < card->buffers->len; i++)
    alDeleteBuffers (1, &g_array_index (card->buffers, Buffer, i).name);
  g_array_unref (card->buffers);
  alcMakeContextCurrent (NULL);
  alcDestroyContext (card->context);
  alcCloseDevice (card->device);
  g_free (card);
}

const char *card_get_name (const Card *card) {
  return alcGetString (card->device, ALC_ALL_DEVICES_SPECIFIER);
}

gboolean card_is_connected (const Card *card) {
  ALCint connected = ALC_TRUE;
  alcGetIntegerv (card->device, ALC_CONNECTED, 1, &connected);
  return connected;
}

void card_pause (gpointer card, gboolean paused) {
  (paused ? alcDevicePauseSOFT : alcDeviceResumeSOFT) (((Card *) card)->device);
}

void card_render (gpointer card, float *samples, guint n_frames) {
  alcRenderSamplesSOFT (((Card *) card)->device, samples, (ALCsizei) n_frames);
}

void card_place_listener (Card *card, const float world[16]) {
  const float orientation[] = { -world[8], -world[9], -world[10], world[4], world[5], world[6] };
  card_use (card);
  alListenerfv (AL_POSITION, world + 12);
  alListenerfv (AL_ORIENTATION, orientation);
}

/* OpenAL places only mono buffers, has no gain for one channel of a stereo buffer, and does not
 * play backwards. So each way of playing a channel gets a buffer, and a side gets a stereo one
 * whose other half is silent. */
static ALuint upload (const Buffer *buffer) {
  const DioSound *sound = buffer->sound;
  const guint width = buffer->side == SIDE_PLACED ? 1 : 2;
  const gsize size = sound->n_frames * width * sizeof (float);
  g_autofree float *samples = g_try_malloc0 (size);
  if (samples == NULL)
    return 0;
  for (gsize i = 0; i < sound->n_frames; i++)
    samples[i * width + (buffer->side == SIDE_RIGHT)] =
        sound_get_sample (sound, buffer->reversed ? sound->n_frames - 1 - i : i, buffer->channel);
  ALuint name = 0;
  alGetError ();
  alGenBuffers (1, &name);
  alBufferData (name, width == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples,
                (ALsizei) size, (ALsizei) sound->rate);
  if (alGetError () == AL_NO_ERROR)
    return name;
  alDeleteBuffers (1, &name);
  return 0;
}

guint card_get_buffer (Card *card, DioSound *sound, gint32 channel, Side side, gboolean reversed) {
  card_use (card);
  for (guint i = 0; i < card->buffers->len; i++) {
    const Buffer *buffer = &g_array_index (card->buffers, Buffer, i);
    if (buffer->sound == sound && buffer->channel == channel && buffer->side == side &&
        buffer->reversed == reversed)
      return buffer->name;
  }
  Buffer buffer = { dio_sound_ref (sound), channel, side, reversed };
  buffer.name = upload (&buffer);
  g_array_append_val (card->buffers, buffer);
  return buffer.name;
}

void card_forget (Card *card, const DioSound *sound) {
  card_use (card);
  for (guint i = card->buffers->len; i-- > 0;) {
    const Buffer *buffer = &g_array_index (card->buffers, Buffer, i);
    if (buffer->sound != sound)
      continue;
    alGetError ();
    alDeleteBuffers (1, &buffer->name);
    if (alGetError () == AL_NO_ERROR)
      g_array_remove_index_fast (card->buffers, i);
  }
}
