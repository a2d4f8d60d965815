/* nap::audio::PlaybackComponent: a voice, which is heard once an output takes it. */
#include "sound.h"

typedef struct {
  const char *buffer;
  DioArray routing;
  float gain, panning, start_position, pitch, duration, fade_in, fade_out;
  gboolean auto_play;
} Playback;

#define TIME(member, key, title, help)                                                             \
  NUMBER_PROPERTY (Playback, member, key, title, help,                                             \
                   .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_SPARSE | DIO_PROPERTY_ADVANCED,       \
                   .maximum = G_MAXFLOAT, .step = 5, .unit = "ms")

static const DioProperty properties[] = {
  BUFFER_PROPERTY (Playback, DIO_PROPERTY_NAP_REQUIRED),
  { .name = "AutoPlay",
    .label = N_ ("Play"),
    .blurb = N_ ("Whether it plays from the start. Setting it in play starts or stops it"),
    .kind = DIO_KIND_BOOL,
    .initial = { TRUE },
    .offset = offsetof (Playback, auto_play) },
  VOICE_PROPERTIES (Playback),
  NUMBER_PROPERTY (Playback, panning, "StereoPanning", N_ ("Pan"),
                   N_ ("From left at 0 to right at 1, when it has two channels"),
                   .flags = DIO_PROPERTY_LIVE, .initial = { 0.5 }, .maximum = 1, .step = 0.005),
  { .name = "ChannelRouting",
    .label = N_ ("Channels"),
    .blurb = N_ ("The channels of the file that it plays, counted from 0; empty for all"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_ARRAY,
    .offset = offsetof (Playback, routing) },
  TIME (duration, "Duration", N_ ("Duration"), N_ ("How long it plays; 0 for up to the end")),
  TIME (fade_in, "FadeInTime", N_ ("Fade In"), N_ ("How long it takes to reach its gain")),
  TIME (fade_out, "FadeOutTime", N_ ("Fade Out"), N_ ("How long it fades before its end")),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Playback *playback = data;
  Voice *voice = state;
  const gint32 *routing = playback->routing.items;
  const gint32 available = (gint32) sound_file_count_channels (
      scene, dio_instance_follow (scene, self, playback->buffer));
  voice->n_channels = MIN (
      playback->routing.length > 0 ? playback->routing.length : (guint) available, MAX_CHANNELS);
  for (guint i = 0; i < voice->n_channels; i++) {
    const gint32 channel = playback->routing.length > 0 ? routing[i] : (gint32) i;
    if (channel >= available && available > 0)
      dio_instance_warn (scene, self, "ChannelRouting", _ ("the sound has no channel %d"), channel);
    voice->channels[i].source = channel >= 0 && channel < available ? channel : SILENCE;
  }
  return TRUE;
}

/* In milliseconds. */
static double measure_rest (const Playback *playback, const Voice *voice) {
  const double frames =
      voice->pitch < 0 ? voice->position : (double) voice->sound->n_frames - voice->position;
  const double rest =
      voice->pitch != 0 ? frames / voice->sound->rate / fabsf (voice->pitch) * 1000 : INFINITY;
  return playback->duration > 0 ? fmin (rest, playback->duration - voice->elapsed * 1000) : rest;
}

static void set_gains (const Playback *playback, Voice *voice) {
  const double rest = measure_rest (playback, voice);
  voice->playing = rest >= 0;
  double gain = CLAMP (playback->gain, 0, MAX_GAIN);
  if (playback->fade_in > 0)
    gain *= fmin (voice->elapsed * 1000 / playback->fade_in, 1);
  if (playback->fade_out > 0)
    gain *= CLAMP (rest / playback->fade_out, 0, 1);
  /* NAP's law, which keeps the power. */
  const double angle = CLAMP (playback->panning, 0, 1) * G_PI_2;
  for (guint i = 0; i < voice->n_channels; i++)
    voice->channels[i].gain = voice->n_channels != 2 ? gain : gain * (i == 0 ? cos : sin) (angle);
}

static Switch tune (const Playback *playback, Voice *voice) {
  voice->pitch = CLAMP (playback->pitch, -MAX_PITCH, MAX_PITCH);
  return (Switch){ "AutoPlay", playback->auto_play, playback->start_position };
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  voice_toggle (state, scene, self, tune (data, state), active);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  Voice *voice = state;
  voice_load (voice, scene, dio_instance_follow (scene, self, ((const Playback *) data)->buffer));
  /* The file may have been replaced since `init` read its header. */
  for (guint i = 0; voice->sound != NULL && i < voice->n_channels; i++)
    if (voice->channels[i].source >= (gint32) voice->sound->n_channels)
      voice->channels[i].source = SILENCE;
  voice->started_on = ((const Playback *) data)->auto_play;
  toggled (scene, self, data, state, TRUE);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  if (!g_str_equal (property, "AutoPlay"))
    return FALSE;
  voice_switch (state, scene, self, tune (data, state));
  return TRUE;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Playback *playback = span->properties[i];
    Voice *voice = get_row_state (span, i);
    const Switch play = tune (playback, voice);
    voice_advance (voice, seconds);
    if (voice->playing)
      set_gains (playback, voice);
    voice_report_end (voice, scene, span->instances[i], play);
  }
}

const DioType playback_type = {
  .name = "nap::audio::PlaybackComponent",
  .base = VOICE_TYPE_NAME,
  .label = N_ ("Audio Playback"),
  .blurb = N_ ("Plays an audio file into an audio output or a level meter"),
  .properties = properties,
  .properties_size = sizeof (Playback),
  .init = init,
  .start = start,
  .early_update = early_update,
  .toggled = toggled,
  .changed = changed,
};
