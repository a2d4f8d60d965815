/* nap::RotateComponent: turns its entity steadily in play. */
#include "diorama.h"

#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

typedef struct {
  float axis[3], speed, offset;
} Spin;

typedef struct {
  gboolean enabled;
  Spin spin;
} Rotate;

typedef struct {
  double turns; /* Kept below one, so that hours of play lose no precision. */
  float initial[4];
  float axis[3]; /* Of unit length. */
  gboolean turning;
} State;

static const DioProperty members[] = {
  { .name = "Axis",
    .label = N_ ("Axis"),
    .blurb = N_ ("What it turns about, in the entity’s own space"),
    .kind = DIO_KIND_VECTOR,
    .length = 3,
    .initial = { 0, 1, 0 },
    .step = 0.01,
    .offset = offsetof (Spin, axis) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Turns per second"),
    .kind = DIO_KIND_FLOAT,
    .initial = { 1 },
    .step = 0.005,
    .offset = offsetof (Spin, speed) },
  { .name = "Offset",
    .label = N_ ("Offset"),
    .blurb = N_ ("The part of a turn at which it starts"),
    .kind = DIO_KIND_FLOAT,
    .step = 0.005,
    .offset = offsetof (Spin, offset) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Enabled",
    .label = N_ ("Enabled"),
    .blurb = N_ ("Whether it turns"),
    .kind = DIO_KIND_BOOL,
    .initial = { TRUE },
    .offset = offsetof (Rotate, enabled) },
  { .name = "Properties",
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_REQUIRED,
    .members = members,
    .size = sizeof (Spin),
    .offset = offsetof (Rotate, spin) },
  { 0 },
};

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Rotate *rotate = data;
  State *state = state_data;
  const float *axis = rotate->spin.axis;
  const float length = hypotf (hypotf (axis[0], axis[1]), axis[2]);
  state->turning = rotate->enabled && length > 0;
  if (!state->turning)
    return;
  const DioPose pose = dio_entity_get_pose (scene, dio_instance_get_entity (scene, self));
  memcpy (state->initial, pose.rotation, sizeof state->initial);
  for (guint i = 0; i < 3; i++)
    state->axis[i] = axis[i] / length;
  state->turns = rotate->spin.offset;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  State *states = span->states;
  for (guint i = 0; i < span->length; i++) {
    State *state = &states[i];
    if (!state->turning)
      continue;
    state->turns += seconds * ((const Rotate *) span->properties[i])->spin.speed;
    state->turns -= floor (state->turns);
    const float half = G_PI * state->turns, sine = sinf (half);
    versor turn = { state->axis[0] * sine, state->axis[1] * sine, state->axis[2] * sine,
                    cosf (half) };
    versor initial, rotation;
    glm_vec4_ucopy (state->initial, initial);
    glm_quat_mul (initial, turn, rotation);
    dio_entity_set_rotation (scene, span->entities[i], DIO_SPACE_LOCAL, rotation);
  }
}

static void finish (DioScene *scene, DioInstance self, void *state_data) {
  const State *state = state_data;
  if (state->turning)
    dio_entity_set_rotation (scene, dio_instance_get_entity (scene, self), DIO_SPACE_LOCAL,
                             state->initial);
}

const DioType dio_rotate_type = {
  .name = "nap::RotateComponent",
  .label = N_ ("Rotate"),
  .blurb = N_ ("Turns the entity steadily while the scene plays"),
  .category = N_ ("Motion"),
  .icon = "dio-rotate-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Rotate),
  .state_size = sizeof (State),
  .requires = DIO_NAMES ("nap::TransformComponent"),
  .finish = finish,
  .start = start,
  .update = update,
};
