/* Merges arrays: of objects, of children, and of plain values. */
#include "merge/merger-private.h"

gboolean dio_part_is_written_here (const DioPart *part) {
  const DioPart *place_side = part->matched->in.parts[part->matched->place_side];
  return !part->matched->outcome.gone &&
         (place_side == part || dio_parts_share_place (place_side, part));
}

/* Whether two of the items that stay would have one key, which no version has twice. */
static gboolean keys_clash (const DioTriple *lists, const GArray *items) {
  const char *name = dio_triple_is_shared (lists) ? dio_lists_find_key (lists) : NULL;
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (guint64));
  for (guint i = 0; name != NULL && i < items->len; i++) {
    const DioTriple *item = dio_triples_get (items, i);
    const guint64 key = dio_triple_hash_key (item, name);
    if (key != 0 && (dio_triple_is_shared (item) || item->parts[DIO_BASE] == NULL))
      g_array_append_val (keys, key);
  }
  return dio_hashes_repeat (keys);
}

static void combine_objects (DioMerger *self, const DioTriple *lists) {
  const DioPart *any = dio_triple_get_any (lists);
  const gboolean is_top_level = any->parent != NULL && any->parent->parent == NULL;
  g_autoptr (GArray) items = dio_lists_match (lists);
  if (!dio_triples_merge_order (items, lists, is_top_level ? DIO_ORDER_SORTED : DIO_ORDER_MATTERS))
    dio_merger_add_conflict (self, DIO_CONFLICT_ORDER);
  if (!is_top_level && !self->is_twice && keys_clash (lists, items))
    dio_value_set_optional_text (dio_merger_add_conflict (self, DIO_CONFLICT_ADDED_TWICE), "Key",
                                 dio_lists_find_key (lists));
  DioListWriter list = dio_list_writer_open (&self->writer, lists);
  DIO_ARRAY_FOREACH (const DioTriple, item, items) {
    const DioPart *part = dio_triple_get_any (item);
    const DioMatchedObject *matched = part->matched;
    if (!matched->written && dio_part_is_written_here (part))
      dio_merger_combine_item (self, &list, item, &matched->in);
  }
  dio_list_writer_close (&list);
}

static void add_child_conflict (DioMerger *self, const DioMatchedChild *child, guint position) {
  const gboolean is_entry = dio_triple_get_any (&child->in)->object != NULL;
  DioValue *record = is_entry ? dio_merger_queue_conflict (self, DIO_CONFLICT_REMOVAL)
                              : dio_merger_add_conflict (self, DIO_CONFLICT_REMOVAL);
  g_autofree char *path = g_strdup_printf ("%s/%u", self->path->str, position);
  if (!is_entry) {
    dio_value_set_optional_text (record, "Property", path);
    dio_value_set_optional_text (
        record, "ID", child->siblings->entity != NULL ? child->siblings->entity->id : NULL);
  }
  dio_record_set_removal (record, &child->in, child->outcome.cause);
  const DioSide remover = child->in.parts[DIO_OURS] == NULL ? DIO_OURS : DIO_THEIRS;
  if (child->displaced[remover] > 0) {
    g_autofree char *now = dio_instances_describe (
        self->instances, remover,
        dio_instances_find (self->instances, remover, child->displaced[remover] - 1));
    dio_value_set_optional_text (record, "Became", now);
  }
}

/* One side has given differences to one of equal siblings, and the other has left it open which. */
static void doubt_differences (DioMerger *self, const DioMatchedChild *child, guint position) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    const DioSide other = DIO_OTHER_SIDE (side);
    if (!child->doubted[other] || !dio_triple_is_shared (&child->in) ||
        child->listed[side] == child->listed[DIO_BASE] ||
        child->listed[side] == child->listed[other])
      continue;
    const gboolean is_entry = child->in.parts[side]->object != NULL;
    DioValue *record = is_entry ? dio_merger_queue_conflict (self, DIO_CONFLICT_INSTANCE)
                                : dio_merger_add_conflict (self, DIO_CONFLICT_INSTANCE);
    g_autofree char *path = g_strdup_printf ("%s/%u", self->path->str, position);
    g_autofree char *instance = dio_part_describe_child (child->in.parts[side]);
    dio_value_set_optional_text (record, "Property", is_entry ? NULL : path);
    dio_value_set_optional_text (record, "Why", dio_instance_trouble_get_name (DIO_INSTANCE_WHICH));
    dio_value_set_optional_text (record, "Instance", instance);
    return;
  }
}

static void combine_children (DioMerger *self, const DioTriple *lists) {
  const DioPart *marked = lists->parts[DIO_OURS];
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    marked = dio_part_is (lists->parts[side], DIO_PART_CHILDREN) ? lists->parts[side] : marked;
  const DioMatchedObject *parent = marked->parent->matched;
  if (parent->order_disputed)
    dio_merger_add_conflict (self, DIO_CONFLICT_ORDER);
  DioListWriter list = dio_list_writer_open (&self->writer, lists);
  for (guint i = 0; parent->children != NULL && i < parent->children->len; i++) {
    const DioTriple *item = dio_triples_get (parent->children, i);
    const DioPart *part = dio_triple_get_any (item);
    if (part->as_child->outcome.gone)
      continue;
    dio_merger_need (self, part);
    if (part->as_child->outcome.cause != NULL)
      add_child_conflict (self, part->as_child, list.n_items);
    doubt_differences (self, part->as_child, list.n_items);
    dio_merger_combine_item (self, &list, item, item);
  }
  dio_list_writer_close (&list);
}

static void combine_changes (DioMerger *self, const DioTriple *lists) {
  g_autoptr (GArray) changes = dio_lists_match (lists);
  dio_triples_merge_order (changes, lists, DIO_ORDER_OURS);
  DioListWriter list = dio_list_writer_open (&self->writer, lists);
  DIO_ARRAY_FOREACH (const DioTriple, change, changes) {
    if (!dio_change_stays (self->comparison, change))
      continue;
    DioPart *any = dio_triple_get_any (change);
    if (change->parts[DIO_BASE] != NULL && !dio_triple_is_shared (change) &&
        !dio_change_is_revived (any)) {
      g_autofree char *path = g_strdup_printf ("%s/%u", self->path->str, list.n_items);
      DioValue *record = dio_merger_add_conflict (self, DIO_CONFLICT_VALUE);
      dio_value_set_optional_text (record, "Property", path);
      dio_merger_quote_sides (self, record, change);
    }
    dio_merger_combine_item (self, &list, change, change);
  }
  dio_list_writer_close (&list);
}

/* Plain items have no identity but their value and place, so both sides replacing one looks like
 * both removing it and adding others. */
static gboolean items_clash (DioComparison *comparison, const GArray *items) {
  gboolean removed_twice = FALSE, added[DIO_N_SIDES] = { FALSE };
  DIO_ARRAY_FOREACH (const DioTriple, item, items) {
    const DioSide side = item->parts[DIO_OURS] != NULL ? DIO_OURS : DIO_THEIRS;
    if (dio_triple_is_shared (item))
      continue;
    if (item->parts[DIO_BASE] == NULL)
      added[side] = TRUE;
    else if (item->parts[side] == NULL)
      removed_twice = TRUE;
    else if (dio_comparison_has_changed (comparison, item, side))
      return TRUE;
  }
  return removed_twice && (added[DIO_OURS] || added[DIO_THEIRS]);
}

/* Puts `items` in their merged order, and returns FALSE if they clash. */
static gboolean order_plain (DioComparison *comparison, const DioTriple *lists, GArray *items) {
  const gboolean clashes =
      dio_triple_is_shared (lists) &&
      (lists->parts[DIO_BASE] == NULL
           ? !dio_parts_equal (comparison, lists->parts[DIO_OURS], lists->parts[DIO_THEIRS])
           : items_clash (comparison, items));
  return dio_triples_merge_order (items, lists, DIO_ORDER_MATTERS) && !clashes &&
         !keys_clash (lists, items);
}

gboolean dio_lists_clash (DioComparison *comparison, const DioTriple *lists) {
  g_autoptr (GArray) items = dio_lists_match (lists);
  return !order_plain (comparison, lists, items);
}

/* The other side has taken from all instances the component that this drops from some. */
static gboolean drops_deleted (const DioPart *item) {
  return item->role == DIO_PART_REFERENCE && dio_part_has_key (item->parent, DIO_DROPPED_MEMBER) &&
         dio_object_as_variant (item->parent->parent->object) != NULL && !item->reference->broken &&
         dio_reference_target_is_gone (item->reference);
}

static void combine_plain (DioMerger *self, const DioTriple *lists) {
  g_autoptr (GArray) items = dio_lists_match (lists);
  if (!order_plain (self->comparison, lists, items)) {
    dio_merger_quote_sides (self, dio_merger_add_conflict (self, DIO_CONFLICT_VALUE), lists);
    dio_merger_combine (self, &(DioTriple){ { NULL, lists->parts[DIO_OURS] } });
    return;
  }
  DioListWriter list = dio_list_writer_open (&self->writer, lists);
  DIO_ARRAY_FOREACH (const DioTriple, item, items)
    if ((dio_triple_is_shared (item) || item->parts[DIO_BASE] == NULL) &&
        !drops_deleted (dio_triple_get_any (item)))
      dio_merger_combine_item (self, &list, item, item);
  dio_list_writer_close (&list);
}

void dio_merger_combine_array (DioMerger *self, const DioTriple *lists) {
  const DioPartRole role = dio_lists_get_role (lists);
  /* Two people may have given one name to different objects, which must not pass as one. */
  if (self->is_twice && role != DIO_PART_PLAIN && role != DIO_PART_ATTRIBUTES &&
      dio_triple_is_shared (lists) &&
      !dio_parts_equal (self->comparison, lists->parts[DIO_OURS], lists->parts[DIO_THEIRS]))
    dio_merger_add_conflict (self, DIO_CONFLICT_ADDED_TWICE);
  if (role == DIO_PART_OBJECTS)
    combine_objects (self, lists);
  else if (role == DIO_PART_CHILDREN)
    combine_children (self, lists);
  else if (role == DIO_PART_CHANGES)
    combine_changes (self, lists);
  else if (role != DIO_PART_PLAIN)
    dio_merger_combine_overrides (self, lists, role);
  else
    combine_plain (self, lists);
}
