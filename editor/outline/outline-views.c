/* Keeps the widgets of an outline's rows up to date. Those out of view are only named, for a screen
 * reader. */
#include "outline/outline-private.h"

#include "widgets/list-view.h"

#include <glib/gi18n.h>

static void describe_view (DioOutline *self, DioRowView *view, gboolean fills) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  const DioOutlineRow *row = dio_row_view_get_row (view);
  const DioRowKey *key = &row->key;
  DioRowLook look = { 0 };
  DIO_OUTLINE_GET_CLASS (self)->describe (self, key, &look);
  DioRowState state = { .expandable = dio_outline_has_children (self, row),
                        .cut = g_hash_table_contains (priv->cut, key) };
  if (dio_session_is_picking (priv->session) && key->object != NULL) {
    state.fits = key->kind != DIO_ROW_MISSING &&
                 dio_session_pick_fits (priv->session, key->object, key->entity);
    state.dimmed = !state.fits && dio_object_get_role (key->object) != DIO_ROLE_GROUP;
  }
  (fills ? dio_row_view_fill : dio_row_view_name) (view, &look, &state);
  g_free (look.text);
  g_free (look.detail);
  g_free (look.problem);
}

void dio_outline_fill_view (DioOutline *self, DioRowView *view) {
  describe_view (self, view, TRUE);
}

static void fill_cb (GtkWidget *view) {
  dio_outline_fill_view (DIO_OUTLINE (gtk_widget_get_ancestor (view, DIO_TYPE_OUTLINE)),
                         DIO_ROW_VIEW (view));
}

static gboolean update_cb (gpointer user_data) {
  DioOutline *self = user_data;
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  priv->update_source = 0;
  DIO_TABLE_FOREACH (key, view, priv->views)
    describe_view (self, view, FALSE);
  dio_list_refill (priv->list);
  gtk_label_set_text (GTK_LABEL (priv->empty),
                      priv->search != NULL ? _ ("Nothing found") : priv->empty_text);
  gtk_widget_set_visible (priv->empty, dio_outline_model_get_row (priv->model, 0) == NULL);
  return G_SOURCE_REMOVE;
}

void dio_outline_queue_update (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  if (priv->update_source == 0 && priv->model != NULL)
    priv->update_source = g_idle_add_full (G_PRIORITY_HIGH_IDLE, update_cb, self, NULL);
}

static void setup_cb (DioOutline *self, GtkListItem *item) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  gtk_list_item_set_child (item, dio_row_view_new (priv->session, priv->has_marks));
}

static void bind_cb (DioOutline *self, GtkListItem *item) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioRowView *view = DIO_ROW_VIEW (gtk_list_item_get_child (item));
  DioOutlineRow *row = dio_outline_item_get_row (gtk_list_item_get_item (item));
  dio_row_view_set_row (view, row);
  g_hash_table_insert (priv->views, row, view);
  describe_view (self, view, FALSE);
}

static void unbind_cb (DioOutline *self, GtkListItem *item) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioRowView *view = DIO_ROW_VIEW (gtk_list_item_get_child (item));
  if (g_hash_table_lookup (priv->views, dio_row_view_get_row (view)) == view)
    g_hash_table_remove (priv->views, dio_row_view_get_row (view));
  dio_row_view_set_row (view, NULL);
}

void dio_outline_connect_views (DioOutline *self) {
  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (setup_cb), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (bind_cb), self);
  g_signal_connect_swapped (factory, "unbind", G_CALLBACK (unbind_cb), self);
  const DioOutlinePrivate *priv = dio_outline_get_private (self);
  gtk_list_view_set_factory (GTK_LIST_VIEW (priv->list), factory);
  dio_list_set_model (priv->list, GTK_SELECTION_MODEL (priv->selection));
  dio_list_fill_lazily (priv->list, fill_cb);
}
