/* Where records are stored, and how the instances of one object are chained. */
#include "scene/scene-private.h"

static DioRecord *record_at (const DioSlots *slots, guint32 slot) {
  return (DioRecord *) (slots->records + slot * slots->record_size);
}

DioFamily *dio_scene_find_family (DioScene *scene, const DioObject *object) {
  if (object == NULL || object->index == DIO_END)
    return NULL;
  if (object->index >= scene->families->len)
    g_array_set_size (scene->families, scene->document->n_indices);
  return &g_array_index (scene->families, DioFamily, object->index);
}

static const DioFamily *peek_family (const DioScene *scene, const DioObject *object) {
  static const DioFamily none;
  return object->index < scene->families->len
             ? &g_array_index (scene->families, DioFamily, object->index)
             : &none;
}

static void note_recount (DioScene *scene, DioFamily *family) {
  if (family->recounted || scene->recounted == NULL)
    return;
  family->recounted = TRUE;
  g_ptr_array_add (scene->recounted, dio_object_ref (family->object));
}

guint32 dio_scene_get_first_of (const DioScene *scene, const DioObject *object) {
  const DioFamily *family = peek_family (scene, object);
  return family->length > 0 ? family->first : DIO_NO_SLOT;
}

guint32 dio_scene_count_of (const DioScene *scene, const DioObject *object) {
  return peek_family (scene, object)->length;
}

void dio_slots_reserve (DioSlots *slots, guint32 capacity) {
  if (capacity <= slots->capacity)
    return;
  slots->capacity = (capacity + DIO_BLOCK_SLOTS - 1) / DIO_BLOCK_SLOTS * DIO_BLOCK_SLOTS;
  slots->records =
      dio_array_grow (slots->records, slots->length, slots->capacity, slots->record_size);
}

static guint32 append_slot (DioSlots *slots) {
  if (slots->length == slots->capacity)
    dio_slots_reserve (slots, MAX (1, slots->capacity * 2));
  memset (record_at (slots, slots->length), 0, slots->record_size);
  return slots->length++;
}

guint32 dio_slots_take (DioScene *scene, DioSlots *slots, DioObject *object) {
  guint32 slot = slots->first_free;
  if (slot != DIO_NO_SLOT)
    slots->first_free = record_at (slots, slot)->next;
  else
    slot = append_slot (slots);
  slots->n_taken++;
  DioRecord *record = record_at (slots, slot);
  *record = (DioRecord){ record->generation + 1, DIO_NO_SLOT, DIO_NO_SLOT, object };
  DioFamily *family = dio_scene_find_family (scene, object);
  if (family == NULL)
    return slot;
  if (family->length++ == 0) {
    family->object = dio_object_ref (object);
  } else {
    record->next = family->first;
    record_at (slots, family->first)->previous = slot;
  }
  family->first = slot;
  note_recount (scene, family);
  return slot;
}

static void leave_family (DioScene *scene, const DioSlots *slots, const DioRecord *record) {
  DioFamily *family = dio_scene_find_family (scene, record->object);
  if (family == NULL)
    return;
  note_recount (scene, family);
  *(record->previous != DIO_NO_SLOT ? &record_at (slots, record->previous)->next : &family->first) =
      record->next;
  if (record->next != DIO_NO_SLOT)
    record_at (slots, record->next)->previous = record->previous;
  if (--family->length == 0)
    g_clear_pointer (&family->object, dio_object_unref);
}

void dio_slots_release (DioScene *scene, DioSlots *slots, guint32 slot) {
  DioRecord *record = record_at (slots, slot);
  leave_family (scene, slots, record);
  /* Living generations are odd. When they wrap around, a free slot must not match { 0 }. */
  const guint32 generation = record->generation == G_MAXUINT32 ? 2 : record->generation + 1;
  memset (record, 0, slots->record_size);
  *record = (DioRecord){ .generation = generation, .next = slots->first_free };
  slots->first_free = slot;
  slots->n_taken--;
}

DioEntityExtra *dio_entity_ensure_extra (DioEntityRecord *entity) {
  if (entity->extra == NULL)
    entity->extra = g_memdup2 (&(DioEntityExtra){ .scale = { 1, 1, 1 } }, sizeof *entity->extra);
  return entity->extra;
}

DioInstanceExtra *dio_instance_ensure_extra (DioInstanceRecord *instance) {
  if (instance->extra == NULL)
    instance->extra = g_new0 (DioInstanceExtra, 1);
  return instance->extra;
}
