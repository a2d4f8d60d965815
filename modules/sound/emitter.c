/* dio::SoundEmitterComponent, a sound at its entity's place, and dio::SoundListenerComponent. */
#include "sound.h"

typedef struct {
  const char *buffer;
  gboolean playing, loop;
  float gain, pitch, start_position, range, inner_range;
} Emitter;

typedef struct {
  Voice voice;
  Speakers speakers;
} State;

static const DioProperty properties[] = {
  BUFFER_PROPERTY (Emitter, 0),
  { .name = "Play",
    .label = N_ ("Play"),
    .blurb = N_ ("Whether it plays from the start. Setting it in play starts or stops it"),
    .kind = DIO_KIND_BOOL,
    .initial = { TRUE },
    .offset = offsetof (Emitter, playing) },
  { .name = "Loop",
    .label = N_ ("Loop"),
    .blurb = N_ ("Starts again at the end"),
    .kind = DIO_KIND_BOOL,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Emitter, loop) },
  NUMBER_PROPERTY (Emitter, range, "Range", N_ ("Range"),
                   N_ ("The distance at which it has faded to silence"), .flags = DIO_PROPERTY_LIVE,
                   .initial = { 10 }, .maximum = 10000, .step = 0.05),
  NUMBER_PROPERTY (Emitter, inner_range, "InnerRange", N_ ("Inner Range"),
                   N_ ("The distance within which it has its full gain"),
                   .flags = DIO_PROPERTY_LIVE, .initial = { 1 }, .maximum = 10000, .step = 0.05),
  VOICE_PROPERTIES (Emitter),
  { 0 },
};

static Switch tune (const Emitter *emitter, Voice *voice) {
  voice->n_channels = 1;
  voice->channels[0] = (VoiceChannel){ ALL_CHANNELS, CLAMP (emitter->gain, 0, MAX_GAIN) };
  voice->pitch = CLAMP (emitter->pitch, -MAX_PITCH, MAX_PITCH);
  voice->looping = emitter->loop;
  return (Switch){ "Play", emitter->playing, emitter->start_position };
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  State *state = state_data;
  state->voice.playing = FALSE;
  speakers_stop (&state->speakers, scene_peek_card (scene));
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  destroy (scene, self, data, state);
  voice_toggle (state, scene, self, tune (data, state), active);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  scene_get_card (scene, self);
  voice_load (state, scene, dio_instance_follow (scene, self, ((const Emitter *) data)->buffer));
  ((Voice *) state)->started_on = ((const Emitter *) data)->playing;
  toggled (scene, self, data, state, TRUE);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  if (!g_str_equal (property, "Play"))
    return FALSE;
  voice_switch (state, scene, self, tune (data, state));
  return TRUE;
}

static void early_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    State *state = get_row_state (span, i);
    const Switch play = tune (span->properties[i], &state->voice);
    voice_advance (&state->voice, seconds);
    voice_report_end (&state->voice, scene, span->instances[i], play);
  }
}

static DioEntity find_ears (DioScene *scene) {
  const DioSpan listeners = dio_scene_get_span (scene, dio_type_find (listener_type.name));
  return listeners.length > 0 ? listeners.entities[0]
                              : dio_instance_get_entity (scene, dio_scene_get_camera (scene));
}

/* One that is out of range keeps its time but holds no source, of which there are only so many. */
static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  Card *card = span->length > 0 ? scene_get_card (scene, span->instances[0]) : NULL;
  if (card == NULL)
    return;
  float ears[16];
  dio_entity_compute_world (scene, find_ears (scene), ears);
  card_place_listener (card, ears);
  for (guint i = 0; i < span->length; i++) {
    const Emitter *emitter = span->properties[i];
    State *state = get_row_state (span, i);
    float at[3] = { 0 };
    if (state->voice.playing)
      dio_entity_get_position (scene, span->entities[i], DIO_SPACE_WORLD, at);
    const float distance = hypotf (hypotf (at[0] - ears[12], at[1] - ears[13]), at[2] - ears[14]);
    if (!(distance < emitter->range))
      speakers_stop (&state->speakers, card);
    else if (!speakers_play_placed (&state->speakers, card, &state->voice, at,
                                    MAX (emitter->inner_range, 0), emitter->range))
      scene_warn_of_shortage (scene, span->instances[i]);
  }
}

static void guide_ranges (DioScene *scene, DioInstance self, const void *data, void *state,
                          DioGuide *guide) {
  const Emitter *emitter = data;
  if (!dio_guide_is_selected (guide))
    return;
  dio_guide_drop_scale (guide);
  dio_guide_add_sphere (guide, NULL, emitter->range);
  dio_guide_add_radius_handles (guide, "Range", NULL, emitter->range, NULL);
  dio_guide_set_color (guide, (const float[]){ 1, 1, 1, 0.4F });
  dio_guide_add_sphere (guide, NULL, emitter->inner_range);
  dio_guide_add_radius_handles (guide, "InnerRange", NULL, emitter->inner_range, NULL);
}

const DioType emitter_type = {
  .name = "dio::SoundEmitterComponent",
  .base = VOICE_TYPE_NAME,
  .label = N_ ("Sound Emitter"),
  .blurb = N_ ("A sound that comes from the entity and fades with distance"),
  .properties = properties,
  .properties_size = sizeof (Emitter),
  .state_size = sizeof (State),
  .requires = DIO_NAMES ("nap::TransformComponent"),
  .start = start,
  .early_update = early_update,
  .late_update = late_update,
  .destroy = destroy,
  .toggled = toggled,
  .changed = changed,
  .guide = guide_ranges,
};

const DioType listener_type = {
  .name = "dio::SoundListenerComponent",
  .label = N_ ("Sound Listener"),
  .blurb = N_ ("Emitters are heard from here instead of from the camera"),
  .category = N_ ("Sound"),
  .icon = "dio-sound-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .marker = DIO_MARKER_SOUND,
  .requires = DIO_NAMES ("nap::TransformComponent"),
};
