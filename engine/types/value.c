#include "types/value-private.h"

/* Up to this many members, comparing each pair of keys beats a hash table. */
#define FEW_MEMBERS 24

DioValue *dio_value_new_bool (gboolean truth) {
  return cJSON_CreateBool (truth != FALSE);
}

DioValue *dio_value_new_string (const char *text) {
  g_autofree char *valid = g_utf8_make_valid (text != NULL ? text : "", -1);
  return cJSON_CreateString (valid);
}

DioValue *dio_value_new_array (void) {
  return cJSON_CreateArray ();
}

DioValue *dio_value_new_struct (void) {
  return cJSON_CreateObject ();
}

DioValue *dio_value_new_vector (const float *axes, guint length) {
  static const char *const names[] = { "x", "y", "z", "w" };
  g_return_val_if_fail (length <= G_N_ELEMENTS (names), NULL);
  DioValue *vector = dio_value_new_struct ();
  for (guint i = 0; i < length; i++)
    dio_value_set_member (vector, names[i], dio_value_new_float (axes[i]));
  return vector;
}

DioValue *dio_value_new_color (const float *channels, guint length) {
  DioValue *values = dio_value_new_array ();
  for (guint i = 0; i < length; i++)
    dio_value_append (values, dio_value_new_float (channels[i]));
  DioValue *color = dio_value_new_struct ();
  dio_value_set_member (color, "Values", values);
  return color;
}

DioValue *dio_value_copy (const DioValue *value) {
  return cJSON_Duplicate (value, 1);
}

void dio_value_free (DioValue *value) {
  cJSON_Delete (value);
}

DioValueKind dio_value_get_kind (const DioValue *value) {
  switch (value != NULL ? value->type & 0xFF : cJSON_NULL) {
  case cJSON_True:
  case cJSON_False:
    return DIO_VALUE_BOOL;
  case cJSON_Number:
    return DIO_VALUE_NUMBER;
  case cJSON_String:
    return DIO_VALUE_STRING;
  case cJSON_Array:
    return DIO_VALUE_ARRAY;
  case cJSON_Object:
    return DIO_VALUE_STRUCT;
  default:
    return DIO_VALUE_NULL;
  }
}

gboolean dio_value_get_bool (const DioValue *value) {
  return cJSON_IsTrue (value);
}

double dio_value_get_number (const DioValue *value) {
  return dio_value_is (value, cJSON_Number) ? value->valuedouble : 0;
}

const char *dio_value_get_spelling (const DioValue *value) {
  return dio_value_is (value, cJSON_Number) ? value->valuestring : NULL;
}

gboolean dio_value_is_integer (const DioValue *value) {
  const char *digits = dio_value_get_spelling (value);
  return digits != NULL && strpbrk (digits, ".eE") == NULL;
}

const char *dio_value_get_string (const DioValue *value) {
  return dio_value_is (value, cJSON_String) ? value->valuestring : NULL;
}

const char *dio_value_get_key (const DioValue *value) {
  return value != NULL ? value->string : NULL;
}

guint dio_value_get_length (const DioValue *value) {
  return (guint) cJSON_GetArraySize (value);
}

const DioValue *dio_value_get_first (const DioValue *value) {
  return value != NULL ? value->child : NULL;
}

const DioValue *dio_value_get_next (const DioValue *item) {
  return item != NULL ? item->next : NULL;
}

const DioValue *dio_value_get_member (const DioValue *value, const char *key) {
  return key != NULL ? dio_value_find_member (value, key) : NULL;
}

const DioValue *dio_value_lookup (const DioValue *value, const char *path) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  for (guint i = 0; keys[i] != NULL; i++)
    value = dio_value_get_child (value, keys[i]);
  return value;
}

DioValue *dio_value_get_child (const DioValue *value, const char *key) {
  guint index = 0;
  if (cJSON_IsArray (value))
    return dio_parse_index (key, &index) ? cJSON_GetArrayItem (value, (int) index) : NULL;
  return (DioValue *) dio_value_get_member (value, key);
}

gboolean dio_value_says (const DioValue *value, const char *key) {
  return cJSON_IsTrue (dio_value_get_member (value, key));
}

const char *dio_value_get_text (const DioValue *value, const char *key) {
  const char *text = dio_value_find_text (value, key);
  return text != NULL ? text : "";
}

gboolean dio_value_has_text (const DioValue *array, const char *text) {
  DIO_VALUE_FOREACH (item, array)
    if (g_strcmp0 (dio_value_get_string (item), text) == 0)
      return TRUE;
  return FALSE;
}

gboolean dio_value_is_object (const DioValue *value) {
  /* A struct may have a member that is called Type, as a filter's is "LowPass". */
  const DioValue *type = dio_value_find_member (value, "Type");
  return dio_value_is (type, cJSON_String) &&
         (dio_value_find_member (value, "mID") != NULL || strstr (type->valuestring, "::") != NULL);
}

/* cJSON leaves the key on an item that came out of a struct. */
static DioValue *without_key (DioValue *item) {
  g_clear_pointer (&item->string, cJSON_free);
  return item;
}

void dio_value_append (DioValue *array, DioValue *item) {
  g_return_if_fail (cJSON_IsArray (array) && item != NULL);
  cJSON_AddItemToArray (array, without_key (item));
}

void dio_value_insert (DioValue *array, guint position, DioValue *item) {
  /* Debian's cJSON refuses to insert before some items, so the tail goes round instead. */
  const guint length = dio_value_get_length (array);
  DioValue *tail = position < length ? cJSON_GetArrayItem (array, (int) position) : NULL;
  dio_value_append (array, item);
  while (tail != NULL && tail != item) {
    DioValue *next = tail->next;
    dio_value_append (array, dio_value_detach (array, tail));
    tail = next;
  }
}

DioValue *dio_value_detach (DioValue *container, const DioValue *child) {
  return cJSON_DetachItemViaPointer (container, (DioValue *) child);
}

/* Keeps the place and the key of `old`. */
static void overwrite (DioValue *old, DioValue *item) {
  const DioValue was = *old, now = *item;
  *old = now;
  old->next = was.next;
  old->prev = was.prev;
  old->string = was.string;
  *item = was;
  item->next = item->prev = NULL;
  item->string = now.string;
  cJSON_Delete (item);
}

void dio_value_set_member (DioValue *value, const char *key, DioValue *item) {
  g_return_if_fail (cJSON_IsObject (value) && item != NULL);
  DioValue *old = dio_value_get_child (value, key);
  if (old != NULL)
    overwrite (old, item);
  else
    cJSON_AddItemToObject (value, key, item);
}

gboolean dio_value_put (DioValue *value, const char *path, DioValue *item) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  for (guint i = 0; keys[i] != NULL && value != NULL; i++) {
    if (cJSON_IsObject (value) && dio_value_get_child (value, keys[i]) == NULL)
      dio_value_set_member (value, keys[i], dio_value_new_struct ());
    value = dio_value_get_child (value, keys[i]);
  }
  if (value != NULL)
    overwrite (value, item);
  else
    dio_value_free (item);
  return value != NULL;
}

static gboolean numbers_equal (const DioValue *a, const DioValue *b) {
  /* Past 2^53, different integers share a double. */
  if (dio_value_is_integer (a) && dio_value_is_integer (b) && a->valuedouble != 0)
    return g_str_equal (a->valuestring, b->valuestring);
  return a->valuedouble == b->valuedouble;
}

gboolean dio_value_equal (const DioValue *a, const DioValue *b) {
  if (a == NULL || b == NULL)
    return a == b;
  if ((a->type & 0xFF) != (b->type & 0xFF))
    return FALSE;
  if (dio_value_is (a, cJSON_Number))
    return numbers_equal (a, b);
  if (dio_value_is (a, cJSON_String))
    return g_str_equal (a->valuestring, b->valuestring);
  const DioValue *other = b->child;
  DIO_VALUE_FOREACH (item, a) {
    if (other == NULL)
      return FALSE;
    const gboolean in_step = cJSON_IsArray (a) || g_str_equal (item->string, other->string);
    if (!dio_value_equal (item, in_step ? other : dio_value_get_member (b, item->string)))
      return FALSE;
    other = other->next;
  }
  return other == NULL;
}

static gboolean has_earlier_twin (const DioValue *first, const DioValue *member) {
  for (const DioValue *other = first; other != member; other = other->next)
    if (other->string[0] == member->string[0] && g_str_equal (other->string, member->string))
      return TRUE;
  return FALSE;
}

GPtrArray *dio_value_list_repeats (const DioValue *value) {
  g_autoptr (GHashTable) seen = dio_value_get_length (value) > FEW_MEMBERS
                                    ? g_hash_table_new (g_str_hash, g_str_equal)
                                    : NULL;
  GPtrArray *repeats = NULL;
  for (DioValue *member = value->child; member != NULL; member = member->next) {
    if (seen != NULL ? g_hash_table_add (seen, member->string)
                     : !has_earlier_twin (value->child, member))
      continue;
    if (repeats == NULL)
      repeats = g_ptr_array_new ();
    g_ptr_array_add (repeats, member);
  }
  return repeats;
}

guint64 dio_hash_text (const char *text, guint64 hash) {
  gsize length = strlen (text);
  hash = dio_hash_number (length, hash);
  guint64 word = 0;
  for (; length >= sizeof word; length -= sizeof word, text += sizeof word) {
    memcpy (&word, text, sizeof word);
    hash = dio_hash_number (word, hash);
  }
  for (word = 0; length > 0; length--)
    word = word << 8 | (guchar) *text++;
  return dio_hash_number (word, hash);
}

/* Keys are short and many, and their hashes need not wait for one another. This is FNV-1a. */
static guint64 hash_key (const char *key) {
  guint64 hash = G_GUINT64_CONSTANT (0xCBF29CE484222325);
  for (; *key != '\0'; key++)
    hash = (hash ^ (guchar) *key) * G_GUINT64_CONSTANT (0x100000001B3);
  return hash;
}

guint64 dio_value_hash (const DioValue *value, guint64 hash) {
  hash = dio_hash_number (value->type & 0xFF, hash);
  if (dio_value_is (value, cJSON_Number) &&
      (value->valuestring == NULL || fabs (value->valuedouble) < 0x1p53)) {
    guint64 bits = 0;
    memcpy (&bits, &value->valuedouble, sizeof bits);
    return dio_hash_number (bits, hash);
  }
  if (value->valuestring != NULL)
    return dio_hash_text (value->valuestring, hash);
  DIO_VALUE_FOREACH (item, value) {
    if (item->string != NULL)
      hash = dio_hash_number (hash_key (item->string), hash);
    hash = item->child != NULL && dio_value_is_object (item) ? dio_hash_number (1, hash)
                                                             : dio_value_hash (item, hash);
  }
  return dio_hash_number (2, hash);
}
