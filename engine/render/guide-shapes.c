/* The outlines of a guide, as lines. */
#include "render/guide-internal.h"

#include "render/geometry-private.h"

#include <cglm/struct.h>

#define CIRCLE_LINES 48
#define CONE_LINES 6

static vec3s load (const float point[3]) {
  return point != NULL ? (vec3s){ { point[0], point[1], point[2] } } : GLMS_VEC3_ZERO;
}

static vec3s along (vec3s from, vec3s direction, float distance) {
  return glms_vec3_add (from, glms_vec3_scale (direction, distance));
}

static vec3s on_axis (guint axis, float length) {
  vec3s vector = GLMS_VEC3_ZERO;
  vector.raw[axis] = length;
  return vector;
}

/* Two unit vectors across `axis`. */
static void span_plane (vec3s axis, vec3s *u, vec3s *v) {
  axis = glms_vec3_normalize (axis);
  *u = glms_vec3_normalize (glms_vec3_cross (on_axis (fabsf (axis.y) < 0.9F ? 1 : 2, 1), axis));
  *v = glms_vec3_cross (axis, *u);
}

/* From the end of `u` towards that of `v`, which are the half axes. */
static void add_ellipse (DioGuide *guide, vec3s center, vec3s u, vec3s v, float degrees) {
  if (isnan (degrees))
    return;
  degrees = CLAMP (degrees, -360, 360);
  const guint n_lines = (guint) ceilf (CIRCLE_LINES * fabsf (degrees) / 360);
  vec3s from = glms_vec3_add (center, u);
  for (guint i = 1; i <= n_lines; i++) {
    const float angle = glm_rad (degrees) * (float) i / (float) n_lines;
    const vec3s to = along (along (center, u, cosf (angle)), v, sinf (angle));
    dio_guide_add_line (guide, from.raw, to.raw);
    from = to;
  }
}

void dio_guide_add_arrow (DioGuide *guide, const float from[3], const float tip[3]) {
  const vec3s way = glms_vec3_sub (load (tip), load (from));
  dio_guide_add_line (guide, from, tip);
  dio_guide_add_cone (guide, along (load (from), way, 0.85F).raw, 0.05F * glms_vec3_norm (way), tip,
                      0);
}

void dio_guide_add_box (DioGuide *guide, const float center[3], const float size[3]) {
  for (guint corner = 0; corner < 8; corner++) {
    vec3s from = load (center);
    for (guint axis = 0; axis < 3; axis++)
      from.raw[axis] += size[axis] * (corner & (1U << axis) ? 0.5F : -0.5F);
    for (guint axis = 0; axis < 3; axis++)
      if (!(corner & (1U << axis)))
        dio_guide_add_line (guide, from.raw, glms_vec3_add (from, on_axis (axis, size[axis])).raw);
  }
}

void dio_guide_add_ellipsoid (DioGuide *guide, const float center[3], const float size[3]) {
  for (guint axis = 0; axis < 3; axis++) {
    const guint next = (axis + 1) % 3;
    add_ellipse (guide, load (center), on_axis (axis, size[axis] / 2),
                 on_axis (next, size[next] / 2), 360);
  }
}

void dio_guide_add_sphere (DioGuide *guide, const float center[3], float radius) {
  dio_guide_add_ellipsoid (guide, center, glms_vec3_broadcast (2 * radius).raw);
}

void dio_guide_add_circle (DioGuide *guide, const float center[3], const float axis[3],
                           float radius) {
  vec3s u, v;
  span_plane (load (axis), &u, &v);
  if (radius != 0)
    add_ellipse (guide, load (center), glms_vec3_scale (u, radius), glms_vec3_scale (v, radius),
                 360);
}

void dio_guide_add_arc (DioGuide *guide, const float center[3], const float axis[3],
                        const float start[3], float degrees) {
  const vec3s normal = glms_vec3_normalize (load (axis));
  const vec3s middle = along (load (center), normal,
                              glms_vec3_dot (glms_vec3_sub (load (start), load (center)), normal));
  const vec3s u = glms_vec3_sub (load (start), middle);
  add_ellipse (guide, middle, u, glms_vec3_cross (normal, u), degrees);
}

void dio_guide_add_capsule (DioGuide *guide, const float center[3], float radius, float height) {
  const float half = MAX (height / 2 - radius, 0);
  for (int side = 1; side >= -1; side -= 2) {
    const vec3s end = along (load (center), GLMS_YUP, (float) side * half);
    dio_guide_add_circle (guide, end.raw, GLMS_YUP.raw, radius);
    for (guint axis = 0; axis < 3; axis += 2) {
      const vec3s out = on_axis (axis, (float) side * radius), rim = glms_vec3_add (end, out);
      add_ellipse (guide, end, out, on_axis (1, (float) side * radius), 180);
      dio_guide_add_line (guide, rim.raw, along (rim, GLMS_YUP, (float) side * -2 * half).raw);
    }
  }
}

void dio_guide_add_cone (DioGuide *guide, const float from[3], float from_radius, const float to[3],
                         float to_radius) {
  const vec3s axis = glms_vec3_sub (load (to), load (from));
  vec3s u, v;
  span_plane (axis, &u, &v);
  dio_guide_add_circle (guide, from, axis.raw, from_radius);
  dio_guide_add_circle (guide, to, axis.raw, to_radius);
  for (guint i = 0; i < CONE_LINES; i++) {
    const float angle = 2 * GLM_PIf * (float) i / CONE_LINES;
    const vec3s side = along (glms_vec3_scale (u, cosf (angle)), v, sinf (angle));
    dio_guide_add_line (guide, along (load (from), side, from_radius).raw,
                        along (load (to), side, to_radius).raw);
  }
}

void dio_guide_add_mesh (DioGuide *guide, const DioMesh *mesh) {
  const guint n_corners = mesh->primitive == DIO_PRIMITIVE_TRIANGLES ? 3 : 2;
  if (mesh->primitive == DIO_PRIMITIVE_POINTS ||
      mesh->n_indices > DIO_MAX_GUIDE_LINES - guide->lines->len) {
    const vec3s min = load (mesh->bounds.min), max = load (mesh->bounds.max);
    dio_guide_add_box (guide, glms_vec3_center (min, max).raw, glms_vec3_sub (max, min).raw);
    return;
  }
  for (guint first = 0; first < mesh->n_indices; first += n_corners)
    for (guint i = 0; i < (n_corners == 3 ? 3 : 1); i++)
      dio_guide_add_line (guide, mesh->vertices[mesh->indices[first + i]].position,
                          mesh->vertices[mesh->indices[first + (i + 1) % n_corners]].position);
}
