#include "widgets/list-view.h"

#include "types/idioms-internal.h"

#define KEY "dio-list-view"

typedef struct {
  guint n_measured;     /* At least this many of the rows have a height. */
  guint target;         /* GTK_INVALID_LIST_POSITION for none. */
  GHashTable *bound;    /* Of GtkListItem. */
  GHashTable *unfilled; /* Those of them that wait to come into view. */
  DioFillRowFunc fill;  /* NULL if rows are filled when they are bound. */
} State;

static void free_state (gpointer data) {
  g_hash_table_unref (((State *) data)->bound);
  g_hash_table_unref (((State *) data)->unfilled);
  g_free (data);
}

static State *get_state (GtkWidget *list) {
  return g_object_get_data (G_OBJECT (list), KEY);
}

/* A list that is deaf to its adjustments sets them right in its next layout. */
static void set_deaf (GtkWidget *list, gboolean deaf) {
  GtkAdjustment *const adjustments[] = { gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (list)),
                                         gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (list)) };
  for (guint i = 0; i < G_N_ELEMENTS (adjustments); i++)
    (deaf ? g_signal_handlers_block_matched : g_signal_handlers_unblock_matched) (
        adjustments[i], G_SIGNAL_MATCH_DATA, 0, 0, NULL, NULL, list);
}

static void set_measured (GtkWidget *list, guint count) {
  State *self = get_state (list);
  if ((count == 0) != (self->n_measured == 0))
    set_deaf (list, count == 0);
  self->n_measured = count;
}

static void items_changed_cb (GtkWidget *list, guint position, guint removed, guint added) {
  State *self = get_state (list);
  set_measured (list, self->n_measured - MIN (self->n_measured, removed));
  if (self->target != GTK_INVALID_LIST_POSITION && self->target >= position)
    self->target = self->target >= position + removed ? self->target - removed + added
                                                      : GTK_INVALID_LIST_POSITION;
}

/* How many rows before `position` the list must take to be replaced as well. */
static guint count_run_before (const State *self, guint position, guint removed) {
  guint start = 0;
  gboolean reaches_widget = FALSE;
  DIO_KEY_FOREACH (item, self->bound) {
    const guint at = gtk_list_item_get_position (item);
    if (at <= position)
      start = MAX (start, MIN (at + 1, position));
    else if (at - position < removed)
      reaches_widget = TRUE;
  }
  return reaches_widget ? position - start : 0;
}

/* It runs before the list's own handler. */
static void widen_cb (GtkWidget *list, guint position, guint removed, guint added,
                      GListModel *model) {
  const guint more = count_run_before (get_state (list), position, removed);
  if (more == 0)
    return;
  g_signal_stop_emission_by_name (model, "items-changed");
  g_signal_handlers_block_by_func (model, items_changed_cb, list);
  g_list_model_items_changed (model, position - more, removed + more, added + more);
  g_signal_handlers_unblock_by_func (model, items_changed_cb, list);
}

static void bind_cb (GtkWidget *list, GtkListItem *item) {
  const State *self = get_state (list);
  g_hash_table_add (self->bound, item);
  if (self->fill == NULL)
    return;
  g_hash_table_add (self->unfilled, item);
  gtk_widget_queue_allocate (list);
}

static void unbind_cb (GtkWidget *list, GtkListItem *item) {
  g_hash_table_remove (get_state (list)->bound, item);
  g_hash_table_remove (get_state (list)->unfilled, item);
}

/* As of the last layout. */
static gboolean is_in_view (GtkWidget *list, GtkWidget *row) {
  graphene_rect_t bounds;
  return gtk_widget_get_mapped (row) && gtk_widget_get_height (row) > 0 &&
         gtk_widget_compute_bounds (row, list, &bounds) &&
         bounds.origin.y + bounds.size.height > 0 &&
         bounds.origin.y < (float) gtk_widget_get_height (list);
}

/* Fills those of the items that are in view, and leaves the others for later. */
static void fill_in_view (GtkWidget *list, GHashTable *items) {
  const State *self = get_state (list);
  g_autoptr (GList) links = g_hash_table_get_keys (items);
  for (const GList *link = links; link != NULL; link = link->next) {
    GtkWidget *row = gtk_list_item_get_child (link->data);
    if (is_in_view (list, row)) {
      g_hash_table_remove (self->unfilled, link->data);
      self->fill (row);
    } else {
      g_hash_table_add (self->unfilled, link->data);
    }
  }
}

void dio_list_refill (GtkWidget *list) {
  fill_in_view (list, get_state (list)->bound);
}

void dio_list_fill_lazily (GtkWidget *list, DioFillRowFunc fill) {
  get_state (list)->fill = fill;
  dio_list_refill (list);
}

/* What this changes is laid out again before it is painted. */
static void laid_out_cb (GtkWidget *list) {
  fill_in_view (list, get_state (list)->unfilled);
  GListModel *model = G_LIST_MODEL (gtk_list_view_get_model (GTK_LIST_VIEW (list)));
  if (model == NULL || gtk_widget_get_width (list) == 0)
    return;
  State *self = get_state (list);
  set_measured (list, g_list_model_get_n_items (model));
  if (self->target < self->n_measured)
    gtk_widget_activate_action (list, "list.scroll-to-item", "u", self->target);
  self->target = GTK_INVALID_LIST_POSITION;
}

static void map_cb (GtkWidget *list) {
  g_signal_connect_data (gtk_widget_get_frame_clock (list), "layout", G_CALLBACK (laid_out_cb),
                         list, NULL, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
  gtk_widget_queue_allocate (list);
}

static void unmap_cb (GtkWidget *list) {
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (list), laid_out_cb, list);
}

void dio_list_set_model (GtkWidget *list, GtkSelectionModel *model) {
  const State self = { 0, GTK_INVALID_LIST_POSITION, g_hash_table_new (NULL, NULL),
                       g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (list), KEY, g_memdup2 (&self, sizeof self), free_state);
  set_deaf (list, TRUE);
  g_signal_connect (list, "map", G_CALLBACK (map_cb), NULL);
  g_signal_connect (list, "unmap", G_CALLBACK (unmap_cb), NULL);
  GtkListItemFactory *factory = gtk_list_view_get_factory (GTK_LIST_VIEW (list));
  g_signal_connect_object (factory, "bind", G_CALLBACK (bind_cb), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (unbind_cb), list, G_CONNECT_SWAPPED);
  g_signal_connect_object (model, "items-changed", G_CALLBACK (items_changed_cb), list,
                           G_CONNECT_SWAPPED);
  if (gtk_check_version (4, 12, 0) != NULL)
    g_signal_connect_object (model, "items-changed", G_CALLBACK (widen_cb), list,
                             G_CONNECT_SWAPPED);
  gtk_list_view_set_model (GTK_LIST_VIEW (list), model);
}

GList *dio_list_get_bound_items (GtkWidget *list) {
  return g_hash_table_get_keys (get_state (list)->bound);
}

void dio_list_scroll_to (GtkWidget *list, guint position) {
  get_state (list)->target = position;
  gtk_widget_queue_allocate (list);
}

guint dio_list_get_scroll_target (GtkWidget *list) {
  return get_state (list)->target;
}
