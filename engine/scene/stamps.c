/* Tells any number of readers what changed since each last looked, and keeps nothing for them. */
#include "scene/scene-private.h"

void dio_stamps_grow (DioStamps *stamps, guint32 capacity) {
  stamps->slots =
      dio_array_grow_zeroed (stamps->slots, stamps->capacity, capacity, sizeof (guint64));
  stamps->blocks = dio_array_grow_zeroed (stamps->blocks, stamps->capacity / DIO_BLOCK_SLOTS,
                                          capacity / DIO_BLOCK_SLOTS, sizeof (guint64));
  stamps->capacity = capacity;
}

void dio_stamps_clear (DioStamps *stamps) {
  g_aligned_free (stamps->slots);
  g_aligned_free (stamps->blocks);
}

void dio_scene_stamp_instance (DioScene *scene, guint32 slot) {
  if (slot >= scene->content.capacity)
    dio_stamps_grow (&scene->content, scene->instances.capacity);
  dio_stamps_set (&scene->content, slot, ++scene->content_serial);
}

static void list_since (const DioStamps *stamps, guint64 since, GArray *slots) {
  g_array_set_size (slots, 0);
  for (guint32 block = 0; block < stamps->capacity / DIO_BLOCK_SLOTS; block++) {
    if (stamps->blocks[block] <= since)
      continue;
    guint32 found[DIO_BLOCK_SLOTS], n_found = 0;
    for (guint32 slot = block * DIO_BLOCK_SLOTS; slot < (block + 1) * DIO_BLOCK_SLOTS; slot++) {
      found[n_found] = slot;
      n_found += stamps->slots[slot] > since;
    }
    g_array_append_vals (slots, found, n_found);
  }
}

void dio_scene_list_moved (const DioScene *scene, guint64 since, GArray *slots) {
  list_since (&scene->transforms.stamps, since, slots);
}

void dio_scene_list_changed (const DioScene *scene, guint64 since, GArray *slots) {
  list_since (&scene->content, since, slots);
}

DioEntity dio_scene_get_entity_at (const DioScene *scene, guint32 slot) {
  const gboolean lives =
      slot == DIO_ROOT_SLOT ||
      (slot < scene->entities.length && dio_scene_entity_at (scene, slot)->record.object != NULL);
  return dio_scene_entity_handle (scene, lives ? slot : DIO_NO_SLOT);
}

DioInstance dio_scene_get_instance_at (const DioScene *scene, guint32 slot) {
  const gboolean lives =
      slot < scene->instances.length && dio_scene_instance_at (scene, slot)->record.object != NULL;
  return dio_scene_instance_handle (scene, lives ? slot : DIO_NO_SLOT);
}

static void touch (DioScene *scene, const DioRequest *request) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, request->instance);
  if (instance == NULL)
    return;
  dio_scene_stamp_instance (scene, request->instance.slot);
  for (const DioResolvedLink *link = instance->entity == DIO_NO_SLOT ? instance->record.incoming
                                                                     : NULL;
       link != NULL; link = link->next)
    DIO_OWNER_FOREACH (owner, scene, link)
      dio_scene_stamp_instance (scene, owner);
}

void dio_instance_touch (DioScene *scene, DioInstance instance) {
  dio_scene_run_request (scene, &(DioRequest){ touch, .instance = instance });
}
