/* What counts as the same value, and which items of two lists are the same item. */
#include "merge/comparison-private.h"

#include <math.h>

typedef struct {
  guint64 key;
  char *text;
  DioPart *part;
} Default;

static void free_default (gpointer data) {
  Default *entry = data;
  dio_part_free (entry->part);
  g_free (entry->text);
  g_free (entry);
}

GHashTable *dio_defaults_new (void) {
  return g_hash_table_new_full (g_int64_hash, g_int64_equal, free_default, NULL);
}

static DioShape find_shape (const DioPart *part) {
  if (part->object != NULL || part->parent == NULL)
    return dio_shape_of_object (NULL, part->object != NULL ? part->object->data : NULL);
  const DioShape outer = find_shape (part->parent);
  g_autofree char *key = dio_part_get_key (part);
  return dio_shape_enter (&outer, key, NULL);
}

DioPart *dio_part_get_default (DioComparison *self, DioPart *member) {
  if (member->side == DIO_N_SIDES)
    return member;
  const DioShape outer = find_shape (member->parent);
  g_autofree char *key = dio_part_get_key (member);
  const DioProperty *property = dio_shape_enter (&outer, key, NULL).property;
  const gboolean is_axis = property == outer.property;
  if (property == NULL || property->kind == DIO_KIND_ANY ||
      (!is_axis && !g_str_equal (property->name, key)))
    return NULL;
  const guint64 hash = dio_hash_text (key, dio_hash_pointer (property, 1));
  Default *entry = g_hash_table_lookup (self->defaults, &hash);
  if (entry == NULL) {
    g_autoptr (DioValue) value =
        is_axis ? dio_property_new_item (property) : dio_property_new_value (property);
    const DioValue *inner = is_axis ? dio_value_get_member (value, key) : value;
    if (inner == NULL)
      return NULL;
    char *text = dio_value_to_json (inner);
    entry = g_memdup2 (&(Default){ hash, text, dio_part_new (text, DIO_N_SIDES) }, sizeof *entry);
    g_hash_table_add (self->defaults, entry);
  }
  return entry->part;
}

gboolean dio_part_is_id (const DioPart *part) {
  return part->parent != NULL && part->parent->object != NULL && dio_part_has_key (part, "mID");
}

static gboolean is_idle_id (const DioPart *part) {
  return dio_part_is_id (part) &&
         (part->parent->role == DIO_PART_VALUE || dio_template_is_unnamed (part->parent->object));
}

static gboolean is_whole (const DioPart *number) {
  return strspn (number->start, "-0123456789") >= number->length;
}

static gboolean numbers_equal (const DioPart *a, const DioPart *b) {
  const DioPart *longer = a->length > b->length ? a : b, *shorter = longer == a ? b : a;
  const double first = g_ascii_strtod (longer->start, NULL),
               second = g_ascii_strtod (shorter->start, NULL);
  /* Past 2^53, different integers share a double. */
  if (fabs (first) >= 0x1p53 && is_whole (a) && is_whole (b))
    return dio_parts_have_same_text (a, b);
  if (first == second)
    return TRUE;
  /* Napkin widens a float before it prints it, and its last digit varies. */
  return first != trunc (first) && fabs (second) < G_MAXFLOAT && a->length != b->length &&
         fabs ((double) (float) second - first) <= fabs (first) * 1e-15;
}

static gboolean scalars_equal (const DioPart *a, const DioPart *b) {
  if (a->role == DIO_PART_REFERENCE && b->role == DIO_PART_REFERENCE) {
    if (a->reference->meaning == b->reference->meaning)
      return TRUE;
    if (!a->reference->broken && !b->reference->broken)
      return FALSE;
  }
  if (dio_parts_have_same_text (a, b))
    return TRUE;
  if (dio_part_is_number (a) && dio_part_is_number (b))
    return numbers_equal (a, b);
  if (*a->start != '"' || *b->start != '"')
    return FALSE;
  g_autofree char *text = dio_scan_read_string (a->start);
  return dio_scan_string_equals (b->start, text);
}

static const DioPart *find_inner_difference (DioComparison *self, DioPart *a, DioPart *b) {
  if (a->role == DIO_PART_OBJECT || b->role == DIO_PART_OBJECT)
    return a->role == b->role && a->matched == b->matched ? NULL : b;
  return dio_parts_find_difference (self, a, b);
}

static const DioPart *compare_with_absence (DioComparison *self, DioPart *part) {
  if (is_idle_id (part))
    return NULL;
  DioPart *initial = part->key_length > 0 ? dio_part_get_default (self, part) : NULL;
  return initial != NULL ? find_inner_difference (self, initial, part) : part;
}

static const DioPart *compare_items (DioComparison *self, DioPart *a, DioPart *b) {
  if (a == NULL || b == NULL)
    return compare_with_absence (self, a != NULL ? a : b);
  return is_idle_id (a) ? NULL : find_inner_difference (self, a, b);
}

/* Without objects and references inside, equal text is all it takes. */
static gboolean is_plainly_same (const DioPart *a, const DioPart *b) {
  return !a->expanded && !b->expanded && dio_parts_have_same_text (a, b);
}

const DioPart *dio_parts_find_difference (DioComparison *self, DioPart *a, DioPart *b) {
  if (a->role == DIO_PART_CHILD && b->role == DIO_PART_CHILD && a->as_child != b->as_child)
    return b;
  if (a->role == DIO_PART_CHILD && b->role == DIO_PART_CHILD && *a->start == '"')
    return a->as_child->listed[a->side] == a->as_child->listed[b->side] ? NULL : b;
  if (!dio_part_is_container (a) || !dio_part_is_container (b))
    return scalars_equal (a, b) ? NULL : b;
  if (*a->start != *b->start)
    return b;
  if (is_plainly_same (a, b))
    return NULL;
  const DioTriple lists = { { a, b } };
  const DioPartRole role = dio_lists_get_role (&lists);
  const DioPart *found = NULL;
  if (*a->start == '[' && role != DIO_PART_SETS && role != DIO_PART_ATTRIBUTES &&
      role != DIO_PART_CHANGES) {
    const guint lengths[] = { dio_part_count (a), dio_part_count (b) };
    for (guint i = 0; found == NULL && i < MAX (lengths[0], lengths[1]); i++)
      found = compare_items (self, i < lengths[0] ? &a->children[i] : NULL,
                             i < lengths[1] ? &b->children[i] : NULL);
    return found;
  }
  g_autoptr (GArray) pairs = dio_lists_match (&lists);
  for (guint i = 0; found == NULL && i < pairs->len; i++)
    found = compare_items (self, dio_triples_get (pairs, i)->parts[DIO_BASE],
                           dio_triples_get (pairs, i)->parts[DIO_OURS]);
  return found;
}

gboolean dio_parts_equal (DioComparison *self, DioPart *a, DioPart *b) {
  return a != NULL && b != NULL ? find_inner_difference (self, a, b) == NULL : a == b;
}

guint64 dio_part_hash (DioPart *part) {
  if (part->role == DIO_PART_OBJECT)
    return dio_hash_number (part->matched->serial + 1, 0);
  if (part->role == DIO_PART_REFERENCE)
    return part->reference->meaning | 1;
  guint64 hash = dio_part_is_container (part) ? (guchar) *part->start : dio_part_hash_scalar (part);
  for (guint i = 0; i < dio_part_count (part); i++) {
    DioPart *child = &part->children[i];
    if (!is_idle_id (child))
      hash += dio_hash_number (child->key_length > 0 ? dio_part_hash_key (child) : i,
                               dio_hash_number (dio_part_hash (child), 1));
  }
  return hash != 0 ? hash : 1;
}

DioPartRole dio_lists_get_role (const DioTriple *lists) {
  DioPartRole role = DIO_PART_PLAIN;
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    DioPart *list = lists->parts[side];
    if (list == NULL || *list->start != '[' ||
        (list->role == DIO_PART_PLAIN && dio_part_count (list) == 0))
      continue;
    if (list->role == DIO_PART_PLAIN || (role != DIO_PART_PLAIN && role != list->role))
      return DIO_PART_PLAIN;
    role = list->role;
  }
  return role;
}

static guint64 key_by_name (DioPart *member) {
  return dio_part_hash_key (member) | 1;
}

static guint64 key_by_position (DioPart *item) {
  return dio_part_get_index (item) + 1;
}

static guint64 key_any (DioPart *item) {
  return item->role != DIO_PART_OBJECT;
}

static guint64 key_by_member (DioPart *item, const char *key) {
  DioPart *member = dio_part_get_member (item, key);
  return dio_part_hash (member != NULL ? member : item);
}

static guint64 key_by_path (DioPart *attribute) {
  return key_by_member (attribute, "Path");
}

static guint64 key_by_child (DioPart *change) {
  const DioMatchedChild *child = dio_change_get_child (change);
  return child != NULL ? dio_hash_pointer (child, 1) | 1 : key_by_member (change, "Child");
}

static guint64 key_by_target (DioPart *set) {
  return key_by_member (set, "TargetComponent");
}

static guint64 key_by_first_override (DioPart *set) {
  DioPart *attributes = dio_set_get_attributes (set);
  return dio_part_count (attributes) > 0 ? dio_attribute_hash_identity (attributes->children)
                                         : dio_part_hash (set);
}

/* A set goes by its target, unless that has moved and taken its overrides along. */
static void match_sets (DioAlignment *alignment, DioPart *old, DioPart *new, DioSide old_side,
                        DioSide new_side, gpointer unused) {
  dio_alignment_set_keys (alignment, old, new, key_by_target);
  dio_alignment_pair_anywhere (alignment);
  if (old_side == DIO_BASE) {
    dio_alignment_set_keys (alignment, old, new, key_by_first_override);
    dio_alignment_pair_anywhere (alignment);
  }
}

/* An item that has kept its key, then equal items; what takes the place of as many others is those,
 * changed. Additions with one key stay two, and so clash. */
static void match_items (DioAlignment *alignment, DioPart *old, DioPart *new, DioSide old_side,
                         DioSide new_side, gpointer key_name) {
  if (key_name != NULL && old_side == DIO_BASE) {
    for (guint list = 0; list < 2; list++)
      for (guint i = 0; i < alignment->lengths[list]; i++)
        alignment->keys[list][i] =
            dio_item_hash_key (&(list == 0 ? old : new)->children[i], key_name);
    dio_alignment_pair_anywhere (alignment);
  }
  dio_alignment_set_keys (alignment, old, new, dio_part_hash);
  dio_alignment_pair_surely (alignment);
  dio_alignment_guess (alignment, FALSE);
  dio_alignment_pair_anywhere (alignment);
  if (old_side == DIO_BASE) {
    dio_alignment_set_keys (alignment, old, new, key_any);
    dio_alignment_pair_surely (alignment);
  }
}

static gboolean is_reordered (DioPart *old, DioPart *new) {
  guint64 sum = 0;
  for (guint i = 0; i < dio_part_count (old); i++)
    sum += dio_part_hash (&old->children[i]) - dio_part_hash (&new->children[i]);
  return sum == 0 && dio_part_hash (old) != dio_part_hash (new);
}

/* As the channels of a color are. */
static gboolean are_tuples (const DioTriple *lists) {
  const guint length = dio_part_count (dio_triple_get_any (lists));
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    DioPart *list = lists->parts[side];
    if (list != NULL && dio_part_count (list) != length)
      return FALSE;
    DIO_PART_FOREACH (item, list)
      if (!dio_part_is_number (item))
        return FALSE;
  }
  DioPart *base = lists->parts[DIO_BASE];
  for (DioSide side = DIO_OURS; base != NULL && base->side != DIO_N_SIDES && side < DIO_N_SIDES;
       side++)
    if (lists->parts[side] != NULL && is_reordered (base, lists->parts[side]) &&
        find_shape (base).is_array)
      return FALSE;
  return TRUE;
}

GArray *dio_lists_match (const DioTriple *lists) {
  if (*dio_triple_get_any (lists)->start == '{')
    return dio_triples_match_by_key (lists, key_by_name);
  switch (dio_lists_get_role (lists)) {
  case DIO_PART_OBJECTS:
    return dio_triples_match_by_key (lists, dio_part_hash);
  case DIO_PART_SETS:
    return dio_triples_match (lists, match_sets, NULL);
  case DIO_PART_ORPHANS:
    return dio_triples_match_by_key (lists, key_by_first_override);
  case DIO_PART_CHANGES:
    return dio_triples_match_by_key (lists, key_by_child);
  case DIO_PART_ATTRIBUTES:
    return dio_triples_match_by_key (lists, key_by_path);
  default:
    return are_tuples (lists)
               ? dio_triples_match_by_key (lists, key_by_position)
               : dio_triples_match (lists, match_items, (gpointer) dio_lists_find_key (lists));
  }
}
