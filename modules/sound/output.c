/* nap::audio::OutputComponent: takes a voice to the left and right speakers. */
#include "sound.h"

typedef struct {
  const char *input;
  DioArray routing;
} Output;

static const DioProperty properties[] = {
  INPUT_PROPERTY (Output, N_ ("The playback that it makes audible")),
  { .name = "Routing",
    .label = N_ ("Routing"),
    .blurb = N_ ("The input’s channel for the left and the right speaker, or -1 for silence; empty "
                 "for one to one"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_LIVE,
    .offset = offsetof (Output, routing) },
  { 0 },
};

static gint32 get_channel (const Output *output, guint speaker) {
  if (output->routing.length == 0)
    return (gint32) speaker;
  return speaker < output->routing.length ? ((const gint32 *) output->routing.items)[speaker]
                                          : SILENCE;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Output *output = data;
  const Voice *voice = voice_find (scene, dio_instance_follow (scene, self, output->input));
  const guint available = voice != NULL ? voice->n_channels : 0;
  const guint length = output->routing.length > 0 ? output->routing.length : available;
  for (guint i = 0; i < length && available > 0; i++) {
    const gint32 channel = get_channel (output, i);
    if (channel >= (gint32) available) {
      dio_instance_warn (scene, self, "Routing", _ ("the input has no channel %d"), channel);
    } else if (channel >= 0 && i >= 2) {
      dio_instance_warn (scene, self, "Routing", _ ("only the first two outputs are heard"));
      break;
    }
  }
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  scene_get_card (scene, self);
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  speakers_stop (state, scene_peek_card (scene));
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  destroy (scene, self, data, state);
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Output *output = span->properties[i];
    const DioInstance self = span->instances[i];
    Speakers *speakers = get_row_state (span, i);
    Card *card = scene_get_card (scene, self);
    Voice *voice = voice_find (scene, dio_instance_follow (scene, self, output->input));
    if (card == NULL || voice == NULL)
      destroy (scene, self, output, speakers);
    else if (!speakers_play_stereo (speakers, card, voice, get_channel (output, 0),
                                    get_channel (output, 1)))
      scene_warn_of_shortage (scene, self);
  }
}

const DioType output_type = {
  .name = "nap::audio::OutputComponent",
  .label = N_ ("Audio Output"),
  .blurb = N_ ("Sends a playback to the sound card"),
  .category = N_ ("Sound"),
  .icon = "dio-sound-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .marker = DIO_MARKER_SOUND,
  .properties = properties,
  .properties_size = sizeof (Output),
  .state_size = sizeof (Speakers),
  .init = init,
  .start = start,
  .late_update = late_update,
  .destroy = destroy,
  .toggled = toggled,
};
