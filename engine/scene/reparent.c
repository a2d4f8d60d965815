/* Moving an entity to another parent at run time. */
#include "scene/scene-private.h"

#include <cglm/cglm.h>
#include <glib/gi18n-lib.h>

/* Gives the subtree its depths, and returns the greatest. */
static guint set_depth (DioScene *scene, guint32 slot, guint depth) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  guint deepest = entity->depth = depth;
  for (guint i = 0; i < entity->n_children; i++) {
    const guint below =
        entity->children[i] != DIO_NO_SLOT ? set_depth (scene, entity->children[i], depth + 1) : 0;
    deepest = MAX (deepest, below);
  }
  return deepest;
}

static gboolean is_within (const DioScene *scene, guint32 slot, guint32 outer) {
  while (slot != outer && slot != DIO_ROOT_SLOT)
    slot = dio_scene_entity_at (scene, slot)->parent;
  return slot == outer;
}

static void keep_world_pose (DioScene *scene, DioEntity entity, DioEntity parent) {
  mat4 world, frame, local;
  dio_entity_compute_world (scene, entity, (float *) world);
  dio_entity_compute_world (scene, parent, (float *) frame);
  glm_mat4_inv (frame, frame);
  glm_mat4_mul (frame, world, local);
  const DioPose before = dio_entity_get_pose (scene, entity);
  DioPose pose;
  dio_pose_from_matrix ((const float *) local, &before, &pose);
  dio_entity_set_pose (scene, entity, &pose);
}

static void refuse (DioScene *scene, DioEntity entity, const char *cause) {
  g_autofree char *path = dio_entity_get_path (scene, entity);
  /* Translators: an entity's path, then the cause. */
  dio_instance_log (scene, (DioInstance){ 0 }, DIO_LOG_ERROR, _ ("%s cannot be moved: %s"), path,
                    cause);
}

static void reparent (DioScene *scene, const DioRequest *request) {
  const guint32 slot = request->entity.slot;
  const DioEntityRecord *entity = dio_entity_peek (scene, request->entity);
  const DioEntityRecord *parent = dio_entity_peek (scene, request->other);
  if (entity == NULL || parent == NULL)
    return;
  const guint old_depth = entity->depth;
  if (is_within (scene, request->other.slot, slot)) {
    refuse (scene, request->entity, _ ("it would be inside itself"));
  } else if (set_depth (scene, slot, parent->depth + 1) > DIO_MAX_ENTITY_DEPTH) {
    set_depth (scene, slot, old_depth);
    refuse (scene, request->entity, _ ("entities would be nested too deeply"));
  } else {
    scene->diverged = TRUE;
    dio_scene_detach_values (scene, slot);
    if (request->number == DIO_SPACE_WORLD)
      keep_world_pose (scene, request->entity, request->other);
    dio_scene_take_child (scene, slot);
    dio_scene_append_child (scene, request->other.slot, slot);
    dio_transforms_mark (&scene->transforms, slot);
    dio_scene_spread_activity (scene, slot);
  }
}

void dio_entity_reparent (DioScene *scene, DioEntity entity, DioEntity parent, DioSpace keep) {
  dio_scene_request (
      scene,
      &(DioRequest){ reparent, .entity = entity, .number = keep,
                     .other = DIO_HANDLE_IS_SET (parent) ? parent : dio_scene_get_root (scene) });
}
