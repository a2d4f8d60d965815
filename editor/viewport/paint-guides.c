/* The icons of markers, and the guides that types draw, with their handles. */
#include "viewport/paint.h"

#define COLOR_UNSELECTED dio_color_fade (DIO_COLOR_PLAIN, 0.6f)

static GdkRGBA choose_color (const float own[4], GdkRGBA usual) {
  return own[3] > 0 ? (GdkRGBA){ own[0], own[1], own[2], own[3] } : usual;
}

static void paint_guide (DioPen *pen, DioStage *stage, DioInstance instance, gboolean is_selected) {
  g_autoptr (DioGuide) guide = dio_stage_make_guide (stage, pen->view, instance, is_selected);
  if (guide == NULL)
    return;
  const GdkRGBA usual = is_selected ? dio_color_fade (DIO_COLOR_SELECTED, 0.9f) : COLOR_UNSELECTED;
  const DioGuideLine *lines = (const DioGuideLine *) guide->lines->data;
  for (guint i = 0; i < guide->lines->len; i++) {
    const GdkRGBA color = choose_color (lines[i].color, usual);
    const GdkRGBA next = choose_color (lines[MIN (i + 1, guide->lines->len - 1)].color, usual);
    dio_pen_trace_segment (pen, dio_vec3_from_floats (lines[i].from),
                           dio_vec3_from_floats (lines[i].to));
    if (i + 1 == guide->lines->len || !gdk_rgba_equal (&color, &next))
      dio_pen_stroke (pen, color, is_selected ? 1.2f : 1);
  }
  DIO_ARRAY_FOREACH (const DioGuideLabel, label, guide->labels) {
    vec2s pixel;
    if (!dio_screen_project (pen->view, dio_vec3_from_floats (label->position), &pixel))
      continue;
    if (label->is_icon)
      dio_pen_disc (pen, pixel, DIO_ICON_RADIUS, DIO_COLOR_PLATE);
    (label->is_icon ? dio_pen_icon : dio_pen_label) (pen, pixel, label->text,
                                                     choose_color (label->color, DIO_COLOR_PLAIN));
  }
}

static gboolean is_among (const GArray *entities, DioEntity entity) {
  DIO_ARRAY_FOREACH (const DioEntity, other, entities)
    if (DIO_HANDLE_EQUAL (*other, entity))
      return TRUE;
  return FALSE;
}

void dio_paint_guides (DioPen *pen, DioStage *stage, const GArray *detailed) {
  const DioScene *scene = dio_stage_get_scene (stage);
  g_autoptr (GArray) always = dio_list_always_guided (scene);
  DIO_ARRAY_FOREACH (const DioInstance, instance, always)
    if (!is_among (detailed, dio_instance_get_entity (scene, *instance)))
      paint_guide (pen, stage, *instance, FALSE);
  DIO_ARRAY_FOREACH (const DioEntity, entity, detailed)
    for (guint i = 0; i < dio_entity_get_n_components (scene, *entity); i++)
      paint_guide (pen, stage, dio_entity_get_component (scene, *entity, i), TRUE);
}

void dio_paint_handles (DioPen *pen, DioStage *stage, const DioShownHandle *hovered) {
  g_autoptr (GArray) handles = dio_list_handles (stage, pen->view);
  DIO_ARRAY_FOREACH (const DioShownHandle, shown, handles) {
    const gboolean is_hovered =
        DIO_HANDLE_EQUAL (shown->instance, hovered->instance) && shown->index == hovered->index;
    dio_pen_disc (pen, shown->pixel, is_hovered ? 7 : 5, DIO_COLOR_PLATE);
    dio_pen_disc (pen, shown->pixel, is_hovered ? 6 : 4,
                  is_hovered ? DIO_COLOR_HOVERED : DIO_COLOR_SELECTED);
  }
}

static void paint_hint (DioPen *pen, DioStage *stage, const DioMarker *marker) {
  const DioType *type = dio_instance_get_type (dio_stage_get_scene (stage), marker->instance);
  if (type != NULL && type->guide != NULL && (type->flags & DIO_TYPE_ALWAYS_GUIDES) == 0)
    paint_guide (pen, stage, marker->instance, FALSE);
}

static gboolean is_covered (const GPtrArray *shown, const DioMarker *marker) {
  for (guint i = 0; i < shown->len; i++)
    if (glms_vec2_distance (((const DioMarker *) shown->pdata[i])->pixel, marker->pixel) < 4)
      return TRUE;
  return FALSE;
}

static void paint_icon (DioPen *pen, const DioMarker *marker, GdkRGBA color) {
  dio_pen_disc (pen, marker->pixel, marker->radius, dio_color_fade (DIO_COLOR_PLATE, color.alpha));
  if (marker->radius == DIO_DOT_RADIUS)
    dio_pen_disc (pen, marker->pixel, marker->radius - 2, color);
  else
    dio_pen_icon (pen, marker->pixel, marker->icon, color);
}

void dio_paint_markers (DioPen *pen, DioStage *stage, const GArray *placed, const GArray *selected,
                        DioEntity hovered) {
  DioSession *session = dio_stage_get_session (stage);
  const DioScene *scene = dio_session_get_scene (session);
  g_autoptr (GHashTable) selected_slots = g_hash_table_new (NULL, NULL);
  for (guint i = 0; i < selected->len; i++)
    g_hash_table_add (selected_slots,
                      GUINT_TO_POINTER (g_array_index (selected, DioEntity, i).slot));

  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  g_autoptr (GPtrArray) lit = g_ptr_array_new ();
  for (guint i = 0; i < placed->len && shown->len + lit->len < DIO_MOST_MARKERS; i++) {
    DioMarker *marker = &g_array_index (placed, DioMarker, i);
    if (g_hash_table_contains (selected_slots, GUINT_TO_POINTER (marker->entity.slot)) ||
        DIO_HANDLE_EQUAL (marker->entity, hovered)) {
      g_ptr_array_add (lit, marker);
    } else if (!is_covered (shown, marker)) {
      g_ptr_array_add (shown, marker);
      if (marker->radius == DIO_ICON_RADIUS)
        paint_hint (pen, stage, marker);
    }
  }

  for (guint i = shown->len; i-- > 0;) {
    const DioMarker *marker = g_ptr_array_index (shown, i);
    const gboolean dimmed =
        dio_session_is_picking (session) &&
        !dio_session_pick_fits (session, dio_entity_get_object (scene, marker->entity),
                                marker->entity);
    paint_icon (pen, marker, dio_color_fade (DIO_COLOR_PLAIN, dimmed ? 0.3f : 1));
  }
  for (guint i = lit->len; i-- > 0;) {
    DioMarker marker = *(const DioMarker *) g_ptr_array_index (lit, i);
    const gboolean is_hovered = DIO_HANDLE_EQUAL (marker.entity, hovered);
    const gboolean is_detailed =
        is_hovered || selected->len <= DIO_MOST_DETAILED ||
        DIO_HANDLE_EQUAL (marker.entity, g_array_index (selected, DioEntity, selected->len - 1));
    marker.radius = is_detailed && marker.rank != DIO_RANK_GROUP ? DIO_ICON_RADIUS : DIO_DOT_RADIUS;
    paint_icon (pen, &marker, is_hovered ? DIO_COLOR_HOVERED : DIO_COLOR_SELECTED);
  }
}
