#include "merge/parts-private.h"

DioPart *dio_part_new (const char *text, DioSide side) {
  DioPart *part = g_new0 (DioPart, 1);
  part->start = dio_scan_skip_space (text);
  part->length = (guint32) (dio_scan_skip_value (part->start) - part->start);
  part->lead_length = (guint32) (part->start - text);
  part->side = side;
  return part;
}

static void free_children (DioPart *part) {
  for (guint i = 0; i < part->n_children; i++)
    free_children (&part->children[i]);
  g_free (part->children);
}

void dio_part_free (DioPart *part) {
  free_children (part);
  g_free (part);
}

guint dio_part_expand (DioPart *part) {
  if (part->expanded || !dio_part_is_container (part))
    return part->n_children;
  part->expanded = TRUE;
  guint capacity = 0;
  DioScanItem item;
  for (gboolean more = dio_scan_first (part->start, &item); more;) {
    if (part->n_children == capacity) {
      capacity = MAX (capacity * 2, 4);
      part->children = g_renew (DioPart, part->children, capacity);
    }
    const char *end = dio_scan_skip_value (item.value);
    part->children[part->n_children++] = (DioPart){
      .start = item.value,
      .length = (guint32) (end - item.value),
      .key_length = (guint32) (item.value - item.start),
      .lead_length = (guint32) (item.start - item.lead),
      .parent = part,
      .side = part->side,
    };
    more = dio_scan_next (part->start, &item, end);
  }
  part->children = g_renew (DioPart, part->children, part->n_children);
  return part->n_children;
}

gboolean dio_part_has_key (const DioPart *part, const char *key) {
  return part->key_length > 0 && dio_scan_string_equals (part->start - part->key_length, key);
}

/* The members of a long struct are asked for in their order, so the search goes on where the last
 * one ended. */
#define FEW_MEMBERS 64

DioPart *dio_part_get_member (DioPart *part, const char *key) {
  const guint length = dio_part_count (part);
  guint index = 0;
  if (length > 0 && *part->start == '[')
    return dio_parse_index (key, &index) && index < length ? &part->children[index] : NULL;
  for (guint i = 0; i < length; i++) {
    index = length > FEW_MEMBERS ? (part->last_found + i) % length : i;
    if (dio_part_has_key (&part->children[index], key)) {
      part->last_found = index;
      return &part->children[index];
    }
  }
  return NULL;
}

DioPart *dio_part_lookup (DioPart *part, const char *path) {
  if (*path != '\0' && strpbrk (path, "/~") == NULL)
    return dio_part_get_member (part, path);
  g_auto (GStrv) keys = dio_property_path_split (path);
  for (guint i = 0; keys[i] != NULL; i++)
    part = dio_part_get_member (part, keys[i]);
  return part;
}

guint dio_part_get_index (const DioPart *part) {
  return (guint) (part - part->parent->children);
}

char *dio_part_get_key (const DioPart *part) {
  return part->key_length > 0 ? dio_scan_read_string (part->start - part->key_length)
                              : g_strdup_printf ("%u", dio_part_get_index (part));
}

char *dio_part_get_json (const DioPart *part) {
  g_autofree char *text = g_strndup (part->start, part->length);
  if (!dio_part_is_container (part))
    return g_steal_pointer (&text);
  g_autoptr (DioValue) value = dio_value_parse (text, NULL);
  return dio_value_to_json (value);
}

const DioPart *dio_part_find_object (const DioPart *part, char **path) {
  if (part->object != NULL || part->parent == NULL) {
    *path = g_strdup ("");
    return part;
  }
  g_autofree char *outer = NULL;
  const DioPart *found = dio_part_find_object (part->parent, &outer);
  g_autofree char *key = dio_part_get_key (part);
  *path = dio_property_path_append (outer, key);
  return found;
}

DioPart *dio_part_get_owner (const DioPart *part) {
  DioPart *owner = part->parent;
  while (owner != NULL && owner->role != DIO_PART_OBJECT)
    owner = owner->parent;
  return owner;
}

void dio_part_flag (DioPart *part, DioPartFlags flags) {
  for (; part != NULL && part->side != DIO_N_SIDES && (part->flags & flags) != flags;
       part = part->parent)
    part->flags |= flags;
}

gboolean dio_part_is_quoted (const DioPart *part) {
  while (part != NULL && !part->quoted)
    part = part->parent;
  return part != NULL;
}

gboolean dio_parts_have_same_text (const DioPart *a, const DioPart *b) {
  return a != NULL && b != NULL && a->length == b->length &&
         memcmp (a->start, b->start, a->length) == 0;
}

static guint64 hash_string (const char *at) {
  g_autofree char *text = dio_scan_read_string (at);
  return dio_hash_text (text, '"');
}

guint64 dio_part_hash_key (const DioPart *part) {
  return hash_string (part->start - part->key_length);
}

guint64 dio_hash_float (double exact) {
  const float number = (float) CLAMP (exact, -G_MAXFLOAT, G_MAXFLOAT) + 0.0F;
  guint32 bits = 0;
  memcpy (&bits, &number, sizeof bits);
  return dio_hash_number ((guint64) bits << 8, 2);
}

guint64 dio_part_hash_scalar (const DioPart *part) {
  if (*part->start == '"')
    return hash_string (part->start);
  if (!dio_part_is_number (part))
    return dio_hash_number ((guchar) *part->start, 1);
  return dio_hash_float (g_ascii_strtod (part->start, NULL));
}

guint64 dio_part_hash_place (const DioPart *part) {
  guint64 hash = 1;
  do {
    if (part->key_length > 0)
      hash = dio_hash_number (dio_part_hash_key (part), hash);
    part = part->parent;
  } while (part != NULL && part->role != DIO_PART_OBJECT);
  return hash;
}
