#include "viewport/screen.h"

gboolean dio_screen_project (const DioView *view, vec3s point, vec2s *pixel) {
  *pixel = DIO_VEC2 (0, 0);
  return dio_view_project (view, point.raw, pixel->raw) && isfinite (pixel->x) &&
         isfinite (pixel->y);
}

static gboolean to_pixel (const DioView *view, vec4s clip, vec2s *pixel) {
  *pixel =
      DIO_VEC2 ((1 + clip.x / clip.w) * view->width / 2, (1 - clip.y / clip.w) * view->height / 2);
  return clip.w > 0 && isfinite (pixel->x) && isfinite (pixel->y);
}

gboolean dio_screen_project_segment (const DioView *view, vec3s from, vec3s to, vec2s ends[2]) {
  const float margin = 1.2f;
  const mat4s to_clip = dio_mat4_from_floats (view->to_clip);
  const vec4s a = glms_mat4_mulv (to_clip, glms_vec4 (from, 1));
  const vec4s b = glms_mat4_mulv (to_clip, glms_vec4 (to, 1));
  float enter = 0, leave = 1;
  /* Left, right, bottom, top and near. */
  for (guint side = 0; side < 5; side++) {
    const float sign = side % 2 ? -1 : 1, reach = side < 4 ? margin : 1;
    const float inside_a = reach * a.w + sign * a.raw[side / 2];
    const float inside_b = reach * b.w + sign * b.raw[side / 2];
    if (inside_a < 0 && inside_b < 0)
      return FALSE;
    if (inside_a < 0)
      enter = MAX (enter, inside_a / (inside_a - inside_b));
    else if (inside_b < 0)
      leave = MIN (leave, inside_a / (inside_a - inside_b));
  }
  return enter <= leave && to_pixel (view, glms_vec4_lerp (a, b, enter), &ends[0]) &&
         to_pixel (view, glms_vec4_lerp (a, b, leave), &ends[1]);
}

DioLine dio_screen_get_ray (const DioView *view, vec2s pixel) {
  const DioRay ray = dio_view_get_ray (view, pixel.x, pixel.y);
  return (DioLine){ dio_vec3_from_floats (ray.origin), dio_vec3_from_floats (ray.direction) };
}

vec2s dio_screen_get_centre (const DioView *view) {
  return DIO_VEC2 (view->width / 2.0f, view->height / 2.0f);
}

vec3s dio_screen_get_forward (const DioView *view) {
  return glms_vec3_negate (dio_vec3_from_floats (&view->camera[8]));
}

vec3s dio_screen_get_sight (const DioView *view, vec3s point) {
  if (view->orthographic)
    return dio_screen_get_forward (view);
  return glms_vec3_normalize (glms_vec3_sub (point, dio_vec3_from_floats (&view->camera[12])));
}
