#include "components/behaviors/common.h"

static guint64 draw_bits (DioRandom *random) {
  random->position += DIO_LUCK_STEP;
  return dio_luck_mix (random->position - DIO_LUCK_STEP, 0);
}

static void stir (DioRandom *random, guint64 bits) {
  random->position = draw_bits (random) ^ bits;
}

DioRandom dio_random_new (const DioScene *scene, DioInstance self, gint32 seed) {
  DioRandom random = { (guint32) seed };
  const DioObject *object = dio_instance_get_object (scene, self);
  stir (&random, object != NULL ? g_str_hash (dio_object_get_id (object)) : 0);
  for (DioEntity entity = dio_instance_get_entity (scene, self); DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (scene, entity)) {
    /* A spawner draws a number for each entity, since their indices are used again. */
    const gint64 number = dio_entity_get_number (scene, entity);
    stir (&random, number != 0 ? (guint64) number : dio_entity_get_index (scene, entity));
  }
  return random;
}

gint64 dio_random_number (DioRandom *random) {
  return (gint64) (draw_bits (random) >> 1 | 1);
}

float dio_random_signed (DioRandom *random) {
  return (float) (draw_bits (random) >> 40) / (1 << 23) - 1;
}

vec3s dio_random_within (DioRandom *random, vec3s reach) {
  for (guint axis = 0; axis < 3; axis++)
    reach.raw[axis] *= dio_random_signed (random);
  return reach;
}

vec3s dio_locate (const DioScene *scene, DioEntity entity, DioSpace space) {
  vec3s position = GLMS_VEC3_ZERO;
  dio_entity_get_position (scene, entity, space, position.raw);
  return position;
}

versors dio_orient (const DioScene *scene, DioEntity entity, DioSpace space) {
  versors rotation = GLMS_QUAT_IDENTITY;
  dio_entity_get_rotation (scene, entity, space, rotation.raw);
  return rotation;
}

mat4s dio_get_last_world (const DioScene *scene, DioEntity entity) {
  mat4s world;
  memcpy (world.raw, dio_entity_get_world (scene, entity), sizeof world.raw);
  return world;
}

/* Radians about Y, from -Z. */
static float get_heading (vec3s direction) {
  return atan2f (-direction.x, -direction.z);
}

float dio_get_turn (float from, float to) {
  return remainderf (to - from, 2 * GLM_PIf);
}

void dio_turn_towards (DioScene *scene, DioEntity entity, DioSpace space, vec3s forward,
                       vec3s direction, float degrees) {
  if (degrees <= 0 || (direction.x == 0 && direction.z == 0))
    return;
  const vec3s front = glms_quat_rotatev (dio_orient (scene, entity, space), forward);
  const float turn = dio_get_turn (get_heading (front), get_heading (direction));
  const float most = glm_rad (degrees);
  if (fabsf (turn) > 1e-5F) {
    const versors step = glms_quatv (CLAMP (turn, -most, most), GLMS_YUP);
    dio_entity_offset_rotation (scene, entity, space, step.raw);
  }
}

float dio_get_catch_up (float lag, double seconds) {
  return lag > 0 ? (float) -expm1 (-seconds / lag) : 1;
}

gboolean dio_is_within (const DioScene *scene, DioEntity entity, DioEntity top) {
  for (; DIO_HANDLE_IS_SET (entity); entity = dio_entity_get_parent (scene, entity))
    if (DIO_HANDLE_EQUAL (entity, top))
      return TRUE;
  return FALSE;
}

gboolean dio_are_in_line (const DioScene *scene, DioEntity a, DioEntity b) {
  return dio_is_within (scene, a, b) || dio_is_within (scene, b, a);
}

DioInstance dio_find_component_above (const DioScene *scene, DioEntity entity,
                                      const char *type_name) {
  DioInstance found = { 0 };
  for (; DIO_HANDLE_IS_SET (entity) && !DIO_HANDLE_IS_SET (found);
       entity = dio_entity_get_parent (scene, entity))
    found = dio_entity_find_component (scene, entity, type_name);
  return found;
}

void dio_guide_area (DioGuide *guide, vec3s area) {
  /* The handles of an area without size would all lie on the gizmo. */
  if (glms_vec3_norm2 (area) == 0)
    return;
  dio_guide_add_box (guide, NULL, area.raw);
  dio_guide_add_size_handles (guide, "Area", NULL, area.raw, NULL);
}

void dio_guide_ball (DioGuide *guide, const DioScene *scene, DioInstance self, vec3s center,
                     float radius) {
  const DioBall unit = dio_ball_new (scene, dio_instance_get_entity (scene, self), center, 1);
  const mat4s space = glms_scale_uni (glms_translate_make (unit.from), unit.radius);
  dio_guide_set_space (guide, (const float *) space.raw);
  dio_guide_add_sphere (guide, NULL, radius);
  dio_guide_add_radius_handles (guide, "Radius", NULL, radius, NULL);
}
