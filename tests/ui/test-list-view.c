/* A real list view, under changes that GTK alone gets wrong. Warnings are fatal. */
#include "widgets/array-model.h"
#include "widgets/list-view.h"

#define N_ROWS 5000

typedef struct {
  GtkWidget *window, *list;
  DioArrayModel *model;
} Fixture;

static void on_setup (GtkListItemFactory *factory, GtkListItem *item) {
  gtk_list_item_set_child (item, gtk_label_new ("Row"));
}

static void count_frame (guint *count) {
  (*count)++;
}

static void draw (const Fixture *self) {
  GdkFrameClock *clock = gtk_widget_get_frame_clock (self->window);
  guint count = 0;
  const gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (count_frame), &count);
  gtk_widget_queue_draw (self->window);
  while (count == 0)
    g_main_context_iteration (NULL, TRUE);
  g_signal_handler_disconnect (clock, handler);
}

/* The numbers from `first` to `last`, without those from `gap` up to `gap_end`. */
static void show (const Fixture *self, guint first, guint last, guint gap, guint gap_end) {
  g_autoptr (GPtrArray) numbers = g_ptr_array_new ();
  for (guint number = first; number <= last; number++)
    if (number < gap || number >= gap_end)
      g_ptr_array_add (numbers, GUINT_TO_POINTER (number));
  dio_array_model_set (self->model, numbers, g_direct_equal);
}

static void set_up (Fixture *self, gconstpointer data) {
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect (factory, "setup", G_CALLBACK (on_setup), NULL);
  self->list = gtk_list_view_new (NULL, factory);
  self->window =
      g_object_new (GTK_TYPE_WINDOW, "default-height", 300, "child",
                    g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, NULL), NULL);
  self->model = g_object_new (DIO_TYPE_ARRAY_MODEL, NULL);
  g_autoptr (GtkNoSelection) rows = gtk_no_selection_new (G_LIST_MODEL (self->model));
  dio_list_set_model (self->list, GTK_SELECTION_MODEL (rows));
  show (self, 1, N_ROWS, 0, 0);
  gtk_window_present (GTK_WINDOW (self->window));
  draw (self);
}

static void tear_down (Fixture *self, gconstpointer data) {
  gtk_window_destroy (GTK_WINDOW (self->window));
}

static void assert_in_view (const Fixture *self, guint number) {
  gboolean is_in_view = FALSE;
  g_autoptr (GList) items = dio_list_get_bound_items (self->list);
  for (const GList *link = items; link != NULL; link = link->next) {
    graphene_rect_t bounds;
    if (dio_array_item_get (gtk_list_item_get_item (link->data)) == GUINT_TO_POINTER (number) &&
        gtk_widget_compute_bounds (gtk_list_item_get_child (link->data), self->list, &bounds))
      is_in_view =
          bounds.origin.y >= 0 && bounds.origin.y < (float) gtk_widget_get_height (self->list);
  }
  g_assert_true (is_in_view);
}

static void test_scrolling_before_a_layout (Fixture *self, gconstpointer data) {
  show (self, N_ROWS + 1, 2 * N_ROWS, 0, 0);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list)), 500);
  dio_list_scroll_to (self->list, 3000);
  /* The row moves before the frame. */
  show (self, N_ROWS + 1001, 2 * N_ROWS, 0, 0);
  draw (self);
  assert_in_view (self, N_ROWS + 3001);
}

static void test_removal_from_above_the_view (Fixture *self, gconstpointer data) {
  dio_list_scroll_to (self->list, N_ROWS - 1);
  draw (self);
  assert_in_view (self, N_ROWS);
  show (self, 1, N_ROWS, 10, N_ROWS - 10);
  draw (self);
  g_autoptr (GList) items = dio_list_get_bound_items (self->list);
  g_assert_nonnull (items);
  for (const GList *link = items; link != NULL; link = link->next) {
    gconstpointer shown = dio_array_item_get (gtk_list_item_get_item (link->data));
    g_assert_nonnull (shown);
    g_assert_true (shown ==
                   dio_array_model_get (self->model, gtk_list_item_get_position (link->data)));
  }
}

int main (int argc, char **argv) {
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  gtk_test_init (&argc, &argv, NULL);
  g_test_add ("/list/scrolling-before-a-layout", Fixture, NULL, set_up,
              test_scrolling_before_a_layout, tear_down);
  g_test_add ("/list/removal-from-above-the-view", Fixture, NULL, set_up,
              test_removal_from_above_the_view, tear_down);
  return g_test_run ();
}
