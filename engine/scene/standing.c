#include "scene/standing-internal.h"

#include "scene/drive-private.h"
#include "scene/parameter-internal.h"
#include "types/value-private.h"

static gboolean counts (const DioObject *object) {
  return dio_object_is_parameter (object) || dio_object_is_a (object, "dio::TimelineComponent") ||
         dio_object_is_a (object, "nap::SequencePlayer");
}

DioValue *dio_scene_note_standing (const DioScene *scene) {
  DioValue *standing = dio_value_new_array ();
  g_autoptr (GArray) driven = dio_scene_list_driven (scene);
  DIO_ARRAY_FOREACH (const DioPropertyHandle, handle, driven) {
    const DioPropertyRecord *record = dio_property_peek (scene, *handle);
    const DioObject *object = dio_instance_get_object (scene, handle->instance);
    /* A mixed value would be taken for a base, and be mixed twice. */
    if (record->mixed || !counts (object))
      continue;
    const DioEntity entity = dio_instance_get_entity (scene, handle->instance);
    g_autofree char *path = DIO_HANDLE_IS_SET (entity) ? dio_entity_get_path (scene, entity) : NULL;
    DioValue *note = dio_value_new_struct ();
    dio_value_set_optional_text (note, "Entity", path);
    dio_value_set_text (note, "ID", dio_object_get_id (object));
    dio_value_set_text (note, "Property", record->path);
    dio_value_set_member (note, "Value", dio_record_copy_value (record));
    dio_value_append (standing, note);
  }
  return standing;
}

static DioInstance find_instance (const DioScene *scene, const DioValue *note) {
  const char *entity = dio_value_find_text (note, "Entity"), *id = dio_value_get_text (note, "ID");
  if (entity != NULL) {
    g_autofree char *path = g_strjoin ("/", entity, id, NULL);
    return dio_scene_find_component (scene, path, NULL);
  }
  const DioObject *object = dio_document_find (scene->document, id);
  return object != NULL ? dio_scene_find_resource (scene, object) : (DioInstance){ 0 };
}

void dio_scene_restore_standing (DioScene *scene, const DioValue *standing) {
  DIO_VALUE_FOREACH (note, standing) {
    const DioInstance instance = find_instance (scene, note);
    if (!DIO_HANDLE_IS_SET (instance) || !counts (dio_instance_get_object (scene, instance)))
      continue;
    const DioPropertyHandle handle =
        dio_instance_resolve (scene, instance, dio_value_get_text (note, "Property"), NULL);
    const DioPropertyRecord *record = dio_property_peek (scene, handle);
    if (record != NULL && !dio_record_is_driven (record))
      dio_property_drive (scene, handle, dio_value_get_member (note, "Value"), NULL);
  }
}
