/* Finds the unnamed variants that are one although their IDs differ, since they stand in the same
 * slot: one that a side has made anew in the place of an old one, and two that the sides have each
 * given to the same instance. */
#include "merge/comparison-private.h"

typedef struct {
  const DioComparison *comparison;
  DioSide sides[2];
  GHashTable *partners;
  GHashTable *taken; /* The set of the first side's that have one. */
  GQueue open;       /* Of the two parts of each pair whose changes are still to be compared. */
} Pairer;

static gboolean is_single (const Pairer *self, const DioMatchedObject *variant, guint list) {
  if (!dio_matched_is_unnamed (variant))
    return FALSE;
  DioPart *const *parts = variant->in.parts, *own = parts[self->sides[list]];
  return own != NULL && parts[self->sides[1 - list]] == NULL &&
         (own->side == DIO_BASE || parts[DIO_BASE] == NULL) &&
         !g_hash_table_contains (self->partners, own->object) &&
         !g_hash_table_contains (self->taken, own);
}

static void pair (Pairer *self, DioMatchedObject *first, DioMatchedObject *second) {
  if (!is_single (self, first, 0) || !is_single (self, second, 1) ||
      dio_comparison_get_named (self->comparison, self->sides[0], first) !=
          dio_comparison_get_named (self->comparison, self->sides[1], second))
    return;
  DioPart *const parts[] = { first->in.parts[self->sides[0]], second->in.parts[self->sides[1]] };
  g_hash_table_add (self->taken, parts[0]);
  g_hash_table_insert (self->partners, parts[1]->object, parts[0]->object);
  if (self->sides[0] != DIO_BASE)
    g_hash_table_insert (self->partners, parts[0]->object, parts[0]->object);
  g_queue_push_tail (&self->open, g_memdup2 ((gconstpointer) parts, sizeof parts));
}

/* A pair with the base tells equal siblings apart, so it must not rest on a guess between them. */
static gboolean is_certain (const Pairer *self, const DioMatchedChild *child) {
  return child != NULL && (self->sides[0] != DIO_BASE || !child->doubted[self->sides[1]]);
}

static void pair_changes (Pairer *self, const DioPart *first, const DioPart *second) {
  const DioTriple lists = { { dio_matched_get_changes (first->matched).parts[first->side],
                              dio_matched_get_changes (second->matched).parts[second->side] } };
  if (lists.parts[0] == NULL || lists.parts[1] == NULL)
    return;
  g_autoptr (GArray) changes = dio_lists_match (&lists);
  DIO_ARRAY_FOREACH (const DioTriple, change, changes)
    if (is_certain (self, dio_change_get_child (change->parts[0])))
      pair (self, dio_part_get_named (change->parts[0], "Entity"),
            dio_part_get_named (change->parts[1], "Entity"));
}

static void pair_versions (const DioComparison *comparison, GHashTable *partners, DioSide first,
                           DioSide second) {
  g_autoptr (GHashTable) taken = g_hash_table_new (NULL, NULL);
  Pairer self = { comparison, { first, second }, partners, taken, G_QUEUE_INIT };
  DIO_POINTER_FOREACH (const DioMatchedChild, child, comparison->children)
    if (is_certain (&self, child))
      pair (&self, child->listed[first], child->listed[second]);
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, comparison->objects)
    if (matched->in.parts[first] != NULL && matched->in.parts[second] != NULL)
      pair_changes (&self, matched->in.parts[first], matched->in.parts[second]);
  while (self.open.length > 0) {
    g_autofree DioPart **parts = g_queue_pop_head (&self.open);
    pair_changes (&self, parts[0], parts[1]);
  }
}

GHashTable *dio_comparison_pair_unnamed (const DioComparison *self) {
  GHashTable *partners = g_hash_table_new (NULL, NULL);
  for (DioSide side = DIO_OURS; side < self->n_sides; side++)
    pair_versions (self, partners, DIO_BASE, side);
  if (self->n_sides == DIO_N_SIDES)
    pair_versions (self, partners, DIO_OURS, DIO_THEIRS);
  return partners;
}
