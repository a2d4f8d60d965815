/* dio::WanderComponent: sends its entity's move-to-target to one random point after another. */
#include "components/behaviors/common.h"

typedef struct {
  vec3s area;
  float pause;
  gboolean only_in_view;
  gint32 seed;
} Wander;

typedef struct {
  DioRandom random;
  DioInstance mover;
  vec3s home;  /* In the parent's space. */
  double rest; /* Seconds that are left to stand once it has arrived. */
} State;

static const DioProperty properties[] = {
  { .name = "Area",
    .label = N_ ("Area"),
    .blurb = N_ ("The size of the box that it stays in, around where it started"),
    DIO_LIVE_VECTOR (10, 0, 10),
    .offset = offsetof (Wander, area) },
  { .name = "Pause",
    .label = N_ ("Pause"),
    .blurb = N_ ("How long it stands at each point, on average"),
    DIO_LIVE_AMOUNT (0.5, 0.01),
    .unit = "s",
    .offset = offsetof (Wander, pause) },
  { .name = "OnlyInView",
    .label = N_ ("Only in View"),
    .blurb = N_ ("Chooses its next point only while the camera sees it"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Wander, only_in_view) },
  DIO_SEED_PROPERTY (Wander),
  { 0 },
};

/* Standing where it is keeps the move-to-target from its own Target. */
static void take_over (DioScene *scene, DioInstance self, const State *state) {
  const vec3s here = dio_locate (scene, dio_instance_get_entity (scene, self), DIO_SPACE_LOCAL);
  dio_move_to_set_point (scene, state->mover, DIO_SPACE_LOCAL, here.raw);
}

/* Unlike disabling, removing does not hand the entity back to that Target. */
static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  take_over (scene, self, state);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *memory) {
  const DioEntity entity = dio_instance_get_entity (scene, self);
  State *state = memory;
  *state = (State){ dio_random_new (scene, self, ((const Wander *) data)->seed),
                    dio_entity_find_component (scene, entity, DIO_MOVE_TO_TYPE_NAME),
                    dio_locate (scene, entity, DIO_SPACE_LOCAL) };
  take_over (scene, self, state);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  if (active) {
    take_over (scene, self, state);
  } else {
    ((State *) state)->rest = 0;
    dio_move_to_clear (scene, ((State *) state)->mover);
  }
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  ((State *) state)->random = dio_random_new (scene, self, ((const Wander *) data)->seed);
  return TRUE;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Wander *wander = span->properties[i];
    State *state = dio_span_get_state (span, i);
    if (dio_move_to_is_moving (scene, state->mover))
      continue;
    state->rest -= seconds;
    if (state->rest > 0 || (wander->only_in_view &&
                            !dio_entity_is_in_view (scene, span->entities[i], (DioInstance){ 0 })))
      continue;
    const vec3s point = glms_vec3_add (
        state->home, dio_random_within (&state->random, glms_vec3_scale (wander->area, 0.5F)));
    state->rest = wander->pause * (1 + dio_random_signed (&state->random) / 2);
    dio_move_to_set_point (scene, state->mover, DIO_SPACE_LOCAL, point.raw);
  }
}

static void guide_area (DioScene *scene, DioInstance self, const void *data, void *state,
                        DioGuide *guide) {
  const DioEntity entity = dio_instance_get_entity (scene, self);
  mat4s space = dio_get_last_world (scene, dio_entity_get_parent (scene, entity));
  space.col[3] = dio_get_last_world (scene, entity).col[3];
  dio_guide_set_space (guide, (const float *) space.raw);
  dio_guide_area (guide, ((const Wander *) data)->area);
}

const DioType dio_wander_type = {
  .name = "dio::WanderComponent",
  .label = N_ ("Wander"),
  .blurb = N_ ("Walks the entity from one random point to the next"),
  .category = N_ ("Motion"),
  .icon = "dio-wander-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Wander),
  .state_size = sizeof (State),
  .requires = DIO_NAMES (DIO_MOVE_TO_TYPE_NAME),
  .start = start,
  .update = update,
  .destroy = destroy,
  .toggled = toggled,
  .changed = changed,
  .guide = guide_area,
};
