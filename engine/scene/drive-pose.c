#include "scene/drive-pose-internal.h"

#include "scene/drive-private.h"
#include "types/value-private.h"

/* An entity's record keeps both kinds of flag, and a transform respects them together. */
G_STATIC_ASSERT ((int) DIO_POSE_POSITION == DIO_PIN_POSITION &&
                 (int) DIO_POSE_ROTATION == DIO_PIN_ROTATION &&
                 (int) DIO_POSE_SCALE == DIO_PIN_SCALE);

static void copy_parts (DioPose *to, const DioPose *from, DioPoseParts parts) {
  if (parts & DIO_POSE_POSITION)
    memcpy (to->translation, from->translation, sizeof to->translation);
  if (parts & DIO_POSE_ROTATION)
    memcpy (to->rotation, from->rotation, sizeof to->rotation);
  if (parts & DIO_POSE_SCALE)
    memcpy (to->scale, from->scale, sizeof to->scale);
}

DioPose dio_entity_get_pose_below (const DioScene *scene, DioEntity entity) {
  const DioTransformNumbers *numbers = dio_instance_get_properties (
      scene, dio_entity_find_component (scene, entity, DIO_TRANSFORM_TYPE));
  return numbers != NULL ? dio_transform_to_pose (numbers) : DIO_POSE_IDENTITY;
}

void dio_entity_drive_pose (DioScene *scene, DioEntity handle, DioPoseParts parts,
                            const DioPose *given) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL || (entity->driven | parts) == 0)
    return;
  DioPose *pose = &scene->transforms.poses[handle.slot];
  if ((entity->driven & ~parts) != 0) {
    const DioPose below = dio_entity_get_pose_below (scene, handle);
    copy_parts (pose, &below, entity->driven & ~parts);
  }
  copy_parts (pose, given, parts);
  if (parts & DIO_POSE_POSITION)
    entity->travels = FALSE;
  entity->driven = parts;
  dio_transforms_mark (&scene->transforms, handle.slot);
}

DioPoseParts dio_entity_get_driven_parts (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL ? entity->driven : 0;
}

void dio_scene_release_poses (DioScene *scene) {
  for (guint32 slot = 0; slot < scene->entities.length; slot++)
    dio_entity_drive_pose (scene, dio_scene_get_entity_at (scene, slot), 0, NULL);
}

/* None unless the instance is the transform that counts. */
static DioPoseParts get_parts_of (const DioScene *scene, DioInstance instance) {
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  const DioPoseParts parts = dio_entity_get_driven_parts (scene, entity);
  if (parts == 0)
    return 0;
  const DioInstance first = dio_entity_find_component (scene, entity, DIO_TRANSFORM_TYPE);
  return DIO_HANDLE_EQUAL (first, instance) ? parts : 0;
}

static gboolean holds_number (DioPoseParts parts, guint index) {
  return (parts & (1U << MIN (index / 3, 2))) != 0;
}

gboolean dio_instance_is_posed (const DioScene *scene, DioInstance instance, const char *path) {
  const DioPoseParts parts = get_parts_of (scene, instance);
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (holds_number (parts, i) && dio_property_paths_overlap (path, dio_transform_get_path (i)))
      return TRUE;
  return FALSE;
}

DioValue *dio_instance_add_driven_pose (const DioScene *scene, DioInstance handle,
                                        DioValue *value) {
  const DioPoseParts parts = get_parts_of (scene, handle);
  if (parts == 0)
    return value;
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  const DioTransformNumbers numbers = dio_transform_from_pose (
      &scene->transforms.poses[instance->entity], instance->data->properties, 0);
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (holds_number (parts, i))
      dio_value_override (value, instance->data, dio_transform_get_path (i),
                          dio_value_new_float (numbers.all[i]));
  return value;
}
