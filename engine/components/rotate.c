/* nap::RotateComponent: turns its entity steadily in play. */
#include "components/stock-private.h"
#include "types/numbers-internal.h"

#include <cglm/cglm.h>

typedef struct {
  float axis[3], speed, offset;
} Spin;

typedef struct {
  gboolean enabled;
  Spin spin;
} Rotate;

/* Four floats that the processor works on at once. */
typedef float Lanes __attribute__ ((vector_size (16), aligned (4)));

/* After `turns`, the rotation is initial · cos (π turns) + half_way · sin (π turns). */
typedef struct {
  Lanes initial, half_way;
  double turns; /* Kept within a half, so that months of play lose no precision. */
  double speed; /* NAN while it does not turn, which keeps the state small. */
} State;

#define BATCH 128

static const DioProperty members[] = {
  { .name = "Axis",
    .label = N_ ("Axis"),
    .blurb = N_ ("What it turns about, in the entity’s own space"),
    DIO_VECTOR3 (0, 1, 0),
    .offset = offsetof (Spin, axis) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Turns per second"),
    DIO_NUMBER (1, 0.005),
    .offset = offsetof (Spin, speed) },
  { .name = "Offset",
    .label = N_ ("Offset"),
    .blurb = N_ ("The part of a turn at which it starts"),
    DIO_NUMBER (0, 0.005),
    .offset = offsetof (Spin, offset) },
  { 0 },
};

static const DioProperty properties[] = {
  { .name = "Enabled",
    .label = N_ ("Enabled"),
    .blurb = N_ ("Whether it turns"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Rotate, enabled) },
  { .name = "Properties",
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_REQUIRED,
    .members = members,
    .size = sizeof (Spin),
    .offset = offsetof (Rotate, spin) },
  { 0 },
};

static gboolean is_turning (const State *state) {
  return !isnan (state->speed);
}

static void aim (State *state, const Rotate *rotate) {
  const float *axis = rotate->spin.axis;
  const float length = hypotf (hypotf (axis[0], axis[1]), axis[2]);
  state->speed = rotate->enabled && length > 0 ? dio_float_as_written (rotate->spin.speed) : NAN;
  if (!is_turning (state))
    return;
  versor initial, half_way;
  memcpy (initial, &state->initial, sizeof initial);
  glm_quat_mul (initial, (versor){ axis[0] / length, axis[1] / length, axis[2] / length, 0 },
                half_way);
  memcpy (&state->half_way, half_way, sizeof half_way);
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const Rotate *rotate = data;
  State *state = state_data;
  const DioPose pose = dio_entity_get_pose (scene, dio_instance_get_entity (scene, self));
  memcpy (&state->initial, pose.rotation, sizeof state->initial);
  state->turns = remainder (rotate->spin.offset, 1);
  aim (state, rotate);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  aim (state, data);
  return !dio_property_path_contains (property, "Properties/Offset");
}

/* Taylor series, which are as exact as a float for a half turn either way. */
static void find_sine_and_cosine (Lanes turns, Lanes *sine, Lanes *cosine) {
  const Lanes x = turns * (float) G_PI, x2 = x * x;
  *sine =
      x * (1 + x2 * (-1.0F / 6 +
                     x2 * (1.0F / 120 +
                           x2 * (-1.0F / 5040 + x2 * (1.0F / 362880 + x2 * (-1.0F / 39916800))))));
  *cosine =
      1 + x2 * (-1.0F / 2 +
                x2 * (1.0F / 24 +
                      x2 * (-1.0F / 720 + x2 * (1.0F / 40320 + x2 * (-1.0F / 3628800 +
                                                                     x2 * (1.0F / 479001600))))));
}

/* Turns states from `first` on, up to the end of a batch or one that stands still. Returns how
 * many. */
static guint turn (DioScene *scene, const DioSpan *span, guint first, double seconds) {
  /* Adding this to a double rounds it to a whole number. */
  const double rounder = 0x1.8p52;
  const gsize stride = span->type->state_size;
  char *const states = dio_span_get_state (span, first);
  const guint most = MIN (BATCH, span->length - first);
  Lanes turns[BATCH / 4] = { 0 }, rotations[BATCH];
  guint length = 0;
  for (; length < most; length++) {
    State *state = (State *) (states + length * stride);
    if (!is_turning (state))
      break;
    const double sum = state->turns + seconds * state->speed;
    state->turns = sum - ((sum + rounder) - rounder);
    ((float *) turns)[length] = (float) state->turns;
  }
  Lanes sines[BATCH / 4], cosines[BATCH / 4];
  for (guint i = 0; i < (length + 3) / 4; i++)
    find_sine_and_cosine (turns[i], &sines[i], &cosines[i]);
  for (guint i = 0; i < length; i++) {
    const State *state = (State *) (states + i * stride);
    rotations[i] = state->initial * ((const float *) cosines)[i] +
                   state->half_way * ((const float *) sines)[i];
  }
  dio_entities_set_rotations (scene, span->entities + first, (const float *) rotations, length);
  return length;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint row = 0; row < span->length;)
    row += is_turning (dio_span_get_state (span, row)) ? turn (scene, span, row, seconds) : 1;
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state_data) {
  const State *state = state_data;
  if (is_turning (state))
    dio_entity_set_rotation (scene, dio_instance_get_entity (scene, self), DIO_SPACE_LOCAL,
                             (const float *) &state->initial);
}

const DioType dio_rotate_type = {
  .name = "nap::RotateComponent",
  .label = N_ ("Rotate"),
  .blurb = N_ ("Turns the entity steadily while the scene plays"),
  .category = N_ ("Motion"),
  .icon = "dio-rotate-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_PARALLEL,
  .properties = properties,
  .properties_size = sizeof (Rotate),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .start = start,
  .update = update,
  .destroy = destroy,
  .changed = changed,
};
