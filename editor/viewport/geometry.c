#include "viewport/geometry.h"

#include <string.h>

vec3s dio_vec3_from_floats (const float floats[3]) {
  return DIO_VEC3 (floats[0], floats[1], floats[2]);
}

vec3s dio_vec3_axis (guint axis) {
  return DIO_VEC3 (axis == 0, axis == 1, axis == 2);
}

vec3s dio_vec3_along (vec3s from, vec3s direction, float distance) {
  return glms_vec3_add (from, glms_vec3_scale (direction, distance));
}

gboolean dio_vec3_is_finite (vec3s vector) {
  return isfinite (vector.x) && isfinite (vector.y) && isfinite (vector.z);
}

void dio_vec3_span_plane (vec3s normal, vec3s *first, vec3s *second) {
  const vec3s up = dio_vec3_axis (fabsf (normal.y) < 0.9f ? 1 : 2);
  *first = glms_vec3_normalize (glms_vec3_cross (up, normal));
  *second = glms_vec3_cross (normal, *first);
}

mat4s dio_mat4_from_floats (const float floats[16]) {
  mat4s matrix;
  memcpy (matrix.raw, floats, sizeof matrix.raw);
  return matrix;
}

vec3s dio_mat4_get_column (mat4s matrix, guint column) {
  return dio_vec3_from_floats (matrix.raw[column]);
}

mat4s dio_get_world_matrix (const DioScene *scene, DioEntity entity) {
  return dio_mat4_from_floats (dio_entity_get_world (scene, entity));
}

vec3s dio_locate_entity (const DioScene *scene, DioEntity entity) {
  return dio_vec3_from_floats (dio_entity_get_world (scene, entity) + 12);
}

float dio_axes_get_volume (const vec3s axes[3]) {
  return glms_vec3_dot (axes[0], glms_vec3_cross (axes[1], axes[2]));
}

gboolean dio_solve_in_axes (const vec3s axes[3], vec3s vector, vec3s *weights) {
  /* Unit axes keep the test for flatness independent of the scale. */
  vec3s units[3];
  for (guint i = 0; i < 3; i++)
    units[i] = glms_vec3_normalize (axes[i]);
  const float volume = dio_axes_get_volume (units);
  if (!(fabsf (volume) > 1e-5f))
    return FALSE;
  for (guint i = 0; i < 3; i++) {
    const vec3s normal = glms_vec3_cross (units[(i + 1) % 3], units[(i + 2) % 3]);
    weights->raw[i] = glms_vec3_dot (vector, normal) / (volume * glms_vec3_norm (axes[i]));
  }
  return dio_vec3_is_finite (*weights);
}

gboolean dio_ray_meet_plane (DioLine ray, vec3s point, vec3s normal, vec3s *hit) {
  const float slope = glms_vec3_dot (ray.direction, normal);
  if (!(fabsf (slope) > 1e-3f))
    return FALSE;
  const float distance = glms_vec3_dot (glms_vec3_sub (point, ray.origin), normal) / slope;
  if (!(distance >= 0) || !isfinite (distance))
    return FALSE;
  *hit = dio_vec3_along (ray.origin, ray.direction, distance);
  return TRUE;
}

gboolean dio_ray_approach_line (DioLine ray, DioLine line, float *distance) {
  /* The plane that holds the line and faces the ray. */
  const vec3s across = glms_vec3_cross (line.direction, ray.direction);
  const vec3s normal = glms_vec3_normalize (glms_vec3_cross (across, line.direction));
  vec3s hit;
  if (!dio_ray_meet_plane (ray, line.origin, normal, &hit))
    return FALSE;
  *distance = glms_vec3_dot (glms_vec3_sub (hit, line.origin), line.direction);
  return TRUE;
}

float dio_distance_to_path (vec2s point, const vec2s *path, guint length) {
  float nearest = INFINITY;
  for (guint i = 1; i < length; i++) {
    const vec2s edge = glms_vec2_sub (path[i], path[i - 1]);
    const float along = glms_vec2_dot (glms_vec2_sub (point, path[i - 1]), edge) /
                        MAX (glms_vec2_norm2 (edge), 1e-6f);
    const vec2s foot = glms_vec2_add (path[i - 1], glms_vec2_scale (edge, CLAMP (along, 0, 1)));
    nearest = MIN (nearest, glms_vec2_distance (point, foot));
  }
  return nearest;
}

gboolean dio_convex_contains (const vec2s *corners, guint length, vec2s point) {
  gboolean left = FALSE, right = FALSE;
  for (guint i = 0; i < length; i++) {
    const float side = glms_vec2_cross (glms_vec2_sub (corners[(i + 1) % length], corners[i]),
                                        glms_vec2_sub (point, corners[i]));
    left |= side > 0;
    right |= side < 0;
  }
  return left != right;
}

double dio_decimal_step (double size) {
  return pow (10, floor (log10 (MAX (size, 1e-30))));
}

double dio_round_to_step (double number, double step) {
  /* Adding zero turns -0 into 0. */
  return round (number / step) * step + 0.0;
}
