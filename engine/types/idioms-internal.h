/* Shorthand for what all parts of the engine and the editor do. */
#pragma once

#include "../types/value.h"

#include <math.h>
#include <string.h>

/* Over a GArray of `Type`, which must not grow or shrink meanwhile. */
#define DIO_ARRAY_FOREACH(Type, item, array)                                                       \
  for (Type *item = (Type *) (array)->data;                                                        \
       item != NULL && item < (Type *) (array)->data + (array)->len; item++)

/* Over a GPtrArray of `Type *`, which must not change meanwhile. */
#define DIO_POINTER_FOREACH(Type, item, array)                                                     \
  for (Type * item, **item##_at = (Type **) (array)->pdata;                                        \
       item##_at != NULL && item##_at < (Type **) (array)->pdata + (array)->len &&                 \
       (item = *item##_at, TRUE);                                                                  \
       item##_at++)

/* Over a GHashTable, which must not change meanwhile. `key` and `value` are gpointers. */
#define DIO_TABLE_FOREACH(key, value, table)                                                       \
  for (GHashTableIter key##_iter, *key##_at = &key##_iter; key##_at != NULL; key##_at = NULL)      \
    for (gpointer key, value = (g_hash_table_iter_init (key##_at, table), NULL);                   \
         g_hash_table_iter_next (key##_at, &key, &value);)
#define DIO_KEY_FOREACH(key, table) DIO_TABLE_FOREACH (key, key##_value, table)

/* A GArray that calls `clear_item`, which may be NULL, for each item that it drops. */
static inline GArray *dio_array_new_full (guint item_size, GDestroyNotify clear_item) {
  GArray *array = g_array_new (FALSE, FALSE, item_size);
  g_array_set_clear_func (array, clear_item);
  return array;
}

/* -1, 0 or 1, for sorting. */
#define DIO_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Sets an error from a DioError and a format, and gives FALSE; the second gives NULL. */
#define dio_fail(error, code, ...) (g_set_error (error, DIO_ERROR, code, __VA_ARGS__), FALSE)
#define dio_fail_null(error, code, ...) (g_set_error (error, DIO_ERROR, code, __VA_ARGS__), NULL)

static inline gboolean dio_are_finite (const float *numbers, guint length) {
  for (guint i = 0; i < length; i++)
    if (!isfinite (numbers[i]))
      return FALSE;
  return TRUE;
}

/* The string that is that member, borrowed, or else NULL. */
static inline const char *dio_value_find_text (const DioValue *value, const char *key) {
  return dio_value_get_string (dio_value_get_member (value, key));
}

/* Makes that member a copy of `text`, or "" for NULL. */
static inline void dio_value_set_text (DioValue *value, const char *key, const char *text) {
  dio_value_set_member (value, key, dio_value_new_string (text));
}

/* The same, but NULL changes nothing. */
static inline void dio_value_set_optional_text (DioValue *value, const char *key,
                                                const char *text) {
  if (text != NULL)
    dio_value_set_text (value, key, text);
}

/* To so many characters and an ellipsis. The caller frees it. */
static inline char *dio_text_shorten (const char *text, glong length) {
  if (g_utf8_strlen (text, -1) <= length)
    return g_strdup (text);
  g_autofree char *start = g_utf8_substring (text, 0, length);
  return g_strconcat (start, "…", NULL);
}
