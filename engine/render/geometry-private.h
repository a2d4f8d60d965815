/* The arithmetic that views, culling and picking share. cglm takes no const, and wants aligned
 * matrices, so what reads the public structs in place is here. */
#pragma once

#include "render/view.h"
#include "types/idioms-internal.h"

#include <cglm/cglm.h>

/* The upper three rows of a matrix. */
typedef struct {
  float rows[3][4];
} DioAffine;

/* Planes that face inwards. */
typedef struct {
  float planes[6][4];
} DioFrustum;

#define DIO_BOUNDS_EMPTY                                                                           \
  ((DioBounds){ { FLT_MAX, FLT_MAX, FLT_MAX }, { -FLT_MAX, -FLT_MAX, -FLT_MAX } })

static inline float dio_dot (const float a[3], const float b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void dio_affine_apply (const DioAffine *affine, const float point[3], float out[3]) {
  for (guint row = 0; row < 3; row++)
    out[row] = dio_dot (affine->rows[row], point) + affine->rows[row][3];
}

static inline void dio_matrix_apply (const float matrix[16], const float point[3], float out[4]) {
  for (guint row = 0; row < 4; row++)
    out[row] = matrix[row] * point[0] + matrix[4 + row] * point[1] + matrix[8 + row] * point[2] +
               matrix[12 + row];
}

static inline gboolean dio_bounds_is_empty (const DioBounds *bounds) {
  return bounds->min[0] > bounds->max[0];
}

static inline void dio_bounds_add (DioBounds *bounds, const DioBounds *other) {
  for (guint axis = 0; axis < 3; axis++) {
    bounds->min[axis] = MIN (bounds->min[axis], other->min[axis]);
    bounds->max[axis] = MAX (bounds->max[axis], other->max[axis]);
  }
}

DioAffine dio_affine_from_matrix (const float matrix[16]);
/* `b` applies first. */
DioAffine dio_affine_multiply (const DioAffine *a, const DioAffine *b);
gboolean dio_affine_is_mirrored (const DioAffine *affine);
void dio_matrix_multiply (const float a[16], const float b[16], float out[16]);
gboolean dio_matrix_equal (const float a[16], const float b[16]);
/* `matrix` without its scale, shear and mirroring. It keeps its origin and its Z. */
void dio_matrix_make_rigid (const float matrix[16], float out[16]);
/* Stands at `origin` and faces along `direction`, upright where it can be. */
void dio_matrix_look (const float origin[3], const float direction[3], float out[16]);
void dio_matrix_invert_rigid (const float matrix[16], float out[16]);

void dio_bounds_add_point (DioBounds *bounds, const float point[3]);

/* Empty if the result would be too large to compute with. */
DioBounds dio_bounds_transform (const DioBounds *bounds, const DioAffine *affine);
void dio_bounds_get_corner (const DioBounds *bounds, guint index, float corner[3]);
void dio_bounds_get_center (const DioBounds *bounds, float center[3]);
float dio_bounds_get_diagonal (const DioBounds *bounds);

DioFrustum dio_frustum_from_matrix (const float to_clip[16]);
/* May say yes to a box just outside a corner. */
gboolean dio_frustum_touches (const DioFrustum *frustum, const DioBounds *bounds);
gboolean dio_frustum_contains (const DioFrustum *frustum, const DioBounds *bounds);

/* The distance of a point in front of the camera's plane. */
float dio_view_get_depth (const DioView *view, const float point[3]);
/* Frames `bounds`, which is measured along the axes of the rotation `frame`, from that +Z. */
DioView dio_view_new_fitted (const DioBounds *bounds, const float frame[16], float field_of_view,
                             guint width, guint height);
