/* The parts of the toolbar that are lists of like things: the Add menu, the tools and their steps.
 */
#include "viewport/viewport-private.h"

#include "import/recipes-internal.h"
#include "setup/setup.h"
#include "structure/audience-internal.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

/* One without a label begins a section. */
static const struct {
  const char *label, *recipe, *action;
} additions[] = {
  { N_ ("_Box"), "box" },
  { N_ ("_Sphere"), "sphere" },
  { N_ ("_Plane"), "plane" },
  { N_ ("T_orus"), "torus" },
  { 0 },
  { N_ ("Point _Light"), "point-light" },
  { N_ ("Spot L_ight"), "spot-light" },
  { N_ ("_Directional Light"), "directional-light" },
  { N_ ("_Camera"), "camera" },
  { 0 },
  { N_ ("Sp_rite"), "sprite" },
  { N_ ("_Text"), "text" },
  { N_ ("Tri_gger"), "trigger" },
  { N_ ("Spa_wner"), "spawner" },
  { N_ ("_Empty Entity"), "empty" },
  { 0 },
  { N_ ("C_urve"), .action = "viewport.draw-curve" },
  { N_ ("Cro_wd on a Curve"), .action = "viewport.add-crowd" },
  { 0 },
  { N_ ("_Model, Image or Sound…"), .action = "viewport.import" },
};

/* In a file for NAP, what NAP lacks goes into a last section that says so. */
void dio_viewport_arrange_add_menu (DioViewport *self) {
  const gboolean for_nap =
      dio_document_get_audience (dio_session_get_document (self->session)) == DIO_AUDIENCE_NAP;
  if (for_nap == self->adds_for_nap && gtk_menu_button_get_menu_model (self->add_button) != NULL)
    return;
  self->adds_for_nap = for_nap;
  g_autoptr (GMenu) menu = g_menu_new ();
  g_autoptr (GMenu) others = g_menu_new ();
  GMenu *section = dio_menu_add_section (menu, NULL);
  for (guint i = 0; i < G_N_ELEMENTS (additions); i++) {
    const char *recipe = additions[i].recipe;
    if (additions[i].label == NULL) {
      section = dio_menu_add_section (menu, NULL);
      continue;
    }
    g_autofree char *action = recipe != NULL ? g_strconcat ("viewport.add::", recipe, NULL)
                                             : g_strdup (additions[i].action);
    const gboolean is_in_nap = recipe != NULL ? dio_recipe_is_in_nap (dio_recipe_find (recipe))
                                              : g_str_equal (action, "viewport.import");
    g_menu_append (for_nap && !is_in_nap ? others : section, _ (additions[i].label), action);
  }
  if (for_nap)
    g_menu_append_section (menu, _ ("Not in NAP"), G_MENU_MODEL (others));
  gtk_menu_button_set_menu_model (self->add_button, G_MENU_MODEL (menu));
}

static void add_tools (DioViewport *self) {
  static const struct {
    const char *action, *icon, *name, *tooltip;
  } tools[] = {
    { "viewport.tool::select", "dio-tool-select-symbolic", N_ ("Select Tool"), N_ ("Select (Q)") },
    { "viewport.tool::move", "dio-tool-move-symbolic", N_ ("Move Tool"), N_ ("Move (W)") },
    { "viewport.tool::rotate", "dio-tool-rotate-symbolic", N_ ("Rotate Tool"), N_ ("Rotate (E)") },
    { "viewport.tool::scale", "dio-tool-scale-symbolic", N_ ("Scale Tool"), N_ ("Scale (R)") },
    { "viewport.tool::brush", "dio-tool-brush-symbolic", N_ ("Brush Tool"), N_ ("Brush (B)") },
  };
  for (guint i = 0; i < G_N_ELEMENTS (tools); i++) {
    GtkWidget *button =
        g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", tools[i].icon, "tooltip-text",
                      _ (tools[i].tooltip), "focus-on-click", FALSE, NULL);
    dio_set_accessible_name (button, _ (tools[i].name));
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), tools[i].action);
    gtk_widget_insert_before (button, gtk_widget_get_parent (self->tools_end), self->tools_end);
  }
}

static void add_steps (DioViewport *self) {
  static const struct {
    const char *key, *label;
    double lower, upper, increment;
    guint digits;
  } steps[] = {
    [DIO_TOOL_MOVE] = { "move-step", N_ ("Move Step"), 0.001, 100000, 0.1, 3 },
    [DIO_TOOL_ROTATE] = { "rotate-step", N_ ("Rotate Step"), 0.1, 180, 5, 1 },
    [DIO_TOOL_SCALE] = { "scale-step", N_ ("Scale Step"), 0.001, 10, 0.05, 3 },
  };
  for (int tool = DIO_TOOL_MOVE; tool <= DIO_TOOL_SCALE; tool++) {
    GtkAdjustment *step = self->steps[tool] = gtk_adjustment_new (
        steps[tool].lower, steps[tool].lower, steps[tool].upper, steps[tool].increment, 0, 0);
    GtkWidget *label =
        g_object_new (GTK_TYPE_LABEL, "label", _ (steps[tool].label), "xalign", 0.0, NULL);
    GtkWidget *entry = gtk_spin_button_new (step, 0, steps[tool].digits);
    dio_set_accessible_name (entry, _ (steps[tool].label));
    g_settings_bind (dio_get_settings (), steps[tool].key, step, "value", G_SETTINGS_BIND_DEFAULT);
    gtk_grid_attach (self->step_grid, label, 0, tool - DIO_TOOL_MOVE, 1, 1);
    gtk_grid_attach (self->step_grid, entry, 1, tool - DIO_TOOL_MOVE, 1, 1);
  }
}

static void add_snap_targets (DioViewport *self) {
  static const struct {
    const char *action, *label;
  } targets[] = {
    { "viewport.snap-to::grid", N_ ("Snap to Grid") },
    { "viewport.snap-to::surface", N_ ("Snap to Surface") },
    { "viewport.snap-to::vertex", N_ ("Snap to Vertex") },
  };
  for (int i = 0; i < (int) G_N_ELEMENTS (targets); i++) {
    GtkWidget *button = gtk_check_button_new_with_label (_ (targets[i].label));
    gtk_actionable_set_detailed_action_name (GTK_ACTIONABLE (button), targets[i].action);
    gtk_grid_attach (self->step_grid, button, 0, i - (int) G_N_ELEMENTS (targets), 2, 1);
  }
}

void dio_viewport_fill_toolbar (DioViewport *self) {
  dio_viewport_arrange_add_menu (self);
  add_tools (self);
  add_snap_targets (self);
  add_steps (self);
}
