/* dio::VelocityComponent: moves its entity in its parent's space. */
#include "components/behaviors/common.h"
#include "scene/transform-internal.h"
#include "types/numbers-internal.h"

typedef struct {
  vec3s velocity, variation, acceleration;
  gboolean own_axes;
  float drag;
  gint32 seed;
} Velocity;

typedef struct {
  double now[3];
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
    DIO_LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Velocity, variation) },
  { .name = "OwnAxes",
    .label = N_ ("Own Axes"),
    .blurb = N_ ("Starts along the entity’s axes instead of its parent’s"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Velocity, own_axes) },
  { .name = "Acceleration",
    .label = N_ ("Acceleration"),
    .blurb = N_ ("Added to the velocity each second, as gravity is"),
    DIO_LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Velocity, acceleration) },
  { .name = "Drag",
    .label = N_ ("Drag"),
    .blurb = N_ ("How quickly it slows. At 1, about a third is left after a second"),
    DIO_LIVE_AMOUNT (0, 0.01),
    .offset = offsetof (Velocity, drag) },
  DIO_SEED_PROPERTY (Velocity),
  { 0 },
};

static void set_off (State *state, const float velocity[3]) {
  for (guint axis = 0; axis < 3; axis++)
    state->now[axis] = dio_float_as_written (velocity[axis]);
  state->launched = TRUE;
}

static void launch (DioScene *scene, DioInstance self, const Velocity *velocity, State *state) {
  DioRandom random = dio_random_new (scene, self, velocity->seed);
  vec3s now = glms_vec3_add (velocity->velocity, dio_random_within (&random, velocity->variation));
  if (velocity->own_axes)
    now = glms_quat_rotatev (
        dio_orient (scene, dio_instance_get_entity (scene, self), DIO_SPACE_LOCAL), now);
  set_off (state, now.raw);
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
  const Velocity *last = NULL;
  double drag = -1, kept = 1, coasted = 0, pushed = 0, acceleration[3] = { 0 };
  for (guint i = 0; i < span->length; i++) {
    const Velocity *velocity = span->properties[i];
    State *state = dio_span_get_state (span, i);
    if (velocity->drag != drag) {
      drag = velocity->drag;
      const gboolean slows = drag * seconds > 1e-7;
      kept = exp (-drag * seconds);
      coasted = slows ? -expm1 (-drag * seconds) / drag : seconds;
      pushed = slows ? (seconds - coasted) / drag : seconds * seconds / 2;
    }
    for (guint axis = 0; velocity != last && axis < 3; axis++)
      if (last == NULL || velocity->acceleration.raw[axis] != last->acceleration.raw[axis])
        acceleration[axis] = dio_float_as_written (velocity->acceleration.raw[axis]);
    last = velocity;
    double way[3];
    for (guint axis = 0; axis < 3; axis++) {
      const double now = state->now[axis], next = now * kept + acceleration[axis] * coasted;
      way[axis] = now * coasted + acceleration[axis] * pushed;
      state->now[axis] = fabs (next) > 1e-12 || acceleration[axis] != 0 ? next : 0;
    }
    if (way[0] != 0 || way[1] != 0 || way[2] != 0)
      dio_entity_travel (scene, span->entities[i], way);
  }
}

gboolean dio_velocity_get (const DioScene *scene, DioInstance velocity, float value[3]) {
  const State *state = dio_instance_get_state_as (scene, velocity, DIO_VELOCITY_TYPE_NAME);
  for (guint axis = 0; state != NULL && axis < 3; axis++)
    value[axis] = (float) state->now[axis];
  return state != NULL;
}

gboolean dio_velocity_set (DioScene *scene, DioInstance velocity, const float value[3]) {
  State *state = dio_instance_get_state_as (scene, velocity, DIO_VELOCITY_TYPE_NAME);
  if (state != NULL)
    set_off (state, value);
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
