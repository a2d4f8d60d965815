/* Input that reaches a toast, a popover or a button at an awkward moment, in a real window. */
#include "widgets/popups.h"
#include "widgets/toast.h"

#include <gdk/x11/gdkx.h>

/* NULL without LeakSanitizer. */
void disable_leak_check (void) __asm__("__lsan_disable") __attribute__ ((weak));
void enable_leak_check (void) __asm__("__lsan_enable") __attribute__ ((weak));

static void iterate (void) {
  g_main_context_iteration (NULL, TRUE);
}

static void set_true (gboolean *flag) {
  *flag = TRUE;
}

static void draw_frame (GtkWidget *widget) {
  gdk_display_sync (gtk_widget_get_display (widget));
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);
  gboolean drawn = FALSE;
  const gulong handler =
      g_signal_connect_swapped (clock, "after-paint", G_CALLBACK (set_true), &drawn);
  gtk_widget_queue_resize (widget);
  while (!drawn)
    iterate ();
  g_signal_handler_disconnect (clock, handler);
}

static GtkWindow *show_window (GtkWidget *child) {
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", child, "default-width", 400,
                                    "default-height", 400, NULL);
  gtk_window_present (window);
  while (!gtk_window_is_active (window))
    iterate ();
  draw_frame (child);
  return window;
}

static GtkWidget *find_last (GtkWidget *widget, GType type) {
  GtkWidget *found = G_TYPE_CHECK_INSTANCE_TYPE (widget, type) ? widget : NULL;
  for (GtkWidget *child = gtk_widget_get_last_child (widget); child != NULL && found == NULL;
       child = gtk_widget_get_prev_sibling (child))
    found = find_last (child, type);
  return found;
}

static gboolean shows (GtkWidget *overlay, const char *text) {
  GtkWidget *label = find_last (find_last (overlay, ADW_TYPE_BIN), GTK_TYPE_LABEL);
  return g_str_equal (gtk_label_get_text (GTK_LABEL (label)), text);
}

static void dismiss (GtkWidget *overlay) {
  g_signal_emit_by_name (find_last (overlay, GTK_TYPE_BUTTON), "clicked");
}

static void test_toasts (void) {
  GtkWidget *overlay = adw_toast_overlay_new ();
  GtkWindow *window = show_window (overlay);
  dio_toast_show (ADW_TOAST_OVERLAY (overlay), "First");
  dio_toast_show (ADW_TOAST_OVERLAY (overlay), "<b>Second");
  g_assert_true (shows (overlay, "<b>Second"));
  dismiss (overlay);
  dio_toast_show (ADW_TOAST_OVERLAY (overlay), "Third");
  while (!shows (overlay, "Third"))
    iterate ();
  /* This one arrives while the other fades, and so takes longer to arrive than to fade. */
  dismiss (overlay);
  while (gtk_widget_get_first_child (overlay) != NULL)
    iterate ();

  dio_toast_show (ADW_TOAST_OVERLAY (overlay), "Fourth");
  dismiss (overlay);
  dio_toast_show (ADW_TOAST_OVERLAY (overlay), "Fifth");
  gtk_window_destroy (window);
}

/* `then` is for xdotool. The program does not get to read the input meanwhile. */
static void point_at (gpointer native, const char *then) {
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  const gulong window = gdk_x11_surface_get_xid (gtk_native_get_surface (native));
  G_GNUC_END_IGNORE_DEPRECATIONS
  g_autofree char *command = g_strdup_printf (
      "xdotool mousemove --window %lu 50 70 mousemove_relative 2 2 %s", window, then);
  g_assert_true (g_spawn_command_line_sync (command, NULL, NULL, NULL, NULL));
}

static void test_release_during_a_frame (void) {
  GtkWidget *button = gtk_button_new ();
  gboolean clicked = FALSE;
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (set_true), &clicked);
  GtkWindow *window = show_window (button);
  point_at (window, "mousedown 1");
  while (!(gtk_widget_get_state_flags (button) & GTK_STATE_FLAG_ACTIVE))
    iterate ();
  draw_frame (button);
  point_at (window, "mouseup 1");
  g_signal_emit_by_name (gtk_widget_get_frame_clock (button), "flush-events");
  /* A flush pauses the events, and a second one, which a frame may bring, would do so for good. */
  g_signal_emit_by_name (gtk_widget_get_frame_clock (button), "resume-events");
  draw_frame (button);
  draw_frame (button);
  g_assert_true (clicked);
  gtk_window_destroy (window);
}

typedef struct {
  GdkEvent *motion, *press, *release;
} Click;

static gboolean keep_event (GtkEventController *controller, GdkEvent *event, Click *click) {
  const GdkEventType type = gdk_event_get_event_type (event);
  GdkEvent **kept = type == GDK_MOTION_NOTIFY    ? &click->motion
                    : type == GDK_BUTTON_PRESS   ? &click->press
                    : type == GDK_BUTTON_RELEASE ? &click->release
                                                 : NULL;
  if (kept != NULL && *kept == NULL)
    *kept = gdk_event_ref (event);
  return FALSE;
}

static Click click_on (GtkWidget *popover) {
  Click click = { 0 };
  GtkEventController *listener = gtk_event_controller_legacy_new ();
  g_signal_connect (listener, "event", G_CALLBACK (keep_event), &click);
  gtk_event_controller_set_propagation_phase (listener, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (popover, listener);
  point_at (popover, "click 1");
  while (click.release == NULL)
    iterate ();
  gtk_widget_remove_controller (popover, listener);
  return click;
}

static void deliver (GdkEvent *event) {
  gboolean handled;
  g_signal_emit_by_name (gdk_event_get_surface (event), "event", event, &handled);
}

static void test_popover (gconstpointer with_press) {
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0), *label = gtk_label_new ("Label");
  gtk_box_append (GTK_BOX (box), label);
  GtkWindow *window = show_window (box);
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_button_new (), "width-request",
                                     100, "height-request", 100, NULL);
  gtk_widget_set_parent (g_object_ref (popover), label);
  gtk_popover_popup (GTK_POPOVER (popover));
  draw_frame (box);
  const Click click = click_on (popover);
  gtk_popover_popdown (GTK_POPOVER (popover));
  draw_frame (box);
  draw_frame (box);

  deliver (click.motion);
  if (with_press)
    deliver (click.press);
  gtk_widget_unparent (popover);
  /* GTK would ask the popover for its surface here, and whether it holds the label below. */
  if (!with_press)
    draw_frame (box);
  g_object_run_dispose (G_OBJECT (popover));
  g_object_unref (popover);
  gtk_widget_set_visible (label, FALSE);
  g_assert_false (gtk_widget_get_mapped (label));

  gdk_event_unref (click.motion);
  gdk_event_unref (click.press);
  gdk_event_unref (click.release);
  gtk_window_destroy (window);
}

/* The motion that GTK leaks cannot be seen here, but the reference to its target can. */
static void test_motion_on_a_placeholder (void) {
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "placeholder-text", "Type something here", NULL);
  GtkWindow *window = show_window (entry);
  gpointer placeholder = find_last (entry, GTK_TYPE_LABEL);
  g_object_add_weak_pointer (placeholder, &placeholder);
  gtk_window_set_focus (window, NULL);
  point_at (window, "mousedown 1 mousemove_relative 2 0 mouseup 1");
  draw_frame (entry);
  draw_frame (entry);
  gtk_window_destroy (window);
  g_assert_null (placeholder);
}

static void test_text_that_changes_under_a_press (void) {
  GtkWidget *entry = g_object_new (GTK_TYPE_ENTRY, "text", "A text that is selected", NULL);
  GtkWindow *window = show_window (entry);
  gtk_editable_select_region (GTK_EDITABLE (entry), 0, -1);
  point_at (window, "mousedown 1");
  while (!(gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_ACTIVE))
    iterate ();
  gtk_editable_set_text (GTK_EDITABLE (entry), "Another text in its place");
  point_at (window, "mousemove_relative 60 0 mouseup 1");
  while (gtk_widget_get_state_flags (entry) & GTK_STATE_FLAG_ACTIVE)
    iterate ();
  g_assert_true (gtk_editable_get_selection_bounds (GTK_EDITABLE (entry), NULL, NULL));
  gtk_window_destroy (window);
}

static void test_popover_without_any_focus (void) {
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_label_new ("Label"), NULL);
  GtkWindow *window = show_window (g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, NULL));
  gtk_window_set_focus (window, NULL);
  gtk_popover_popup (GTK_POPOVER (popover));
  g_assert_true (gtk_widget_get_mapped (popover));
  gtk_window_set_focus (window, NULL);
  g_assert_false (gtk_widget_child_focus (popover, GTK_DIR_TAB_FORWARD));
  GtkWidget *button = gtk_button_new ();
  gtk_popover_set_child (GTK_POPOVER (popover), button);
  g_signal_emit_by_name (popover, "activate-default");
  g_assert_true (gtk_window_get_focus (window) == button);
  gtk_popover_popdown (GTK_POPOVER (popover));
  draw_frame (GTK_WIDGET (window));
  gtk_window_destroy (window);
}

static void test_popover_during_a_glide (void) {
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_button_new (), NULL);
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "margin-bottom", 9000,
                                    "can-focus", FALSE, NULL);
  GtkWidget *scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", button, NULL);
  GtkWindow *window = show_window (scrolled);
  gboolean handled;
  g_signal_emit_by_name (scrolled, "scroll-child", GTK_SCROLL_END, FALSE, &handled);
  gtk_popover_popup (GTK_POPOVER (popover));
  for (guint i = 0; i < 30; i++)
    draw_frame (scrolled);
  GtkAdjustment *height = gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (scrolled));
  g_assert_cmpfloat (gtk_adjustment_get_value (height), ==, 0);
  gtk_popover_popdown (GTK_POPOVER (popover));
  draw_frame (scrolled);
  gtk_window_destroy (window);
}

static void test_popover_whose_owner_is_pushed_away (void) {
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_button_new (), NULL);
  GtkWidget *button =
      g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, "valign", GTK_ALIGN_START, NULL);
  GtkWindow *window = show_window (g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", button, NULL));
  gtk_popover_popup (GTK_POPOVER (popover));
  draw_frame (button);
  GdkPopup *popup = GDK_POPUP (gtk_native_get_surface (GTK_NATIVE (popover)));
  const int start = gdk_popup_get_position_y (popup);

  gtk_widget_set_margin_top (button, 9000);
  while (gdk_popup_get_position_y (popup) == start)
    draw_frame (button);
  g_assert_true (gtk_widget_get_mapped (popover));
  g_assert_cmpint (gdk_popup_get_position_y (popup), >, start);
  g_assert_cmpint (gdk_popup_get_position_y (popup), <=,
                   gdk_surface_get_height (gdk_popup_get_parent (popup)));
  gtk_popover_popdown (GTK_POPOVER (popover));
  draw_frame (button);
  gtk_window_destroy (window);
}

static void test_popover_that_was_refused (void) {
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_button_new (), NULL);
  GtkWindow *window = show_window (g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, NULL));
  Display *other = XOpenDisplay (NULL);
  g_assert_cmpint (XGrabPointer (other, DefaultRootWindow (other), False, 0, GrabModeAsync,
                                 GrabModeAsync, None, None, CurrentTime),
                   ==, GrabSuccess);
  /* GTK 4.8 drops its GdkPopupLayout where the grab fails. */
  if (disable_leak_check != NULL)
    disable_leak_check ();
  gtk_popover_popup (GTK_POPOVER (popover));
  if (enable_leak_check != NULL)
    enable_leak_check ();
  g_assert_false (gtk_widget_get_mapped (popover));
  XUngrabPointer (other, CurrentTime);
  XCloseDisplay (other);

  gtk_popover_set_pointing_to (GTK_POPOVER (popover), &(GdkRectangle){ 9, 9, 1, 1 });
  gtk_popover_popup (GTK_POPOVER (popover));
  draw_frame (GTK_WIDGET (window));
  g_assert_true (gtk_widget_get_mapped (popover));
  gtk_popover_popdown (GTK_POPOVER (popover));
  draw_frame (GTK_WIDGET (window));
  gtk_window_destroy (window);
}

static void test_popover_whose_owner_goes (void) {
  GtkWidget *popover = g_object_new (GTK_TYPE_POPOVER, "child", gtk_button_new (), NULL);
  GtkWidget *owner = g_object_new (GTK_TYPE_MENU_BUTTON, "popover", popover, NULL);
  GtkWindow *window = show_window (owner);
  gtk_popover_popup (GTK_POPOVER (popover));
  draw_frame (owner);
  GtkWidget *button = gtk_button_new ();
  gboolean clicked = FALSE;
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (set_true), &clicked);
  gtk_window_set_child (window, button);
  draw_frame (button);
  point_at (window, "click 1");
  for (guint i = 0; i < 30 && !clicked; i++)
    draw_frame (button);
  g_assert_true (clicked);
  gtk_window_destroy (window);
}

static void test_tooltip_during_an_event_elsewhere (void) {
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "tooltip-text", "Tip", NULL);
  GtkWindow *other = show_window (gtk_button_new ());
  const Click click = click_on (GTK_WIDGET (other));
  GtkWindow *window = show_window (label);
  point_at (window, "mousemove_relative 5 5");
  GtkWidget *tooltip = NULL;
  while (tooltip == NULL || !gtk_widget_get_mapped (tooltip)) {
    iterate ();
    const GType type = g_type_from_name ("GtkTooltipWindow");
    tooltip = type != G_TYPE_INVALID ? find_last (GTK_WIDGET (window), type) : NULL;
  }
  gboolean mapped_again = FALSE;
  g_signal_connect_swapped (tooltip, "map", G_CALLBACK (set_true), &mapped_again);
  deliver (click.motion);
  g_assert_true (gtk_widget_get_parent (tooltip) == GTK_WIDGET (other));
  g_assert_false (mapped_again);
  g_signal_handlers_disconnect_by_data (tooltip, &mapped_again);

  gdk_event_unref (click.motion);
  gdk_event_unref (click.press);
  gdk_event_unref (click.release);
  gtk_window_destroy (window);
  gtk_window_destroy (other);
}

int main (int argc, char **argv) {
  g_test_init (&argc, &argv, NULL);
  g_setenv ("GTK_A11Y", "none", TRUE);
  g_setenv ("GDK_BACKEND", "x11", TRUE);
  g_setenv ("GDK_DEBUG", "gl-disable", TRUE);
  g_setenv ("GSK_RENDERER", "cairo", TRUE);
  adw_init ();
  dio_popups_init ();
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", TRUE, NULL);
  g_test_add_func ("/late-events/toasts", test_toasts);
  g_test_add_data_func ("/late-events/motion-in-a-closed-popover", NULL, test_popover);
  g_test_add_data_func ("/late-events/press-in-a-closed-popover", "press", test_popover);
  g_test_add_func ("/late-events/release-during-a-frame", test_release_during_a_frame);
  g_test_add_func ("/late-events/motion-on-a-placeholder", test_motion_on_a_placeholder);
  g_test_add_func ("/late-events/text-that-changes-under-a-press",
                   test_text_that_changes_under_a_press);
  g_test_add_func ("/late-events/popover-without-any-focus", test_popover_without_any_focus);
  g_test_add_func ("/late-events/popover-during-a-glide", test_popover_during_a_glide);
  g_test_add_func ("/late-events/popover-whose-owner-is-pushed-away",
                   test_popover_whose_owner_is_pushed_away);
  g_test_add_func ("/late-events/popover-that-was-refused", test_popover_that_was_refused);
  g_test_add_func ("/late-events/popover-whose-owner-goes", test_popover_whose_owner_goes);
  g_test_add_func ("/late-events/tooltip-during-an-event-elsewhere",
                   test_tooltip_during_an_event_elsewhere);
  return g_test_run ();
}
