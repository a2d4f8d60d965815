/* nap::FirstPersonController: in play, flies its entity with W, A, S, D, Q and E, and turns it by
 * dragging. As in NAP, it works in the parent's space. */
#include "components/behaviors/common.h"

#define STEEPEST 1.56F /* Radians; just short of straight up, beyond which it would flip. */

typedef struct {
  float movement_speed, rotate_speed;
  const char *camera;
} FirstPerson;

static const DioProperty properties[] = {
  { .name = "MovementSpeed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Distance each second"),
    DIO_LIVE_NUMBER (3, 0.02),
    .offset = offsetof (FirstPerson, movement_speed) },
  { .name = "RotateSpeed",
    .label = N_ ("Rotate Speed"),
    .blurb = N_ ("Radians for each pixel dragged with the left button"),
    DIO_LIVE_NUMBER (1, 0.0001),
    .initial_text = "0.005", /* Nobody could steer with NAP's default. */
    .offset = offsetof (FirstPerson, rotate_speed) },
  { .name = "PerspCameraComponent",
    .label = N_ ("Camera"),
    .blurb = N_ ("The camera that it steers"),
    DIO_LIVE_LINK (DIO_KIND_COMPONENT, DIO_PROPERTY_NAP_REQUIRED),
    .target = "nap::PerspCameraComponent",
    .offset = offsetof (FirstPerson, camera) },
  { 0 },
};

static void look (DioScene *scene, DioEntity entity, float right, float down) {
  const versors rotation = dio_orient (scene, entity, DIO_SPACE_LOCAL);
  const vec3s back = glms_quat_rotatev (rotation, GLMS_ZUP);
  const float pitch = asinf (CLAMP (-back.y, -1, 1));
  const float tilt = CLAMP (pitch - down, MIN (pitch, -STEEPEST), MAX (pitch, STEEPEST)) - pitch;
  const versors tilted = glms_quat_mul (rotation, glms_quatv (tilt, GLMS_XUP));
  const versors turned =
      glms_quat_normalize (glms_quat_mul (glms_quatv (-right, GLMS_YUP), tilted));
  dio_entity_set_rotation (scene, entity, DIO_SPACE_LOCAL, turned.raw);
}

static float read_axis (const DioScene *scene, guint32 less, guint32 more) {
  return (float) dio_scene_is_key_down (scene, more) - (float) dio_scene_is_key_down (scene, less);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  const vec3s level = { { read_axis (scene, 'a', 'd'), 0, read_axis (scene, 'w', 's') } };
  const float up = read_axis (scene, 'q', 'e');
  for (guint i = 0; i < span->length; i++) {
    const FirstPerson *controller = span->properties[i];
    const DioEntity entity = span->entities[i];
    const DioPointer *pointer = dio_entity_get_pointer (scene, entity);
    if (pointer != NULL && (pointer->dragged[0][0] != 0 || pointer->dragged[0][1] != 0))
      look (scene, entity, pointer->dragged[0][0] * controller->rotate_speed,
            pointer->dragged[0][1] * controller->rotate_speed);
    if (level.x == 0 && level.z == 0 && up == 0)
      continue;
    vec3s way = glms_quat_rotatev (dio_orient (scene, entity, DIO_SPACE_LOCAL), level);
    way.y += up;
    way = glms_vec3_scale (way, (float) (controller->movement_speed * seconds));
    dio_entity_offset_position (scene, entity, DIO_SPACE_LOCAL, way.raw);
  }
}

const DioType dio_first_person_controller_type = {
  .name = "nap::FirstPersonController",
  .label = N_ ("First-Person Controller"),
  .blurb = N_ ("Flies a camera with W, A, S, D, Q and E, and turns it by dragging"),
  .category = N_ ("Cameras"),
  .icon = "dio-first-person-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (FirstPerson),
  .requires =
      DIO_NAMES ("nap::TransformComponent", "nap::KeyInputComponent", "nap::PointerInputComponent"),
  .update = update,
};
