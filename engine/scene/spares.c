#include "scene/spares-internal.h"

#include "scene/scene-private.h"

void dio_instance_spare_made (DioScene *scene, DioInstance self) {
  DioInstanceExtra *extra = dio_instance_peek (scene, self)->extra;
  if (extra != NULL)
    extra->spares = g_steal_pointer (&extra->made);
}

const DioEntity *dio_instance_get_spares (const DioScene *scene, DioInstance self, guint *length) {
  const DioInstanceExtra *extra = dio_instance_peek (scene, self)->extra;
  *length = extra != NULL && extra->spares != NULL ? extra->spares->len : 0;
  return *length > 0 ? (const DioEntity *) extra->spares->data : NULL;
}

void dio_instance_take_spares (DioScene *scene, DioInstance self) {
  DioInstanceExtra *extra = dio_instance_peek (scene, self)->extra;
  g_return_if_fail (extra != NULL && extra->made == NULL);
  extra->made = g_steal_pointer (&extra->spares);
}

gboolean dio_entity_fits_spawn (const DioScene *scene, DioEntity handle, const DioObject *template,
                                const DioSpawn *spawn) {
  const DioEntityRecord *entity = dio_entity_peek (scene, handle);
  if (entity == NULL || entity->dying || entity->extra == NULL ||
      entity->record.object != template || entity->parent != spawn->parent.slot ||
      entity->extra->number != spawn->number)
    return FALSE;
  for (guint axis = 0; axis < 3; axis++)
    if (entity->extra->scale[axis] != (spawn->scale != NULL ? spawn->scale[axis] : 1))
      return FALSE;
  return TRUE;
}
