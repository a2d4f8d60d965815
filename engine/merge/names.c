/* What things and children are called in the merged file, and references in those words. */
#include "merge/merger-private.h"

static const char *get_id (const DioThing *thing, DioSide side) {
  return thing->in.parts[side] != NULL ? thing->in.parts[side]->object->data->id : NULL;
}

gboolean dio_thing_id_is_disputed (const DioThing *thing) {
  const char *base = get_id (thing, DIO_BASE), *ours = get_id (thing, DIO_OURS),
             *theirs = get_id (thing, DIO_THEIRS);
  return base != NULL && ours != NULL && theirs != NULL && !g_str_equal (ours, theirs) &&
         !g_str_equal (ours, base) && !g_str_equal (theirs, base);
}

static const char *choose_id (const DioThing *thing) {
  const char *theirs = get_id (thing, DIO_THEIRS);
  if (theirs != NULL && g_strcmp0 (get_id (thing, DIO_OURS), get_id (thing, DIO_BASE)) == 0)
    return theirs;
  return dio_triple_get_any (&thing->in)->object->data->id;
}

/* A file that has an ID twice is no fault of the merge. */
static gboolean were_twins (const DioThing *a, const DioThing *b) {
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

static void claim_id (DioMerger *self, GHashTable *holders, DioThing *thing) {
  const DioThing *holder = g_hash_table_lookup (holders, thing->id);
  if (holder != NULL && were_twins (holder, thing))
    return;
  if (holder != NULL)
    thing->wanted_id = thing->id;
  while (holder != NULL && is_taken (self, holders, thing->id)) {
    char *id = dio_id_increment (thing->id);
    g_ptr_array_add (self->fresh_ids, id);
    thing->id = id;
  }
  g_hash_table_insert (holders, (gpointer) thing->id, thing);
}

static void choose_ids (DioMerger *self) {
  const GPtrArray *things = self->comparison->things;
  g_autoptr (GHashTable) holders = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < things->len; i++) {
    DioThing *thing = things->pdata[i];
    thing->id = choose_id (thing);
    thing->wanted_id = NULL;
    thing->written = FALSE;
  }
  /* Ours keep theirs. */
  for (guint round = 0; round < 2; round++) {
    for (guint i = 0; i < things->len; i++) {
      DioThing *thing = things->pdata[i];
      const gboolean is_ours = g_strcmp0 (choose_id (thing), get_id (thing, DIO_OURS)) == 0;
      if (!thing->fate.gone && *thing->id != '\0' && is_ours == (round == 0))
        claim_id (self, holders, thing);
    }
  }
}

static const DioSeat *get_live_seat (const DioStep *step, DioSide side) {
  const DioSeat *seat = dio_step_get_seat (step, side);
  return seat != NULL && !seat->fate.gone && !step->run->parent->fate.gone ? seat : NULL;
}

static gboolean is_doubted (const DioSeat *seat, DioSide side) {
  return seat != NULL && !seat->fate.spared && seat->doubted[DIO_OTHER_SIDE (side)];
}

/* Its steps from `first` on that are the same text, each in another parent. Returns where they end,
 * and in `rival` a seat that the text might mean instead of `seat`. */
static guint read_steps (const DioMergeReference *reference, guint first, const DioSeat **seat,
                         const DioSeat **rival) {
  const DioSide side = reference->part->side;
  const DioStep *model = dio_reference_get_step (reference, first);
  guint end = first;
  for (*seat = *rival = NULL; end < reference->steps->len; end++) {
    const DioStep *step = dio_reference_get_step (reference, end);
    if (step->start != model->start || step->length != model->length)
      break;
    const DioSeat *own = get_live_seat (step, side);
    if (own == NULL)
      continue;
    *seat = *seat != NULL ? *seat : own;
    const DioPart *other = is_doubted (own, side) ? own->rivals[DIO_OTHER_SIDE (side)] : NULL;
    if (own->ordinal != (*seat)->ordinal)
      *rival = own;
    else if (other != NULL && !other->seat->fate.gone)
      *rival = other->seat;
  }
  return end;
}

static void append_step (GString *out, const DioMergeReference *reference, const DioStep *step,
                         const DioSeat *seat) {
  const gboolean has_index = step->length > step->id_length;
  if (seat == NULL || (has_index && seat->ordinal == step->index))
    g_string_append_len (g_string_append (out, step->thing->id),
                         reference->text + step->start + step->id_length,
                         step->length - step->id_length);
  else
    dio_instance_path_print_child (out, step->thing->id, seat->ordinal,
                                   has_index || seat->run->n_ordinals > 1);
}

char *dio_merger_spell (DioMerger *self, const DioMergeReference *reference, DioSpelling how) {
  if (reference->inside != NULL)
    return dio_item_path_spell (self->comparison, reference);
  g_autoptr (GString) out = g_string_new (NULL);
  gboolean has_rival = FALSE;
  gsize done = 0;
  for (guint i = 0, next = 0; i < reference->steps->len; i = next) {
    const DioStep *step = dio_reference_get_step (reference, i);
    const DioSeat *seat = NULL, *rival = NULL;
    next = read_steps (reference, i, &seat, &rival);
    const gboolean is_entry = step->length == 0;
    if (step->thing == NULL || step->thing->fate.gone || step->start < done ||
        (is_entry && ((how & DIO_SPELL_ENTRY) == 0 || *reference->text != '.')))
      continue;
    has_rival |= rival != NULL;
    g_string_append_len (out, is_entry ? "/" : reference->text + done,
                         is_entry ? 1 : (gssize) (step->start - done));
    append_step (out, reference, step,
                 (how & DIO_SPELL_RIVAL) != 0 && rival != NULL ? rival : seat);
    done = is_entry ? 1 : step->start + step->length;
  }
  g_string_append (out, reference->text + done);
  return has_rival || (how & DIO_SPELL_RIVAL) == 0 ? g_string_free (g_steal_pointer (&out), FALSE)
                                                   : NULL;
}

gboolean dio_reference_is_doubtful (const DioMergeReference *reference) {
  const DioSide side = reference->part->side;
  for (guint i = 0; i < reference->steps->len && !reference->broken; i++)
    if (is_doubted (get_live_seat (dio_reference_get_step (reference, i), side), side))
      return TRUE;
  for (guint i = 0; i < reference->steps->len && !reference->broken;) {
    const DioSeat *seat = NULL, *rival = NULL;
    i = read_steps (reference, i, &seat, &rival);
    if (rival != NULL)
      return TRUE;
  }
  return FALSE;
}

static gboolean needs_care (DioMerger *self, const DioMergeReference *reference) {
  g_autofree char *text = dio_merger_spell (self, reference, 0);
  return !g_str_equal (text, reference->text) || dio_reference_is_stranded (reference) ||
         dio_reference_is_spared (reference) || dio_reference_is_doubtful (reference);
}

/* The side that removed a target has made orphans of its overrides, which now get it back. */
static void list_restored (DioMerger *self) {
  const GPtrArray *references = self->comparison->versions[DIO_BASE].references;
  for (guint i = 0; i < references->len; i++) {
    const DioMergeReference *reference = references->pdata[i];
    DioPart *attributes =
        reference->is_target && !reference->broken && dio_reference_is_spared (reference)
            ? dio_set_get_attributes (reference->part->parent)
            : NULL;
    for (guint j = 0; j < dio_part_count (attributes); j++) {
      const guint64 identity = dio_attribute_hash_identity (&attributes->children[j]);
      g_hash_table_add (self->restored, g_memdup2 (&identity, sizeof identity));
    }
  }
}

static void stir_children (const DioThing *entity) {
  for (guint i = 0; entity->runs != NULL && i < entity->runs->len; i++)
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
      for (guint j = 0; (entity->fate.gone || g_strcmp0 (get_id (entity, side), entity->id) != 0) &&
                        j < dio_run_count (entity->runs->pdata[i], side);
           j++)
        dio_part_flag (dio_run_get_cell (entity->runs->pdata[i], side, j)->part, DIO_PART_STIRRED);
}

void dio_merger_prepare (DioMerger *self) {
  const GPtrArray *things = self->comparison->things;
  choose_ids (self);
  dio_comparison_count_seats (self->comparison);
  dio_comparison_forget_item_positions (self->comparison);
  list_restored (self);
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    const GPtrArray *references = self->comparison->versions[side].references;
    for (guint i = 0; i < references->len; i++) {
      const DioMergeReference *reference = references->pdata[i];
      if (needs_care (self, reference) ||
          (reference->removed && g_hash_table_size (self->restored) > 0))
        dio_part_flag (reference->part, DIO_PART_STIRRED);
    }
  }
  for (guint i = 0; i < things->len; i++)
    stir_children (things->pdata[i]);
  /* A thing may be reached through either side's text. What is inside comes later in the list. */
  for (guint i = things->len; i-- > 0;) {
    const DioThing *thing = things->pdata[i];
    gboolean is_stirred = thing->wanted_id != NULL;
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      is_stirred |= thing->in.parts[side] != NULL && thing->in.parts[side]->flags != 0;
    for (DioSide side = DIO_BASE; is_stirred && side < DIO_N_SIDES; side++)
      dio_part_flag (thing->in.parts[side], DIO_PART_STIRRED);
  }
}
