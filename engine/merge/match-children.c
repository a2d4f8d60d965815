/* Decides which children of the versions are the same. A list of children has only IDs, so in
 * "Wheel, Wheel" the text does not say which one a side has removed. Each side's list is aligned
 * with the base's by, in this order:
 * 1. the overrides, unnamed variants and links that have followed a child (sibling-evidence.c);
 * 2. a copy or a wrapper that stands where a child stood;
 * 3. the neighbors on both sides of it;
 * 4. a guess, which leaves the child *doubted*. That is a conflict only if the other side has
 *    done something to just that child. */
#include "merge/comparison-private.h"

static guint hash_siblings (gconstpointer data) {
  const DioSiblings *siblings = data;
  return (guint) dio_hash_number (siblings->parent->serial, siblings->key);
}

static gboolean siblings_equal (gconstpointer a, gconstpointer b) {
  const DioSiblings *first = a, *second = b;
  return first->parent == second->parent && first->key == second->key;
}

static guint64 get_key (const DioMatchedObject *entity) {
  return dio_hash_number (entity->serial + 1, 0);
}

static void free_siblings (gpointer data) {
  DioSiblings *siblings = data;
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++)
    g_clear_pointer (&siblings->in[side], g_array_unref);
  g_free (siblings);
}

guint dio_siblings_count (const DioSiblings *siblings, DioSide side) {
  return siblings->in[side] != NULL ? siblings->in[side]->len : 0;
}

DioSibling *dio_siblings_get (const DioSiblings *siblings, DioSide side, guint index) {
  return index < dio_siblings_count (siblings, side)
             ? &g_array_index (siblings->in[side], DioSibling, index)
             : NULL;
}

DioSiblings *dio_comparison_find_siblings (const DioComparison *self, DioMatchedObject *parent,
                                           DioMatchedObject *entity) {
  return parent != NULL ? g_hash_table_lookup (self->siblings,
                                               &(DioSiblings){ parent, entity, get_key (entity) })
                        : NULL;
}

DioTriple dio_matched_get_child_lists (const DioMatchedObject *matched) {
  DioTriple lists = { 0 };
  for (DioSide side = DIO_BASE; side < DIO_N_SIDES; side++) {
    DioPart *part = matched->in.parts[side];
    if (part == NULL ||
        (part->object->role != DIO_ROLE_ENTITY && part->object->role != DIO_ROLE_SCENE))
      continue;
    DioPart *list = dio_part_get_member (part, dio_template_get_list_name (part->object));
    lists.parts[side] = dio_part_is (list, DIO_PART_CHILDREN) ? list : NULL;
  }
  return lists;
}

static char *read_child_id (const DioPart *part) {
  if (part->object != NULL && part->object->role == DIO_ROLE_ENTRY)
    return g_strdup (((const DioEntryProperties *) part->object->data->properties)->entity);
  return *part->start == '"' ? dio_scan_read_string (part->start) : g_strdup ("");
}

static DioSiblings *ensure_siblings (DioComparison *self, DioMatchedObject *parent,
                                     DioMatchedObject *entity, const char *id) {
  const DioSiblings wanted = { parent, entity,
                               entity != NULL ? get_key (entity) : dio_hash_text (id, 1) };
  DioSiblings *siblings = g_hash_table_lookup (self->siblings, &wanted);
  if (siblings != NULL)
    return siblings;
  siblings = g_memdup2 (&wanted, sizeof wanted);
  g_hash_table_add (self->siblings, siblings);
  if (entity != NULL && entity->listed_in == NULL)
    entity->listed_in = g_ptr_array_new ();
  if (entity != NULL)
    g_ptr_array_add (entity->listed_in, siblings);
  return siblings;
}

/* Until they are matched, each part is a child of its own, whose ordinal is its index among its
 * equal siblings. */
static void add_sibling (DioComparison *self, DioMatchedObject *parent, DioPart *part) {
  g_autofree char *id = read_child_id (part);
  DioMatchedObject *listed = dio_comparison_find (self, part->side, id),
                   *entity = dio_comparison_get_named (self, part->side, listed);
  DioSiblings *siblings = ensure_siblings (self, parent, entity, id);
  dio_matched_add_slot (listed, part);
  if (siblings->in[part->side] == NULL)
    siblings->in[part->side] = g_array_new (FALSE, FALSE, sizeof (DioSibling));
  part->as_child = g_new (DioMatchedChild, 1);
  *part->as_child = (DioMatchedChild){ .siblings = siblings,
                                       .rank = DIO_END,
                                       .ordinal = siblings->in[part->side]->len };
  part->as_child->listed[part->side] = listed;
  g_ptr_array_add (self->children, part->as_child);
  const DioSibling sibling = { part,
                               0,
                               { DIO_UNPAIRED, DIO_UNPAIRED, DIO_UNPAIRED },
                               { DIO_UNPAIRED, DIO_UNPAIRED, DIO_UNPAIRED } };
  g_array_append_val (siblings->in[part->side], sibling);
}

void dio_comparison_list_siblings (DioComparison *self) {
  self->siblings = g_hash_table_new_full (hash_siblings, siblings_equal, free_siblings, NULL);
  for (guint i = 0; i < self->objects->len; i++) {
    const DioTriple lists = dio_matched_get_child_lists (self->objects->pdata[i]);
    for (DioSide side = DIO_BASE; side < self->n_sides; side++)
      for (guint j = 0; j < dio_part_count (lists.parts[side]); j++)
        add_sibling (self, self->objects->pdata[i], &lists.parts[side]->children[j]);
  }
  DIO_KEY_FOREACH (key, self->siblings) {
    const DioSiblings *siblings = key;
    for (DioSide side = DIO_BASE; side < self->n_sides && siblings->entity != NULL; side++)
      siblings->entity->index_matters |=
          self->has_variants || dio_siblings_count (siblings, side) != 1;
  }
}

static DioSibling *get_sibling (const DioPart *part) {
  return dio_siblings_get (part->as_child->siblings, part->side, part->as_child->ordinal);
}

static guint64 key_by_entity (DioPart *part) {
  return part->as_child->siblings->key;
}

static gboolean has_overrides (const DioPart *part) {
  return dio_object_is_holder (part->object) &&
         dio_holder_get_sets (part->object, FALSE)->length > 0;
}

static gboolean has_differences (const DioPart *part) {
  return part->as_child->listed[part->side] != part->as_child->siblings->entity;
}

/* An entry whose overrides are nowhere to be found has been removed, not moved. */
static guint64 key_if_plain (DioPart *part) {
  const DioSiblings *siblings = part->as_child->siblings;
  const gboolean is_alone = dio_siblings_count (siblings, DIO_BASE) == 1 && part->side == DIO_BASE;
  return part->side == DIO_BASE && (has_overrides (part) || has_differences (part)) && !is_alone
             ? 0
             : siblings->key;
}

static guint64 key_by_overriding (DioPart *part) {
  const DioSiblings *siblings = part->as_child->siblings;
  /* Of an entry and its repetition, either may have got an override since, or lost one. */
  const gboolean has_grown =
      dio_siblings_count (siblings, part->side) > dio_siblings_count (siblings, DIO_BASE);
  const DioMatchedObject *listed = part->as_child->listed[part->side];
  return part->object != NULL && !has_grown
             ? dio_hash_number (has_overrides (part),
                                listed != NULL ? get_key (listed) : siblings->key)
             : 0;
}

static void follow_evidence (DioAlignment *alignment, const DioPart *old, DioSide side,
                             gboolean is_sure) {
  for (guint i = 0; i < old->n_children; i++) {
    if (get_sibling (&old->children[i])->is_sure[side] != is_sure)
      continue;
    const guint index = get_sibling (&old->children[i])->index_in[side];
    const DioSibling *sibling = dio_siblings_get (old->children[i].as_child->siblings, side, index);
    if (index == DIO_EXCLUDED)
      alignment->partners[0][i] = DIO_EXCLUDED;
    if (sibling == NULL)
      continue;
    const guint other = alignment->partners[1][dio_part_get_index (sibling->part)];
    if (other == DIO_UNPAIRED)
      dio_alignment_pair (alignment, i, dio_part_get_index (sibling->part));
    /* Two links disagree, as when no edit has updated the one in an unused template. */
    else if (!get_sibling (&old->children[other])->is_sure[side])
      alignment->doubts[i] = alignment->doubts[other] = DIO_EXCLUDED;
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
        part->as_child->siblings != new->children[i].as_child->siblings ||
        alignment->partners[0][i] >= DIO_EXCLUDED)
      return;
    is_open |= alignment->partners[0][i] != i && get_sibling (part)->index_in[side] == DIO_UNPAIRED;
  }
  for (guint i = 0; is_open && i < old->n_children; i++)
    if (alignment->partners[0][i] != i)
      alignment->doubts[i] = i;
}

/* A new entity around one child counts as that child. */
static guint64 key_by_original (DioPart *part) {
  const DioSiblings *siblings = part->as_child->siblings;
  DioMatchedObject *entity = siblings->entity != NULL ? siblings->entity->family : NULL;
  DioPart *inner = entity != NULL && entity->in.parts[DIO_BASE] == NULL
                       ? dio_matched_get_child_lists (entity).parts[part->side]
                       : NULL;
  if (dio_part_count (inner) == 1 && inner->children->as_child->siblings->entity != NULL)
    entity = inner->children->as_child->siblings->entity->family;
  return entity != NULL ? get_key (entity) : siblings->key;
}

/* A copy or a wrapper is a new child, but where it stands tells which of equal siblings has
 * gone. */
static void find_replacements (DioAlignment *alignment, DioPart *old, DioPart *new) {
  g_auto (DioAlignment) trial = dio_alignment_new (old->n_children, new->n_children);
  for (guint i = 0; i < old->n_children; i++)
    if (alignment->partners[0][i] < DIO_EXCLUDED)
      dio_alignment_pair (&trial, i, alignment->partners[0][i]);
  dio_alignment_set_keys (&trial, old, new, key_by_original);
  dio_alignment_pair_surely (&trial);
  for (guint i = 0; i < old->n_children; i++) {
    const guint partner = trial.partners[0][i];
    DioMatchedChild *child = old->children[i].as_child;
    if (partner == DIO_UNPAIRED || child->siblings == new->children[partner].as_child->siblings)
      continue;
    /* Otherwise it stands beside the one that it is like, which has only been reordered. */
    if (alignment->partners[0][i] == DIO_EXCLUDED ||
        dio_siblings_count (child->siblings, new->side) <
            dio_siblings_count (child->siblings, DIO_BASE)) {
      alignment->partners[0][i] = alignment->partners[1][partner] = DIO_EXCLUDED;
      child->replacements[new->side] = &new->children[partner];
    }
  }
}

/* A link that has another index may have been pointed elsewhere, or have followed its target. */
static void doubt_links (DioAlignment *alignment, const DioPart *old, DioSide side) {
  for (guint i = 0; i < old->n_children; i++) {
    const DioSibling *sibling = get_sibling (&old->children[i]),
                     *alternative = dio_siblings_get (sibling->part->as_child->siblings, side,
                                                      sibling->alternatives[side]);
    if (alternative == NULL || sibling->index_in[side] != DIO_UNPAIRED ||
        alignment->doubts[i] != DIO_UNPAIRED || alignment->partners[0][i] == DIO_EXCLUDED)
      continue;
    const guint position = dio_part_get_index (alternative->part),
                other = alignment->partners[1][position];
    if (other == i || (other < DIO_EXCLUDED &&
                       get_sibling (&old->children[other])->index_in[side] != DIO_UNPAIRED))
      continue;
    alignment->doubts[i] = position;
    if (other < DIO_EXCLUDED && alignment->doubts[other] == DIO_UNPAIRED)
      alignment->doubts[other] = MIN (alignment->partners[0][i], DIO_EXCLUDED);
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
  find_replacements (alignment, old, new);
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
    old->children[i].as_child->doubted[side] = doubt != DIO_UNPAIRED;
    old->children[i].as_child->alternatives[side] =
        doubt < DIO_EXCLUDED ? &new->children[doubt] : NULL;
    const guint partner = alignment->partners[0][i];
    old->children[i].as_child->is_choice_visible[side] =
        doubt < DIO_EXCLUDED && partner < DIO_EXCLUDED &&
        (get_sibling (&new->children[doubt])->signature != 0 ||
         get_sibling (&new->children[partner])->signature != 0);
  }
  for (guint i = 0, last = 0; i < new->n_children; i++) {
    self->predecessors[side][i] = last;
    last = alignment->partners[1][i] < DIO_EXCLUDED ? alignment->partners[1][i] + 1 : last;
  }
}

/* Two additions are one if nothing tells them apart, or if the entity itself was added twice. */
static void match_additions (const Matcher *self, DioAlignment *alignment, DioPart *const *lists) {
  for (guint list = 0; list < 2; list++) {
    for (guint i = 0; i < lists[list]->n_children; i++) {
      const DioPart *part = &lists[list]->children[i];
      const DioSiblings *siblings = part->as_child->siblings;
      const gboolean is_new =
          siblings->parent->in.parts[DIO_BASE] == NULL ||
          (siblings->entity != NULL && siblings->entity->in.parts[DIO_BASE] == NULL);
      alignment->keys[list][i] =
          is_new ? siblings->key
                 : dio_hash_number (self->predecessors[part->side][i],
                                    dio_hash_number (get_sibling (part)->signature, siblings->key));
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

/* The parts become one matched child. A side that has deleted the parent has no say in it. */
static void unite (const DioComparison *self, const DioMatchedObject *parent,
                   const DioTriple *triple) {
  DioPart *base = triple->parts[DIO_BASE];
  DioMatchedChild *child = (base != NULL ? base : dio_triple_get_any (triple))->as_child;
  child->in = *triple;
  for (DioSide side = DIO_BASE; side < self->n_sides; side++) {
    DioPart *part = triple->parts[side];
    if (part != NULL) {
      child->listed[side] = part->as_child->listed[side];
      part->as_child = child;
    }
    child->outcome.gone |= part == NULL && base != NULL && parent->in.parts[side] != NULL;
  }
}

/* As dio_triples_merge_order (), in which a replacement counts as the child that it replaces. */
static gboolean order_children (GArray *children, const DioTriple *lists) {
  g_autoptr (GHashTable) replacements = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) places = g_array_sized_new (FALSE, FALSE, sizeof (DioTriple), children->len);
  DIO_ARRAY_FOREACH (const DioTriple, item, children) {
    DioTriple place = *item;
    const DioMatchedChild *child = dio_triple_get_any (&place)->as_child;
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      if (g_hash_table_contains (replacements, place.parts[side]))
        place.parts[side] = NULL;
      if (child->replacements[side] != NULL)
        g_hash_table_add (replacements, place.parts[side] = child->replacements[side]);
    }
    g_array_append_val (places, place);
  }
  const gboolean agreed = dio_triples_merge_order (places, lists, DIO_ORDER_MATTERS);
  g_autoptr (GHashTable) placed = g_hash_table_new (NULL, NULL);
  g_array_set_size (children, 0);
  DIO_ARRAY_FOREACH (const DioTriple, triple, places) {
    for (DioSide side = DIO_OURS; side < DIO_N_SIDES; side++) {
      const DioPart *part = triple->parts[side];
      if (part != NULL && g_hash_table_add (placed, part->as_child))
        g_array_append_val (children, part->as_child->in);
    }
  }
  return agreed;
}

static void match_children (DioComparison *self, DioMatchedObject *parent, const DioTriple *lists) {
  g_autofree guint *ours = g_new0 (guint, dio_part_count (lists->parts[DIO_OURS]) + 1);
  g_autofree guint *theirs = g_new0 (guint, dio_part_count (lists->parts[DIO_THEIRS]) + 1);
  parent->children = dio_triples_match (lists, match, &(Matcher){ { NULL, ours, theirs } });
  gboolean in_step = TRUE;
  for (guint i = 0; i < parent->children->len; i++) {
    const DioTriple *triple = dio_triples_get (parent->children, i);
    unite (self, parent, triple);
    for (DioSide side = DIO_BASE; side < self->n_sides; side++)
      in_step &= triple->parts[side] != NULL && dio_part_get_index (triple->parts[side]) == i;
  }
  self->is_restructured |= !in_step;
  for (DioSide side = DIO_BASE; side < self->n_sides && !in_step; side++)
    dio_part_flag (lists->parts[side], DIO_PART_DIRTY);
  parent->order_disputed = !in_step && !order_children (parent->children, lists);
  DIO_ARRAY_FOREACH (const DioTriple, item, parent->children) {
    DioMatchedChild *child = dio_triple_get_any (item)->as_child;
    child->rank = child->siblings->n_ranks++;
  }
}

void dio_comparison_match_children (DioComparison *self) {
  for (guint i = 0; i < self->objects->len; i++) {
    const DioTriple lists = dio_matched_get_child_lists (self->objects->pdata[i]);
    if (dio_part_count (lists.parts[DIO_BASE]) + dio_part_count (lists.parts[DIO_OURS]) +
            dio_part_count (lists.parts[DIO_THEIRS]) >
        0)
      match_children (self, self->objects->pdata[i], &lists);
  }
}

void dio_comparison_number_children (DioComparison *self) {
  DIO_POINTER_FOREACH (DioMatchedChild, child, self->children)
    child->siblings->n_ordinals = 0;
  DIO_POINTER_FOREACH (const DioMatchedObject, matched, self->objects) {
    const GArray *children = matched->children;
    for (guint j = 0; children != NULL && j < children->len; j++) {
      DioMatchedChild *child = dio_triple_get_any (dio_triples_get (children, j))->as_child;
      child->ordinal = child->siblings->n_ordinals;
      child->siblings->n_ordinals += !child->outcome.gone;
    }
  }
}

gboolean dio_child_is_in_doubt (const DioMatchedChild *child, DioSide side) {
  return child->doubted[side] &&
         (child->alternatives[side] == NULL || child->is_choice_visible[side]);
}

char *dio_part_describe_child (const DioPart *part) {
  return dio_template_describe_child (dio_part_get_owner (part)->object,
                                      dio_part_get_position (part));
}
