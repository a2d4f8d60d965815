#include "anchor.h"

void dio_anchor_clear (DioAnchor *anchor) {
  g_clear_pointer (&anchor->template, dio_object_unref);
  g_free (anchor->positions);
  *anchor = (DioAnchor){ 0 };
}

void dio_anchor_set (DioAnchor *anchor, const DioScene *scene, DioEntity entity) {
  dio_anchor_clear (anchor);
  anchor->entity = entity;
  if (!dio_entity_is_alive (scene, entity))
    return;
  DioObject *template = dio_entity_get_object (scene, entity);
  anchor->template = template != NULL ? dio_object_ref (template) : NULL;
  const DioEntity root = dio_scene_get_root (scene);
  for (DioEntity at = entity; !DIO_HANDLE_EQUAL (at, root); at = dio_entity_get_parent (scene, at))
    anchor->depth++;
  anchor->positions = g_new (guint, anchor->depth);
  for (guint level = anchor->depth; level > 0; level--) {
    anchor->positions[level - 1] = dio_entity_get_index (scene, entity);
    entity = dio_entity_get_parent (scene, entity);
  }
}

static gboolean find_again (DioAnchor *anchor, const DioScene *scene) {
  DioEntity entity = dio_scene_get_root (scene);
  for (guint level = 0; level < anchor->depth; level++) {
    if (anchor->positions[level] >= dio_entity_get_n_children (scene, entity))
      return FALSE;
    entity = dio_entity_get_child (scene, entity, anchor->positions[level]);
  }
  if (anchor->template == NULL || dio_entity_get_object (scene, entity) != anchor->template)
    return FALSE;
  anchor->entity = entity;
  return TRUE;
}

gboolean dio_anchor_follow (DioAnchor *anchor, const DioScene *scene,
                            const DioSceneChange *change) {
  if (change->reset)
    return find_again (anchor, scene);
  if (!dio_entity_is_alive (scene, anchor->entity))
    return FALSE;
  if (change->n_parents > 0)
    dio_anchor_set (anchor, scene, anchor->entity);
  return TRUE;
}
