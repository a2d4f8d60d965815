/* Chooses the IDs and the indices of the merged file, and spells references with them. */
#include "merge/merger-private.h"

static const char *get_id (const DioMatchedObject *matched, DioSide side) {
  return matched->in.parts[side] != NULL ? matched->in.parts[side]->object->data->id : NULL;
}

gboolean dio_matched_id_is_disputed (const DioMatchedObject *matched) {
  const char *base = get_id (matched, DIO_BASE), *ours = get_id (matched, DIO_OURS),
             *theirs = get_id (matched, DIO_THEIRS);
  return base != NULL && ours != NULL && theirs != NULL && !dio_matched_is_unnamed (matched) &&
         !g_str_equal (ours, theirs) && !g_str_equal (ours, base) && !g_str_equal (theirs, base);
}

static const char *choose_id (const DioMatchedObject *matched) {
  const char *theirs = get_id (matched, DIO_THEIRS);
  if (theirs != NULL && g_strcmp0 (get_id (matched, DIO_OURS), get_id (matched, DIO_BASE)) == 0)
    return theirs;
  return dio_triple_get_any (&matched->in)->object->data->id;
}

/* A file that has an ID twice is no fault of the merge. */
static gboolean were_twins (const DioMatchedObject *a, const DioMatchedObject *b) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (g_strcmp0 (get_id (a, side), a->id) == 0 && g_strcmp0 (get_id (b, side), a->id) == 0)
      return TRUE;
  return FALSE;
}

static gboolean is_taken (const DioMerger *self, GHashTable *holders, const char *id) {
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    if (dio_document_find (self->comparison->versions[side].document, id) != NULL)
      return TRUE;
  return g_hash_table_contains (holders, id);
}

static void claim_id (DioMerger *self, GHashTable *holders, DioMatchedObject *matched) {
  const DioMatchedObject *holder = g_hash_table_lookup (holders, matched->id);
  if (holder != NULL && were_twins (holder, matched))
    return;
  if (holder != NULL && !dio_matched_is_unnamed (matched))
    matched->wanted_id = matched->id;
  while (holder != NULL && is_taken (self, holders, matched->id)) {
    char *id = dio_id_increment (matched->id);
    g_ptr_array_add (self->fresh_ids, id);
    matched->id = id;
  }
  g_hash_table_insert (holders, (gpointer) matched->id, matched);
}

static void choose_ids (DioMerger *self) {
  const GPtrArray *objects = self->comparison->objects;
  g_autoptr (GHashTable) holders = g_hash_table_new (g_str_hash, g_str_equal);
  DIO_POINTER_FOREACH (DioMatchedObject, matched, objects) {
    matched->id = choose_id (matched);
    matched->wanted_id = NULL;
    matched->written = FALSE;
  }
  /* Ours keep theirs. */
  for (guint round = 0; round < 2; round++) {
    DIO_POINTER_FOREACH (DioMatchedObject, matched, objects) {
      const gboolean is_ours = g_strcmp0 (choose_id (matched), get_id (matched, DIO_OURS)) == 0;
      if (!matched->outcome.gone && *matched->id != '\0' && is_ours == (round == 0))
        claim_id (self, holders, matched);
    }
  }
}

static const DioMatchedChild *get_live_child (const DioStep *step, DioSide side) {
  const DioMatchedChild *child = dio_step_get_child (step, side);
  return child != NULL && !child->outcome.gone && !step->siblings->parent->outcome.gone ? child
                                                                                        : NULL;
}

static gboolean is_doubted (const DioMatchedChild *child, DioSide side) {
  return child != NULL && !child->outcome.rescued && child->doubted[DIO_OTHER_SIDE (side)];
}

/* Its steps from `first` on that are the same text, each in another parent. Returns where they end,
 * and in `alternative` a child that the text might mean instead of `child`. */
static guint read_steps (const DioMergeReference *reference, guint first,
                         const DioMatchedChild **child, const DioMatchedChild **alternative) {
  const DioSide side = reference->part->side;
  const DioStep *model = dio_reference_get_step (reference, first);
  guint end = first;
  for (*child = *alternative = NULL; end < reference->steps->len; end++) {
    const DioStep *step = dio_reference_get_step (reference, end);
    if (step->start != model->start || step->length != model->length)
      break;
    const DioMatchedChild *own = get_live_child (step, side);
    if (own == NULL)
      continue;
    *child = *child != NULL ? *child : own;
    const DioPart *other = is_doubted (own, side) ? own->alternatives[DIO_OTHER_SIDE (side)] : NULL;
    if (own->ordinal != (*child)->ordinal)
      *alternative = own;
    else if (other != NULL && !other->as_child->outcome.gone)
      *alternative = other->as_child;
  }
  return end;
}

static void append_step (GString *out, const DioMergeReference *reference, const DioStep *step,
                         const DioSeat *seat) {
  const gboolean has_index = step->length > step->id_length;
  const char *id = seat != NULL && seat->named != NULL ? seat->named->id : step->matched->id;
  if (seat == NULL || (has_index && seat->ordinal == step->written))
    g_string_append_len (g_string_append (out, id), reference->text + step->start + step->id_length,
                         step->length - step->id_length);
  else
    dio_instance_path_print_child (out, id, seat->ordinal, has_index || seat->has_equals);
}

char *dio_merger_spell (DioMerger *self, const DioMergeReference *reference, DioSpelling how) {
  if (reference->inside != NULL)
    return dio_item_path_spell (self->comparison, reference);
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean has_alternative = FALSE;
  gsize done = 0;
  DioSeat seat = { 0 };
  for (guint i = 0, next = 0; i < reference->steps->len; i = next) {
    const DioStep *step = dio_reference_get_step (reference, i);
    const DioMatchedChild *child = NULL, *alternative = NULL;
    next = read_steps (reference, i, &child, &alternative);
    if ((how & DIO_SPELL_ALTERNATIVE) != 0 && alternative != NULL)
      child = alternative;
    const DioMatchedObject *parent =
        step->descends && seat.entity != NULL ? seat.entity : step->parent;
    seat = child != NULL ? dio_merger_find_seat (self, parent, child) : (DioSeat){ 0 };
    const gboolean is_entry = step->length == 0;
    if (step->matched == NULL || step->matched->outcome.gone || step->start < done ||
        (is_entry && ((how & DIO_SPELL_ENTRY) == 0 || *reference->text != '.')))
      continue;
    has_alternative |= alternative != NULL;
    g_string_append_len (out, is_entry ? "/" : reference->text + done,
                         is_entry ? 1 : (gssize) (step->start - done));
    append_step (out, reference, step, child != NULL ? &seat : NULL);
    done = is_entry ? 1 : step->start + step->length;
  }
  g_string_append (out, reference->text + done);
  return has_alternative || (how & DIO_SPELL_ALTERNATIVE) == 0
             ? g_string_free (g_steal_pointer (&out), FALSE)
             : NULL;
}

gboolean dio_reference_is_doubtful (const DioMergeReference *reference) {
  const DioSide side = reference->part->side;
  for (guint i = 0; i < reference->steps->len && !reference->broken; i++)
    if (is_doubted (get_live_child (dio_reference_get_step (reference, i), side), side))
      return TRUE;
  for (guint i = 0; i < reference->steps->len && !reference->broken;) {
    const DioMatchedChild *child = NULL, *alternative = NULL;
    i = read_steps (reference, i, &child, &alternative);
    if (alternative != NULL)
      return TRUE;
  }
  return FALSE;
}

static gboolean needs_care (DioMerger *self, const DioMergeReference *reference) {
  g_autofree char *text = dio_merger_spell (self, reference, 0);
  return !g_str_equal (text, reference->text) || dio_reference_target_is_gone (reference) ||
         dio_reference_is_rescued (reference) || dio_reference_is_doubtful (reference);
}

/* The side that removed a target has made orphans of its overrides, which now get it back. */
static void list_restored (DioMerger *self) {
  const GPtrArray *references = self->comparison->versions[DIO_BASE].references;
  DIO_POINTER_FOREACH (const DioMergeReference, reference, references) {
    DioPart *attributes =
        reference->is_target && !reference->broken && dio_reference_is_rescued (reference)
            ? dio_set_get_attributes (reference->part->parent)
            : NULL;
    DIO_PART_FOREACH (attribute, attributes)
      dio_hash_table_put (self->restored, dio_attribute_hash_identity (attribute), attributes);
  }
}

static void dirty_children (const DioMatchedObject *entity) {
  for (guint i = 0; entity->slots != NULL && i < entity->slots->len; i++) {
    DioPart *slot = entity->slots->pdata[i];
    if (slot->side != DIO_BASE &&
        (entity->outcome.gone || g_strcmp0 (get_id (entity, slot->side), entity->id) != 0))
      dio_part_flag (slot, DIO_PART_DIRTY);
  }
  for (guint i = 0; entity->listed_in != NULL && i < entity->listed_in->len; i++)
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
      for (guint j = 0;
           (entity->outcome.gone || g_strcmp0 (get_id (entity, side), entity->id) != 0) &&
           j < dio_siblings_count (entity->listed_in->pdata[i], side);
           j++)
        dio_part_flag (dio_siblings_get (entity->listed_in->pdata[i], side, j)->part,
                       DIO_PART_DIRTY);
}

/* The side that removed a child has removed its changes too, which now return with it. */
static DioPartFlags choose_flags (const DioPart *reference) {
  return dio_part_is (reference->parent->parent, DIO_PART_CHANGES) &&
                 dio_change_is_revived (reference->parent)
             ? DIO_PART_DIRTY | DIO_PART_RESCUED
             : DIO_PART_DIRTY;
}

void dio_merger_prepare (DioMerger *self) {
  const GPtrArray *objects = self->comparison->objects;
  choose_ids (self);
  dio_comparison_number_children (self->comparison);
  g_hash_table_remove_all (self->lineups);
  dio_comparison_forget_item_positions (self->comparison);
  list_restored (self);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    const GPtrArray *references = self->comparison->versions[side].references;
    DIO_POINTER_FOREACH (const DioMergeReference, reference, references)
      if (needs_care (self, reference) ||
          (reference->removed && g_hash_table_size (self->restored) > 0))
        dio_part_flag (reference->part, choose_flags (reference->part));
  }
  for (guint i = 0; i < objects->len; i++)
    dirty_children (objects->pdata[i]);
  /* An object may be reached through either side's text. What is inside comes later in the list. */
  for (guint i = objects->len; i-- > 0;) {
    const DioMatchedObject *matched = objects->pdata[i];
    gboolean is_dirty = matched->wanted_id != NULL;
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      is_dirty |= matched->in.parts[side] != NULL && matched->in.parts[side]->flags != 0;
    for (DioSide side = DIO_BASE; is_dirty && side < DIO_N_SIDES; side++)
      dio_part_flag (matched->in.parts[side], DIO_PART_DIRTY);
  }
}
