#include "widgets/popups.h"

#include "widgets/popup-anchors.h"
#include "widgets/text-guards.h"

#define DEAF_KEY "dio-deaf"
#define GUARD_KEY "dio-click-guard"
#define HELD_KEY "dio-held"

/* Events that were on their way to a popover when it closed still arrive. GTK 4.8 then takes the
 * hidden popover for the widget under the pointer, or the one that holds it, and crashes once that
 * is gone. */
static void set_deaf (GtkWidget *popover, gboolean deaf) {
  GObject *surface = G_OBJECT (gtk_native_get_surface (GTK_NATIVE (popover)));
  if (surface == NULL || deaf == GPOINTER_TO_INT (g_object_get_data (surface, DEAF_KEY)))
    return;
  g_object_set_data (surface, DEAF_KEY, GINT_TO_POINTER (deaf));
  const gulong handler =
      g_signal_handler_find (surface, G_SIGNAL_MATCH_ID | G_SIGNAL_MATCH_DATA,
                             g_signal_lookup ("event", GDK_TYPE_SURFACE), 0, NULL, NULL, popover);
  if (handler != 0)
    (deaf ? g_signal_handler_block : g_signal_handler_unblock) (surface, handler);
}

/* A tooltip of GTK 4.8 takes the press of a pen or a finger that comes down on it. */
static void let_presses_through (GtkWidget *tooltip) {
  cairo_region_t *nothing = cairo_region_create ();
  gdk_surface_set_input_region (gtk_native_get_surface (GTK_NATIVE (tooltip)), nothing);
  cairo_region_destroy (nothing);
}

/* After a layout GTK makes up a motion from the pointer's present state. If a button has come up
 * and GTK has not read that yet, this motion cancels the click. So it does under Wayland, where
 * GTK 4.8 swaps the other two buttons in that state. */
static gboolean drop_early_motion (GtkEventController *controller, GdkEvent *event) {
  const GdkEventType type = gdk_event_get_event_type (event);
  const GdkModifierType buttons = GDK_BUTTON1_MASK | GDK_BUTTON2_MASK | GDK_BUTTON3_MASK;
  const gboolean is_down = (gdk_event_get_modifier_state (event) & buttons) != 0;
  if (type == GDK_MOTION_NOTIFY && gdk_event_get_time (event) == GDK_CURRENT_TIME)
    return !(gdk_event_get_modifier_state (event) & GDK_BUTTON1_MASK) &&
           g_object_get_data (G_OBJECT (controller), HELD_KEY) != NULL;
  if (type == GDK_MOTION_NOTIFY || type == GDK_BUTTON_PRESS || type == GDK_BUTTON_RELEASE)
    g_object_set_data (
        G_OBJECT (controller), HELD_KEY,
        GINT_TO_POINTER (type == GDK_MOTION_NOTIFY ? is_down : type == GDK_BUTTON_PRESS));
  return GDK_EVENT_PROPAGATE;
}

static gboolean is_tooltip (GtkWidget *widget) {
  return g_str_equal (G_OBJECT_TYPE_NAME (widget), "GtkTooltipWindow");
}

/* The tooltip can return to a window that is closing. GTK would take it out only once the window
 * has given up its actions, which makes them anew, and leaks them. */
static void release_tooltip (GtkWidget *native) {
  GtkWidget *child = gtk_widget_get_first_child (native);
  while (child != NULL && !is_tooltip (child))
    child = gtk_widget_get_next_sibling (child);
  if (child != NULL)
    gtk_widget_unparent (child);
}

static void guard_native (GtkWidget *native) {
  if (g_object_get_data (G_OBJECT (native), GUARD_KEY) != NULL)
    return;
  GtkEventController *guard = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (guard, GTK_PHASE_CAPTURE);
  g_signal_connect (guard, "event", G_CALLBACK (drop_early_motion), NULL);
  g_object_set_data (G_OBJECT (native), GUARD_KEY, guard);
  gtk_widget_add_controller (native, guard);
  g_signal_connect (native, "destroy", G_CALLBACK (release_tooltip), NULL);
}

static gboolean mapping_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                              gpointer user_data) {
  GtkWidget *widget = g_value_get_object (values);
  const gboolean mapped = gtk_widget_get_mapped (widget);
  if (mapped && (GTK_IS_WINDOW (widget) || GTK_IS_POPOVER (widget)))
    guard_native (widget);
  if (GTK_IS_POPOVER (widget))
    set_deaf (widget, !mapped);
  if (mapped && is_tooltip (widget))
    let_presses_through (widget);
  /* GTK moves a tooltip to whichever window gets an event, and would show it there with the
   * coordinates that it had, which may lie off the screen. And a popover that GTK 4.8 has only
   * unmapped, along with its parent, keeps its grab: the window would take no input ever again. */
  else if (!mapped && (is_tooltip (widget) || GTK_IS_POPOVER (widget)))
    gtk_widget_set_visible (widget, FALSE);
  return TRUE;
}

/* This is how GTK itself drops a tooltip; the next motion makes a new one. One that was shown a
 * moment ago lives on for a while and removes its timer then, which must not have run out. */
static void drop_tooltip (GdkDisplay *display) {
  GSource *timer = g_main_context_find_source_by_user_data (NULL, display);
  if (timer != NULL && g_strcmp0 (g_source_get_name (timer), "[gtk] tooltip_popup_timeout") == 0)
    g_source_set_ready_time (timer, -1);
  g_object_set_data (G_OBJECT (display), "gdk-display-current-tooltip", NULL);
}

/* GTK 4.8 leaves a tooltip's timer running when its popover goes, and then asks the surface that is
 * gone. */
static gboolean unrealizing_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                                  gpointer user_data) {
  GtkWidget *widget = g_value_get_object (values);
  if (GTK_IS_POPOVER (widget))
    drop_tooltip (gtk_widget_get_display (widget));
  return TRUE;
}

/* A glide that is under way would carry the popover's owner out of sight. */
static void stop_scrolling (GtkWidget *widget) {
  for (; widget != NULL; widget = gtk_widget_get_parent (widget)) {
    if (GTK_IS_SCROLLED_WINDOW (widget)) {
      GtkAdjustment *height = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (widget));
      gtk_adjustment_set_value (height, gtk_adjustment_get_value (height));
    }
  }
}

static void show_popover (GtkWidget *popover) {
  stop_scrolling (popover);
  g_signal_chain_from_overridden_handler (popover);
  /* If the desktop refuses it, GTK counts it as open, and a second try shows an empty surface. */
  if (!gtk_widget_get_mapped (popover))
    gtk_widget_set_visible (popover, FALSE);
}

typedef gboolean (*FocusFunc) (GtkWidget *popover, GtkDirectionType direction);
static FocusFunc plain_focus, menu_focus; /* GTK's own. */

/* GTK 4.8 logs a critical if nothing has the focus and nothing in the popover can take it. */
static gboolean focus_popover (GtkWidget *popover, GtkDirectionType direction) {
  if (gtk_root_get_focus (gtk_widget_get_root (popover)) != NULL)
    return (GTK_IS_POPOVER_MENU (popover) ? menu_focus : plain_focus) (popover, direction);
  GtkWidget *child = gtk_popover_get_child (GTK_POPOVER (popover));
  return child != NULL && gtk_widget_child_focus (child, direction);
}

static void (*activate_default) (GtkPopover *popover); /* GTK's own. */

/* It does so for Return too, as after the row that had the focus has gone. */
static void activate_popover (GtkPopover *popover) {
  if (gtk_root_get_focus (gtk_widget_get_root (GTK_WIDGET (popover))) != NULL)
    activate_default (popover);
  else
    focus_popover (GTK_WIDGET (popover), GTK_DIR_TAB_FORWARD);
}

/* No signal can override these. Subclasses inherit them, since none is initialised yet. Returns
 * GTK's way to focus. */
static FocusFunc replace_methods (GType type) {
  GtkPopoverClass *klass = g_type_class_ref (type);
  const FocusFunc original = GTK_WIDGET_CLASS (klass)->focus;
  GTK_WIDGET_CLASS (klass)->focus = focus_popover;
  activate_default = klass->activate_default;
  klass->activate_default = activate_popover;
  return original;
}

void dio_popups_init (void) {
  menu_focus = replace_methods (GTK_TYPE_POPOVER_MENU);
  plain_focus = replace_methods (GTK_TYPE_POPOVER);
  g_signal_override_class_handler ("show", GTK_TYPE_POPOVER, G_CALLBACK (show_popover));
  dio_popup_anchors_init ();
  dio_text_guards_init ();
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, mapping_hook, NULL,
                              NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unrealize", GTK_TYPE_WIDGET), 0, unrealizing_hook,
                              NULL, NULL);
  g_signal_add_emission_hook (g_signal_lookup ("unmap", GTK_TYPE_WIDGET), 0, mapping_hook, NULL,
                              NULL);
}

static gboolean discard (gpointer popover) {
  /* This makes GTK look again what is under the pointer, which must not be a part that goes. */
  gtk_widget_set_sensitive (popover, FALSE);
  gtk_widget_unparent (popover);
  return G_SOURCE_REMOVE;
}

/* A menu closes before it runs its action, which it finds through its parent. */
static void closed_cb (GtkWidget *popover) {
  g_idle_add_full (G_PRIORITY_DEFAULT, discard, g_object_ref (popover), g_object_unref);
}

static void restore_focus (GtkWidget *widget) {
  if (gtk_widget_get_mapped (widget))
    gtk_widget_grab_focus (widget);
}

void dio_popover_show_once (GtkWidget *popover, GtkWidget *parent) {
  gtk_widget_set_parent (popover, parent);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (gtk_widget_unparent), popover,
                           G_CONNECT_SWAPPED);
  /* GTK would give the focus to the window's first widget. */
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (parent));
  if (focus != NULL)
    g_signal_connect_object (popover, "closed", G_CALLBACK (restore_focus), focus,
                             G_CONNECT_SWAPPED);
  g_signal_connect (popover, "closed", G_CALLBACK (closed_cb), NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
}
