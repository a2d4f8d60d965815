/* Keeps a list up with its scene, at a cost that follows what changed: each instance that did is
 * asked to draw again, and the items of each entity that moved are placed again. */
#include "render/draw-list-private.h"

#include "render/deformers-private.h"
#include "scene/scene-private.h"

static void redraw (DioDrawList *list, DioInstance instance) {
  const DioSpan span = dio_instance_get_span (list->scene, instance);
  const DioType *type = span.length > 0 ? dio_instance_get_type (list->scene, instance) : NULL;
  if (type == NULL || type->draw == NULL)
    return;
  list->drawing = instance;
  /* What the hook asks of the scene waits for the next frame. */
  list->scene->n_busy++;
  type->draw (list->scene, &span, list);
  list->scene->n_busy--;
}

static void append_components (DioEntity entity, gpointer data) {
  DioDrawList *list = data;
  for (guint i = 0; i < dio_entity_get_n_components (list->scene, entity); i++) {
    const guint32 slot = dio_entity_get_component (list->scene, entity, i).slot;
    g_array_append_val (list->slots, slot);
  }
}

static void list_outdated (DioDrawList *list, gboolean has_ticked) {
  g_array_set_size (list->slots, 0);
  if (DIO_HANDLE_IS_SET (list->only))
    dio_walk_entities (list->scene, list->only, append_components, list);
  else if (!list->collected || list->content_serial != dio_scene_get_content_serial (list->scene))
    dio_scene_list_changed (list->scene, list->collected ? list->content_serial : 0, list->slots);
  if (!has_ticked || list->animated->len == 0)
    return;
  g_array_append_vals (list->slots, list->animated->data, list->animated->len);
  g_array_set_size (list->animated, 0);
  dio_indices_sort (list->slots, list->scene->instances.length);
}

static void collect (DioDrawList *list, gboolean has_ticked) {
  list_outdated (list, has_ticked);
  dio_draw_list_drop_fixtures (list, list->slots);
  for (guint i = 0; i < list->slots->len; i++) {
    const guint32 slot = g_array_index (list->slots, guint32, i);
    const DioInstance instance = dio_scene_get_instance_at (list->scene, slot);
    const DioType *type = dio_instance_get_type (list->scene, instance);
    dio_draw_list_drop_items (list, slot);
    if (list->deformers != NULL)
      dio_draw_list_drop_deformers (list, slot);
    if (type == NULL || type->draw == NULL)
      continue;
    if (type->get_reach == NULL || DIO_HANDLE_IS_SET (list->only))
      redraw (list, instance);
    else if (!g_ptr_array_find (list->shy_types, type, NULL))
      g_ptr_array_add (list->shy_types, (gpointer) type);
  }
}

static void follow_motion (DioDrawList *list) {
  dio_scene_list_moved (list->scene, list->motion_serial, list->slots);
  for (guint i = 0; i < list->slots->len; i++)
    DIO_ITEM_FOREACH (item, list, g_array_index (list->slots, guint32, i))
      dio_draw_list_move_item (list, item);
}

static DioBounds measure_reach (const DioDrawList *list, const DioType *type, const DioSpan *span,
                                guint row) {
  const void *state = type->state_size > 0 ? (char *) span->states + row * type->state_size : NULL;
  /* A new build of its module may have taken the hook away. */
  const float reach =
      type->get_reach != NULL ? fabsf (type->get_reach (span->properties[row], state)) : 0;
  const DioAffine world =
      dio_affine_from_matrix (dio_entity_get_world (list->scene, span->entities[row]));
  return dio_bounds_transform (&(DioBounds){ { -reach, -reach, -reach }, { reach, reach, reach } },
                               &world);
}

static void settle (DioDrawList *list) {
  static gssize last_serial;
  list->collected = TRUE;
  dio_draw_list_sort_fixtures (list);
  dio_draw_list_drop_empty_batches (list);
  if (list->deformers != NULL)
    dio_draw_list_deform (list);
  list->bounds = dio_box_tree_settle (list->tree);
  for (guint i = 0; i < list->shy_types->len; i++) {
    const DioSpan span = dio_scene_get_span (list->scene, list->shy_types->pdata[i]);
    for (guint row = 0; row < span.length; row++) {
      const DioBounds reach = measure_reach (list, list->shy_types->pdata[i], &span, row);
      dio_bounds_add (&list->bounds, &reach);
    }
  }
  if (list->items_changed || list->serial == 0)
    list->serial = g_atomic_pointer_add (&last_serial, 1) + 1;
  list->items_changed = FALSE;
}

void dio_draw_list_update (DioDrawList *list) {
  if (list->scene == NULL) {
    settle (list);
    return;
  }
  const guint64 content = dio_scene_get_content_serial (list->scene);
  const guint64 motion = dio_scene_get_motion_serial (list->scene);
  const gboolean has_ticked = dio_scene_get_time (list->scene) != list->time;
  const gboolean has_changed = !list->collected || content != list->content_serial;
  if (!has_changed && !has_ticked && motion == list->motion_serial)
    return;
  if (motion != list->motion_serial && list->n_items > 0)
    follow_motion (list);
  if (has_changed || has_ticked)
    collect (list, has_ticked);
  /* The order of the tree may be new, and it decides between equal layers and fixtures. */
  list->items_changed |= has_changed;
  list->fixtures_changed |= has_changed;
  list->content_serial = content;
  list->motion_serial = motion;
  list->time = dio_scene_get_time (list->scene);
  settle (list);
}

void dio_draw_list_update_for_view (DioDrawList *list, const DioView *view) {
  dio_draw_list_update (list);
  const DioFrustum frustum = dio_frustum_from_matrix (view->to_clip);
  DIO_POINTER_FOREACH (const DioType, type, list->shy_types) {
    /* A module's next build may have taken the hook away. */
    const DioSpan span = dio_scene_get_span (list->scene, type->get_reach != NULL ? type : NULL);
    g_array_set_size (list->slots, span.length);
    for (guint row = 0; row < span.length; row++)
      g_array_index (list->slots, guint32, row) = span.instances[row].slot;
    dio_indices_sort (list->slots, list->scene->instances.length);
    dio_draw_list_drop_fixtures (list, list->slots);
    for (guint row = 0; row < span.length; row++) {
      const DioBounds reach = measure_reach (list, type, &span, row);
      dio_draw_list_drop_items (list, span.instances[row].slot);
      if (dio_frustum_touches (&frustum, &reach))
        redraw (list, span.instances[row]);
    }
  }
  if (list->shy_types->len > 0)
    settle (list);
}

void dio_draw_list_mark_animated (DioDrawList *list) {
  g_array_append_val (list->animated, list->drawing.slot);
  /* Redrawing without a frame in between must not let the list grow for ever. */
  if (list->animated->len > 2 * list->scene->instances.length)
    dio_indices_sort (list->animated, list->scene->instances.length);
}
