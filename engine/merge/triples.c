/* Matches the items of a list across the three versions, and merges their order. */
#include "merge/parts-private.h"

void dio_alignment_set_keys (DioAlignment *self, DioPart *old, DioPart *new, DioKeyFunc func) {
  for (guint list = 0; list < 2; list++)
    for (guint i = 0; i < self->lengths[list]; i++)
      self->keys[list][i] = self->partners[list][i] != DIO_EXCLUDED
                                ? func (&(list == 0 ? old : new)->children[i])
                                : 0;
}

static DioPart *get_partner (const DioAlignment *alignment, guint old, DioPart *new) {
  const guint partner = alignment->partners[0][old];
  return partner < DIO_EXCLUDED ? &new->children[partner] : NULL;
}

GArray *dio_triples_match (const DioTriple *lists, DioMatchFunc func, gpointer data) {
  DioPart *base = lists->parts[DIO_BASE], *ours = lists->parts[DIO_OURS],
          *theirs = lists->parts[DIO_THEIRS];
  const guint n_base = dio_part_count (base), n_ours = dio_part_count (ours),
              n_theirs = dio_part_count (theirs);
  g_auto (DioAlignment) to_ours = dio_alignment_new (n_base, n_ours);
  g_auto (DioAlignment) to_theirs = dio_alignment_new (n_base, n_theirs);
  g_auto (DioAlignment) added = dio_alignment_new (n_ours, n_theirs);
  if (n_base > 0 && n_ours > 0)
    func (&to_ours, base, ours, DIO_BASE, DIO_OURS, data);
  if (n_base > 0 && n_theirs > 0)
    func (&to_theirs, base, theirs, DIO_BASE, DIO_THEIRS, data);
  guint n_added[2] = { 0 };
  for (guint list = 0; list < 2; list++) {
    for (guint i = 0; i < added.lengths[list]; i++) {
      const gboolean is_old = (list == 0 ? to_ours : to_theirs).partners[1][i] < DIO_EXCLUDED;
      added.partners[list][i] = is_old ? DIO_EXCLUDED : DIO_UNPAIRED;
      n_added[list] += !is_old;
    }
  }
  if (n_added[0] > 0 && n_added[1] > 0)
    func (&added, ours, theirs, DIO_OURS, DIO_THEIRS, data);

  GArray *triples =
      g_array_sized_new (FALSE, FALSE, sizeof (DioTriple), n_base + n_added[0] + n_added[1]);
  for (guint i = 0; i < n_base; i++)
    g_array_append_vals (triples,
                         &(DioTriple){ { &base->children[i], get_partner (&to_ours, i, ours),
                                         get_partner (&to_theirs, i, theirs) } },
                         1);
  for (guint i = 0; i < n_ours; i++)
    if (added.partners[0][i] != DIO_EXCLUDED)
      g_array_append_vals (
          triples, &(DioTriple){ { NULL, &ours->children[i], get_partner (&added, i, theirs) } },
          1);
  for (guint i = 0; i < n_theirs; i++)
    if (added.partners[1][i] == DIO_UNPAIRED)
      g_array_append_vals (triples, &(DioTriple){ { NULL, NULL, &theirs->children[i] } }, 1);
  return triples;
}

static void match_by_key (DioAlignment *alignment, DioPart *old, DioPart *new, DioSide old_side,
                          DioSide new_side, gpointer func) {
  dio_alignment_set_keys (alignment, old, new, *(const DioKeyFunc *) func);
  dio_alignment_pair_anywhere (alignment);
}

GArray *dio_triples_match_by_key (const DioTriple *lists, DioKeyFunc func) {
  return dio_triples_match (lists, match_by_key, (gpointer) &func);
}

guint8 *dio_triples_find_moves (const GArray *triples, const DioTriple *lists, DioSide side) {
  g_auto (DioAlignment) alignment = dio_alignment_new (dio_part_count (lists->parts[DIO_BASE]),
                                                       dio_part_count (lists->parts[side]));
  DIO_ARRAY_FOREACH (const DioTriple, item, triples) {
    DioPart *const *parts = item->parts;
    if (parts[DIO_BASE] != NULL && parts[side] != NULL)
      dio_alignment_pair (&alignment, dio_part_get_index (parts[DIO_BASE]),
                          dio_part_get_index (parts[side]));
  }
  guint8 *moved = dio_alignment_find_unmoved (&alignment);
  for (guint i = 0; i < alignment.lengths[1]; i++)
    moved[i] = !moved[i] && alignment.partners[1][i] != DIO_UNPAIRED;
  return moved;
}

typedef struct {
  DioOrder order;
  DioTriple *items[DIO_N_SIDES]; /* In each side's own order. */
  guint lengths[DIO_N_SIDES];
  guint8 *moved[DIO_N_SIDES];
  GArray *out;
} Orderer;

static gboolean has_moved (const Orderer *self, const DioTriple *item, DioSide side) {
  return item->parts[side] != NULL && self->moved[side][dio_part_get_index (item->parts[side])];
}

/* An item that both sides have left in its place. */
static gboolean is_anchor (const Orderer *self, const DioTriple *item) {
  return item->parts[DIO_OURS] != NULL && item->parts[DIO_THEIRS] != NULL &&
         !has_moved (self, item, DIO_OURS) && !has_moved (self, item, DIO_THEIRS);
}

static gboolean goes_their_way (const Orderer *self, const DioTriple *item) {
  return item->parts[DIO_OURS] == NULL ||
         (self->order == DIO_ORDER_MATTERS && has_moved (self, item, DIO_THEIRS) &&
          !has_moved (self, item, DIO_OURS));
}

static gboolean sorts_before (const DioTriple *a, const DioTriple *b) {
  const DioData *first = dio_triple_get_any (a)->object->data,
                *second = dio_triple_get_any (b)->object->data;
  const int order = strcmp (first->type_name, second->type_name);
  return (order != 0 ? order : strcmp (first->id, second->id)) < 0;
}

/* Adds their items from `next` up to an anchor, or to one that sorts after `limit`. */
static guint add_theirs (const Orderer *self, guint next, const DioTriple *limit) {
  for (; next < self->lengths[DIO_THEIRS]; next++) {
    const DioTriple *item = &self->items[DIO_THEIRS][next];
    if (is_anchor (self, item))
      break;
    if (!goes_their_way (self, item))
      continue;
    if (limit != NULL && !sorts_before (item, limit))
      break;
    g_array_append_vals (self->out, item, 1);
  }
  return next;
}

/* The nearest item before it that all three have. */
static void list_predecessors (const Orderer *self, DioSide side, const DioPart **predecessors) {
  const DioPart *last = NULL;
  for (guint i = 0; i < self->lengths[side]; i++) {
    DioPart *const *parts = self->items[side][i].parts;
    predecessors[i] = last;
    if (parts[DIO_BASE] != NULL && parts[DIO_OTHER_SIDE (side)] != NULL)
      last = parts[DIO_BASE];
  }
}

static gboolean moves_agree (const Orderer *self) {
  g_autofree const DioPart **ours = g_new (const DioPart *, self->lengths[DIO_OURS] + 1);
  g_autofree const DioPart **theirs = g_new (const DioPart *, self->lengths[DIO_THEIRS] + 1);
  list_predecessors (self, DIO_OURS, ours);
  list_predecessors (self, DIO_THEIRS, theirs);
  for (guint i = 0; i < self->lengths[DIO_OURS]; i++) {
    const DioTriple *item = &self->items[DIO_OURS][i];
    if (has_moved (self, item, DIO_OURS) && has_moved (self, item, DIO_THEIRS) &&
        ours[i] != theirs[dio_part_get_index (item->parts[DIO_THEIRS])])
      return FALSE;
  }
  return TRUE;
}

/* Whether two neighbors that a side has put in the other order have that in the result. Of two
 * swapped items either may count as the one that moved, so the moves alone cannot tell. */
static gboolean keeps_swaps (const Orderer *self, DioSide side) {
  g_autofree guint *positions = g_new0 (guint, self->lengths[side] + 1);
  for (guint i = 0; i < self->out->len; i++)
    if (dio_triples_get (self->out, i)->parts[side] != NULL)
      positions[dio_part_get_index (dio_triples_get (self->out, i)->parts[side])] = i;
  for (guint i = 0, last = DIO_END; i < self->lengths[side]; i++) {
    const DioTriple *item = &self->items[side][i];
    if (item->parts[DIO_BASE] == NULL || !dio_triple_is_shared (item))
      continue;
    if (last != DIO_END && self->items[side][last].parts[DIO_BASE] > item->parts[DIO_BASE] &&
        positions[last] > positions[i])
      return FALSE;
    last = i;
  }
  return TRUE;
}

/* The items that neither side has moved are anchors. Between two anchors come our items, and then
 * those that only they have added or moved there. */
gboolean dio_triples_merge_order (GArray *triples, const DioTriple *lists, DioOrder order) {
  Orderer self = { .order = order, .out = triples };
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    self.lengths[side] = dio_part_count (lists->parts[side]);
    self.items[side] = g_new0 (DioTriple, self.lengths[side] + 1);
    self.moved[side] = dio_triples_find_moves (triples, lists, side);
    DIO_ARRAY_FOREACH (const DioTriple, item, triples)
      if (item->parts[side] != NULL)
        self.items[side][dio_part_get_index (item->parts[side])] = *item;
  }
  g_array_set_size (triples, 0);
  guint next = 0;
  for (guint i = 0; i < self.lengths[DIO_OURS]; i++) {
    const DioTriple *item = &self.items[DIO_OURS][i];
    if (is_anchor (&self, item)) {
      add_theirs (&self, next, NULL);
      next = dio_part_get_index (item->parts[DIO_THEIRS]) + 1;
    } else if (order == DIO_ORDER_SORTED) {
      next = add_theirs (&self, next, item);
    }
    if (!goes_their_way (&self, item))
      g_array_append_vals (triples, item, 1);
  }
  add_theirs (&self, next, NULL);
  const gboolean agreed =
      order != DIO_ORDER_MATTERS ||
      (moves_agree (&self) && keeps_swaps (&self, DIO_OURS) && keeps_swaps (&self, DIO_THEIRS));
  for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
    g_free (self.items[side]);
    g_free (self.moved[side]);
  }
  return agreed;
}
