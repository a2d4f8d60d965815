/* Reading and setting an entity's pose, in its parent's terms or the world's. */
#include "scene/scene-private.h"

#include <cglm/cglm.h>

/* The pose, for a change of these parts; NULL for a dead entity. */
static DioPose *change_pose (DioScene *scene, DioEntity handle, DioPins parts) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL)
    return NULL;
  if (entity->birth == scene->round)
    entity->pins |= parts;
  if ((parts & DIO_PIN_POSITION) != 0)
    entity->travels = FALSE;
  dio_transforms_mark (&scene->transforms, handle.slot);
  return &scene->transforms.poses[handle.slot];
}

DioPose dio_entity_get_pose (const DioScene *scene, DioEntity entity) {
  return dio_entity_is_alive (scene, entity) ? scene->transforms.poses[entity.slot]
                                             : DIO_POSE_IDENTITY;
}

void dio_entity_set_pose (DioScene *scene, DioEntity entity, const DioPose *given) {
  DioPose *pose = change_pose (scene, entity, DIO_PIN_ALL);
  if (pose != NULL)
    *pose = *given;
}

void dio_entity_set_authored_pose (DioScene *scene, DioEntity handle, const DioPose *given) {
  DioPose *pose = change_pose (scene, handle, 0);
  if (pose == NULL)
    return;
  DioEntityRecord *entity = dio_scene_entity_at (scene, handle.slot);
  const guint kept = entity->pins | entity->driven;
  if ((kept & DIO_PIN_POSITION) == 0) {
    memcpy (pose->translation, given->translation, sizeof pose->translation);
    entity->travels = FALSE;
  }
  if ((kept & DIO_PIN_ROTATION) == 0)
    memcpy (pose->rotation, given->rotation, sizeof pose->rotation);
  for (guint i = 0; i < 3 && (kept & DIO_PIN_SCALE) == 0; i++)
    pose->scale[i] = given->scale[i] * (entity->extra != NULL ? entity->extra->scale[i] : 1);
}

void dio_entity_take_number (DioScene *scene, DioEntity entity, const DioTransformNumbers *numbers,
                             guint index) {
  const DioPins part = index < 3 ? DIO_PIN_POSITION : index < 6 ? DIO_PIN_ROTATION : DIO_PIN_SCALE;
  DioPose *pose = change_pose (scene, entity, part);
  if (pose == NULL)
    return;
  if (part == DIO_PIN_POSITION)
    pose->translation[index] = numbers->translate[index];
  else if (part == DIO_PIN_ROTATION)
    dio_rotation_from_degrees (numbers->rotate, pose->rotation);
  else
    glm_vec3_scale ((float *) numbers->scale, numbers->uniform_scale, pose->scale);
}

void dio_entities_set_rotations (DioScene *scene, const DioEntity *entities, const float *rotations,
                                 guint length) {
  DioPose *poses = scene->transforms.poses;
  guint8 *moved = scene->transforms.moved;
  guint32 block = DIO_NO_SLOT;
  for (guint i = 0; i < length; i++) {
    const guint32 slot = entities[i].slot;
    memcpy (poses[slot].rotation, rotations + 4 * i, sizeof poses->rotation);
    moved[slot] = TRUE;
    if (slot / DIO_BLOCK_SLOTS != block) {
      block = slot / DIO_BLOCK_SLOTS;
      dio_transforms_mark (&scene->transforms, slot);
    }
  }
}

/* The rotations from the root down, one after another: scale does not bend them. */
static void find_world_rotation (const DioScene *scene, DioEntity entity, versor rotation) {
  glm_quat_identity (rotation);
  for (; DIO_HANDLE_IS_SET (entity); entity = dio_entity_get_parent (scene, entity)) {
    versor outer, inner;
    memcpy (outer, dio_entity_get_pose (scene, entity).rotation, sizeof outer);
    glm_quat_copy (rotation, inner);
    glm_quat_mul (outer, inner, rotation);
  }
}

void dio_entity_get_position (const DioScene *scene, DioEntity entity, DioSpace space,
                              float position[3]) {
  float world[16];
  const DioPose pose = dio_entity_get_pose (scene, entity);
  if (space == DIO_SPACE_WORLD)
    dio_entity_compute_world (scene, entity, world);
  memcpy (position, space == DIO_SPACE_WORLD ? world + 12 : pose.translation, 3 * sizeof (float));
}

void dio_entity_get_rotation (const DioScene *scene, DioEntity entity, DioSpace space,
                              float rotation[4]) {
  versor found;
  if (space == DIO_SPACE_WORLD)
    find_world_rotation (scene, entity, found);
  else
    memcpy (found, dio_entity_get_pose (scene, entity).rotation, sizeof found);
  memcpy (rotation, found, sizeof found);
}

/* How much what lies above stretches each of the entity's own axes. */
static void find_stretch (const DioScene *scene, DioEntity entity, float stretch[3]) {
  mat4 frame;
  versor rotation;
  mat3 axes;
  dio_entity_compute_world (scene, dio_entity_get_parent (scene, entity), (float *) frame);
  dio_entity_get_rotation (scene, entity, DIO_SPACE_LOCAL, rotation);
  glm_quat_mat3 (rotation, axes);
  for (guint i = 0; i < 3; i++) {
    glm_mat4_mulv3 (frame, axes[i], 0, axes[i]);
    stretch[i] = glm_vec3_norm (axes[i]);
  }
}

void dio_entity_get_size (const DioScene *scene, DioEntity entity, DioSpace space, float size[3]) {
  DioPose pose = dio_entity_get_pose (scene, entity);
  float stretch[3] = { 1, 1, 1 };
  if (space == DIO_SPACE_WORLD)
    find_stretch (scene, entity, stretch);
  glm_vec3_mul (pose.scale, stretch, size);
}

/* Turns a point of the world, or else a direction, into the terms of the entity's parent. */
static void localize (const DioScene *scene, DioEntity entity, gboolean is_point, vec3 vector) {
  mat4 frame;
  mat3 axes;
  dio_entity_compute_world (scene, dio_entity_get_parent (scene, entity), (float *) frame);
  glm_mat4_pick3 (frame, axes);
  glm_mat3_inv (axes, axes);
  if (is_point)
    glm_vec3_sub (vector, frame[3], vector);
  glm_mat3_mulv (axes, (vec3){ vector[0], vector[1], vector[2] }, vector);
}

void dio_entity_set_position (DioScene *scene, DioEntity entity, DioSpace space,
                              const float position[3]) {
  vec3 local = { position[0], position[1], position[2] };
  if (space == DIO_SPACE_WORLD)
    localize (scene, entity, TRUE, local);
  DioPose *pose = dio_are_finite (local, 3) ? change_pose (scene, entity, DIO_PIN_POSITION) : NULL;
  if (pose != NULL)
    glm_vec3_copy (local, pose->translation);
}

void dio_entity_set_rotation (DioScene *scene, DioEntity entity, DioSpace space,
                              const float rotation[4]) {
  versor local;
  memcpy (local, rotation, sizeof local);
  if (space == DIO_SPACE_WORLD) {
    versor frame, given;
    find_world_rotation (scene, dio_entity_get_parent (scene, entity), frame);
    glm_quat_conjugate (frame, frame);
    glm_quat_copy (local, given);
    glm_quat_mul (frame, given, local);
  }
  DioPose *pose = dio_are_finite (local, 4) ? change_pose (scene, entity, DIO_PIN_ROTATION) : NULL;
  if (pose != NULL)
    memcpy (pose->rotation, local, sizeof local);
}

void dio_entity_set_size (DioScene *scene, DioEntity entity, DioSpace space, const float size[3]) {
  vec3 local = { 1, 1, 1 };
  if (space == DIO_SPACE_WORLD)
    find_stretch (scene, entity, local);
  for (guint i = 0; i < 3; i++)
    local[i] = size[i] / local[i];
  DioPose *pose = dio_are_finite (local, 3) ? change_pose (scene, entity, DIO_PIN_SCALE) : NULL;
  if (pose != NULL)
    glm_vec3_copy (local, pose->scale);
}

/* Far from the origin a frame's way is less than the gap between two floats, so what rounding
 * leaves out is carried over to the next call. */
void dio_entity_travel (DioScene *scene, DioEntity handle, const double way[3]) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL)
    return;
  const float *from = scene->transforms.poses[handle.slot].translation;
  double *remainder = scene->transforms.remainders[handle.slot], left[3];
  vec3 to;
  for (guint i = 0; i < 3; i++) {
    const double owed = entity->travels ? way[i] + remainder[i] : way[i];
    to[i] = (float) (from[i] + owed);
    left[i] = owed - ((double) to[i] - from[i]);
  }
  if (!dio_are_finite (to, 3))
    return;
  glm_vec3_copy (to, change_pose (scene, handle, DIO_PIN_POSITION)->translation);
  memcpy (remainder, left, sizeof left);
  entity->travels = TRUE;
}

void dio_entity_offset_position (DioScene *scene, DioEntity entity, DioSpace space,
                                 const float offset[3]) {
  vec3 local = { offset[0], offset[1], offset[2] };
  if (space == DIO_SPACE_WORLD)
    localize (scene, entity, FALSE, local);
  dio_entity_travel (scene, entity, (const double[]){ local[0], local[1], local[2] });
}

void dio_entity_offset_rotation (DioScene *scene, DioEntity entity, DioSpace space,
                                 const float turn[4]) {
  versor given, before, after;
  memcpy (given, turn, sizeof given);
  dio_entity_get_rotation (scene, entity, space, before);
  glm_quat_mul (given, before, after);
  if (!dio_are_finite (after, 4))
    return;
  /* Rounding would add up over many small turns. */
  glm_quat_normalize (after);
  dio_entity_set_rotation (scene, entity, space, after);
}

void dio_entity_offset_size (DioScene *scene, DioEntity entity, DioSpace space,
                             const float offset[3]) {
  vec3 size;
  dio_entity_get_size (scene, entity, space, size);
  glm_vec3_add (size, (float *) offset, size);
  dio_entity_set_size (scene, entity, space, size);
}
