/* Keeps the states of each type together, so that a hook walks one array. */
#include "scene/scene-private.h"
#include "types/type-private.h"

const DioPool *dio_scene_peek_pool (const DioScene *scene, const DioType *type) {
  static const DioPool empty;
  const guint index = dio_type_get_index (type);
  return index < scene->pools->len ? &g_array_index (scene->pools, DioPool, index) : &empty;
}

DioPool *dio_scene_get_pool (DioScene *scene, const DioType *type) {
  const guint index = dio_type_get_index (type);
  if (index >= scene->pools->len)
    g_array_set_size (scene->pools, index + 1);
  return &g_array_index (scene->pools, DioPool, index);
}

void dio_scene_note_type (DioScene *scene, const DioType *type) {
  /* A new array, since a hook may be going through the old one. */
  GPtrArray *types = g_ptr_array_copy (scene->types, NULL, NULL);
  g_ptr_array_add (types, (gpointer) type);
  g_ptr_array_sort (types, dio_type_compare_order);
  g_ptr_array_add (scene->earlier_types, scene->types);
  scene->types = types;
  g_clear_pointer (&scene->running, g_ptr_array_unref);
}

const DioType *const *dio_scene_list_types (const DioScene *scene, guint *length) {
  *length = scene->types->len;
  return (const DioType *const *) scene->types->pdata;
}

void dio_pool_clear (gpointer data) {
  DioPool *pool = data;
  g_aligned_free (pool->states);
  g_aligned_free (pool->properties);
  g_aligned_free (pool->entities);
  g_aligned_free (pool->instances);
  g_clear_pointer (&pool->pending, g_array_unref);
}

void *dio_scene_get_row_state (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioType *type = instance->data->type;
  return type->state_size > 0
             ? dio_scene_peek_pool (scene, type)->states + instance->row * type->state_size
             : NULL;
}

static gboolean has_twin (const DioScene *scene, const DioInstanceRecord *instance) {
  if (instance->entity == DIO_NO_SLOT)
    return FALSE;
  const DioEntityRecord *entity = dio_scene_entity_at (scene, instance->entity);
  for (guint i = 0; i < entity->n_components; i++) {
    const DioInstanceRecord *sibling = dio_scene_instance_at (scene, entity->components[i]);
    if (sibling->row != DIO_NO_SLOT && sibling->data->type == instance->data->type)
      return TRUE;
  }
  return FALSE;
}

void dio_pool_reserve (DioPool *pool, const DioType *type, guint capacity) {
  if (capacity <= pool->capacity)
    return;
  /* With room to spare, so that the first edit does not have to move them all. */
  pool->capacity = MAX (capacity + capacity / 8, pool->capacity * 2);
  /* The row past the last is where two rows are swapped. */
  const guint n_rows = pool->capacity + 1;
  pool->states = dio_array_grow (pool->states, pool->length, n_rows, type->state_size);
  pool->properties = dio_array_grow (pool->properties, pool->length, n_rows, sizeof (void *));
  pool->entities = dio_array_grow (pool->entities, pool->length, n_rows, sizeof (DioEntity));
  pool->instances = dio_array_grow (pool->instances, pool->length, n_rows, sizeof (DioInstance));
}

void dio_scene_add_row (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioType *type = instance->data->type;
  DioPool *pool = dio_scene_get_pool (scene, type);
  if ((type->flags & DIO_TYPE_PARALLEL) != 0 && !pool->has_twins)
    pool->has_twins = has_twin (scene, instance);
  instance->row = pool->length++;
  pool->properties[instance->row] = instance->data->properties;
  pool->entities[instance->row] = dio_scene_entity_handle (scene, instance->entity);
  pool->instances[instance->row] = dio_scene_instance_handle (scene, slot);
  if (type->state_size > 0)
    memset (pool->states + instance->row * type->state_size, 0, type->state_size);
}

static void move_row (DioScene *scene, DioPool *pool, gsize size, guint from, guint to) {
  if (from == to)
    return;
  pool->properties[to] = pool->properties[from];
  pool->entities[to] = pool->entities[from];
  pool->instances[to] = pool->instances[from];
  if (size > 0)
    memcpy (pool->states + to * size, pool->states + from * size, size);
  dio_scene_instance_at (scene, pool->instances[to].slot)->row = to;
}

void dio_scene_remove_row (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const gsize size = instance->data->type->state_size;
  DioPool *pool = dio_scene_get_pool (scene, instance->data->type);
  guint hole = instance->row;
  if (hole < pool->n_active) {
    move_row (scene, pool, size, --pool->n_active, hole);
    hole = pool->n_active;
  }
  move_row (scene, pool, size, --pool->length, hole);
  instance->row = DIO_NO_SLOT;
  scene->activity_serial++;
}

gboolean dio_scene_activate_row (DioScene *scene, guint32 slot, gboolean active) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const gsize size = instance->data->type->state_size;
  DioPool *pool = dio_scene_get_pool (scene, instance->data->type);
  const guint row = instance->row;
  if ((row < pool->n_active) == active)
    return FALSE;
  const guint border = active ? pool->n_active++ : --pool->n_active;
  if (row != border) {
    move_row (scene, pool, size, border, pool->length);
    move_row (scene, pool, size, row, border);
    move_row (scene, pool, size, pool->length, row);
  }
  scene->activity_serial++;
  return TRUE;
}

DioSpan dio_pool_get_span (const DioPool *pool, const DioType *type, guint first, guint length) {
  if (length == 0)
    return (DioSpan){ 0 };
  return (DioSpan){ length,
                    type->state_size > 0 ? pool->states + first * type->state_size : NULL,
                    pool->properties + first,
                    pool->entities + first,
                    pool->instances + first,
                    type };
}

DioSpan dio_scene_get_span (const DioScene *scene, const DioType *type) {
  if (type == NULL)
    return (DioSpan){ 0 };
  const DioPool *pool = dio_scene_peek_pool (scene, type);
  return dio_pool_get_span (pool, type, 0, pool->n_active);
}

DioSpan dio_instance_get_span (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL || instance->row == DIO_NO_SLOT)
    return (DioSpan){ 0 };
  const DioPool *pool = dio_scene_peek_pool (scene, instance->data->type);
  return dio_pool_get_span (pool, instance->data->type, instance->row,
                            instance->row < pool->n_active);
}
