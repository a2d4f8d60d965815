/* dio::FollowCameraComponent: keeps its entity near another, once that has moved in this frame. */
#include "components/behaviors/common.h"

#define RADIANS_PER_PIXEL 0.005F
#define SCROLL_FACTOR 1.1F /* Of the distance, for one step. */
#define MOST_STEPS 25
#define STEEPEST 1.5F

typedef struct {
  const char *target;
  vec3s offset, look_offset;
  float smoothing;
  gboolean look_at_target, turn_with_target;
} Follow;

typedef struct {
  gboolean placed;
  /* The target's, as they have been caught up with. */
  double anchor[3];
  float heading;
  /* What the pointer has added: radians, and steps of scrolling. */
  float swing, rise, zoom;
} State;

static const DioProperty properties[] = {
  { .name = "Target",
    .label = N_ ("Target"),
    .blurb = N_ ("The entity to follow"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, 0),
    .offset = offsetof (Follow, target) },
  { .name = "Offset",
    .label = N_ ("Offset"),
    .blurb = N_ ("Where it stays, from the target"),
    DIO_LIVE_VECTOR (0, 2, 5),
    .offset = offsetof (Follow, offset) },
  { .name = "Smoothing",
    .label = N_ ("Smoothing"),
    .blurb = N_ ("How long it lags behind"),
    DIO_LIVE_AMOUNT (0.2, 0.005),
    .unit = "s",
    .offset = offsetof (Follow, smoothing) },
  { .name = "TurnWithTarget",
    .label = N_ ("Turn with Target"),
    .blurb = N_ ("Swings around as the target turns"),
    DIO_LIVE_SWITCH (FALSE),
    .offset = offsetof (Follow, turn_with_target) },
  { .name = "LookAtTarget",
    .label = N_ ("Face Target"),
    .blurb = N_ ("Whether it also turns to face the target"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Follow, look_at_target) },
  { .name = "LookOffset",
    .label = N_ ("Look Offset"),
    .blurb = N_ ("The point that it faces, from the target"),
    DIO_LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Follow, look_offset) },
  { 0 },
};

static void catch_up (const DioScene *scene, const Follow *follow, DioEntity target, State *state,
                      double seconds) {
  const float share = state->placed ? dio_get_catch_up (follow->smoothing, seconds) : 1;
  /* By its X, which stays level when the target pitches. */
  const vec3s side = glms_quat_rotatev (dio_orient (scene, target, DIO_SPACE_WORLD), GLMS_XUP);
  const float heading = follow->turn_with_target ? atan2f (-side.z, side.x) : 0;
  const vec3s position = dio_locate (scene, target, DIO_SPACE_WORLD);
  for (guint axis = 0; axis < 3; axis++)
    state->anchor[axis] =
        position.raw[axis] + (state->anchor[axis] - position.raw[axis]) * (1 - share);
  state->heading =
      dio_get_turn (0, state->heading + share * dio_get_turn (state->heading, heading));
  state->placed = TRUE;
}

/* `arm` runs from the point that is faced to the camera. */
static vec3s steer (const DioPointer *pointer, State *state, vec3s arm) {
  const float level = hypotf (arm.x, arm.z), elevation = atan2f (arm.y, level);
  state->swing = dio_get_turn (pointer->dragged[0][0] * RADIANS_PER_PIXEL, state->swing);
  state->rise = CLAMP (state->rise + pointer->dragged[0][1] * RADIANS_PER_PIXEL,
                       MIN (-STEEPEST - elevation, 0), MAX (STEEPEST - elevation, 0));
  state->zoom = CLAMP (state->zoom + pointer->scrolled[1], -MOST_STEPS, MOST_STEPS);
  const float length = hypotf (level, arm.y) * powf (SCROLL_FACTOR, state->zoom);
  const float around = atan2f (arm.x, arm.z) + state->swing, up = elevation + state->rise;
  return glms_vec3_scale (
      (vec3s){ { sinf (around) * cosf (up), sinf (up), cosf (around) * cosf (up) } }, length);
}

static void place (DioScene *scene, const Follow *follow, DioEntity entity, State *state) {
  const versors turn = glms_quatv (state->heading, GLMS_YUP);
  const DioPointer *pointer = dio_entity_get_pointer (scene, entity);
  vec3s arm = glms_vec3_sub (follow->offset, follow->look_offset);
  if (pointer != NULL)
    arm = steer (pointer, state, arm);
  arm = glms_quat_rotatev (turn, arm);
  const vec3s anchor = { { state->anchor[0], state->anchor[1], state->anchor[2] } };
  const vec3s focus = glms_vec3_add (anchor, glms_quat_rotatev (turn, follow->look_offset));
  const vec3s position = glms_vec3_add (focus, arm), ahead = glms_vec3_negate (arm);
  dio_entity_set_position (scene, entity, DIO_SPACE_WORLD, position.raw);
  if (!follow->look_at_target)
    return;
  const vec3s up = GLMS_YUP;
  float rotation[4];
  dio_rotation_look (ahead.raw, up.raw, rotation);
  dio_entity_set_rotation (scene, entity, DIO_SPACE_WORLD, rotation);
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Follow *follow = span->properties[i];
    State *state = dio_span_get_state (span, i);
    const DioEntity target = dio_instance_follow_entity (scene, span->instances[i], follow->target);
    /* It would run from a target that it carries along. */
    if (!DIO_HANDLE_IS_SET (target) || dio_is_within (scene, target, span->entities[i]))
      continue;
    catch_up (scene, follow, target, state, seconds);
    place (scene, follow, span->entities[i], state);
  }
}

const DioType dio_follow_camera_type = {
  .name = "dio::FollowCameraComponent",
  .label = N_ ("Follow Camera"),
  .blurb = N_ ("Keeps a camera near another entity while the scene plays"),
  .category = N_ ("Cameras"),
  .icon = "dio-follow-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Follow),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .late_update = late_update,
};
