/* Decides which children of the versions are the same instance. */
#include "merge/comparison-private.h"

static guint hash_run (gconstpointer data) {
  const DioRun *run = data;
  return (guint) dio_hash_number (run->parent->serial, run->symbol);
}

static gboolean runs_equal (gconstpointer a, gconstpointer b) {
  const DioRun *first = a, *second = b;
  return first->parent == second->parent && first->symbol == second->symbol;
}

static guint64 get_symbol (const DioThing *entity) {
  return dio_hash_number (entity->serial + 1, 0);
}

void dio_run_free (DioRun *run) {
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    g_clear_pointer (&run->cells[side], g_array_unref);
  g_free (run);
}

guint dio_run_count (const DioRun *run, DioSide side) {
  return run->cells[side] != NULL ? run->cells[side]->len : 0;
}

DioCell *dio_run_get_cell (const DioRun *run, DioSide side, guint index) {
  return index < dio_run_count (run, side) ? &g_array_index (run->cells[side], DioCell, index)
                                           : NULL;
}

DioRun *dio_comparison_find_run (const DioComparison *self, DioThing *parent, DioThing *entity) {
  return parent != NULL
             ? g_hash_table_lookup (self->runs, &(DioRun){ parent, entity, get_symbol (entity) })
             : NULL;
}

DioTriple dio_thing_get_seat_lists (const DioThing *thing) {
  DioTriple lists = { 0 };
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    DioPart *part = thing->in.parts[side];
    if (part == NULL ||
        (part->object->role != DIO_ROLE_ENTITY && part->object->role != DIO_ROLE_SCENE))
      continue;
    DioPart *list = dio_part_get_member (part, dio_template_get_list_name (part->object));
    lists.parts[side] = dio_part_is (list, DIO_PART_SEATS) ? list : NULL;
  }
  return lists;
}

static char *read_child_id (const DioPart *part) {
  if (part->object != NULL && part->object->role == DIO_ROLE_ENTRY)
    return g_strdup (((const DioEntryProperties *) part->object->data->properties)->entity);
  return *part->start == '"' ? dio_scan_read_string (part->start) : g_strdup ("");
}

static DioRun *ensure_run (DioComparison *self, DioThing *parent, const DioPart *part) {
  g_autofree char *id = read_child_id (part);
  DioThing *entity = dio_comparison_find (self, part->side, id);
  const DioRun wanted = { parent, entity,
                          entity != NULL ? get_symbol (entity) : dio_hash_text (id, 1) };
  DioRun *run = g_hash_table_lookup (self->runs, &wanted);
  if (run != NULL)
    return run;
  run = g_memdup2 (&wanted, sizeof wanted);
  g_hash_table_add (self->runs, run);
  if (entity != NULL && entity->runs == NULL)
    entity->runs = g_ptr_array_new ();
  if (entity != NULL)
    g_ptr_array_add (entity->runs, run);
  return run;
}

/* Until they are matched, each part has a seat of its own, whose ordinal is its index in the run.
 */
static void add_cell (DioComparison *self, DioThing *parent, DioPart *part) {
  DioRun *run = ensure_run (self, parent, part);
  if (run->cells[part->side] == NULL)
    run->cells[part->side] = g_array_new (FALSE, FALSE, sizeof (DioCell));
  part->seat = g_new (DioSeat, 1);
  *part->seat = (DioSeat){ .run = run, .rank = DIO_END, .ordinal = run->cells[part->side]->len };
  g_ptr_array_add (self->seats, part->seat);
  const DioCell cell = { part,
                         0,
                         { DIO_UNPAIRED, DIO_UNPAIRED, DIO_UNPAIRED },
                         { DIO_UNPAIRED, DIO_UNPAIRED, DIO_UNPAIRED } };
  g_array_append_val (run->cells[part->side], cell);
}

void dio_comparison_list_runs (DioComparison *self) {
  self->runs = g_hash_table_new_full (hash_run, runs_equal, (GDestroyNotify) dio_run_free, NULL);
  for (guint i = 0; i < self->things->len; i++) {
    const DioTriple lists = dio_thing_get_seat_lists (self->things->pdata[i]);
    for (DioSide side = DIO_BASE; side < self->n_sides; side++)
      for (guint j = 0; j < dio_part_count (lists.parts[side]); j++)
        add_cell (self, self->things->pdata[i], &lists.parts[side]->children[j]);
  }
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->runs);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    const DioRun *run = key;
    for (DioSide side = DIO_BASE; side < self->n_sides && run->entity != NULL; side++)
      run->entity->restive |= dio_run_count (run, side) != 1;
  }
}

static DioCell *get_cell (const DioPart *part) {
  return dio_run_get_cell (part->seat->run, part->side, part->seat->ordinal);
}

static guint64 key_by_entity (DioPart *part) {
  return part->seat->run->symbol;
}

static gboolean has_overrides (const DioPart *part) {
  return dio_object_is_holder (part->object) &&
         dio_holder_get_sets (part->object, FALSE)->length > 0;
}

/* An entry whose overrides are nowhere to be found has been removed, not moved. */
static guint64 key_if_plain (DioPart *part) {
  const DioRun *run = part->seat->run;
  const gboolean is_alone = dio_run_count (run, DIO_BASE) == 1 && part->side == DIO_BASE;
  return part->side == DIO_BASE && has_overrides (part) && !is_alone ? 0 : run->symbol;
}

static guint64 key_by_overriding (DioPart *part) {
  const DioRun *run = part->seat->run;
  /* Of an entry and its repetition, either may have got an override since, or lost one. */
  const gboolean has_grown = dio_run_count (run, part->side) > dio_run_count (run, DIO_BASE);
  return part->object != NULL && !has_grown ? dio_hash_number (has_overrides (part), run->symbol)
                                            : 0;
}

static void follow_evidence (DioAlignment *alignment, const DioPart *old, DioSide side,
                             gboolean is_sure) {
  for (guint i = 0; i < old->n_children; i++) {
    if (get_cell (&old->children[i])->is_sure[side] != is_sure)
      continue;
    const guint successor = get_cell (&old->children[i])->successors[side];
    const DioCell *cell = dio_run_get_cell (old->children[i].seat->run, side, successor);
    if (successor == DIO_SPOKEN_FOR)
      alignment->partners[0][i] = DIO_SPOKEN_FOR;
    else if (cell != NULL &&
             alignment->partners[1][dio_part_get_index (cell->part)] == DIO_UNPAIRED)
      dio_alignment_pair (alignment, i, dio_part_get_index (cell->part));
  }
}

/* In a list that reads as before, an override with another index may have been retargeted, or two
 * siblings may have swapped. */
static void doubt_swaps (DioAlignment *alignment, const DioPart *old, const DioPart *new,
                         DioSide side) {
  gboolean is_open = FALSE;
  for (guint i = 0; i < old->n_children; i++) {
    const DioPart *part = &old->children[i];
    if (old->n_children != new->n_children || part->object != NULL ||
        part->seat->run != new->children[i].seat->run ||
        alignment->partners[0][i] >= DIO_SPOKEN_FOR)
      return;
    is_open |= alignment->partners[0][i] != i && get_cell (part)->successors[side] == DIO_UNPAIRED;
  }
  for (guint i = 0; is_open && i < old->n_children; i++)
    if (alignment->partners[0][i] != i)
      alignment->doubts[i] = i;
}

/* A new entity around one child counts as that child. */
static guint64 key_by_original (DioPart *part) {
  const DioRun *run = part->seat->run;
  DioThing *entity = run->entity != NULL ? dio_thing_get_original (run->entity) : NULL;
  DioPart *children = entity != NULL && entity->in.parts[DIO_BASE] == NULL
                          ? dio_thing_get_seat_lists (entity).parts[part->side]
                          : NULL;
  if (dio_part_count (children) == 1 && children->children->seat->run->entity != NULL)
    entity = dio_thing_get_original (children->children->seat->run->entity);
  return entity != NULL ? get_symbol (entity) : run->symbol;
}

/* A copy or a wrapper has a seat of its own, but where it stands tells which of equal siblings has
 * gone. */
static void find_substitutes (DioAlignment *alignment, DioPart *old, DioPart *new) {
  g_auto (DioAlignment) trial = dio_alignment_new (old->n_children, new->n_children);
  for (guint i = 0; i < old->n_children; i++)
    if (alignment->partners[0][i] < DIO_SPOKEN_FOR)
      dio_alignment_pair (&trial, i, alignment->partners[0][i]);
  dio_alignment_set_keys (&trial, old, new, key_by_original);
  dio_alignment_pair_surely (&trial);
  for (guint i = 0; i < old->n_children; i++) {
    const guint partner = trial.partners[0][i];
    DioSeat *seat = old->children[i].seat;
    if (partner == DIO_UNPAIRED || seat->run == new->children[partner].seat->run)
      continue;
    /* Otherwise it stands beside the one that it is like, which has only been reordered. */
    if (alignment->partners[0][i] == DIO_SPOKEN_FOR ||
        dio_run_count (seat->run, new->side) < dio_run_count (seat->run, DIO_BASE)) {
      alignment->partners[0][i] = alignment->partners[1][partner] = DIO_SPOKEN_FOR;
      seat->substitutes[new->side] = &new->children[partner];
    }
  }
}

/* A link that has another index may have been pointed elsewhere, or have followed its target. */
static void doubt_links (DioAlignment *alignment, const DioPart *old, DioSide side) {
  for (guint i = 0; i < old->n_children; i++) {
    const DioCell *cell = get_cell (&old->children[i]),
                  *rival = dio_run_get_cell (cell->part->seat->run, side, cell->rivals[side]);
    if (rival == NULL || cell->successors[side] != DIO_UNPAIRED ||
        alignment->doubts[i] != DIO_UNPAIRED || alignment->partners[0][i] >= DIO_SPOKEN_FOR)
      continue;
    const guint position = dio_part_get_index (rival->part),
                other = alignment->partners[1][position];
    if (other == i || (other < DIO_SPOKEN_FOR &&
                       get_cell (&old->children[other])->successors[side] != DIO_UNPAIRED))
      continue;
    alignment->doubts[i] = position;
    if (other < DIO_SPOKEN_FOR && alignment->doubts[other] == DIO_UNPAIRED)
      alignment->doubts[other] = alignment->partners[0][i];
  }
}

typedef struct {
  guint *predecessors[DIO_N_SIDES]; /* For each item: one more than the last old one's index. */
} Matcher;

static void match_with_base (Matcher *self, DioAlignment *alignment, DioPart *old, DioPart *new,
                             DioSide side) {
  static const DioKeyFunc keys[] = { key_by_entity, key_by_overriding, key_by_entity };
  follow_evidence (alignment, old, side, TRUE);
  follow_evidence (alignment, old, side, FALSE);
  find_substitutes (alignment, old, new);
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++) {
    dio_alignment_set_keys (alignment, old, new, keys[i]);
    dio_alignment_pair_surely (alignment);
  }
  dio_alignment_guess (alignment, FALSE);
  dio_alignment_set_keys (alignment, old, new, key_if_plain);
  dio_alignment_guess (alignment, TRUE);
  doubt_swaps (alignment, old, new, side);
  doubt_links (alignment, old, side);
  for (guint i = 0; i < old->n_children; i++) {
    const guint doubt = alignment->doubts[i];
    old->children[i].seat->doubted[side] = doubt != DIO_UNPAIRED;
    old->children[i].seat->rivals[side] = doubt < DIO_SPOKEN_FOR ? &new->children[doubt] : NULL;
    const guint partner = alignment->partners[0][i];
    old->children[i].seat->is_rivalry_marked[side] =
        doubt < DIO_SPOKEN_FOR && partner < DIO_SPOKEN_FOR &&
        (get_cell (&new->children[doubt])->signature != 0 ||
         get_cell (&new->children[partner])->signature != 0);
  }
  for (guint i = 0, last = 0; i < new->n_children; i++) {
    self->predecessors[side][i] = last;
    last = alignment->partners[1][i] < DIO_SPOKEN_FOR ? alignment->partners[1][i] + 1 : last;
  }
}

/* Two additions are one if nothing tells them apart, or if the entity itself was added twice. */
static void match_additions (const Matcher *self, DioAlignment *alignment, DioPart *const *lists) {
  for (guint list = 0; list < 2; list++) {
    for (guint i = 0; i < lists[list]->n_children; i++) {
      const DioPart *part = &lists[list]->children[i];
      const DioRun *run = part->seat->run;
      const gboolean is_new = run->parent->in.parts[DIO_BASE] == NULL ||
                              (run->entity != NULL && run->entity->in.parts[DIO_BASE] == NULL);
      alignment->keys[list][i] =
          is_new ? run->symbol
                 : dio_hash_number (self->predecessors[part->side][i],
                                    dio_hash_number (get_cell (part)->signature, run->symbol));
    }
  }
  dio_alignment_pair_anywhere (alignment);
}

static void match (DioAlignment *alignment, DioPart *old, DioPart *new, DioSide old_side,
                   DioSide new_side, gpointer self) {
  if (old_side == DIO_BASE)
    match_with_base (self, alignment, old, new, new_side);
  else
    match_additions (self, alignment, (DioPart *const[]){ old, new });
}

/* The parts all take the first one's seat. A side that has deleted the parent has no say in it. */
static void unite (const DioComparison *self, const DioThing *parent, const DioTriple *triple) {
  DioPart *base = triple->parts[DIO_BASE];
  DioSeat *seat = (base != NULL ? base : dio_triple_get_any (triple))->seat;
  seat->in = *triple;
  for (DioSide side = DIO_BASE; side < self->n_sides; side++) {
    DioPart *part = triple->parts[side];
    if (part != NULL)
      part->seat = seat;
    seat->fate.gone |= part == NULL && base != NULL && parent->in.parts[side] != NULL;
  }
}

/* As dio_triples_weave (), in which a substitute counts as the seat that it stands in for. */
static gboolean weave_seats (GArray *seats, const DioTriple *lists) {
  g_autoptr (GHashTable) substitutes = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) places = g_array_sized_new (FALSE, FALSE, sizeof (DioTriple), seats->len);
  for (guint i = 0; i < seats->len; i++) {
    DioTriple place = *dio_triples_get (seats, i);
    const DioSeat *seat = dio_triple_get_any (&place)->seat;
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      if (g_hash_table_contains (substitutes, place.parts[side]))
        place.parts[side] = NULL;
      if (seat->substitutes[side] != NULL)
        g_hash_table_add (substitutes, place.parts[side] = seat->substitutes[side]);
    }
    g_array_append_val (places, place);
  }
  const gboolean agreed = dio_triples_weave (places, lists, DIO_ORDER_MATTERS);
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  g_array_set_size (seats, 0);
  for (guint i = 0; i < places->len; i++) {
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      const DioPart *part = dio_triples_get (places, i)->parts[side];
      if (part != NULL && g_hash_table_add (placed, part->seat))
        g_array_append_val (seats, part->seat->in);
    }
  }
  return agreed;
}

static void match_seats (DioComparison *self, DioThing *parent, const DioTriple *lists) {
  g_autofree guint *ours = g_new0 (guint, dio_part_count (lists->parts[DIO_OURS]) + 1);
  g_autofree guint *theirs = g_new0 (guint, dio_part_count (lists->parts[DIO_THEIRS]) + 1);
  parent->seats = dio_triples_match (lists, match, &(Matcher){ { NULL, ours, theirs } });
  gboolean in_step = TRUE;
  for (guint i = 0; i < parent->seats->len; i++) {
    const DioTriple *triple = dio_triples_get (parent->seats, i);
    unite (self, parent, triple);
    for (DioSide side = DIO_BASE; side < self->n_sides; side++)
      in_step &= triple->parts[side] != NULL && dio_part_get_index (triple->parts[side]) == i;
  }
  self->has_relisted |= !in_step;
  for (DioSide side = DIO_BASE; side < self->n_sides && !in_step; side++)
    dio_part_flag (lists->parts[side], DIO_PART_STIRRED);
  parent->seats_disputed = !in_step && !weave_seats (parent->seats, lists);
  for (guint i = 0; i < parent->seats->len; i++) {
    DioSeat *seat = dio_triple_get_any (dio_triples_get (parent->seats, i))->seat;
    seat->rank = seat->run->n_ranks++;
  }
}

void dio_comparison_match_seats (DioComparison *self) {
  for (guint i = 0; i < self->things->len; i++) {
    const DioTriple lists = dio_thing_get_seat_lists (self->things->pdata[i]);
    if (dio_part_count (lists.parts[DIO_BASE]) + dio_part_count (lists.parts[DIO_OURS]) +
            dio_part_count (lists.parts[DIO_THEIRS]) >
        0)
      match_seats (self, self->things->pdata[i], &lists);
  }
}

void dio_comparison_count_seats (DioComparison *self) {
  for (guint i = 0; i < self->seats->len; i++)
    ((DioSeat *) self->seats->pdata[i])->run->n_ordinals = 0;
  for (guint i = 0; i < self->things->len; i++) {
    const GArray *seats = ((const DioThing *) self->things->pdata[i])->seats;
    for (guint j = 0; seats != NULL && j < seats->len; j++) {
      DioSeat *seat = dio_triple_get_any (dio_triples_get (seats, j))->seat;
      seat->ordinal = seat->run->n_ordinals;
      seat->run->n_ordinals += !seat->fate.gone;
    }
  }
}

gboolean dio_seat_is_in_doubt (const DioSeat *seat, DioSide side) {
  return seat->doubted[side] && (seat->rivals[side] == NULL || seat->is_rivalry_marked[side]);
}

char *dio_seat_describe (const DioPart *part) {
  return dio_template_describe_child (dio_part_get_owner (part)->object, dio_part_get_index (part));
}
