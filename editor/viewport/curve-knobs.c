/* Where the knobs of a curve and of an agent are, and how they and the curves look. */
#include "viewport/viewport-private.h"

#include "commands/crowd.h"

#define MAX_KNOBS 1000
#define ARROW_PIXELS 64.0f
#define MIDDLE_ROOM 44.0f /* A segment that is shorter on the screen has no knob in its middle. */
#define COLOR_CURVE ((GdkRGBA){ 0.55f, 0.82f, 1.0f, 0.9f })

static gboolean place_knob (const DioView *view, DioKnob *knob) {
  return dio_screen_project (view, knob->position, &knob->pixel) && knob->pixel.x >= 0 &&
         knob->pixel.y >= 0 && knob->pixel.x <= view->width && knob->pixel.y <= view->height;
}

static void add_curve_knobs (GArray *knobs, DioViewport *self, const DioView *view,
                             const DioShownCurve *shown) {
  const DioScene *scene = dio_session_get_scene (self->session);
  /* While an agent is selected, a click on the curve is more likely meant for another. */
  const gboolean has_middles = self->curves.mode == DIO_CURVE_MODE_EDIT &&
                               !DIO_HANDLE_IS_SET (dio_get_selected_agent (self->session));
  for (guint i = 0; i < dio_shown_curve_count_points (shown) && knobs->len < MAX_KNOBS; i++) {
    DioKnob point = { DIO_KNOB_POINT, i, dio_shown_curve_locate (scene, shown, i) };
    DioKnob middle = { DIO_KNOB_MIDDLE, i, dio_shown_curve_locate (scene, shown, i + 0.5) };
    if (place_knob (view, &point))
      g_array_append_val (knobs, point);
    if (has_middles && i < dio_curve_get_n_segments (shown->curve) && place_knob (view, &middle) &&
        glms_vec2_distance (point.pixel, middle.pixel) > MIDDLE_ROOM / 2)
      g_array_append_val (knobs, middle);
  }
}

static void add_arrow (GArray *knobs, DioViewport *self, const DioView *view) {
  const DioScene *scene = dio_session_get_scene (self->session);
  const DioEntity entity = dio_get_selected_agent (self->session);
  DioAgentOverrides overrides;
  const DioAgent *agent = dio_agent_inspect (scene, entity, &overrides);
  if (!overrides.has_overrides || dio_session_get_effective_marks (self->session, entity) != 0)
    return;
  const mat4s space = dio_get_world_matrix (scene, dio_entity_get_parent (scene, entity));
  const vec3s origin = dio_locate_entity (scene, entity);
  const vec3s direction = glms_vec3_normalize (
      glms_mat4_mulv3 (space, dio_vec3_from_floats (agent->description.direction), 0));
  DioKnob knob = { DIO_KNOB_ARROW, overrides.can_turn,
                   dio_vec3_along (origin, direction,
                                   ARROW_PIXELS * dio_view_get_pixel_size (view, origin.raw)) };
  if (place_knob (view, &knob))
    g_array_append_val (knobs, knob);
}

GArray *dio_list_knobs (DioViewport *self, const DioView *view) {
  GArray *knobs = g_array_new (FALSE, FALSE, sizeof (DioKnob));
  if (dio_stage_is_playing (&self->stage) || dio_session_is_picking (self->session) ||
      self->curves.mode == DIO_CURVE_MODE_BEGIN)
    return knobs;
  DioShownCurve shown;
  if (dio_find_selected_curve (&self->stage, &shown))
    add_curve_knobs (knobs, self, view, &shown);
  if (self->curves.mode == DIO_CURVE_MODE_EDIT)
    add_arrow (knobs, self, view);
  return knobs;
}

static void paint_arrow (DioViewport *self, DioPen *pen, const DioKnob *knob, gboolean hovered) {
  const vec3s origin = dio_locate_entity (dio_session_get_scene (self->session),
                                          dio_get_selected_agent (self->session));
  const GdkRGBA color =
      hovered ? DIO_COLOR_HOVERED : dio_color_fade (DIO_COLOR_PLAIN, knob->index ? 1 : 0.55f);
  vec2s from;
  if (!dio_screen_project (pen->view, origin, &from) || glms_vec2_distance (from, knob->pixel) < 1)
    return;
  dio_pen_trace (pen, (vec2s[]){ from, knob->pixel }, 2);
  dio_pen_stroke (pen, color, 2);
  const vec2s ahead = glms_vec2_scale (glms_vec2_normalize (glms_vec2_sub (knob->pixel, from)), 8);
  dio_pen_trace_arrowhead (pen, from, glms_vec2_add (knob->pixel, ahead), 16);
  dio_pen_fill (pen, color);
}

static void paint_knob (DioViewport *self, DioPen *pen, const DioKnob *knob) {
  const DioCurveTool *tool = &self->curves;
  const gboolean hovered = knob->kind == tool->knob.kind && knob->index == tool->knob.index &&
                           !(tool->dragging && knob->kind == DIO_KNOB_MIDDLE);
  if (knob->kind == DIO_KNOB_ARROW) {
    paint_arrow (self, pen, knob, hovered);
  } else if (knob->kind == DIO_KNOB_MIDDLE && hovered) {
    dio_pen_disc (pen, knob->pixel, 10, DIO_COLOR_PLATE);
    dio_pen_icon (pen, knob->pixel, "list-add-symbolic", DIO_COLOR_HOVERED);
  } else if (knob->kind == DIO_KNOB_MIDDLE) {
    dio_pen_disc (pen, knob->pixel, 4, DIO_COLOR_SELECTED);
    dio_pen_disc (pen, knob->pixel, 2, DIO_COLOR_PLATE);
  } else {
    const gboolean selected = knob->index == tool->point;
    dio_pen_disc (pen, knob->pixel, selected ? 8 : 7, selected ? DIO_COLOR_PLAIN : DIO_COLOR_PLATE);
    dio_pen_disc (pen, knob->pixel, selected ? 6 : 5,
                  hovered    ? DIO_COLOR_HOVERED
                  : selected ? DIO_COLOR_SELECTED
                             : DIO_COLOR_PLAIN);
  }
}

/* From the last point to where the next would go. */
static void paint_next_segment (DioViewport *self, DioPen *pen, const DioShownCurve *shown) {
  const guint n_points = dio_shown_curve_count_points (shown);
  vec2s ends[2] = { [1] = self->pointer.position };
  const DioScene *scene = dio_session_get_scene (self->session);
  if (self->curves.mode != DIO_CURVE_MODE_EXTEND || !self->pointer.inside || n_points == 0 ||
      !dio_screen_project (pen->view, dio_shown_curve_locate (scene, shown, n_points - 1), ends))
    return;
  dio_pen_trace (pen, ends, 2);
  dio_pen_stroke (pen, dio_color_fade (DIO_COLOR_SELECTED, 0.6f), 1.5f);
}

void dio_paint_curves (DioViewport *self, DioPen *pen) {
  const DioScene *scene = dio_session_get_scene (self->session);
  DioShownCurve selected = { 0 };
  const gboolean has_selected = dio_find_selected_curve (&self->stage, &selected);
  g_autoptr (GArray) curves =
      dio_viewport_get_markers (self) != NULL ? dio_list_curves (&self->stage) : NULL;
  for (guint i = 0; curves != NULL && i < curves->len; i++) {
    const DioShownCurve *shown = &g_array_index (curves, DioShownCurve, i);
    if (!has_selected || shown->object != selected.object ||
        !DIO_HANDLE_EQUAL (shown->space, selected.space))
      dio_shown_curve_trace (pen, scene, shown);
  }
  dio_pen_stroke (pen, COLOR_CURVE, 1.5f);
  if (has_selected) {
    dio_shown_curve_trace (pen, scene, &selected);
    dio_pen_stroke (pen, DIO_COLOR_SELECTED, 2);
    paint_next_segment (self, pen, &selected);
  }
  g_autoptr (GArray) knobs = dio_list_knobs (self, pen->view);
  for (guint i = 0; i < knobs->len; i++)
    paint_knob (self, pen, &g_array_index (knobs, DioKnob, i));
}
