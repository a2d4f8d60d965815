/* What must hold between the tables of a scene whenever no hook is running. */
#include "scene/scene-private.h"

/* A scene of up to this many records is validated after every change. One of n times as many is
 * validated after every n-th, so that the cost of a change does not grow with the scene. */
#define RECORDS_FOR_EACH_CHANGE 1024

static const DioRecord *record_at (const DioSlots *slots, guint32 slot) {
  g_assert_cmpuint (slot, <, slots->length);
  return (const DioRecord *) (slots->records + slot * slots->record_size);
}

static gboolean is_taken (const DioSlots *slots, guint32 slot) {
  return record_at (slots, slot)->generation % 2 == 1;
}

static void validate_family (const DioScene *scene, const DioSlots *slots, guint32 slot) {
  const DioRecord *record = record_at (slots, slot);
  if (record->object == NULL || record->object->index == DIO_END)
    return;
  if (record->next != DIO_NO_SLOT) {
    g_assert (record_at (slots, record->next)->previous == slot);
    g_assert (record_at (slots, record->next)->object == record->object);
  }
  if (record->previous != DIO_NO_SLOT) {
    g_assert (record_at (slots, record->previous)->next == slot);
    return;
  }
  g_assert (dio_scene_get_first_of (scene, record->object) == slot);
  guint32 length = 0;
  for (guint32 at = slot; at != DIO_NO_SLOT && length <= slots->length; length++)
    at = record_at (slots, at)->next;
  g_assert_cmpuint (length, ==, dio_scene_count_of (scene, record->object));
}

/* Returns how many links lead to the record. */
static guint validate_incoming (const DioScene *scene, const DioSlots *slots, guint32 slot) {
  guint count = 0;
  const DioResolvedLink *previous = NULL;
  for (const DioResolvedLink *link = record_at (slots, slot)->incoming; link != NULL;
       link = link->next) {
    g_assert ((slots == &scene->entities ? link->entity : link->instance) == slot);
    g_assert (link->previous == previous);
    g_assert (link->shared || is_taken (&scene->instances, link->owner));
    previous = link;
    count += !link->shared;
  }
  return count;
}

/* Returns how many links that are not shared lead to its records. */
static guint validate_slots (const DioScene *scene, const DioSlots *slots) {
  guint32 n_taken = 0, n_free = 0;
  guint n_links = 0;
  for (guint32 slot = 0; slot < slots->length; slot++) {
    if (!is_taken (slots, slot))
      continue;
    n_taken++;
    validate_family (scene, slots, slot);
    n_links += validate_incoming (scene, slots, slot);
  }
  for (guint32 slot = slots->first_free; slot != DIO_NO_SLOT;
       slot = record_at (slots, slot)->next) {
    g_assert (!is_taken (slots, slot) && n_free < slots->length);
    n_free++;
  }
  g_assert_cmpuint (n_taken, ==, slots->n_taken);
  g_assert_cmpuint (n_taken + n_free, ==, slots->length);
  return n_links;
}

static void validate_entity (const DioScene *scene, guint32 slot) {
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  for (guint32 i = 0; i < entity->n_children; i++) {
    if (entity->children[i] == DIO_NO_SLOT)
      continue;
    g_assert (is_taken (&scene->entities, entity->children[i]));
    const DioEntityRecord *child = dio_scene_entity_at (scene, entity->children[i]);
    g_assert (child->parent == slot && child->position == i);
  }
  for (guint32 i = 0; i < entity->n_components; i++) {
    g_assert (is_taken (&scene->instances, entity->components[i]));
    g_assert (dio_scene_instance_at (scene, entity->components[i])->entity == slot);
  }
  if (slot == DIO_ROOT_SLOT)
    return;
  g_assert (is_taken (&scene->entities, entity->parent));
  const DioEntityRecord *parent = dio_scene_entity_at (scene, entity->parent);
  g_assert (entity->position < parent->n_children && parent->children[entity->position] == slot);
  g_assert (entity->depth == parent->depth + 1);
  g_assert (entity->inactive == (entity->disabled || parent->inactive));
  g_assert (scene->transforms.parents[slot] == entity->parent);
}

/* Returns how many components they hold. */
static guint validate_entities (const DioScene *scene) {
  guint n_spawned = 0, n_components = 0;
  for (guint32 slot = 0; slot < scene->entities.length; slot++) {
    if (!is_taken (&scene->entities, slot))
      continue;
    validate_entity (scene, slot);
    n_spawned += dio_scene_entity_at (scene, slot)->birth != 0;
    n_components += dio_scene_entity_at (scene, slot)->n_components;
  }
  g_assert_cmpuint (scene->n_entities + 1, ==, scene->entities.n_taken);
  g_assert_cmpuint (scene->n_spawned, ==, n_spawned);
  return n_components;
}

/* Returns how many of them have a target and are not shared. */
static guint validate_links (const DioScene *scene, guint32 slot) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  guint count = 0;
  for (guint32 i = 0; i < instance->n_links; i++) {
    const DioResolvedLink *link = &instance->links[i];
    g_assert (link->owner == (link->shared ? i : slot));
    g_assert (link->instance == DIO_NO_SLOT || link->entity == DIO_NO_SLOT);
    g_assert (link->instance == DIO_NO_SLOT || is_taken (&scene->instances, link->instance));
    g_assert (link->entity == DIO_NO_SLOT || is_taken (&scene->entities, link->entity));
    count += !link->shared && (link->instance != DIO_NO_SLOT || link->entity != DIO_NO_SLOT);
  }
  return count;
}

static void validate_row (const DioScene *scene, guint32 slot) {
  const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  const DioPool *pool = dio_scene_peek_pool (scene, instance->data->type);
  g_assert (instance->status == DIO_STATUS_READY && instance->row < pool->length);
  g_assert (
      DIO_HANDLE_EQUAL (pool->instances[instance->row], dio_scene_instance_handle (scene, slot)));
  g_assert (DIO_HANDLE_EQUAL (pool->entities[instance->row],
                              dio_scene_entity_handle (scene, instance->entity)));
  g_assert (pool->properties[instance->row] == instance->data->properties);
  g_assert (instance->row >= pool->n_active || !instance->disabled);
}

static guint count_rows (const DioScene *scene) {
  guint n_rows = 0;
  DIO_ARRAY_FOREACH (const DioPool, pool, scene->pools) {
    g_assert (pool->n_active <= pool->length && pool->length <= pool->capacity);
    n_rows += pool->length;
  }
  return n_rows;
}

/* Each side of a relation is checked against the other, and equal counts show that none is lost. */
static void validate (const DioScene *scene) {
  const guint n_incoming =
      validate_slots (scene, &scene->entities) + validate_slots (scene, &scene->instances);
  guint n_links = 0, n_components = 0, n_rows = 0;
  for (guint32 slot = 0; slot < scene->instances.length; slot++) {
    if (!is_taken (&scene->instances, slot))
      continue;
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    n_links += validate_links (scene, slot);
    n_components += instance->entity != DIO_NO_SLOT;
    n_rows += instance->row != DIO_NO_SLOT;
    if (instance->row != DIO_NO_SLOT)
      validate_row (scene, slot);
  }
  g_assert_cmpuint (n_links, ==, n_incoming);
  g_assert_cmpuint (n_components, ==, validate_entities (scene));
  g_assert_cmpuint (n_rows, ==, count_rows (scene));
}

void dio_scene_validate (const DioScene *scene, gboolean reset) {
  static _Thread_local guint64 allowance;
  const guint64 size = (guint64) scene->entities.length + scene->instances.length;
  allowance += RECORDS_FOR_EACH_CHANGE;
  if (!reset && allowance < size)
    return;
  /* A small scene leaves alone what a large one beside it has saved up. */
  allowance -= MIN (allowance, MAX (size, RECORDS_FOR_EACH_CHANGE));
  validate (scene);
}
