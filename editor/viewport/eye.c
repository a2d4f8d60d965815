#include "viewport/eye.h"

#define RADIANS_PER_PIXEL 0.007f
#define MIN_DISTANCE 1e-6f
/* Squares of lengths must still fit a float. */
#define MAX_DISTANCE 1e12f

static float get_half_height (void) {
  return tanf (glm_rad (DIO_EYE_FIELD_OF_VIEW) / 2);
}

void dio_extent_add_bounds (DioExtent *extent, const DioBounds *bounds) {
  dio_extent_add (extent, dio_vec3_from_floats (bounds->min));
  dio_extent_add (extent, dio_vec3_from_floats (bounds->max));
}

gboolean dio_extent_is_empty (const DioExtent *extent) {
  return !(extent->min.x <= extent->max.x);
}

float dio_extent_get_diagonal (const DioExtent *extent) {
  return dio_extent_is_empty (extent) ? 0 : glms_vec3_distance (extent->min, extent->max);
}

void dio_extent_add (DioExtent *extent, vec3s point) {
  if (!(glms_vec3_norm (point) < MAX_DISTANCE))
    return;
  extent->min = glms_vec3_minv (extent->min, point);
  extent->max = glms_vec3_maxv (extent->max, point);
}

DioEye dio_eye_make (void) {
  return (DioEye){ .yaw = glm_rad (35), .pitch = glm_rad (24), .distance = 8 };
}

static vec3s get_back (const DioEye *eye) {
  return DIO_VEC3 (sinf (eye->yaw) * cosf (eye->pitch), sinf (eye->pitch),
                   cosf (eye->yaw) * cosf (eye->pitch));
}

static vec3s get_position (const DioEye *eye) {
  return dio_vec3_along (eye->pivot, get_back (eye), eye->distance);
}

/* Any closer, and floats at the pivot could no longer tell two pixels apart. */
static float limit_distance (const DioEye *eye, float distance) {
  return glm_clamp (distance, MAX (MIN_DISTANCE, glms_vec3_norm (eye->pivot) * 1e-4f),
                    MAX_DISTANCE);
}

mat4s dio_eye_get_placement (const DioEye *eye) {
  /* From the angles, since a look-at matrix is singular straight above the pivot. */
  const vec3s back = get_back (eye), right = DIO_VEC3 (cosf (eye->yaw), 0, -sinf (eye->yaw));
  return (mat4s){ .col = { glms_vec4 (right, 0), glms_vec4 (glms_vec3_cross (back, right), 0),
                           glms_vec4 (back, 0), glms_vec4 (get_position (eye), 1) } };
}

DioView dio_eye_get_view (const DioEye *eye, guint width, guint height, const DioExtent *scene) {
  const float aspect = (float) width / height;
  float reach = eye->distance * 50;
  if (!dio_extent_is_empty (scene))
    reach = MAX (
        reach, glms_vec3_distance (get_position (eye), glms_vec3_center (scene->min, scene->max)) +
                   dio_extent_get_diagonal (scene));
  const float half = eye->distance * get_half_height ();
  const mat4s projection =
      eye->orthographic ? glms_ortho (-half * aspect, half * aspect, -half, half, -reach, reach)
                        : glms_perspective (glm_rad (DIO_EYE_FIELD_OF_VIEW), aspect,
                                            eye->distance / 100, MIN (reach, eye->distance * 1e4f));
  const mat4s view = glms_mat4_inv (dio_eye_get_placement (eye));
  return dio_view_new_from_matrices ((const float *) view.raw, (const float *) projection.raw,
                                     width, height);
}

void dio_eye_orbit (DioEye *eye, vec2s pixels) {
  eye->yaw = remainderf (eye->yaw - pixels.x * RADIANS_PER_PIXEL, 2 * GLM_PIf);
  eye->pitch = glm_clamp (eye->pitch + pixels.y * RADIANS_PER_PIXEL, -GLM_PI_2f, GLM_PI_2f);
}

void dio_eye_look (DioEye *eye, vec2s pixels) {
  const vec3s position = get_position (eye);
  dio_eye_orbit (eye, glms_vec2_scale (pixels, 0.5f));
  eye->pivot = dio_vec3_along (position, get_back (eye), -eye->distance);
}

void dio_eye_fly (DioEye *eye, vec3s step) {
  const vec3s pivot =
      glms_vec3_add (eye->pivot, glms_mat4_mulv3 (dio_eye_get_placement (eye), step, 0));
  if (glms_vec3_norm (pivot) < 2 * MAX_DISTANCE)
    eye->pivot = pivot;
}

void dio_eye_pan (DioEye *eye, vec2s pixels, float height) {
  const float pixel_size = 2 * eye->distance * get_half_height () / MAX (height, 1);
  dio_eye_fly (eye, DIO_VEC3 (-pixels.x * pixel_size, pixels.y * pixel_size, 0));
}

void dio_eye_zoom (DioEye *eye, float factor, vec3s target) {
  const float distance = limit_distance (eye, eye->distance * factor);
  eye->pivot =
      dio_vec3_along (target, glms_vec3_sub (eye->pivot, target), distance / eye->distance);
  eye->distance = distance;
}

void dio_eye_frame (DioEye *eye, const DioExtent *extent, float aspect) {
  if (dio_extent_is_empty (extent))
    return;
  const float half_height = get_half_height () / 1.2f, half_width = half_height * aspect;
  const mat4s view = glms_mat4_inv (dio_eye_get_placement (eye));
  const vec3s half_size = glms_vec3_scale (glms_vec3_sub (extent->max, extent->min), 0.5f);
  float distance = 0;
  for (guint i = 0; i < 8; i++) {
    const vec3s signs = DIO_VEC3 (i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    const vec3s corner = glms_mat4_mulv3 (view, glms_vec3_mul (half_size, signs), 0);
    const float needed = MAX (fabsf (corner.x) / half_width, fabsf (corner.y) / half_height);
    distance = MAX (distance, needed + (eye->orthographic ? 0 : corner.z));
  }
  eye->pivot = glms_vec3_center (extent->min, extent->max);
  /* A point has no size to go by, so the distance stays. */
  eye->distance = limit_distance (eye, distance > 0 ? distance : eye->distance);
}

void dio_eye_look_from (DioEye *eye, vec3s direction) {
  const float level = hypotf (direction.x, direction.z);
  eye->yaw = level > 1e-5f ? atan2f (direction.x, direction.z) : 0;
  eye->pitch = atan2f (direction.y, level);
}

int dio_eye_get_axis (const DioEye *eye) {
  const vec3s back = get_back (eye);
  for (int axis = 0; axis < 3; axis++)
    if (fabsf (back.raw[axis]) > 0.999999f)
      return axis;
  return -1;
}

void dio_eye_adopt (DioEye *eye, const DioView *view) {
  const vec3s forward = dio_screen_get_forward (view);
  const vec3s start = dio_screen_get_ray (view, dio_screen_get_centre (view)).origin;
  const vec3s position = view->orthographic ? start : dio_vec3_from_floats (&view->camera[12]);
  if (!dio_vec3_is_finite (forward) || !(glms_vec3_norm (position) < MAX_DISTANCE))
    return;
  /* The new pivot lies as deep as the old one, if that is in front. */
  float depth = glms_vec3_dot (glms_vec3_sub (eye->pivot, position), forward);
  if (depth < eye->distance / 20)
    depth = eye->distance;
  dio_eye_look_from (eye, glms_vec3_negate (forward));
  eye->pivot = dio_vec3_along (position, forward, depth);
  eye->orthographic = view->orthographic;
  if (view->orthographic)
    depth = dio_view_get_pixel_size (view, position.raw) * view->height / (2 * get_half_height ());
  eye->distance = limit_distance (eye, depth);
}
