/* Merges overrides, which go by the instance and the property that they reach. A set is only their
 * wrapping: it is there for as long as one of them is. */
#include "merge/merger-private.h"

static gboolean is_restored (const DioMerger *self, DioPart *attribute) {
  return g_hash_table_size (self->restored) > 0 &&
         dio_hash_table_get (self->restored, dio_attribute_hash_identity (attribute)) != NULL;
}

static gboolean is_kept_in_dispute (DioMerger *self, const DioTriple *attribute) {
  return !dio_triple_is_shared (attribute) && attribute->parts[DIO_BASE] != NULL &&
         !is_restored (self, attribute->parts[DIO_BASE]) &&
         !dio_parts_equal (self->comparison, attribute->parts[DIO_BASE],
                           dio_triple_get_any (attribute));
}

/* Those of a set that stay, in their order. */
static GArray *list_attributes (DioMerger *self, const DioTriple *lists) {
  if (dio_triple_get_any (lists) == NULL)
    return g_array_new (FALSE, FALSE, sizeof (DioTriple));
  GArray *attributes = dio_lists_match (lists);
  dio_triples_merge_order (attributes, lists, DIO_ORDER_OURS);
  guint n_kept = 0;
  DIO_ARRAY_FOREACH (const DioTriple, triple, attributes) {
    const DioTriple item = *triple;
    if (dio_triple_is_shared (&item) || item.parts[DIO_BASE] == NULL ||
        is_restored (self, item.parts[DIO_BASE]) || is_kept_in_dispute (self, &item))
      *dio_triples_get (attributes, n_kept++) = item;
  }
  return g_array_set_size (attributes, n_kept);
}

static void combine_set (DioMerger *self, DioListWriter *list, const DioTriple *set) {
  const gboolean is_removed = set->parts[DIO_BASE] != NULL && !dio_triple_is_shared (set);
  if (!is_removed && dio_triple_can_be_copied (set)) {
    dio_merger_combine_item (self, list, set, set);
    return;
  }
  DioTriple lists = { 0 };
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    lists.parts[side] = dio_set_get_attributes (set->parts[side]);
  g_autoptr (GArray) attributes = list_attributes (self, &lists);
  const guint n_left =
      MIN (dio_part_count (lists.parts[DIO_OURS]), dio_part_count (lists.parts[DIO_THEIRS]));
  if (attributes->len == 0 && (is_removed || n_left > 0))
    return;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    dio_part_flag (lists.parts[side], DIO_PART_DIRTY);
  self->attributes = attributes;
  dio_merger_combine_item (self, list, set, set);
  self->attributes = NULL;
}

static DioMergeReference *get_target (const DioPart *attribute) {
  return dio_set_get_target (attribute->parent->parent);
}

/* The side that alone has added, changed or retargeted it, or DIO_N_SIDES. */
static DioSide find_author (DioMerger *self, const DioTriple *attribute) {
  DioPart *base = attribute->parts[DIO_BASE];
  DioSide author = DIO_N_SIDES;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    DioPart *part = attribute->parts[side];
    if (part == NULL || get_target (part) == NULL ||
        (dio_parts_equal (self->comparison, base, part) && get_target (base) != NULL &&
         get_target (base)->meaning == get_target (part)->meaning))
      continue;
    if (author != DIO_N_SIDES)
      return DIO_N_SIDES;
    author = side;
  }
  return author;
}

static void queue_doubt (DioMerger *self, const DioMergeReference *target) {
  g_autofree char *text = dio_merger_spell (self, target, DIO_SPELL_ENTRY);
  g_autofree char *alternative =
      dio_merger_spell (self, target, DIO_SPELL_ENTRY | DIO_SPELL_ALTERNATIVE);
  DioValue *record = dio_merger_queue_conflict (self, DIO_CONFLICT_SIBLING);
  dio_value_set_optional_text (record, "Either", text);
  dio_value_set_optional_text (record, "Or", alternative);
}

static char *read_path (const DioTriple *attribute) {
  const DioPart *path = dio_part_get_member (dio_triple_get_any (attribute), "Path");
  return path != NULL && *path->start == '"' ? dio_scan_read_string (path->start) : g_strdup ("");
}

static DioPart *get_value (const DioTriple *attribute, DioSide side) {
  return dio_part_get_member (dio_attribute_get_value (attribute->parts[side]), "Value");
}

/* One side may override a vector and the other one of its axes. Returns what the other side's outer
 * override makes of this one, or NULL. `fresh` has each side's own changes, by path. */
static DioPart *find_overlap (const DioTriple *attribute, DioSide side, GHashTable *const *fresh) {
  g_autofree char *path = read_path (attribute);
  for (char *slash = strchr (path, '/'); slash != NULL; slash = strchr (slash + 1, '/')) {
    *slash = '\0';
    DioPart *outer = g_hash_table_lookup (fresh[DIO_OTHER_SIDE (side)], path);
    *slash = '/';
    if (outer != NULL)
      return dio_part_lookup (outer, slash + 1);
  }
  return NULL;
}

static void write_attribute (DioMerger *self, DioListWriter *list, const DioTriple *attribute,
                             DioSide author, DioPart *overlap) {
  DioPart *any = dio_triple_get_any (attribute);
  if (author != DIO_N_SIDES && dio_reference_is_doubtful (get_target (attribute->parts[author])))
    queue_doubt (self, get_target (attribute->parts[author]));
  if (is_kept_in_dispute (self, attribute))
    dio_record_set_removal (dio_merger_queue_conflict (self, DIO_CONFLICT_REMOVAL), attribute, any);
  if (overlap != NULL &&
      !dio_parts_equal (self->comparison, overlap, get_value (attribute, author))) {
    DioTriple values = { 0 };
    values.parts[author] = get_value (attribute, author);
    values.parts[DIO_OTHER_SIDE (author)] = overlap;
    DioValue *record = dio_merger_queue_conflict (self, DIO_CONFLICT_VALUE);
    dio_value_set_optional_text (record, "Property", "Value");
    dio_merger_quote_sides (self, record, &values);
  }
  if (self->queued->len > 0)
    dio_part_flag (dio_attribute_get_value (any), DIO_PART_DIRTY);
  dio_merger_combine_item (self, list, attribute, attribute);
  dio_merger_place_queued (self);
}

static void combine_attributes (DioMerger *self, DioListWriter *list, const GArray *attributes) {
  g_autoptr (GHashTable) ours = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) theirs = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTable *const fresh[] = { NULL, ours, theirs };
  g_autofree DioSide *authors = g_new (DioSide, attributes->len + 1);
  for (guint i = 0; i < attributes->len; i++) {
    const DioTriple *attribute = dio_triples_get (attributes, i);
    authors[i] = find_author (self, attribute);
    if (authors[i] != DIO_N_SIDES)
      g_hash_table_insert (fresh[authors[i]], read_path (attribute),
                           get_value (attribute, authors[i]));
  }
  /* The last one counts, so one that lies inside another goes last. */
  for (guint i = 0; i < 2 * attributes->len; i++) {
    const DioTriple *attribute = dio_triples_get (attributes, i % attributes->len);
    const DioSide author = authors[i % attributes->len];
    DioPart *overlap = author != DIO_N_SIDES ? find_overlap (attribute, author, fresh) : NULL;
    if ((overlap == NULL) == (i < attributes->len))
      write_attribute (self, list, attribute, author, overlap);
  }
}

static gboolean orphan_stays (const DioMerger *self, const DioTriple *set) {
  if (set->parts[DIO_BASE] != NULL)
    return dio_triple_is_shared (set);
  DioPart *attributes = dio_set_get_attributes (dio_triple_get_any (set));
  return dio_part_count (attributes) == 0 || !is_restored (self, attributes->children);
}

void dio_merger_combine_overrides (DioMerger *self, const DioTriple *lists, DioPartRole role) {
  const GArray *planned = g_steal_pointer (&self->attributes);
  g_autoptr (GArray) items = NULL;
  if (role != DIO_PART_ATTRIBUTES) {
    items = dio_lists_match (lists);
    dio_triples_merge_order (items, lists, DIO_ORDER_OURS);
  } else if (planned == NULL) {
    planned = items = list_attributes (self, lists);
  }
  DioListWriter list = dio_list_writer_open (&self->writer, lists);
  if (role == DIO_PART_ATTRIBUTES)
    combine_attributes (self, &list, planned);
  for (guint i = 0; role != DIO_PART_ATTRIBUTES && i < items->len; i++) {
    const DioTriple *set = dio_triples_get (items, i);
    if (role == DIO_PART_SETS)
      combine_set (self, &list, set);
    else if (orphan_stays (self, set))
      dio_merger_combine_item (self, &list, set, set);
  }
  dio_list_writer_close (&list);
}
