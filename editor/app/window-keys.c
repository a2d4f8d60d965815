/* The keys that the window takes before any of its widgets, and keeping the focus alive. */
#include "app/window-private.h"

/* Fields of the document share its history; a search or a popover's text has one of its own. */
static gboolean on_history_key (GtkWidget *widget, GVariant *arguments, gpointer undo) {
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (widget));
  if (GTK_IS_TEXT (focus) && (gtk_widget_get_ancestor (focus, GTK_TYPE_SEARCH_ENTRY) != NULL ||
                              gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL))
    return FALSE;
  dio_window_step_history (DIO_WINDOW (widget), undo != NULL);
  return TRUE;
}

static gboolean on_escape (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  DioSession *session = DIO_WINDOW (widget)->session;
  if (session == NULL || !(dio_session_is_picking (session) || dio_session_get_learning (session)))
    return FALSE;
  dio_session_cancel_learning (session);
  dio_session_cancel_picking (session);
  return TRUE;
}

static void add_key (GtkEventController *keys, const char *trigger, GtkShortcutFunc func,
                     gpointer user_data) {
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                        gtk_callback_action_new (func, user_data, NULL)));
}

static gboolean is_in_closed_menu (GtkWidget *widget) {
  GtkWidget *menu = gtk_widget_get_ancestor (widget, GTK_TYPE_POPOVER);
  return menu != NULL && !gtk_widget_get_visible (menu);
}

/* No key works where GTK leaves the focus: on a removed widget until it has drawn the next frame,
 * and in 4.8 inside a menu that closes from a submenu. */
static gboolean rescue_focus (gpointer user_data) {
  DioWindow *self = user_data;
  self->focus_check = 0;
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (focus == NULL)
    return G_SOURCE_REMOVE;
  const gboolean removed = gtk_widget_get_root (focus) == NULL;
  if (!removed && !is_in_closed_menu (focus))
    return G_SOURCE_REMOVE;
  /* After that frame GTK still gives the focus to a neighbour of what was removed. */
  if (removed || self->workspace == NULL)
    gtk_window_set_focus (GTK_WINDOW (self), NULL);
  else
    dio_workspace_focus_viewport (self->workspace);
  return G_SOURCE_REMOVE;
}

static void check_focus_before_next_key (DioWindow *self) {
  if (self->focus_check == 0)
    self->focus_check = g_idle_add_full (G_PRIORITY_HIGH, rescue_focus, self, NULL);
}

static void on_focus_moved (DioWindow *self) {
  g_signal_group_set_target (self->focus_signals, gtk_window_get_focus (GTK_WINDOW (self)));
  check_focus_before_next_key (self);
}

/* Under Wayland GTK 4.8 overlooks Ctrl on a function key, and would take Ctrl+F5 for F5. */
static gboolean on_key_pressed (GtkWidget *self, guint key, guint code, GdkModifierType state) {
  return key == GDK_KEY_F5 && (state & GDK_CONTROL_MASK) &&
         gtk_widget_activate_action (self, "win.run-player", NULL);
}

/* Only now, so that it comes before the application's accelerators. */
static void on_realize (GtkWidget *self) {
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (self, keys);
}

void dio_window_init_keys (DioWindow *self) {
  g_signal_connect (self, "realize", G_CALLBACK (on_realize), NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  add_key (keys, "<Control>z", on_history_key, GINT_TO_POINTER (TRUE));
  add_key (keys, "<Control><Shift>z|<Control>y", on_history_key, NULL);
  add_key (keys, "Escape", on_escape, NULL);
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  self->focus_signals = g_signal_group_new (GTK_TYPE_WIDGET);
  g_signal_group_connect_swapped (self->focus_signals, "notify::root",
                                  G_CALLBACK (check_focus_before_next_key), self);
  g_signal_connect (self, "notify::focus-widget", G_CALLBACK (on_focus_moved), NULL);
}

void dio_window_release_keys (DioWindow *self) {
  g_signal_handlers_disconnect_by_func (self, on_focus_moved, NULL);
  g_clear_object (&self->focus_signals);
  g_clear_handle_id (&self->focus_check, g_source_remove);
}
