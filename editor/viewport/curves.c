#include "viewport/curves.h"

#include "commands/crowd.h"
#include "commands/selection.h"
#include "viewport/guides.h"

#define MAX_PIECES 2048
#define PIECES_PER_SEGMENT 24
#define LINE_TOLERANCE 5.0f /* Pixels. */

static gboolean is_listed (const GArray *curves, const DioObject *object, const DioEntity *space) {
  DIO_ARRAY_FOREACH (const DioShownCurve, shown, curves) {
    if (shown->object == object && (space == NULL || DIO_HANDLE_EQUAL (shown->space, *space)))
      return TRUE;
  }
  return FALSE;
}

/* A curve shows by its own guide only if no component's has it. */
static void add_curves_of (GArray *curves, DioStage *stage, const DioView *view,
                           DioInstance instance) {
  DioScene *scene = dio_session_get_scene (stage->session);
  const gboolean is_component = DIO_HANDLE_IS_SET (dio_instance_get_entity (scene, instance));
  g_autoptr (DioGuide) guide = dio_guide_new (scene, instance, view, FALSE);
  DIO_ARRAY_FOREACH (const DioGuideCurve, added, guide->curves) {
    const DioShownCurve shown = { dio_instance_get_object (scene, added->curve),
                                  dio_instance_get_curve (scene, added->curve),
                                  is_component ? instance : (DioInstance){ 0 }, added->space };
    if (shown.curve != NULL &&
        !is_listed (curves, shown.object, is_component ? &shown.space : NULL))
      g_array_append_val (curves, shown);
  }
}

static DioMark get_marks (const DioStage *stage, const DioShownCurve *shown) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  return dio_session_get_effective_marks (stage->session,
                                          dio_instance_get_entity (scene, shown->user));
}

GArray *dio_list_curves (DioStage *stage) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  const DioView view = dio_stage_get_view (stage);
  GArray *curves = g_array_new (FALSE, FALSE, sizeof (DioShownCurve));
  g_autoptr (GArray) users = dio_list_always_guided (scene);
  for (gboolean components = TRUE; components >= FALSE; components--)
    DIO_ARRAY_FOREACH (const DioInstance, user, users)
      if (DIO_HANDLE_IS_SET (dio_instance_get_entity (scene, *user)) == components)
        add_curves_of (curves, stage, &view, *user);
  for (guint i = curves->len; i-- > 0;)
    if (get_marks (stage, &g_array_index (curves, DioShownCurve, i)) & DIO_MARK_HIDDEN)
      g_array_remove_index (curves, i);
  return curves;
}

gboolean dio_find_selected_curve (DioStage *stage, DioShownCurve *shown) {
  const DioScene *scene = dio_session_get_scene (stage->session);
  DioItem *item = dio_get_primary_item (stage->session);
  if (item == NULL || dio_stage_is_playing (stage))
    return FALSE;
  const DioObject *object = dio_item_get_object (item);
  const gboolean is_curve =
      dio_instance_get_curve (scene, dio_scene_find_resource (scene, object)) != NULL;
  g_autoptr (GArray) curves =
      is_curve ? dio_list_curves (stage) : g_array_new (FALSE, FALSE, sizeof (DioShownCurve));
  if (!is_curve) {
    const DioView view = dio_stage_get_view (stage);
    const DioEntity entity = dio_item_get_entity (item);
    add_curves_of (curves, stage, &view, dio_get_selected_group (stage->session));
    for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++)
      add_curves_of (curves, stage, &view, dio_entity_get_component (scene, entity, i));
  }
  for (guint i = 0; i < curves->len; i++) {
    *shown = g_array_index (curves, DioShownCurve, i);
    if ((!is_curve || shown->object == object) &&
        (!DIO_HANDLE_IS_SET (shown->user) || get_marks (stage, shown) == 0))
      return TRUE;
  }
  return FALSE;
}

guint dio_shown_curve_count_points (const DioShownCurve *shown) {
  return dio_curve_get_properties (shown->curve)->points.length;
}

vec3s dio_shown_curve_locate (const DioScene *scene, const DioShownCurve *shown, double parameter) {
  vec3s point;
  dio_curve_evaluate (shown->curve, parameter, point.raw, NULL);
  return glms_mat4_mulv3 (dio_get_world_matrix (scene, shown->space), point, 1);
}

/* Of vec3s in the world: close enough together to be joined by straight lines. */
static GArray *sample (const DioScene *scene, const DioShownCurve *shown) {
  const guint n_segments = dio_curve_get_n_segments (shown->curve);
  const guint wanted =
      dio_curve_get_properties (shown->curve)->degree == 1 ? 1 : PIECES_PER_SEGMENT;
  const guint n_pieces = n_segments > MAX_PIECES || n_segments == 0
                             ? MIN (n_segments, MAX_PIECES)
                             : n_segments * MIN (wanted, MAX_PIECES / n_segments);
  GArray *points = g_array_new (FALSE, FALSE, sizeof (vec3s));
  for (guint i = 0; n_pieces > 0 && i <= n_pieces; i++) {
    const vec3s point = dio_shown_curve_locate (scene, shown, (double) i * n_segments / n_pieces);
    g_array_append_val (points, point);
  }
  return points;
}

void dio_shown_curve_trace (DioPen *pen, const DioScene *scene, const DioShownCurve *shown) {
  g_autoptr (GArray) points = sample (scene, shown);
  for (guint i = 1; i < points->len; i++)
    dio_pen_trace_segment (pen, g_array_index (points, vec3s, i - 1),
                           g_array_index (points, vec3s, i));
}

gboolean dio_find_curve_at (DioStage *stage, vec2s pixel, DioShownCurve *shown) {
  const DioView view = dio_stage_get_view (stage);
  g_autoptr (GArray) curves = dio_list_curves (stage);
  float least = LINE_TOLERANCE;
  DIO_ARRAY_FOREACH (const DioShownCurve, candidate, curves) {
    if (get_marks (stage, candidate) & DIO_MARK_LOCKED)
      continue;
    g_autoptr (GArray) points = sample (dio_session_get_scene (stage->session), candidate);
    for (guint j = 1; j < points->len; j++) {
      vec2s ends[2];
      if (dio_screen_project_segment (&view, g_array_index (points, vec3s, j - 1),
                                      g_array_index (points, vec3s, j), ends) &&
          dio_distance_to_path (pixel, ends, 2) < least) {
        least = dio_distance_to_path (pixel, ends, 2);
        *shown = *candidate;
      }
    }
  }
  return least < LINE_TOLERANCE;
}

vec3s dio_bring_into_space (const DioScene *scene, DioEntity space, vec3s vector, float w) {
  return glms_mat4_mulv3 (glms_mat4_inv (dio_get_world_matrix (scene, space)), vector, w);
}
