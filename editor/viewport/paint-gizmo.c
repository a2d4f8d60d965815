#include "viewport/paint.h"

static void trace_box (DioPen *pen, vec2s a, vec2s b) {
  const vec2s corners[] = { a, DIO_VEC2 (b.x, a.y), b, DIO_VEC2 (a.x, b.y), a };
  dio_pen_trace (pen, corners, G_N_ELEMENTS (corners));
}

static void paint_shape (DioPen *pen, DioTool tool, const DioGripShape *shape, gboolean lit) {
  const GdkRGBA color = lit ? DIO_COLOR_HOVERED
                        : shape->grip == DIO_GRIP_VIEW
                            ? DIO_COLOR_PLAIN
                            : dio_color_for_axis (dio_grip_get_axis (shape->grip));
  if (shape->filled) {
    dio_pen_trace (pen, shape->points, shape->length);
    dio_pen_fill (pen, dio_color_fade (color, lit ? 0.7f : 0.35f));
  }
  dio_pen_trace (pen, shape->points, shape->length);
  dio_pen_stroke (pen, color, (shape->filled || shape->grip == DIO_GRIP_VIEW ? 1.5f : 2.5f) + lit);
  if (shape->filled || tool == DIO_TOOL_ROTATE)
    return;
  const vec2s tip = shape->points[1];
  if (tool == DIO_TOOL_MOVE) {
    const vec2s way = glms_vec2_normalize (glms_vec2_sub (tip, shape->points[0]));
    dio_pen_trace_arrowhead (pen, shape->points[0], glms_vec2_add (tip, glms_vec2_scale (way, 5)),
                             17);
  } else {
    trace_box (pen, glms_vec2_subs (tip, 5), glms_vec2_adds (tip, 5));
  }
  dio_pen_fill (pen, color);
}

static void paint_grips (DioPen *pen, const DioGizmo *gizmo, DioGrip lit, gboolean only_lit) {
  DioGizmoLayout layout;
  dio_gizmo_lay_out (gizmo, pen->view, &layout);
  for (guint i = 0; i < layout.length; i++) {
    const DioGripShape *shape = &layout.shapes[i];
    if (!only_lit || shape->grip == lit)
      paint_shape (pen, gizmo->tool, shape, shape->grip == lit);
  }
}

void dio_paint_gizmo (DioPen *pen, const DioGizmo *gizmo, DioGrip hovered) {
  paint_grips (pen, gizmo, hovered, FALSE);
}

/* The slice of the ring that the drag has swept. */
static void paint_sweep (DioPen *pen, const DioGizmoDrag *drag, float size) {
  const vec3s origin = drag->gizmo.origin;
  const float radius = size * (drag->grip == DIO_GRIP_VIEW ? DIO_OUTER_RING : DIO_INNER_RING);
  const float radians = glm_rad (fmodf (drag->degrees, 360));
  vec2s points[DIO_RING_SEGMENTS + 3];
  dio_screen_project (pen->view, origin, &points[0]);
  for (guint i = 0; i <= DIO_RING_SEGMENTS; i++) {
    const vec3s spoke =
        glms_vec3_rotate (drag->spoke, radians * i / DIO_RING_SEGMENTS, drag->normal);
    dio_screen_project (pen->view, dio_vec3_along (origin, spoke, radius), &points[i + 1]);
  }
  points[DIO_RING_SEGMENTS + 2] = points[0];
  dio_pen_trace (pen, points, G_N_ELEMENTS (points));
  dio_pen_fill (pen, dio_color_fade (DIO_COLOR_HOVERED, 0.35f));
  dio_pen_trace_ellipse (pen, origin, glms_vec3_scale (drag->spoke, radius),
                         glms_vec3_scale (glms_vec3_cross (drag->normal, drag->spoke), radius));
  dio_pen_stroke (pen, DIO_COLOR_HOVERED, 2.5f);
}

void dio_paint_gizmo_drag (DioPen *pen, const DioGizmoDrag *drag) {
  DioGizmo gizmo = drag->gizmo;
  const float size = DIO_GIZMO_SIZE * dio_view_get_pixel_size (pen->view, gizmo.origin.raw);
  for (guint axis = 0; axis < 3 && drag->grip != DIO_GRIP_VIEW; axis++) {
    if (!(drag->grip & (1 << axis)))
      continue;
    dio_pen_trace_segment (pen, dio_vec3_along (gizmo.origin, gizmo.axes[axis], -200 * size),
                           dio_vec3_along (gizmo.origin, gizmo.axes[axis], 200 * size));
    dio_pen_stroke (pen, dio_color_fade (dio_color_for_axis (axis), 0.8f), 1);
  }
  if (gizmo.tool == DIO_TOOL_ROTATE) {
    paint_sweep (pen, drag, size);
    return;
  }
  vec2s start;
  if (gizmo.tool == DIO_TOOL_MOVE && dio_screen_project (pen->view, gizmo.origin, &start))
    dio_pen_disc (pen, start, 3, DIO_COLOR_PLAIN);
  gizmo.origin = glms_vec3_add (gizmo.origin, dio_gizmo_drag_displace (drag, gizmo.origin));
  if (drag->grip != DIO_GRIP_VIEW)
    for (guint axis = 0; axis < 3; axis++)
      gizmo.axes[axis] = glms_vec3_scale (gizmo.axes[axis], drag->factors.raw[axis]);
  paint_grips (pen, &gizmo, drag->grip, TRUE);
}

void dio_paint_selection_box (DioPen *pen, vec2s corner, vec2s opposite) {
  trace_box (pen, corner, opposite);
  dio_pen_fill (pen, dio_color_fade (DIO_COLOR_PLAIN, 0.15f));
  trace_box (pen, corner, opposite);
  dio_pen_stroke (pen, DIO_COLOR_PLAIN, 1);
}
