/* Where records and component states are stored. */
#include "scene/scene-private.h"
#include "types/type-private.h"

#include <string.h>

DioSlots dio_slots_new (gsize record_size) {
  return (DioSlots){ g_array_new (FALSE, TRUE, (guint) record_size), DIO_NO_SLOT };
}

static DioRecord *record_at (const DioSlots *slots, guint32 slot) {
  return (DioRecord *) (slots->records->data +
                        (gsize) slot * g_array_get_element_size (slots->records));
}

static DioFamily *get_family (DioScene *scene, const DioObject *object) {
  if (object->index >= scene->families->len)
    g_array_set_size (scene->families, scene->document->n_indices);
  return &g_array_index (scene->families, DioFamily, object->index);
}

static void note_recount (DioScene *scene, DioFamily *family) {
  if (family->recounted || scene->recounted == NULL)
    return;
  family->recounted = TRUE;
  g_ptr_array_add (scene->recounted, dio_object_ref (family->object));
}

guint32 dio_scene_get_first_of (const DioScene *scene, const DioObject *object) {
  const DioFamily *family = object->index < scene->families->len
                                ? &g_array_index (scene->families, DioFamily, object->index)
                                : NULL;
  return family != NULL && family->object != NULL ? family->first : DIO_NO_SLOT;
}

guint32 dio_slots_take (DioScene *scene, DioSlots *slots, DioObject *object) {
  guint32 slot = slots->first_free;
  if (slot != DIO_NO_SLOT) {
    slots->first_free = record_at (slots, slot)->next;
  } else {
    slot = slots->records->len;
    g_array_set_size (slots->records, slot + 1);
  }
  DioRecord *record = record_at (slots, slot);
  *record = (DioRecord){ record->generation + 1, DIO_NO_SLOT, DIO_NO_SLOT, object };
  if (object == NULL)
    return slot;
  DioFamily *family = get_family (scene, object);
  if (family->object == NULL) {
    family->object = dio_object_ref (object);
  } else {
    record->next = family->first;
    record_at (slots, family->first)->previous = slot;
  }
  family->first = slot;
  note_recount (scene, family);
  return slot;
}

void dio_slots_release (DioScene *scene, DioSlots *slots, guint32 slot) {
  DioRecord *record = record_at (slots, slot);
  DioFamily *family = get_family (scene, record->object);
  note_recount (scene, family);
  *(record->previous != DIO_NO_SLOT ? &record_at (slots, record->previous)->next : &family->first) =
      record->next;
  if (record->next != DIO_NO_SLOT)
    record_at (slots, record->next)->previous = record->previous;
  if (family->first == DIO_NO_SLOT)
    g_clear_pointer (&family->object, dio_object_unref);
  const guint32 generation = record->generation + 1;
  memset (record, 0, g_array_get_element_size (slots->records));
  *record = (DioRecord){ .generation = generation, .next = slots->first_free };
  slots->first_free = slot;
}

const DioPool *dio_scene_peek_pool (const DioScene *scene, const DioType *type) {
  static const DioPool empty;
  const guint index = dio_type_get_index (type);
  return index < scene->pools->len ? &g_array_index (scene->pools, DioPool, index) : &empty;
}

void dio_pool_clear (gpointer data) {
  DioPool *pool = data;
  g_free (pool->states);
  g_free (pool->properties);
  g_free (pool->entities);
  g_free (pool->instances);
}

void *dio_scene_get_row_state (const DioScene *scene, const DioInstanceRecord *instance) {
  const DioType *type = instance->data->type;
  return type->state_size > 0
             ? dio_scene_peek_pool (scene, type)->states + instance->row * type->state_size
             : NULL;
}

void dio_scene_add_row (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioType *type = instance->data->type;
  const guint index = dio_type_get_index (type);
  if (index >= scene->pools->len)
    g_array_set_size (scene->pools, index + 1);
  DioPool *pool = &g_array_index (scene->pools, DioPool, index);
  if (pool->length == pool->capacity) {
    pool->capacity = MAX (8, pool->capacity * 2);
    pool->states = g_realloc_n (pool->states, pool->capacity, type->state_size);
    pool->properties = g_renew (const void *, pool->properties, pool->capacity);
    pool->entities = g_renew (DioEntity, pool->entities, pool->capacity);
    pool->instances = g_renew (DioInstance, pool->instances, pool->capacity);
  }
  instance->row = pool->length++;
  pool->properties[instance->row] = instance->data->properties;
  pool->entities[instance->row] = dio_scene_entity_handle (scene, instance->entity);
  pool->instances[instance->row] = dio_scene_instance_handle (scene, slot);
  if (type->state_size > 0)
    memset (pool->states + instance->row * type->state_size, 0, type->state_size);
}

void dio_scene_remove_row (DioScene *scene, guint32 slot) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const gsize size = instance->data->type->state_size;
  DioPool *pool = &g_array_index (scene->pools, DioPool, dio_type_get_index (instance->data->type));
  const guint row = instance->row, last = --pool->length;
  if (row != last) {
    pool->properties[row] = pool->properties[last];
    pool->entities[row] = pool->entities[last];
    pool->instances[row] = pool->instances[last];
    if (size > 0)
      memcpy (pool->states + row * size, pool->states + last * size, size);
    dio_scene_instance_at (scene, pool->instances[row].slot)->row = row;
  }
  instance->row = DIO_NO_SLOT;
}
