/* dio::MoveToTargetComponent: moves its entity straight to another, or to a point that is given. */
#include "components/behaviors/common.h"

#define ROUNDING 1e-4F

typedef struct {
  const char *target;
  float speed, stop_distance, turn_speed;
  vec3s forward;
} MoveTo;

typedef struct {
  enum {
    GOAL_LINK,
    GOAL_POINT,
    GOAL_ENTITY
  } goal;
  DioEntity entity;
  vec3s point;
  DioSpace space;
  gboolean moving;
} State;

static const DioProperty properties[] = {
  { .name = "Target",
    .label = N_ ("Target"),
    .blurb = N_ ("The entity to go to, unless it is wandering"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, 0),
    .offset = offsetof (MoveTo, target) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Distance each second"),
    DIO_LIVE_AMOUNT (2, 0.02),
    .offset = offsetof (MoveTo, speed) },
  { .name = "StopDistance",
    .label = N_ ("Stop Distance"),
    .blurb = N_ ("How near it comes to an entity"),
    DIO_LIVE_AMOUNT (0, 0.01),
    .offset = offsetof (MoveTo, stop_distance) },
  { .name = "TurnSpeed",
    .label = N_ ("Turn Speed"),
    .blurb = N_ ("How fast it turns to where it is going"),
    DIO_LIVE_AMOUNT (0, 1),
    .unit = "°/s",
    .offset = offsetof (MoveTo, turn_speed) },
  DIO_FORWARD_PROPERTY (MoveTo),
  { 0 },
};

/* Returns whether there is some way left. */
static gboolean approach (DioScene *scene, const MoveTo *mover, DioEntity entity, DioSpace space,
                          vec3s goal, float stop_distance, float seconds) {
  const vec3s here = dio_locate (scene, entity, space), way = glms_vec3_sub (goal, here);
  const float distance = glms_vec3_norm (way), left = distance - stop_distance;
  if (distance > ROUNDING)
    dio_turn_towards (scene, entity, space, mover->forward, way, mover->turn_speed * seconds);
  if (!(left > ROUNDING))
    return FALSE;
  const float step = MIN (mover->speed * seconds, left);
  const vec3s part = glms_vec3_scale (way, step / distance);
  if (step < distance)
    dio_entity_offset_position (scene, entity, space, part.raw);
  else
    dio_entity_set_position (scene, entity, space, goal.raw);
  return step < left;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const MoveTo *mover = span->properties[i];
    const DioEntity entity = span->entities[i];
    State *state = dio_span_get_state (span, i);
    if (state->goal == GOAL_POINT) {
      state->moving = state->moving && approach (scene, mover, entity, state->space, state->point,
                                                 0, (float) seconds);
      continue;
    }
    const DioEntity target =
        state->goal == GOAL_ENTITY
            ? state->entity
            : dio_instance_follow_entity (scene, span->instances[i], mover->target);
    state->moving = dio_entity_is_alive (scene, target) &&
                    approach (scene, mover, entity, DIO_SPACE_WORLD,
                              dio_locate (scene, target, DIO_SPACE_WORLD), mover->stop_distance,
                              (float) seconds);
  }
}

static gboolean set_goal (DioScene *scene, DioInstance mover, State goal) {
  State *state = dio_instance_get_state_as (scene, mover, DIO_MOVE_TO_TYPE_NAME);
  if (state != NULL)
    *state = goal;
  return state != NULL;
}

gboolean dio_move_to_set_point (DioScene *scene, DioInstance mover, DioSpace space,
                                const float point[3]) {
  const vec3s goal = { { point[0], point[1], point[2] } };
  return set_goal (scene, mover,
                   (State){ GOAL_POINT, .point = goal, .space = space, .moving = TRUE });
}

gboolean dio_move_to_set_entity (DioScene *scene, DioInstance mover, DioEntity target) {
  return set_goal (scene, mover, (State){ GOAL_ENTITY, target, .moving = TRUE });
}

gboolean dio_move_to_clear (DioScene *scene, DioInstance mover) {
  return set_goal (scene, mover, (State){ GOAL_LINK });
}

gboolean dio_move_to_is_moving (const DioScene *scene, DioInstance mover) {
  const State *state = dio_instance_get_state_as (scene, mover, DIO_MOVE_TO_TYPE_NAME);
  return state != NULL && state->moving;
}

const DioType dio_move_to_target_type = {
  .name = DIO_MOVE_TO_TYPE_NAME,
  .label = N_ ("Move to Target"),
  .blurb = N_ ("Moves the entity straight to another"),
  .category = N_ ("Motion"),
  .icon = "dio-move-to-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (MoveTo),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .update = update,
};
