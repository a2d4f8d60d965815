/* Decides what stays and where. What one side has removed is *rescued*, as a conflict, if the
 * other has changed it or refers to it, so that the merged file loads and nothing is lost. What
 * is rescued needs its own owner, children and link targets in turn. */
#include "merge/merger-private.h"

/* More than any file can nest. */
#define MOST_OWNERS 1000

typedef struct {
  DioMatchedObject *matched;
  const DioPart *cause;
} Need;

static void keep (DioMerger *self, DioOutcome *outcome, const DioTriple *in, const DioPart *cause) {
  *outcome = (DioOutcome){ .rescued = TRUE, .cause = cause };
  dio_part_flag (dio_triple_get_any (in), DIO_PART_DIRTY | DIO_PART_RESCUED);
  self->unsettled = TRUE;
}

static gboolean is_in_a_side (const DioTriple *in) {
  return in->parts[DIO_OURS] != NULL || in->parts[DIO_THEIRS] != NULL;
}

static void rescue_child (DioMerger *self, DioMatchedChild *child, const DioPart *cause) {
  if (child->outcome.gone && is_in_a_side (&child->in))
    keep (self, &child->outcome, &child->in, cause);
}

static void need_object (DioMerger *self, DioMatchedObject *matched, const DioPart *cause) {
  if (matched != NULL && matched->outcome.gone && is_in_a_side (&matched->in))
    g_queue_push_tail (&self->needs, g_memdup2 (&(Need){ matched, cause }, sizeof (Need)));
}

/* A child that one side left dangling when it deleted the entity needs nothing. */
static gboolean dangles (const DioMatchedChild *child) {
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++)
    if (child->in.parts[side] != NULL && child->siblings->entity->in.parts[side] == NULL)
      return TRUE;
  return FALSE;
}

static void need_objects (DioMerger *self, const DioPart *referrer) {
  if (referrer->role == DIO_PART_CHILD && referrer->as_child->siblings->entity != NULL &&
      !dangles (referrer->as_child)) {
    need_object (self, referrer->as_child->siblings->entity, referrer);
    need_object (self, dio_child_choose_entity (referrer->as_child), referrer);
  }
  for (guint i = 0; referrer->role == DIO_PART_REFERENCE && !referrer->reference->broken &&
                    i < referrer->reference->steps->len;
       i++) {
    const DioStep *step = dio_reference_get_step (referrer->reference, i);
    need_object (self, step->matched, referrer);
    if (step->siblings != NULL && dio_matched_is_unnamed (step->siblings->parent))
      need_object (self, step->siblings->parent, referrer);
  }
}

/* Deleting an entity took it out of every parent, so it returns to those too. */
static void rescue_listings (DioMerger *self, const DioMatchedObject *entity, DioSide side) {
  for (guint i = 0; entity->listed_in != NULL && i < entity->listed_in->len; i++)
    for (guint j = 0; j < dio_siblings_count (entity->listed_in->pdata[i], side); j++)
      rescue_child (self, dio_siblings_get (entity->listed_in->pdata[i], side, j)->part->as_child,
                    NULL);
}

static gboolean is_reverted (const DioMatchedObject *variant, guint depth);

/* Whether the side that lacks the slot's variant has the instance still, without that layer. */
static gboolean is_slot_reverted (DioPart *slot, const DioMatchedObject *below, guint depth) {
  const DioSide other = DIO_OTHER_SIDE (slot->side);
  if (slot->role == DIO_PART_CHILD)
    return slot->as_child->in.parts[other] != NULL && slot->as_child->listed[other] == below;
  const DioMatchedChild *child = dio_change_get_child (slot);
  const DioMatchedObject *holder = dio_part_get_matched_owner (slot);
  if (child == NULL || child->in.parts[other] == NULL)
    return FALSE;
  if (holder->in.parts[other] == NULL)
    return holder->in.parts[DIO_BASE] == NULL || is_reverted (holder, depth + 1);
  DioPart *change = dio_matched_find_change (holder, other, child);
  return change == NULL || dio_part_get_named (change, "Entity") == below;
}

/* Whether the side that lacks an unnamed variant has only taken back its differences. */
static gboolean is_reverted (const DioMatchedObject *variant, guint depth) {
  DioPart *kept = dio_triple_get_any (&variant->in);
  if (variant->slots == NULL || kept->side == DIO_BASE || depth > MOST_OWNERS)
    return FALSE;
  guint n_slots = 0;
  DIO_POINTER_FOREACH (DioPart, slot, variant->slots)
    if (slot->side == kept->side &&
        (n_slots++ > 0 || !is_slot_reverted (slot, dio_part_get_named (kept, "Base"), depth)))
      return FALSE;
  return n_slots == 1;
}

/* An unnamed variant is of no use outside its slots. */
static void rescue_slots (DioMerger *self, const DioMatchedObject *variant, const DioPart *cause) {
  for (guint i = 0; variant->slots != NULL && i < variant->slots->len; i++) {
    DioPart *slot = variant->slots->pdata[i];
    if (variant->in.parts[slot->side] == NULL || slot->side == DIO_BASE)
      continue;
    DioPart *link = dio_part_get_member (slot, "Entity");
    dio_part_flag (link != NULL ? link : slot, DIO_PART_DIRTY | DIO_PART_RESCUED);
    need_object (self, dio_part_get_matched_owner (slot), cause);
    if (slot->role == DIO_PART_CHILD)
      rescue_child (self, slot->as_child, cause);
  }
}

/* It stays without a conflict, for what the other side has added to it. What the base had in it is
 * gone. */
static void keep_hollow (DioMerger *self, DioMatchedObject *variant, const DioPart *cause) {
  DioPart *kept = dio_triple_get_any (&variant->in);
  variant->outcome.gone = FALSE;
  variant->is_hollow = self->unsettled = TRUE;
  dio_part_flag (kept, DIO_PART_DIRTY | DIO_PART_RESCUED);
  for (guint i = 0; variant->children != NULL && i < variant->children->len; i++) {
    DioMatchedChild *child = dio_triple_get_any (dio_triples_get (variant->children, i))->as_child;
    child->outcome.gone |= child->in.parts[DIO_BASE] != NULL && !child->outcome.rescued;
  }
  rescue_slots (self, variant, cause);
}

static void rescue_part (DioMerger *self, DioPart *part, const DioPart *cause) {
  if (part->role == DIO_PART_OBJECT) {
    if (!part->matched->outcome.gone)
      return;
    if (is_reverted (part->matched, 0)) {
      keep_hollow (self, part->matched, cause);
      return;
    }
    keep (self, &part->matched->outcome, &part->matched->in, cause);
    rescue_slots (self, part->matched, cause != NULL ? cause : part);
    rescue_listings (self, part->matched, part->side);
  }
  need_objects (self, part);
  for (guint i = 0; i < part->n_children; i++)
    rescue_part (self, &part->children[i], NULL);
}

/* In a queue, since a chain of links may be as long as the file. */
static void meet_needs (DioMerger *self) {
  while (self->needs.length > 0) {
    g_autofree Need *need = g_queue_pop_head (&self->needs);
    DioPart *part = dio_triple_get_any (&need->matched->in);
    while (part->matched->outcome.gone && dio_part_get_owner (part) != NULL &&
           dio_part_get_matched_owner (part)->outcome.gone)
      part = dio_part_get_owner (part);
    rescue_part (self, part, need->cause);
    /* A hollow variant brings back nothing that is in it. */
    if (part->matched->is_hollow)
      need_object (self, need->matched, need->cause);
  }
}

/* The child that a step names, unless its parent is gone, and the step with it. */
static DioMatchedChild *get_child (const DioMergeReference *reference, guint index) {
  const DioStep *step = dio_reference_get_step (reference, index);
  return step->siblings != NULL && !step->siblings->parent->outcome.gone
             ? dio_step_get_child (step, reference->part->side)
             : NULL;
}

void dio_merger_need (DioMerger *self, const DioPart *referrer) {
  need_objects (self, referrer);
  meet_needs (self);
  for (guint i = 0; referrer->role == DIO_PART_REFERENCE && !referrer->reference->broken &&
                    i < referrer->reference->steps->len;
       i++)
    if (get_child (referrer->reference, i) != NULL)
      rescue_child (self, get_child (referrer->reference, i), referrer);
}

static DioOutcome sum_outcomes (const DioMergeReference *reference) {
  DioOutcome sum = { 0 };
  for (guint i = 0; i < reference->steps->len; i++) {
    const DioStep *step = dio_reference_get_step (reference, i);
    const DioMatchedChild *child = get_child (reference, i);
    const DioOutcome *const outcomes[] = { step->matched != NULL ? &step->matched->outcome : &sum,
                                           child != NULL ? &child->outcome : &sum };
    sum.gone |= outcomes[0]->gone || outcomes[1]->gone;
    sum.rescued |= outcomes[0]->rescued || outcomes[1]->rescued;
  }
  return sum;
}

gboolean dio_reference_is_rescued (const DioMergeReference *reference) {
  const DioOutcome outcome = sum_outcomes (reference);
  return outcome.rescued && !outcome.gone;
}

gboolean dio_reference_target_is_gone (const DioMergeReference *reference) {
  return sum_outcomes (reference).gone;
}

static void choose_place (DioMatchedObject *matched) {
  const DioPart *base = matched->in.parts[DIO_BASE], *ours = matched->in.parts[DIO_OURS],
                *theirs = matched->in.parts[DIO_THEIRS];
  matched->outcome.gone = base != NULL && (ours == NULL || theirs == NULL);
  matched->place_side = ours != NULL ? DIO_OURS : DIO_THEIRS;
  const gboolean is_shared = ours != NULL && theirs != NULL;
  const gboolean has_moved = is_shared && !dio_parts_share_place (ours, theirs);
  if (has_moved && base != NULL && dio_parts_share_place (base, ours))
    matched->place_side = DIO_THEIRS;
  else if (has_moved && (base == NULL || !dio_parts_share_place (base, theirs)))
    matched->place_disputed = TRUE;
  if (matched->outcome.gone || has_moved || (is_shared && !dio_parts_have_same_text (ours, theirs)))
    for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
      dio_part_flag (matched->in.parts[side], DIO_PART_DIRTY);
}

static gboolean contains_itself (const DioMatchedObject *matched) {
  const DioMatchedObject *owner = matched;
  for (guint i = 0; i < MOST_OWNERS && owner != NULL; i++)
    if ((owner = dio_part_get_matched_owner (owner->in.parts[owner->place_side])) == matched)
      return TRUE;
  return FALSE;
}

/* Each side may have put one group into the other. */
static gboolean untangle (const GPtrArray *objects) {
  gboolean changed = FALSE;
  DIO_POINTER_FOREACH (DioMatchedObject, matched, objects) {
    if (matched->place_side == DIO_THEIRS && matched->in.parts[DIO_OURS] != NULL &&
        contains_itself (matched)) {
      matched->place_side = DIO_OURS;
      matched->place_disputed = changed = TRUE;
    }
  }
  return changed;
}

static const DioPart *find_change (DioMerger *self, const DioOutcome *outcome,
                                   const DioTriple *in) {
  if (!outcome->gone || !is_in_a_side (in))
    return NULL;
  DioPart *base = in->parts[DIO_BASE], *kept = dio_triple_get_any (in);
  const DioPart *change = dio_parts_find_difference (self->comparison, base, kept);
  return change == NULL && !dio_parts_share_place (base, kept) ? kept : change;
}

void dio_merger_decide_outcomes (DioMerger *self) {
  const GPtrArray *objects = self->comparison->objects, *children = self->comparison->children;
  for (guint i = 0; i < objects->len; i++)
    choose_place (objects->pdata[i]);
  while (untangle (objects))
    continue;
  DIO_POINTER_FOREACH (DioMatchedObject, matched, objects) {
    const DioPart *change = find_change (self, &matched->outcome, &matched->in);
    if (change != NULL)
      need_object (self, matched, change);
    meet_needs (self);
  }
  DIO_POINTER_FOREACH (DioMatchedChild, child, children) {
    const DioPart *change = find_change (self, &child->outcome, &child->in);
    if (change == NULL)
      continue;
    need_object (self, child->siblings->entity, change);
    meet_needs (self);
    rescue_child (self, child, change);
  }
}
