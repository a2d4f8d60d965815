/* Where things lie on the canvas, and drawing them. */
#include "timeline/timeline-private.h"

#define LABEL_SPACING 64 /* The least between two numbers of the ruler. */

typedef struct {
  const DioTimelinePanel *panel;
  cairo_t *cr;
  PangoLayout *layout;
  double width, height, bottom;
  GdkRGBA ink, accent, selected, error, axes[4];
} Painter;

/* The least of 1, 2 and 5 times a power of ten that is not below `size`. */
static double round_up (double size) {
  const double power = pow (10, floor (log10 (size)));
  return power * (size <= power ? 1 : size <= 2 * power ? 2 : size <= 5 * power ? 5 : 10);
}

double dio_timeline_get_step (const DioTimelinePanel *self) {
  return round_up (LABEL_SPACING / self->zoom) / 10;
}

double dio_timeline_get_row_top (const DioTimelinePanel *self, guint index) {
  const gboolean has_markers =
      ((const DioLane *) self->score->lanes->pdata[0])->kind == DIO_LANE_MARKERS;
  return HEAD_HEIGHT + ((double) index - has_markers) * ROW_HEIGHT -
         gtk_adjustment_get_value (self->scroll);
}

/* That of the cursor, and the other axes of its vector or color. */
gboolean dio_timeline_has_curve (const DioTimelinePanel *self, const DioLane *lane) {
  const DioLane *chosen = self->chosen;
  return lane->kind == DIO_LANE_NUMBER && chosen != NULL &&
         (lane == chosen ||
          (lane->axis >= 0 && chosen->axis >= 0 && lane->owner == chosen->owner &&
           lane->target == chosen->target &&
           strncmp (lane->property, chosen->property, strlen (chosen->property) - 1) == 0));
}

gboolean dio_timeline_locate (const DioTimelinePanel *self, guint index, const DioKey *key,
                              DioGrip grip, double point[2]) {
  const DioLane *lane = self->score->lanes->pdata[index];
  point[0] = dio_timeline_to_x (self, key->time);
  if (lane->kind == DIO_LANE_MARKERS) {
    point[1] = (RULER_HEIGHT + HEAD_HEIGHT) / 2.0;
    return grip == DIO_GRIP_KEYS;
  }
  if (!dio_timeline_shows_curves (self)) {
    point[1] = dio_timeline_get_row_top (self, index) + ROW_HEIGHT / 2.0;
    return grip == DIO_GRIP_KEYS && point[1] > HEAD_HEIGHT - 4;
  }
  point[1] = dio_timeline_to_y (self, key->value);
  if (grip == DIO_GRIP_KEYS || !dio_timeline_has_curve (self, lane))
    return dio_timeline_has_curve (self, lane);
  const int way = grip == DIO_GRIP_IN ? -1 : 1;
  if (!key->is_selected || key == dio_lane_get_key (lane, way < 0 ? 0 : lane->keys->len - 1) ||
      key[way].segment != key->segment || key[MIN (way, 0)].easing != DIO_EASING_BEZIER)
    return FALSE;
  double handle[2];
  dio_handle_fit (way < 0 ? key->in : key->out, fabs (key[way].time - key->time), way, handle);
  point[0] += handle[0] * self->zoom;
  point[1] -= handle[1] * dio_timeline_get_rise (self);
  return TRUE;
}

static void use (const Painter *self, const GdkRGBA *color, double alpha) {
  cairo_set_source_rgba (self->cr, color->red, color->green, color->blue, color->alpha * alpha);
}

/* Cairo's numbers overflow far outside the canvas. */
static double bound (double position) {
  return CLAMP (position, -1e5, 1e5);
}

static void fill (const Painter *self, double left, double top, double right, double bottom,
                  const GdkRGBA *color, double alpha) {
  use (self, color, alpha);
  cairo_rectangle (self->cr, round (bound (left)), round (bound (top)),
                   round (bound (right) - bound (left)), round (bound (bottom) - bound (top)));
  cairo_fill (self->cr);
}

static void clip (const Painter *self, double left, double top, double right, double bottom) {
  cairo_save (self->cr);
  cairo_rectangle (self->cr, left, top, right - left, bottom - top);
  cairo_clip (self->cr);
}

/* Around `middle`, and cut short to `room`. Returns its width. */
static double write_text (const Painter *self, const char *text, double x, double middle,
                          double room, const GdkRGBA *color, double alpha) {
  int width = 0, height = 0;
  if (room < 14)
    return 0;
  pango_layout_set_width (self->layout, (int) MIN (room, 1000) * PANGO_SCALE);
  pango_layout_set_text (self->layout, text, -1);
  pango_layout_get_pixel_size (self->layout, &width, &height);
  use (self, color, alpha);
  cairo_move_to (self->cr, round (bound (x)), round (middle - height / 2.0));
  pango_cairo_show_layout (self->cr, self->layout);
  cairo_new_path (self->cr);
  return width;
}

static const GdkRGBA *get_color (const Painter *self, const DioLane *lane) {
  return lane->axis >= 0 ? &self->axes[lane->axis] : &self->accent;
}

/* Its shape tells how it leads on: a diamond straight, a disc smoothly, a square in a step. */
static void paint_key (const Painter *self, const DioLane *lane, const DioKey *key,
                       const double at[2]) {
  cairo_t *cr = self->cr;
  const double x = round (at[0]) + 0.5, y = at[1], grown = key->is_selected;
  if (lane->kind == DIO_LANE_MARKERS) {
    cairo_move_to (cr, x, y + 6);
    cairo_line_to (cr, x - 5, y + 1);
    cairo_line_to (cr, x - 5, y - 5);
    cairo_line_to (cr, x + 5, y - 5);
    cairo_line_to (cr, x + 5, y + 1);
  } else if (lane->kind != DIO_LANE_NUMBER || key->easing == DIO_EASING_STEPPED) {
    cairo_rectangle (cr, x - 4 - grown / 2, y - 4 - grown / 2, 8 + grown, 8 + grown);
  } else if (key->easing == DIO_EASING_BEZIER) {
    cairo_arc (cr, x, y, 4.5 + grown, 0, 2 * G_PI);
  } else {
    for (int i = 0; i < 4; i++)
      cairo_line_to (cr, x + (5.5 + grown) * cos (i * G_PI_2),
                     y + (5.5 + grown) * sin (i * G_PI_2));
  }
  cairo_close_path (cr);
  const gboolean is_plain_marker = lane->kind == DIO_LANE_MARKERS && key->value == 0;
  use (self, key->is_selected ? &self->selected : get_color (self, lane),
       (is_plain_marker || lane->is_muted) && !key->is_selected ? 0.25 : 1);
  cairo_fill_preserve (cr);
  use (self, &self->ink, key->is_selected ? 1 : 0.35);
  cairo_set_line_width (cr, key->is_selected ? 1.5 : 1);
  cairo_stroke (cr);
}

static void paint_handles (const Painter *self, guint index, const DioKey *key,
                           const double at[2]) {
  for (DioGrip grip = DIO_GRIP_IN; grip <= DIO_GRIP_OUT; grip++) {
    double end[2];
    if (!dio_timeline_locate (self->panel, index, key, grip, end))
      continue;
    use (self, &self->selected, 1);
    cairo_set_line_width (self->cr, 1);
    cairo_move_to (self->cr, bound (at[0]), bound (at[1]));
    cairo_line_to (self->cr, bound (end[0]), bound (end[1]));
    cairo_stroke (self->cr);
    cairo_arc (self->cr, bound (end[0]), bound (end[1]), 3, 0, 2 * G_PI);
    cairo_fill (self->cr);
  }
}

static void paint_keys (const Painter *self, guint index) {
  const DioLane *lane = self->panel->score->lanes->pdata[index];
  double drawn = -INFINITY;
  for (guint i = 0; i < lane->keys->len; i++) {
    const DioKey *key = dio_lane_get_key (lane, i), *next = key + 1;
    const gboolean has_next = i + 1 < lane->keys->len;
    const double end = has_next ? dio_timeline_to_x (self->panel, next->time) : self->width;
    double at[2];
    if (!dio_timeline_locate (self->panel, index, key, DIO_GRIP_KEYS, at) ||
        end < NAMES_WIDTH - 8 || at[0] > self->width + 8 ||
        (at[0] - drawn < 2 && !key->is_selected))
      continue;
    drawn = at[0];
    if (lane->kind >= DIO_LANE_TEXT)
      write_text (self, key->text, at[0] + 9, at[1], end - at[0] - 16, &self->ink, 0.85);
    else if (!dio_timeline_shows_curves (self->panel) &&
             (lane->kind == DIO_LANE_SWITCH
                  ? key->value >= 0.5
                  : has_next && next->segment == key->segment && next->value != key->value))
      fill (self, at[0], at[1] - 1.5, end, at[1] + 1.5, get_color (self, lane),
            lane->is_muted ? 0.15 : 0.45);
    paint_handles (self, index, key, at);
    if (at[0] > 0)
      paint_key (self, lane, key, at);
  }
}

static void paint_curve (const Painter *self, const DioLane *lane) {
  const DioKey *keys = dio_lane_get_key (lane, 0);
  const guint length = lane->keys->len;
  for (int x = NAMES_WIDTH; length > 0 && x <= self->width; x++) {
    const double time = dio_timeline_to_time (self->panel, x);
    const guint at = dio_keys_find (keys, length, time);
    /* Between the segments of a sequence nothing is driven. */
    if (lane->segments->len > 0 &&
        (time < keys[0].time || at + 1 == length || keys[at + 1].segment != keys[at].segment))
      cairo_new_sub_path (self->cr);
    else
      cairo_line_to (self->cr, x,
                     bound (dio_timeline_to_y (self->panel, dio_keys_sample (keys, length, time))));
  }
  use (self, get_color (self, lane), lane->id == self->panel->lane ? 1 : 0.55);
  cairo_set_line_width (self->cr, lane->id == self->panel->lane ? 2 : 1.25);
  cairo_stroke (self->cr);
}

static void paint_value_grid (const Painter *self) {
  const DioTimelinePanel *panel = self->panel;
  const double size = round_up (24 / dio_timeline_get_rise (panel)),
               first = ceil (panel->low / size);
  for (int i = 0; i < 100 && (first + i) * size < panel->high; i++) {
    const double value = (first + i) * size + 0.0, y = dio_timeline_to_y (panel, value);
    g_autofree char *text = g_strdup_printf ("%g", value);
    fill (self, NAMES_WIDTH, y, self->width, y + 1, &self->ink, value == 0 ? 0.2 : 0.06);
    write_text (self, text, NAMES_WIDTH + MARGIN + 8, y - 7, 80, &self->ink, 0.5);
  }
}

static void paint_name (const Painter *self, const DioLane *lane, double top) {
  const double middle = top + ROW_HEIGHT / 2.0, alpha = lane->is_muted ? 0.45 : 1;
  g_autofree char *owner = dio_hide_tags (lane->owner);
  g_autofree char *label = dio_hide_tags (lane->label);
  fill (self, 7, middle - 6, 10, middle + 6, get_color (self, lane), alpha);
  int needed = 0;
  pango_layout_set_width (self->layout, -1);
  pango_layout_set_text (self->layout, label, -1);
  pango_layout_get_pixel_size (self->layout, &needed, NULL);
  const double x = 16 + (*owner != '\0' ? write_text (self, owner, 16, middle,
                                                      MAX (NAMES_WIDTH - 28 - needed, 48),
                                                      &self->ink, 0.6 * alpha) +
                                              6
                                        : 0);
  write_text (self, label, x, middle, NAMES_WIDTH - x - 4,
              lane->is_broken ? &self->error : &self->ink, alpha);
}

static void paint_segment (const Painter *self, const DioLane *lane, const DioSegment *segment,
                           double top) {
  const double left = dio_timeline_to_x (self->panel, segment->start),
               right = dio_timeline_to_x (self->panel, segment->start + segment->duration);
  fill (self, left, top + 3, right, top + ROW_HEIGHT - 3, get_color (self, lane), 0.16);
  if (lane->kind == DIO_LANE_SOUNDS)
    write_text (self, segment->sound, MAX (left, NAMES_WIDTH) + 6, top + ROW_HEIGHT / 2.0,
                right - MAX (left, NAMES_WIDTH) - 12, &self->ink, 0.85);
  for (int x = (int) MAX (bound (left), NAMES_WIDTH);
       lane->kind == DIO_LANE_COLORS && x < MIN (right, self->width); x += 2) {
    float color[4];
    for (guint i = 0; i < G_N_ELEMENTS (color); i++)
      color[i] = (float) dio_fade_mix (&segment->fade, i, (x - left) / (right - left));
    fill (self, x, top + 3, x + 2, top + ROW_HEIGHT - 3,
          &(GdkRGBA){ color[0], color[1], color[2], color[3] }, 1);
  }
}

static void paint_lane (const Painter *self, guint index) {
  const DioTimelinePanel *panel = self->panel;
  const DioLane *lane = panel->score->lanes->pdata[index];
  const gboolean curves = dio_timeline_shows_curves (panel);
  const double top = dio_timeline_get_row_top (panel, index),
               right = curves ? NAMES_WIDTH : self->width;
  const gboolean in_view = top + ROW_HEIGHT > HEAD_HEIGHT && top < self->bottom;
  if (in_view) {
    if (lane->id == panel->lane)
      fill (self, 0, top, right, top + ROW_HEIGHT, &self->accent, 0.13);
    fill (self, 0, top + ROW_HEIGHT - 1, right, top + ROW_HEIGHT, &self->ink, 0.06);
    paint_name (self, lane, top);
  }
  if (curves ? !dio_timeline_has_curve (panel, lane) : !in_view)
    return;
  clip (self, NAMES_WIDTH, 0, self->width, self->height);
  DIO_ARRAY_FOREACH (const DioSegment, segment, lane->segments)
    if (!curves)
      paint_segment (self, lane, segment, top);
  if (curves)
    paint_curve (self, lane);
  paint_keys (self, index);
  cairo_restore (self->cr);
}

static void paint_ruler (const Painter *self) {
  const DioTimelinePanel *panel = self->panel;
  const double step = dio_timeline_get_step (panel);
  const double playhead = dio_timeline_to_x (panel, dio_timeline_get_time (panel));
  const gboolean in_minutes = step >= 0.1 && dio_timeline_to_time (panel, self->width) >= 60;
  for (gint64 i = (gint64) (panel->view_start / step / 10) * 10;; i++) {
    const double time = (double) i * step, x = dio_timeline_to_x (panel, time);
    if (x > self->width)
      break;
    fill (self, x, RULER_HEIGHT - (i % 5 == 0 ? 6 : 3), x + 1, RULER_HEIGHT, &self->ink, 0.3);
    if (i % 10 != 0)
      continue;
    g_autofree char *text = in_minutes ? g_strdup_printf ("%.0f:%02.0f", floor (round (time) / 60),
                                                          fmod (round (time), 60))
                                       : g_strdup_printf ("%.8g", time);
    fill (self, x, 4, x + 1, RULER_HEIGHT, &self->ink, 0.3);
    fill (self, x, HEAD_HEIGHT, x + 1, self->height, &self->ink, 0.07);
    write_text (self, text, x + (fabs (playhead - x) < 4 ? 9 : 5), 9, LABEL_SPACING, &self->ink,
                0.75);
  }
}

static void paint_range (const Painter *self, const DioScore *score) {
  const double left = dio_timeline_to_x (self->panel, score->loop_start);
  const double end = dio_timeline_to_x (self->panel, score->length);
  const double right =
      score->loop_end > score->loop_start ? dio_timeline_to_x (self->panel, score->loop_end) : end;
  fill (self, end, HEAD_HEIGHT, MAX (end, self->width), self->height, &self->ink, 0.035);
  if (!score->loops)
    return;
  fill (self, left, RULER_HEIGHT - 5, right, RULER_HEIGHT, &self->accent, 0.55);
  fill (self, left - 1, RULER_HEIGHT - 10, left + 3, RULER_HEIGHT, &self->accent, 1);
  fill (self, right - 2, RULER_HEIGHT - 10, right + 2, RULER_HEIGHT, &self->accent, 1);
  fill (self, left, RULER_HEIGHT, right, self->height, &self->accent, 0.04);
}

static void paint_wave (const Painter *self) {
  const DioTimelinePanel *panel = self->panel;
  const double middle = self->bottom + WAVE_HEIGHT / 2.0, stride = PEAKS_A_SECOND / panel->zoom;
  g_autofree char *name = g_filename_display_basename (panel->sound_path);
  fill (self, 0, self->bottom, self->width, self->bottom + 1, &self->ink, 0.12);
  write_text (self, name, 16, middle, NAMES_WIDTH - 20, &self->ink, 0.6);
  for (int x = NAMES_WIDTH; x < self->width; x++) {
    const double from =
        (dio_timeline_to_time (panel, x) - panel->score->sound_start) * PEAKS_A_SECOND;
    if (from < 0 || from >= panel->peaks->len)
      continue;
    float peak = 0;
    for (guint i = (guint) from; i <= from + stride && i < panel->peaks->len; i++)
      peak = MAX (peak, g_array_index (panel->peaks, float, i));
    const double reach = MAX (MIN (peak, 1) * (WAVE_HEIGHT / 2.0 - 2), 0.5);
    cairo_rectangle (self->cr, x, middle - reach, 1, 2 * reach);
  }
  use (self, &self->accent, 0.6);
  cairo_fill (self->cr);
}

static void paint_playhead (const Painter *self) {
  const DioTimelinePanel *panel = self->panel;
  const double x = round (bound (dio_timeline_to_x (panel, dio_timeline_get_time (panel)))) + 0.5;
  const GdkRGBA *color = panel->head->records ? &self->error : &self->accent;
  const double alpha = panel->head->is_shown || dio_timeline_is_live (panel) ? 1 : 0.5;
  fill (self, x - 1, 12, x + 1, self->height, color, alpha);
  cairo_move_to (self->cr, x - 5, 2);
  cairo_line_to (self->cr, x + 6, 2);
  cairo_line_to (self->cr, x + 6, 8);
  cairo_line_to (self->cr, x + 0.5, 14);
  cairo_line_to (self->cr, x - 5, 8);
  cairo_fill (self->cr);
}

static void paint_score (const Painter *self, const DioScore *score) {
  const DioTimelinePanel *panel = self->panel;
  const DioLane *first = score->lanes->pdata[0];
  clip (self, 0, HEAD_HEIGHT, self->width, self->bottom);
  if (dio_timeline_shows_curves (panel))
    paint_value_grid (self);
  for (guint i = first->kind == DIO_LANE_MARKERS; i < score->lanes->len; i++)
    paint_lane (self, i);
  cairo_restore (self->cr);
  if (panel->peaks != NULL)
    paint_wave (self);
  if (first->kind != DIO_LANE_MARKERS)
    return;
  if (first->id == panel->lane)
    fill (self, 0, RULER_HEIGHT, self->width, HEAD_HEIGHT, &self->accent, 0.13);
  write_text (self, _ ("Markers"), 16, (RULER_HEIGHT + HEAD_HEIGHT) / 2.0, NAMES_WIDTH - 20,
              &self->ink, 0.6);
  clip (self, NAMES_WIDTH, 0, self->width, self->height);
  paint_keys (self, 0);
  cairo_restore (self->cr);
}

static void choose_colors (Painter *self) {
  static const char *const palettes[2][7] = {
    { "#1c71d8", "#ff7800", "#c01c28", "#e01b24", "#26a269", "#3584e4", "#9141ac" },
    { "#78aeed", "#ffa348", "#ff7b63", "#f66151", "#57e389", "#62a0ea", "#dc8add" },
  };
  GdkRGBA *const colors[] = { &self->accent,  &self->selected, &self->error,  &self->axes[0],
                              &self->axes[1], &self->axes[2],  &self->axes[3] };
  for (gsize i = 0; i < G_N_ELEMENTS (colors); i++)
    gdk_rgba_parse (colors[i],
                    palettes[adw_style_manager_get_dark (adw_style_manager_get_default ())][i]);
  dio_widget_get_color (self->panel->canvas, &self->ink);
}

void dio_timeline_paint (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data) {
  const DioTimelinePanel *panel = data;
  const DioDrag *drag = &panel->drag;
  g_autoptr (PangoLayout) layout = gtk_widget_create_pango_layout (panel->canvas, NULL);
  Painter painter = { panel, cr, layout, width, height, dio_timeline_get_bottom (panel) },
          *self = &painter;
  choose_colors (self);
  pango_layout_set_ellipsize (layout, PANGO_ELLIPSIZE_END);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_auto_dir (layout, FALSE);
  fill (self, 0, 0, width, HEAD_HEIGHT, &self->ink, 0.04);
  fill (self, 0, HEAD_HEIGHT - 1, width, HEAD_HEIGHT, &self->ink, 0.12);
  fill (self, NAMES_WIDTH - 1, 0, NAMES_WIDTH, height, &self->ink, 0.12);
  clip (self, NAMES_WIDTH, 0, width, height);
  if (panel->score != NULL)
    paint_range (self, panel->score);
  paint_ruler (self);
  paint_playhead (self);
  cairo_restore (cr);
  if (panel->score != NULL)
    paint_score (self, panel->score);
  if (drag->grip == DIO_GRIP_BOX) {
    cairo_rectangle (cr, round (drag->x) + 0.5, round (drag->y) + 0.5, round (drag->dx),
                     round (drag->dy));
    use (self, &self->accent, 0.15);
    cairo_fill_preserve (cr);
    use (self, &self->accent, 1);
    cairo_set_line_width (cr, 1);
    cairo_stroke (cr);
  }
}
