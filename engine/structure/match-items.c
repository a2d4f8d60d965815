/* Tells which item of a replaced array an old item has become.
 *
 * Nothing records that, and an override of an array holds copies with IDs of their own. So items
 * are paired by ID, and the rest by their content; each time those that kept their index go first.
 * An item that is still left has changed, or is gone. */
#include "structure/structure-private.h"
#include "types/value-private.h"

typedef enum {
  BY_ID,
  BY_CONTENT,
  BY_LIKENESS, /* An object's type and the stem of its ID; of a struct, all but its numbers. */
  N_CRITERIA,
} Criterion;

typedef struct {
  guint64 keys[N_CRITERIA]; /* Zero matches nothing. */
  guint partner;            /* DIO_END while it has none. */
} Item;

static guint64 hash_content (const DioValue *value, gboolean with_numbers, guint64 hash) {
  if (value->child == NULL)
    return with_numbers || cJSON_IsString (value) ? dio_value_hash (value, hash) : hash;
  /* A sum, because the order of members does not count. */
  guint64 sum = 0, index = 0;
  DIO_VALUE_FOREACH (part, value)
    if (g_strcmp0 (part->string, "mID") != 0)
      sum += hash_content (part, with_numbers,
                           part->string != NULL ? dio_hash_text (part->string, hash)
                                                : dio_hash_number (++index, hash));
  return dio_hash_number (sum, hash);
}

/* The caller frees the array of Item. */
static GArray *list_items (const DioValue *array) {
  GArray *items = g_array_new (FALSE, FALSE, sizeof (Item));
  DIO_VALUE_FOREACH (value, array) {
    const char *id = dio_value_get_text (value, "mID");
    g_autofree char *stem = dio_id_get_stem (id);
    const guint64 family =
        dio_hash_text (dio_value_get_text (value, "Type"), dio_hash_text (stem, 1));
    const Item item = { { *id != '\0' ? dio_hash_text (id, 1) : 0,
                          hash_content (value, TRUE, family),
                          dio_value_is_object (value) ? family : hash_content (value, FALSE, 1) },
                        DIO_END };
    g_array_append_val (items, item);
  }
  return items;
}

static gboolean is_free_with (const GArray *items, guint index, Criterion by, guint64 key) {
  const Item *item = index < items->len ? &g_array_index (items, Item, index) : NULL;
  return item != NULL && item->partner == DIO_END && key != 0 && item->keys[by] == key;
}

/* The first from `start` on that has the key and no partner, or DIO_END. */
static guint find_free (const GArray *items, guint start, Criterion by, guint64 key) {
  for (guint i = start; key != 0 && i < items->len; i++)
    if (is_free_with (items, i, by, key))
      return i;
  return DIO_END;
}

/* Returns whether a pair has two indices. */
static gboolean pair_items (GArray *old, GArray *new, Criterion by) {
  gboolean any_moved = FALSE;
  for (guint may_move = 0; may_move < 2; may_move++) {
    for (guint i = 0; i < old->len; i++) {
      Item *item = &g_array_index (old, Item, i);
      if (item->partner != DIO_END || (!may_move && !is_free_with (new, i, by, item->keys[by])))
        continue;
      item->partner = may_move ? find_free (new, 0, by, item->keys[by]) : i;
      if (item->partner == DIO_END)
        continue;
      g_array_index (new, Item, item->partner).partner = i;
      any_moved |= item->partner != i;
    }
  }
  return any_moved;
}

/* The only one that is like `key` and has no partner, or DIO_END. */
static guint find_only_like (const GArray *items, guint64 key) {
  const guint first = find_free (items, 0, BY_LIKENESS, key);
  return first != DIO_END && find_free (items, first + 1, BY_LIKENESS, key) == DIO_END ? first
                                                                                       : DIO_END;
}

/* DIO_END if it is gone. */
static guint find_item (const DioValue *old_array, const DioValue *new_array, guint index,
                        gboolean *is_guess) {
  g_autoptr (GArray) old = list_items (old_array), new = list_items (new_array);
  gboolean any_moved = pair_items (old, new, BY_ID);
  any_moved |= pair_items (old, new, BY_CONTENT);
  const Item *item = &g_array_index (old, Item, index);
  if (item->partner != DIO_END)
    return item->partner;
  const guint64 key = item->keys[BY_LIKENESS];
  /* Where nothing has moved or gone, new numbers make no new item. Another ID may. */
  if (item->keys[BY_ID] == 0 && !any_moved && new->len >= old->len &&
      is_free_with (new, index, BY_LIKENESS, key))
    return index;
  *is_guess = TRUE;
  return find_only_like (old, key) == index ? find_only_like (new, key) : DIO_END;
}

char *dio_property_path_follow (const char *path, const char *replaced, const DioShape *before,
                                const DioValue *after, gboolean *is_guess) {
  g_auto (GStrv) keys = dio_property_path_split (path);
  g_autoptr (GString) old_path = g_string_new (NULL), new_path = g_string_new (NULL);
  DioShape shape = *before;
  for (char **key = keys; *key != NULL; key++) {
    const DioShape inner = dio_shape_enter (&shape, *key, NULL);
    const gboolean is_in_replaced = dio_property_path_contains (replaced, old_path->str);
    dio_property_path_push (old_path, *key);
    const gboolean is_replaced_object =
        dio_value_is_object (inner.value) && g_str_equal (replaced, old_path->str);
    guint index = 0;
    /* The channels of a color are no items. */
    const gboolean is_list = shape.is_array && shape.kind == shape.property->kind;
    if (is_list && inner.value != NULL && dio_parse_index (*key, &index) &&
        (is_in_replaced || is_replaced_object)) {
      index = find_item (shape.value, after, index, is_guess);
      if (index == DIO_END)
        return NULL;
      g_free (*key);
      *key = g_strdup_printf ("%u", index);
    }
    dio_property_path_push (new_path, *key);
    after = dio_value_get_child (after, *key);
    shape = inner;
  }
  return g_strdup (new_path->str);
}
