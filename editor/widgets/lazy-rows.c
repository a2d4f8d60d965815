#include "widgets/lazy-rows.h"

#include "widgets/widgets.h"

#define KEY "dio-lazy-rows"

typedef struct {
  DioFillRowFunc fill;
  gpointer user_data;
  GHashTable *unfilled;
} LazyRows;

static LazyRows *get_state (GtkWidget *list) {
  return g_object_get_data (G_OBJECT (list), KEY);
}

static void free_state (gpointer data) {
  g_hash_table_unref (((LazyRows *) data)->unfilled);
  g_free (data);
}

/* As of the last layout. */
static gboolean is_in_view (GtkWidget *list, GtkWidget *row) {
  graphene_rect_t bounds;
  return gtk_widget_get_mapped (row) && gtk_widget_get_height (row) > 0 &&
         gtk_widget_compute_bounds (row, list, &bounds) &&
         bounds.origin.y + bounds.size.height > 0 &&
         bounds.origin.y < (float) gtk_widget_get_height (list);
}

void dio_lazy_rows_refresh (GtkWidget *list, GtkWidget *row) {
  const LazyRows *self = get_state (list);
  if (is_in_view (list, row)) {
    g_hash_table_remove (self->unfilled, row);
    self->fill (self->user_data, row);
  } else {
    g_hash_table_add (self->unfilled, row);
  }
}

void dio_lazy_rows_add (GtkWidget *list, GtkWidget *row) {
  g_hash_table_add (get_state (list)->unfilled, row);
  gtk_widget_queue_allocate (list);
}

void dio_lazy_rows_remove (GtkWidget *list, GtkWidget *row) {
  g_hash_table_remove (get_state (list)->unfilled, row);
}

static void laid_out_cb (GtkWidget *list) {
  g_autoptr (GList) rows = g_hash_table_get_keys (get_state (list)->unfilled);
  for (const GList *link = rows; link != NULL; link = link->next)
    dio_lazy_rows_refresh (list, link->data);
}

void dio_lazy_rows_connect (GtkWidget *list, DioFillRowFunc fill, gpointer user_data) {
  const LazyRows self = { fill, user_data, g_hash_table_new (NULL, NULL) };
  g_object_set_data_full (G_OBJECT (list), KEY, g_memdup2 (&self, sizeof self), free_state);
  dio_after_each_layout (list, laid_out_cb);
}
