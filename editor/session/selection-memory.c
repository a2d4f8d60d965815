#include "session/selection-memory.h"

#include "session/session-private.h"

/* An entity finds itself again. What is part of one, and a resource, may be another object. */
typedef struct {
  DioAnchor anchor;
  DioTrail *trail; /* NULL for an entity itself. */
} Memory;

static void clear_memory (gpointer data) {
  Memory *memory = data;
  dio_anchor_clear (&memory->anchor);
  g_clear_pointer (&memory->trail, dio_trail_free);
}

GArray *dio_remember_selection (DioSession *session) {
  const GPtrArray *items = session->selection;
  GArray *memories = g_array_sized_new (FALSE, TRUE, sizeof (Memory), items->len);
  g_array_set_clear_func (g_array_set_size (memories, items->len), clear_memory);
  for (guint i = 0; i < items->len; i++) {
    DioItem *item = items->pdata[i];
    Memory *memory = &g_array_index (memories, Memory, i);
    dio_anchor_set (&memory->anchor, session->scene, item->anchor.entity);
    g_autoptr (DioPlace) place = dio_item_get_place (item);
    if (item->object != memory->anchor.template)
      memory->trail = dio_trail_new (session->document, item->object, place);
  }
  return memories;
}

/* NULL if it is gone. */
static DioItem *recall (DioSession *session, Memory *memory) {
  if (DIO_HANDLE_IS_SET (memory->anchor.entity) &&
      !dio_anchor_follow (&memory->anchor, session->scene, &(DioSceneChange){ .reset = TRUE }))
    return NULL;
  DioObject *object = memory->anchor.template;
  g_autoptr (DioPlace) place = NULL;
  if (memory->trail != NULL &&
      !dio_trail_follow (memory->trail, dio_scene_get_object (session->scene), &object, &place))
    return NULL;
  return dio_item_new (session, object, memory->anchor.entity);
}

guint dio_recall_selection (DioSession *session, const GArray *memories) {
  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  gboolean is_kept = session->selection->len == memories->len;
  for (guint i = 0; i < memories->len; i++) {
    DioItem *item = recall (session, &g_array_index (memories, Memory, i));
    is_kept = is_kept && item != NULL && dio_item_equal (item, session->selection->pdata[i]);
    if (item != NULL)
      g_ptr_array_add (items, item);
  }
  if (!is_kept)
    dio_session_set_selection (session, items);
  return memories->len - items->len;
}
