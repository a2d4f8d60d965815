/* Decides what stays and where. What one side has removed stays, as a conflict, if the other has
 * changed it or needs it, so that the merged file loads and nothing is lost. */
#include "merge/merger-private.h"

/* More than any file can nest. */
#define MOST_OWNERS 1000

typedef struct {
  DioThing *thing;
  const DioPart *cause;
} Need;

static void keep (DioMerger *self, DioFate *fate, const DioTriple *in, const DioPart *cause) {
  *fate = (DioFate){ .spared = TRUE, .cause = cause };
  dio_part_flag (dio_triple_get_any (in), DIO_PART_STIRRED | DIO_PART_WANTED);
  self->unsettled = TRUE;
}

static gboolean is_in_a_side (const DioTriple *in) {
  return in->parts[DIO_OURS] != NULL || in->parts[DIO_THEIRS] != NULL;
}

static void spare_seat (DioMerger *self, DioSeat *seat, const DioPart *cause) {
  if (seat->fate.gone && is_in_a_side (&seat->in))
    keep (self, &seat->fate, &seat->in, cause);
}

static void need_thing (DioMerger *self, DioThing *thing, const DioPart *cause) {
  if (thing != NULL && thing->fate.gone && is_in_a_side (&thing->in))
    g_queue_push_tail (&self->needs, g_memdup2 (&(Need){ thing, cause }, sizeof (Need)));
}

/* A child that one side left dangling when it deleted the entity needs nothing. */
static gboolean dangles (const DioSeat *seat) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (seat->in.parts[side] != NULL && seat->run->entity->in.parts[side] == NULL)
      return TRUE;
  return FALSE;
}

static void need_things (DioMerger *self, const DioPart *user) {
  if (user->role == DIO_PART_SEAT && user->seat->run->entity != NULL && !dangles (user->seat))
    need_thing (self, user->seat->run->entity, user);
  for (guint i = 0; user->role == DIO_PART_REFERENCE && !user->reference->broken &&
                    i < user->reference->steps->len;
       i++)
    need_thing (self, dio_reference_get_step (user->reference, i)->thing, user);
}

/* Deleting an entity took it out of every parent, so it returns to those too. */
static void spare_listings (DioMerger *self, const DioThing *entity, DioSide side) {
  for (guint i = 0; entity->runs != NULL && i < entity->runs->len; i++)
    for (guint j = 0; j < dio_run_count (entity->runs->pdata[i], side); j++)
      spare_seat (self, dio_run_get_cell (entity->runs->pdata[i], side, j)->part->seat, NULL);
}

static void spare_part (DioMerger *self, DioPart *part, const DioPart *cause) {
  if (part->role == DIO_PART_THING) {
    if (!part->thing->fate.gone)
      return;
    keep (self, &part->thing->fate, &part->thing->in, cause);
    spare_listings (self, part->thing, part->side);
  }
  need_things (self, part);
  for (guint i = 0; i < part->n_children; i++)
    spare_part (self, &part->children[i], NULL);
}

/* In a queue, since a chain of links may be as long as the file. */
static void meet_needs (DioMerger *self) {
  while (self->needs.length > 0) {
    g_autofree Need *need = g_queue_pop_head (&self->needs);
    DioPart *part = dio_triple_get_any (&need->thing->in);
    while (part->thing->fate.gone && dio_part_get_owner (part) != NULL &&
           dio_part_get_owner_thing (part)->fate.gone)
      part = dio_part_get_owner (part);
    spare_part (self, part, need->cause);
  }
}

/* The seat of a step, unless its parent is gone, and the step with it. */
static DioSeat *get_seat (const DioMergeReference *reference, guint index) {
  const DioStep *step = dio_reference_get_step (reference, index);
  return step->run != NULL && !step->run->parent->fate.gone
             ? dio_step_get_seat (step, reference->part->side)
             : NULL;
}

void dio_merger_need (DioMerger *self, const DioPart *user) {
  need_things (self, user);
  meet_needs (self);
  for (guint i = 0; user->role == DIO_PART_REFERENCE && !user->reference->broken &&
                    i < user->reference->steps->len;
       i++)
    if (get_seat (user->reference, i) != NULL)
      spare_seat (self, get_seat (user->reference, i), user);
}

static DioFate sum_fates (const DioMergeReference *reference) {
  DioFate sum = { 0 };
  for (guint i = 0; i < reference->steps->len; i++) {
    const DioStep *step = dio_reference_get_step (reference, i);
    const DioSeat *seat = get_seat (reference, i);
    const DioFate *const fates[] = { step->thing != NULL ? &step->thing->fate : &sum,
                                     seat != NULL ? &seat->fate : &sum };
    sum.gone |= fates[0]->gone || fates[1]->gone;
    sum.spared |= fates[0]->spared || fates[1]->spared;
  }
  return sum;
}

gboolean dio_reference_is_spared (const DioMergeReference *reference) {
  const DioFate fate = sum_fates (reference);
  return fate.spared && !fate.gone;
}

gboolean dio_reference_is_stranded (const DioMergeReference *reference) {
  return sum_fates (reference).gone;
}

static void choose_home (DioThing *thing) {
  const DioPart *base = thing->in.parts[DIO_BASE], *ours = thing->in.parts[DIO_OURS],
                *theirs = thing->in.parts[DIO_THEIRS];
  thing->fate.gone = base != NULL && (ours == NULL || theirs == NULL);
  thing->home = ours != NULL ? DIO_OURS : DIO_THEIRS;
  const gboolean is_shared = ours != NULL && theirs != NULL;
  const gboolean has_moved = is_shared && !dio_parts_share_place (ours, theirs);
  if (has_moved && base != NULL && dio_parts_share_place (base, ours))
    thing->home = DIO_THEIRS;
  else if (has_moved && (base == NULL || !dio_parts_share_place (base, theirs)))
    thing->home_disputed = TRUE;
  if (thing->fate.gone || has_moved || (is_shared && !dio_parts_have_same_text (ours, theirs)))
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      dio_part_flag (thing->in.parts[side], DIO_PART_STIRRED);
}

static gboolean contains_itself (const DioThing *thing) {
  const DioThing *owner = thing;
  for (guint i = 0; i < MOST_OWNERS && owner != NULL; i++)
    if ((owner = dio_part_get_owner_thing (owner->in.parts[owner->home])) == thing)
      return TRUE;
  return FALSE;
}

/* Each side may have put one group into the other. */
static gboolean untangle (const GPtrArray *things) {
  gboolean changed = FALSE;
  for (guint i = 0; i < things->len; i++) {
    DioThing *thing = things->pdata[i];
    if (thing->home == DIO_THEIRS && thing->in.parts[DIO_OURS] != NULL && contains_itself (thing)) {
      thing->home = DIO_OURS;
      thing->home_disputed = changed = TRUE;
    }
  }
  return changed;
}

static const DioPart *find_change (DioMerger *self, const DioFate *fate, const DioTriple *in) {
  if (!fate->gone || !is_in_a_side (in))
    return NULL;
  DioPart *base = in->parts[DIO_BASE], *kept = dio_triple_get_any (in);
  const DioPart *change = dio_parts_find_difference (self->comparison, base, kept);
  return change == NULL && !dio_parts_share_place (base, kept) ? kept : change;
}

void dio_merger_decide_fates (DioMerger *self) {
  const GPtrArray *things = self->comparison->things, *seats = self->comparison->seats;
  for (guint i = 0; i < things->len; i++)
    choose_home (things->pdata[i]);
  while (untangle (things))
    continue;
  for (guint i = 0; i < things->len; i++) {
    DioThing *thing = things->pdata[i];
    const DioPart *change = find_change (self, &thing->fate, &thing->in);
    if (change != NULL)
      need_thing (self, thing, change);
    meet_needs (self);
  }
  for (guint i = 0; i < seats->len; i++) {
    DioSeat *seat = seats->pdata[i];
    const DioPart *change = find_change (self, &seat->fate, &seat->in);
    if (change == NULL)
      continue;
    need_thing (self, seat->run->entity, change);
    meet_needs (self);
    spare_seat (self, seat, change);
  }
}
