/* Follows modules that were loaded, replaced or unloaded. The document's objects have stayed what
 * they were and have their new types already; the instances still have the old ones.
 *
 * An instance that cannot go on is finished by the old code, and initialized by the new. The others
 * keep their rows, and their pool passes to the new type. */
#include "scene/drive-private.h"
#include "types/code-private.h"
#include "types/type-private.h"

#include <glib/gi18n-lib.h>

static const DioType *find_successor (const DioScene *scene, const DioType *type) {
  return dio_type_set_find_concrete (scene->document->types, type->name);
}

static gboolean is_outdated (const DioInstanceRecord *instance) {
  return instance->data != NULL && dio_data_has_new_type (instance->data);
}

static gboolean has_outdated_part (const DioData *data) {
  for (guint i = 0; i < data->n_embedded; i++)
    if (dio_data_has_new_type (data->embedded[i].data))
      return TRUE;
  return FALSE;
}

static gboolean is_set_by (const DioDataOwner *owner, const DioCode *code) {
  return dio_code_contains (code, owner->key) || dio_code_contains (code, owner->destroy);
}

static gboolean has_data_of (const DioScene *scene, const DioCode *code) {
  DIO_ARRAY_FOREACH (const DioDataOwner, owner, scene->data_owners)
    if (is_set_by (owner, code))
      return TRUE;
  return FALSE;
}

static void drop_data_of (DioScene *scene, const DioCode *code) {
  g_autoptr (GArray) owners = g_array_copy (scene->data_owners);
  DIO_ARRAY_FOREACH (const DioDataOwner, owner, owners)
    if (is_set_by (owner, code))
      dio_scene_set_data (scene, g_quark_to_string (owner->quark), NULL, NULL);
}

/* FALSE if the state points into `code`. What it points to elsewhere may do so too, so the scene
 * then holds on to the code. */
static gboolean take_state_along (DioScene *scene, const DioInstanceRecord *instance,
                                  DioCode *code) {
  const gsize size = instance->data->type->state_size;
  const guintptr *words = dio_scene_get_row_state (scene, instance);
  for (gsize i = 0; size % sizeof *words == 0 && i < size / sizeof *words; i++) {
    if (dio_code_contains (code, words[i]))
      return FALSE;
    if (dio_word_may_point (words[i]))
      dio_codes_add (scene->earlier_code, code);
  }
  return TRUE;
}

static gboolean can_continue (const DioScene *scene, const DioType *type) {
  return scene->playing && dio_type_can_continue (type, find_successor (scene, type)) &&
         !has_data_of (scene, dio_type_get_code (type));
}

static void finish_outdated (DioScene *scene) {
  g_autoptr (GHashTable) continuing = g_hash_table_new (NULL, NULL);
  DIO_POINTER_FOREACH (DioType, type, scene->types)
    if (find_successor (scene, type) != type && can_continue (scene, type))
      g_hash_table_add (continuing, type);
  g_autoptr (GHashTable) told = g_hash_table_new (NULL, NULL);
  scene->sparing = scene->playing;
  for (guint32 slot = 0; slot < scene->instances.length; slot++) {
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (!is_outdated (instance))
      continue;
    const DioType *type = instance->data->type;
    const gboolean runs = instance->row != DIO_NO_SLOT;
    if (runs && g_hash_table_contains (continuing, type) && !has_outdated_part (instance->data) &&
        take_state_along (scene, instance, dio_type_get_code (type)))
      continue;
    if (runs && scene->playing && find_successor (scene, type) != NULL &&
        g_hash_table_add (told, (gpointer) type))
      dio_instance_log (scene, dio_scene_instance_handle (scene, slot), DIO_LOG_INFO,
                        _ ("%s starts again, since the new build cannot go on with its state"),
                        dio_type_get_label (type));
    if (!scene->playing)
      dio_scene_finish_path_owners (scene, instance);
    dio_scene_finish (scene, slot);
  }
  scene->sparing = FALSE;
}

/* They say whether their modules are loaded. */
static void finish_module_resources (DioScene *scene) {
  const DioType *type = dio_type_find ("dio::Module");
  while (type != NULL && dio_scene_peek_pool (scene, type)->length > 0)
    dio_scene_finish (scene, dio_scene_peek_pool (scene, type)->instances[0].slot);
}

static void hand_over_pools (DioScene *scene) {
  g_autoptr (GPtrArray) before = scene->types;
  scene->types = g_ptr_array_new ();
  DIO_POINTER_FOREACH (const DioType, type, before) {
    const DioType *successor = find_successor (scene, type);
    DioPool pool = *dio_scene_peek_pool (scene, type);
    *dio_scene_get_pool (scene, type) = (DioPool){ 0 };
    if (successor != type && pool.length == 0) {
      dio_pool_clear (&pool);
      continue;
    }
    *dio_scene_get_pool (scene, successor) = pool;
    g_ptr_array_add (scene->types, (gpointer) successor);
  }
  g_ptr_array_sort (scene->types, dio_type_compare_order);
  g_ptr_array_set_size (scene->earlier_types, 0);
  g_clear_pointer (&scene->running, g_ptr_array_unref);
  scene->activity_serial++;
}

/* One whose type is no component any more is filed under itself, where nothing finds it. */
static void renew_prototypes (DioScene *scene) {
  g_autoptr (GPtrArray) outdated = g_ptr_array_new ();
  DIO_TABLE_FOREACH (key, object, scene->prototypes)
    if (key != object && find_successor (scene, key) != key)
      g_ptr_array_add (outdated, object);
  DIO_POINTER_FOREACH (DioObject, object, outdated) {
    const DioType *type = find_successor (scene, object->data->type);
    const gboolean is_lost = type == NULL || type->role != DIO_ROLE_COMPONENT;
    g_hash_table_steal (scene->prototypes, object->data->type);
    g_hash_table_insert (scene->prototypes, is_lost ? (gpointer) object : (gpointer) type, object);
    if (is_lost)
      continue;
    g_autoptr (DioValue) value = dio_type_new_value (type, object->data->id);
    dio_data_unref (object->data);
    object->data = dio_data_decode (scene->document->types, value, NULL);
  }
}

/* What lies below its driven values, with the new types. `decoded` has a DioData for each key. The
 * caller owns it. */
static DioData *decode_anew (DioScene *scene, DioInstanceRecord *instance, GHashTable *decoded) {
  const DioObject *object = instance->record.object;
  DioInstanceExtra *extra = instance->extra;
  if (!dio_object_is_alive (object))
    instance->data_key = object->data->hash;
  /* The document cannot tell what it was given when it was spawned, or had before it was moved. */
  if (extra != NULL && extra->value != NULL &&
      (extra->has_settings || (scene->diverged && instance->attachments != NULL))) {
    DioData *data = dio_data_decode (scene->document->types, extra->value, NULL);
    extra->value = dio_value_complete (extra->value, data);
    return data;
  }
  if (extra != NULL)
    g_clear_pointer (&extra->value, dio_value_free);
  if (instance->data_key == object->data->hash)
    return dio_data_ref (object->data);
  DioData *data = g_hash_table_lookup (decoded, &instance->data_key);
  if (data == NULL) {
    g_autoptr (DioValue) value = dio_scene_read_patched (scene, instance);
    data = dio_data_decode (scene->document->types, value, NULL);
    g_hash_table_insert (decoded, g_memdup2 (&instance->data_key, sizeof (guint64)), data);
  }
  return dio_data_ref (data);
}

static void renew_instance (DioScene *scene, guint32 slot, GHashTable *decoded) {
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  if (dio_data_has_new_type (instance->record.object->data)) {
    dio_instance_remove (scene, dio_scene_instance_handle (scene, slot));
    return;
  }
  g_autoptr (DioData) data = decode_anew (scene, instance, decoded);
  const gboolean had_type = instance->data->type != NULL;
  if (dio_record_has_driven (instance)) {
    dio_scene_drive_anew (scene, instance, data);
  } else {
    if (instance->row != DIO_NO_SLOT) {
      DioInstanceExtra *extra = dio_instance_ensure_extra (instance);
      if (extra->first_data == NULL)
        extra->first_data = dio_data_ref (instance->data);
      dio_scene_get_pool (scene, data->type)->properties[instance->row] = data->properties;
    }
    g_ptr_array_add (scene->retired, instance->data);
    instance->data = dio_data_ref (data);
  }
  /* In play a link keeps its target, whatever has been spawned or moved since. */
  if (scene->playing && had_type)
    dio_scene_rebind (scene, slot, instance->data, NULL);
  else
    dio_scene_bind (scene, slot);
  for (const DioResolvedLink *link = scene->playing ? NULL : instance->record.incoming;
       link != NULL; link = link->next)
    DIO_OWNER_FOREACH (owner, scene, link)
      dio_scene_doubt_instance (scene, owner);
  if (instance->data->n_faults + instance->data->n_embedded > 0)
    dio_scene_suspect (scene, slot);
  dio_scene_stamp_instance (scene, slot);
}

void dio_scene_follow_code (DioScene *scene) {
  finish_outdated (scene);
  finish_module_resources (scene);
  DIO_POINTER_FOREACH (const DioCode, code, scene->document->replaced_code)
    drop_data_of (scene, code);
  hand_over_pools (scene);
  renew_prototypes (scene);
  g_autoptr (GHashTable) decoded =
      g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, (GDestroyNotify) dio_data_unref);
  for (guint32 slot = 0; slot < scene->instances.length; slot++) {
    const DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
    if (is_outdated (instance))
      renew_instance (scene, slot, decoded);
    /* Its link may accept the target's new type. */
    else if (instance->troubled && !scene->playing)
      dio_scene_doubt_instance (scene, slot);
  }
  dio_scene_refresh (scene);
}
