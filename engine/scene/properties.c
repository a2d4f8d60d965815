/* The table behind property handles, and the queue of those whose instances have to react. */
#include "scene/drive-private.h"

#include <glib/gi18n-lib.h>

static guint32 take_slot (DioProperties *table) {
  const guint32 slot = table->first_free;
  if (slot != 0) {
    table->first_free = table->records[slot].next;
    return slot;
  }
  table->length = MAX (table->length, 1);
  if (table->length >= table->capacity) {
    table->capacity = table->length * 2;
    table->records = g_renew (DioPropertyRecord, table->records, table->capacity);
  }
  table->records[table->length] = (DioPropertyRecord){ .number = NAN };
  return table->length++;
}

static DioPropertyHandle get_handle (const DioScene *scene, const DioPropertyRecord *record) {
  return (DioPropertyHandle){ record->instance, (guint32) (record - scene->properties.records) };
}

DioPropertyHandle dio_instance_resolve (DioScene *scene, DioInstance handle, const char *path,
                                        GError **error) {
  g_return_val_if_fail (path != NULL && !scene->in_parallel, (DioPropertyHandle){ 0 });
  DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND,
                 _ ("the component or resource for “%s” is gone"), path);
    return (DioPropertyHandle){ 0 };
  }
  DIO_PROPERTY_FOREACH (record, scene, instance)
    if (g_str_equal (record->path, path))
      return get_handle (scene, record);
  /* A driven array may have items that the one below lacks. */
  g_autoptr (DioValue) driven =
      dio_record_has_driven (instance) ? dio_instance_read (scene, handle) : NULL;
  if (!dio_data_check_path (instance->data,
                            driven != NULL ? driven : dio_scene_get_value_below (scene, instance),
                            path, error))
    return (DioPropertyHandle){ 0 };

  const guint32 slot = take_slot (&scene->properties);
  DioPropertyRecord *records = scene->properties.records;
  guint32 *before = &dio_instance_ensure_extra (instance)->properties;
  while (*before != 0 && !dio_property_path_contains (path, records[*before].path))
    before = &records[*before].next;
  records[slot].instance = handle;
  records[slot].path = g_strdup (path);
  records[slot].next = *before;
  *before = slot;
  return (DioPropertyHandle){ handle, slot };
}

void dio_record_undrive (DioPropertyRecord *record) {
  g_clear_pointer (&record->value, dio_value_free);
  record->number = NAN;
  record->address = NULL;
  record->mixed = FALSE;
}

/* Moves the first record of the chain `from` to the chain `to`. Its handles are dead from now on.
 */
static void retire (DioScene *scene, guint32 *from, guint32 *to) {
  const guint32 slot = *from;
  DioPropertyRecord *record = dio_scene_property_at (scene, slot);
  dio_record_undrive (record);
  g_clear_pointer (&record->path, g_free);
  record->instance.slot = DIO_NO_SLOT;
  record->due = FALSE;
  *from = record->next;
  record->next = *to;
  *to = slot;
}

void dio_scene_free_properties (DioScene *scene, DioInstanceExtra *extra) {
  while (extra->properties != 0)
    retire (scene, &extra->properties, &scene->properties.first_free);
  while (extra->lost != 0)
    retire (scene, &extra->lost, &scene->properties.first_free);
}

/* NULL if its item is gone, or could only be guessed. The caller frees it. */
static char *follow_path (DioScene *scene, DioInstanceRecord *instance, const char *path,
                          const DioShape *before) {
  /* No edit moves the items inside a driven value. */
  const char *outer = path;
  DIO_PROPERTY_FOREACH (record, scene, instance)
    if (dio_record_is_driven (record) && dio_property_path_contains (record->path, outer))
      outer = record->path;
  gboolean is_guess = !dio_shape_can_reach (before, outer);
  g_autofree char *moved = dio_property_path_follow (
      outer, "", before, dio_scene_get_value_below (scene, instance), &is_guess);
  return moved != NULL && !is_guess ? g_strconcat (moved, path + strlen (outer), NULL) : NULL;
}

void dio_scene_follow_items (DioScene *scene, DioInstanceRecord *instance, const DioValue *before) {
  const DioShape shape = dio_shape_of_object (before, instance->record.object->data);
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  DIO_PROPERTY_FOREACH (record, scene, instance)
    g_ptr_array_add (paths, follow_path (scene, instance, record->path, &shape));
  guint32 *chain = &instance->extra->properties;
  for (guint i = 0; i < paths->len; i++) {
    DioPropertyRecord *record = dio_scene_property_at (scene, *chain);
    if (paths->pdata[i] == NULL) {
      /* If its slot were taken again for this instance, the old handles would match. */
      retire (scene, chain, &instance->extra->lost);
    } else {
      g_free (record->path);
      record->path = paths->pdata[i];
      chain = &record->next;
    }
  }
}

const char *dio_property_get_path (const DioScene *scene, DioPropertyHandle handle) {
  const DioPropertyRecord *record = dio_property_peek (scene, handle);
  return record != NULL ? record->path : NULL;
}

gboolean dio_scene_is_driven (const DioScene *scene, const DioInstanceRecord *instance,
                              const char *path) {
  DIO_PROPERTY_FOREACH (record, scene, instance)
    if (dio_record_is_driven (record) && dio_property_paths_overlap (record->path, path))
      return TRUE;
  return FALSE;
}

gboolean dio_property_is_driven (const DioScene *scene, DioPropertyHandle handle) {
  const DioPropertyRecord *record = dio_property_peek (scene, handle);
  return record != NULL &&
         (dio_scene_is_driven (scene, dio_instance_peek (scene, handle.instance), record->path) ||
          dio_instance_is_posed (scene, handle.instance, record->path));
}

GArray *dio_scene_list_driven (const DioScene *scene) {
  GArray *handles = g_array_new (FALSE, FALSE, sizeof (DioPropertyHandle));
  for (guint32 slot = 1; slot < scene->properties.length; slot++) {
    const DioPropertyRecord *record = dio_scene_property_at (scene, slot);
    const DioPropertyHandle handle = get_handle (scene, record);
    if (dio_record_is_driven (record))
      g_array_append_val (handles, handle);
  }
  return handles;
}

void dio_scene_queue_reaction (DioScene *scene, DioPropertyRecord *record) {
  /* Its `init` is still to come, and will see the value. */
  if (dio_scene_instance_at (scene, record->instance.slot)->status < DIO_STATUS_READY)
    return;
  record->due = TRUE;
  if (record->queued)
    return;
  DioProperties *table = &scene->properties;
  const guint32 slot = get_handle (scene, record).slot;
  *(table->first_queued != 0 ? &table->records[table->last_queued].next_queued
                             : &table->first_queued) = slot;
  table->last_queued = slot;
  record->queued = TRUE;
  record->next_queued = 0;
}

static gboolean takes_change (DioScene *scene, DioInstance handle, const char *property) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  const DioType *type = instance->data->type;
  if (instance->row == DIO_NO_SLOT)
    return FALSE;
  if (type->changed == NULL)
    return type->init == NULL && type->start == NULL && instance->entity != DIO_NO_SLOT;
  /* A live property replaces the data without a word to the hook, which may still point into it. */
  if (instance->extra->told_data != NULL)
    g_ptr_array_add (scene->retired, instance->extra->told_data);
  instance->extra->told_data = dio_data_ref (instance->data);
  return type->changed (scene, handle, instance->data->properties,
                        dio_scene_get_row_state (scene, instance), property);
}

void dio_scene_run_reactions (DioScene *scene) {
  /* What the hooks drive in their turn waits for the next call. */
  guint32 slot = scene->properties.first_queued;
  scene->properties.first_queued = 0;
  while (slot != 0) {
    DioPropertyRecord *record = dio_scene_property_at (scene, slot);
    const DioInstance handle = record->instance;
    const gboolean due = record->due;
    slot = record->next_queued;
    record->queued = record->due = FALSE;
    if (!due)
      continue;
    if (record->live || takes_change (scene, handle, record->path)) {
      dio_instance_touch (scene, handle);
    } else {
      scene->sparing = scene->playing;
      dio_scene_finish (scene, handle.slot);
      scene->sparing = FALSE;
    }
  }
}
