#include "session/anchor.h"

void dio_anchor_clear (DioAnchor *anchor) {
  g_clear_pointer (&anchor->template, dio_object_unref);
  g_clear_pointer (&anchor->trail, dio_trail_free);
  g_free (anchor->steps);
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
  anchor->steps = g_new (DioAnchorStep, anchor->depth);
  for (guint level = anchor->depth; level-- > 0;) {
    const gboolean generated = DIO_HANDLE_IS_SET (dio_entity_get_maker (scene, entity));
    anchor->steps[level] = (DioAnchorStep){ dio_entity_get_index (scene, entity), generated,
                                            dio_entity_get_number (scene, entity) };
    entity = dio_entity_get_parent (scene, entity);
    if (generated) {
      anchor->base = entity;
      anchor->base_depth = level;
    }
  }
  g_autoptr (DioPlace) place = dio_entity_get_place (
      scene, DIO_HANDLE_IS_SET (anchor->base) ? anchor->base : anchor->entity);
  if (place != NULL)
    anchor->trail = dio_trail_new (dio_scene_get_document (scene), NULL, place);
}

/* A generated child goes by its number, which is most likely still where it was. */
static DioEntity take_step (const DioScene *scene, DioEntity parent, const DioAnchorStep *step) {
  const guint length = dio_entity_get_n_children (scene, parent);
  if (!step->generated)
    return step->position < length ? dio_entity_get_child (scene, parent, step->position)
                                   : (DioEntity){ 0 };
  for (guint i = 0; i < length; i++) {
    const DioEntity child = dio_entity_get_child (scene, parent, (step->position + i) % length);
    if (DIO_HANDLE_IS_SET (dio_entity_get_maker (scene, child)) &&
        dio_entity_get_number (scene, child) == step->number)
      return child;
  }
  return (DioEntity){ 0 };
}

static gboolean find_again (DioAnchor *anchor, const DioScene *scene, DioEntity entity,
                            guint level) {
  for (; level < anchor->depth; level++)
    entity = take_step (scene, entity, &anchor->steps[level]);
  const gboolean any_template = anchor->depth > 0 && anchor->steps[anchor->depth - 1].generated;
  if (anchor->template == NULL || !dio_entity_is_alive (scene, entity) ||
      (!any_template && dio_entity_get_object (scene, entity) != anchor->template))
    return FALSE;
  dio_anchor_set (anchor, scene, entity);
  return TRUE;
}

gboolean dio_anchor_has_news (const DioAnchor *anchor) {
  return anchor->trail != NULL && dio_trail_has_news (anchor->trail);
}

static gboolean follow_trail (DioAnchor *anchor, const DioScene *scene) {
  DioObject *none = NULL;
  g_autoptr (DioPlace) place = NULL;
  if (!dio_trail_follow (anchor->trail, dio_scene_get_object (scene), &none, &place))
    return FALSE;
  const DioEntity entity = dio_scene_find_entity (scene, place);
  if (DIO_HANDLE_IS_SET (anchor->base))
    return find_again (anchor, scene, entity, anchor->base_depth);
  dio_anchor_set (anchor, scene, entity);
  return dio_entity_is_alive (scene, entity);
}

gboolean dio_anchor_follow (DioAnchor *anchor, const DioScene *scene,
                            const DioSceneChange *change) {
  if (dio_anchor_has_news (anchor))
    return follow_trail (anchor, scene);
  if (change->reset)
    return find_again (anchor, scene, dio_scene_get_root (scene), 0);
  if (!dio_entity_is_alive (scene, anchor->entity))
    return find_again (anchor, scene, anchor->base, anchor->base_depth);
  if (change->n_parents > 0)
    dio_anchor_set (anchor, scene, anchor->entity);
  return TRUE;
}
