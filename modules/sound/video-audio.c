/* nap::audio::VideoAudioComponent: a voice that keeps up with a video player. */
#include "sound.h"

/* A sound card has a clock of its own. Past this many seconds apart, the sound jumps. */
#define MOST_DRIFT 0.1

typedef struct {
  const char *player;
  gint32 n_channels;
  gboolean is_heard;
  float gain;
} VideoAudio;

static const DioProperty properties[] = {
  { .name = "VideoPlayer",
    .label = N_ ("Video Player"),
    .blurb = N_ ("The player whose sound it takes"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .target = "nap::VideoPlayer",
    .offset = offsetof (VideoAudio, player) },
  { .name = "ChannelCount",
    .label = N_ ("Channels"),
    .blurb = N_ ("1 mixes the sound down to mono. Channels past the second are silent"),
    .kind = DIO_KIND_INT,
    .initial = { 2 },
    .minimum = 1,
    .maximum = MAX_CHANNELS,
    .offset = offsetof (VideoAudio, n_channels) },
  { .name = "ProcessAudio",
    .label = N_ ("Play"),
    .blurb = N_ ("Whether the video’s sound is played"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .initial = { TRUE },
    .offset = offsetof (VideoAudio, is_heard) },
  { .name = "Gain",
    .label = N_ ("Gain"),
    .blurb = N_ ("Multiplies its amplitude"),
    .kind = DIO_KIND_FLOAT,
    .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE,
    .initial = { 1 },
    .maximum = 2,
    .step = 0.005,
    .offset = offsetof (VideoAudio, gain) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  Voice *voice = state;
  voice->n_channels = CLAMP (((const VideoAudio *) data)->n_channels, 0, MAX_CHANNELS);
  for (guint i = 0; i < voice->n_channels; i++)
    voice->channels[i].source = voice->n_channels == 1 ? ALL_CHANNELS
                                : i < 2                ? (gint32) i
                                                       : SILENCE;
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  Voice *voice = state;
  if (scene_peek_card (scene) != NULL)
    card_forget (scene_peek_card (scene), voice->sound);
  g_clear_pointer (&voice->sound, dio_sound_unref);
}

static DioSoundtrack get_soundtrack (DioScene *scene, DioInstance self, const VideoAudio *audio) {
  const DioVideoBackend *video = dio_video_get_backend (NULL);
  const DioInstance player = dio_instance_follow (scene, self, audio->player);
  return video != NULL && audio->is_heard && video->is_player (scene, player)
             ? video->get_soundtrack (scene, player)
             : (DioSoundtrack){ 0 };
}

/* Now, so that no frame waits for the decoding. */
static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  get_soundtrack (scene, self, data);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  ((Voice *) state)->playing = FALSE;
}

static void follow (Voice *voice, const DioSoundtrack *track, double seconds) {
  if (track->sound != voice->sound) {
    g_clear_pointer (&voice->sound, dio_sound_unref);
    voice->sound = track->sound != NULL ? dio_sound_ref (track->sound) : NULL;
    voice->playing = FALSE;
  }
  if (voice->sound == NULL || track->speed == 0 || fabs (track->speed) > MAX_PITCH) {
    voice->playing = FALSE;
    return;
  }
  /* A voice that is heard was placed by its speakers, a frame ago. */
  voice->placed = FALSE;
  voice->pitch = (float) track->speed;
  voice->looping = track->loops;
  voice_advance (voice, seconds);
  const double apart = voice->position / voice->sound->rate - track->position;
  const double length = (double) voice->sound->n_frames / voice->sound->rate;
  if (!voice->playing ||
      fabs (track->loops ? remainder (apart, length) : apart) > MOST_DRIFT * fabs (track->speed))
    voice_start (voice, track->position * 1000);
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const VideoAudio *audio = span->properties[i];
    const DioSoundtrack track = get_soundtrack (scene, span->instances[i], audio);
    Voice *voice = get_row_state (span, i);
    for (guint channel = 0; channel < voice->n_channels; channel++)
      voice->channels[channel].gain = CLAMP (audio->gain, 0, MAX_GAIN);
    follow (voice, &track, seconds);
  }
}

const DioType video_audio_type = {
  .name = "nap::audio::VideoAudioComponent",
  .base = VOICE_TYPE_NAME,
  .label = N_ ("Video Sound"),
  .blurb = N_ ("Plays the sound of a video into an audio output or a level meter"),
  .properties = properties,
  .properties_size = sizeof (VideoAudio),
  .after = DIO_NAMES ("nap::VideoPlayer"),
  .init = init,
  .finish = finish,
  .start = start,
  .toggled = toggled,
  .early_update = early_update,
};
