#include "session/live-values.h"

#include "edits/operation-internal.h"
#include "scene/transform-internal.h"

#include <glib/gi18n.h>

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

/* What has not moved keeps the numbers that were typed. */
static void put_pose (DioValue *transform, DioPose pose) {
  const DioTransformNumbers typed = dio_transform_read (transform);
  const DioTransformNumbers now = dio_transform_from_pose (&pose, &typed, 0);
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++)
    if (now.all[i] != typed.all[i])
      dio_value_put (transform, dio_transform_get_path (i), dio_value_new_float (now.all[i]));
}

/* An absolute path may be one that respell_links () wrote, so it is spelled from what it reaches.
 */
DioValue *dio_live_read_own (const DioScene *scene, DioInstance instance) {
  DioValue *value = dio_instance_read (scene, instance);
  g_autoptr (GArray) links = value != NULL ? dio_instance_list_links (scene, instance) : NULL;
  for (guint i = 0; links != NULL && i < links->len; i++) {
    const DioLink *link = &g_array_index (links, DioLink, i);
    g_autoptr (DioPlace) place = link->kind != DIO_KIND_RESOURCE && *link->text == '/'
                                     ? dio_entity_get_place (scene, link->entity)
                                     : NULL;
    if (place == NULL)
      continue;
    g_autofree char *path = dio_target_to_string (dio_live_get_target (scene, link), place);
    dio_value_put (value, link->property, dio_value_new_string (path));
  }
  return value;
}

DioObject *dio_live_get_target (const DioScene *scene, const DioLink *link) {
  return link->kind == DIO_KIND_ENTITY ? dio_entity_get_object (scene, link->entity)
                                       : dio_instance_get_object (scene, link->instance);
}

DioObject *dio_live_resolve (const DioScene *scene, const DioPlace *owner, DioKind kind,
                             const char *text, DioPlace **place) {
  const gboolean needs_root = owner == NULL && kind != DIO_KIND_RESOURCE;
  /* Without an instance to start from, a relative path is only text. */
  if (needs_root && (*text != '/' || dio_scene_get_object (scene) == NULL))
    return NULL;
  g_autoptr (DioPlace) root = needs_root ? dio_place_new (dio_scene_get_object (scene)) : NULL;
  return dio_link_resolve (dio_scene_get_document (scene), needs_root ? root : owner, kind, text,
                           place, NULL);
}

/* Puts the running path of each link at or inside `field` into `whole`. */
static gboolean respell_links (const DioScene *scene, const DioPlace *owner, const DioField *field,
                               DioValue *whole, GError **error) {
  for (guint i = 0; i < field->children->len; i++)
    if (!respell_links (scene, owner, field->children->pdata[i], whole, error))
      return FALSE;
  const char *text = dio_value_get_string (field->value);
  g_autoptr (DioPlace) place = NULL;
  const DioObject *target = text != NULL && DIO_KIND_IS_LINK (field->kind)
                                ? dio_live_resolve (scene, owner, field->kind, text, &place)
                                : NULL;
  if (target == NULL || place == NULL)
    return TRUE;
  const DioEntity entity = dio_scene_find_entity (scene, place);
  if (!DIO_HANDLE_IS_SET (entity)) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("“%s” is no longer in the playing scene."), text);
    return FALSE;
  }
  g_autofree char *running = dio_entity_get_path (scene, entity);
  g_autofree char *path = g_strjoin (
      "/", running, field->kind == DIO_KIND_COMPONENT ? dio_object_get_id (target) : NULL, NULL);
  return dio_value_put (whole, field->path, dio_value_new_string (path));
}

static gboolean set_with_links (DioScene *scene, DioInstance instance, const char *property,
                                const DioValue *value, GError **error) {
  if (dio_value_get_kind (value) == DIO_VALUE_NUMBER)
    return dio_instance_set (scene, instance, property, value, error);
  g_autoptr (DioValue) whole = dio_instance_read (scene, instance);
  dio_value_put (whole, property, dio_value_copy (value));
  g_autoptr (DioField) fields =
      dio_field_new_take (dio_instance_get_object (scene, instance), dio_value_copy (whole));
  const DioField *field = dio_field_find (fields, property);
  g_autoptr (DioPlace) owner =
      dio_entity_get_place (scene, dio_instance_get_entity (scene, instance));
  return (field == NULL || respell_links (scene, owner, field, whole, error)) &&
         dio_instance_set (scene, instance, property,
                           field != NULL ? dio_value_lookup (whole, property) : value, error);
}

DioValue *dio_live_read (const DioScene *scene, DioInstance instance) {
  DioValue *value = dio_live_read_own (scene, instance);
  if (gives_pose (scene, instance))
    put_pose (value, dio_entity_get_pose (scene, dio_instance_get_entity (scene, instance)));
  return value;
}

gboolean dio_live_set (DioScene *scene, DioInstance instance, const char *property,
                       const DioValue *value, GError **error) {
  if (!gives_pose (scene, instance))
    return set_with_links (scene, instance, property, value, error);
  /* A transform takes its rotation and its scale from all their numbers at once, so the others must
   * be those that the entity has reached. */
  const char *around = dio_property_path_contains (ROTATE, property) ? ROTATE : NULL;
  if (dio_property_path_contains (SCALE, property) || g_str_equal (property, UNIFORM_SCALE))
    around = SCALE;
  g_autoptr (DioValue) now = around != NULL ? dio_live_read (scene, instance) : NULL;
  const gboolean done = (now == NULL || dio_instance_set (scene, instance, around,
                                                          dio_value_lookup (now, around), error)) &&
                        dio_instance_set (scene, instance, property, value, error);
  dio_scene_apply_poses (scene);
  return done;
}
