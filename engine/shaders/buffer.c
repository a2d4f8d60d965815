/* The contents of NAP's buffers, from their fill policies. */
#include "scene/runtime.h"
#include "shaders/shaders-private.h"

/* A texture of 2048 by 2048, which every driver has. */
#define MOST_TEXELS (4U * 1024 * 1024)

static DioFill read_fill (const char *name, const DioValue *policy) {
  DioFill fill = { g_intern_string (name) };
  dio_value_get_numbers (dio_value_get_member (policy, "Constant"), fill.low);
  memcpy (fill.high, fill.low, sizeof fill.low);
  dio_value_get_numbers (dio_value_get_member (policy, "LowerBound"), fill.low);
  dio_value_get_numbers (dio_value_get_member (policy, "UpperBound"), fill.high);
  return fill;
}

static guint64 hash_value (const DioValue *value) {
  g_autofree char *json = value != NULL ? dio_value_to_json (value) : g_strdup ("");
  guint64 hash = 0;
  for (const char *at = json; *at != '\0'; at++)
    hash = dio_luck_mix (hash, (guchar) *at);
  return hash;
}

DioBuffer *dio_buffer_new (const DioScene *scene, DioInstance resource, GError **error) {
  if (!dio_type_is_a (dio_instance_get_type (scene, resource), "nap::GPUBuffer"))
    return NULL;
  g_autoptr (DioValue) value = dio_instance_read (scene, resource);
  g_autoptr (DioValue) policy = dio_instance_read (
      scene, dio_scene_find_resource_by_id (scene, dio_value_find_text (value, "FillPolicy")));
  const DioValue *descriptor = dio_value_get_member (value, "Descriptor");
  const double count = dio_value_get_number (
      dio_value_get_member (descriptor != NULL ? descriptor : value, "Count"));
  if (count > MOST_TEXELS)
    return dio_fail_null (error, DIO_ERROR_LIMIT,
                          _ ("an array of %u items is too large; the limit is %u"),
                          (guint) MIN (count, G_MAXUINT), MOST_TEXELS);
  const DioValue *entries = dio_value_get_member (policy, "FillPolicies");
  DioBuffer *buffer = g_atomic_rc_box_alloc0 (
      sizeof (DioBuffer) + (dio_value_get_length (entries) + 1) * sizeof (DioFill));
  buffer->count = (guint) MAX (count, 0);
  buffer->seed = hash_value (dio_value_get_member (value, "mID"));
  buffer->hash = dio_luck_mix (hash_value (value), hash_value (policy));
  buffer->fills[buffer->n_fills++] = read_fill ("", policy);
  DIO_VALUE_FOREACH (entry, entries)
    buffer->fills[buffer->n_fills++] =
        read_fill (dio_value_find_text (entry, "Name"), dio_value_get_member (entry, "FillPolicy"));
  return buffer;
}

static const DioFill *find_fill (const DioBuffer *buffer, const char *name) {
  static const DioFill zero;
  for (guint i = 0; i < buffer->n_fills; i++)
    if (g_strcmp0 (buffer->fills[i].name, name) == 0)
      return &buffer->fills[i];
  return &zero;
}

guint32 *dio_buffer_fill (const DioBuffer *buffer, const DioBufferSlot *slot, gsize *n_texels) {
  gsize per_item = 0, first = 0;
  for (guint field = 0; field < slot->n_fields; field++)
    per_item += slot->fields[field].type.columns;
  *n_texels = per_item * buffer->count;
  if (*n_texels > MOST_TEXELS)
    return NULL;
  guint32 *words = g_new0 (guint32, 4 * MAX (*n_texels, 1));
  guint64 n_drawn = 0;
  for (const DioBufferField *field = slot->fields; field < slot->fields + slot->n_fields; field++) {
    const DioFill *fill = find_fill (buffer, field->name);
    const DioUniform place = { .type = field->type, .offset = 16 * first, .stride = 16 * per_item };
    for (guint item = 0; item < buffer->count; item++) {
      double numbers[16];
      for (guint i = 0; i < (guint) field->type.rows * field->type.columns; i++)
        numbers[i] =
            fill->low[i] + (fill->high[i] - fill->low[i]) *
                               ldexp ((double) dio_luck_mix (buffer->seed, n_drawn++), -64);
      dio_uniform_write (&place, item, numbers, (guint8 *) words);
    }
    first += field->type.columns;
  }
  return words;
}
