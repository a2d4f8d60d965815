/* The action group "viewport". */
#include "viewport/viewport-private.h"

#include "edits/placing-internal.h"
#include "session/editable.h"
#include "session/templates.h"
#include "setup/setup.h"
#include "viewport/arrange.h"
#include "viewport/placing.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MAX_LISTED_CAMERAS 30

static const char *const tool_names[] = { "select", "move", "rotate", "scale", "brush" };

void dio_viewport_show_state (DioViewport *self, const char *action, GVariant *state) {
  g_simple_action_set_state (
      G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->actions), action)), state);
}

gboolean dio_viewport_is_on (DioViewport *self, const char *toggle) {
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), toggle);
  return g_variant_get_boolean (state);
}

void dio_viewport_switch (DioViewport *self, const char *toggle, gboolean on) {
  g_action_group_change_action_state (G_ACTION_GROUP (self->actions), toggle,
                                      g_variant_new_boolean (on));
}

DioTool dio_viewport_get_tool (DioViewport *self) {
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), "tool");
  for (guint tool = 0; tool < G_N_ELEMENTS (tool_names); tool++)
    if (g_str_equal (tool_names[tool], g_variant_get_string (state, NULL)))
      return tool;
  return DIO_TOOL_SELECT;
}

static DioSnap get_snap (DioViewport *self, DioTool tool, gboolean inverted) {
  if (dio_viewport_is_on (self, "snap") == inverted)
    return (DioSnap){ DIO_SNAP_OFF };
  return (DioSnap){ g_settings_get_enum (dio_get_settings (), "snap-to"),
                    gtk_adjustment_get_value (self->steps[tool]) };
}

DioSnap dio_viewport_get_snap (DioViewport *self, DioTool tool) {
  return get_snap (self, tool, (self->pointer.modifiers & GDK_CONTROL_MASK) != 0);
}

DioSnap dio_viewport_get_drop_snap (DioViewport *self) {
  return get_snap (self, DIO_TOOL_MOVE, FALSE);
}

/* Whoever chooses what to snap to wants to snap. */
static void choose_snap_target (GSimpleAction *action, GVariant *target, gpointer self) {
  g_settings_set_value (dio_get_settings (), "snap-to", target);
  dio_viewport_switch (self, "snap", TRUE);
  dio_viewport_redraw (self);
}

/* The target is an axis, and for aligning a side: "x-min". */
static void align (GSimpleAction *action, GVariant *target, gpointer self) {
  const char *name = g_variant_get_string (target, NULL);
  const guint axis = CLAMP (*name - 'x', 0, 2);
  if (g_str_equal (g_action_get_name (G_ACTION (action)), "distribute"))
    dio_distribute_selection (&DIO_VIEWPORT (self)->stage, axis);
  else
    dio_align_selection (&DIO_VIEWPORT (self)->stage, axis,
                         g_str_has_suffix (name, "min")   ? 0
                         : g_str_has_suffix (name, "max") ? 1
                                                          : 0.5f);
}

static void drop_to_floor (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_drop_selection (&DIO_VIEWPORT (self)->stage);
}

static void settle (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_settle_selection (&DIO_VIEWPORT (self)->stage, GTK_WIDGET (gtk_widget_get_root (self)));
}

/* Whoever clicks on a tool wants to use it. */
static void choose_tool (GSimpleAction *action, GVariant *name, gpointer user_data) {
  DioViewport *self = user_data;
  g_simple_action_set_state (action, name);
  if (dio_stage_scene_has_pointer (&self->stage))
    dio_viewport_edit_in_play (self, TRUE);
  dio_stage_set_picture (&self->stage, "");
  dio_viewport_redraw (self);
}

static void change_edit_in_play (GSimpleAction *action, GVariant *state, gpointer self) {
  dio_viewport_edit_in_play (self, g_variant_get_boolean (state));
}

static void switch_input (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_viewport_edit_in_play (self, !DIO_VIEWPORT (self)->stage.edits_in_play);
}

static void change_fly (GSimpleAction *action, GVariant *state, gpointer user_data) {
  DioViewport *self = user_data;
  g_simple_action_set_state (action, state);
  if (g_variant_get_boolean (state))
    gtk_widget_grab_focus (GTK_WIDGET (self->area));
  else
    dio_viewport_stop_flight (self);
}

static void change_orthographic (GSimpleAction *action, GVariant *state, gpointer user_data) {
  DioViewport *self = user_data;
  dio_stage_take_eye (&self->stage)->orthographic = g_variant_get_boolean (state);
  self->stage.flattened = FALSE;
  dio_viewport_redraw (self);
}

static void look_from (GSimpleAction *action, GVariant *name, gpointer user_data) {
  DioViewport *self = user_data;
  const DioSide *side = dio_side_find (g_variant_get_string (name, NULL));
  if (side == NULL)
    return;
  /* The knob in front hides the one behind it, so asking again goes round to that one. */
  const DioView view = dio_stage_get_view (&self->stage);
  const gboolean again = dio_side_of_view (&view) == side && view.orthographic &&
                         g_str_equal (g_action_get_name (G_ACTION (action)), "look-from");
  dio_stage_look_from (&self->stage,
                       glms_vec3_scale (dio_side_get_direction (side), again ? -1 : 1));
  dio_viewport_redraw (self);
}

static void frame_selection (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  g_autoptr (GArray) selected = dio_stage_list_selected (&self->stage, TRUE);
  dio_stage_frame (&self->stage, selected->len > 0 ? selected : NULL);
  dio_viewport_redraw (self);
}

static void frame_all (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  dio_stage_frame (&self->stage, NULL);
  dio_viewport_redraw (self);
}

/* The state is a position among the scene's cameras; anything else is the editor's eye. */
static void change_camera (GSimpleAction *action, GVariant *state, gpointer user_data) {
  DioViewport *self = user_data;
  guint length;
  const DioCamera *cameras = dio_draw_list_get_cameras (dio_stage_get_list (&self->stage), &length);
  const guint index = (guint) g_variant_get_int32 (state);
  dio_stage_set_camera (&self->stage,
                        index < length ? cameras[index].instance : (DioInstance){ 0 });
  dio_viewport_redraw (self);
}

/* The selected camera, or else the main one; NULL if there is none. */
static const DioCamera *choose_camera (DioViewport *self) {
  guint length;
  const DioCamera *cameras = dio_draw_list_get_cameras (dio_stage_get_list (&self->stage), &length);
  const DioScene *scene = dio_stage_get_scene (&self->stage);
  for (guint i = 0; i < length && !dio_stage_is_playing (&self->stage); i++) {
    DioObject *entity = dio_entity_get_object (scene, cameras[i].entity);
    if (dio_session_is_selected (self->session, entity, cameras[i].entity) ||
        dio_session_is_selected (self->session, entity, (DioEntity){ 0 }))
      return &cameras[i];
  }
  return dio_draw_list_get_main_camera (dio_stage_get_list (&self->stage));
}

static void toggle_camera (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  const DioCamera *camera = choose_camera (self);
  const gboolean leave = camera == NULL || DIO_HANDLE_IS_SET (dio_stage_get_camera (&self->stage));
  dio_stage_set_camera (&self->stage, leave ? (DioInstance){ 0 } : camera->instance);
  dio_viewport_redraw (self);
}

static void align_camera (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioViewport *self = user_data;
  const DioCamera *chosen = choose_camera (self);
  if (chosen == NULL)
    return;
  const DioCamera camera = *chosen;
  DioDocument *document = dio_session_get_document (self->session);
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioView view = dio_stage_get_view (&self->stage);
  /* It keeps its scale, which would otherwise change under a scaled parent. */
  const mat4s old = dio_get_world_matrix (scene, camera.entity);
  mat4s world = dio_mat4_from_floats (view.camera);
  for (guint axis = 0; axis < 3; axis++)
    world.col[axis] =
        glms_vec4_scale (world.col[axis], glms_vec3_norm (dio_mat4_get_column (old, axis)));

  g_autoptr (DioPlace) place = dio_entity_get_place (scene, camera.entity);
  if (place == NULL) {
    dio_session_say (self->session, _ ("This camera belongs to an agent, which its crowd places."));
    return;
  }
  g_autoptr (GError) error = NULL;
  dio_document_begin (document, _ ("Align Camera to View"));
  dio_document_end (document, dio_edit_place_world (place, dio_session_get_scope (self->session),
                                                    (const float *) world.raw, &error));
  if (dio_session_report (self->session, error))
    dio_stage_set_camera (&self->stage, camera.instance);
  dio_viewport_redraw (self);
}

static void add (GSimpleAction *action, GVariant *name, gpointer user_data) {
  DioViewport *self = user_data;
  const DioView view = dio_stage_get_view (&self->stage);
  const DioSite site =
      dio_site_at (&self->stage, dio_screen_get_centre (&view), dio_viewport_get_drop_snap (self));
  dio_put_new (self->session, &site, g_variant_get_string (name, NULL));
}

static void show_add_menu (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  gtk_menu_button_popup (DIO_VIEWPORT (user_data)->add_button);
}

static void import (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  dio_viewport_choose_import (user_data);
}

static void list_cameras (GtkMenuButton *button, gpointer user_data) {
  DioViewport *self = user_data;
  guint length;
  const DioCamera *cameras = dio_draw_list_get_cameras (dio_stage_get_list (&self->stage), &length);
  const DioScene *scene = dio_stage_get_scene (&self->stage);
  g_menu_remove_all (self->camera_menu);
  dio_menu_add_number (self->camera_menu, "viewport.camera", -1, _ ("Editor View"));
  for (guint i = 0; i < MIN (length, MAX_LISTED_CAMERAS); i++) {
    g_autofree char *path = dio_entity_get_path (scene, cameras[i].entity);
    dio_menu_add_number (self->camera_menu, "viewport.camera", (int) i, path + 1);
  }
}

static void update_arranging (DioViewport *self) {
  DioSession *session = dio_stage_get_session (&self->stage);
  const gboolean is_free =
      !dio_stage_scene_has_keys (&self->stage) && !dio_session_is_in_gesture (session);
  g_autoptr (GArray) movable = is_free ? dio_list_movable (&self->stage) : NULL;
  const guint count = is_free ? movable->len : 0;
  dio_enable_action (self->actions, "drop-to-floor", count > 0);
  dio_enable_action (self->actions, "settle",
                     count > 0 && !dio_stage_is_playing (&self->stage) &&
                         dio_get_settle_func () != NULL);
  dio_enable_action (self->actions, "align", count > 1);
  dio_enable_action (self->actions, "distribute", count > 2);
  dio_enable_action (
      self->actions, "copies",
      count == 1 && !dio_stage_is_playing (&self->stage) &&
          !DIO_HANDLE_EQUAL (g_array_index (movable, DioEntity, 0), dio_session_get_top (session)));
  g_autoptr (GVariant) target = g_settings_get_value (dio_get_settings (), "snap-to");
  dio_viewport_show_state (self, "snap-to", target);
}

void dio_viewport_update_actions (DioViewport *self) {
  update_arranging (self);
  const gboolean playing = dio_stage_is_playing (&self->stage);
  for (const char *const *name = DIO_NAMES ("add", "add-menu", "import"); *name != NULL; name++)
    dio_enable_action (self->actions, *name, !playing);
  dio_enable_action (self->actions, "switch-input", playing);
  dio_viewport_show_state (self, "edit-in-play", g_variant_new_boolean (self->stage.edits_in_play));

  guint length;
  const DioCamera *cameras = dio_draw_list_get_cameras (dio_stage_get_list (&self->stage), &length);
  int current = -1;
  for (guint i = 0; i < length; i++)
    if (DIO_HANDLE_EQUAL (cameras[i].instance, dio_stage_get_camera (&self->stage)))
      current = (int) i;
  dio_viewport_show_state (self, "camera", g_variant_new_int32 (current));
  dio_viewport_show_state (self, "through-camera", g_variant_new_boolean (current >= 0));
  dio_enable_action (self->actions, "through-camera", length > 0);
  dio_enable_action (self->actions, "align-camera", length > 0 && !playing);
  dio_enable_action (self->actions, "fly", !playing || self->stage.edits_in_play);
  dio_viewport_show_state (self, "orthographic",
                           g_variant_new_boolean (dio_stage_get_view (&self->stage).orthographic));
}

void dio_viewport_add_actions (DioViewport *self) {
  static const GActionEntry entries[] = {
    { "tool", choose_tool, "s", "'move'" },
    { "edit-in-play", NULL, "b", "false", change_edit_in_play },
    { "switch-input", switch_input },
    { "local-axes", NULL, NULL, "false" },
    { "snap", NULL, NULL, "false" },
    { "snap-to", choose_snap_target, "s", "'grid'" },
    { "align", align, "s" },
    { "distribute", align, "s" },
    { "drop-to-floor", drop_to_floor },
    { "settle", settle },
    { "fly", NULL, NULL, "false", change_fly },
    { "orthographic", NULL, NULL, "false", change_orthographic },
    { "camera", NULL, "i", "-1", change_camera },
    { "through-camera", toggle_camera, NULL, "false" },
    { "align-camera", align_camera },
    { "side", look_from, "s" },
    { "look-from", look_from, "s" },
    { "frame-selection", frame_selection },
    { "frame-all", frame_all },
    { "add", add, "s" },
    { "add-menu", show_add_menu },
    { "import", import },
  };
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), entries, G_N_ELEMENTS (entries),
                                   self);
  for (const char *const *key =
           DIO_NAMES ("show-grid", "show-icons", "show-links", "show-stats", "show-scenery");
       *key != NULL; key++) {
    g_autoptr (GAction) toggle = g_settings_create_action (dio_get_settings (), *key);
    g_action_map_add_action (G_ACTION_MAP (self->actions), toggle);
  }
  g_signal_connect_object (self->actions, "action-state-changed", G_CALLBACK (dio_viewport_redraw),
                           self, G_CONNECT_SWAPPED);
  gtk_widget_insert_action_group (GTK_WIDGET (self), "viewport", G_ACTION_GROUP (self->actions));
  gtk_menu_button_set_create_popup_func (self->view_button, list_cameras, self, NULL);
}
