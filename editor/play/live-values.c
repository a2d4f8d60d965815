#include "play/live-values.h"

#include "scene/transform-internal.h"

#define TRANSLATE "Properties/Translate"
#define ROTATE "Properties/Rotate"
#define SCALE "Properties/Scale"
#define UNIFORM_SCALE "Properties/UniformScale"

DioInstance dio_live_find (const DioScene *scene, const DioObject *object, DioEntity entity) {
  if (dio_object_get_role (object) != DIO_ROLE_COMPONENT)
    return dio_scene_find_resource (scene, object);
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++)
    if (dio_instance_get_object (scene, dio_entity_get_component (scene, entity, i)) == object)
      return dio_entity_get_component (scene, entity, i);
  return (DioInstance){ 0 };
}

/* Only an entity's first transform counts. */
static gboolean gives_pose (const DioScene *scene, DioInstance instance) {
  const DioInstance first = dio_entity_find_component (
      scene, dio_instance_get_entity (scene, instance), "nap::TransformComponent");
  return DIO_HANDLE_IS_SET (first) && DIO_HANDLE_EQUAL (first, instance);
}

static void put_pose (DioValue *transform, DioPose pose) {
  const DioTransformNumbers typed = dio_transform_read (transform);
  const DioTransformNumbers now = dio_transform_from_pose (&pose, &typed, 0);
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (now.all[i] != typed.all[i])
      dio_value_put (transform, dio_transform_get_path (i), dio_value_new_float (now.all[i]));
}

DioValue *dio_live_read (const DioScene *scene, DioInstance instance) {
  DioValue *value = dio_instance_read (scene, instance);
  if (gives_pose (scene, instance))
    put_pose (value, dio_entity_get_pose (scene, dio_instance_get_entity (scene, instance)));
  return value;
}

gboolean dio_live_set (DioScene *scene, DioInstance instance, const char *property,
                       const DioValue *value, GError **error) {
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  DioPose pose = dio_entity_get_pose (scene, entity);
  g_autoptr (DioValue) transform =
      gives_pose (scene, instance) ? dio_live_read (scene, instance) : NULL;
  if (!dio_instance_set (scene, instance, property, value, error))
    return FALSE;
  if (transform == NULL)
    return TRUE;
  dio_value_put (transform, property, dio_value_copy (value));
  const DioTransformNumbers numbers = dio_transform_read (transform);
  const DioPose wanted = dio_transform_to_pose (&numbers);
  if (dio_property_paths_overlap (property, TRANSLATE))
    memcpy (pose.translation, wanted.translation, sizeof pose.translation);
  if (dio_property_paths_overlap (property, ROTATE))
    memcpy (pose.rotation, wanted.rotation, sizeof pose.rotation);
  if (dio_property_paths_overlap (property, SCALE) ||
      dio_property_paths_overlap (property, UNIFORM_SCALE))
    memcpy (pose.scale, wanted.scale, sizeof pose.scale);
  dio_entity_set_pose (scene, entity, &pose);
  dio_scene_apply_poses (scene);
  return TRUE;
}
