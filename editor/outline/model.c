#include "outline/model.h"

/* Past this many rows that come, go or move among one row's children, one report of the whole
 * stretch costs a list view less than one for each. */
#define MAX_SEPARATE_CHANGES 256
/* The same for the rows under which a search changes something. */
#define MAX_ADOPTED 16
/* Nobody reads more than this many of what a search finds, so further rows are left folded. */
#define MAX_UNFOLDED_FINDS 20000

typedef enum {
  STATE_UNSET,
  STATE_COLLAPSED,
  STATE_EXPANDED,
} State;

struct _DioOutlineModel {
  GObject parent_instance;
  const DioTreeFuncs *funcs;
  gpointer data;
  DioOutlineRow *root;
  GHashTable *rows;   /* By key. NULL until one is looked for, which many searches never do. */
  guint n_unreported; /* Rows made since the last report. */
  GArray *keys;       /* A stack of the children that are being made into rows. */
  GHashTable *states; /* The State of each key that was ever expanded. */
  GHashTable *search_states; /* Stands in for `states` during a search, and is NULL otherwise. */
  /* An edit makes a moved instance anew, under another key. For the length of a refresh, this holds
   * the template and position of each expanded instance that died, for its successor to match. */
  GHashTable *heirs;
  /* The template of each unnamed variant in `states`, which it cannot tell once it is gone. */
  GHashTable *templates;
};

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_OUTLINE_ITEM;
}

static guint get_n_items (GListModel *model) {
  return dio_outline_row_count_below (DIO_OUTLINE_MODEL (model)->root);
}

static gpointer get_item (GListModel *model, guint position) {
  DioOutlineRow *row = dio_outline_model_get_row (DIO_OUTLINE_MODEL (model), position);
  return row != NULL ? dio_outline_row_to_item (row) : NULL;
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
  if (dio_object_is_alive (row->key.object) && dio_template_is_unnamed (row->key.object))
    g_hash_table_insert (self->templates, dio_object_ref (row->key.object),
                         dio_object_ref (dio_template_get_named (row->key.object)));
}

/* An instance is also made anew when it begins or ceases to differ from its template. */
static DioRowKey heir_key (DioOutlineModel *self, const DioOutlineRow *row, guint position) {
  DioObject *object = row->key.object;
  DioObject *template = dio_object_is_alive (object)
                            ? dio_template_get_named (object)
                            : g_hash_table_lookup (self->templates, object);
  return (DioRowKey){ .object = template != NULL ? template : object, .index = position };
}

static gboolean is_heir (DioOutlineModel *self, const DioOutlineRow *row, guint position) {
  if (g_hash_table_size (self->heirs) == 0)
    return FALSE;
  DioRowKey here = heir_key (self, row, position), anywhere = heir_key (self, row, DIO_END);
  return g_hash_table_contains (self->heirs, &here) ||
         g_hash_table_contains (self->heirs, &anywhere);
}

static void add_heir (DioOutlineModel *self, const DioOutlineRow *row, guint position) {
  DioRowKey key = heir_key (self, row, position);
  g_hash_table_add (self->heirs, dio_row_key_copy (&key));
}

static gboolean opens_with_parent (DioOutlineModel *self, const DioOutlineRow *row, guint position,
                                   gboolean deep) {
  GHashTable *states = current_states (self);
  const State state = g_hash_table_size (states) > 0
                          ? GPOINTER_TO_INT (g_hash_table_lookup (states, &row->key))
                          : STATE_UNSET;
  if (state != STATE_UNSET && !deep)
    return state == STATE_EXPANDED;
  if (self->search_states != NULL && !deep)
    return (dio_outline_row_count_below (self->root) + self->n_unreported < MAX_UNFOLDED_FINDS ||
            self->funcs->starts_expanded (self->data, &row->key)) &&
           self->funcs->has_children (self->data, &row->key);
  if (!deep && !is_heir (self, row, position) &&
      !self->funcs->starts_expanded (self->data, &row->key))
    return FALSE;
  if (deep && !self->funcs->has_children (self->data, &row->key))
    return FALSE;
  remember (self, row, STATE_EXPANDED);
  return TRUE;
}

static void open_row (DioOutlineModel *self, DioOutlineRow *row, gboolean deep);

/* With the rows below it, but not yet among its parent's children. */
static DioOutlineRow *make_row (DioOutlineModel *self, const DioOutlineRow *parent,
                                const DioRowKey *key, guint position, gboolean deep) {
  DioOutlineRow *row = dio_outline_row_new (key, parent->depth + 1);
  self->n_unreported++;
  if (self->rows != NULL)
    g_hash_table_replace (self->rows, &row->key, row);
  if (opens_with_parent (self, row, position, deep))
    open_row (self, row, deep);
  return row;
}

static void open_row (DioOutlineModel *self, DioOutlineRow *row, gboolean deep) {
  const guint first = self->keys->len;
  self->funcs->list_children (self->data, &row->key, self->keys);
  const guint length = self->keys->len - first;
  g_autofree DioOutlineRow **rows = g_new (DioOutlineRow *, length);
  for (guint i = 0; i < length; i++)
    rows[i] = make_row (self, row, &g_array_index (self->keys, DioRowKey, first + i), i, deep);
  g_array_set_size (self->keys, first);
  dio_outline_row_splice (row, 0, 0, rows, length);
}

static void forget_below (DioOutlineModel *self, const DioOutlineRow *row, gboolean collapsing);

/* For rows that are about to go. */
static void forget_row (DioOutlineModel *self, const DioOutlineRow *row, gboolean collapsing) {
  if (collapsing && row->children != NULL)
    remember (self, row, STATE_COLLAPSED);
  forget_below (self, row, collapsing);
  /* What moved to another parent may have its new row already. */
  if (self->rows != NULL && g_hash_table_lookup (self->rows, &row->key) == row)
    g_hash_table_remove (self->rows, &row->key);
}

static void forget_below (DioOutlineModel *self, const DioOutlineRow *row, gboolean collapsing) {
  for (guint i = 0; row->children != NULL && i < row->children->len; i++)
    forget_row (self, row->children->pdata[i], collapsing);
}

/* Of the rows below `row`, from its child `first` on. */
static void report (DioOutlineModel *self, const DioOutlineRow *row, guint first, guint removed,
                    guint added) {
  const guint start = row->parent != NULL ? dio_outline_row_get_list_position (row) + 1 : 0;
  self->n_unreported = 0;
  if (removed > 0 || added > 0)
    g_list_model_items_changed (G_LIST_MODEL (self),
                                start + dio_outline_row_count_before (row, first), removed, added);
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
      if (dio_outline_row_get_position (found[tails[middle]]) <
          dio_outline_row_get_position (found[i]))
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

/* Replaces the `n_old` children of `row` from `first` on with new rows for the keys. */
static void splice_keys (DioOutlineModel *self, DioOutlineRow *row, guint first, guint n_old,
                         const DioRowKey *keys, guint n_new) {
  const guint before = dio_outline_row_count_before (row, first);
  const guint removed = dio_outline_row_count_before (row, first + n_old) - before;
  for (guint i = first; i < first + n_old; i++)
    forget_row (self, row->children->pdata[i], FALSE);
  g_autofree DioOutlineRow **rows = g_new (DioOutlineRow *, n_new);
  for (guint i = 0; i < n_new; i++)
    rows[i] = make_row (self, row, &keys[i], first + i, FALSE);
  dio_outline_row_splice (row, first, n_old, rows, n_new);
  report (self, row, first, removed, dio_outline_row_count_before (row, first + n_new) - before);
}

/* The same, but keeps the rows that it can. */
static void replace_children (DioOutlineModel *self, DioOutlineRow *row, guint first, guint n_old,
                              const DioRowKey *keys, guint n_new) {
  g_autofree DioOutlineRow **kept = g_new0 (DioOutlineRow *, n_new + 1);
  for (guint i = 0; i < n_new; i++) {
    DioOutlineRow *old = dio_outline_model_find (self, &keys[i]);
    kept[i] = old != NULL && old->parent == row ? old : NULL;
  }
  if (n_old + n_new - 2 * keep_longest_run (kept, n_new) > MAX_SEPARATE_CHANGES)
    memset (kept, 0, n_new * sizeof *kept);

  /* Each turn replaces what lies before the next row that stays. */
  const guint n_after = row->children->len - first - n_old;
  for (guint i = 0, stays = 0; i <= n_new; i = ++stays) {
    while (stays < n_new && kept[stays] == NULL)
      stays++;
    guint end = first + i;
    while (end < row->children->len - n_after && row->children->pdata[end] != kept[stays])
      end++;
    if (end > first + i || stays > i)
      splice_keys (self, row, first + i, end - first - i, keys + i, stays - i);
  }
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
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  self->funcs->list_children (self->data, &row->key, keys);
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
      add_heir (self, row, !all && parent_lives ? DIO_END : dio_outline_row_get_position (row));
    }
    g_hash_table_iter_remove (&iter);
  }
}

void dio_outline_model_refresh (DioOutlineModel *self, const DioRowKey *keys, guint n_keys) {
  gboolean swept = FALSE;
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
    if (self->search_states != NULL && row != self->root &&
        opens_with_parent (self, row, DIO_END, FALSE))
      reopen (self, row, TRUE, FALSE);
    return;
  }
  refresh_row (self, row);
  for (guint i = 0; i < row->children->len; i++)
    refresh_below (self, row->children->pdata[i]);
}

void dio_outline_model_refresh_all (DioOutlineModel *self) {
  forget_dead_instances (self, FALSE);
  refresh_below (self, self->root);
  g_hash_table_remove_all (self->heirs);
}

static void reopen (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded, gboolean deep) {
  const guint removed = dio_outline_row_count_below (row);
  forget_below (self, row, deep && !expanded);
  dio_outline_row_collapse (row);
  if (expanded)
    open_row (self, row, deep);
  report (self, row, 0, removed, dio_outline_row_count_below (row));
}

void dio_outline_model_reset (DioOutlineModel *self) {
  forget_dead_instances (self, TRUE);
  g_hash_table_remove_all (self->templates);
  reopen (self, self->root, TRUE, FALSE);
  g_hash_table_remove_all (self->heirs);
}

static gboolean look_alike (const DioOutlineRow *a, const DioOutlineRow *b) {
  if (!dio_row_key_equal (&a->key, &b->key) || (a->children == NULL) != (b->children == NULL))
    return FALSE;
  if (a->children == NULL)
    return TRUE;
  guint i = 0;
  while (i < MIN (a->children->len, b->children->len) &&
         look_alike (a->children->pdata[i], b->children->pdata[i]))
    i++;
  return i == MAX (a->children->len, b->children->len);
}

/* Changes the rows below `row` into those below `fresh`, a row with the same key that is in no
 * list. The children that look alike at both ends stay. So do a few between them that only differ
 * further down, such as the headings of sections. The others make way for those of `fresh`. */
static void adopt (DioOutlineModel *self, DioOutlineRow *row, DioOutlineRow *fresh) {
  if (fresh->children == NULL) {
    reopen (self, row, FALSE, FALSE);
    return;
  }
  dio_outline_row_splice (row, 0, 0, NULL, 0);
  DioOutlineRow **old = (DioOutlineRow **) row->children->pdata;
  DioOutlineRow **new = (DioOutlineRow **) fresh->children->pdata;
  guint first = 0, n_old = row->children->len, n_new = fresh->children->len;
  while (n_old > 0 && n_new > 0 && look_alike (old[first], new[first]))
    first++, n_old--, n_new--;
  while (n_old > 0 && n_new > 0 && look_alike (old[first + n_old - 1], new[first + n_new - 1]))
    n_old--, n_new--;
  for (guint left = MAX_ADOPTED;
       left > 0 && n_old > 0 && n_new > 0 && child_has_key (row, first, &new[first]->key); left--) {
    adopt (self, old[first], new[first]);
    first++, n_old--, n_new--;
  }

  /* In two reports: after one, a list view would look for its old items among all the new ones. */
  const guint before = dio_outline_row_count_before (row, first);
  const guint removed = dio_outline_row_count_before (row, first + n_old) - before;
  dio_outline_row_splice (row, first, n_old, NULL, 0);
  g_clear_pointer (&self->rows, g_hash_table_unref);
  report (self, row, first, removed, 0);
  if (n_new == 0)
    return;
  dio_outline_row_splice (row, first, 0, new + first, n_new);
  dio_outline_row_abandon (fresh, first, n_new);
  g_clear_pointer (&self->rows, g_hash_table_unref);
  report (self, row, first, 0, dio_outline_row_count_before (row, first + n_new) - before);
}

void dio_outline_model_set_searching (DioOutlineModel *self, gboolean searching) {
  g_clear_pointer (&self->search_states, g_hash_table_unref);
  if (searching)
    self->search_states = dio_row_key_table_new (TRUE);
  g_clear_pointer (&self->rows, g_hash_table_unref);
  /* It stands in as the root meanwhile, since a search unfolds by the length of the list. */
  DioOutlineRow *root = self->root;
  g_autoptr (DioOutlineRow) fresh = self->root = dio_outline_row_new (DIO_ROOT_KEY, 0);
  open_row (self, fresh, FALSE);
  self->root = root;
  adopt (self, root, fresh);
}

void dio_outline_model_set_expanded (DioOutlineModel *self, DioOutlineRow *row, gboolean expanded,
                                     gboolean deep) {
  if (row->parent == NULL || (expanded == (row->children != NULL) && !deep))
    return;
  remember (self, row, expanded ? STATE_EXPANDED : STATE_COLLAPSED);
  reopen (self, row, expanded, deep);
}

void dio_outline_model_close (DioOutlineModel *self) {
  g_clear_pointer (&self->rows, g_hash_table_unref);
  reopen (self, self->root, FALSE, FALSE);
}

DioOutlineRow *dio_outline_model_get_row (DioOutlineModel *self, guint position) {
  return dio_outline_row_get_below (self->root, position);
}

static void index_below (GHashTable *rows, const DioOutlineRow *row) {
  for (guint i = 0; row->children != NULL && i < row->children->len; i++) {
    DioOutlineRow *child = row->children->pdata[i];
    g_hash_table_replace (rows, &child->key, child);
    index_below (rows, child);
  }
}

DioOutlineRow *dio_outline_model_find (DioOutlineModel *self, const DioRowKey *key) {
  g_assert (self->root != NULL);
  if (key->kind == DIO_ROW_ROOT)
    return self->root;
  if (self->rows == NULL) {
    self->rows = dio_row_key_table_new (FALSE);
    index_below (self->rows, self->root);
  }
  return g_hash_table_lookup (self->rows, key);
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

static void dio_outline_model_finalize (GObject *object) {
  DioOutlineModel *self = DIO_OUTLINE_MODEL (object);
  g_clear_pointer (&self->rows, g_hash_table_unref);
  dio_outline_row_unref (self->root);
  g_array_unref (self->keys);
  g_hash_table_unref (self->states);
  g_hash_table_unref (self->heirs);
  g_hash_table_unref (self->templates);
  g_clear_pointer (&self->search_states, g_hash_table_unref);
  G_OBJECT_CLASS (dio_outline_model_parent_class)->finalize (object);
}

static void dio_outline_model_class_init (DioOutlineModelClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_outline_model_finalize;
}

static void dio_outline_model_init (DioOutlineModel *self) {
  self->root = dio_outline_row_new (DIO_ROOT_KEY, 0);
  self->rows = dio_row_key_table_new (FALSE);
  self->keys = g_array_new (FALSE, FALSE, sizeof (DioRowKey));
  self->states = dio_row_key_table_new (TRUE);
  self->heirs = dio_row_key_table_new (TRUE);
  self->templates = g_hash_table_new_full (NULL, NULL, (GDestroyNotify) dio_object_unref,
                                           (GDestroyNotify) dio_object_unref);
}

DioOutlineModel *dio_outline_model_new (const DioTreeFuncs *funcs, gpointer data) {
  DioOutlineModel *self = g_object_new (DIO_TYPE_OUTLINE_MODEL, NULL);
  self->funcs = funcs;
  self->data = data;
  return self;
}
