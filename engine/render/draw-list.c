/* A list's items: what each looks like, whose it is, and where it stands. */
#include "render/draw-list-private.h"

#include "render/deformers-private.h"
#include "render/plan-private.h"
#include "scene/transform.h"

G_STATIC_ASSERT (sizeof (DioPlacement) == 64);
G_STATIC_ASSERT (sizeof (DioLook) == sizeof (gpointer) + sizeof (DioSurface) + 8);

static guint hash_look (gconstpointer look) {
  guint32 words[sizeof (DioLook) / 4], hash = 0;
  DioLook plain = *(const DioLook *) look;
  plain.surface.details = NULL;
  memcpy (words, &plain, sizeof words);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    hash = (hash ^ words[i] ^ (hash >> 15)) * 16777619U;
  return hash;
}

/* Equal values in other bytes, such as 0 and -0, only cost a batch. */
static gboolean bytes_equal (gconstpointer a, gconstpointer b, gsize size) {
  return memcmp (a, b, size) == 0;
}

static gboolean looks_equal (gconstpointer a, gconstpointer b) {
  const DioSurfaceDetails *one = ((const DioLook *) a)->surface.details;
  const DioSurfaceDetails *other = ((const DioLook *) b)->surface.details;
  if (one == NULL || other == NULL)
    return bytes_equal (a, b, sizeof (DioLook));
  DioLook same = *(const DioLook *) b;
  same.surface.details = one;
  return bytes_equal (a, &same, sizeof same) && bytes_equal (one, other, sizeof *one);
}

static void free_batch (gpointer data) {
  DioBatch *batch = data;
  dio_deformable_free (batch->deformable);
  dio_mesh_unref (batch->look.mesh);
  for (guint map = 0; map < DIO_N_MAPS; map++)
    dio_image_unref (batch->look.surface.maps[map]);
  dio_image_unref (batch->details.occlusion);
  dio_shading_unref (batch->look.surface.shading);
  g_free (batch);
}

static void clear_item (gpointer item) {
  g_free (((DioItem *) item)->local);
}

DioDrawList *dio_draw_list_new (DioScene *scene) {
  DioDrawList *list = g_new0 (DioDrawList, 1);
  list->scene = scene;
  list->slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  list->animated = g_array_new (FALSE, FALSE, sizeof (guint32));
  list->shy_types = g_ptr_array_new ();
  list->batches = g_ptr_array_new_with_free_func (free_batch);
  list->batch_of_look = g_hash_table_new (hash_look, looks_equal);
  list->items = dio_array_new_full (sizeof (DioItem), clear_item);
  list->placements = g_array_new (FALSE, FALSE, sizeof (DioPlacement));
  list->first_free = DIO_END;
  list->first_of_instance = g_array_new (FALSE, TRUE, sizeof (guint));
  list->first_of_entity = g_array_new (FALSE, TRUE, sizeof (guint));
  list->tree = dio_box_tree_new ();
  list->cameras = g_array_new (FALSE, FALSE, sizeof (DioCamera));
  list->lights = g_array_new (FALSE, FALSE, sizeof (DioLight));
  list->environments = g_array_new (FALSE, FALSE, sizeof (DioSurroundings));
  list->captions = g_array_new (FALSE, FALSE, sizeof (DioCaption));
  list->default_lights = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  return list;
}

void dio_draw_list_free (DioDrawList *list) {
  if (list == NULL)
    return;
  GArray *arrays[] = {
    list->slots,           list->animated, list->items,  list->placements,  list->first_of_instance,
    list->first_of_entity, list->cameras,  list->lights, list->environments
  };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_array_unref (list->captions);
  g_array_unref (list->default_lights);
  g_ptr_array_unref (list->shy_types);
  g_clear_pointer (&list->deformers, dio_deformers_free);
  g_clear_pointer (&list->plan, dio_plan_free);
  dio_box_tree_free (list->tree);
  g_hash_table_unref (list->batch_of_look);
  g_ptr_array_unref (list->batches);
  g_free (list);
}

void dio_draw_list_set_hidden_func (DioDrawList *list, DioEntityFunc func, gpointer user_data) {
  list->collected &= func == NULL && list->is_hidden == NULL;
  list->is_hidden = func;
  list->hidden_data = user_data;
}

const DioMesh *dio_mesh_get_square (void) {
  static const guint32 indices[] = { 0, 1, 2, 2, 1, 3 };
  static const DioMesh *square;
  if (g_once_init_enter (&square)) {
    DioVertex vertices[4];
    for (guint i = 0; i < 4; i++) {
      const float x = i & 1U, y = i >> 1U;
      vertices[i] = (DioVertex){ { x, y, 0 }, { 1, 1, 1, 1 }, { 0, 0, 1 }, { x, y } };
    }
    const DioMesh description = { vertices, indices, 4, 6, .cull = DIO_CULL_NONE };
    g_once_init_leave (&square, dio_mesh_new (&description, NULL));
  }
  return square;
}

static gboolean needs_blending (const DioMesh *mesh, const DioSurface *surface) {
  const DioImage *map = surface->maps[DIO_MAP_COLOR];
  if (surface->shading != NULL)
    return surface->shading->blend != DIO_NAP_OPAQUE ||
           !dio_shading_writes_depth (surface->shading);
  if (surface->blend == DIO_BLEND_ADDITIVE ||
      surface->flags & (DIO_SURFACE_NO_DEPTH_TEST | DIO_SURFACE_NO_DEPTH_WRITE))
    return TRUE;
  return surface->blend == DIO_BLEND_AUTO &&
         (surface->color[3] < 1 || mesh->translucent || (map != NULL && map->translucent));
}

static DioBatch *get_batch (DioDrawList *list, const DioLook *look) {
  if (list->last_batch != NULL && looks_equal (&list->last_batch->look, look))
    return list->last_batch;
  DioBatch *batch = g_hash_table_lookup (list->batch_of_look, look);
  if (batch == NULL) {
    batch = g_new (DioBatch, 1);
    *batch = (DioBatch){ .look = *look, .index = list->batches->len };
    dio_mesh_ref (look->mesh);
    dio_shading_ref (look->surface.shading);
    batch->deformable = dio_deformable_new (look->mesh);
    for (guint map = 0; map < DIO_N_MAPS; map++)
      if (look->surface.maps[map] != NULL)
        dio_image_ref (look->surface.maps[map]);
    if (look->surface.details != NULL) {
      batch->details = *look->surface.details;
      batch->look.surface.details = &batch->details;
    }
    if (batch->details.occlusion != NULL)
      dio_image_ref (batch->details.occlusion);
    g_ptr_array_add (list->batches, batch);
    g_hash_table_insert (list->batch_of_look, &batch->look, batch);
  }
  list->last_batch = batch;
  return batch;
}

void dio_draw_list_drop_empty_batches (DioDrawList *list) {
  for (guint i = list->has_empty_batch ? list->batches->len : 0; i-- > 0;) {
    const DioBatch *batch = list->batches->pdata[i];
    if (batch->length > 0)
      continue;
    g_hash_table_remove (list->batch_of_look, &batch->look);
    ((DioBatch *) list->batches->pdata[list->batches->len - 1])->index = i;
    g_ptr_array_remove_index_fast (list->batches, i);
    list->last_batch = NULL;
  }
  list->has_empty_batch = FALSE;
}

static DioItem *item_at (const DioDrawList *list, guint index) {
  return &g_array_index (list->items, DioItem, index);
}

/* Makes `index` the first of a chain, and returns what was. */
static guint lead_chain (GArray *table, guint32 slot, guint index) {
  if (slot >= table->len)
    g_array_set_size (table, MAX (slot + 1, table->len * 2));
  const guint old = g_array_index (table, guint, slot) - 1;
  g_array_index (table, guint, slot) = index + 1;
  return old;
}

static guint take_index (DioDrawList *list, DioItem item) {
  const guint index = list->first_free != DIO_END ? list->first_free : list->items->len;
  if (index < list->items->len) {
    list->first_free = item_at (list, index)->next_of_instance;
  } else {
    g_array_set_size (list->items, index + 1);
    g_array_set_size (list->placements, index + 1);
  }
  item.next_of_instance = lead_chain (list->first_of_instance, item.instance.slot, index);
  item.previous = DIO_END;
  item.next = lead_chain (list->first_of_entity, item.entity.slot, index);
  if (item.next != DIO_END)
    item_at (list, item.next)->previous = index;
  *item_at (list, index) = item;
  item.batch->length++;
  list->n_items++;
  return index;
}

void dio_draw_list_drop_items (DioDrawList *list, guint32 slot) {
  guint index = slot < list->first_of_instance->len
                    ? lead_chain (list->first_of_instance, slot, DIO_END)
                    : DIO_END;
  while (index != DIO_END) {
    const DioItem item = *item_at (list, index);
    if (item.previous != DIO_END)
      item_at (list, item.previous)->next = item.next;
    else
      lead_chain (list->first_of_entity, item.entity.slot, item.next);
    if (item.next != DIO_END)
      item_at (list, item.next)->previous = item.previous;
    list->has_empty_batch |= --item.batch->length == 0;
    g_free (item.local);
    *item_at (list, index) = (DioItem){ .next_of_instance = list->first_free };
    dio_box_tree_set (list->tree, index, &DIO_BOUNDS_EMPTY);
    list->first_free = index;
    list->n_items--;
    list->items_changed = TRUE;
    index = item.next_of_instance;
  }
}

static guint quantize (float share, guint most) {
  return share > 0 ? (guint) (MIN (share, 1) * most + 0.5F) : 0;
}

void dio_draw_list_add (DioDrawList *list, const DioDrawable *drawable) {
  static const float whole[4] = { 0, 0, 1, 1 };
  DioLook look = { .mesh = drawable->mesh != NULL ? drawable->mesh : dio_mesh_get_square (),
                   .surface = drawable->surface != NULL ? *drawable->surface : DIO_SURFACE_DEFAULT,
                   .facing = drawable->facing,
                   .solid = drawable->solid != FALSE };
  if (look.mesh->n_indices == 0 || dio_look_get_cull (&look) == DIO_CULL_ALL ||
      (list->is_hidden != NULL &&
       list->is_hidden (list->scene, drawable->entity, list->hidden_data)))
    return;
  if (list->shaders_off && look.surface.shading != NULL &&
      !look.surface.shading->shader->is_built_in)
    look.surface.shading = NULL;
  look.blended = drawable->layered || needs_blending (look.mesh, &look.surface);

  DioPlacement placement = { 0 };
  const float *cell = drawable->cell != NULL ? drawable->cell : whole;
  for (guint i = 0; i < 4; i++) {
    placement.color[i] = quantize (look.surface.color[i], G_MAXUINT8);
    placement.cell[i] = quantize (cell[i], G_MAXUINT16);
    look.surface.color[i] = 0;
  }
  DioItem item = { list->drawing, drawable->entity, get_batch (list, &look),
                   .order = drawable->order };
  if (drawable->local != NULL) {
    item.local = g_new (DioAffine, 1);
    *item.local = dio_affine_from_matrix (drawable->local);
  }
  const guint index = take_index (list, item);
  g_array_index (list->placements, DioPlacement, index) = placement;
  dio_draw_list_move_item (list, index);
}

static DioAffine add_local (const DioItem *item, const DioAffine *world) {
  return item->local != NULL ? dio_affine_multiply (world, item->local) : *world;
}

/* Around everything that `box` can cover as it turns about the origin of `world`. */
static DioBounds sweep (const DioBounds *box, const DioAffine *world) {
  DioBounds swept;
  vec3 reach;
  if (dio_bounds_is_empty (box))
    return *box;
  for (guint axis = 0; axis < 3; axis++)
    reach[axis] =
        MAX (box->max[axis] - world->rows[axis][3], world->rows[axis][3] - box->min[axis]);
  for (guint axis = 0; axis < 3; axis++) {
    swept.min[axis] = world->rows[axis][3] - glm_vec3_norm (reach);
    swept.max[axis] = world->rows[axis][3] + glm_vec3_norm (reach);
  }
  return swept;
}

static DioAffine get_subtree_frame (const DioDrawList *list) {
  mat4 parent, inverse;
  memcpy (parent,
          dio_entity_get_world (list->scene, dio_entity_get_parent (list->scene, list->only)),
          sizeof parent);
  glm_mat4_inv (parent, inverse);
  return dio_affine_from_matrix ((const float *) inverse);
}

void dio_draw_list_move_item (DioDrawList *list, guint index) {
  const DioBatch *batch = item_at (list, index)->batch;
  if (batch->deformable == NULL || !dio_draw_list_doubt_deformation (list, index))
    dio_draw_list_put_item (list, index, NULL, &batch->look.mesh->bounds);
}

void dio_draw_list_put_item (DioDrawList *list, guint index, const DioAffine *space,
                             const DioBounds *bounds) {
  const DioItem *item = item_at (list, index);
  const DioLook *look = &item->batch->look;
  DioPlacement *placement = &g_array_index (list->placements, DioPlacement, index);
  DioAffine world =
      space != NULL ? *space
                    : dio_affine_from_matrix (list->scene != NULL
                                                  ? dio_entity_get_world (list->scene, item->entity)
                                                  : (const float *) GLM_MAT4_IDENTITY);
  if (DIO_HANDLE_IS_SET (list->only)) {
    const DioAffine frame = get_subtree_frame (list);
    world = dio_affine_multiply (&frame, &world);
  }
  placement->world = add_local (item, &world);
  placement->mirrored = dio_affine_is_mirrored (&placement->world);
  DioBounds box = dio_bounds_transform (bounds, &placement->world);
  if (look->facing != DIO_FACING_WORLD) {
    /* The local matrix has to wait for the turn, which depends on the view. */
    placement->world = world;
    box = sweep (&box, &world);
  }
  dio_box_tree_set (list->tree, index, &box);
  list->items_changed = TRUE;
}

DioPlacement dio_draw_list_place (const DioDrawList *list, guint item, const DioView *view) {
  DioPlacement placement = g_array_index (list->placements, DioPlacement, item);
  const DioItem *source = dio_draw_list_get_item (list, item);
  const DioFacing facing = source->batch->look.facing;
  if (facing == DIO_FACING_WORLD)
    return placement;
  float turn[16];
  memcpy (turn, view->camera, sizeof turn);
  if (facing == DIO_FACING_UPRIGHT)
    dio_matrix_look (GLM_VEC3_ZERO, (vec3){ turn[2], 0, -turn[0] }, turn);
  DioAffine world = placement.world;
  for (guint column = 0; column < 3; column++) {
    const float scale = glm_vec3_norm (
        (vec3){ world.rows[0][column], world.rows[1][column], world.rows[2][column] });
    for (guint row = 0; row < 3; row++)
      world.rows[row][column] = turn[4 * column + row] * scale;
  }
  placement.world = add_local (source, &world);
  placement.mirrored = dio_affine_is_mirrored (&placement.world);
  return placement;
}
