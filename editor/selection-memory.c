#include "selection-memory.h"

typedef struct {
  DioObject *object; /* Referenced. */
  DioEntity entity;
  char *path; /* NULL for a resource. */
} Memory;

static void clear_memory (gpointer data) {
  Memory *memory = data;
  dio_object_unref (memory->object);
  g_free (memory->path);
}

GArray *dio_remember_selection (DioSession *session) {
  const GPtrArray *items = dio_session_get_selection (session);
  GArray *memories = g_array_sized_new (FALSE, FALSE, sizeof (Memory), items->len);
  g_array_set_clear_func (memories, clear_memory);
  for (guint i = 0; i < items->len; i++) {
    DioItem *item = items->pdata[i];
    g_autoptr (DioPlace) place = dio_item_get_place (item);
    const Memory memory = { dio_object_ref (dio_item_get_object (item)), dio_item_get_entity (item),
                            place != NULL ? dio_place_to_string (place) : NULL };
    g_array_append_val (memories, memory);
  }
  return memories;
}

static DioEntity find_again (DioScene *scene, const Memory *memory) {
  if (memory->path == NULL || dio_entity_is_alive (scene, memory->entity))
    return memory->entity;
  DioObject *root = dio_scene_get_object (scene);
  g_autoptr (DioPlace) place =
      root != NULL ? dio_place_parse (root, memory->path, NULL, NULL) : NULL;
  const DioObject *template = place != NULL ? dio_place_get_object (place) : NULL;
  return template != NULL &&
                 (template == memory->object || template == dio_object_get_owner (memory->object))
             ? dio_scene_find_entity (scene, place)
             : memory->entity;
}

void dio_recall_selection (DioSession *session, const GArray *memories) {
  if (dio_session_get_selection (session)->len == memories->len)
    return;
  DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  for (guint i = 0; i < memories->len; i++) {
    const Memory *memory = &g_array_index (memories, Memory, i);
    const DioEntity entity = find_again (scene, memory);
    if (dio_object_is_alive (memory->object) &&
        (memory->path == NULL || dio_entity_is_alive (scene, entity)))
      g_ptr_array_add (items, dio_item_new (session, memory->object, entity));
  }
  dio_session_set_selection (session, items);
}
