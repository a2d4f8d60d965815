/* Finding entities and instances, and reading them by handle. */
#include "scene/scene-private.h"

DioEntity dio_scene_get_root (const DioScene *scene) {
  return dio_scene_entity_handle (scene, DIO_ROOT_SLOT);
}

guint dio_scene_get_n_entities (const DioScene *scene) {
  return scene->n_entities;
}

DioInstance dio_scene_find_resource (const DioScene *scene, const DioObject *object) {
  const gboolean is_resource = object != NULL && object->role == DIO_ROLE_RESOURCE;
  guint32 slot = is_resource ? dio_scene_get_first_of (scene, object) : DIO_NO_SLOT;
  /* One that is misplaced among components also has an inert instance on each entity. */
  while (slot != DIO_NO_SLOT && dio_scene_instance_at (scene, slot)->entity != DIO_NO_SLOT)
    slot = dio_scene_instance_at (scene, slot)->record.next;
  return dio_scene_instance_handle (scene, slot);
}

GArray *dio_scene_list_entities (const DioScene *scene, const DioObject *entity) {
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  g_autoptr (GPtrArray) family = dio_template_list_family (entity);
  for (guint i = 0; entity->role == DIO_ROLE_ENTITY && i < family->len; i++) {
    for (guint32 slot = dio_scene_get_first_of (scene, family->pdata[i]); slot != DIO_NO_SLOT;
         slot = dio_scene_entity_at (scene, slot)->record.next) {
      const DioEntity handle = dio_scene_entity_handle (scene, slot);
      g_array_append_val (entities, handle);
    }
  }
  return entities;
}

gboolean dio_entity_is_alive (const DioScene *scene, DioEntity entity) {
  return dio_entity_peek (scene, entity) != NULL;
}

DioObject *dio_entity_get_object (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL ? entity->record.object : NULL;
}

DioEntity dio_entity_get_parent (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return dio_scene_entity_handle (
      scene, entity != NULL && handle.slot != DIO_ROOT_SLOT ? entity->parent : DIO_NO_SLOT);
}

guint dio_entity_get_n_children (const DioScene *scene, DioEntity handle) {
  dio_scene_close_holes (scene);
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL ? entity->n_children : 0;
}

DioEntity dio_entity_get_child (const DioScene *scene, DioEntity handle, guint position) {
  dio_scene_close_holes (scene);
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return dio_scene_entity_handle (scene, entity != NULL && position < entity->n_children
                                             ? entity->children[position]
                                             : DIO_NO_SLOT);
}

guint dio_entity_get_index (const DioScene *scene, DioEntity handle) {
  dio_scene_close_holes (scene);
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL ? entity->position : 0;
}

guint dio_entity_get_n_components (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL ? entity->n_components : 0;
}

DioInstance dio_entity_get_component (const DioScene *scene, DioEntity handle, guint index) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return dio_scene_instance_handle (scene, entity != NULL && index < entity->n_components
                                               ? entity->components[index]
                                               : DIO_NO_SLOT);
}

DioInstance dio_entity_find_component (const DioScene *scene, DioEntity handle,
                                       const char *type_name) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  for (guint i = 0; entity != NULL && i < entity->n_components; i++) {
    if (dio_record_is_a (dio_scene_instance_at (scene, entity->components[i]), type_name))
      return dio_scene_instance_handle (scene, entity->components[i]);
  }
  return (DioInstance){ 0 };
}

gboolean dio_entity_is_overridden (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  for (guint i = 0; entity != NULL && i < entity->n_components; i++) {
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, entity->components[i]);
    if (instance->data_key != instance->record.object->data->hash ||
        dio_record_has_driven (instance) ||
        (instance->extra != NULL && instance->extra->has_settings))
      return TRUE;
  }
  return FALSE;
}

gboolean dio_instance_is_alive (const DioScene *scene, DioInstance instance) {
  return dio_instance_peek (scene, instance) != NULL;
}

DioObject *dio_instance_get_object (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return instance != NULL ? instance->record.object : NULL;
}

const DioType *dio_instance_get_type (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL)
    return NULL;
  /* While a module's old code finishes it, its object has the new type already. */
  return (instance->data != NULL ? instance->data : instance->record.object->data)->type;
}

DioEntity dio_instance_get_entity (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return dio_scene_entity_handle (scene, instance != NULL ? instance->entity : DIO_NO_SLOT);
}

const void *dio_instance_get_properties (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return instance != NULL ? dio_data_get_properties (instance->data) : NULL;
}

void *dio_instance_get_state (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return instance != NULL && instance->row != DIO_NO_SLOT
             ? dio_scene_get_row_state (scene, instance)
             : NULL;
}
