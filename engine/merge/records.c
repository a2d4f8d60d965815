/* Writes down conflicts, in the form that structure/conflicts.c reads. */
#include "document/borrowed-internal.h"
#include "merge/merger-private.h"

#define LONGEST_CAUSE 200

static const char *const side_keys[] = { "Base", "Ours", "Theirs" };

const char *dio_side_get_key (DioSide side) {
  return side_keys[side];
}

void dio_merger_store_conflict (DioMerger *self, DioObject *object, const DioValue *record) {
  self->n_conflicts++;
  if (dio_object_is_borrowed (object))
    object = dio_object_get_library (object);
  if (object != NULL)
    dio_document_insert (object->document, object, DIO_CONFLICTS_MEMBER, DIO_END, record, NULL);
}

DioValue *dio_merger_add_conflict (DioMerger *self, DioConflictKind kind) {
  const DioRecord record = { self->object, dio_conflict_record_new (kind, self->path->str) };
  g_array_append_val (self->records, record);
  return record.value;
}

DioValue *dio_merger_queue_conflict (DioMerger *self, DioConflictKind kind) {
  DioValue *value = dio_conflict_record_new (kind, "");
  g_ptr_array_add (self->queued, value);
  return value;
}

void dio_merger_place_queued (DioMerger *self) {
  for (guint i = 0; i < self->queued->len; i++)
    g_array_append_vals (self->records, &(DioRecord){ self->object, self->queued->pdata[i] }, 1);
  g_ptr_array_set_size (self->queued, 0);
}

static void append_respelled (DioMerger *self, const DioPart *part, GString *out) {
  if (part->role == DIO_PART_REFERENCE) {
    dio_merger_need (self, part);
    g_autofree char *text = dio_merger_spell (self, part->reference, 0);
    dio_print_string (text, out);
    return;
  }
  const char *done = part->start;
  for (guint i = 0; i < part->n_children; i++) {
    const DioPart *child = &part->children[i];
    g_string_append_len (out, done, child->start - done);
    append_respelled (self, child, out);
    done = child->start + child->length;
  }
  g_string_append_len (out, done, part->start + part->length - done);
}

void dio_merger_quote (DioMerger *self, DioValue *record, const char *key, DioPart *part) {
  if (part == NULL)
    return;
  g_autoptr (GString) text = g_string_new (NULL);
  if (part->side == DIO_BASE)
    g_string_append_len (text, part->start, part->length);
  else
    append_respelled (self, part, text);
  part->quoted = TRUE;
  dio_value_set_member (record, key, dio_value_parse (text->str, NULL));
}

void dio_merger_quote_sides (DioMerger *self, DioValue *record, const DioTriple *values) {
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    dio_merger_quote (self, record, side_keys[side], values->parts[side]);
}

/* An override is told of by its value. */
static const DioPart *find_shown_part (const DioPart *cause) {
  DioPart *part = (DioPart *) cause;
  if (part->role == DIO_PART_REFERENCE && part->reference->is_target)
    part = part->parent;
  if (part->role == DIO_PART_SETS && dio_part_count (part) > 0)
    part = part->children;
  if (dio_part_is (part->parent, DIO_PART_SETS) &&
      dio_part_count (dio_set_get_attributes (part)) > 0)
    part = dio_set_get_attributes (part)->children;
  DioPart *value = dio_part_is (part->parent, DIO_PART_ATTRIBUTES)
                       ? dio_part_get_member (dio_attribute_get_value (part), "Value")
                       : NULL;
  return value != NULL ? value : cause;
}

void dio_record_set_removal (DioValue *record, const DioTriple *removed, const DioPart *cause) {
  dio_value_set_optional_text (record, "RemovedBy",
                               side_keys[removed->parts[DIO_OURS] == NULL ? DIO_OURS : DIO_THEIRS]);
  const DioPart *part = find_shown_part (cause);
  g_autofree char *path = NULL, *subject = NULL, *property = NULL;
  const DioObject *object = dio_part_find_object (part, &path)->object;
  dio_object_describe (object, path, &subject, &property);
  g_autofree char *json =
      part->object == NULL && part->side != DIO_BASE ? dio_part_get_json (part) : g_strdup ("");
  g_autofree char *value = dio_text_shorten (json, LONGEST_CAUSE);
  g_autofree char *text = g_strconcat (subject, *property != '\0' ? ", " : "", property,
                                       *value != '\0' ? " = " : "", value, NULL);
  dio_value_set_optional_text (record, "NeededBy", text);
}

/* Whether the instance has a conflict of its own, since a side has removed or dropped it, or one
 * around it. The audit records a dropped one. */
static gboolean is_slot_disputed (DioPart *slot) {
  if (slot->role == DIO_PART_CHILD)
    return slot->as_child->outcome.cause != NULL;
  const DioMatchedObject *holder = dio_part_get_matched_owner (slot);
  const DioMatchedChild *child = dio_change_get_child (slot);
  DioPart *other = dio_matched_find_change (holder, DIO_OTHER_SIDE (slot->side), child);
  return child != NULL && (holder->outcome.cause != NULL || child->outcome.cause != NULL ||
                           (other != NULL && dio_part_get_named (other, "Entity") == NULL));
}

/* An unnamed variant goes or stays with its instances. */
static gboolean follows_its_slots (const DioMatchedObject *matched) {
  const DioSide side = dio_triple_get_any (&matched->in)->side;
  gboolean has_slot = FALSE;
  for (guint i = 0; matched->slots != NULL && i < matched->slots->len; i++) {
    DioPart *slot = matched->slots->pdata[i];
    if (slot->side == side && !is_slot_disputed (slot))
      return FALSE;
    has_slot |= slot->side == side;
  }
  return has_slot;
}

void dio_merger_queue_object_conflicts (DioMerger *self, const DioMatchedObject *matched) {
  if (matched->outcome.cause != NULL && !follows_its_slots (matched))
    dio_record_set_removal (dio_merger_queue_conflict (self, DIO_CONFLICT_REMOVAL), &matched->in,
                            matched->outcome.cause);
  if (matched->wanted_id != NULL)
    dio_value_set_optional_text (dio_merger_queue_conflict (self, DIO_CONFLICT_SAME_ID), "ID",
                                 matched->wanted_id);
  if (matched->disputed_by != NULL)
    dio_value_set_optional_text (dio_merger_queue_conflict (self, DIO_CONFLICT_SAME_ID), "Or",
                                 matched->disputed_by->id);
  if (dio_matched_id_is_disputed (matched)) {
    DioValue *record = dio_merger_queue_conflict (self, DIO_CONFLICT_VALUE);
    dio_value_set_optional_text (record, "Property", "mID");
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      dio_value_set_optional_text (record, side_keys[side],
                                   matched->in.parts[side]->object->data->id);
  }
  if (matched->place_disputed) {
    DioValue *record = dio_merger_queue_conflict (self, DIO_CONFLICT_PLACE);
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      DioMatchedObject *owner = dio_part_get_matched_owner (matched->in.parts[side]);
      dio_value_set_optional_text (record, side_keys[side], owner != NULL ? owner->id : "");
    }
  }
}
