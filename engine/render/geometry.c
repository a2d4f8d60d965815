#include "render/geometry-private.h"

/* Squares of lengths must still fit a float. */
#define LARGEST_COORDINATE 1e15F

DioAffine dio_affine_from_matrix (const float matrix[16]) {
  DioAffine affine;
  for (guint row = 0; row < 3; row++)
    for (guint column = 0; column < 4; column++)
      affine.rows[row][column] = matrix[4 * column + row];
  return affine;
}

DioAffine dio_affine_multiply (const DioAffine *a, const DioAffine *b) {
  DioAffine product;
  for (guint row = 0; row < 3; row++) {
    const float *left = a->rows[row];
    for (guint column = 0; column < 4; column++)
      product.rows[row][column] = left[0] * b->rows[0][column] + left[1] * b->rows[1][column] +
                                  left[2] * b->rows[2][column];
    product.rows[row][3] += left[3];
  }
  return product;
}

gboolean dio_affine_is_mirrored (const DioAffine *affine) {
  DioAffine copy = *affine;
  vec3 normal;
  glm_vec3_cross (copy.rows[0], copy.rows[1], normal);
  return dio_dot (normal, copy.rows[2]) < 0;
}

void dio_matrix_multiply (const float a[16], const float b[16], float out[16]) {
  mat4 left, right, product;
  memcpy (left, a, sizeof left);
  memcpy (right, b, sizeof right);
  glm_mat4_mul (left, right, product);
  memcpy (out, product, sizeof product);
}

gboolean dio_matrix_equal (const float a[16], const float b[16]) {
  for (guint i = 0; i < 16; i++)
    if (a[i] != b[i])
      return FALSE;
  return TRUE;
}

static gboolean normalize (float vector[3]) {
  const float length = glm_vec3_norm (vector);
  if (!(length > 1e-12F && length < LARGEST_COORDINATE))
    return FALSE;
  glm_vec3_divs (vector, length, vector);
  return TRUE;
}

void dio_matrix_make_rigid (const float matrix[16], float out[16]) {
  vec3 up = { matrix[4], matrix[5], matrix[6] }, back = { matrix[8], matrix[9], matrix[10] };
  mat4 rigid = GLM_MAT4_IDENTITY_INIT;
  if (normalize (back))
    glm_vec3_copy (back, rigid[2]);
  normalize (up);
  glm_vec3_cross (up, rigid[2], rigid[0]);
  if (!(glm_vec3_norm (rigid[0]) > 1e-4F)) {
    const gboolean vertical = fabsf (rigid[2][1]) > 0.9F;
    glm_vec3_cross (vertical ? (vec3){ 0, 0, -rigid[2][1] } : GLM_YUP, rigid[2], rigid[0]);
  }
  normalize (rigid[0]);
  glm_vec3_cross (rigid[2], rigid[0], rigid[1]);
  for (guint axis = 0; axis < 3; axis++)
    rigid[3][axis] = fabsf (matrix[12 + axis]) < LARGEST_COORDINATE ? matrix[12 + axis] : 0;
  memcpy (out, rigid, sizeof rigid);
}

void dio_matrix_look (const float origin[3], const float direction[3], float out[16]) {
  float rough[16] = { [5] = 1 };
  for (guint axis = 0; axis < 3; axis++) {
    rough[8 + axis] = -direction[axis];
    rough[12 + axis] = origin[axis];
  }
  dio_matrix_make_rigid (rough, out);
}

void dio_matrix_invert_rigid (const float matrix[16], float out[16]) {
  mat4 inverse;
  memcpy (inverse, matrix, sizeof inverse);
  glm_inv_tr (inverse);
  memcpy (out, inverse, sizeof inverse);
}

void dio_bounds_add_point (DioBounds *bounds, const float point[3]) {
  dio_bounds_add (
      bounds, &(DioBounds){ { point[0], point[1], point[2] }, { point[0], point[1], point[2] } });
}

DioBounds dio_bounds_transform (const DioBounds *bounds, const DioAffine *affine) {
  DioBounds moved;
  for (guint row = 0; row < 3; row++) {
    float low = affine->rows[row][3], high = low;
    for (guint axis = 0; axis < 3; axis++) {
      const float a = affine->rows[row][axis] * bounds->min[axis];
      const float b = affine->rows[row][axis] * bounds->max[axis];
      low += MIN (a, b);
      high += MAX (a, b);
    }
    if (!(low > -LARGEST_COORDINATE && high < LARGEST_COORDINATE))
      return DIO_BOUNDS_EMPTY;
    moved.min[row] = low;
    moved.max[row] = high;
  }
  return moved;
}

void dio_bounds_get_corner (const DioBounds *bounds, guint index, float corner[3]) {
  for (guint axis = 0; axis < 3; axis++)
    corner[axis] = index & (1U << axis) ? bounds->max[axis] : bounds->min[axis];
}

void dio_bounds_get_center (const DioBounds *bounds, float center[3]) {
  for (guint axis = 0; axis < 3; axis++)
    center[axis] = (bounds->min[axis] + bounds->max[axis]) / 2;
}

float dio_bounds_get_diagonal (const DioBounds *bounds) {
  DioBounds copy = *bounds;
  return dio_bounds_is_empty (bounds) ? 0 : glm_vec3_distance (copy.min, copy.max);
}

DioFrustum dio_frustum_from_matrix (const float to_clip[16]) {
  DioFrustum frustum;
  for (guint plane = 0; plane < 6; plane++) {
    const float sign = plane % 2 ? -1 : 1;
    for (guint column = 0; column < 4; column++)
      frustum.planes[plane][column] =
          to_clip[4 * column + 3] + sign * to_clip[4 * column + plane / 2];
  }
  return frustum;
}

/* Whether, for every plane, the corner `far` along it (or else the nearest) is on its inner side.
 */
static gboolean has_corner_inside (const DioFrustum *frustum, const DioBounds *bounds,
                                   gboolean far) {
  for (guint i = 0; i < 6; i++) {
    const float *plane = frustum->planes[i];
    float reach = plane[3];
    for (guint axis = 0; axis < 3; axis++) {
      const float a = plane[axis] * bounds->min[axis], b = plane[axis] * bounds->max[axis];
      reach += far ? MAX (a, b) : MIN (a, b);
    }
    if (reach < 0)
      return FALSE;
  }
  return TRUE;
}

gboolean dio_frustum_touches (const DioFrustum *frustum, const DioBounds *bounds) {
  return !dio_bounds_is_empty (bounds) && has_corner_inside (frustum, bounds, TRUE);
}

gboolean dio_frustum_contains (const DioFrustum *frustum, const DioBounds *bounds) {
  return has_corner_inside (frustum, bounds, FALSE);
}
