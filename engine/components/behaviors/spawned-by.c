/* Remembers who spawned each entity, so that a projectile knows its shooter. */
#include "components/behaviors/common.h"

#define DATA_KEY "dio-spawned-by"

/* One for each entity slot. */
typedef struct {
  guint32 generation;
  DioEntity origin;
} Note;

void dio_note_spawned_by (DioScene *scene, DioEntity entity, DioEntity origin) {
  GArray *notes = dio_scene_get_data (scene, DATA_KEY);
  if (notes == NULL) {
    notes = g_array_new (FALSE, TRUE, sizeof (Note));
    dio_scene_set_data (scene, DATA_KEY, notes, (GDestroyNotify) g_array_unref);
  }
  if (entity.slot >= notes->len)
    g_array_set_size (notes, entity.slot + 1);
  g_array_index (notes, Note, entity.slot) = (Note){ entity.generation, origin };
}

DioEntity dio_entity_get_spawned_by (const DioScene *scene, DioEntity entity) {
  const GArray *notes = dio_scene_get_data (scene, DATA_KEY);
  for (; notes != NULL && DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (scene, entity))
    if (entity.slot < notes->len &&
        g_array_index (notes, Note, entity.slot).generation == entity.generation)
      return g_array_index (notes, Note, entity.slot).origin;
  return (DioEntity){ 0 };
}
