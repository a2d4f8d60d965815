/* The keys of the viewport's actions. */
#include "viewport/viewport-private.h"

typedef struct {
  const char *keys, *action, *target;
} Binding;

static const Binding bindings[] = {
  { "q", "tool", "select" },
  { "w|g", "tool", "move" },
  { "e", "tool", "rotate" },
  { "r", "tool", "scale" },
  { "b", "tool", "brush" },
  { "End|KP_End", "drop-to-floor" },
  { "<Shift>End|<Shift>KP_End", "settle" },
  { "<Control>BackSpace", "close-template" },
  { "x", "local-axes" },
  { "y", "snap" },
  { "<Shift>a", "add-menu" },
  { "f|KP_Decimal", "frame-selection" },
  { "a|Home", "frame-all" },
  { "<Shift>f", "fly" },
  { "1|KP_1", "side", "front" },
  { "3|KP_3", "side", "right" },
  { "7|KP_7", "side", "top" },
  { "<Control>1|<Control>KP_1", "side", "back" },
  { "<Control>3|<Control>KP_3", "side", "left" },
  { "<Control>7|<Control>KP_7", "side", "bottom" },
  { "5|KP_5", "orthographic" },
  { "0|KP_0", "through-camera" },
  { "<Control><Shift>f|<Control><Alt>KP_0", "align-camera" },
  { "bracketleft", "step-point", "previous" },
  { "bracketright", "step-point", "next" },
  { "Insert|KP_Insert", "insert-point" },
  { "F3", "show-stats" },
  { "F4", "next-picture" },
  { "<Shift>F4", "animate-shaders" },
};

static gboolean activate (GtkWidget *viewport, GVariant *arguments, gpointer user_data) {
  GActionGroup *actions = G_ACTION_GROUP (DIO_VIEWPORT (viewport)->actions);
  const Binding *binding = user_data;
  /* A W that has missed the playing scene must not also take the input from it. */
  if (!g_action_group_get_action_enabled (actions, binding->action) ||
      (g_str_equal (binding->action, "tool") &&
       dio_stage_scene_has_keys (&DIO_VIEWPORT (viewport)->stage)))
    return FALSE;
  g_action_group_activate_action (actions, binding->action,
                                  binding->target ? g_variant_new_string (binding->target) : NULL);
  return TRUE;
}

/* A list takes letters for its search. Pointing at the picture says that they are meant for it. */
static gboolean activate_if_pointed_at (GtkWidget *viewport, GVariant *arguments,
                                        gpointer binding) {
  DioViewport *self = DIO_VIEWPORT (viewport);
  GtkWidget *focus = gtk_root_get_focus (gtk_widget_get_root (viewport));
  if (!self->pointer.inside || focus == NULL || GTK_IS_EDITABLE (focus) ||
      gtk_widget_get_ancestor (focus, GTK_TYPE_LIST_VIEW) == NULL ||
      gtk_widget_get_native (focus) != gtk_widget_get_native (viewport))
    return FALSE;
  return activate (viewport, arguments, binding);
}

static void add_bindings (DioViewport *self, const Binding *added, guint length,
                          GtkPropagationPhase phase, GtkShortcutFunc func) {
  GtkEventController *controller = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (controller, phase);
  gtk_shortcut_controller_set_scope (GTK_SHORTCUT_CONTROLLER (controller),
                                     GTK_SHORTCUT_SCOPE_GLOBAL);
  for (guint i = 0; i < length; i++)
    gtk_shortcut_controller_add_shortcut (
        GTK_SHORTCUT_CONTROLLER (controller),
        gtk_shortcut_new (gtk_shortcut_trigger_parse_string (added[i].keys),
                          gtk_callback_action_new (func, (gpointer) &added[i], NULL)));
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

/* They work in the whole window, after the focused widget has taken the keys that it uses. */
void dio_viewport_add_keys (DioViewport *self) {
  add_bindings (self, bindings, G_N_ELEMENTS (bindings), GTK_PHASE_CAPTURE, activate_if_pointed_at);
  add_bindings (self, bindings, G_N_ELEMENTS (bindings), GTK_PHASE_BUBBLE, activate);
  /* Before the panes, which would move the focus. */
  static const Binding switch_input = { "F6", "switch-input" };
  add_bindings (self, &switch_input, 1, GTK_PHASE_CAPTURE, activate);
}
