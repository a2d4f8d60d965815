/* dio::PlayerControllerComponent: moves a transform from the keys, in its parent's space. */
#include "components/behaviors/common.h"
#include "components/behaviors/keys.h"

#define AT_REST 1e-3F /* Of full speed. */

enum {
  MODE_WALK,
  MODE_DRIVE,
  MODE_FLAT
};

enum {
  KEYS_BOTH,
  KEYS_LETTERS,
  KEYS_ARROWS
};

typedef struct {
  float speed;
  const char *target;
  gint32 mode, keys;
  float turn_speed, smoothing;
  vec3s forward;
} Controller;

typedef struct {
  vec2s push; /* Right and ahead, from -1 to 1, as it has caught up with the keys. */
} State;

static const DioProperty properties[] = {
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Distance each second"),
    DIO_LIVE_AMOUNT (2, 0.02),
    .offset = offsetof (Controller, speed) },
  { .name = "Target",
    .label = N_ ("Target"),
    .blurb = N_ ("The transform that it moves. Without one it moves its own entity"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, 0),
    .target = "nap::TransformComponent",
    .offset = offsetof (Controller, target) },
  { .name = "Mode",
    .label = N_ ("Mode"),
    .blurb = N_ ("Walk moves along X and Z, Drive moves ahead and steers, and Flat moves along X "
                 "and Y"),
    DIO_LIVE_CHOICE ("Walk", "Drive", "Flat"),
    .offset = offsetof (Controller, mode) },
  { .name = "Keys",
    .label = N_ ("Keys"),
    .blurb = N_ ("Which keys it hears"),
    DIO_LIVE_CHOICE ("Both", "WASD", "Arrows"),
    .offset = offsetof (Controller, keys) },
  { .name = "TurnSpeed",
    .label = N_ ("Turn Speed"),
    .blurb = N_ ("How fast it steers, or turns to where it walks"),
    DIO_LIVE_AMOUNT (180, 1),
    .unit = "°/s",
    .offset = offsetof (Controller, turn_speed) },
  { .name = "Smoothing",
    .label = N_ ("Smoothing"),
    .blurb = N_ ("How long it takes to speed up and slow down"),
    DIO_LIVE_AMOUNT (0, 0.005),
    .unit = "s",
    .offset = offsetof (Controller, smoothing) },
  DIO_FORWARD_PROPERTY (Controller),
  { 0 },
};

static float read_key (const DioScene *scene, gint32 keys, guint32 letter, guint32 arrow) {
  return (keys != KEYS_ARROWS && dio_scene_is_key_down (scene, letter)) ||
                 (keys != KEYS_LETTERS && dio_scene_is_key_down (scene, arrow))
             ? 1
             : 0;
}

static vec2s read_keys (const DioScene *scene, const Controller *controller) {
  const gint32 keys = controller->keys;
  const vec2s wish = {
    { read_key (scene, keys, 'd', DIO_KEY_RIGHT) - read_key (scene, keys, 'a', DIO_KEY_LEFT),
      read_key (scene, keys, 'w', DIO_KEY_UP) - read_key (scene, keys, 's', DIO_KEY_DOWN) }
  };
  return controller->mode == MODE_DRIVE ? wish : glms_vec2_normalize (wish);
}

static void move (DioScene *scene, const Controller *controller, DioEntity entity, vec2s wish,
                  vec2s push, float seconds) {
  const float degrees = controller->turn_speed * seconds;
  vec3s way = { { push.x, push.y, 0 } };
  if (controller->mode == MODE_WALK) {
    way = (vec3s){ { push.x, 0, -push.y } };
    dio_turn_towards (scene, entity, DIO_SPACE_LOCAL, controller->forward,
                      (vec3s){ { wish.x, 0, -wish.y } }, degrees);
  } else if (controller->mode == MODE_DRIVE) {
    const versors turn = glms_quatv (glm_rad (-push.x * degrees), GLMS_YUP);
    if (push.x != 0)
      dio_entity_offset_rotation (scene, entity, DIO_SPACE_LOCAL, turn.raw);
    way = glms_quat_rotatev (dio_orient (scene, entity, DIO_SPACE_LOCAL),
                             glms_vec3_scale_as (controller->forward, push.y));
  }
  way = glms_vec3_scale (way, controller->speed * seconds);
  dio_entity_offset_position (scene, entity, DIO_SPACE_LOCAL, way.raw);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Controller *controller = span->properties[i];
    State *state = dio_span_get_state (span, i);
    const vec2s wish = read_keys (scene, controller);
    state->push =
        glms_vec2_lerp (state->push, wish, dio_get_catch_up (controller->smoothing, seconds));
    if (wish.x == 0 && wish.y == 0 && glms_vec2_norm (state->push) < AT_REST) {
      state->push = GLMS_VEC2_ZERO;
      continue;
    }
    DioEntity entity = span->entities[i];
    if (*controller->target != '\0')
      entity = dio_instance_get_entity (
          scene, dio_instance_follow (scene, span->instances[i], controller->target));
    move (scene, controller, entity, wish, state->push, (float) seconds);
  }
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *state,
                     gboolean active) {
  ((State *) state)->push = GLMS_VEC2_ZERO;
}

const DioType dio_player_controller_type = {
  .name = "dio::PlayerControllerComponent",
  .label = N_ ("Player Controller"),
  .blurb = N_ ("Moves a transform with W, A, S and D or the arrow keys"),
  .category = N_ ("Input"),
  .icon = "dio-gamepad-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Controller),
  .state_size = sizeof (State),
  .update = update,
  .toggled = toggled,
};
