/* The flat list that both panels show, against a tree of numbers that is edited at random. */
#include "outline/model.h"

typedef struct {
  guint n_nodes;
  GArray **children; /* Of guint. Node 0 is the root. */
  guint *parents;
  gboolean *expanded;
  guint hidden; /* A search hides the multiples of this, unless it is 0. */
  DioOutlineModel *model;
  GPtrArray *mirror; /* The items as someone knows them who only listens. */
  guint n_reported;  /* Rows that came or went. */
} Tree;

static DioRowKey key_for (guint node) {
  return node == 0 ? *DIO_ROOT_KEY : (DioRowKey){ .kind = DIO_ROW_SECTION, .index = node };
}

static gboolean is_hidden (const Tree *tree, guint node) {
  return tree->hidden != 0 && node % tree->hidden == 0;
}

static DioOutlineRow *get_mirrored (const Tree *tree, guint position) {
  g_assert_cmpuint (position, <, tree->mirror->len);
  return dio_outline_item_get_row (tree->mirror->pdata[position]);
}

static void list_children (gpointer data, const DioRowKey *key, GArray *keys) {
  const GArray *children = ((Tree *) data)->children[key->index];
  for (guint i = 0; i < children->len; i++) {
    DioRowKey child = key_for (g_array_index (children, guint, i));
    if (!is_hidden (data, child.index))
      g_array_append_val (keys, child);
  }
}

static gboolean has_children (gpointer data, const DioRowKey *key) {
  return ((Tree *) data)->children[key->index]->len > 0;
}

static gboolean starts_expanded (gpointer data, const DioRowKey *key) {
  return FALSE;
}

static gboolean get_parent (gpointer data, const DioRowKey *key, DioRowKey *parent) {
  *parent = key_for (((Tree *) data)->parents[key->index]);
  return TRUE;
}

static void items_changed_cb (DioOutlineModel *model, guint position, guint removed, guint added,
                              Tree *tree) {
  g_ptr_array_remove_range (tree->mirror, position, removed);
  for (guint i = position; i < position + added; i++)
    g_ptr_array_insert (tree->mirror, (int) i, g_list_model_get_item (G_LIST_MODEL (model), i));
  g_assert_cmpuint (tree->mirror->len, ==, g_list_model_get_n_items (G_LIST_MODEL (model)));
  tree->n_reported += removed + added;
}

/* All nodes begin at the top level. */
static Tree *tree_new (guint n_nodes) {
  static const DioTreeFuncs funcs = { list_children, has_children, starts_expanded, get_parent };
  Tree *tree = g_new (Tree, 1);
  *tree = (Tree){ n_nodes,
                  g_new (GArray *, n_nodes),
                  g_new0 (guint, n_nodes),
                  g_new0 (gboolean, n_nodes),
                  0,
                  dio_outline_model_new (&funcs, tree),
                  g_ptr_array_new_with_free_func (g_object_unref) };
  for (guint node = 0; node < n_nodes; node++) {
    tree->children[node] = g_array_new (FALSE, FALSE, sizeof (guint));
    if (node > 0)
      g_array_append_val (tree->children[0], node);
  }
  g_signal_connect (tree->model, "items-changed", G_CALLBACK (items_changed_cb), tree);
  dio_outline_model_reset (tree->model);
  return tree;
}

static void tree_free (Tree *tree) {
  g_object_unref (tree->model);
  g_ptr_array_unref (tree->mirror);
  for (guint node = 0; node < tree->n_nodes; node++)
    g_array_unref (tree->children[node]);
  g_free (tree->children);
  g_free (tree->parents);
  g_free (tree->expanded);
  g_free (tree);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Tree, tree_free)

/* Appends the keys of the parents that changed. */
static void move_node (Tree *tree, guint node, guint parent, guint position, GArray *changed) {
  for (guint above = parent; above != 0; above = tree->parents[above])
    if (above == node)
      return;
  GArray *old = tree->children[tree->parents[node]];
  guint index = 0;
  while (g_array_index (old, guint, index) != node)
    index++;
  g_array_remove_index (old, index);
  g_array_insert_val (tree->children[parent], MIN (position, tree->children[parent]->len), node);
  const DioRowKey keys[] = { key_for (tree->parents[node]), key_for (parent) };
  g_array_append_vals (changed, keys, G_N_ELEMENTS (keys));
  tree->parents[node] = parent;
}

static void refresh (Tree *tree, GArray *changed) {
  tree->n_reported = 0;
  dio_outline_model_refresh (tree->model, (const DioRowKey *) changed->data, changed->len);
  g_array_set_size (changed, 0);
}

/* Returns the position after the rows below `parent`. */
static guint assert_rows (const Tree *tree, guint parent, guint depth, guint position) {
  for (guint i = 0; i < tree->children[parent]->len; i++) {
    guint node = g_array_index (tree->children[parent], guint, i);
    if (is_hidden (tree, node))
      continue;
    g_autoptr (GObject) item = g_list_model_get_item (G_LIST_MODEL (tree->model), position);
    const DioOutlineRow *row = get_mirrored (tree, position);
    g_assert_true (item == tree->mirror->pdata[position]);
    g_assert_cmpuint (row->key.index, ==, node);
    g_assert_cmpuint (row->depth, ==, depth);
    g_assert_true (dio_outline_model_find (tree->model, &row->key) == row);
    g_assert_cmpuint (dio_outline_row_get_list_position (row), ==, position);
    position++;
    if (tree->expanded[node])
      position = assert_rows (tree, node, depth + 1, position);
  }
  return position;
}

/* A search unfolds everything, and `unsearched` keeps what its end restores. */
static void search (Tree *tree, guint hidden, gboolean *unsearched) {
  for (guint node = 0; node < tree->n_nodes; node++) {
    if (tree->hidden == 0)
      unsearched[node] = tree->expanded[node];
    tree->expanded[node] = hidden != 0 || unsearched[node];
  }
  tree->hidden = hidden;
  tree->n_reported = 0;
  dio_outline_model_set_searching (tree->model, hidden != 0);
}

static void test_random_edits (void) {
  const int n_nodes = 40;
  g_autoptr (Tree) tree = tree_new (n_nodes);
  g_autoptr (GRand) random = g_rand_new_with_seed (7);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  g_autofree gboolean *unsearched = g_new0 (gboolean, n_nodes);
  for (guint step = 0; step < 5000; step++) {
    for (int i = g_rand_int_range (random, 0, 6); i > 0; i--) {
      guint node = g_rand_int_range (random, 1, n_nodes);
      guint parent =
          g_rand_boolean (random) ? tree->parents[node] : (guint) g_rand_int_range (random, 0, 8);
      move_node (tree, node, parent, g_rand_int_range (random, 0, 8), changed);
    }
    /* As the panels do, since an edit may give a search something new to unfold. */
    if (tree->hidden != 0)
      dio_outline_model_refresh_all (tree->model);
    refresh (tree, changed);
    g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);

    if (g_rand_int_range (random, 0, 8) == 0) {
      search (tree, g_rand_int_range (random, 0, 3) > 0 ? g_rand_int_range (random, 3, 40) : 0,
              unsearched);
      g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
    }
    if (tree->mirror->len == 0)
      continue;
    DioOutlineRow *row = get_mirrored (tree, g_rand_int_range (random, 0, (int) tree->mirror->len));
    tree->expanded[row->key.index] = g_rand_int_range (random, 0, 4) > 0;
    dio_outline_model_set_expanded (tree->model, row, tree->expanded[row->key.index], FALSE);
    g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
  }
}

static void test_an_edit_reports_what_it_changed (void) {
  g_autoptr (Tree) tree = tree_new (100001);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  move_node (tree, 1, 0, DIO_END, changed);
  refresh (tree, changed);
  g_assert_cmpuint (tree->n_reported, ==, 2);
  move_node (tree, 10, 20, 0, changed);
  move_node (tree, 90000, 10, 0, changed);
  refresh (tree, changed);
  g_assert_cmpuint (tree->n_reported, ==, 2);

  DioRowKey key = key_for (90000);
  tree->n_reported = 0;
  g_assert_cmpuint (dio_outline_model_reveal (tree->model, &key)->depth, ==, 3);
  g_assert_cmpuint (tree->n_reported, ==, 2);
  tree->expanded[10] = tree->expanded[20] = TRUE;
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, 100000);
}

static void test_a_search_reports_what_it_changed (void) {
  g_autoptr (Tree) tree = tree_new (1001);
  g_autofree gboolean *unsearched = g_new0 (gboolean, tree->n_nodes);
  search (tree, 600, unsearched);
  g_assert_cmpuint (tree->n_reported, ==, 1);
  search (tree, 600, unsearched);
  g_assert_cmpuint (tree->n_reported, ==, 0);
  search (tree, 0, unsearched);
  g_assert_cmpuint (tree->n_reported, ==, 1);
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, 1000);
}

static void test_search_keeps_expansion (void) {
  g_autoptr (Tree) tree = tree_new (5);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  move_node (tree, 2, 1, 0, changed);
  move_node (tree, 4, 3, 0, changed);
  refresh (tree, changed);
  dio_outline_model_set_expanded (tree->model, get_mirrored (tree, 0), TRUE, FALSE);
  dio_outline_model_set_searching (tree->model, TRUE);
  g_assert_cmpuint (tree->mirror->len, ==, 4);
  dio_outline_model_set_expanded (tree->model, get_mirrored (tree, 0), FALSE, FALSE);
  dio_outline_model_set_searching (tree->model, FALSE);
  tree->expanded[1] = TRUE;
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
}

static void test_wide_search_leaves_the_rest_folded (void) {
  const guint n_pairs = 15000;
  g_autoptr (Tree) tree = tree_new (2 * n_pairs + 1);
  g_array_set_size (tree->children[0], n_pairs);
  for (guint node = 1; node <= n_pairs; node++) {
    const guint child = n_pairs + node;
    g_array_append_val (tree->children[node], child);
    tree->parents[child] = node;
    tree->expanded[node] = node <= 10000;
  }
  dio_outline_model_refresh_all (tree->model);
  dio_outline_model_set_searching (tree->model, TRUE);
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, 25000);

  const DioRowKey last = key_for (2 * n_pairs);
  g_assert_nonnull (dio_outline_model_reveal (tree->model, &last));
  tree->expanded[n_pairs] = TRUE;
  dio_outline_model_refresh_all (tree->model);
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
}

static void test_edit_during_search (void) {
  g_autoptr (Tree) tree = tree_new (5);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  dio_outline_model_set_searching (tree->model, TRUE);
  move_node (tree, 2, 1, 0, changed);
  refresh (tree, changed);
  dio_outline_model_set_searching (tree->model, TRUE);
  tree->expanded[1] = TRUE;
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
  dio_outline_model_set_searching (tree->model, FALSE);
  tree->expanded[1] = FALSE;
  g_assert_cmpuint (assert_rows (tree, 0, 1, 0), ==, tree->mirror->len);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outline/random-edits", test_random_edits);
  g_test_add_func ("/outline/narrow-reports", test_an_edit_reports_what_it_changed);
  g_test_add_func ("/outline/narrow-search", test_a_search_reports_what_it_changed);
  g_test_add_func ("/outline/search-keeps-expansion", test_search_keeps_expansion);
  g_test_add_func ("/outline/wide-search", test_wide_search_leaves_the_rest_folded);
  g_test_add_func ("/outline/edit-during-search", test_edit_during_search);
  return g_test_run ();
}
