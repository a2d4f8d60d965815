/* Killing entities and removing components. Every `destroy` runs before anything goes. */
#include "scene/scene-private.h"

static void doom_instance (DioScene *scene, guint32 slot) {
  dio_scene_instance_at (scene, slot)->doomed = TRUE;
  dio_scene_stop_instance (scene, slot);
}

/* Children first and last first. A hook may add records, and so move them all. */
static void doom_entity (DioScene *scene, guint32 slot) {
  for (guint i = dio_scene_entity_at (scene, slot)->n_children; i-- > 0;) {
    const guint32 child = dio_scene_entity_at (scene, slot)->children[i];
    if (child != DIO_NO_SLOT)
      doom_entity (scene, child);
  }
  for (guint i = dio_scene_entity_at (scene, slot)->n_components; i-- > 0;)
    doom_instance (scene, dio_scene_entity_at (scene, slot)->components[i]);
}

static gboolean can_do_without_doomed (const DioScene *scene, const DioEntityRecord *entity,
                                       const DioType *type) {
  for (const char *const *name = type->requires; *name != NULL; name++) {
    gboolean loses = FALSE, keeps = FALSE;
    for (guint i = 0; i < entity->n_components; i++) {
      const DioInstanceRecord *sibling = dio_scene_instance_at (scene, entity->components[i]);
      if (dio_record_is_a (sibling, *name))
        *(sibling->doomed ? &loses : &keeps) = TRUE;
    }
    if (loses && !keeps)
      return FALSE;
  }
  return TRUE;
}

/* Lists a component for removal, after the siblings that depend on it. */
static void list_removal (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioEntityRecord *entity = dio_scene_entity_at (scene, instance->entity);
  instance->doomed = TRUE;
  for (guint i = entity->n_components; i-- > 0;) {
    const DioInstanceRecord *sibling = dio_scene_instance_at (scene, entity->components[i]);
    if (!sibling->doomed && dio_record_needs (sibling, instance) &&
        !can_do_without_doomed (scene, entity, sibling->data->type))
      list_removal (scene, entity->components[i]);
  }
  const DioInstance handle = dio_scene_instance_handle (scene, slot);
  g_array_append_val (scene->removed, handle);
}

static void remove_component (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity =
      dio_scene_entity_at (scene, dio_scene_instance_at (scene, slot)->entity);
  dio_scene_finish (scene, slot);
  guint length = 0;
  for (guint i = 0; i < entity->n_components; i++)
    if (entity->components[i] != slot)
      entity->components[length++] = entity->components[i];
  entity->n_components = length;
  dio_scene_remove_instance (scene, slot);
  scene->diverged = scene->has_news = TRUE;
}

void dio_scene_remove_killed (DioScene *scene) {
  const GArray *removed = scene->removed, *killed = scene->killed;
  if (removed->len + killed->len == 0)
    return;
  for (guint i = 0; i < removed->len; i++)
    dio_scene_stop_instance (scene, g_array_index (removed, DioInstance, i).slot);
  for (guint i = 0; i < killed->len; i++)
    doom_entity (scene, g_array_index (killed, DioEntity, i).slot);

  scene->sparing = TRUE;
  for (guint i = 0; i < removed->len; i++)
    remove_component (scene, g_array_index (removed, DioInstance, i).slot);
  /* Backwards, so that the freed slots are taken again in their old order. */
  for (guint i = killed->len; i-- > 0;) {
    const DioEntity handle = g_array_index (killed, DioEntity, i);
    const DioEntityRecord *entity = dio_entity_peek (scene, handle);
    if (entity == NULL)
      continue;
    scene->diverged |= entity->authored_position != DIO_NO_SLOT;
    dio_scene_take_child (scene, handle.slot);
    dio_scene_remove_entity (scene, handle.slot);
  }
  scene->sparing = FALSE;
  g_array_set_size (scene->removed, 0);
  g_array_set_size (scene->killed, 0);
}

static void kill_entity (DioScene *scene, const DioRequest *request) {
  DioEntityRecord *entity = dio_entity_peek (scene, request->entity);
  if (entity == NULL)
    return;
  entity->dying = TRUE;
  g_array_append_val (scene->killed, request->entity);
}

void dio_entity_kill (DioScene *scene, DioEntity handle) {
  DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL || entity->dying || handle.slot == DIO_ROOT_SLOT)
    return;
  /* Other threads may be reading the record. */
  if (!scene->in_parallel)
    entity->dying = TRUE;
  dio_scene_request (scene, &(DioRequest){ kill_entity, .entity = handle });
}

static void kill_all (DioScene *scene, GArray **entities) {
  g_autoptr (GArray) taken = g_steal_pointer (entities);
  for (guint i = 0; taken != NULL && i < taken->len; i++)
    dio_entity_kill (scene, g_array_index (taken, DioEntity, i));
}

void dio_scene_kill_made (DioScene *scene, DioInstanceRecord *maker) {
  if (maker->extra != NULL)
    kill_all (scene, &maker->extra->made);
}

void dio_scene_kill_spares (DioScene *scene, DioInstanceRecord *maker) {
  if (maker->extra != NULL)
    kill_all (scene, &maker->extra->spares);
}

gboolean dio_entity_is_dying (const DioScene *scene, DioEntity handle) {
  if (!dio_entity_is_alive (scene, handle))
    return FALSE;
  guint32 slot = handle.slot;
  while (slot != DIO_ROOT_SLOT && !dio_scene_entity_at (scene, slot)->dying)
    slot = dio_scene_entity_at (scene, slot)->parent;
  return slot != DIO_ROOT_SLOT;
}

static void remove_instance (DioScene *scene, const DioRequest *request) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, request->instance);
  if (instance != NULL && instance->entity != DIO_NO_SLOT && !instance->doomed)
    list_removal (scene, request->instance.slot);
}

void dio_instance_remove (DioScene *scene, DioInstance component) {
  dio_scene_request (scene, &(DioRequest){ remove_instance, .instance = component });
}
