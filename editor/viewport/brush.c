/* The brush tool: which templates it holds, its card, and its outline under the pointer. */
#include "viewport/viewport-private.h"

#include "commands/selection.h"
#include "session/editable.h"
#include "setup/setup.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

/* Each stroke measures every one of them. */
#define MOST_TEMPLATES 32

DIO_DEFINE_BOX (DioBrushBox, dio_brush_box, "viewport/brush-card.ui", *title, *erase, *spacing,
                *turn, *size, *on_grid)

struct DioBrush {
  DioBrushBox *box;
  GPtrArray *templates; /* Referenced: those that were selected last. */
};

static gboolean is_in_use (DioViewport *self) {
  return dio_viewport_get_tool (self) == DIO_TOOL_BRUSH && !dio_stage_is_playing (&self->stage);
}

gboolean dio_brush_is_ready (DioViewport *self) {
  return is_in_use (self) && self->brush->templates->len > 0;
}

static gboolean holds_same (GPtrArray *a, GPtrArray *b) {
  for (guint i = 0; i < a->len; i++)
    if (!g_ptr_array_find (b, a->pdata[i], NULL))
      return FALSE;
  return a->len == b->len;
}

/* So that the largest just touches its neighbors. */
static void fit_spacing (DioViewport *self) {
  const GPtrArray *templates = self->brush->templates;
  float widest = 0;
  for (guint i = 0; i < templates->len; i++) {
    const DioExtent extent =
        dio_measure_template (dio_session_get_document (self->session), templates->pdata[i]);
    vec3s size = glms_vec3_sub (extent.max, extent.min);
    size.raw[dio_stage_get_grid_axis (&self->stage)] = 0;
    widest = MAX (widest, glms_vec3_max (size));
  }
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->brush->box->spacing),
                             widest > 0 ? dio_round_to_step (widest, 0.0001) : 1);
}

/* What one instance has of its own is not painted. The array references them. */
static GPtrArray *list_selected_templates (DioSession *session) {
  g_autoptr (GPtrArray) objects = dio_items_list_objects (
      dio_session_get_selection (session), DIO_SORT_PLACE | DIO_SORT_TEMPLATE | DIO_SORT_GENERATED);
  GPtrArray *templates = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_object_unref);
  for (guint i = 0; i < objects->len && templates->len <= MOST_TEMPLATES; i++) {
    DioObject *named = dio_template_get_named (objects->pdata[i]);
    if (!g_ptr_array_find (templates, named, NULL))
      g_ptr_array_add (templates, dio_object_ref (named));
  }
  return templates;
}

/* It keeps its templates while none is selected, as when the selected instance has been erased. */
static void follow_selection (DioViewport *self) {
  DioBrush *brush = self->brush;
  for (guint i = brush->templates->len; i-- > 0;)
    if (!dio_object_is_alive (brush->templates->pdata[i]))
      g_ptr_array_remove_index (brush->templates, i);
  g_autoptr (GPtrArray) selected = list_selected_templates (self->session);
  if (selected->len > MOST_TEMPLATES) {
    g_ptr_array_set_size (brush->templates, 0);
  } else if (selected->len > 0 && !holds_same (selected, brush->templates)) {
    g_ptr_array_unref (brush->templates);
    brush->templates = g_steal_pointer (&selected);
    fit_spacing (self);
  }
}

void dio_brush_update (DioViewport *self) {
  DioBrush *brush = self->brush;
  if (is_in_use (self) && self->pointer.stroke == NULL) {
    dio_copies_card_close (self->copies);
    follow_selection (self);
  }
  dio_viewport_show_card (self, GTK_WIDGET (brush->box), dio_brush_is_ready (self));
  const guint count = brush->templates->len;
  g_autofree char *title =
      count == 1
          ? g_strdup_printf (_ ("Paint “%s”"), dio_object_get_id (brush->templates->pdata[0]))
          : g_strdup_printf (ngettext ("Paint %u Template", "Paint %u Templates", count), count);
  dio_label_show_id (brush->box->title, title);
}

const char *dio_brush_get_hint (DioViewport *self) {
  if (!is_in_use (self))
    return NULL;
  return dio_brush_is_ready (self) ? _ ("Drag to paint; Shift erases")
                                   : _ ("Select up to 32 templates to paint with");
}

/* Without the pointer, the keys paint in the middle of the picture. */
static vec2s get_aim (const DioViewport *self, const DioView *view) {
  return self->pointer.inside ? self->pointer.position : dio_screen_get_centre (view);
}

static DioBrushSettings read_settings (DioViewport *self, GdkModifierType modifiers) {
  const DioBrushBox *box = self->brush->box;
  const gboolean inverted = (modifiers & GDK_SHIFT_MASK) != 0;
  return (DioBrushSettings){
    .erases = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (box->erase)) != inverted,
    .on_grid = gtk_check_button_get_active (GTK_CHECK_BUTTON (box->on_grid)),
    .spacing = gtk_spin_button_get_value (GTK_SPIN_BUTTON (box->spacing)),
    .turn = gtk_spin_button_get_value (GTK_SPIN_BUTTON (box->turn)),
    .turn_step = MAX (dio_viewport_get_snap (self, DIO_TOOL_ROTATE).step, 1),
    .size = gtk_spin_button_get_value (GTK_SPIN_BUTTON (box->size)) / 100,
  };
}

DioStroke *dio_brush_begin_stroke (DioViewport *self) {
  /* Also takes what is being typed into the card. */
  gtk_widget_grab_focus (GTK_WIDGET (self->area));
  const DioBrushSettings settings = read_settings (self, self->pointer.modifiers);
  return dio_stroke_begin (&self->stage, self->brush->templates, &settings, self->pointer.start);
}

gboolean dio_brush_take_key (DioViewport *self, guint keyval, GdkModifierType modifiers) {
  if (!dio_brush_is_ready (self) || (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK)) ||
      (keyval != GDK_KEY_Return && keyval != GDK_KEY_KP_Enter) ||
      dio_session_is_in_gesture (self->session))
    return FALSE;
  const DioView view = dio_stage_get_view (&self->stage);
  const DioBrushSettings settings = read_settings (self, modifiers);
  dio_stroke_end (
      dio_stroke_begin (&self->stage, self->brush->templates, &settings, get_aim (self, &view)),
      TRUE);
  return TRUE;
}

void dio_paint_brush (DioViewport *self, DioPen *pen) {
  if (!dio_brush_is_ready (self) || self->pointer.kind != DIO_DRAG_NONE)
    return;
  const DioBrushSettings settings = read_settings (self, 0);
  const DioSpot spot =
      dio_aim_brush (&self->stage, self->brush->templates, &settings, get_aim (self, pen->view));
  vec3s u, v;
  dio_vec3_span_plane (spot.normal, &u, &v);
  u = glms_vec3_scale (u, settings.spacing / 2);
  v = glms_vec3_scale (v, settings.spacing / 2);
  if (!settings.on_grid)
    dio_pen_trace_ellipse (pen, spot.point, u, v);
  for (int side = -1; settings.on_grid && side <= 1; side += 2) {
    const vec3s corner = dio_vec3_along (spot.point, glms_vec3_add (u, v), side);
    dio_pen_trace_segment (pen, corner, dio_vec3_along (corner, u, -2 * side));
    dio_pen_trace_segment (pen, corner, dio_vec3_along (corner, v, -2 * side));
  }
  dio_pen_stroke (pen, DIO_COLOR_HOVERED, 1.5f);
}

DioBrush *dio_brush_new (DioViewport *self) {
  DioBrush *brush = g_new (DioBrush, 1);
  *brush = (DioBrush){ g_object_ref_sink (dio_brush_box_new ()), g_ptr_array_new () };
  const DioBrushBox *box = brush->box;
  g_settings_bind (dio_get_settings (), "brush-on-grid", box->on_grid, "active",
                   G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (dio_get_settings (), "brush-turn", box->turn, "value", G_SETTINGS_BIND_DEFAULT);
  g_settings_bind (dio_get_settings (), "brush-size", box->size, "value", G_SETTINGS_BIND_DEFAULT);
  return brush;
}

void dio_brush_free (DioBrush *brush) {
  g_ptr_array_unref (brush->templates);
  g_object_unref (brush->box);
  g_free (brush);
}
