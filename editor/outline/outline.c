#include "outline/outline-private.h"

#include "commands/clipboard.h"
#include "commands/rename.h"
#include "setup/setup.h"
#include "widgets/list-view.h"
#include "widgets/widgets.h"

/* Of a large selection made elsewhere, only the last this many are unfolded. */
#define MAX_REVEALED 64

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DioOutline, dio_outline, GTK_TYPE_BOX)

DioOutlinePrivate *dio_outline_get_private (DioOutline *self) {
  return dio_outline_get_instance_private (self);
}

gboolean dio_outline_has_children (DioOutline *self, const DioOutlineRow *row) {
  return row->children != NULL ? row->children->len > 0
                               : DIO_OUTLINE_GET_CLASS (self)->tree.has_children (self, &row->key);
}

static DioRowView *find_view (GtkWidget *list, GtkWidget *inner) {
  while (inner != NULL && gtk_widget_get_parent (inner) != list)
    inner = gtk_widget_get_parent (inner);
  GtkWidget *child = inner != NULL ? gtk_widget_get_first_child (inner) : NULL;
  if (!DIO_IS_ROW_VIEW (child))
    return NULL;
  const DioOutlineRow *row = dio_row_view_get_row (DIO_ROW_VIEW (child));
  return row != NULL && row->parent != NULL ? DIO_ROW_VIEW (child) : NULL;
}

DioRowView *dio_outline_pick_view (DioOutline *self, double x, double y) {
  GtkWidget *list = dio_outline_get_private (self)->list;
  return find_view (list, gtk_widget_pick (list, x, y, GTK_PICK_DEFAULT));
}

DioRowView *dio_outline_get_focus_view (DioOutline *self) {
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self));
  return root != NULL ? find_view (dio_outline_get_private (self)->list, gtk_root_get_focus (root))
                      : NULL;
}

GtkAdjustment *dio_outline_get_adjustment (DioOutline *self) {
  return gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (dio_outline_get_private (self)->list));
}

void dio_outline_show_row (DioOutline *self, DioOutlineRow *row, gboolean focus) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  /* This also makes the list give the row a widget. */
  dio_outline_selection_set_anchor (priv->selection, priv->list,
                                    dio_outline_row_get_list_position (row));
  GtkWidget *view = g_hash_table_lookup (priv->views, row);
  if (focus && view != NULL && dio_outline_get_focus_view (self) != DIO_ROW_VIEW (view))
    gtk_widget_grab_focus (gtk_widget_get_parent (view));
  dio_list_scroll_to (priv->list, dio_outline_row_get_list_position (row));
}

void dio_outline_go_to (DioOutline *self, DioOutlineRow *row) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (priv->selection),
                                   dio_outline_row_get_list_position (row), TRUE);
  dio_outline_show_row (self, row, TRUE);
}

static DioOutlineRow *reveal_item (DioOutline *self, DioItem *item) {
  DioRowKey key = dio_row_key_for_item (item);
  return dio_outline_model_reveal (dio_outline_get_private (self)->model, &key);
}

void dio_outline_show_selection (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  if (dio_outline_selection_is_selecting (priv->selection))
    return;
  const GPtrArray *items = dio_session_get_selection (priv->session);
  DioOutlineRow *last = NULL;
  for (guint i = items->len - MIN (items->len, MAX_REVEALED); i < items->len; i++) {
    DioOutlineRow *row = reveal_item (self, items->pdata[i]);
    last = row != NULL ? row : last;
  }
  if (last == NULL)
    return;
  dio_outline_show_row (self, last, dio_outline_get_focus_view (self) != NULL);
  dio_outline_queue_update (self);
}

/* A list view holds on to its first row, which would hide those that arrive above it. */
static void items_changed_cb (DioOutline *self, guint position, guint removed, guint added) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  if (position == 0 && added > 0 &&
      dio_list_get_scroll_target (priv->list) == GTK_INVALID_LIST_POSITION &&
      gtk_adjustment_get_value (dio_outline_get_adjustment (self)) == 0)
    dio_list_scroll_to (priv->list, 0);
}

static gboolean rename_item (GtkWidget *widget, DioItem *item) {
  DioOutline *self = DIO_OUTLINE (widget);
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioRowKey key = dio_row_key_for_item (item);
  if (!dio_outline_model_holds (priv->model, &key))
    return FALSE;
  if (reveal_item (self, item) == NULL)
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (priv->search_button), FALSE);
  DioOutlineRow *row = reveal_item (self, item);
  if (row == NULL)
    return FALSE;
  dio_outline_show_row (self, row, TRUE);
  DioRowView *view = g_hash_table_lookup (priv->views, row);
  if (view == NULL)
    return FALSE;
  dio_outline_fill_view (self, view);
  dio_row_view_begin_rename (view);
  return TRUE;
}

guint dio_outline_begin_change (DioOutline *self) {
  DioRowView *view = dio_outline_get_focus_view (self);
  if (view == NULL)
    return DIO_END;
  dio_row_view_cancel_rename (view);
  return dio_outline_row_get_list_position (dio_row_view_get_row (view));
}

void dio_outline_end_change (DioOutline *self, guint focus) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  guint n_rows = g_list_model_get_n_items (G_LIST_MODEL (priv->model));
  if (focus != DIO_END && n_rows > 0 && dio_outline_get_focus_view (self) == NULL)
    dio_outline_show_row (self, dio_outline_model_get_row (priv->model, MIN (focus, n_rows - 1)),
                          TRUE);
  dio_outline_queue_update (self);
}

void dio_outline_refresh (DioOutline *self, const DioRowKey *keys, guint n_keys) {
  guint focus = dio_outline_begin_change (self);
  dio_outline_model_refresh (dio_outline_get_private (self)->model, keys, n_keys);
  dio_outline_end_change (self, focus);
}

void dio_outline_refresh_all (DioOutline *self) {
  guint focus = dio_outline_begin_change (self);
  dio_outline_model_refresh_all (dio_outline_get_private (self)->model);
  dio_outline_end_change (self, focus);
}

void dio_outline_refresh_part (DioOutline *self, const DioRowKey *key, DioSameEnds same,
                               const GArray *between) {
  guint focus = dio_outline_begin_change (self);
  dio_outline_model_refresh_part (dio_outline_get_private (self)->model, key, same, between);
  dio_outline_end_change (self, focus);
}

void dio_outline_reset (DioOutline *self) {
  guint focus = dio_outline_begin_change (self);
  dio_outline_model_reset (dio_outline_get_private (self)->model);
  dio_outline_end_change (self, focus);
}

void dio_outline_set_expanded (DioOutline *self, DioOutlineRow *row, gboolean expanded,
                               gboolean deep) {
  gboolean had_focus = dio_outline_begin_change (self) != DIO_END;
  dio_outline_model_set_expanded (dio_outline_get_private (self)->model, row, expanded, deep);
  dio_outline_end_change (self, had_focus ? dio_outline_row_get_list_position (row) : DIO_END);
}

static void clipboard_changed_cb (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  const GPtrArray *items = dio_clipboard_get_cut (priv->session, GTK_WIDGET (self));
  g_hash_table_remove_all (priv->cut);
  for (guint i = 0; items != NULL && i < items->len; i++) {
    DioRowKey key = dio_row_key_for_item (items->pdata[i]);
    g_hash_table_add (priv->cut, dio_row_key_copy (&key));
  }
  dio_outline_queue_update (self);
}

void dio_outline_set_title (DioOutline *self, const char *title) {
  dio_label_show_id (dio_outline_get_private (self)->title, title);
}

GtkWidget *dio_outline_add_button (DioOutline *self, GType type, const char *icon,
                                   const char *label) {
  GtkWidget *button = g_object_new (type, "icon-name", icon, "tooltip-text", label, NULL);
  gtk_widget_add_css_class (button, "flat");
  dio_set_accessible_name (button, label);
  gtk_box_append (GTK_BOX (dio_outline_get_private (self)->header), button);
  return button;
}

void dio_outline_setup (DioOutline *self, DioSession *session, const DioOutlineSetup *setup) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  priv->session = g_object_ref (session);
  priv->empty_text = g_strdup (setup->empty_text);
  priv->has_marks = setup->has_marks;
  dio_outline_set_title (self, setup->title);
  dio_set_accessible_name (priv->list, setup->title);
  dio_set_accessible_name (priv->search_entry, setup->search_label);
  dio_name_control (priv->search_button, setup->search_label);

  priv->model = dio_outline_model_new (&DIO_OUTLINE_GET_CLASS (self)->tree, self);
  priv->selection = dio_outline_selection_new (session, priv->model);
  dio_outline_reset (self);
  dio_outline_connect_views (self);

  GConnectFlags flags = G_CONNECT_SWAPPED | G_CONNECT_AFTER;
  g_signal_connect_object (priv->model, "items-changed", G_CALLBACK (items_changed_cb), self,
                           flags);
  g_signal_connect_object (session, "selection-changed", G_CALLBACK (dio_outline_show_selection),
                           self, flags);
  for (const char *const *signal =
           DIO_NAMES ("changed", "picking-changed", "visibility-changed", "problems-changed");
       *signal != NULL; signal++)
    g_signal_connect_object (session, *signal, G_CALLBACK (dio_outline_queue_update), self, flags);
  g_signal_connect_object (gtk_widget_get_clipboard (GTK_WIDGET (self)), "changed",
                           G_CALLBACK (clipboard_changed_cb), self, flags);
  dio_rename_offer (session, GTK_WIDGET (self), rename_item);
  dio_outline_connect_input (self);
  if (dio_session_can (session, DIO_CAN_AUTHOR))
    dio_outline_connect_drag (self);
}

DioSession *dio_outline_get_session (DioOutline *self) {
  return dio_outline_get_private (self)->session;
}

static void dio_outline_dispose (GObject *object) {
  DioOutlinePrivate *priv = dio_outline_get_private (DIO_OUTLINE (object));
  if (priv->model != NULL) {
    dio_outline_begin_change (DIO_OUTLINE (object));
    gtk_list_view_set_model (GTK_LIST_VIEW (priv->list), NULL);
    dio_outline_model_close (priv->model);
  }
  g_clear_handle_id (&priv->update_source, g_source_remove);
  g_clear_object (&priv->selection);
  g_clear_object (&priv->model);
  G_OBJECT_CLASS (dio_outline_parent_class)->dispose (object);
}

static void dio_outline_finalize (GObject *object) {
  DioOutlinePrivate *priv = dio_outline_get_private (DIO_OUTLINE (object));
  g_clear_pointer (&priv->search, dio_search_free);
  g_hash_table_unref (priv->views);
  g_hash_table_unref (priv->cut);
  g_free (priv->empty_text);
  g_clear_object (&priv->session);
  G_OBJECT_CLASS (dio_outline_parent_class)->finalize (object);
}

static void dio_outline_class_init (DioOutlineClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_outline_dispose;
  G_OBJECT_CLASS (klass)->finalize = dio_outline_finalize;
  dio_add_stylesheet (DIO_RESOURCE ("outline/outline.css"));
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("outline/outline.ui"));
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, header);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, heading);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, title);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, search_entry);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, search_button);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, scroller);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, list);
  gtk_widget_class_bind_template_child_private (widget_class, DioOutline, empty);
  dio_outline_class_add_search (widget_class);
}

static void dio_outline_init (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  priv->views = g_hash_table_new (NULL, NULL);
  priv->cut = dio_row_key_table_new (TRUE);
  gtk_widget_init_template (GTK_WIDGET (self));
}
