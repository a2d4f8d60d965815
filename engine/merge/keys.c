/* The items of some arrays are looked up by a member, such as an agent's Id or a uniform's Name.
 * Two with one key are one item, and a second would never be found. */
#include "merge/comparison-private.h"

/* A timeline's track is known by this together with its target. */
#define TRACK_KEY "Property"

/* The first that fits counts. They go by name, since most types are not described in C. */
static const char *const key_names[] = {
  "Id",     "ID",   "id",      "Key", "Name", "name", "AttributeID", "ShaderAttributeID",
  "Entity", "Time", TRACK_KEY,
};

guint64 dio_item_hash_key (DioPart *item, const char *name) {
  DioPart *member = *item->start == '{' ? dio_part_get_member (item, name) : NULL;
  const gboolean is_key = member != NULL && !dio_part_is_container (member) &&
                          (*member->start != '"' || member->length > 2);
  if (!is_key || !g_str_equal (name, TRACK_KEY))
    return is_key ? dio_part_hash (member) : 0;
  return item->object != NULL && dio_object_is_a (item->object, "dio::Track")
             ? dio_hash_number (dio_part_hash (member),
                                dio_hash_number (dio_item_hash_key (item, "Component"),
                                                 dio_item_hash_key (item, "Resource")))
             : 0;
}

/* Components, and the members of groups, are known by their IDs alone. */
static gboolean may_have_key (const DioPart *item) {
  return item->role == DIO_PART_PLAIN ||
         (item->role == DIO_PART_OBJECT && item->object->holder != NULL &&
          item->object->role == DIO_ROLE_RESOURCE);
}

/* Whether some item has this member, and no two of one list have it alike. */
static gboolean is_key (const DioTriple *lists, const char *name) {
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint64));
  gboolean is_used = FALSE;
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    g_array_set_size (keys, 0);
    for (guint i = 0; i < dio_part_count (lists->parts[side]); i++) {
      DioPart *item = &lists->parts[side]->children[i];
      const guint64 key = may_have_key (item) ? dio_item_hash_key (item, name) : 0;
      if (key != 0)
        g_array_append_val (keys, key);
    }
    if (dio_hashes_repeat (keys))
      return FALSE;
    is_used |= keys->len > 0;
  }
  return is_used;
}

gboolean dio_hashes_repeat (GArray *hashes) {
  g_array_sort (hashes, dio_compare_hashes);
  for (guint i = 1; i < hashes->len; i++)
    if (g_array_index (hashes, guint64, i) == g_array_index (hashes, guint64, i - 1))
      return TRUE;
  return FALSE;
}

const char *dio_lists_find_key (const DioTriple *lists) {
  for (gsize i = 0; i < G_N_ELEMENTS (key_names); i++)
    if (is_key (lists, key_names[i]))
      return key_names[i];
  return NULL;
}

guint64 dio_triple_hash_key (const DioTriple *item, const char *name) {
  guint64 keys[DIO_N_SIDES];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    keys[side] = item->parts[side] != NULL ? dio_item_hash_key (item->parts[side], name) : 0;
  return keys[DIO_OURS] == 0 || (keys[DIO_OURS] == keys[DIO_BASE] && keys[DIO_THEIRS] != 0)
             ? keys[DIO_THEIRS]
             : keys[DIO_OURS];
}
