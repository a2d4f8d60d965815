#include "outline/model.h"

/* Past this many rows that come, go or move among one row's children, one report of the whole
 * stretch costs a list view less than one for each. */
#define MAX_SEPARATE_CHANGES 256

typedef enum {
  STATE_UNSET,
  STATE_COLLAPSED,
  STATE_EXPANDED,
} State;

typedef struct {
  DioOutlineRow *root;
  GSequence *list;
  GHashTable *rows;
} Listing;

struct _DioOutlineModel {
  GObject parent_instance;
  const DioTreeFuncs *funcs;
  gpointer data;
  DioOutlineRow *root;
  GSequence *list;           /* Owns the rows. */
  GHashTable *rows;          /* By key. */
  GHashTable *states;        /* The State of each key that was ever expanded. */
  GHashTable *search_states; /* Stands in for `states` during a search, and is NULL otherwise. */
  /* An edit makes a moved instance anew, under another key. For the length of a refresh, this holds
   * the template and position of each expanded instance that died, for its successor to match. */
  GHashTable *heirs;
  /* The rows from before a search, which its end brings back unless the tree changed meanwhile. */
  Listing aside;
};

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_OUTLINE_ROW;
}

static guint get_n_items (GListModel *model) {
  return g_sequence_get_length (DIO_OUTLINE_MODEL (model)->list);
}

static gpointer get_item (GListModel *model, guint position) {
  DioOutlineRow *row = dio_outline_model_get_row (DIO_OUTLINE_MODEL (model), position);
  return row != NULL ? g_object_ref (row) : NULL;
}

static void list_model_init (GListModelInterface *iface) {
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioOutlineModel, dio_outline_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init))

static GHashTable *current_states (DioOutlineModel *self) {
  return self->search_states != NULL ? self->search_states : self->states;
}

static void remember (DioOutlineModel *self, const DioOutlineRow *row, State state) {
  g_hash_table_insert (current_states (self), dio_row_key_copy (&row->key),
                       GINT_TO_POINTER (state));
}

static DioRowKey heir_key (const DioOutlineRow *row, guint position) {
  return (DioRowKey){ .object = row->key.object, .index = position };
}

static gboolean is_heir (DioOutlineModel *self, const DioOutlineRow *row) {
  DioRowKey here = heir_key (row, row->position), anywhere = heir_key (row, DIO_END);
  return g_hash_table_size (self->heirs) > 0 && (g_hash_table_contains (self->heirs, &here) ||
                                                 g_hash_table_contains (self->heirs, &anywhere));
}

static void add_heir (DioOutlineModel *self, const DioOutlineRow *row, guint position) {
  DioRowKey key = heir_key (row, position);
  g_hash_table_add (self->heirs, dio_row_key_copy (&key));
}

static gboolean opens_with_parent (DioOutlineModel *self, const DioOutlineRow *row, gboolean deep) {
  State state = GPOINTER_TO_INT (g_hash_table_lookup (current_states (self), &row->key));
  if (state != STATE_UNSET && !deep)
    return state == STATE_EXPANDED;
  if (self->search_states != NULL && !deep)
    return self->funcs->has_children (self->data, &row->key);
  if (!deep && !is_heir (self, row) && !self->funcs->starts_expanded (self->data, &row->key))
    return FALSE;
  if (deep && !self->funcs->has_children (self->data, &row->key))
    return FALSE;
  remember (self, row, STATE_EXPANDED);
  return TRUE;
}

static GArray *list_children (DioOutlineModel *self, const DioOutlineRow *row) {
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  self->funcs->list_children (self->data, &row->key, keys);
  return keys;
}

/* What follows the row and all below it. */
static GSequenceIter *get_end (DioOutlineModel *self, const DioOutlineRow *row) {
  if (row == self->root)
    return g_sequence_get_end_iter (self->list);
  while (row->children != NULL && row->children->len > 0)
    row = row->children->pdata[row->children->len - 1];
  return g_sequence_iter_next (row->iter);
}

static guint open_row (DioOutlineModel *self, DioOutlineRow *row, GSequenceIter *before,
                       gboolean deep);

/* These four tell nobody, and count the rows that came or went. */
static DioOutlineRow *insert_row (DioOutlineModel *self, DioOutlineRow *parent,
                                  const DioRowKey *key, guint position, GSequenceIter *before,
                                  gboolean deep, guint *count) {
  DioOutlineRow *row = dio_outline_row_new (key);
  row->parent = parent;
  row->depth = parent->depth + 1;
  row->position = position;
  row->iter = g_sequence_insert_before (before, row);
  g_hash_table_replace (self->rows, &row->key, row);
  *count += 1 + (opens_with_parent (self, row, deep) ? open_row (self, row, before, deep) : 0);
  return row;
}

static guint open_row (DioOutlineModel *self, DioOutlineRow *row, GSequenceIter *before,
                       gboolean deep) {
  g_autoptr (GArray) keys = list_children (self, row);
  guint count = 0;
  row->children = g_ptr_array_sized_new (keys->len);
  for (guint i = 0; i < keys->len; i++)
    g_ptr_array_add (row->children, insert_row (self, row, &g_array_index (keys, DioRowKey, i), i,
                                                before, deep, &count));
  return count;
}

static guint close_row (DioOutlineModel *self, DioOutlineRow *row, gboolean deep);

static guint remove_row (DioOutlineModel *self, DioOutlineRow *row, gboolean deep) {
  if (deep && row->children != NULL)
    remember (self, row, STATE_COLLAPSED);
  guint count = 1 + close_row (self, row, deep);
  /* What moved to another parent may have its new row already. */
  if (g_hash_table_lookup (self->rows, &row->key) == row)
    g_hash_table_remove (self->rows, &row->key);
  row->parent = NULL;
  g_sequence_remove (g_steal_pointer (&row->iter));
  return count;
}

static guint close_row (DioOutlineModel *self, DioOutlineRow *row, gboolean deep) {
  g_autoptr (GPtrArray) children = g_steal_pointer (&row->children);
  guint count = 0;
  for (guint i = 0; children != NULL && i < children->len; i++)
    count += remove_row (self, children->pdata[i], deep);
  return count;
}

static Listing new_listing (void) {
  return (Listing){ dio_outline_row_new (DIO_ROOT_KEY), g_sequence_new (g_object_unref),
                    dio_row_key_table_new (FALSE) };
}

/* Returns the one that it had, and tells nobody. */
static Listing swap_listing (DioOutlineModel *self, Listing listing) {
  const Listing old = { self->root, self->list, self->rows };
  self->root = listing.root;
  self->list = listing.list;
  self->rows = listing.rows;
  return old;
}

static void unlist_row (gpointer data, gpointer unused) {
  DioOutlineRow *row = data;
  row->parent = NULL;
  row->iter = NULL;
  g_clear_pointer (&row->children, g_ptr_array_unref);
}

static void clear_listing (Listing *listing) {
  if (listing->root == NULL)
    return;
  g_hash_table_unref (listing->rows);
  g_sequence_foreach (listing->list, unlist_row, NULL);
  g_sequence_free (listing->list);
  g_object_unref (listing->root);
  *listing = (Listing){ 0 };
}

static void report (DioOutlineModel *self, GSequenceIter *after, guint removed, guint added) {
  if (removed > 0 || added > 0)
    g_list_model_items_changed (G_LIST_MODEL (self), g_sequence_iter_get_position (after) - added,
                                removed, added);
}

/* `found` has, for each new key, the row that it had or NULL. Leaves the longest run of them that
 * is still in order, which need not move, and returns its length. */
static guint keep_longest_run (DioOutlineRow **found, guint length) {
  g_autofree guint *tails = g_new (guint, length + 1);
  g_autofree guint *previous = g_new (guint, length + 1);
  guint kept = 0;
  for (guint i = 0; i < length; i++) {
    if (found[i] == NULL)
      continue;
    guint low = 0, high = kept;
    while (low < high) {
      guint middle = (low + high) / 2;
      if (found[tails[middle]]->position < found[i]->position)
        low = middle + 1;
      else
        high = middle;
    }
    previous[i] = low > 0 ? tails[low - 1] : DIO_END;
    tails[low] = i;
    kept = MAX (kept, low + 1);
  }
  guint next = kept > 0 ? tails[kept - 1] : DIO_END;
  for (guint i = length; i-- > 0;) {
    if (i == next)
      next = previous[i];
    else
      found[i] = NULL;
  }
  return kept;
}

/* Turns the `n_old` children of `row` from `first` on into rows for the `n_new` keys. */
static void replace_children (DioOutlineModel *self, DioOutlineRow *row, guint first, guint n_old,
                              const DioRowKey *keys, guint n_new) {
  GPtrArray *children = row->children;
  GSequenceIter *end = first + n_old < children->len
                           ? ((DioOutlineRow *) children->pdata[first + n_old])->iter
                           : get_end (self, row);
  g_autofree DioOutlineRow **rows = g_new0 (DioOutlineRow *, n_new + 1);
  for (guint i = 0; i < n_new; i++) {
    DioOutlineRow *old = g_hash_table_lookup (self->rows, &keys[i]);
    rows[i] = old != NULL && old->parent == row ? old : NULL;
  }
  if (n_old + n_new - 2 * keep_longest_run (rows, n_new) > MAX_SEPARATE_CHANGES)
    memset (rows, 0, n_new * sizeof *rows);

  /* Each turn replaces what lies before the next row that stays. */
  for (guint i = 0, old = first; i <= n_new; i++, old++) {
    guint stays = i, removed = 0, added = 0;
    while (stays < n_new && rows[stays] == NULL)
      stays++;
    GSequenceIter *before = stays < n_new ? rows[stays]->iter : end;
    for (; old < first + n_old && children->pdata[old] != rows[stays]; old++)
      removed += remove_row (self, children->pdata[old], FALSE);
    for (; i < stays; i++)
      rows[i] = insert_row (self, row, &keys[i], first + i, before, FALSE, &added);
    report (self, before, removed, added);
  }

  guint n_after = children->len - first - n_old;
  g_ptr_array_set_size (children, first + MAX (n_old, n_new) + n_after);
  if (n_after > 0)
    memmove (children->pdata + first + n_new, children->pdata + first + n_old,
             n_after * sizeof (gpointer));
  for (guint i = 0; i < n_new; i++)
    children->pdata[first + i] = rows[i];
  g_ptr_array_set_size (children, first + n_new + n_after);
  for (guint i = first; i < children->len; i++)
    ((DioOutlineRow *) children->pdata[i])->position = i;
}

static gboolean child_has_key (const DioOutlineRow *row, guint position, const DioRowKey *key) {
  return dio_row_key_equal (&((DioOutlineRow *) row->children->pdata[position])->key, key);
}

static void refresh_between (DioOutlineModel *self, DioOutlineRow *row, DioSameEnds same,
                             const GArray *between) {
  const DioRowKey *keys = (const DioRowKey *) between->data;
  guint first = same.head, n_old = row->children->len - same.head - same.tail, n_new = between->len;
  while (n_old > 0 && n_new > 0 && child_has_key (row, first, keys))
    first++, keys++, n_old--, n_new--;
  while (n_old > 0 && n_new > 0 && child_has_key (row, first + n_old - 1, &keys[n_new - 1]))
    n_old--, n_new--;
  if (n_old > 0 || n_new > 0)
    replace_children (self, row, first, n_old, keys, n_new);
}

static void refresh_row (DioOutlineModel *self, DioOutlineRow *row) {
  g_autoptr (GArray) keys = list_children (self, row);
  refresh_between (self, row, (DioSameEnds){ 0 }, keys);
}

/* An object keeps its state while it is out of the document, since undo brings it back. */
static void forget_dead_instances (DioOutlineModel *self, gboolean all) {
  GHashTableIter iter;
  gpointer key, state;
  g_hash_table_iter_init (&iter, self->states);
  while (g_hash_table_iter_next (&iter, &key, &state)) {
    if (!DIO_HANDLE_IS_SET (((DioRowKey *) key)->entity) ||
        (!all && dio_outline_model_holds (self, key)))
      continue;
    const DioOutlineRow *row = dio_outline_model_find (self, key);
    if (row != NULL && GPOINTER_TO_INT (state) == STATE_EXPANDED) {
      gboolean parent_lives =
          row->parent == self->root || dio_outline_model_holds (self, &row->parent->key);
      add_heir (self, row, !all && parent_lives ? DIO_END : row->position);
    }
    g_hash_table_iter_remove (&iter);
  }
}

void dio_outline_model_refresh (DioOutlineModel *self, const DioRowKey *keys, guint n_keys) {
  gboolean swept = FALSE;
  clear_listing (&self->aside);
  for (guint i = 0; i < n_keys; i++) {
    DioOutlineRow *row = dio_outline_model_find (self, &keys[i]);
    if (row == NULL || row->children == NULL)
      continue;
    if (!swept)
      forget_dead_instances (self, FALSE);
    swept = TRUE;
    refresh_row (self, row);
  }
  g_hash_table_remove_all (self->heirs);
}

void dio_outline_model_refresh_part (DioOutlineModel *self, const DioRowKey *key, DioSameEnds same,
                                     const GArray *between) {
  clear_listing (&self->aside);
  DioOutlineRow *row = dio_outline_model_find (self, key);
  if (row == NULL || row->children == NULL)
    return;
  g_return_if_fail (same.head + same.tail <= row->children->len);
  forget_dead_instances (self, FALSE);
  refresh_between (self, row, same, between);
  g_hash_table_remove_all (self->heirs);
}

static void reopen (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded, gboolean deep);

static void refresh_below (DioOutlineModel *self, DioOutlineRow *row) {
  if (row->children == NULL) {
    if (self->search_states != NULL && row != self->root && opens_with_parent (self, row, FALSE))
      reopen (self, row, TRUE, FALSE);
    return;
  }
  refresh_row (self, row);
  for (guint i = 0; i < row->children->len; i++)
    refresh_below (self, row->children->pdata[i]);
}

void dio_outline_model_refresh_all (DioOutlineModel *self) {
  clear_listing (&self->aside);
  forget_dead_instances (self, FALSE);
  refresh_below (self, self->root);
  g_hash_table_remove_all (self->heirs);
}

static void reopen (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded, gboolean deep) {
  GSequenceIter *end = get_end (self, row);
  guint removed = close_row (self, row, deep && !expanded);
  report (self, end, removed, expanded ? open_row (self, row, end, deep) : 0);
}

void dio_outline_model_reset (DioOutlineModel *self) {
  clear_listing (&self->aside);
  forget_dead_instances (self, TRUE);
  reopen (self, self->root, TRUE, FALSE);
  g_hash_table_remove_all (self->heirs);
}

void dio_outline_model_set_searching (DioOutlineModel *self, gboolean searching) {
  const gboolean was_searching = self->search_states != NULL;
  g_clear_pointer (&self->search_states, g_hash_table_unref);
  if (searching)
    self->search_states = dio_row_key_table_new (TRUE);
  /* One more letter often finds the same rows. */
  if (searching && was_searching) {
    refresh_below (self, self->root);
    return;
  }

  const guint removed = g_sequence_get_length (self->list);
  const Listing aside = self->aside;
  Listing old = swap_listing (self, aside.root != NULL ? aside : new_listing ());
  GSequenceIter *end = g_sequence_get_end_iter (self->list);
  if (aside.root == NULL)
    open_row (self, self->root, end, FALSE);
  self->aside = searching ? old : (Listing){ 0 };
  report (self, end, removed, g_sequence_get_length (self->list));
  if (!searching)
    clear_listing (&old);
}

void dio_outline_model_set_expanded (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded,
                                     gboolean deep) {
  if (row->iter == NULL || (expanded == (row->children != NULL) && !deep))
    return;
  remember (self, row, expanded ? STATE_EXPANDED : STATE_COLLAPSED);
  reopen (self, row, expanded, deep);
}

void dio_outline_model_close (DioOutlineModel *self) {
  clear_listing (&self->aside);
  reopen (self, self->root, FALSE, FALSE);
}

DioOutlineRow *dio_outline_model_get_row (DioOutlineModel *self, guint position) {
  GSequenceIter *iter = g_sequence_get_iter_at_pos (self->list, MIN (position, G_MAXINT));
  return g_sequence_iter_is_end (iter) ? NULL : g_sequence_get (iter);
}

DioOutlineRow *dio_outline_model_find (DioOutlineModel *self, const DioRowKey *key) {
  return key->kind == DIO_ROW_ROOT ? self->root : g_hash_table_lookup (self->rows, key);
}

DioOutlineRow *dio_outline_model_reveal (DioOutlineModel *self, const DioRowKey *key) {
  DioOutlineRow *row = dio_outline_model_find (self, key);
  DioRowKey parent_key;
  if (row != NULL || !self->funcs->get_parent (self->data, key, &parent_key))
    return row;
  DioOutlineRow *parent = dio_outline_model_reveal (self, &parent_key);
  if (parent != NULL)
    dio_outline_model_set_expanded (self, parent, TRUE, FALSE);
  return dio_outline_model_find (self, key);
}

gboolean dio_outline_model_holds (DioOutlineModel *self, const DioRowKey *key) {
  DioRowKey parent;
  return self->funcs->get_parent (self->data, key, &parent);
}

guint dio_outline_row_get_list_position (const DioOutlineRow *row) {
  return g_sequence_iter_get_position (row->iter);
}

static void dio_outline_model_finalize (GObject *object) {
  DioOutlineModel *self = DIO_OUTLINE_MODEL (object);
  clear_listing (&(Listing){ self->root, self->list, self->rows });
  clear_listing (&self->aside);
  g_hash_table_unref (self->states);
  g_hash_table_unref (self->heirs);
  g_clear_pointer (&self->search_states, g_hash_table_unref);
  G_OBJECT_CLASS (dio_outline_model_parent_class)->finalize (object);
}

static void dio_outline_model_class_init (DioOutlineModelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_outline_model_finalize;
}

static void dio_outline_model_init (DioOutlineModel *self) {
  swap_listing (self, new_listing ());
  self->states = dio_row_key_table_new (TRUE);
  self->heirs = dio_row_key_table_new (TRUE);
}

DioOutlineModel *dio_outline_model_new (const DioTreeFuncs *funcs, gpointer data) {
  DioOutlineModel *self = g_object_new (DIO_TYPE_OUTLINE_MODEL, NULL);
  self->funcs = funcs;
  self->data = data;
  return self;
}
