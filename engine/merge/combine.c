/* Writes the merged text from the root down. A value that only one side has changed is copied
 * from that side. A struct or an array that both have changed, or that is dirty, is opened, and
 * its items are matched and merged in turn. Any other value that both have changed is a
 * conflict, and ours is written. */
#include "merge/merger-private.h"

gboolean dio_triple_can_be_copied (const DioTriple *values) {
  const DioPart *ours = values->parts[DIO_OURS], *theirs = values->parts[DIO_THEIRS];
  if ((ours != NULL && ours->flags != 0) || (theirs != NULL && theirs->flags != 0))
    return FALSE;
  return ours == NULL || theirs == NULL || dio_parts_have_same_text (theirs, ours) ||
         (dio_parts_have_same_text (theirs, values->parts[DIO_BASE]) &&
          values->parts[DIO_BASE]->flags == 0);
}

gboolean dio_comparison_has_changed (DioComparison *self, const DioTriple *values, DioSide side) {
  DioPart *part = values->parts[side];
  return (part != NULL && (part->flags & DIO_PART_RESCUED) != 0) ||
         !dio_parts_equal (self, values->parts[DIO_BASE], part);
}

/* In a side's own spelling if one has it. */
static void write_string (DioMerger *self, const DioTriple *values, const char *text) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    if (values->parts[side] != NULL && dio_scan_string_equals (values->parts[side]->start, text)) {
      dio_writer_copy (&self->writer, values->parts[side]);
      return;
    }
  }
  dio_print_string (text, self->writer.out);
}

/* A side may have spelled it anew, but only so that it reaches what it did. */
static gboolean only_follows (const DioPart *part) {
  return part->role == DIO_PART_REFERENCE && part->reference->has_followed &&
         !part->reference->retargeted;
}

static void write_reference (DioMerger *self, const DioTriple *values, DioSide side) {
  DioPart *part = values->parts[side];
  /* The side that removed its target saw this link, and has left it so. */
  const gboolean is_known =
      values->parts[DIO_OTHER_SIDE (side)] != NULL && !part->reference->is_target &&
      (only_follows (part) || dio_parts_equal (self->comparison, values->parts[DIO_BASE], part));
  if (!is_known)
    dio_merger_need (self, part);
  g_autofree char *text = dio_merger_spell (self, part->reference, 0);
  write_string (self, values, text);
  if (part->reference->inside != NULL && g_str_has_prefix (text, DIO_REMOVED_PREFIX))
    dio_merger_add_conflict (self, DIO_CONFLICT_ERROR);
  /* Each override answers for its target itself. */
  if (part->reference->is_target || !dio_reference_is_doubtful (part->reference) ||
      dio_parts_equal (self->comparison, values->parts[DIO_BASE], part) ||
      dio_parts_equal (self->comparison, values->parts[DIO_OTHER_SIDE (side)], part))
    return;
  g_autofree char *alternative = dio_merger_spell (self, part->reference, DIO_SPELL_ALTERNATIVE);
  g_autofree char *removed = g_strconcat (DIO_REMOVED_PREFIX, text, NULL);
  DioValue *record = dio_merger_add_conflict (self, DIO_CONFLICT_SIBLING);
  dio_value_set_optional_text (record, "Either", text);
  dio_value_set_optional_text (record, "Or", alternative != NULL ? alternative : removed);
}

/* Of two equal values, ours, unless only theirs can stay as it is spelled. */
static DioSide choose_spelling (const DioPart *ours, const DioPart *theirs) {
  if (ours->side == DIO_N_SIDES)
    return DIO_THEIRS;
  return ours->role == DIO_PART_REFERENCE && theirs->role == DIO_PART_REFERENCE &&
                 !theirs->reference->broken && theirs->flags == 0 &&
                 (ours->reference->broken || ours->flags != 0)
             ? DIO_THEIRS
             : DIO_OURS;
}

/* The side that has made the change, unless that has only marked a link as removed whose target is
 * rescued. */
static DioSide choose_other (const DioTriple *values, DioSide unchanged) {
  const DioPart *old = values->parts[unchanged], *new = values->parts[DIO_OTHER_SIDE (unchanged)];
  return old->role == DIO_PART_REFERENCE &&
                 new->role ==
                     DIO_PART_REFERENCE &&new->reference->removed &&dio_reference_is_rescued (
                         old->reference)
             ? unchanged
             : DIO_OTHER_SIDE (unchanged);
}

/* Whether a link to a template wins since it names an unnamed variant: one that stays although the
 * other side lacks it, or the base that a side has put below a variant that both have made. */
static gboolean names_needed_layer (DioPart *part, DioPart *other) {
  DioPart *owner = part->parent;
  if (dio_part_has_key (part, "Entity"))
    return dio_matched_is_revived (dio_part_get_named (owner, "Entity"));
  return dio_part_has_key (part, "Base") && owner->role == DIO_PART_OBJECT &&
         dio_matched_is_unnamed (owner->matched) && owner->matched->in.parts[DIO_BASE] == NULL &&
         dio_matched_is_unnamed (dio_part_get_named (owner, "Base")) &&
         !dio_matched_is_unnamed (dio_part_get_named (other->parent, "Base"));
}

static DioSide choose_side (DioMerger *self, const DioTriple *values) {
  DioPart *ours = values->parts[DIO_OURS], *theirs = values->parts[DIO_THEIRS];
  if (ours == NULL || theirs == NULL)
    return ours != NULL ? DIO_OURS : DIO_THEIRS;
  if (dio_parts_equal (self->comparison, ours, theirs))
    return choose_spelling (ours, theirs);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (names_needed_layer (values->parts[side], values->parts[DIO_OTHER_SIDE (side)]))
      return side;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (!dio_comparison_has_changed (self->comparison, values, side))
      return choose_other (values, side);
  for (DioSide side = DIO_THEIRS; side > DIO_BASE; side--)
    if (only_follows (values->parts[side]))
      return choose_other (values, side);
  dio_merger_quote_sides (self, dio_merger_add_conflict (self, DIO_CONFLICT_VALUE), values);
  return DIO_OURS;
}

static void combine_whole (DioMerger *self, const DioTriple *values) {
  const DioSide side = choose_side (self, values);
  const DioPart *part = values->parts[side];
  DioTriple alone = { 0 };
  alone.parts[side] = values->parts[side];
  if (part->role == DIO_PART_REFERENCE)
    write_reference (self, values, side);
  else if (dio_part_is_container (part))
    dio_merger_combine (self, &alone);
  else
    dio_writer_copy (&self->writer, part);
}

/* An override list of ours goes when it has nothing to say, as it does in an edit. */
static gboolean goes_when_empty (const DioTriple *values) {
  const DioPartRole role = dio_lists_get_role (values);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (values->parts[side] != NULL && values->parts[side]->side != DIO_N_SIDES &&
        dio_part_count (values->parts[side]) == 0)
      return FALSE;
  const DioPart *list = values->parts[DIO_OURS];
  list = list != NULL && list->side != DIO_N_SIDES ? list : values->parts[DIO_THEIRS];
  if (list != NULL && list->parent != NULL && dio_object_as_variant (list->parent->object) != NULL)
    return TRUE;
  return role == DIO_PART_ORPHANS ||
         (role == DIO_PART_SETS && list != NULL && dio_part_is (list->parent, DIO_PART_OBJECT));
}

static void write_member (DioMerger *self, DioListWriter *list, const DioTriple *member,
                          const DioTriple *values) {
  const DioWriter before = self->writer;
  const gsize length = before.out->len;
  dio_merger_combine_item (self, list, member, values);
  if (g_str_has_suffix (before.out->str + before.out->len - 2, "[]") && goes_when_empty (values)) {
    g_string_truncate (before.out, length);
    self->writer = before;
    list->n_items--;
  }
}

static void add_member_conflict (DioMerger *self, const DioTriple *member) {
  g_autofree char *key = dio_part_get_key (dio_triple_get_any (member));
  g_autofree char *path = dio_property_path_append (self->path->str, key);
  DioValue *record = dio_merger_add_conflict (self, DIO_CONFLICT_VALUE);
  dio_value_set_optional_text (record, "Property", path);
  dio_merger_quote_sides (self, record, member);
}

/* `shared` tells whether both sides have the struct. */
static void combine_member (DioMerger *self, DioListWriter *list, const DioTriple *member,
                            gboolean shared) {
  DioPart *const *parts = member->parts, *any = dio_triple_get_any (member);
  const gboolean is_lone = !dio_triple_is_shared (member);
  DioTriple values = *member;
  if (!shared || (!is_lone && parts[DIO_BASE] != NULL) ||
      (dio_part_is_id (any) &&
       (any->parent->role == DIO_PART_VALUE ||
        (any->parent->role == DIO_PART_OBJECT && *any->parent->matched->id != '\0')))) {
    write_member (self, list, member, &values);
    return;
  }
  const DioSide side = parts[DIO_OURS] != NULL ? DIO_OURS : DIO_THEIRS;
  if (is_lone && parts[DIO_BASE] != NULL &&
      !dio_comparison_has_changed (self->comparison, member, side) &&
      (any->flags == 0 || any->role != DIO_PART_SETS))
    return;
  /* Leaving out a member that has a default is a way to spell that. */
  DioPart *initial = dio_part_get_default (self->comparison, any);
  const gboolean is_addition = parts[DIO_BASE] == NULL && !self->is_twice;
  if (is_addition && !is_lone)
    values.parts[DIO_BASE] = initial;
  else if (!is_addition && is_lone && initial != NULL)
    values.parts[DIO_OTHER_SIDE (side)] = initial;
  else if (!is_addition && is_lone)
    add_member_conflict (self, member);
  write_member (self, list, member, &values);
}

static gboolean is_hollow (const DioPart *part) {
  return part->role == DIO_PART_OBJECT && part->matched != NULL && part->matched->is_hollow;
}

/* What even a variant without differences has. */
static gboolean is_essential (const DioPart *member) {
  return dio_part_is_id (member) || dio_part_has_key (member, "Type") ||
         dio_part_has_key (member, "Base") || dio_part_has_key (member, "Unnamed");
}

static void combine_struct (DioMerger *self, const DioTriple *structs) {
  g_autoptr (GArray) members = dio_lists_match (structs);
  dio_triples_merge_order (members, structs, DIO_ORDER_OURS);
  DioListWriter list = dio_list_writer_open (&self->writer, structs);
  DIO_ARRAY_FOREACH (const DioTriple, member, members)
    combine_member (self, &list, member,
                    dio_triple_is_shared (structs) ||
                        (is_hollow (dio_triple_get_any (structs)) &&
                         !is_essential (dio_triple_get_any (member))));
  dio_list_writer_close (&list);
}

static void write_child (DioMerger *self, const DioTriple *values) {
  DioMatchedChild *child = dio_triple_get_any (values)->as_child;
  const DioMatchedObject *entity = dio_child_choose_entity (child);
  DioMatchedObject *const *listed = child->listed;
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES && !dio_matched_is_revived (entity); side++) {
    const DioMatchedObject *old =
        listed[DIO_BASE] != NULL ? listed[DIO_BASE] : child->siblings->entity;
    if (listed[side] != NULL && listed[side] != entity && listed[side] != old)
      dio_merger_quote_sides (self, dio_merger_add_conflict (self, DIO_CONFLICT_VALUE), values);
  }
  write_string (self, values, entity->id);
}

static void combine_value (DioMerger *self, DioTriple values) {
  const DioPart *any = dio_triple_get_any (&values), *theirs = values.parts[DIO_THEIRS];
  const gboolean is_name = *any->start == '"' && (theirs == NULL || *theirs->start == '"');
  if (is_name && dio_part_is_id (any) && any->parent->role == DIO_PART_OBJECT &&
      dio_scan_string_equals (any->start, any->parent->object->data->id)) {
    write_string (self, &values, any->parent->matched->id);
  } else if (is_name && any->role == DIO_PART_CHILD && any->as_child->siblings->entity != NULL) {
    write_child (self, &values);
  } else if (dio_triple_can_be_copied (&values) ||
             (dio_part_is_id (any) && any->parent->role == DIO_PART_VALUE)) {
    dio_writer_copy (&self->writer, any);
  } else if (!dio_part_is_container (any) || (theirs != NULL && *theirs->start != *any->start)) {
    combine_whole (self, &values);
  } else {
    if (values.parts[DIO_BASE] != NULL && *values.parts[DIO_BASE]->start != *any->start)
      values.parts[DIO_BASE] = NULL;
    if (*any->start == '{')
      combine_struct (self, &values);
    else
      dio_merger_combine_array (self, &values);
  }
}

static DioMatchedObject *get_matched (const DioPart *part) {
  return dio_part_is (part, DIO_PART_OBJECT) ? part->matched : NULL;
}

/* Conflicts are kept in the innermost object, by their path in it. */
static void combine_object (DioMerger *self, const DioTriple *values) {
  const gsize outer = self->object;
  g_autoptr (GString) path = g_string_new (NULL);
  GString *outer_path = self->path;
  self->object = self->writer.out->len;
  self->path = path;
  dio_merger_place_queued (self);
  combine_value (self, *values);
  self->object = outer;
  self->path = outer_path;
}

void dio_merger_combine (DioMerger *self, const DioTriple *given) {
  const DioPart *any = dio_triple_get_any (given), *theirs = given->parts[DIO_THEIRS];
  DioMatchedObject *matched = get_matched (any);
  if (theirs != NULL && (get_matched (theirs) != matched || *theirs->start != *any->start)) {
    combine_whole (self, given);
    return;
  }
  DioTriple values = *given;
  const gboolean was_twice = self->is_twice;
  if (matched != NULL && !matched->written && !matched->outcome.gone) {
    matched->written = TRUE;
    values = matched->in;
    self->is_twice = values.parts[DIO_BASE] == NULL && dio_triple_is_shared (&values) &&
                     g_str_equal (values.parts[DIO_THEIRS]->object->data->id, matched->id) &&
                     !dio_matched_is_unnamed (matched);
    dio_merger_queue_object_conflicts (self, matched);
  }
  if (!dio_triple_is_shared (&values) && !is_hollow (any))
    values.parts[DIO_BASE] = NULL;
  if (any->object != NULL)
    combine_object (self, &values);
  else
    combine_value (self, values);
  self->is_twice = was_twice;
}

void dio_merger_combine_item (DioMerger *self, DioListWriter *list, const DioTriple *item,
                              const DioTriple *values) {
  const DioPart *any = dio_triple_get_any (item);
  const gsize length = self->path->len;
  g_autofree char *key =
      any->key_length > 0 ? dio_part_get_key (any) : g_strdup_printf ("%u", list->n_items);
  dio_property_path_push (self->path, key);
  dio_list_writer_begin_item (list, item);
  dio_merger_combine (self, values);
  g_string_truncate (self->path, length);
}
