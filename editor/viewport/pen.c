#include "viewport/pen.h"

#define ELLIPSE_SEGMENTS 48
#define ICON_SIZE 16

GdkRGBA dio_color_for_axis (guint axis) {
  static const GdkRGBA colors[] = { { 0.96f, 0.29f, 0.33f, 1 },
                                    { 0.47f, 0.82f, 0.20f, 1 },
                                    { 0.26f, 0.58f, 0.98f, 1 } };
  return colors[axis];
}

GdkRGBA dio_color_fade (GdkRGBA color, float alpha) {
  color.alpha *= alpha;
  return color;
}

static cairo_t *get_cairo (DioPen *pen) {
  if (pen->cr == NULL) {
    pen->cr = gtk_snapshot_append_cairo (
        pen->snapshot, &GRAPHENE_RECT_INIT (0, 0, gtk_widget_get_width (pen->widget),
                                            gtk_widget_get_height (pen->widget)));
    cairo_set_line_cap (pen->cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join (pen->cr, CAIRO_LINE_JOIN_ROUND);
  }
  return pen->cr;
}

void dio_pen_lift (DioPen *pen) {
  g_clear_pointer (&pen->cr, cairo_destroy);
}

void dio_pen_trace (DioPen *pen, const vec2s *points, guint length) {
  cairo_t *cr = get_cairo (pen);
  cairo_new_sub_path (cr);
  for (guint i = 0; i < length; i++)
    cairo_line_to (cr, points[i].x, points[i].y);
}

void dio_pen_trace_segment (DioPen *pen, vec3s from, vec3s to) {
  vec2s ends[2];
  if (dio_screen_project_segment (pen->view, from, to, ends))
    dio_pen_trace (pen, ends, 2);
}

void dio_pen_trace_ellipse (DioPen *pen, vec3s centre, vec3s u, vec3s v) {
  vec3s from = glms_vec3_add (centre, u);
  for (guint i = 1; i <= ELLIPSE_SEGMENTS; i++) {
    const float angle = 2 * GLM_PIf * i / ELLIPSE_SEGMENTS;
    const vec3s to = dio_vec3_along (dio_vec3_along (centre, u, cosf (angle)), v, sinf (angle));
    dio_pen_trace_segment (pen, from, to);
    from = to;
  }
}

void dio_pen_trace_arrowhead (DioPen *pen, vec2s from, vec2s tip, float length) {
  const vec2s back = glms_vec2_scale (glms_vec2_normalize (glms_vec2_sub (from, tip)), length);
  const vec2s base = glms_vec2_add (tip, back), side = DIO_VEC2 (-back.y * 0.38f, back.x * 0.38f);
  const vec2s corners[] = { tip, glms_vec2_add (base, side), glms_vec2_sub (base, side), tip };
  dio_pen_trace (pen, corners, G_N_ELEMENTS (corners));
}

static void stroke_edge (cairo_t *cr, float alpha, float width) {
  cairo_set_source_rgba (cr, 0, 0, 0, 0.35 * alpha);
  cairo_set_line_width (cr, width + 1.5);
  cairo_stroke_preserve (cr);
}

void dio_pen_stroke (DioPen *pen, GdkRGBA color, float width) {
  if (pen->cr == NULL)
    return;
  stroke_edge (pen->cr, color.alpha, width);
  gdk_cairo_set_source_rgba (pen->cr, &color);
  cairo_set_line_width (pen->cr, width);
  cairo_stroke (pen->cr);
}

void dio_pen_fill (DioPen *pen, GdkRGBA color) {
  if (pen->cr == NULL)
    return;
  stroke_edge (pen->cr, color.alpha, 0);
  gdk_cairo_set_source_rgba (pen->cr, &color);
  cairo_fill (pen->cr);
}

static void append_plate (DioPen *pen, vec2s centre, float width, float height, GdkRGBA color) {
  GskRoundedRect plate;
  gsk_rounded_rect_init_from_rect (&plate,
                                   &GRAPHENE_RECT_INIT (roundf (centre.x) - width / 2,
                                                        roundf (centre.y) - height / 2, width,
                                                        height),
                                   height / 2);
  dio_pen_lift (pen);
  gtk_snapshot_push_rounded_clip (pen->snapshot, &plate);
  gtk_snapshot_append_color (pen->snapshot, &color, &plate.bounds);
  gtk_snapshot_pop (pen->snapshot);
}

void dio_pen_disc (DioPen *pen, vec2s centre, float radius, GdkRGBA color) {
  append_plate (pen, centre, 2 * radius, 2 * radius, color);
}

/* Moves the origin to the corner of a box about `centre`, until gtk_snapshot_restore (). */
static void enter_box (DioPen *pen, vec2s centre, float width, float height) {
  dio_pen_lift (pen);
  gtk_snapshot_save (pen->snapshot);
  gtk_snapshot_translate (pen->snapshot, &GRAPHENE_POINT_INIT (roundf (centre.x - width / 2),
                                                               roundf (centre.y - height / 2)));
}

void dio_pen_icon (DioPen *pen, vec2s centre, const char *icon_name, GdkRGBA color) {
  g_autoptr (GtkIconPaintable) icon = gtk_icon_theme_lookup_icon (
      gtk_icon_theme_get_for_display (gtk_widget_get_display (pen->widget)), icon_name, NULL,
      ICON_SIZE, gtk_widget_get_scale_factor (pen->widget), GTK_TEXT_DIR_LTR, 0);
  const GdkRGBA colors[] = { color, color, color, color };
  enter_box (pen, centre, ICON_SIZE, ICON_SIZE);
  gtk_symbolic_paintable_snapshot_symbolic (GTK_SYMBOLIC_PAINTABLE (icon), pen->snapshot, ICON_SIZE,
                                            ICON_SIZE, colors, G_N_ELEMENTS (colors));
  gtk_snapshot_restore (pen->snapshot);
}

void dio_pen_label (DioPen *pen, vec2s centre, const char *text, GdkRGBA color) {
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (pen->widget, text);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_width (layout, 200 * PANGO_SCALE);
  pango_layout_set_auto_dir (layout, FALSE);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_MIDDLE);
  PangoRectangle box;
  pango_layout_get_pixel_extents (layout, NULL, &box);
  append_plate (pen, centre, box.width + 14, box.height + 4, DIO_COLOR_PLATE);
  enter_box (pen, DIO_VEC2 (centre.x - box.x, centre.y), box.width, box.height);
  gtk_snapshot_append_layout (pen->snapshot, layout, &color);
  gtk_snapshot_restore (pen->snapshot);
}
