/* What can be asked of a draw list: order, bounds, cameras and lights. */
#include "render/draw-list-private.h"

#include "render/camera.h"
#include "render/draw-list-internal.h"
#include "scene/find.h"
#include "scene/transform.h"

#define LONGEST_REACH 100.0F

void dio_walk_entities (const DioScene *scene, DioEntity top,
                        void (*visit) (DioEntity entity, gpointer user_data), gpointer user_data) {
  visit (top, user_data);
  const guint n_children = dio_entity_get_n_children (scene, top);
  for (guint i = 0; i < n_children; i++) {
    const DioEntity child = dio_entity_get_child (scene, top, i);
    if (DIO_HANDLE_IS_SET (child))
      dio_walk_entities (scene, child, visit, user_data);
  }
}

static DioOverlap overlap_frustum (const DioBounds *box, gconstpointer frustum) {
  if (!dio_frustum_touches (frustum, box))
    return DIO_OVERLAP_NONE;
  return dio_frustum_contains (frustum, box) ? DIO_OVERLAP_ALL : DIO_OVERLAP_SOME;
}

gboolean dio_draw_list_add_reshaped (const DioDrawList *list, GArray *items) {
  gboolean has_any = FALSE;
  for (guint i = 0; i < list->batches->len && !has_any; i++)
    has_any = dio_look_is_reshaped (&dio_draw_list_get_batch (list, i)->look);
  for (guint item = 0; has_any && item < list->items->len; item++) {
    const DioBatch *batch = dio_draw_list_get_item (list, item)->batch;
    if (batch != NULL && dio_look_is_reshaped (&batch->look))
      g_array_append_val (items, item);
  }
  if (has_any)
    dio_indices_sort (items, list->items->len);
  return has_any;
}

GArray *dio_draw_list_cull (const DioDrawList *list, const float to_clip[16]) {
  const DioFrustum frustum = dio_frustum_from_matrix (to_clip);
  GArray *items = dio_box_tree_search (list->tree, overlap_frustum, &frustum);
  dio_draw_list_add_reshaped (list, items);
  return items;
}

DioLayer dio_draw_list_get_layer (DioDrawList *list, guint item, const DioView *view) {
  const DioItem *source = dio_draw_list_get_item (list, item);
  float center[3];
  dio_bounds_get_center (dio_draw_list_get_box (list, item), center);
  /* NAP sorts by the entity's origin. */
  for (guint axis = 0; axis < 3 && source->batch->look.surface.shading != NULL; axis++)
    center[axis] = g_array_index (list->placements, DioPlacement, item).world.rows[axis][3];
  return (DioLayer){ source->order, dio_view_get_depth (view, center), item, list };
}

int dio_layer_compare (const void *a, const void *b) {
  const DioLayer *one = a, *other = b;
  if (one->order != other->order)
    return DIO_COMPARE (one->order, other->order);
  if (one->depth != other->depth)
    return DIO_COMPARE (other->depth, one->depth);
  const DioDrawList *list = one->list;
  const DioItem *first = dio_draw_list_get_item (list, one->item),
                *second = dio_draw_list_get_item (list, other->item);
  if (!DIO_HANDLE_EQUAL (first->entity, second->entity))
    return dio_entity_compare (list->scene, first->entity, second->entity);
  if (first->instance.slot != second->instance.slot)
    return DIO_COMPARE (first->instance.slot, second->instance.slot);
  /* What an instance adds right after something else lies over it, as letters on their outline. */
  if (first->next_of_instance == other->item || second->next_of_instance == one->item)
    return first->next_of_instance == other->item ? 1 : -1;
  return DIO_COMPARE (one->item, other->item);
}

gboolean dio_draw_list_draws (DioDrawList *list, DioEntity entity) {
  dio_draw_list_update (list);
  return dio_entity_is_alive (list->scene, entity) &&
         dio_draw_list_get_first_item (list, entity.slot) != DIO_END;
}

typedef struct {
  DioDrawList *list;
  DioBounds bounds;
} Measure;

static void measure_entity (DioEntity entity, gpointer data) {
  Measure *measure = data;
  DIO_ITEM_FOREACH (item, measure->list, entity.slot)
    dio_bounds_add (&measure->bounds, dio_draw_list_get_box (measure->list, item));
}

gboolean dio_draw_list_get_bounds (DioDrawList *list, DioEntity entity, DioBounds *bounds) {
  Measure measure = { list, DIO_BOUNDS_EMPTY };
  const DioEntity root = dio_scene_get_root (list->scene);
  dio_draw_list_update (list);
  if (DIO_HANDLE_EQUAL (entity, root))
    measure.bounds = list->bounds;
  else if (dio_entity_is_alive (list->scene, entity))
    dio_walk_entities (list->scene, entity, measure_entity, &measure);
  if (dio_bounds_is_empty (&measure.bounds))
    return FALSE;
  *bounds = measure.bounds;
  return TRUE;
}

gboolean dio_draw_list_get_own_bounds (DioDrawList *list, DioEntity entity, DioBounds *bounds) {
  Measure measure = { list, DIO_BOUNDS_EMPTY };
  if (dio_draw_list_draws (list, entity))
    measure_entity (entity, &measure);
  *bounds = measure.bounds;
  return !dio_bounds_is_empty (bounds);
}

const DioCamera *dio_draw_list_get_cameras (DioDrawList *list, guint *length) {
  dio_draw_list_update (list);
  *length = list->cameras->len;
  return (const DioCamera *) list->cameras->data;
}

const DioLight *dio_draw_list_get_lights (DioDrawList *list, guint *length) {
  dio_draw_list_update (list);
  *length = list->lights->len;
  return (const DioLight *) list->lights->data;
}

static const DioCamera *find_camera (const DioDrawList *list, DioInstance instance) {
  DIO_ARRAY_FOREACH (const DioCamera, camera, list->cameras)
    if (DIO_HANDLE_EQUAL (camera->instance, instance))
      return camera;
  return NULL;
}

const DioCamera *dio_draw_list_get_main_camera (DioDrawList *list) {
  dio_draw_list_update (list);
  if (list->cameras->len == 0)
    return NULL;
  const DioCamera *chosen = find_camera (list, dio_scene_get_camera (list->scene));
  return chosen != NULL ? chosen : (const DioCamera *) list->cameras->data;
}

gboolean dio_draw_list_get_camera_view (DioDrawList *list, DioInstance camera, guint width,
                                        guint height, DioView *view) {
  dio_draw_list_update (list);
  const DioCamera *found = find_camera (list, camera);
  if (found != NULL)
    *view = dio_view_new (dio_entity_get_world (list->scene, found->entity), &found->lens, width,
                          height);
  return found != NULL;
}

DioInstance dio_draw_list_get_default_view (DioDrawList *list, guint width, guint height,
                                            DioView *view) {
  static const DioBounds unit = { { -1, -1, -1 }, { 1, 1, 1 } };
  const DioCamera *camera = dio_draw_list_get_main_camera (list);
  const gboolean empty = dio_bounds_is_empty (&list->bounds);
  if (camera != NULL &&
      dio_draw_list_get_camera_view (list, camera->instance, width, height, view) &&
      (empty || list->shy_types->len > 0 || dio_draw_list_shows_anything (list, view)))
    return camera->instance;
  *view = dio_view_new_framing (empty ? &unit : &list->bounds, NULL, width, height);
  return (DioInstance){ 0 };
}

float dio_light_get_reach (const DioLight *light) {
  if (light->range > 0)
    return MIN (light->range, LONGEST_REACH);
  return light->attenuation > 0 ? MIN (sqrtf (9 / light->attenuation), LONGEST_REACH)
                                : LONGEST_REACH;
}

DioEnvironment dio_environment_get_default (void) {
  return (DioEnvironment){ .sky = { DIO_DEFAULT_SKY },
                           .horizon = { DIO_DEFAULT_HORIZON },
                           .ground = { DIO_DEFAULT_GROUND },
                           .ambient = { DIO_DEFAULT_AMBIENT },
                           .ambient_intensity = DIO_DEFAULT_AMBIENT_INTENSITY,
                           .exposure = 1 };
}
