/* The actions on curves, their keys, and the bar that offers them over the picture. */
#include "viewport/viewport-private.h"

#include "commands/crowd.h"
#include "commands/curve-edits.h"
#include "session/purposes.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

static void set_mode (DioViewport *self, DioCurveMode mode) {
  const gboolean was_picking = self->curves.mode == DIO_CURVE_MODE_TYPES;
  self->curves.mode = mode;
  self->curves.point = DIO_END;
  if (was_picking)
    dio_session_cancel_picking (self->session);
  dio_viewport_redraw (self);
}

static void pick_types (DioViewport *self);

static void type_picked (DioItem *item, gpointer user_data) {
  DioViewport *self = user_data;
  if (self->curves.mode != DIO_CURVE_MODE_TYPES)
    return;
  self->curves.mode = DIO_CURVE_MODE_EDIT;
  if (item == NULL)
    return;
  dio_group_add_type (self->session, dio_get_selected_group (self->session),
                      dio_item_get_object (item));
  pick_types (self);
}

static void pick_types (DioViewport *self) {
  set_mode (self, DIO_CURVE_MODE_EDIT);
  self->curves.mode = DIO_CURVE_MODE_TYPES;
  dio_session_begin_picking (self->session, DIO_KIND_RESOURCE, "nap::Entity", type_picked, self);
}

gboolean dio_viewport_guides_picking (DioViewport *self) {
  return self->curves.mode == DIO_CURVE_MODE_TYPES;
}

static void put_crowd (DioViewport *self) {
  DioShownCurve shown;
  if (dio_find_selected_curve (&self->stage, &shown) &&
      dio_put_crowd (self->session, shown.object, shown.space))
    pick_types (self);
}

void dio_curve_tool_finish (DioViewport *self) {
  const gboolean for_crowd = self->curves.for_crowd && self->curves.mode == DIO_CURVE_MODE_EXTEND;
  set_mode (self, DIO_CURVE_MODE_EDIT);
  if (for_crowd)
    put_crowd (self);
}

static gboolean has_group (DioViewport *self, const DioShownCurve *shown) {
  const DioScene *scene = dio_session_get_scene (self->session);
  return dio_object_get_purpose (dio_instance_get_object (scene, shown->user)) == DIO_PURPOSE_CROWD;
}

static void begin_drawing (DioViewport *self, DioCurveMode mode, gboolean for_crowd) {
  dio_session_cancel_picking (self->session);
  dio_viewport_switch (self, "fly", FALSE);
  set_mode (self, mode);
  self->curves.for_crowd = for_crowd;
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
}

static void draw_curve (GSimpleAction *action, GVariant *parameter, gpointer self) {
  begin_drawing (self, DIO_CURVE_MODE_BEGIN, FALSE);
}

static void extend (GSimpleAction *action, GVariant *parameter, gpointer self) {
  begin_drawing (self, DIO_CURVE_MODE_EXTEND, FALSE);
}

/* On the selected curve if that has no crowd yet, and else on a new one. */
static void add_crowd (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  DioShownCurve shown;
  if (dio_find_selected_curve (&self->stage, &shown) && !has_group (self, &shown))
    put_crowd (self);
  else
    begin_drawing (self, DIO_CURVE_MODE_BEGIN, TRUE);
}

static void add_types (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  const DioScene *scene = dio_session_get_scene (self->session);
  DioShownCurve shown;
  if (!dio_find_selected_curve (&self->stage, &shown))
    return;
  dio_session_select (self->session, dio_entity_get_object (scene, shown.space), shown.space);
  pick_types (self);
}

static void type_chosen (DioSession *session, GtkWidget *window, const DioChoice *choice,
                         gpointer user_data) {
  dio_group_add_type (session, dio_get_selected_group (session), choice->object);
}

static void choose_type (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  dio_choose_agent_type (self->session, GTK_WIDGET (self), dio_get_selected_group (self->session),
                         _ ("Add Agent Type"), type_chosen);
}

static void finish (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_curve_tool_finish (self);
}

/* Halfway to the next point; after the last of an open curve, as far again as the one before. */
static void insert_point (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  const guint index = self->curves.point;
  DioShownCurve shown;
  if (!dio_find_selected_curve (&self->stage, &shown) ||
      index >= dio_shown_curve_count_points (&shown))
    return;
  vec3s point, before = DIO_VEC3 (0, 0, 0);
  dio_curve_evaluate (shown.curve, index + 0.5, point.raw, NULL);
  if (index >= dio_curve_get_n_segments (shown.curve)) {
    dio_curve_evaluate (shown.curve, index - 1.0, before.raw, NULL);
    point = glms_vec3_add (point, index > 0 ? glms_vec3_sub (point, before) : GLMS_XUP);
  }
  if (dio_curve_insert_point (self->session, shown.object, index + 1, point.raw))
    self->curves.point = index + 1;
}

/* The one before is selected next, so that a second Delete does not take the whole selection. */
static void delete_point (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  const guint index = self->curves.point;
  if (self->curves.curve == NULL || index == DIO_END)
    return;
  dio_curve_delete_point (self->session, self->curves.curve, index);
  self->curves.point = MAX (index, 1) - 1;
}

static void step_point (GSimpleAction *action, GVariant *way, gpointer user_data) {
  DioViewport *self = user_data;
  DioShownCurve shown;
  const guint length =
      dio_find_selected_curve (&self->stage, &shown) ? dio_shown_curve_count_points (&shown) : 0;
  const gboolean forward = g_str_equal (g_variant_get_string (way, NULL), "next");
  if (length == 0)
    return;
  const guint from = self->curves.point < length ? self->curves.point : forward ? length - 1 : 0;
  self->curves.point = (from + (forward ? 1 : length - 1)) % length;
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  dio_viewport_redraw (self);
}

static void change_smooth (GSimpleAction *action, GVariant *state, gpointer user_data) {
  DioViewport *self = user_data;
  dio_curve_set (self->session, self->curves.curve, "Degree",
                 dio_value_new_int (g_variant_get_boolean (state) ? 3 : 1));
}

static void change_closed (GSimpleAction *action, GVariant *state, gpointer user_data) {
  DioViewport *self = user_data;
  dio_curve_set (self->session, self->curves.curve, "Closed",
                 dio_value_new_bool (g_variant_get_boolean (state)));
}

gboolean dio_curve_tool_take_key (DioViewport *self, guint keyval) {
  const DioCurveTool *tool = &self->curves;
  const gboolean has_point = tool->mode == DIO_CURVE_MODE_EDIT && tool->point != DIO_END;
  if ((keyval == GDK_KEY_Return || keyval == GDK_KEY_KP_Enter) && tool->mode != DIO_CURVE_MODE_EDIT)
    dio_curve_tool_finish (self);
  else if (keyval == GDK_KEY_Escape && (tool->mode != DIO_CURVE_MODE_EDIT || has_point))
    set_mode (self, DIO_CURVE_MODE_EDIT);
  else if (has_point &&
           (keyval == GDK_KEY_Delete || keyval == GDK_KEY_KP_Delete || keyval == GDK_KEY_BackSpace))
    delete_point (NULL, NULL, self);
  else
    return FALSE;
  return TRUE;
}

const char *dio_curve_tool_get_hint (DioViewport *self) {
  switch (self->curves.mode) {
  case DIO_CURVE_MODE_BEGIN:
    return _ ("Click where the curve begins");
  case DIO_CURVE_MODE_EXTEND:
    return _ ("Click to add points, and press Enter when done");
  case DIO_CURVE_MODE_TYPES:
    return _ ("Click each entity or template that the crowd is made of");
  default:
    return self->curves.dragging && self->curves.knob.kind != DIO_KNOB_ARROW
               ? _ ("Shift moves it up and down, and Ctrl snaps")
               : NULL;
  }
}

static void follow_selection (DioViewport *self, const DioShownCurve *shown) {
  DioCurveTool *tool = &self->curves;
  if (dio_stage_is_playing (&self->stage) && tool->mode != DIO_CURVE_MODE_EDIT)
    set_mode (self, DIO_CURVE_MODE_EDIT);
  if (shown->object != tool->curve) {
    /* Undoing the first point takes the curve along, and the drawing starts over. */
    if (tool->mode == DIO_CURVE_MODE_EXTEND)
      tool->mode = tool->curve != NULL && !dio_object_is_alive (tool->curve) ? DIO_CURVE_MODE_BEGIN
                                                                             : DIO_CURVE_MODE_EDIT;
    g_clear_pointer (&tool->curve, dio_object_unref);
    tool->curve = shown->object != NULL ? dio_object_ref (shown->object) : NULL;
    tool->point = DIO_END;
  }
  if (shown->object == NULL || tool->point >= dio_shown_curve_count_points (shown))
    tool->point = DIO_END;
}

/* Of Learn or of another eyedropper, in the bar's place. */
static gboolean has_banner (DioViewport *self) {
  return dio_session_get_learning (self->session) != NULL ||
         (dio_session_is_picking (self->session) && !dio_viewport_guides_picking (self));
}

GtkWidget *dio_viewport_get_curve_bar (DioViewport *self) {
  return self->curves.bar;
}

void dio_curve_tool_update (DioViewport *self) {
  DioCurveTool *tool = &self->curves;
  DioShownCurve shown;
  if (!dio_find_selected_curve (&self->stage, &shown))
    shown = (DioShownCurve){ 0 };
  follow_selection (self, &shown);
  const gboolean free = !dio_stage_is_playing (&self->stage) && !tool->dragging;
  const gboolean editing = shown.object != NULL && tool->mode == DIO_CURVE_MODE_EDIT;
  const DioCurveProperties curve =
      editing ? *dio_curve_get_properties (shown.curve) : (DioCurveProperties){ 0 };
  dio_enable_action (self->actions, "draw-curve", free);
  dio_enable_action (self->actions, "add-crowd", free);
  dio_enable_action (self->actions, "extend-curve", editing);
  dio_enable_action (self->actions, "step-point", editing);
  dio_enable_action (self->actions, "add-types", editing && has_group (self, &shown));
  dio_enable_action (self->actions, "insert-point", editing && tool->point != DIO_END);
  dio_enable_action (self->actions, "delete-point", editing && tool->point != DIO_END);
  dio_enable_action (self->actions, "smooth", editing);
  dio_enable_action (self->actions, "closed", editing);
  dio_viewport_show_state (self, "smooth", g_variant_new_boolean (curve.degree == 3));
  dio_viewport_show_state (self, "closed", g_variant_new_boolean (curve.closed));
  gtk_widget_set_visible (tool->bar,
                          !has_banner (self) && (editing || tool->mode != DIO_CURVE_MODE_EDIT));
  gtk_widget_set_visible (tool->editing, editing);
  gtk_widget_set_visible (tool->add_crowd, !has_group (self, &shown));
  gtk_widget_set_visible (tool->add_types, has_group (self, &shown));
  gtk_widget_set_visible (tool->choose, tool->mode == DIO_CURVE_MODE_TYPES);
  gtk_widget_set_visible (tool->done, tool->mode != DIO_CURVE_MODE_EDIT);
}

static GtkWidget *add_button (GtkWidget *box, GType type, const char *label, const char *name,
                              const char *action) {
  GtkWidget *button = g_object_new (type, "label", label, "action-name", action, "focus-on-click",
                                    FALSE, "has-frame", FALSE, "tooltip-text", name, NULL);
  gtk_box_append (GTK_BOX (box), button);
  return button;
}

static void build_bar (DioViewport *self) {
  DioCurveTool *tool = &self->curves;
  tool->bar = g_object_new (GTK_TYPE_BOX, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_END,
                            "visible", FALSE, "accessible-role", GTK_ACCESSIBLE_ROLE_TOOLBAR,
                            "css-classes", DIO_NAMES ("osd", "curve-bar"), NULL);
  dio_set_accessible_name (tool->bar, _ ("Curve Tools"));
  GtkWidget *box = tool->editing = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  gtk_box_append (GTK_BOX (tool->bar), box);
  add_button (box, GTK_TYPE_BUTTON, _ ("Extend"), _ ("Add Points at the End"),
              "viewport.extend-curve");
  add_button (box, GTK_TYPE_BUTTON, _ ("Insert"), _ ("Insert a Point After the Selected One"),
              "viewport.insert-point");
  add_button (box, GTK_TYPE_BUTTON, _ ("Delete"), _ ("Delete the Selected Point"),
              "viewport.delete-point");
  add_button (box, GTK_TYPE_TOGGLE_BUTTON, _ ("Smooth"), NULL, "viewport.smooth");
  add_button (box, GTK_TYPE_TOGGLE_BUTTON, _ ("Closed"), NULL, "viewport.closed");
  tool->add_crowd = add_button (box, GTK_TYPE_BUTTON, _ ("Add Crowd"), NULL, "viewport.add-crowd");
  tool->add_types = add_button (box, GTK_TYPE_BUTTON, _ ("Pick Types"),
                                _ ("Add Agent Types by Pointing at Them"), "viewport.add-types");
  tool->choose = add_button (tool->bar, GTK_TYPE_BUTTON, _ ("Choose From List…"), NULL,
                             "viewport.choose-type");
  tool->done = add_button (tool->bar, GTK_TYPE_BUTTON, _ ("Done"), NULL, "viewport.finish-curve");
  gtk_overlay_add_overlay (GTK_OVERLAY (self->frame), tool->bar);
}

void dio_curve_tool_init (DioViewport *self) {
  static const GActionEntry entries[] = {
    { "draw-curve", draw_curve },
    { "extend-curve", extend },
    { "finish-curve", finish },
    { "insert-point", insert_point },
    { "delete-point", delete_point },
    { "step-point", step_point, "s" },
    { "smooth", NULL, NULL, "false", change_smooth },
    { "closed", NULL, NULL, "false", change_closed },
    { "add-crowd", add_crowd },
    { "add-types", add_types },
    { "choose-type", choose_type },
  };
  self->curves.point = DIO_END;
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  build_bar (self);
}

void dio_curve_tool_clear (DioViewport *self) {
  if (self->curves.mode == DIO_CURVE_MODE_TYPES)
    dio_session_cancel_picking (self->session);
  g_clear_pointer (&self->curves.curve, dio_object_unref);
}
