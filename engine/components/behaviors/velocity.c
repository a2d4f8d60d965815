/* dio::VelocityComponent: moves its entity in its parent's space. */
#include "components/behaviors/common.h"

typedef struct {
  vec3s velocity, variation, acceleration;
  gboolean own_axes;
  float drag;
  gint32 seed;
} Velocity;

typedef struct {
  vec3s now;
  gboolean launched;
} State;

static const DioProperty properties[] = {
  { .name = "Velocity",
    .label = N_ ("Velocity"),
    .blurb = N_ ("Distance each second at the start"),
    .kind = DIO_KIND_VECTOR,
    .length = 3,
    .step = 0.02,
    .offset = offsetof (Velocity, velocity) },
  { .name = "Variation",
    .label = N_ ("Variation"),
    .blurb = N_ ("The most that chance adds to it or takes from it"),
    DIO_LIVE_VECTOR (0),
    .offset = offsetof (Velocity, variation) },
  { .name = "OwnAxes",
    .label = N_ ("Own Axes"),
    .blurb = N_ ("Starts along the entity’s axes instead of its parent’s"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Velocity, own_axes) },
  { .name = "Acceleration",
    .label = N_ ("Acceleration"),
    .blurb = N_ ("Added to the velocity each second, as gravity is"),
    DIO_LIVE_VECTOR (0),
    .offset = offsetof (Velocity, acceleration) },
  { .name = "Drag",
    .label = N_ ("Drag"),
    .blurb = N_ ("How quickly it slows. At 1, about a third is left after a second"),
    DIO_LIVE_AMOUNT (0, 0.01),
    .offset = offsetof (Velocity, drag) },
  DIO_SEED_PROPERTY (Velocity),
  { 0 },
};

static void launch (DioScene *scene, DioInstance self, const Velocity *velocity, State *state) {
  DioRandom random = dio_random_new (scene, self, velocity->seed);
  state->now = glms_vec3_add (velocity->velocity, dio_random_within (&random, velocity->variation));
  if (velocity->own_axes)
    state->now = glms_quat_rotatev (
        dio_orient (scene, dio_instance_get_entity (scene, self), DIO_SPACE_LOCAL), state->now);
  state->launched = TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  if (!((State *) state)->launched)
    launch (scene, self, data, state);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  if (dio_property_path_contains ("Velocity", property))
    launch (scene, self, data, state);
  return TRUE;
}

/* The exact solution, so that the path does not depend on the length of the frames. */
static void update (DioScene *scene, const DioSpan *span, double seconds) {
  const gsize stride = dio_span_get_stride (scene, span);
  float drag = -1, kept = 1, coasted = 0, pushed = 0;
  for (guint i = 0; i < span->length; i++) {
    const Velocity *velocity = span->properties[i];
    State *state = dio_span_get_state (span, stride, i);
    if (velocity->drag != drag) {
      drag = velocity->drag;
      const gboolean slows = drag * seconds > 1e-7;
      const double glide = slows ? -expm1 (-drag * seconds) / drag : seconds;
      kept = (float) exp (-drag * seconds);
      coasted = (float) glide;
      pushed = (float) (slows ? (seconds - glide) / drag : seconds * seconds / 2);
    }
    float way[3];
    for (guint axis = 0; axis < 3; axis++) {
      const float now = state->now.raw[axis], acceleration = velocity->acceleration.raw[axis];
      const float next = now * kept + acceleration * coasted;
      way[axis] = now * coasted + acceleration * pushed;
      state->now.raw[axis] = fabsf (next) > 1e-12F ? next : 0;
    }
    if (way[0] != 0 || way[1] != 0 || way[2] != 0)
      dio_entity_offset_position (scene, span->entities[i], DIO_SPACE_LOCAL, way);
  }
}

gboolean dio_velocity_get (const DioScene *scene, DioInstance velocity, float value[3]) {
  const State *state = dio_instance_get_state_as (scene, velocity, DIO_VELOCITY_TYPE_NAME);
  if (state != NULL)
    memcpy (value, state->now.raw, sizeof state->now.raw);
  return state != NULL;
}

gboolean dio_velocity_set (DioScene *scene, DioInstance velocity, const float value[3]) {
  State *state = dio_instance_get_state_as (scene, velocity, DIO_VELOCITY_TYPE_NAME);
  if (state != NULL)
    *state = (State){ { { value[0], value[1], value[2] } }, TRUE };
  return state != NULL;
}

const DioType dio_velocity_type = {
  .name = DIO_VELOCITY_TYPE_NAME,
  .label = N_ ("Velocity"),
  .blurb = N_ ("Keeps the entity moving, with acceleration and drag"),
  .category = N_ ("Motion"),
  .icon = "dio-velocity-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_PARALLEL,
  .properties = properties,
  .properties_size = sizeof (Velocity),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .start = start,
  .update = update,
  .changed = changed,
};
