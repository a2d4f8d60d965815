#include "outline/selection-model.h"

struct _DioOutlineSelection {
  GObject parent_instance;
  DioSession *session;
  DioOutlineModel *model;
  GHashTable *keys;
  gboolean selecting, anchoring;
};

static GType get_item_type (GListModel *model) {
  return DIO_TYPE_OUTLINE_ITEM;
}

static guint get_n_items (GListModel *model) {
  return g_list_model_get_n_items (G_LIST_MODEL (DIO_OUTLINE_SELECTION (model)->model));
}

static gpointer get_item (GListModel *model, guint position) {
  return g_list_model_get_item (G_LIST_MODEL (DIO_OUTLINE_SELECTION (model)->model), position);
}

static void list_model_init (GListModelInterface *iface) {
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean is_selected (GtkSelectionModel *model, guint position) {
  DioOutlineSelection *self = DIO_OUTLINE_SELECTION (model);
  const DioOutlineRow *row = dio_outline_model_get_row (self->model, position);
  return row != NULL && dio_outline_selection_contains (self, &row->key);
}

static GtkBitset *get_selection_in_range (GtkSelectionModel *model, guint position, guint n_items) {
  DioOutlineSelection *self = DIO_OUTLINE_SELECTION (model);
  GtkBitset *positions = gtk_bitset_new_empty ();
  DIO_KEY_FOREACH (key, self->keys) {
    const DioOutlineRow *row = dio_outline_model_find (self->model, key);
    if (row != NULL)
      gtk_bitset_add (positions, dio_outline_row_get_list_position (row));
  }
  return positions;
}

/* What is selected in this tree and lies outside `mask`, also where it is folded away. */
static void keep_unmasked (DioOutlineSelection *self, const GtkBitset *mask, GPtrArray *items) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  for (guint i = 0; i < selection->len; i++) {
    DioRowKey key = dio_row_key_for_item (selection->pdata[i]);
    const DioOutlineRow *row = dio_outline_model_find (self->model, &key);
    if (row != NULL ? !gtk_bitset_contains (mask, dio_outline_row_get_list_position (row))
                    : dio_outline_model_holds (self->model, &key))
      g_ptr_array_add (items, g_object_ref (selection->pdata[i]));
  }
}

static gboolean set_selection (GtkSelectionModel *model, GtkBitset *selected, GtkBitset *mask) {
  DioOutlineSelection *self = DIO_OUTLINE_SELECTION (model);
  /* Under the eyedropper the arrow keys move only the focus: the link's owner stays selected. */
  if (self->anchoring || dio_session_is_picking (self->session))
    return TRUE;

  g_autoptr (GPtrArray) items = g_ptr_array_new_with_free_func (g_object_unref);
  if (gtk_bitset_get_size (mask) < get_n_items (G_LIST_MODEL (model)))
    keep_unmasked (self, mask, items);
  GtkBitsetIter iter;
  guint position;
  for (gboolean more = gtk_bitset_iter_init_first (&iter, selected, &position); more;
       more = gtk_bitset_iter_next (&iter, &position)) {
    const DioOutlineRow *row = dio_outline_model_get_row (self->model, position);
    if (row != NULL && row->key.object != NULL && gtk_bitset_contains (mask, position))
      g_ptr_array_add (items, dio_row_key_to_item (&row->key, self->session));
  }
  self->selecting = TRUE;
  dio_session_set_selection (self->session, items);
  self->selecting = FALSE;
  return TRUE;
}

static void selection_model_init (GtkSelectionModelInterface *iface) {
  iface->is_selected = is_selected;
  iface->get_selection_in_range = get_selection_in_range;
  iface->set_selection = set_selection;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioOutlineSelection, dio_outline_selection, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

/* A list view asks only about the rows that it has widgets for. */
static void report_all (DioOutlineSelection *self) {
  guint n_items = get_n_items (G_LIST_MODEL (self));
  if (n_items > 0)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), 0, n_items);
}

static void read_session (DioOutlineSelection *self) {
  const GPtrArray *selection = dio_session_get_selection (self->session);
  g_hash_table_remove_all (self->keys);
  for (guint i = 0; i < selection->len; i++) {
    DioRowKey key = dio_row_key_for_item (selection->pdata[i]);
    g_hash_table_add (self->keys, dio_row_key_copy (&key));
  }
  report_all (self);
}

gboolean dio_outline_selection_contains (DioOutlineSelection *self, const DioRowKey *key) {
  return g_hash_table_contains (self->keys, key);
}

gboolean dio_outline_selection_is_selecting (DioOutlineSelection *self) {
  return self->selecting;
}

void dio_outline_selection_set_anchor (DioOutlineSelection *self, GtkWidget *list, guint position) {
  self->anchoring = TRUE;
  gtk_widget_activate_action (list, "list.select-item", "(ubb)", position, FALSE, FALSE);
  self->anchoring = FALSE;
}

static void dio_outline_selection_finalize (GObject *object) {
  DioOutlineSelection *self = DIO_OUTLINE_SELECTION (object);
  g_hash_table_unref (self->keys);
  g_object_unref (self->model);
  g_object_unref (self->session);
  G_OBJECT_CLASS (dio_outline_selection_parent_class)->finalize (object);
}

static void dio_outline_selection_class_init (DioOutlineSelectionClass *klass) {
  G_OBJECT_CLASS (klass)->finalize = dio_outline_selection_finalize;
}

static void dio_outline_selection_init (DioOutlineSelection *self) {
  self->keys = dio_row_key_table_new (TRUE);
}

DioOutlineSelection *dio_outline_selection_new (DioSession *session, DioOutlineModel *model) {
  DioOutlineSelection *self = g_object_new (DIO_TYPE_OUTLINE_SELECTION, NULL);
  self->session = g_object_ref (session);
  self->model = g_object_ref (model);
  g_signal_connect_object (model, "items-changed", G_CALLBACK (g_list_model_items_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (read_session), self,
                           G_CONNECT_SWAPPED);
  read_session (self);
  return self;
}
