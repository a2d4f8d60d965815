/* Finds what each piece of a model has become in its next export.
 *
 * It goes in rounds, from the surest evidence to the weakest. A round looks at some traits, and
 * pairs two pieces if no others that are still alone have the same. The order in the file counts
 * only among pieces that are alike in everything. What is left is lost, or in doubt. */
#include "libraries/models-private.h"

#define MOST_CANDIDATES 12

#define KIND (1U << DIO_TRAIT_KIND)
#define NAME (1U << DIO_TRAIT_NAME)
#define SHAPE (1U << DIO_TRAIT_SHAPE)
#define LOOK (1U << DIO_TRAIT_LOOK)
#define POSE (1U << DIO_TRAIT_POSE)
#define CHILDREN (1U << DIO_TRAIT_CHILDREN)
#define BUILD (1U << DIO_TRAIT_BUILD)

typedef enum {
  AMONG_REST,
  AMONG_ALL,       /* Those that have a partner count as rivals too. */
  AMONG_EQUALS,    /* As many of them as before are paired in their order. */
  AMONG_STAND_INS, /* Of the old ones; no other round looks at those. */
} Among;

typedef struct {
  guint traits;
  guint telling; /* One of these must not be 0, if any is given. */
  Among among;
  DioMate mate;
} Round;

static const Round sibling_rounds[] = {
  { NAME | SHAPE | POSE | CHILDREN, 0, AMONG_EQUALS },
  { NAME | SHAPE | POSE },
  { NAME | SHAPE | CHILDREN, NAME | SHAPE | CHILDREN },
  { NAME | SHAPE, NAME | SHAPE },
  { NAME | CHILDREN, CHILDREN },
  { NAME | POSE, NAME },
  { NAME, NAME },
  { SHAPE | POSE | CHILDREN },
  { SHAPE | POSE | BUILD, BUILD },
  { SHAPE | POSE, SHAPE },
  { 0 },
};

/* For nodes that have another parent now, or that were both renamed and moved. */
static const Round far_rounds[] = {
  { NAME | SHAPE | CHILDREN, NAME }, { SHAPE, SHAPE, AMONG_ALL },
  { CHILDREN, CHILDREN, AMONG_ALL }, { NAME | SHAPE, NAME, AMONG_STAND_INS },
  { NAME, NAME, AMONG_STAND_INS },   { 0 },
};

static const Round print_rounds[] = {
  { KIND | SHAPE | LOOK, 0, AMONG_EQUALS },
  { KIND | SHAPE, SHAPE },
  { KIND | LOOK, LOOK },
  { 0 },
};

typedef struct {
  guint64 key;
  guint order; /* The old ones come first. */
  DioPiece *piece;
} Entry;

static int compare_entries (gconstpointer a, gconstpointer b) {
  const Entry *first = a, *second = b;
  return first->key != second->key ? DIO_COMPARE (first->key, second->key)
                                   : DIO_COMPARE (first->order, second->order);
}

static gboolean is_free (const DioPiece *piece, const Round *round) {
  return piece->mates[round->mate] == NULL &&
         (!piece->is_contested ||
          (round->among == AMONG_STAND_INS && (round->traits & SHAPE) != 0));
}

static void add_entries (GArray *entries, const GPtrArray *pieces, const Round *round,
                         gboolean stand_ins) {
  DIO_POINTER_FOREACH (DioPiece, piece, pieces) {
    if (piece->is_stand_in != stand_ins || (round->among != AMONG_ALL && !is_free (piece, round)))
      continue;
    Entry entry = { 1, entries->len, piece };
    gboolean tells = round->telling == 0;
    for (guint i = 0; i < DIO_N_TRAITS; i++) {
      if ((round->traits & 1U << i) != 0)
        entry.key = dio_hash_number (piece->traits[i], entry.key);
      tells |= (round->telling & 1U << i) != 0 && piece->traits[i] != 0;
    }
    if (tells)
      g_array_append_val (entries, entry);
  }
}

static void join (DioPiece *old, DioPiece *new, DioMate mate) {
  old->mates[mate] = new;
  new->mates[mate] = old;
}

/* Adds the old one of each new pair to `paired`, which may be NULL. */
static void pair (const GPtrArray *old, const GPtrArray *new, const Round *round,
                  GPtrArray *paired) {
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  add_entries (entries, old, round, round->among == AMONG_STAND_INS);
  const guint n_old = entries->len;
  if (n_old == 0)
    return;
  add_entries (entries, new, round, FALSE);
  g_array_sort (entries, compare_entries);
  const Entry *all = (const Entry *) entries->data;
  for (guint first = 0, end = 0; first < entries->len; first = end) {
    guint count = 0;
    for (; end < entries->len && all[end].key == all[first].key; end++)
      count += all[end].order < n_old;
    if (end - first != 2 * count || (count > 1 && round->among != AMONG_EQUALS))
      continue;
    for (guint i = first; i < first + count; i++) {
      if (!is_free (all[i].piece, round) || !is_free (all[i + count].piece, round))
        continue;
      join (all[i].piece, all[i + count].piece, round->mate);
      if (paired != NULL)
        g_ptr_array_add (paired, all[i].piece);
    }
  }
}

static void pair_in_rounds (const GPtrArray *old, const GPtrArray *new, const Round *rounds,
                            GPtrArray *paired) {
  for (; rounds->traits != 0; rounds++)
    pair (old, new, rounds, paired);
}

/* Pairs the children of those that wait, and theirs in turn. */
static void descend (GPtrArray *waiting) {
  while (waiting->len > 0) {
    const DioPiece *old = g_ptr_array_remove_index (waiting, waiting->len - 1);
    pair_in_rounds (old->children, dio_piece_get_partner (old)->children, sibling_rounds, waiting);
  }
}

/* As when two names are exchanged, or a node is renamed and a new one takes its name. */
static void find_contested (const GPtrArray *nodes) {
  DIO_POINTER_FOREACH (DioPiece, node, nodes) {
    DioPiece *namesake = node->mates[DIO_MATE_NAMESAKE], *twin = node->mates[DIO_MATE_TWIN];
    if (node->parent != NULL && namesake != NULL && twin != NULL &&
        namesake->traits[DIO_TRAIT_SHAPE] != node->traits[DIO_TRAIT_SHAPE])
      node->is_contested = namesake->is_contested = twin->is_contested = TRUE;
  }
}

static void part (DioPiece *piece) {
  if (dio_piece_get_partner (piece) != NULL)
    dio_piece_get_partner (piece)->mates[DIO_MATE_PARTNER] = NULL;
  piece->mates[DIO_MATE_PARTNER] = NULL;
}

static void take_answers (const DioPieces *old) {
  DIO_POINTER_FOREACH (DioPiece, node, old->nodes) {
    DioPiece *chosen =
        g_hash_table_lookup (old->by_identity, dio_value_get_text (node->row, "Answer"));
    DioPiece *new = dio_piece_get_partner (chosen);
    if (new == NULL || chosen->children == NULL || chosen->parent == NULL ||
        dio_piece_get_partner (node) != NULL)
      continue;
    part (chosen);
    DIO_POINTER_FOREACH (DioPiece, component, chosen->components)
      part (component);
    join (node, new, DIO_MATE_PARTNER);
  }
}

static GPtrArray *list_below_root (const DioPieces *pieces) {
  GPtrArray *nodes = g_ptr_array_copy (pieces->nodes, NULL, NULL);
  g_ptr_array_remove_index (nodes, 0);
  return nodes;
}

static void pair_components (const DioPiece *old, const DioPiece *new) {
  pair_in_rounds (old->components, new->components, print_rounds, NULL);
  pair (old->components, new->components, &(Round){ KIND, 0, AMONG_ALL }, NULL);
}

static void pair_nodes (const DioPieces *old, const DioPieces *new) {
  DioPiece *root = old->nodes->pdata[0];
  g_autoptr (GPtrArray) before = list_below_root (old);
  g_autoptr (GPtrArray) after = list_below_root (new);
  g_autoptr (GPtrArray) waiting = g_ptr_array_new ();
  join (root, new->nodes->pdata[0], DIO_MATE_PARTNER);
  /* An instance stays one of the whole model, while what its root showed goes a level down. */
  const DioPiece *heir =
      dio_piece_find_promoted (new->nodes->pdata[0], dio_value_get_text (root->row, "Node"),
                               root->traits[DIO_TRAIT_SHAPE] != 0);
  pair (before, after, &(Round){ NAME, NAME, AMONG_ALL, DIO_MATE_NAMESAKE }, NULL);
  pair (before, after, &(Round){ SHAPE | POSE, SHAPE, AMONG_ALL, DIO_MATE_TWIN }, NULL);
  find_contested (before);
  find_contested (after);
  DIO_POINTER_FOREACH (DioPiece, node, old->nodes)
    if (dio_piece_get_partner (node) != NULL)
      g_ptr_array_add (waiting, node);
  pair (before, after, &(Round){ NAME, NAME, AMONG_ALL }, waiting);
  if (heir != NULL && dio_piece_get_partner (heir) == NULL)
    pair_in_rounds (root->children, heir->children, sibling_rounds, waiting);
  descend (waiting);
  for (const Round *round = far_rounds; round->traits != 0; round++) {
    pair (before, after, round, waiting);
    descend (waiting);
  }
  take_answers (old);
  DIO_POINTER_FOREACH (const DioPiece, node, old->nodes)
    if (dio_piece_get_partner (node) != NULL)
      pair_components (node, dio_piece_get_partner (node));
  if (heir != NULL && dio_piece_get_partner (heir) == NULL)
    pair_components (root, heir);
}

static gboolean is_named_by (const DioDocument *user, const DioPiece *piece) {
  DIO_REFERRER_FOREACH (referrer, user, dio_row_get_id (piece->row))
    if (!dio_object_is_borrowed (referrer->object))
      return TRUE;
  return FALSE;
}

static gboolean matters_to (const DioDocument *user, const DioPiece *node) {
  DIO_POINTER_FOREACH (const DioPiece, component, node->components)
    if (is_named_by (user, component))
      return TRUE;
  return is_named_by (user, node);
}

static void add_candidate (GPtrArray *candidates, DioPiece *node) {
  if (node != NULL && node->children != NULL && node->parent != NULL &&
      candidates->len < MOST_CANDIDATES && !g_ptr_array_find (candidates, node, NULL))
    g_ptr_array_add (candidates, node);
}

static gboolean shares (const DioPiece *a, const DioPiece *b, DioTrait trait) {
  return a->traits[trait] != 0 && a->traits[trait] == b->traits[trait];
}

static gboolean is_beside (const DioPiece *lost, const DioPiece *newcomer) {
  GPtrArray *parents = lost->parent->candidates;
  return newcomer->parent == dio_piece_get_partner (lost->parent) ||
         (parents != NULL && g_ptr_array_find (parents, newcomer->parent, NULL));
}

/* The likeliest first. */
static GPtrArray *list_candidates (const DioPieces *old, const DioPiece *lost,
                                   const GPtrArray *newcomers) {
  GPtrArray *candidates = g_ptr_array_new ();
  g_autoptr (GPtrArray) earlier = dio_row_list (lost->row, "Doubt");
  DIO_POINTER_FOREACH (const char, identity, earlier)
    add_candidate (candidates,
                   dio_piece_get_partner (g_hash_table_lookup (old->by_identity, identity)));
  DIO_POINTER_FOREACH (DioPiece, node, newcomers)
    if (shares (lost, node, DIO_TRAIT_NAME) || shares (lost, node, DIO_TRAIT_SHAPE) ||
        (is_beside (lost, node) && shares (lost, node, DIO_TRAIT_POSE)))
      add_candidate (candidates, node);
  DIO_POINTER_FOREACH (DioPiece, node, newcomers)
    if (is_beside (lost, node))
      add_candidate (candidates, node);
  return candidates;
}

/* A lost node stays if it may be one of the new ones, or if something is built on it, and so do the
 * lost ones around it. */
static void find_doubts (const DioPieces *old, const DioPieces *new, const DioDocument *user) {
  g_autoptr (GPtrArray) newcomers = g_ptr_array_new ();
  DIO_POINTER_FOREACH (DioPiece, node, new->nodes)
    if (dio_piece_get_partner (node) == NULL)
      g_ptr_array_add (newcomers, node);
  DIO_POINTER_FOREACH (DioPiece, node, old->nodes) {
    if (dio_piece_get_partner (node) != NULL ||
        dio_value_get_member (node->row, "Answer") != NULL || !matters_to (user, node))
      continue;
    g_autoptr (GPtrArray) candidates = list_candidates (old, node, newcomers);
    if (candidates->len == 0 && !dio_document_refers_to (user, dio_row_get_id (node->row)))
      continue;
    node->candidates = g_steal_pointer (&candidates);
    for (DioPiece *above = node->parent;
         dio_piece_get_partner (above) == NULL && above->candidates == NULL; above = above->parent)
      above->candidates = g_ptr_array_new ();
  }
}

void dio_pieces_match (const DioPieces *old, const DioPieces *new, const DioDocument *user) {
  pair_in_rounds (old->resources, new->resources, print_rounds, NULL);
  if (old->nodes->len == 0)
    return;
  pair_nodes (old, new);
  if (user != NULL)
    find_doubts (old, new, user);
}

static gboolean can_be_one (const DioPiece *old, const DioPiece *new) {
  if (old == NULL || old->is_stand_in || (old->children == NULL) != (new->children == NULL) ||
      (old->parent == NULL) != (new->parent == NULL))
    return FALSE;
  return old->children != NULL || dio_piece_get_partner (old->parent) == new->parent;
}

void dio_pieces_match_through (const DioPieces *old, const DioRoster *between,
                               const DioRoster *rows, const DioPieces *new) {
  g_auto (DioPieces) seen = dio_pieces_read (between);
  g_auto (DioPieces) again = dio_pieces_read (rows);
  dio_pieces_match (&seen, &again, NULL);
  for (guint i = 0; i < new->all->len; i++) {
    const DioPiece *known = dio_piece_get_partner (again.all->pdata[i]);
    DioPiece *piece =
        known != NULL ? g_hash_table_lookup (old->by_identity, known->row->string) : NULL;
    if (can_be_one (piece, new->all->pdata[i]) &&
        dio_rows_have_same_answers (piece->row, known->row))
      join (piece, new->all->pdata[i], DIO_MATE_PARTNER);
  }
}
