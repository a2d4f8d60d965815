#include "widgets/text-guards.h"

#include <gtk/gtk.h>

#define GUARD_KEY "dio-text-guard"

/* A press within the selection would prepare to drag it away, and GTK aborts if the field's text is
 * set before the pointer moves. So the press starts a new selection, as it does beside the old. */
static gboolean end_selection (GtkEditable *text, GdkEvent *event) {
  if (gdk_event_get_event_type (event) == GDK_BUTTON_PRESS &&
      gdk_button_event_get_button (event) == GDK_BUTTON_PRIMARY &&
      !(gdk_event_get_modifier_state (event) & GDK_SHIFT_MASK))
    gtk_editable_set_position (text, gtk_editable_get_position (text));
  return GDK_EVENT_PROPAGATE;
}

static void guard_selection (GtkWidget *text) {
  if (g_object_get_data (G_OBJECT (text), GUARD_KEY) != NULL)
    return;
  GtkEventController *guard = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (guard, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (guard, "event", G_CALLBACK (end_selection), text);
  g_object_set_data (G_OBJECT (text), GUARD_KEY, guard);
  gtk_widget_add_controller (text, guard);
}

static gboolean mapping_hook (GSignalInvocationHint *hint, guint n_values, const GValue *values,
                              gpointer user_data) {
  GtkWidget *widget = g_value_get_object (values);
  if (GTK_IS_TEXT (widget))
    guard_selection (widget);
  /* If a click on a placeholder gives its field the focus and a motion comes before the release,
   * GTK sends a new press to the gesture that is handling the motion, and leaks that. */
  else if (GTK_IS_LABEL (widget) && GTK_IS_TEXT (gtk_widget_get_parent (widget)))
    gtk_widget_set_can_target (widget, FALSE);
  return TRUE;
}

void dio_text_guards_init (void) {
  g_signal_add_emission_hook (g_signal_lookup ("map", GTK_TYPE_WIDGET), 0, mapping_hook, NULL,
                              NULL);
}
