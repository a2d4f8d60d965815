#include "scene/demand-internal.h"

#include "scene/scene-private.h"

/* A model is used through its image, a material's sampler and the material. Past this, it is a loop
 * or as good as used. */
#define LONGEST_CHAIN 6

/* These do nothing by themselves. */
static const char *const passive_types[] = {
  "nap::IMesh", "nap::Texture", "dio::Model", "dio::BaseMaterial", "nap::Shader", NULL,
};

/* By the document and not by the scene, so that a template's files are there before it is spawned.
 */
static gboolean is_used (const DioObject *object, guint depth) {
  const DioType *type = object->data->type;
  if (object->role != DIO_ROLE_RESOURCE || depth > LONGEST_CHAIN ||
      (object->holder != NULL ? is_used (object->holder, depth + 1)
                              : type == NULL || !dio_type_is_any_of (type, passive_types)))
    return TRUE;
  DIO_REFERRER_FOREACH (referrer, object->document, object->data->id)
    if (is_used (referrer->object, depth + 1))
      return TRUE;
  return FALSE;
}

gboolean dio_instance_put_off (DioScene *scene, DioInstance self, const char *property,
                               const char *written) {
  DioInstanceRecord *instance = dio_instance_peek (scene, self);
  instance->put_off = !instance->demanded && !is_used (instance->record.object, 0);
  if (instance->put_off && property != NULL)
    g_free (dio_instance_find_file (scene, self, property, written));
  return instance->put_off;
}

void dio_instance_demand (const DioScene *scene, DioInstance handle) {
  DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL || !instance->put_off || instance->row == DIO_NO_SLOT)
    return;
  /* It stays so, for the `init` that follows when a file has been read in the background. */
  instance->demanded = TRUE;
  instance->data->type->init ((DioScene *) scene, handle, instance->data->properties,
                              dio_scene_get_row_state (scene, instance), NULL);
}

void dio_scene_demand_all (DioScene *scene) {
  for (guint32 slot = 0; slot < scene->instances.length; slot++)
    if (dio_scene_instance_at (scene, slot)->record.object != NULL)
      dio_instance_demand (scene, dio_scene_instance_handle (scene, slot));
}
