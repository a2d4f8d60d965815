/* The sound tracks of a NAP sequence. Its player publishes for each audio output which sound is
 * due and how far that has come, and a voice follows. */
#include "sound.h"

#define OUTPUT_TYPE_NAME "nap::SequencePlayerAudioOutput"
#define SIGNAL "sound"
/* In seconds. Less is the lag of the card's buffers, and starting again would be heard. */
#define SLACK 0.1

/* The signal's numbers. The speed is 0 while nothing is due. */
enum {
  BUFFER,
  SECONDS,
  SPEED
};

typedef struct {
  DioArray buffers;
  gboolean is_routed;
} Output;

typedef struct {
  Voice voice;
  Speakers speakers;
} State;

static const DioProperty output_properties[] = {
  { .name = "Audio Buffers",
    .label = N_ ("Sounds"),
    .blurb = N_ ("The audio files that the sequence’s tracks can play"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_ARRAY,
    .target = BUFFER_TYPE_NAME,
    .offset = offsetof (Output, buffers) },
  { .name = "Manual Routing",
    .label = N_ ("Manual Routing"),
    .blurb = N_ ("Whether it is heard only through a component and an audio output"),
    .kind = DIO_KIND_BOOL,
    .offset = offsetof (Output, is_routed) },
  { 0 },
};

static void follow (Voice *voice, DioScene *scene, DioInstance output, double seconds) {
  const gboolean is_known = get_state_as (scene, output, OUTPUT_TYPE_NAME) != NULL;
  const DioSignal *due = is_known ? dio_scene_watch (scene, output, SIGNAL) : NULL;
  const Output *own = is_known ? dio_instance_get_properties (scene, output) : NULL;
  if (!is_known || due->n_values <= SPEED || due->values[SPEED] == 0 ||
      !(due->values[BUFFER] >= 0 && due->values[BUFFER] < own->buffers.length)) {
    voice->playing = FALSE;
    return;
  }
  const char *id = ((const char *const *) own->buffers.items)[(guint) due->values[BUFFER]];
  const DioInstance file = dio_instance_follow (scene, output, id);
  if (sound_file_get (scene, file) != voice->sound) {
    voice->playing = FALSE;
    voice_load (voice, scene, file);
  }
  const DioSound *sound = voice->sound;
  const double time = due->values[SECONDS];
  if (sound == NULL || time * sound->rate >= (double) sound->n_frames) {
    voice->playing = FALSE;
    return;
  }
  voice->n_channels = CLAMP (sound->n_channels, 2, MAX_CHANNELS);
  for (guint i = 0; i < voice->n_channels; i++)
    voice->channels[i] = (VoiceChannel){ sound->n_channels > 1 ? (gint32) i : 0, 1 };
  voice->pitch = (float) CLAMP (due->values[SPEED], -MAX_PITCH, MAX_PITCH);
  voice_advance (voice, seconds);
  if (!voice->playing ||
      fabs (voice->position / sound->rate - time) > SLACK + 2 * seconds * fabsf (voice->pitch))
    voice_start (voice, time * 1000);
}

static void start_output (DioScene *scene, DioInstance self, const void *data, void *state) {
  if (!((const Output *) data)->is_routed)
    scene_get_card (scene, self);
}

static void update_outputs (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const DioInstance self = span->instances[i];
    State *state = get_row_state (span, i);
    Card *card =
        ((const Output *) span->properties[i])->is_routed ? NULL : scene_get_card (scene, self);
    if (card == NULL)
      continue;
    follow (&state->voice, scene, self, seconds);
    if (!speakers_play_stereo (&state->speakers, card, &state->voice, 0, 1))
      scene_warn_of_shortage (scene, self);
  }
}

static void destroy_output (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  speakers_stop (&state->speakers, scene_peek_card (scene));
  g_clear_pointer (&state->voice.sound, dio_sound_unref);
}

const DioType sequence_output_type = {
  .name = OUTPUT_TYPE_NAME,
  .label = N_ ("Sequence Audio Output"),
  .blurb = N_ ("Plays the sound of a sequence"),
  .category = N_ ("Sound"),
  .icon = "dio-sound-symbolic",
  .flags = DIO_TYPE_EMBEDDED,
  .properties = output_properties,
  .properties_size = sizeof (Output),
  .state_size = sizeof (State),
  .start = start_output,
  .late_update = update_outputs,
  .destroy = destroy_output,
};

typedef struct {
  const char *output;
} Source;

static const DioProperty source_properties[] = {
  { .name = "Sequence Player Audio Output",
    .label = N_ ("Sequence Audio Output"),
    .blurb = N_ ("The output of a sequence player whose sound it passes on"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .target = OUTPUT_TYPE_NAME,
    .offset = offsetof (Source, output) },
  { 0 },
};

static void update_sources (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    follow (get_row_state (span, i), scene,
            dio_instance_follow (scene, span->instances[i],
                                 ((const Source *) span->properties[i])->output),
            seconds);
}

static void toggle_source (DioScene *scene, DioInstance self, const void *data, void *state,
                           gboolean active) {
  ((Voice *) state)->playing = FALSE;
}

const DioType sequence_source_type = {
  .name = "nap::audio::SequencePlayerAudioOutputComponent",
  .base = VOICE_TYPE_NAME,
  .label = N_ ("Sequence Audio"),
  .blurb = N_ ("Plays the sound of a sequence into an audio output or a level meter"),
  .properties = source_properties,
  .properties_size = sizeof (Source),
  .after = DIO_NAMES ("nap::SequencePlayer"),
  .update = update_sources,
  .toggled = toggle_source,
};
