#include "widgets/focus-keeper.h"

typedef struct {
  GtkWindow *window;
  void (*refocus) (GtkWindow *window);
  GSignalGroup *signals; /* Of the widget that has the focus. */
  guint check_source;
} Keeper;

static gboolean is_in_closed_menu (GtkWidget *widget) {
  GtkWidget *menu = gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER);
  return menu != NULL && !gtk_widget_get_visible (menu);
}

static gboolean rescue_focus (gpointer user_data) {
  Keeper *self = user_data;
  self->check_source = 0;
  GtkWidget *focus = gtk_window_get_focus (self->window);
  /* After the next frame GTK still gives the focus to a neighbour of what was removed. */
  if (focus != NULL && gtk_widget_get_root (focus) == NULL)
    gtk_window_set_focus (self->window, NULL);
  else if (focus != NULL && is_in_closed_menu (focus))
    self->refocus (self->window);
  return G_SOURCE_REMOVE;
}

static void check_before_next_key (Keeper *self) {
  if (self->check_source == 0)
    self->check_source = g_idle_add_full (G_PRIORITY_HIGH, rescue_focus, self, NULL);
}

static void on_focus_moved (Keeper *self) {
  g_signal_group_set_target (self->signals, gtk_window_get_focus (self->window));
  check_before_next_key (self);
}

static void on_destroy (Keeper *self) {
  g_signal_handlers_disconnect_by_data (self->window, self);
  g_object_unref (self->signals);
  g_clear_handle_id (&self->check_source, g_source_remove);
  g_free (self);
}

void dio_keep_focus_alive (GtkWindow *window, void (*refocus) (GtkWindow *window)) {
  Keeper *self = g_new (Keeper, 1);
  *self = (Keeper){ window, refocus, g_signal_group_new (GTK_TYPE_WIDGET) };
  g_signal_group_connect_swapped (self->signals, "notify::root", G_CALLBACK (check_before_next_key),
                                  self);
  g_signal_connect_swapped (window, "notify::focus-widget", G_CALLBACK (on_focus_moved), self);
  g_signal_connect_swapped (window, "destroy", G_CALLBACK (on_destroy), self);
}
