/* Entities' poses, and the world matrices of those that moved. */
#include "scene/scene-private.h"

#include <cglm/cglm.h>
#include <string.h>

/* What cglm needs when it is built with AVX. */
#define MATRIX_ALIGNMENT 32

static const _Alignas(MATRIX_ALIGNMENT) DioMatrix identity = { { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0,
                                                                 0, 0, 0, 1 } };

static void mark_moved (DioScene *scene, guint32 slot) {
  if (!scene->moved[slot])
    g_array_append_val (scene->moved_slots, slot);
  scene->moved[slot] = TRUE;
}

void dio_scene_reset_transform (DioScene *scene, guint32 slot) {
  if (slot >= scene->transform_capacity) {
    const guint capacity = MAX (64, slot * 2);
    DioMatrix *worlds = g_aligned_alloc (capacity, sizeof (DioMatrix), MATRIX_ALIGNMENT);
    if (scene->worlds != NULL)
      memcpy (worlds, scene->worlds, scene->transform_capacity * sizeof (DioMatrix));
    g_aligned_free (scene->worlds);
    scene->worlds = worlds;
    scene->poses = g_renew (DioPose, scene->poses, capacity);
    scene->moved = g_realloc (scene->moved, capacity);
    memset (scene->moved + scene->transform_capacity, 0, capacity - scene->transform_capacity);
    scene->transform_capacity = capacity;
  }
  scene->poses[slot] = DIO_POSE_IDENTITY;
  scene->worlds[slot] = identity;
  mark_moved (scene, slot);
}

static void compose (const DioMatrix *parent, const DioPose *pose, DioMatrix *world) {
  mat4 local;
  dio_pose_to_matrix (pose, (float *) local);
  glm_mul ((vec4 *) parent->m, local, (vec4 *) world->m);
}

static void update_subtree (DioScene *scene, guint32 slot) {
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  compose (slot != DIO_ROOT_SLOT ? &scene->worlds[entity->parent] : &identity, &scene->poses[slot],
           &scene->worlds[slot]);
  scene->moved[slot] = FALSE;
  for (guint i = 0; i < entity->n_children; i++)
    if (entity->children[i] != DIO_NO_SLOT)
      update_subtree (scene, entity->children[i]);
}

void dio_scene_update_worlds (DioScene *scene) {
  for (guint i = 0; i < scene->moved_slots->len; i++) {
    guint32 outermost = g_array_index (scene->moved_slots, guint32, i);
    if (!scene->moved[outermost])
      continue;
    for (guint32 slot = outermost; slot != DIO_ROOT_SLOT;) {
      slot = dio_scene_entity_at (scene, slot)->parent;
      outermost = scene->moved[slot] ? slot : outermost;
    }
    update_subtree (scene, outermost);
  }
  scene->motion_serial += scene->moved_slots->len > 0;
  g_array_set_size (scene->moved_slots, 0);
}

DioPose dio_entity_get_pose (const DioScene *scene, DioEntity entity) {
  return dio_entity_peek (scene, entity) != NULL ? scene->poses[entity.slot] : DIO_POSE_IDENTITY;
}

void dio_entity_set_pose (DioScene *scene, DioEntity entity, const DioPose *pose) {
  if (dio_entity_peek (scene, entity) == NULL)
    return;
  scene->poses[entity.slot] = *pose;
  mark_moved (scene, entity.slot);
}

void dio_entity_set_rotation (DioScene *scene, DioEntity entity, DioSpace space,
                              const float rotation[4]) {
  if (dio_entity_peek (scene, entity) == NULL)
    return;
  memcpy (scene->poses[entity.slot].rotation, rotation, sizeof scene->poses->rotation);
  mark_moved (scene, entity.slot);
}

const float *dio_entity_get_world (const DioScene *scene, DioEntity entity) {
  return dio_entity_peek (scene, entity) != NULL ? scene->worlds[entity.slot].m : identity.m;
}

static void compute_world (const DioScene *scene, guint32 slot, DioMatrix *world) {
  _Alignas(MATRIX_ALIGNMENT) DioMatrix parent = identity;
  if (slot != DIO_ROOT_SLOT)
    compute_world (scene, dio_scene_entity_at (scene, slot)->parent, &parent);
  compose (&parent, &scene->poses[slot], world);
}

void dio_entity_compute_world (const DioScene *scene, DioEntity entity, float world[16]) {
  _Alignas(MATRIX_ALIGNMENT) DioMatrix result = identity;
  if (dio_entity_peek (scene, entity) != NULL)
    compute_world (scene, entity.slot, &result);
  memcpy (world, result.m, sizeof result.m);
}
