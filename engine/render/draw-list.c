/* Collects what the hooks draw into batches, and keeps it where the entities stand. */
#include "render/draw-list-private.h"

#include "scene/transform.h"

G_STATIC_ASSERT (sizeof (DioPlacement) == 64);
G_STATIC_ASSERT (sizeof (DioLook) == sizeof (gpointer) + sizeof (DioSurface) + 8);

static guint hash_look (gconstpointer look) {
  guint32 words[sizeof (DioLook) / 4], hash = 0;
  memcpy (words, look, sizeof words);
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    hash = (hash ^ words[i] ^ (hash >> 15)) * 16777619U;
  return hash;
}

static gboolean looks_equal (gconstpointer a, gconstpointer b) {
  return memcmp (a, b, sizeof (DioLook)) == 0;
}

static void free_batch (gpointer data) {
  DioBatch *batch = data;
  dio_mesh_unref (batch->look.mesh);
  for (guint map = 0; map < DIO_N_MAPS; map++)
    dio_image_unref (batch->look.surface.maps[map]);
  g_free (batch);
}

DioDrawList *dio_draw_list_new (DioScene *scene) {
  DioDrawList *list = g_new0 (DioDrawList, 1);
  list->scene = scene;
  list->batches = g_ptr_array_new_with_free_func (free_batch);
  list->batch_of_look = g_hash_table_new (hash_look, looks_equal);
  list->items = g_array_new (FALSE, FALSE, sizeof (DioItem));
  list->placements = g_array_new (FALSE, FALSE, sizeof (DioPlacement));
  list->boxes = g_array_new (FALSE, FALSE, sizeof (DioBounds));
  list->locals = g_array_new (FALSE, FALSE, sizeof (DioAffine));
  list->cameras = g_array_new (FALSE, FALSE, sizeof (DioCamera));
  list->lights = g_array_new (FALSE, FALSE, sizeof (DioLight));
  list->ranks = g_array_new (FALSE, TRUE, sizeof (guint));
  list->first_item = g_array_new (FALSE, TRUE, sizeof (guint));
  list->next_item = g_array_new (FALSE, TRUE, sizeof (guint));
  return list;
}

void dio_draw_list_free (DioDrawList *list) {
  if (list == NULL)
    return;
  GArray *arrays[] = { list->items,  list->placements, list->boxes,
                       list->locals, list->cameras,    list->lights,
                       list->ranks,  list->first_item, list->next_item };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_unref (arrays[i]);
  g_hash_table_unref (list->batch_of_look);
  g_ptr_array_unref (list->batches);
  g_free (list);
}

void dio_draw_list_set_hidden_func (DioDrawList *list, DioEntityFunc func, gpointer user_data) {
  list->is_hidden = func;
  list->hidden_data = user_data;
  list->collected = FALSE;
}

static const DioMesh *make_square (void) {
  static const guint32 indices[] = { 0, 1, 2, 2, 1, 3 };
  DioVertex vertices[4];
  for (guint i = 0; i < 4; i++) {
    const float x = i & 1U, y = i >> 1U;
    vertices[i] = (DioVertex){ { x, y, 0 }, { 1, 1, 1, 1 }, { 0, 0, 1 }, { x, y } };
  }
  return dio_mesh_new (&(DioMesh){ vertices, indices, 4, 6, .cull = DIO_CULL_NONE }, NULL);
}

static const DioMesh *get_square (void) {
  static const DioMesh *square;
  if (g_once_init_enter (&square))
    g_once_init_leave (&square, make_square ());
  return square;
}

static gboolean needs_blending (const DioMesh *mesh, const DioSurface *surface) {
  const DioImage *map = surface->maps[DIO_MAP_COLOR];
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
    for (guint map = 0; map < DIO_N_MAPS; map++)
      if (look->surface.maps[map] != NULL)
        dio_image_ref (look->surface.maps[map]);
    g_ptr_array_add (list->batches, batch);
    g_hash_table_insert (list->batch_of_look, &batch->look, batch);
  }
  list->last_batch = batch;
  return batch;
}

static gboolean is_left_out (const DioDrawList *list, DioEntity entity) {
  if (list->is_hidden != NULL && list->is_hidden (list->scene, entity, list->hidden_data))
    return TRUE;
  if (!DIO_HANDLE_IS_SET (list->only))
    return FALSE;
  while (DIO_HANDLE_IS_SET (entity) && !DIO_HANDLE_EQUAL (entity, list->only))
    entity = dio_entity_get_parent (list->scene, entity);
  return !DIO_HANDLE_IS_SET (entity);
}

static guint quantize (float share, guint most) {
  return share > 0 ? (guint) (MIN (share, 1) * most + 0.5F) : 0;
}

void dio_draw_list_add (DioDrawList *list, const DioDrawable *drawable) {
  static const float whole[4] = { 0, 0, 1, 1 };
  DioLook look = { .mesh = drawable->mesh != NULL ? drawable->mesh : get_square (),
                   .surface = drawable->surface != NULL ? *drawable->surface : DIO_SURFACE_DEFAULT,
                   .facing = drawable->facing,
                   .solid = drawable->solid != FALSE };
  if (look.mesh->n_indices == 0 || dio_look_get_cull (&look) == DIO_CULL_ALL ||
      is_left_out (list, drawable->entity))
    return;
  look.blended = drawable->layered || needs_blending (look.mesh, &look.surface);

  DioItem item = { drawable->instance, drawable->entity, .order = drawable->order };
  const float *cell = drawable->cell != NULL ? drawable->cell : whole;
  for (guint i = 0; i < 4; i++) {
    item.color[i] = quantize (look.surface.color[i], G_MAXUINT8);
    item.cell[i] = quantize (cell[i], G_MAXUINT16);
    look.surface.color[i] = 0;
  }
  if (drawable->local != NULL) {
    const DioAffine local = dio_affine_from_matrix (drawable->local);
    g_array_append_val (list->locals, local);
    item.local = list->locals->len;
  }
  DioBatch *batch = get_batch (list, &look);
  batch->length++;
  item.batch = batch->index;
  g_array_append_val (list->items, item);
}

void dio_draw_list_add_camera (DioDrawList *list, const DioCamera *camera) {
  g_array_append_vals (list->cameras, camera, 1);
}

void dio_draw_list_add_light (DioDrawList *list, const DioLight *light) {
  if (!DIO_HANDLE_IS_SET (list->only))
    g_array_append_vals (list->lights, light, 1);
}

void dio_draw_list_add_environment (DioDrawList *list, DioEntity entity,
                                    const DioEnvironment *environment) {
  const DioEntity rival = list->environment_entity;
  if (DIO_HANDLE_IS_SET (list->only) ||
      (DIO_HANDLE_IS_SET (rival) &&
       dio_draw_list_get_rank (list, rival) <= dio_draw_list_get_rank (list, entity)))
    return;
  list->environment = *environment;
  list->environment_entity = entity;
}

void dio_draw_list_mark_animated (DioDrawList *list) {
  list->animated = TRUE;
}

static guint get_component_index (const DioScene *scene, DioEntity entity, DioInstance component) {
  guint index = dio_entity_get_n_components (scene, entity);
  while (index > 0 && dio_entity_get_component (scene, entity, index - 1).slot != component.slot)
    index--;
  return index;
}

/* Cameras and lights both begin with their instance. */
static int compare_components (gconstpointer a, gconstpointer b, gpointer data) {
  DioDrawList *list = data;
  const DioInstance first = *(const DioInstance *) a, second = *(const DioInstance *) b;
  const DioEntity one = dio_instance_get_entity (list->scene, first);
  const DioEntity other = dio_instance_get_entity (list->scene, second);
  if (DIO_HANDLE_EQUAL (one, other))
    return (int) get_component_index (list->scene, one, first) -
           (int) get_component_index (list->scene, one, second);
  return (int) dio_draw_list_get_rank (list, one) - (int) dio_draw_list_get_rank (list, other);
}

static void run_hooks (DioDrawList *list) {
  GArray *arrays[] = { list->items, list->locals,     list->cameras,  list->lights,
                       list->ranks, list->first_item, list->next_item };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_array_set_size (arrays[i], 0);
  g_hash_table_remove_all (list->batch_of_look);
  g_ptr_array_set_size (list->batches, 0);
  list->last_batch = NULL;
  list->environment_entity = (DioEntity){ 0 };
  list->animated = FALSE;

  guint n_types;
  const DioType *const *types = dio_types_list (&n_types);
  for (guint i = 0; i < n_types; i++) {
    if (types[i]->draw == NULL)
      continue;
    const DioSpan span = dio_scene_get_span (list->scene, types[i]);
    if (span.length > 0)
      types[i]->draw (list->scene, &span, list);
  }
  g_array_sort_with_data (list->cameras, compare_components, list);
  g_array_sort_with_data (list->lights, compare_components, list);
}

/* A counting sort. */
static void group_items (DioDrawList *list) {
  if (list->batches->len < 2)
    return;
  g_autofree DioItem *unsorted = g_memdup2 (list->items->data, list->items->len * sizeof (DioItem));
  guint first = 0;
  for (guint i = 0; i < list->batches->len; i++) {
    DioBatch *batch = g_ptr_array_index (list->batches, i);
    batch->first = first;
    first += batch->length;
    batch->length = 0;
  }
  for (guint i = 0; i < list->items->len; i++) {
    DioBatch *batch = g_ptr_array_index (list->batches, unsorted[i].batch);
    g_array_index (list->items, DioItem, batch->first + batch->length++) = unsorted[i];
  }
}

static DioAffine add_local (const DioDrawList *list, const DioItem *item, const DioAffine *world) {
  if (item->local == 0)
    return *world;
  return dio_affine_multiply (world, &g_array_index (list->locals, DioAffine, item->local - 1));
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

static void place_items (DioDrawList *list) {
  const DioAffine identity = dio_affine_from_matrix ((const float *) GLM_MAT4_IDENTITY);
  const gboolean reframed = DIO_HANDLE_IS_SET (list->only);
  const DioAffine frame = reframed ? get_subtree_frame (list) : identity;
  g_array_set_size (list->placements, list->items->len);
  g_array_set_size (list->boxes, list->items->len);
  list->bounds = DIO_BOUNDS_EMPTY;
  for (guint i = 0; i < list->items->len; i++) {
    const DioItem *item = dio_draw_list_get_item (list, i);
    const DioLook *look = &dio_draw_list_get_batch (list, item->batch)->look;
    DioPlacement *placement = &g_array_index (list->placements, DioPlacement, i);
    DioBounds *box = &g_array_index (list->boxes, DioBounds, i);
    DioAffine world = identity;
    if (list->scene != NULL)
      world = dio_affine_from_matrix (dio_entity_get_world (list->scene, item->entity));
    if (reframed)
      world = dio_affine_multiply (&frame, &world);
    *placement = (DioPlacement){ .world = add_local (list, item, &world) };
    placement->mirrored = dio_affine_is_mirrored (&placement->world);
    memcpy (placement->color, item->color, sizeof item->color);
    memcpy (placement->cell, item->cell, sizeof item->cell);
    *box = dio_bounds_transform (&look->mesh->bounds, &placement->world);
    if (look->facing != DIO_FACING_WORLD) {
      /* The local matrix has to wait for the turn, which depends on the view. */
      placement->world = world;
      *box = sweep (box, &world);
    }
    dio_bounds_add (&list->bounds, box);
  }
}

DioPlacement dio_draw_list_place (const DioDrawList *list, guint item, const DioView *view) {
  DioPlacement placement = g_array_index (list->placements, DioPlacement, item);
  const DioItem *source = dio_draw_list_get_item (list, item);
  const DioFacing facing = dio_draw_list_get_batch (list, source->batch)->look.facing;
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
  placement.world = add_local (list, source, &world);
  placement.mirrored = dio_affine_is_mirrored (&placement.world);
  return placement;
}

void dio_draw_list_update (DioDrawList *list) {
  static gssize last_serial;
  gboolean changed = !list->collected, moved = FALSE;
  if (list->scene != NULL) {
    const guint64 content = dio_scene_get_content_serial (list->scene);
    const guint64 motion = dio_scene_get_motion_serial (list->scene);
    const double time = dio_scene_get_time (list->scene);
    changed |= content != list->content_serial || (list->animated && time != list->time);
    moved = motion != list->motion_serial;
    list->content_serial = content;
    list->motion_serial = motion;
    list->time = time;
    if (changed)
      run_hooks (list);
  }
  if (!changed && !moved)
    return;
  if (changed)
    group_items (list);
  place_items (list);
  list->collected = TRUE;
  list->serial = g_atomic_pointer_add (&last_serial, 1) + 1;
}
