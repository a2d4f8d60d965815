#include "viewport/snapping.h"

#include "render/draw-list-internal.h"

#define VERTEX_REACH 16.0f /* Pixels. */

gboolean dio_pick_vertex (DioStage *stage, vec2s pixel, DioEntityFunc is_passed, gpointer user_data,
                          vec3s *vertex) {
  const DioView view = dio_stage_get_view (stage);
  return dio_draw_list_pick_vertex (dio_stage_get_list (stage), &view, pixel.raw, VERTEX_REACH,
                                    is_passed, user_data, vertex->raw);
}

DioSpot dio_spot_round (DioSpot spot, double step) {
  const vec3s size = glms_vec3_abs (spot.normal);
  const guint out = size.y >= MAX (size.x, size.z) ? 1 : size.x >= size.z ? 0 : 2;
  for (guint i = 1; i < 3; i++) {
    const guint axis = (out + i) % 3;
    const float rounded = dio_round_to_step (spot.point.raw[axis], step);
    spot.point.raw[out] -=
        (rounded - spot.point.raw[axis]) * spot.normal.raw[axis] / spot.normal.raw[out];
    spot.point.raw[axis] = rounded;
  }
  return spot;
}

vec3s dio_spot_get_up (const DioSpot *spot) {
  return spot->normal.y > 0.3f ? GLMS_YUP : spot->normal;
}

DioExtent dio_measure_entity (DioDrawList *list, const DioScene *scene, DioEntity entity) {
  const vec3s origin = dio_locate_entity (scene, entity);
  DioBounds bounds;
  if (!dio_draw_list_measure (list, entity, NULL, &bounds))
    return (DioExtent){ origin, origin };
  return (DioExtent){ dio_vec3_from_floats (bounds.min), dio_vec3_from_floats (bounds.max) };
}

vec3s dio_rest_on_spot (const DioSpot *spot, const DioExtent *extent, vec3s anchor) {
  const vec3s up = dio_spot_get_up (spot), centre = glms_vec3_center (extent->min, extent->max);
  const float thickness = glms_vec3_dot (glms_vec3_sub (extent->max, centre), glms_vec3_abs (up));
  const float diagonal = dio_extent_get_diagonal (extent);
  float height = thickness - glms_vec3_dot (glms_vec3_sub (centre, anchor), up);
  /* Something flat would flicker in the surface. */
  if (DIO_HANDLE_IS_SET (spot->instance) && thickness < 1e-4f * diagonal)
    height += dio_decimal_step (0.01f * diagonal);
  return dio_vec3_along (spot->point, up, height);
}
