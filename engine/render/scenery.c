/* Surroundings for a template that shows by itself: light, and items that belong to no instance. */
#include "render/deformers-private.h"
#include "render/draw-list-internal.h"

void dio_draw_list_keep_default_light (DioDrawList *list) {
  list->keeps_default_light = TRUE;
}

static void copy_item (DioDrawList *to, DioEntity entity, const DioDrawList *from, guint index,
                       const DioPlacement *placement) {
  const DioItem *item = dio_draw_list_get_item (from, index);
  const DioDeformation *deformation = dio_draw_list_get_deformation (from, index);
  const guint n_before = to->n_items;
  const DioLook *look = &item->batch->look;
  DioSurface surface = look->surface;
  float cell[4], world[16] = { [15] = 1 };
  for (guint i = 0; i < 4; i++) {
    surface.color[i] = (float) placement->color[i] / G_MAXUINT8;
    cell[i] = (float) placement->cell[i] / G_MAXUINT16;
    for (guint row = 0; row < 3; row++)
      world[4 * i + row] = placement->world.rows[row][i];
  }
  dio_draw_list_add (to, &(DioDrawable){ .entity = entity,
                                         .mesh = look->mesh,
                                         .surface = &surface,
                                         .local = world,
                                         .cell = cell,
                                         .layered = look->blended,
                                         .order = item->order,
                                         .solid = look->solid });
  if (deformation != NULL && to->n_items > n_before)
    dio_draw_list_freeze (to, dio_draw_list_get_first_item (to, entity.slot), deformation);
}

static gboolean lies_in (const DioScene *scene, DioEntity entity, DioEntity top) {
  while (DIO_HANDLE_IS_SET (entity) && !DIO_HANDLE_EQUAL (entity, top))
    entity = dio_entity_get_parent (scene, entity);
  return DIO_HANDLE_IS_SET (entity);
}

DioDrawList *dio_draw_list_copy_scenery (DioDrawList *list, const DioView *view,
                                         DioEntity left_out) {
  DioDrawList *scenery = dio_draw_list_new (NULL);
  dio_draw_list_update_for_view (list, view);
  for (guint i = 0; i < list->items->len; i++) {
    const DioItem *item = dio_draw_list_get_item (list, i);
    if (item->batch == NULL || lies_in (list->scene, item->entity, left_out))
      continue;
    const DioPlacement placement = dio_draw_list_place (list, i, view);
    copy_item (scenery, (DioEntity){ 0 }, list, i, &placement);
  }
  return scenery;
}

void dio_draw_list_add_scenery (DioDrawList *list, const DioDrawList *scenery,
                                const float matrix[16]) {
  const DioAffine move = dio_affine_from_matrix (matrix);
  /* Out of the chains of instances, no instance's next drawing drops these items. */
  GArray *chains = list->first_of_instance;
  g_autoptr (GArray) no_chains = list->first_of_instance =
      g_array_new (FALSE, TRUE, sizeof (guint));
  list->drawing = (DioInstance){ 0 };
  for (guint i = 0; i < scenery->items->len; i++) {
    DioPlacement placement = g_array_index (scenery->placements, DioPlacement, i);
    placement.world = dio_affine_multiply (&move, &placement.world);
    copy_item (list, dio_scene_get_root (list->scene), scenery, i, &placement);
  }
  list->first_of_instance = chains;
  list->collected = FALSE;
}
