/* Which instances are active, and the hooks that mark the beginning and the end of that. */
#include "scene/scene-private.h"

static gboolean is_active (const DioScene *scene, const DioInstanceRecord *instance) {
  return !instance->disabled && (instance->entity == DIO_NO_SLOT ||
                                 !dio_scene_entity_at (scene, instance->entity)->inactive);
}

void dio_scene_update_activity (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const gboolean active = is_active (scene, instance);
  if (instance->row == DIO_NO_SLOT || !dio_scene_activate_row (scene, slot, active))
    return;
  dio_scene_stamp_instance (scene, slot);
  const DioType *type = instance->data->type;
  const DioInstance handle = dio_scene_instance_handle (scene, slot);
  if (instance->started) {
    if (type->toggled != NULL)
      type->toggled (scene, handle, instance->data->properties,
                     dio_scene_get_row_state (scene, instance), active);
  } else if (active && !instance->awaits_start &&
             (type->start != NULL || type->destroy != NULL || type->toggled != NULL)) {
    instance->awaits_start = TRUE;
    g_array_append_val (scene->unstarted, handle);
  }
}

void dio_scene_spread_activity (DioScene *scene, guint32 slot) {
  DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  const gboolean inactive =
      entity->disabled ||
      (slot != DIO_ROOT_SLOT && dio_scene_entity_at (scene, entity->parent)->inactive);
  if (inactive == entity->inactive)
    return;
  entity->inactive = inactive;
  scene->activity_serial++;
  for (guint i = 0; i < dio_scene_entity_at (scene, slot)->n_components; i++)
    dio_scene_update_activity (scene, dio_scene_entity_at (scene, slot)->components[i]);
  for (guint i = 0; i < dio_scene_entity_at (scene, slot)->n_children; i++)
    if (dio_scene_entity_at (scene, slot)->children[i] != DIO_NO_SLOT)
      dio_scene_spread_activity (scene, dio_scene_entity_at (scene, slot)->children[i]);
}

static void enable_entity (DioScene *scene, const DioRequest *request) {
  DioEntityRecord *entity = dio_entity_peek (scene, request->entity);
  if (entity == NULL || entity->disabled == !request->number)
    return;
  entity->disabled = !request->number;
  scene->has_news = TRUE;
  dio_scene_spread_activity (scene, request->entity.slot);
}

static void enable_instance (DioScene *scene, const DioRequest *request) {
  DioInstanceRecord *instance = dio_instance_peek (scene, request->instance);
  if (instance == NULL || instance->disabled == !request->number)
    return;
  instance->disabled = !request->number;
  scene->has_news = TRUE;
  dio_scene_update_activity (scene, request->instance.slot);
}

/* So that what one `start` disables does not start, unless other requests have to go first. */
static void disable_now (DioScene *scene) {
  guint done = 0;
  for (; done < scene->requests->len; done++) {
    const DioRequest request = g_array_index (scene->requests, DioRequest, done);
    if ((request.run != enable_entity && request.run != enable_instance) || request.number)
      break;
    request.run (scene, &request);
  }
  if (done > 0)
    g_array_remove_range (scene->requests, 0, done);
}

void dio_scene_start_pending (DioScene *scene) {
  if (scene->unstarted->len == 0)
    return;
  dio_scene_update_worlds (scene);
  for (guint i = 0; i < scene->unstarted->len; i++) {
    const DioInstance handle = g_array_index (scene->unstarted, DioInstance, i);
    DioInstanceRecord *instance = dio_instance_peek (scene, handle);
    if (instance == NULL)
      continue;
    instance->awaits_start = FALSE;
    instance->started = instance->row != DIO_NO_SLOT && is_active (scene, instance);
    if (!instance->started || instance->data->type->start == NULL)
      continue;
    const DioData *data = instance->data;
    const gboolean nothing_waits = scene->requests->len == 0;
    data->type->start (scene, handle, data->properties, dio_scene_get_row_state (scene, instance));
    if (nothing_waits)
      disable_now (scene);
  }
  g_array_set_size (scene->unstarted, 0);
}

void dio_scene_stop_instance (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (!instance->started)
    return;
  instance->started = FALSE;
  if (instance->data->type->destroy == NULL)
    return;
  const DioData *data = instance->data;
  data->type->destroy (scene, dio_scene_instance_handle (scene, slot), data->properties,
                       dio_scene_get_row_state (scene, instance));
}

void dio_entity_set_enabled (DioScene *scene, DioEntity entity, gboolean enabled) {
  dio_scene_request (scene, &(DioRequest){ enable_entity, .entity = entity, .number = enabled });
}

void dio_instance_set_enabled (DioScene *scene, DioInstance instance, gboolean enabled) {
  dio_scene_request (scene,
                     &(DioRequest){ enable_instance, .instance = instance, .number = enabled });
}

gboolean dio_entity_is_enabled (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL && !entity->disabled;
}

gboolean dio_instance_is_enabled (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return instance != NULL && !instance->disabled;
}

gboolean dio_entity_is_active (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  return entity != NULL && !entity->inactive;
}

gboolean dio_instance_is_active (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  return instance != NULL && is_active (scene, instance);
}
