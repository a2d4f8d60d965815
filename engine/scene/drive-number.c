/* Driving a number without decoding. The first one goes the way of any value, which gives the
 * instance data of its own. The handle then keeps the number's address in that data and its range,
 * and later numbers are only clamped and stored. Those of a transform go on to the pose at once,
 * since the way through its `changed` hook costs four times as much. */
#include "scene/drive-private.h"
#include "types/type-private.h"
#include "types/value-private.h"

/* The address of what `key` names, given that of the value around it; or NULL. */
static char *enter (char *at, const DioShape *outer, const char *key, const DioShape *inner) {
  const DioProperty *property = inner->property;
  guint index = 0;
  if (at == NULL || property == NULL || inner->value == NULL)
    return NULL;
  if (outer->is_array && dio_parse_index (key, &index)) {
    if (property->kind == DIO_KIND_COLOR && outer->kind != DIO_KIND_COLOR)
      return index < property->length ? at + index * sizeof (float) : NULL;
    const DioArray *array = (const DioArray *) at;
    return index < array->length ? (char *) array->items + index * dio_property_get_size (property)
                                 : NULL;
  }
  if (outer->kind == DIO_KIND_COLOR)
    return at;
  if (outer->kind == DIO_KIND_VECTOR || outer->kind == DIO_KIND_IVECTOR)
    return at + (*key == 'w' ? 3 : *key - 'x') * sizeof (float);
  if (outer->kind == DIO_KIND_EMBEDDED && !outer->is_root)
    at = outer->property->kind == DIO_KIND_EMBEDDED
             ? (char *) dio_data_get_properties (*(const DioData **) at)
             : NULL;
  /* Of a name and an older one, only one is read. */
  return at != NULL && dio_property_find_value (property, outer->value) == inner->value
             ? at + property->offset
             : NULL;
}

static DioStorage get_storage (const DioShape *shape) {
  const DioProperty *property = shape->property;
  if (property == NULL || shape->is_array)
    return DIO_STORAGE_NONE;
  if (shape->kind == DIO_KIND_FLOAT)
    return property->bits == 64 ? DIO_STORAGE_DOUBLE : DIO_STORAGE_FLOAT;
  if (shape->kind == DIO_KIND_INT && property->bits != 64)
    return property->kind == DIO_KIND_COLOR ? DIO_STORAGE_BYTE : DIO_STORAGE_INT;
  return shape->kind == DIO_KIND_BOOL ? DIO_STORAGE_BOOL : DIO_STORAGE_NONE;
}

static void describe (DioPropertyRecord *record, const DioShape *shape) {
  record->storage = get_storage (shape);
  if (shape->kind != DIO_KIND_FLOAT && shape->kind != DIO_KIND_INT)
    return;
  dio_property_get_range (shape->property, shape->kind == DIO_KIND_INT, &record->least,
                          &record->most);
  if (shape->kind == DIO_KIND_INT)
    record->least = ceil (record->least), record->most = floor (record->most);
}

/* Which of the numbers of its entity's pose it drives; or DIO_N_TRANSFORM_NUMBERS. */
static guint find_pose_number (const DioScene *scene, const DioPropertyRecord *record,
                               const DioData *data) {
  if (!record->of_transform || data->type->changed != dio_type_find (DIO_TRANSFORM_TYPE)->changed)
    return DIO_N_TRANSFORM_NUMBERS;
  const DioInstance first = dio_entity_find_component (scene, record->entity, DIO_TRANSFORM_TYPE);
  const DioTransformNumbers *numbers = data->properties;
  guint index = DIO_HANDLE_EQUAL (first, record->instance) ? 0 : DIO_N_TRANSFORM_NUMBERS;
  while (index < DIO_N_TRANSFORM_NUMBERS && record->address != &numbers->all[index])
    index++;
  return index;
}

void dio_record_locate (DioScene *scene, DioPropertyRecord *record, const DioValue *value,
                        const DioData *data) {
  const DioInstanceRecord *instance = dio_instance_peek (scene, record->instance);
  g_auto (GStrv) keys = dio_property_path_split (record->path);
  DioShape shape = dio_shape_of_object (value, data);
  char *at = data->properties;
  DioPropertyFlags flags = 0;
  for (guint i = 0; keys[i] != NULL; i++) {
    const DioShape inner = dio_shape_enter (&shape, keys[i], NULL);
    if ((flags & DIO_PROPERTY_DESCRIBED) == 0)
      at = enter (at, &shape, keys[i], &inner);
    flags |= inner.property != NULL ? inner.property->flags : 0;
    shape = inner;
  }
  if (at != NULL && (flags & DIO_PROPERTY_DESCRIBED) != 0)
    at = (char *) &scene->properties.unread;
  describe (record, &shape);
  record->live = (flags & DIO_PROPERTY_LIVE) != 0;
  /* What `init` was given must hold until `finish`, apart from what is live. */
  const gboolean is_writable = record->live || instance->extra->first_data != NULL;
  record->address =
      is_writable && !isnan (record->number) && record->storage != DIO_STORAGE_NONE ? at : NULL;
  record->entity = dio_scene_entity_handle (scene, instance->entity);
  record->of_transform = dio_type_is_a (data->type, DIO_TRANSFORM_TYPE);
  record->pose_number = find_pose_number (scene, record, data);
}

void dio_scene_forget_addresses (DioScene *scene, const DioInstanceRecord *instance) {
  DIO_PROPERTY_FOREACH (record, scene, instance)
    if (!record->live)
      record->address = NULL;
}

/* The nearest number that the property can hold. */
static inline double fit (const DioPropertyRecord *record, double number) {
  if (record->storage == DIO_STORAGE_BOOL)
    return number >= 0.5;
  number = CLAMP (number, record->least, record->most);
  return record->storage == DIO_STORAGE_FLOAT    ? (float) number
         : record->storage == DIO_STORAGE_DOUBLE ? number
                                                 : round (number);
}

static DioValue *spell (DioStorage storage, double number) {
  switch (storage) {
  case DIO_STORAGE_FLOAT:
    return dio_value_new_float ((float) number);
  case DIO_STORAGE_INT:
  case DIO_STORAGE_BYTE:
    return dio_value_new_int ((gint64) number);
  case DIO_STORAGE_BOOL:
    return dio_value_new_bool (number != 0);
  default:
    return dio_value_new_double (number);
  }
}

DioValue *dio_record_copy_value (const DioPropertyRecord *record) {
  return record->value != NULL ? dio_value_copy (record->value)
                               : spell (record->storage, record->number);
}

/* For what has no DioStorage. NULL if no number can stand for it. */
static DioValue *spell_other (const DioPropertyRecord *record, const DioShape *shape,
                              double number) {
  if (shape->is_array)
    return NULL;
  if (shape->kind == DIO_KIND_ENUM) {
    const char *const *choices = shape->property->choices;
    const double last = g_strv_length ((GStrv) choices) - 1;
    return dio_value_new_string (choices[(guint) round (CLAMP (number, 0, last))]);
  }
  if (shape->kind == DIO_KIND_INT) {
    /* The largest 64-bit integers round up, out of their range, when they become doubles. */
    const double most = record->most >= 0x1p63 ? nextafter (record->most, 0) : record->most;
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    number = round (CLAMP (number, record->least, most)) + 0.0;
    return dio_value_parse (g_ascii_formatd (digits, sizeof digits, "%.0f", number), NULL);
  }
  /* What no description covers stays what it is. */
  if (shape->kind != DIO_KIND_ANY ||
      !dio_value_is (shape->value, cJSON_Number | cJSON_True | cJSON_False))
    return NULL;
  return cJSON_IsBool (shape->value) ? dio_value_new_bool (number >= 0.5)
         : dio_value_is_integer (shape->value)
             ? dio_value_new_int (llround (CLAMP (number, -0x1p62, 0x1p62)))
             : dio_value_new_double (number);
}

static void drive_later (DioScene *scene, const DioRequest *request) {
  dio_property_drive_number (scene, (DioPropertyHandle){ request->instance, request->number },
                             *(const double *) request->payload);
}

G_GNUC_NO_INLINE static gboolean drive_slowly (DioScene *scene, DioPropertyHandle handle,
                                               double number) {
  if (scene->n_frozen > 0) {
    dio_scene_request (scene, &(DioRequest){ drive_later, .instance = handle.instance,
                                             .number = handle.slot,
                                             g_memdup2 (&number, sizeof number), g_free });
    return TRUE;
  }
  DioPropertyRecord *record = dio_property_peek (scene, handle);
  g_autoptr (DioValue) whole = dio_instance_read (scene, handle.instance);
  const DioShape root =
      dio_shape_of_object (whole, dio_instance_peek (scene, handle.instance)->data);
  const DioShape shape = dio_shape_walk (&root, record->path);
  describe (record, &shape);
  const gboolean is_stored = record->storage != DIO_STORAGE_NONE;
  g_autoptr (DioValue) value = is_stored ? spell (record->storage, fit (record, number))
                                         : spell_other (record, &shape, number);
  return value != NULL &&
         dio_scene_drive (scene, record, value, is_stored ? fit (record, number) : NAN, NULL);
}

static inline void store (void *address, DioStorage storage, double number) {
  if (storage == DIO_STORAGE_FLOAT)
    *(float *) address = (float) number;
  else if (storage == DIO_STORAGE_DOUBLE)
    *(double *) address = number;
  else if (storage == DIO_STORAGE_BYTE)
    *(float *) address = (float) (number / 255);
  else
    *(gint32 *) address = (gint32) CLAMP (number, G_MININT32, G_MAXINT32);
}

gboolean dio_property_drive_number (DioScene *scene, DioPropertyHandle handle, double number) {
  DioPropertyRecord *record = dio_property_peek (scene, handle);
  if (record == NULL || !isfinite (number))
    return FALSE;
  if (isnan (record->number) || scene->n_frozen > 0)
    return drive_slowly (scene, handle, number);
  number = fit (record, number);
  record->mixed = FALSE;
  if (number == record->number && !record->of_transform)
    return TRUE;
  if (record->address == NULL)
    return drive_slowly (scene, handle, number);
  record->number = number;
  store (record->address, record->storage, number);
  const guint index = record->pose_number;
  if (index < DIO_N_TRANSFORM_NUMBERS)
    dio_entity_take_number (scene, record->entity,
                            (const DioTransformNumbers *) ((float *) record->address - index),
                            index);
  if (index < DIO_N_TRANSFORM_NUMBERS || (record->live && DIO_HANDLE_IS_SET (record->entity)))
    dio_scene_stamp_instance (scene, handle.instance.slot);
  else
    dio_scene_queue_reaction (scene, record);
  return TRUE;
}
