/* What clicks and drags do to a curve, and to the arrow of an agent. */
#include "viewport/viewport-private.h"

#include "commands/crowd.h"
#include "commands/curve-edits.h"
#include "viewport/picking.h"

#define KNOB_REACH 9.0f /* Pixels. */
/* The sine of the angle below which a plane is seen too flatly to drag in. */
#define GRAZING 0.08f

void dio_curve_tool_hover (DioViewport *self) {
  DioCurveTool *tool = &self->curves;
  const DioView view = dio_stage_get_view (&self->stage);
  g_autoptr (GArray) knobs = dio_list_knobs (self, &view);
  DioKnob nearest = { 0 };
  float least = KNOB_REACH;
  for (guint i = 0; self->pointer.inside && i < knobs->len; i++) {
    const DioKnob *knob = &g_array_index (knobs, DioKnob, i);
    const float distance = glms_vec2_distance (knob->pixel, self->pointer.position);
    if (distance <= least) {
      least = distance;
      nearest = *knob;
    }
  }
  if (nearest.kind != tool->knob.kind || nearest.index != tool->knob.index ||
      tool->mode == DIO_CURVE_MODE_EXTEND)
    gtk_widget_queue_draw (self->overlay);
  tool->knob = nearest;
}

gboolean dio_curve_tool_takes_press (DioViewport *self) {
  return self->curves.mode != DIO_CURVE_MODE_EDIT || self->curves.knob.kind != DIO_KNOB_NONE;
}

/* Into the curve's space, with no more digits than the pointer could mean. */
static vec3s to_curve_point (DioViewport *self, DioEntity space, vec3s world, double step) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioView view = dio_stage_get_view (&self->stage);
  const vec3s pixel = glms_vec3_fill (dio_view_get_pixel_size (&view, world.raw) / 2);
  if (step == 0)
    step = dio_decimal_step (glms_vec3_norm (dio_bring_into_space (scene, space, pixel, 0)));
  vec3s point = dio_bring_into_space (scene, space, world, 1);
  for (guint axis = 0; axis < 3; axis++)
    point.raw[axis] = dio_round_to_step (point.raw[axis], step);
  return point;
}

static void draw_point (DioViewport *self, double step) {
  DioCurveTool *tool = &self->curves;
  const vec3s spot = dio_pick_ground (&self->stage, self->pointer.position).point;
  DioShownCurve shown;
  if (tool->mode == DIO_CURVE_MODE_EXTEND && dio_find_selected_curve (&self->stage, &shown)) {
    dio_curve_insert_point (self->session, shown.object, dio_shown_curve_count_points (&shown),
                            to_curve_point (self, shown.space, spot, step).raw);
    return;
  }
  const DioEntity world = dio_scene_get_root (dio_session_get_scene (self->session));
  dio_put_curve (self->session, to_curve_point (self, world, spot, step).raw);
  g_clear_pointer (&tool->curve, dio_object_unref);
  if (dio_find_selected_curve (&self->stage, &shown)) {
    tool->curve = dio_object_ref (shown.object);
    tool->mode = DIO_CURVE_MODE_EXTEND;
  }
}

void dio_curve_tool_click (DioViewport *self, double move_step) {
  DioCurveTool *tool = &self->curves;
  const DioKnob knob = tool->knob;
  DioShownCurve shown;
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  if (knob.kind == DIO_KNOB_NONE) {
    draw_point (self, move_step);
  } else if (knob.kind == DIO_KNOB_ARROW || !dio_find_selected_curve (&self->stage, &shown)) {
    return;
  } else if (tool->mode == DIO_CURVE_MODE_EXTEND) {
    /* On the first point it closes the curve. On the last, as in a double click, it only ends. */
    if (knob.index == 0 && dio_shown_curve_count_points (&shown) > 2)
      dio_curve_set (self->session, shown.object, "Closed", dio_value_new_bool (TRUE));
    dio_curve_tool_finish (self);
  } else if (knob.kind == DIO_KNOB_POINT) {
    tool->point = knob.index;
  } else if (dio_curve_insert_point (self->session, shown.object, knob.index + 1,
                                     to_curve_point (self, shown.space, knob.position, 0).raw)) {
    tool->point = knob.index + 1;
  }
}

/* Where the knob is now: it stays level with the grid, or with Shift moves straight away from it.
 */
static gboolean follow_pointer (DioViewport *self, vec3s normal, gboolean along_normal,
                                vec3s *position) {
  const DioView view = dio_stage_get_view (&self->stage);
  const DioKnob *knob = &self->curves.knob;
  const vec2s way = glms_vec2_sub (self->pointer.position, self->pointer.start);
  const DioLine ray = dio_screen_get_ray (&view, glms_vec2_add (knob->pixel, way));
  float distance = 0;
  if (along_normal && dio_ray_approach_line (ray, (DioLine){ knob->position, normal }, &distance)) {
    *position = dio_vec3_along (knob->position, normal, distance);
    return TRUE;
  }
  if (fabsf (glms_vec3_dot (dio_screen_get_sight (&view, knob->position), normal)) < GRAZING)
    normal = dio_screen_get_forward (&view);
  return !along_normal && dio_ray_meet_plane (ray, knob->position, normal, position);
}

static gboolean drag_point (DioViewport *self, double step) {
  DioCurveTool *tool = &self->curves;
  DioShownCurve shown;
  vec3s world;
  if (!dio_find_selected_curve (&self->stage, &shown) ||
      !follow_pointer (self, dio_vec3_axis (dio_stage_get_grid_axis (&self->stage)),
                       (self->pointer.modifiers & GDK_SHIFT_MASK) != 0, &world))
    return TRUE;
  const DioScene *scene = dio_session_get_scene (self->session);
  vec3s point = to_curve_point (self, shown.space, world, step);
  /* An axis along which it did not move keeps its number, whatever the step. */
  const vec3s way =
      dio_bring_into_space (scene, shown.space, glms_vec3_sub (world, tool->knob.position), 0);
  for (guint axis = 0; axis < 3; axis++)
    if (fabsf (way.raw[axis]) <= 1e-4f * glms_vec3_norm (way))
      point.raw[axis] = tool->before.raw[axis];
  const gboolean inserts = tool->knob.kind == DIO_KNOB_MIDDLE;
  tool->point = tool->knob.index + inserts;
  dio_document_rewind_gesture (dio_session_get_document (self->session));
  return (inserts ? dio_curve_insert_point : dio_curve_move_point) (self->session, shown.object,
                                                                    tool->point, point.raw);
}

static gboolean drag_arrow (DioViewport *self, double degrees) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioEntity entity = dio_get_selected_agent (self->session);
  const DioEntity space = dio_entity_get_parent (scene, entity);
  const DioAgent *agent = dio_agent_inspect (scene, entity, NULL);
  if (agent == NULL)
    return FALSE;
  const vec3s up = glms_vec3_normalize (dio_vec3_from_floats (agent->description.up));
  const mat4s world = dio_get_world_matrix (scene, space);
  vec3s tip, first, second;
  if (!follow_pointer (self, glms_vec3_normalize (glms_mat4_mulv3 (world, up, 0)), FALSE, &tip))
    return TRUE;
  const vec3s way = dio_bring_into_space (
      scene, space, glms_vec3_sub (tip, dio_locate_entity (scene, entity)), 0);
  dio_vec3_span_plane (up, &first, &second);
  const float angle = glm_rad (
      dio_round_to_step (glm_deg (atan2f (glms_vec3_dot (way, second), glms_vec3_dot (way, first))),
                         degrees > 0 ? degrees : 1));
  vec3s direction = dio_vec3_along (glms_vec3_scale (first, cosf (angle)), second, sinf (angle));
  for (guint axis = 0; axis < 3; axis++)
    direction.raw[axis] = dio_round_to_step (direction.raw[axis], 0.0001);
  g_autoptr (GError) error = NULL;
  dio_document_rewind_gesture (dio_session_get_document (self->session));
  dio_edit_override_agent_directions (scene, &entity, 1, direction.raw, &error);
  return dio_session_report (self->session, error);
}

static void begin_drag (DioViewport *self) {
  DioCurveTool *tool = &self->curves;
  DioShownCurve shown;
  if (tool->knob.kind != DIO_KNOB_ARROW && dio_find_selected_curve (&self->stage, &shown))
    dio_curve_evaluate (shown.curve, tool->knob.index + (tool->knob.kind == DIO_KNOB_MIDDLE) * 0.5,
                        tool->before.raw, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  dio_document_begin_gesture (dio_session_get_document (self->session));
  tool->dragging = TRUE;
}

void dio_curve_tool_drag (DioViewport *self, double move_step, double rotate_step) {
  DioCurveTool *tool = &self->curves;
  if (tool->knob.kind == DIO_KNOB_NONE)
    return;
  if (!tool->dragging)
    begin_drag (self);
  if (tool->knob.kind == DIO_KNOB_ARROW ? drag_arrow (self, rotate_step)
                                        : drag_point (self, move_step))
    dio_viewport_redraw (self);
  else
    dio_viewport_cancel_drag (self);
}

void dio_curve_tool_end_drag (DioViewport *self, gboolean keep) {
  if (!self->curves.dragging)
    return;
  self->curves.dragging = FALSE;
  if (!keep)
    self->curves.point = DIO_END;
  dio_document_end_gesture (dio_session_get_document (self->session), keep);
}

gboolean dio_curve_tool_select (DioViewport *self) {
  DioShownCurve shown;
  if (dio_viewport_get_markers (self) == NULL ||
      !dio_find_curve_at (&self->stage, self->pointer.position, &shown))
    return FALSE;
  dio_session_select (self->session, shown.object, (DioEntity){ 0 });
  return TRUE;
}
