/* nap::audio::LevelMeterComponent: publishes how loud a voice has just been. */
#include "sound.h"

#define MAX_WINDOW_MS 1000
/* The filter keeps nothing between frames, but runs in for this many of its time constants. */
#define RUN_IN 5
#define MAX_RUN_IN_SECONDS 0.1

enum {
  RMS,
  PEAK
};

typedef struct {
  const char *input;
  float window, frequency, band_width;
  gint32 type, channel;
  gboolean filtered;
} Meter;

/* A second-order band-pass with a gain of 1 at its centre. */
typedef struct {
  double b0, a1, a2, first, second;
} BandPass;

static const DioProperty properties[] = {
  INPUT_PROPERTY (Meter, N_ ("The playback or emitter that it measures")),
  NUMBER_PROPERTY (Meter, window, "AnalysisWindowSize", N_ ("Window"),
                   N_ ("How much of the latest sound it measures"), .flags = DIO_PROPERTY_LIVE,
                   .initial = { 10 }, .minimum = 1, .maximum = MAX_WINDOW_MS, .step = 0.5,
                   .unit = "ms"),
  { .name = "MeterType",
    .label = N_ ("Measure"),
    .blurb = N_ ("The root mean square of the samples, or the greatest"),
    .kind = DIO_KIND_ENUM,
    .flags = DIO_PROPERTY_LIVE,
    .choices = DIO_NAMES ("RMS", "Peak"),
    .offset = offsetof (Meter, type) },
  { .name = "FilterInput",
    .label = N_ ("Filter"),
    .blurb = N_ ("Measures only one band of frequencies"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Meter, filtered) },
  NUMBER_PROPERTY (Meter, frequency, "CenterFrequency", N_ ("Center Frequency"),
                   N_ ("The middle of the filter’s band"), .flags = DIO_PROPERTY_LIVE,
                   .initial = { 400 }, .minimum = 1, .maximum = 48000, .step = 5, .unit = "Hz"),
  NUMBER_PROPERTY (Meter, band_width, "BandWidth", N_ ("Band Width"),
                   N_ ("The width of the filter’s band"), .flags = DIO_PROPERTY_LIVE,
                   .initial = { 100 }, .minimum = 1, .maximum = 48000, .step = 2, .unit = "Hz"),
  { .name = "Channel",
    .label = N_ ("Channel"),
    .blurb = N_ ("The input’s channel, counted from 0"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_LIVE,
    .maximum = MAX_CHANNELS - 1,
    .offset = offsetof (Meter, channel) },
  { 0 },
};

static BandPass design_filter (double frequency, double width, double rate) {
  const double angle = 2 * G_PI * fmin (frequency / rate, 0.49);
  const double alpha = tan (G_PI * fmin (width / rate, 0.49));
  return (BandPass){ alpha / (1 + alpha), -2 * cos (angle) / (1 + alpha),
                     (1 - alpha) / (1 + alpha) };
}

static double filter (BandPass *pass, double input) {
  const double output = pass->b0 * input + pass->first;
  pass->first = pass->second - pass->a1 * output;
  pass->second = -pass->b0 * input - pass->a2 * output;
  return output;
}

static double read_past (const Voice *voice, gint32 channel, guint samples_ago) {
  const gint64 length = (gint64) voice->sound->n_frames;
  gint64 frame = llround (voice->position - (double) samples_ago * voice->pitch);
  if (voice->looping)
    frame = (frame % length + length) % length;
  return frame >= 0 && frame < length ? sound_get_sample (voice->sound, frame, channel) : 0;
}

static double measure (const Meter *meter, const Voice *voice) {
  const VoiceChannel channel = voice_get_channel (voice, meter->channel);
  /* No file's header can make a frame long. */
  const double rate = MIN (voice->sound->rate, 384000), width = fmax (meter->band_width, 1);
  const guint window = (guint) ceil (CLAMP (meter->window, 1, MAX_WINDOW_MS) / 1000 * rate);
  const guint run_in =
      meter->filtered ? (guint) (fmin (RUN_IN / (G_PI * width), MAX_RUN_IN_SECONDS) * rate) : 0;
  BandPass pass = design_filter (fmax (meter->frequency, 1), width, rate);
  double squares = 0, peak = 0;
  for (guint ago = window + run_in; ago-- > 0;) {
    double sample = read_past (voice, channel.source, ago);
    if (meter->filtered)
      sample = filter (&pass, sample);
    if (ago < window) {
      squares += sample * sample;
      peak = fmax (peak, fabs (sample));
    }
  }
  return channel.gain * (meter->type == PEAK ? peak : sqrt (squares / window));
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Meter *meter = span->properties[i];
    const Voice *voice =
        voice_find (scene, dio_instance_follow (scene, span->instances[i], meter->input));
    const double level =
        voice != NULL && voice->playing && voice->pitch != 0 ? measure (meter, voice) : 0;
    dio_scene_publish (scene, span->instances[i], DIO_LEVEL_SIGNAL, &level, 1, NULL);
  }
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  /* Keeps its place on a bus that a flood has filled. */
  dio_scene_watch (scene, self, DIO_LEVEL_SIGNAL);
}

const DioType meter_type = {
  .name = "nap::audio::LevelMeterComponent",
  .label = N_ ("Level Meter"),
  .blurb = N_ ("Measures how loud a playback or an emitter is, for bindings"),
  .category = N_ ("Sound"),
  .icon = "dio-stats-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .marker = DIO_MARKER_SOUND,
  .properties = properties,
  .properties_size = sizeof (Meter),
  .after = DIO_NAMES (VOICE_TYPE_NAME),
  .start = start,
  .early_update = early_update,
};
