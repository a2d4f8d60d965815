/* The driven layer. Instances share decoded data, so one that is driven gets a copy of its own:
 * the value below, with each driven value put into it, decoded and checked as the file's would be.
 * The shared data is kept, and comes back when the last driven value is released. */
#include "scene/drive-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

const DioValue *dio_scene_get_value_below (DioScene *scene, DioInstanceRecord *instance) {
  DioInstanceExtra *extra = dio_instance_ensure_extra (instance);
  if (extra->value == NULL)
    extra->value = dio_scene_read_patched (scene, instance);
  return extra->value;
}

void dio_scene_detach_values (DioScene *scene, guint32 slot) {
  const DioEntityRecord *entity = dio_scene_entity_at (scene, slot);
  for (guint i = 0; i < entity->n_components; i++) {
    DioInstanceRecord *instance = dio_scene_instance_at (scene, entity->components[i]);
    if (instance->attachments != NULL)
      dio_scene_get_value_below (scene, instance);
  }
  for (guint i = 0; i < entity->n_children; i++)
    if (entity->children[i] != DIO_NO_SLOT)
      dio_scene_detach_values (scene, entity->children[i]);
}

/* With all driven values. The caller owns it. */
static DioValue *read_value (const DioScene *scene, const DioInstanceRecord *instance) {
  DioValue *value = instance->extra != NULL && instance->extra->value != NULL
                        ? dio_value_copy (instance->extra->value)
                        : dio_scene_read_patched (scene, instance);
  DIO_PROPERTY_FOREACH (record, scene, instance)
    if (dio_record_is_driven (record))
      dio_value_override (value, instance->data, record->path, dio_record_copy_value (record));
  return value;
}

DioValue *dio_instance_read (const DioScene *scene, DioInstance handle) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, handle);
  if (instance == NULL)
    return NULL;
  return dio_value_tidy (dio_instance_add_driven_pose (scene, handle, read_value (scene, instance)),
                         instance->data);
}

static gboolean refuse_path (const DioData *data, const char *path, GError **error) {
  return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” has no property “%s”"), data->id, path);
}

gboolean dio_data_check_path (const DioData *data, const DioValue *value, const char *path,
                              GError **error) {
  const DioShape root = dio_shape_of_object (value, data);
  return (dio_property_can_override (path) && dio_shape_can_reach (&root, path)) ||
         refuse_path (data, path, error);
}

static const DioFault *find_new_fault (const DioData *before, const DioData *after,
                                       const char *path) {
  if (after->n_faults + after->n_embedded == 0)
    return NULL;
  const guint kinds = 1U << DIO_FAULT_WRONG | 1U << DIO_FAULT_DOUBTFUL;
  g_autoptr (GPtrArray) old = dio_data_list_faults (before, kinds);
  g_autoptr (GPtrArray) faults = dio_data_list_faults (after, kinds);
  DIO_POINTER_FOREACH (const DioFault, fault, faults)
    if (dio_property_path_contains (path, fault->path))
      return fault;
  return faults->len > old->len ? faults->pdata[faults->len - 1] : NULL;
}

/* Puts `given` into `value`, which `before` was decoded from, and returns the new data. After an
 * error `value` is of no further use. */
static DioData *decode_with (const DioData *before, DioValue *value, const char *path,
                             const DioValue *given, GError **error) {
  if (!dio_data_check_path (before, value, path, error))
    return NULL;
  if (!dio_value_override (value, before, path, dio_value_copy (given))) {
    refuse_path (before, path, error);
    return NULL;
  }
  g_autoptr (DioData) data = dio_data_decode (before->types, value, NULL);
  const DioFault *fault = find_new_fault (before, data, path);
  if (fault == NULL)
    return g_steal_pointer (&data);
  /* Translators: an object's ID, a property of it, and what is wrong with its value. */
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("%s, %s: %s"), data->id, path,
               fault->message);
  return NULL;
}

/* Takes `data`, which was decoded from `value`. */
static void replace_data (DioScene *scene, DioInstanceRecord *instance, const DioValue *value,
                          DioData *data) {
  if (instance->row != DIO_NO_SLOT) {
    dio_scene_get_pool (scene, data->type)->properties[instance->row] = data->properties;
    if (instance->extra->first_data == NULL)
      instance->extra->first_data = dio_data_ref (instance->data);
  }
  g_ptr_array_add (scene->retired, instance->data);
  instance->data = data;
  DIO_PROPERTY_FOREACH (record, scene, instance)
    dio_record_locate (scene, record, value, data);
}

gboolean dio_scene_apply_setting (DioScene *scene, guint32 slot, const DioSetting *setting,
                                  GError **error) {
  g_return_val_if_fail (setting->property != NULL && setting->value != NULL, FALSE);
  DioInstanceRecord *instance = dio_scene_instance_at (scene, slot);
  g_autoptr (DioValue) value = read_value (scene, instance);
  g_autoptr (DioData) data =
      decode_with (instance->data, value, setting->property, setting->value, error);
  if (data == NULL || !dio_scene_bind_given (scene, slot, data, setting->property, error))
    return FALSE;
  DioInstanceExtra *extra = dio_instance_ensure_extra (instance);
  dio_data_unref (instance->data);
  dio_value_free (extra->value);
  instance->data = g_steal_pointer (&data);
  extra->value = g_steal_pointer (&value);
  extra->has_settings = TRUE;
  return TRUE;
}

/* Returns whether any was driven. */
static gboolean undrive_inside (DioScene *scene, const DioInstanceRecord *instance,
                                const char *path) {
  gboolean found = FALSE;
  DIO_PROPERTY_FOREACH (record, scene, instance) {
    if (dio_record_is_driven (record) && dio_property_path_contains (path, record->path)) {
      dio_record_undrive (record);
      found = TRUE;
    }
  }
  return found;
}

gboolean dio_scene_drive (DioScene *scene, DioPropertyRecord *record, const DioValue *given,
                          double number, GError **error) {
  DioInstanceRecord *instance = dio_instance_peek (scene, record->instance);
  DioInstanceExtra *extra = instance->extra;
  dio_scene_get_value_below (scene, instance);
  g_autoptr (DioValue) value = read_value (scene, instance);
  const DioShape root = dio_shape_of_object (value, instance->data);
  const DioShape old = dio_shape_walk (&root, record->path);
  /* The same text may reach another instance now. */
  const gboolean same =
      old.value != NULL && !DIO_KIND_IS_LINK (old.kind) && dio_value_equal (old.value, given);
  /* A hook that hears of no change may still point into the instance's own data, so that stays. */
  g_autoptr (DioData) data = NULL;
  if (!same || extra->data_below == NULL) {
    data = decode_with (instance->data, value, record->path, given, error);
    if (data == NULL)
      return FALSE;
    if (same)
      dio_scene_rebind (scene, record->instance.slot, data, NULL);
    else if (!dio_scene_bind_given (scene, record->instance.slot, data, record->path, error))
      return FALSE;
  }
  undrive_inside (scene, instance, record->path);
  record->number = number;
  record->value = isnan (number) ? dio_value_copy (given) : NULL;
  if (extra->data_below == NULL)
    extra->data_below = dio_data_ref (instance->data);
  if (data != NULL)
    replace_data (scene, instance, value, g_steal_pointer (&data));
  else
    dio_record_locate (scene, record, value, instance->data);
  if (!same || record->of_transform)
    dio_scene_queue_reaction (scene, record);
  return TRUE;
}

static void release (DioScene *scene, DioPropertyRecord *record) {
  DioInstanceRecord *instance = dio_instance_peek (scene, record->instance);
  if (!undrive_inside (scene, instance, record->path))
    return;
  g_autoptr (DioValue) value = read_value (scene, instance);
  DioData *data = dio_scene_is_driven (scene, instance, "")
                      ? dio_data_decode (instance->data->types, value, NULL)
                      : g_steal_pointer (&instance->extra->data_below);
  dio_scene_rebind (scene, record->instance.slot, data, record->path);
  replace_data (scene, instance, value, data);
  dio_scene_queue_reaction (scene, record);
}

void dio_scene_drive_anew (DioScene *scene, DioInstanceRecord *instance, const DioData *below) {
  DioInstanceExtra *extra = instance->extra;
  g_clear_pointer (&extra->data_below, dio_data_unref);
  g_autoptr (DioValue) value = dio_value_copy (dio_scene_get_value_below (scene, instance));
  DioData *data = dio_data_ref (below);
  DIO_PROPERTY_FOREACH (record, scene, instance) {
    if (!dio_record_is_driven (record))
      continue;
    g_autoptr (DioValue) given = dio_record_copy_value (record);
    g_autoptr (DioValue) tried = dio_value_copy (value);
    DioData *decoded = decode_with (data, tried, record->path, given, NULL);
    const gboolean mixed = record->mixed;
    dio_record_undrive (record);
    if (decoded == NULL)
      continue;
    record->mixed = record->edited_below = mixed;
    /* As a value, since the property may now be of another kind. */
    record->value = g_steal_pointer (&given);
    dio_value_free (value);
    dio_data_unref (data);
    value = g_steal_pointer (&tried);
    data = decoded;
  }
  if (data != below)
    extra->data_below = dio_data_ref (below);
  replace_data (scene, instance, value, data);
}

void dio_scene_doubt_driven_links (DioScene *scene) {
  for (guint32 slot = 1; slot < scene->properties.length; slot++) {
    const DioPropertyRecord *record = dio_scene_property_at (scene, slot);
    if (record->value != NULL && dio_instance_peek (scene, record->instance)->n_links > 0)
      dio_scene_doubt_instance (scene, record->instance.slot);
  }
}

/* The payload is a struct whose one member is named after the property. */
static void set_later (DioScene *scene, const DioRequest *request) {
  const DioValue *value = dio_value_get_first (request->payload);
  g_autoptr (GError) error = NULL;
  if (!dio_instance_set (scene, request->instance, value->string, value, &error))
    dio_instance_log (scene, request->instance, DIO_LOG_ERROR, "%s", error->message);
}

gboolean dio_instance_set (DioScene *scene, DioInstance instance, const char *property,
                           const DioValue *value, GError **error) {
  g_return_val_if_fail (property != NULL && value != NULL, FALSE);
  if (!dio_instance_is_alive (scene, instance))
    return TRUE;
  if (scene->n_frozen > 0) {
    DioValue *order = dio_value_new_struct ();
    dio_value_set_member (order, property, dio_value_copy (value));
    dio_scene_request (scene, &(DioRequest){ set_later, .instance = instance, .payload = order,
                                             (GDestroyNotify) dio_value_free });
    return TRUE;
  }
  const DioPropertyHandle handle = dio_instance_resolve (scene, instance, property, error);
  return DIO_HANDLE_IS_SET (handle.instance) && dio_property_drive (scene, handle, value, error);
}

gboolean dio_property_drive (DioScene *scene, DioPropertyHandle handle, const DioValue *value,
                             GError **error) {
  g_return_val_if_fail (value != NULL, FALSE);
  DioPropertyRecord *record = dio_property_peek (scene, handle);
  if (record == NULL)
    return TRUE;
  if (scene->n_frozen > 0)
    return dio_instance_set (scene, handle.instance, record->path, value, error);
  if (!dio_scene_drive (scene, record, value, NAN, error))
    return FALSE;
  dio_scene_settle (scene, FALSE);
  return TRUE;
}

/* Without an instance, it releases all. */
static void run_release (DioScene *scene, const DioRequest *request) {
  DioPropertyRecord *record =
      dio_property_peek (scene, (DioPropertyHandle){ request->instance, request->number });
  if (record != NULL)
    release (scene, record);
  if (!DIO_HANDLE_IS_SET (request->instance))
    dio_scene_release_poses (scene);
  for (guint32 slot = 1; !DIO_HANDLE_IS_SET (request->instance) && slot < scene->properties.length;
       slot++)
    if (dio_record_is_driven (dio_scene_property_at (scene, slot)))
      release (scene, dio_scene_property_at (scene, slot));
}

static void request_release (DioScene *scene, DioPropertyHandle handle) {
  const DioRequest request = { run_release, .instance = handle.instance, .number = handle.slot };
  if (scene->n_frozen > 0) {
    dio_scene_request (scene, &request);
  } else {
    run_release (scene, &request);
    dio_scene_settle (scene, FALSE);
  }
}

void dio_property_release (DioScene *scene, DioPropertyHandle handle) {
  if (dio_property_peek (scene, handle) != NULL)
    request_release (scene, handle);
}

void dio_scene_release_all (DioScene *scene) {
  request_release (scene, (DioPropertyHandle){ 0 });
}
