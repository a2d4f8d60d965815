/* The names of running entities and instances. */
#include "scene/scene-private.h"

const char *dio_entity_get_name (const DioScene *scene, DioEntity handle) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity != NULL && entity->extra != NULL && entity->extra->name != NULL)
    return entity->extra->name;
  return entity != NULL && entity->record.object != NULL
             ? dio_template_get_name (entity->record.object)
             : "";
}

const char *dio_instance_get_name (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance != NULL && instance->extra != NULL && instance->extra->name != NULL)
    return instance->extra->name;
  return instance != NULL ? instance->record.object->data->id : "";
}

static void rename_now (DioScene *scene, const DioRequest *request) {
  DioEntityRecord *entity = dio_entity_peek (scene, request->entity);
  DioInstanceRecord *instance = dio_instance_peek (scene, request->instance);
  if (entity == NULL && instance == NULL)
    return;
  char **name = entity != NULL ? &dio_entity_ensure_extra (entity)->name
                               : &dio_instance_ensure_extra (instance)->name;
  g_autofree char *old = *name;
  *name = request->payload != NULL ? g_utf8_make_valid (request->payload, -1) : NULL;
  scene->has_news = TRUE;
}

static void set_name (DioScene *scene, DioEntity entity, DioInstance instance, const char *name) {
  dio_scene_run_request (scene, &(DioRequest){ rename_now, entity, .instance = instance,
                                               .payload = g_strdup (name), g_free });
  dio_scene_settle (scene, FALSE);
}

void dio_entity_set_name (DioScene *scene, DioEntity entity, const char *name) {
  set_name (scene, entity, (DioInstance){ 0 }, name);
}

void dio_instance_set_name (DioScene *scene, DioInstance instance, const char *name) {
  set_name (scene, (DioEntity){ 0 }, instance, name);
}
