/* Buttons in the viewport: selecting, dragging a gizmo or a handle, the eyedropper, and steering
 * the view. */
#include "viewport/viewport-private.h"

#include "commands/commands.h"
#include "viewport/picking.h"

#define CLICK_SLOP 4.0f /* Pixels that a click may wander. */

static DioSession *get_session (const DioViewport *self) {
  return dio_stage_get_session (&self->stage);
}

static DioSelectMode get_select_mode (const DioMouse *pointer) {
  if (pointer->modifiers & GDK_CONTROL_MASK)
    return DIO_SELECT_TOGGLE;
  return pointer->modifiers & GDK_SHIFT_MASK ? DIO_SELECT_ADD : DIO_SELECT_REPLACE;
}

static gboolean is_selected (DioViewport *self, DioEntity entity) {
  return dio_session_is_selected (
      get_session (self), dio_entity_get_object (dio_stage_get_scene (&self->stage), entity),
      entity);
}

/* A double click goes to the very part. Its first click has dealt with the whole. */
static gboolean select_part (DioViewport *self) {
  const DioScene *scene = dio_stage_get_scene (&self->stage);
  g_autoptr (GArray) found =
      dio_pick_parts_at (&self->stage, dio_viewport_get_markers (self), self->pointer.start);
  if (found->len == 0)
    return FALSE;
  const DioEntity part = g_array_index (found, DioEntity, 0);
  const DioSelectMode mode = MIN (get_select_mode (&self->pointer), DIO_SELECT_ADD);
  for (DioEntity at = dio_entity_get_parent (scene, part);
       mode == DIO_SELECT_ADD && dio_entity_get_object (scene, at) != NULL;
       at = dio_entity_get_parent (scene, at))
    if (is_selected (self, at))
      dio_select_entities (get_session (self), &at, 1, DIO_SELECT_TOGGLE);
  dio_select_entities (get_session (self), &part, 1, mode);
  return TRUE;
}

/* A second click on the same spot goes to what lies behind the selected thing. */
static void select_at_click (DioViewport *self) {
  DioMouse *pointer = &self->pointer;
  if (pointer->is_double && select_part (self))
    return;
  const DioSelectMode mode = get_select_mode (pointer);
  g_autoptr (GArray) found =
      dio_pick_at (&self->stage, dio_viewport_get_markers (self), pointer->start);
  const DioEntity *entities = (const DioEntity *) found->data;
  guint chosen = 0;
  if (mode != DIO_SELECT_TOGGLE &&
      glms_vec2_distance (pointer->start, pointer->last_click) <= CLICK_SLOP)
    for (guint i = 0; i < found->len; i++)
      if (is_selected (self, entities[i]))
        chosen = (i + 1) % found->len;
  pointer->last_click = pointer->start;
  self->curves.point = DIO_END;
  /* A curve is drawn over everything, but yields to the agents that stand on it. */
  const gboolean on_agent =
      found->len > 0 && dio_entity_is_spawned (dio_stage_get_scene (&self->stage), entities[0]);
  if (mode == DIO_SELECT_REPLACE && !on_agent && !dio_stage_is_playing (&self->stage) &&
      dio_curve_tool_select (self))
    return;
  if (found->len > 0)
    dio_select_entities (get_session (self), &entities[chosen], 1, mode);
  else if (mode == DIO_SELECT_REPLACE)
    dio_select_entities (get_session (self), NULL, 0, mode);
}

static void select_in_box (DioViewport *self) {
  const DioMouse *pointer = &self->pointer;
  g_autoptr (GArray) found = dio_pick_in_box (&self->stage, dio_viewport_get_markers (self),
                                              pointer->start, pointer->position);
  dio_select_entities (get_session (self), (const DioEntity *) found->data, found->len,
                       MIN (get_select_mode (pointer), DIO_SELECT_ADD));
}

static void show_context_menu (DioViewport *self) {
  const vec2s at = self->pointer.start;
  g_autoptr (GArray) found = dio_pick_at (&self->stage, dio_viewport_get_markers (self), at);
  const DioEntity *entities = (const DioEntity *) found->data;
  if (found->len > 0 && !is_selected (self, entities[0]))
    dio_select_entities (get_session (self), entities, 1, DIO_SELECT_REPLACE);
  graphene_point_t point;
  if (gtk_widget_compute_point (GTK_WIDGET (self->area), GTK_WIDGET (self),
                                &GRAPHENE_POINT_INIT (at.x, at.y), &point))
    dio_commands_popup_menu (get_session (self), GTK_WIDGET (self), point.x, point.y);
}

static void offer_to_eyedropper (DioViewport *self) {
  const DioEntity entity =
      dio_pick_link_target (&self->stage, dio_viewport_get_markers (self), self->pointer.position);
  if (DIO_HANDLE_IS_SET (entity))
    dio_session_offer_pick (get_session (self),
                            dio_entity_get_object (dio_stage_get_scene (&self->stage), entity),
                            entity);
}

void dio_viewport_update_cursor (DioViewport *self) {
  const DioMouse *pointer = &self->pointer;
  const gboolean aims = dio_session_is_picking (get_session (self)) ||
                        self->curves.mode != DIO_CURVE_MODE_EDIT || dio_brush_is_ready (self);
  const char *name = NULL;
  if (pointer->moved && (pointer->kind == DIO_DRAG_GIZMO || pointer->kind == DIO_DRAG_HANDLE ||
                         self->curves.dragging || pointer->kind >= DIO_DRAG_ORBIT))
    name = "grabbing";
  else if (self->curves.knob.kind != DIO_KNOB_NONE ||
           DIO_HANDLE_IS_SET (pointer->handle.instance) ||
           (!aims && pointer->grip != DIO_GRIP_NONE))
    name = "grab";
  else if (aims)
    name = "crosshair";
  GdkCursor *cursor = gtk_widget_get_cursor (GTK_WIDGET (self->area));
  if (g_strcmp0 (name, cursor != NULL ? gdk_cursor_get_name (cursor) : NULL) != 0)
    gtk_widget_set_cursor_from_name (GTK_WIDGET (self->area), name);
}

static void update_hover (DioViewport *self) {
  DioMouse *pointer = &self->pointer;
  DioGizmo gizmo;
  DioGrip grip = DIO_GRIP_NONE;
  DioEntity hovered = { 0 };
  const gboolean was_on_vertex = pointer->on_vertex;
  pointer->on_vertex = FALSE;
  dio_curve_tool_hover (self);
  if (pointer->inside && self->curves.knob.kind == DIO_KNOB_NONE &&
      dio_viewport_get_gizmo (self, &gizmo)) {
    const DioView view = dio_stage_get_view (&self->stage);
    grip = dio_gizmo_find_grip (&gizmo, &view, pointer->position);
    pointer->on_vertex = grip == DIO_GRIP_NONE && gizmo.tool == DIO_TOOL_MOVE &&
                         dio_viewport_get_drop_snap (self).target == DIO_SNAP_VERTEX &&
                         dio_pick_own_vertex (&self->stage, pointer->position, &pointer->vertex);
    if (pointer->on_vertex)
      grip = DIO_GRIP_VIEW;
  } else if (pointer->inside && dio_session_is_picking (get_session (self))) {
    hovered =
        dio_pick_link_target (&self->stage, dio_viewport_get_markers (self), pointer->position);
  }
  /* Of a small shape, the handles would cover the gizmo's center. */
  DioShownHandle handle = { 0 };
  if (pointer->inside && self->curves.knob.kind == DIO_KNOB_NONE && grip != DIO_GRIP_VIEW &&
      dio_viewport_has_handles (self))
    handle = dio_find_handle (&self->stage, pointer->position);
  if (DIO_HANDLE_IS_SET (handle.instance))
    grip = DIO_GRIP_NONE;
  if (!DIO_HANDLE_EQUAL (handle.instance, pointer->handle.instance) ||
      handle.index != pointer->handle.index || grip != pointer->grip || was_on_vertex ||
      pointer->on_vertex || dio_brush_is_ready (self))
    gtk_widget_queue_draw (self->overlay);
  if (!DIO_HANDLE_EQUAL (hovered, pointer->hovered))
    dio_viewport_redraw (self);
  pointer->grip = grip;
  pointer->handle = handle;
  pointer->hovered = hovered;
  dio_viewport_update_cursor (self);
}

static void hover (DioViewport *self, double x, double y) {
  self->pointer.inside = TRUE;
  if (self->pointer.kind != DIO_DRAG_NONE)
    return;
  self->pointer.position = DIO_VEC2 (x, y);
  update_hover (self);
}

static void leave (DioViewport *self) {
  self->pointer.inside = FALSE;
  if (self->pointer.kind == DIO_DRAG_NONE && self->area != NULL)
    update_hover (self);
}

static DioDragKind choose_drag (DioViewport *self, guint button) {
  const GdkModifierType modifiers = self->pointer.modifiers;
  if ((button != GDK_BUTTON_PRIMARY || (modifiers & GDK_ALT_MASK)) &&
      !dio_viewport_can_navigate (self))
    return DIO_DRAG_NONE;
  if (button == GDK_BUTTON_SECONDARY)
    return modifiers & GDK_ALT_MASK ? DIO_DRAG_DOLLY : DIO_DRAG_LOOK;
  if (button == GDK_BUTTON_MIDDLE && (modifiers & GDK_ALT_MASK))
    return DIO_DRAG_PAN;
  if (button == GDK_BUTTON_MIDDLE || (modifiers & GDK_ALT_MASK))
    return modifiers & GDK_SHIFT_MASK     ? DIO_DRAG_PAN
           : modifiers & GDK_CONTROL_MASK ? DIO_DRAG_DOLLY
                                          : DIO_DRAG_ORBIT;
  if (button != GDK_BUTTON_PRIMARY || !dio_stage_has_tools (&self->stage))
    return DIO_DRAG_NONE;
  if (dio_viewport_is_on (self, "fly"))
    return DIO_DRAG_LOOK;
  if (dio_session_is_picking (get_session (self)))
    return DIO_DRAG_EYEDROPPER;
  if (!dio_stage_is_playing (&self->stage) && dio_curve_tool_takes_press (self))
    return DIO_DRAG_CURVE;
  if (dio_brush_is_ready (self))
    return DIO_DRAG_BRUSH;
  if (DIO_HANDLE_IS_SET (self->pointer.handle.instance))
    return DIO_DRAG_HANDLE;
  return self->pointer.grip != DIO_GRIP_NONE ? DIO_DRAG_GIZMO : DIO_DRAG_SELECT;
}

static void press (DioViewport *self, double x, double y, GtkGestureSingle *gesture) {
  DioMouse *pointer = &self->pointer;
  dio_viewport_cancel_drag (self);
  hover (self, x, y);
  self->stage.untouched = FALSE;
  pointer->start = pointer->position;
  pointer->modifiers =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  pointer->kind = choose_drag (self, gtk_gesture_single_get_current_button (gesture));
  const guint32 time = gtk_event_controller_get_current_event_time (GTK_EVENT_CONTROLLER (gesture));
  int longest = 0;
  g_object_get (gtk_widget_get_settings (GTK_WIDGET (self)), "gtk-double-click-time", &longest,
                NULL);
  pointer->is_double = time - pointer->press_time < (guint32) longest &&
                       glms_vec2_distance (pointer->start, pointer->last_click) <= CLICK_SLOP;
  pointer->press_time = time;
  if (pointer->kind == DIO_DRAG_BRUSH)
    pointer->stroke = dio_brush_begin_stroke (self);
}

static double get_snap_step (DioViewport *self, DioTool tool) {
  return dio_viewport_get_snap (self, tool).step;
}

static void drag_gizmo (DioViewport *self) {
  DioMouse *pointer = &self->pointer;
  if (pointer->manipulation == NULL) {
    DioGizmo gizmo;
    if (!dio_viewport_get_gizmo (self, &gizmo))
      return;
    const DioView view = dio_stage_get_view (&self->stage);
    if (pointer->on_vertex) {
      gizmo.origin = pointer->vertex;
      gizmo.lead = glms_vec3_zero ();
    }
    DioGizmoDrag drag;
    dio_gizmo_drag_begin (&drag, &gizmo, &view, pointer->grip, pointer->start);
    pointer->manipulation = dio_manipulation_begin (&self->stage, &drag);
  }
  const DioTool tool = dio_manipulation_get_drag (pointer->manipulation)->gizmo.tool;
  dio_manipulation_update (pointer->manipulation, pointer->position,
                           dio_viewport_get_snap (self, tool));
  dio_viewport_redraw (self);
}

static void drag_handle (DioViewport *self) {
  DioMouse *pointer = &self->pointer;
  if (pointer->handle_drag == NULL)
    pointer->handle_drag = dio_handle_drag_begin (&self->stage, &pointer->handle, pointer->start);
  if (pointer->handle_drag == NULL)
    return;
  const DioTool tool =
      dio_handle_drag_turns (pointer->handle_drag) ? DIO_TOOL_ROTATE : DIO_TOOL_MOVE;
  dio_handle_drag_update (pointer->handle_drag, pointer->position,
                          dio_viewport_get_snap (self, tool));
  dio_viewport_redraw (self);
}

static void drag (DioViewport *self, double dx, double dy, GtkEventController *gesture) {
  DioMouse *pointer = &self->pointer;
  const vec2s position = glms_vec2_add (pointer->start, DIO_VEC2 (dx, dy));
  if (pointer->kind == DIO_DRAG_NONE || (!pointer->moved && hypot (dx, dy) < CLICK_SLOP))
    return;
  const vec2s way = glms_vec2_sub (position, pointer->position);
  pointer->moved = TRUE;
  pointer->position = position;
  pointer->modifiers = gtk_event_controller_get_current_event_state (gesture);
  if (pointer->kind == DIO_DRAG_GIZMO)
    drag_gizmo (self);
  else if (pointer->kind == DIO_DRAG_HANDLE)
    drag_handle (self);
  else if (pointer->kind == DIO_DRAG_CURVE)
    dio_curve_tool_drag (self, get_snap_step (self, DIO_TOOL_MOVE),
                         get_snap_step (self, DIO_TOOL_ROTATE));
  else if (pointer->stroke != NULL)
    dio_stroke_continue (pointer->stroke, position);
  else if (pointer->kind >= DIO_DRAG_ORBIT)
    dio_viewport_navigate (self, pointer->kind, way);
  else
    gtk_widget_queue_draw (self->overlay);
}

/* Under Wayland GTK 4.8 swaps the middle and the right button in the state of a motion, at which
 * the gesture would give up. So such a motion goes past it. */
static gboolean drag_past_gesture (GtkEventController *controller, GdkEvent *event,
                                   GtkGestureSingle *gesture) {
  const guint button = gtk_gesture_single_get_current_button (gesture);
  const GdkModifierType held =
      gdk_event_get_modifier_state (event) & (GDK_BUTTON2_MASK | GDK_BUTTON3_MASK);
  if (gdk_event_get_event_type (event) != GDK_MOTION_NOTIFY ||
      !((button == GDK_BUTTON_MIDDLE && held == GDK_BUTTON3_MASK) ||
        (button == GDK_BUTTON_SECONDARY && held == GDK_BUTTON2_MASK)))
    return GDK_EVENT_PROPAGATE;
  GtkWidget *area = gtk_event_controller_get_widget (controller);
  DioViewport *self = DIO_VIEWPORT (gtk_widget_get_ancestor (area, DIO_TYPE_VIEWPORT));
  GtkNative *native = gtk_widget_get_native (area);
  double x, y, left, top;
  gdk_event_get_position (event, &x, &y);
  gtk_native_get_surface_transform (native, &left, &top);
  graphene_point_t at;
  if (gtk_widget_compute_point (GTK_WIDGET (native), area, &GRAPHENE_POINT_INIT (x - left, y - top),
                                &at))
    drag (self, at.x - self->pointer.start.x, at.y - self->pointer.start.y, controller);
  return GDK_EVENT_STOP;
}

static void end_drag (DioViewport *self, gboolean keep) {
  DioMouse *pointer = &self->pointer;
  DioManipulation *manipulation = g_steal_pointer (&pointer->manipulation);
  DioHandleDrag *handle_drag = g_steal_pointer (&pointer->handle_drag);
  DioStroke *stroke = g_steal_pointer (&pointer->stroke);
  if (pointer->kind == DIO_DRAG_LOOK && !dio_viewport_is_on (self, "fly"))
    dio_viewport_stop_flight (self);
  if (pointer->moved)
    pointer->last_click = DIO_VEC2 (-INFINITY, -INFINITY);
  pointer->kind = DIO_DRAG_NONE;
  pointer->moved = FALSE;
  if (manipulation != NULL)
    dio_manipulation_end (manipulation, keep);
  if (handle_drag != NULL)
    dio_handle_drag_end (handle_drag, keep);
  if (stroke != NULL)
    dio_stroke_end (stroke, keep);
  dio_curve_tool_end_drag (self, keep);
}

void dio_viewport_cancel_drag (DioViewport *self) {
  if (self->pointer.kind == DIO_DRAG_NONE)
    return;
  end_drag (self, FALSE);
  dio_viewport_redraw (self);
}

static void release (DioViewport *self, double dx, double dy, GtkGestureSingle *gesture) {
  const DioDragKind kind = self->pointer.kind;
  const gboolean moved = self->pointer.moved;
  if (kind == DIO_DRAG_NONE)
    return;
  /* The gesture also ends when another button interrupts it, which takes a gizmo's drag back. */
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  if (event == NULL || gdk_event_get_event_type (event) == GDK_BUTTON_PRESS) {
    dio_viewport_cancel_drag (self);
    return;
  }
  end_drag (self, TRUE);
  if (kind == DIO_DRAG_EYEDROPPER)
    offer_to_eyedropper (self);
  else if (kind == DIO_DRAG_CURVE && (!moved || self->curves.knob.kind == DIO_KNOB_NONE))
    dio_curve_tool_click (self, get_snap_step (self, DIO_TOOL_MOVE));
  else if (kind == DIO_DRAG_SELECT && moved)
    select_in_box (self);
  else if (kind <= DIO_DRAG_GIZMO && !moved)
    select_at_click (self);
  else if (kind == DIO_DRAG_LOOK && !moved && !dio_viewport_is_on (self, "fly") &&
           !dio_stage_scene_has_pointer (&self->stage) &&
           !dio_session_is_picking (get_session (self)))
    show_context_menu (self);
  update_hover (self);
  dio_viewport_redraw (self);
}

static void follow_control_key (DioViewport *self, guint keyval, gboolean down) {
  DioMouse *pointer = &self->pointer;
  if ((pointer->manipulation == NULL && pointer->handle_drag == NULL) ||
      (keyval != GDK_KEY_Control_L && keyval != GDK_KEY_Control_R))
    return;
  pointer->modifiers = down ? GDK_CONTROL_MASK : 0;
  (pointer->handle_drag != NULL ? drag_handle : drag_gizmo) (self);
}

static gboolean key_pressed (DioViewport *self, guint keyval, guint code,
                             GdkModifierType modifiers) {
  const DioDragKind kind = self->pointer.kind;
  if (kind == DIO_DRAG_NONE &&
      (dio_curve_tool_take_key (self, keyval) || dio_brush_take_key (self, keyval, modifiers)))
    return GDK_EVENT_STOP;
  if (kind == DIO_DRAG_NONE || kind >= DIO_DRAG_EYEDROPPER) {
    if (keyval != GDK_KEY_Escape || !dio_viewport_is_on (self, "fly"))
      return GDK_EVENT_PROPAGATE;
    dio_viewport_switch (self, "fly", FALSE);
  } else if (keyval == GDK_KEY_Escape) {
    dio_viewport_cancel_drag (self);
  } else {
    follow_control_key (self, keyval, TRUE);
  }
  /* No command may edit in the middle of a drag. */
  return GDK_EVENT_STOP;
}

static void key_released (DioViewport *self, guint keyval) {
  follow_control_key (self, keyval, FALSE);
}

void dio_viewport_add_pointer (DioViewport *self) {
  GtkEventController *buttons = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (buttons), 0);
  g_object_connect (buttons, "swapped-object-signal::drag-begin", press, self,
                    "swapped-object-signal::drag-update", drag, self,
                    "swapped-object-signal::drag-end", release, self,
                    "swapped-object-signal::cancel", dio_viewport_cancel_drag, self, NULL);
  g_object_connect (motion, "swapped-object-signal::enter", hover, self,
                    "swapped-object-signal::motion", hover, self, "swapped-object-signal::leave",
                    leave, self, NULL);
  g_object_connect (keys, "swapped-object-signal::key-pressed", key_pressed, self,
                    "swapped-object-signal::key-released", key_released, self, NULL);
  GtkEventController *bypass = gtk_event_controller_legacy_new ();
  gtk_event_controller_set_propagation_phase (bypass, GTK_PHASE_CAPTURE);
  g_signal_connect (bypass, "event", G_CALLBACK (drag_past_gesture), buttons);
  gtk_widget_add_controller (GTK_WIDGET (self->area), bypass);
  gtk_widget_add_controller (GTK_WIDGET (self->area), buttons);
  gtk_widget_add_controller (GTK_WIDGET (self->area), motion);
  gtk_widget_add_controller (GTK_WIDGET (self->area), keys);
  self->pointer.last_click = DIO_VEC2 (-INFINITY, -INFINITY);
}
