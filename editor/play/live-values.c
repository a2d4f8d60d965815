#include "play/live-values.h"

#include <math.h>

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

static void get_vector (const DioValue *transform, const char *path, float vector[3]) {
  const DioValue *value = dio_value_lookup (transform, path);
  for (guint axis = 0; axis < 3; axis++)
    vector[axis] = (float) dio_value_get_number (
        dio_value_get_member (value, (const char[]){ "xyz"[axis], '\0' }));
}

static float get_uniform_scale (const DioValue *transform) {
  return (float) dio_value_get_number (dio_value_lookup (transform, UNIFORM_SCALE));
}

static DioPose to_pose (const DioValue *transform) {
  DioPose pose;
  float degrees[3];
  get_vector (transform, TRANSLATE, pose.translation);
  get_vector (transform, SCALE, pose.scale);
  get_vector (transform, ROTATE, degrees);
  dio_rotation_from_degrees (degrees, pose.rotation);
  for (guint axis = 0; axis < 3; axis++)
    pose.scale[axis] *= get_uniform_scale (transform);
  return pose;
}

static gboolean differ (const float *a, const float *b, guint length) {
  for (guint i = 0; i < length; i++)
    if (a[i] != b[i])
      return TRUE;
  return FALSE;
}

/* What has not moved keeps the numbers that were typed. */
static void put_pose (DioValue *transform, DioPose pose) {
  const DioPose typed = to_pose (transform);
  if (differ (pose.translation, typed.translation, 3))
    dio_value_put (transform, TRANSLATE, dio_value_new_vector (pose.translation, 3));
  if (differ (pose.rotation, typed.rotation, 4)) {
    float near[3], degrees[3];
    get_vector (transform, ROTATE, near);
    dio_rotation_to_degrees (pose.rotation, near, degrees);
    for (guint axis = 0; axis < 3; axis++)
      degrees[axis] = roundf (degrees[axis] * 1e3F) / 1e3F + 0.0F;
    dio_value_put (transform, ROTATE, dio_value_new_vector (degrees, 3));
  }
  if (differ (pose.scale, typed.scale, 3) && get_uniform_scale (transform) != 0) {
    for (guint axis = 0; axis < 3; axis++)
      pose.scale[axis] /= get_uniform_scale (transform);
    dio_value_put (transform, SCALE, dio_value_new_vector (pose.scale, 3));
  }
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
  const DioPose wanted = to_pose (transform);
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
