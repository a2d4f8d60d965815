/* The boxes stand in a row, sorted along a Z-order curve, and each node bounds FAN neighbours of
 * the level below. A change only refits the nodes above it. The row is sorted again once its nodes
 * have grown loose, which enough changes have paid for by then. */
#include "render/box-tree-private.h"

#define FAN_BITS 4U
#define FAN (1U << FAN_BITS)
#define N_LEVELS (32 / FAN_BITS)

typedef struct {
  DioBounds box;
  gboolean stale;
} Node;

struct DioBoxTree {
  GArray *boxes;            /* DioBounds, by index. */
  GArray *row, *positions;  /* guint: the index at each position, and the reverse. */
  GArray *levels[N_LEVELS]; /* Node. The first with a single node is the top. */
  GArray *stale;            /* guint: nodes of the lowest level. */
  guint n_changes;          /* Since the row was sorted. */
  double size, sorted_size; /* Of the lowest nodes together: now, and just after sorting. */
};

#define AT(array, index) g_array_index (array, guint, index)

DioBoxTree *dio_box_tree_new (void) {
  DioBoxTree *tree = g_new0 (DioBoxTree, 1);
  tree->boxes = g_array_new (FALSE, FALSE, sizeof (DioBounds));
  tree->row = g_array_new (FALSE, FALSE, sizeof (guint));
  tree->positions = g_array_new (FALSE, FALSE, sizeof (guint));
  tree->stale = g_array_new (FALSE, FALSE, sizeof (guint));
  for (guint level = 0; level < N_LEVELS; level++)
    tree->levels[level] = g_array_new (FALSE, FALSE, sizeof (Node));
  return tree;
}

void dio_box_tree_free (DioBoxTree *tree) {
  g_array_unref (tree->boxes);
  g_array_unref (tree->row);
  g_array_unref (tree->positions);
  g_array_unref (tree->stale);
  for (guint level = 0; level < N_LEVELS; level++)
    g_array_unref (tree->levels[level]);
  g_free (tree);
}

const DioBounds *dio_box_tree_get (const DioBoxTree *tree, guint index) {
  return &g_array_index (tree->boxes, DioBounds, index);
}

static void doubt (GArray *level, guint index, GArray *stale) {
  while (level->len <= index)
    g_array_append_vals (level, &(Node){ DIO_BOUNDS_EMPTY }, 1);
  Node *node = &g_array_index (level, Node, index);
  if (!node->stale)
    g_array_append_val (stale, index);
  node->stale = TRUE;
}

void dio_box_tree_set (DioBoxTree *tree, guint index, const DioBounds *box) {
  if (index == tree->boxes->len) {
    g_array_append_vals (tree->boxes, box, 1);
    g_array_append_val (tree->row, index);
    g_array_append_val (tree->positions, index);
  }
  g_array_index (tree->boxes, DioBounds, index) = *box;
  doubt (tree->levels[0], AT (tree->positions, index) / FAN, tree->stale);
  tree->n_changes += tree->n_changes < G_MAXUINT;
}

static guint count_below (const DioBoxTree *tree, guint level) {
  return level == 0 ? tree->row->len : tree->levels[level - 1]->len;
}

static const DioBounds *get_below (const DioBoxTree *tree, guint level, guint index) {
  return level == 0 ? dio_box_tree_get (tree, AT (tree->row, index))
                    : &g_array_index (tree->levels[level - 1], Node, index).box;
}

static double measure (const DioBounds *box) {
  return dio_bounds_is_empty (box) ? 0
                                   : (double) (box->max[0] - box->min[0]) +
                                         (box->max[1] - box->min[1]) + (box->max[2] - box->min[2]);
}

static void refit_node (DioBoxTree *tree, guint level, guint index) {
  Node *node = &g_array_index (tree->levels[level], Node, index);
  DioBounds box = DIO_BOUNDS_EMPTY;
  for (guint i = index * FAN, end = MIN (i + FAN, count_below (tree, level)); i < end; i++)
    dio_bounds_add (&box, get_below (tree, level, i));
  if (level == 0)
    tree->size += measure (&box) - measure (&node->box);
  *node = (Node){ box };
}

static guint find_top (const DioBoxTree *tree) {
  guint level = 0;
  while (tree->levels[level]->len > 1)
    level++;
  return level;
}

static void refit (DioBoxTree *tree) {
  GArray *stale = tree->stale;
  for (guint level = 0; stale->len > 0; level++) {
    const guint length = stale->len;
    for (guint i = 0; i < length; i++) {
      refit_node (tree, level, AT (stale, i));
      if (tree->levels[level]->len > 1)
        doubt (tree->levels[level + 1], AT (stale, i) / FAN, stale);
    }
    g_array_remove_range (stale, 0, length);
  }
}

/* Puts two zero bits after each of ten. */
static guint32 spread (guint32 bits) {
  bits = (bits | bits << 16U) & 0x030000FFU;
  bits = (bits | bits << 8U) & 0x0300F00FU;
  bits = (bits | bits << 4U) & 0x030C30C3U;
  return (bits | bits << 2U) & 0x09249249U;
}

static guint32 encode (const DioBounds *box, const DioBounds *centers, float scale) {
  if (dio_bounds_is_empty (box))
    return G_MAXUINT32;
  guint32 code = 0;
  for (guint axis = 0; axis < 3; axis++) {
    const float cell = ((box->min[axis] + box->max[axis]) / 2 - centers->min[axis]) * scale;
    code |= spread ((guint32) CLAMP (cell, 0, 1023)) << axis;
  }
  return code;
}

/* By the upper half, a byte at a time. */
static void sort_keys (guint64 *keys, guint length) {
  g_autofree guint64 *spare = g_new (guint64, length);
  guint64 *from = keys, *to = spare;
  for (guint shift = 32; shift < 64; shift += 8) {
    guint starts[257] = { 0 };
    for (guint i = 0; i < length; i++)
      starts[(from[i] >> shift & 0xFFU) + 1]++;
    for (guint byte = 1; byte < 256; byte++)
      starts[byte] += starts[byte - 1];
    for (guint i = 0; i < length; i++)
      to[starts[from[i] >> shift & 0xFFU]++] = from[i];
    to = from;
    from = from == keys ? spare : keys;
  }
}

static void sort_row (DioBoxTree *tree) {
  const guint length = tree->row->len;
  DioBounds centers = DIO_BOUNDS_EMPTY;
  for (guint i = 0; i < length; i++) {
    float center[3];
    dio_bounds_get_center (dio_box_tree_get (tree, i), center);
    if (!dio_bounds_is_empty (dio_box_tree_get (tree, i)))
      dio_bounds_add_point (&centers, center);
  }
  const float scale = 1024 / MAX (dio_bounds_get_diagonal (&centers), 1e-20F);
  g_autofree guint64 *keys = g_new (guint64, length);
  for (guint i = 0; i < length; i++)
    keys[i] = (guint64) encode (dio_box_tree_get (tree, i), &centers, scale) << 32U | i;
  sort_keys (keys, length);
  for (guint position = 0; position < length; position++) {
    AT (tree->row, position) = (guint32) keys[position];
    AT (tree->positions, (guint32) keys[position]) = position;
    doubt (tree->levels[0], position / FAN, tree->stale);
  }
  refit (tree);
  tree->sorted_size = tree->size;
  tree->n_changes = 0;
}

DioBounds dio_box_tree_settle (DioBoxTree *tree) {
  if (tree->row->len == 0)
    return DIO_BOUNDS_EMPTY;
  refit (tree);
  if (tree->n_changes > FAN + tree->row->len / 16 && tree->size > 2 * tree->sorted_size)
    sort_row (tree);
  return g_array_index (tree->levels[find_top (tree)], Node, 0).box;
}

typedef struct {
  const DioBoxTree *tree;
  DioOverlapFunc func;
  gconstpointer user_data;
  GArray *found;
} Search;

static void search_node (const Search *search, guint level, guint index, DioOverlap outer) {
  const DioBoxTree *tree = search->tree;
  guint found[FAN], n_found = 0;
  for (guint i = index * FAN, end = MIN (i + FAN, count_below (tree, level)); i < end; i++) {
    const DioBounds *box = get_below (tree, level, i);
    const DioOverlap overlap = dio_bounds_is_empty (box)  ? DIO_OVERLAP_NONE
                               : outer == DIO_OVERLAP_ALL ? outer
                                                          : search->func (box, search->user_data);
    if (overlap != DIO_OVERLAP_NONE && level == 0)
      found[n_found++] = AT (tree->row, i);
    else if (overlap != DIO_OVERLAP_NONE)
      search_node (search, level - 1, i, overlap);
  }
  g_array_append_vals (search->found, found, n_found);
}

GArray *dio_box_tree_search (const DioBoxTree *tree, DioOverlapFunc func, gconstpointer user_data) {
  GArray *found = g_array_new (FALSE, FALSE, sizeof (guint));
  search_node (&(Search){ tree, func, user_data, found }, find_top (tree), 0, DIO_OVERLAP_SOME);
  dio_indices_sort (found, tree->row->len);
  return found;
}

void dio_indices_sort (GArray *indices, guint limit) {
  g_autofree guint64 *words = g_new0 (guint64, limit / 64 + 1);
  for (guint i = 0; i < indices->len; i++)
    words[AT (indices, i) / 64] |= (guint64) 1 << AT (indices, i) % 64;
  guint length = 0;
  for (guint word = 0; length < indices->len && word <= limit / 64; word++)
    for (guint64 bits = words[word]; bits != 0; bits &= bits - 1)
      AT (indices, length++) = word * 64 + __builtin_ctzll (bits);
  g_array_set_size (indices, length);
}
