/* NAP's transform arithmetic. cglm's Euler functions turn in another order, and its decomposition
 * neither keeps the mirrored axis nor survives a scale of zero. */
#include "scene/transform.h"

#include <cglm/cglm.h>
#include <math.h>
#include <string.h>

#define DEGREES (180 / G_PI)

void dio_rotation_from_degrees (const float degrees[3], float rotation[4]) {
  double s[3] = { 0, 0, 0 }, c[3] = { 1, 1, 1 };
  for (guint i = 0; i < 3; i++)
    if (degrees[i] != 0)
      sincos (degrees[i] / DEGREES / 2, &s[i], &c[i]);
  rotation[0] = (float) (s[0] * c[1] * c[2] - c[0] * s[1] * s[2]);
  rotation[1] = (float) (c[0] * s[1] * c[2] + s[0] * c[1] * s[2]);
  rotation[2] = (float) (c[0] * c[1] * s[2] - s[0] * s[1] * c[2]);
  rotation[3] = (float) (c[0] * c[1] * c[2] + s[0] * s[1] * s[2]);
}

/* Adds whole turns to bring each angle next to `near`, and returns how far they then are. */
static double wind_towards (double angles[3], const float near[3]) {
  double distance = 0;
  for (guint i = 0; i < 3; i++) {
    angles[i] += 360 * round ((near[i] - angles[i]) / 360);
    distance += fabs (angles[i] - near[i]);
  }
  return distance;
}

void dio_rotation_to_degrees (const float rotation[4], const float near[3], float degrees[3]) {
  const double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
  /* In terms of the half sum and half difference of the outer angles, which stays exact also where
   * the middle angle nears a quarter turn and only one of the two is determined. */
  const double sum_size = hypot (w - y, x + z), difference_size = hypot (w + y, z - x);
  const double pitch = 2 * atan2 (difference_size, sum_size) * DEGREES - 90;
  double sum = atan2 (x + z, w - y) * DEGREES, difference = atan2 (z - x, w + y) * DEGREES;
  if (sum_size < 1e-6)
    sum = difference + near[0];
  else if (difference_size < 1e-6)
    difference = sum - near[0];
  double first[3] = { sum - difference, pitch, sum + difference };
  double second[3] = { first[0] + 180, 180 - pitch, first[2] + 180 };
  const double *best = wind_towards (first, near) <= wind_towards (second, near) ? first : second;
  for (guint i = 0; i < 3; i++)
    degrees[i] = (float) best[i];
}

void dio_pose_to_matrix (const DioPose *pose, float matrix[16]) {
  versor rotation;
  mat4 result;
  memcpy (rotation, pose->rotation, sizeof rotation);
  glm_quat_mat4 (rotation, result);
  glm_scale (result, (float *) pose->scale);
  glm_vec3_copy ((float *) pose->translation, result[3]);
  memcpy (matrix, result, sizeof result);
}

/* Makes the axes a right-handed unit basis, trusting them in the order of their length. One that
 * has collapsed is taken from `fallback`. */
static void straighten (mat3 axes, mat3 fallback) {
  guint order[3] = { 0, 1, 2 };
  for (guint i = 0; i < 3; i++)
    for (guint j = i + 1; j < 3; j++)
      if (glm_vec3_norm2 (axes[order[j]]) > glm_vec3_norm2 (axes[order[i]]) * 1.0001F) {
        const guint longer = order[j];
        order[j] = order[i];
        order[i] = longer;
      }
  float *first = axes[order[0]], *second = axes[order[1]];
  if (glm_vec3_norm2 (first) < 1e-30F)
    glm_vec3_copy (fallback[order[0]], first);
  glm_vec3_scale (first, 1 / glm_vec3_norm (first), first);
  float *candidates[] = { second, fallback[order[1]], fallback[order[2]] };
  for (guint i = 0; i < G_N_ELEMENTS (candidates); i++) {
    vec3 rest;
    glm_vec3_scale (first, -glm_vec3_dot (candidates[i], first), rest);
    glm_vec3_add (candidates[i], rest, rest);
    if (glm_vec3_norm2 (rest) > MAX (1e-30F, 1e-8F * glm_vec3_norm2 (candidates[i]))) {
      glm_vec3_scale (rest, 1 / glm_vec3_norm (rest), second);
      break;
    }
  }
  glm_vec3_cross (axes[(order[2] + 1) % 3], axes[(order[2] + 2) % 3], axes[order[2]]);
}

gboolean dio_pose_from_matrix (const float matrix[16], const DioPose *near, DioPose *pose) {
  const DioPose hint = near != NULL ? *near : DIO_POSE_IDENTITY;
  *pose = hint;
  for (guint i = 0; i < 16; i++)
    if (!(fabsf (matrix[i]) < 1e18F))
      return FALSE;
  mat3 axes, fallback;
  versor rotation;
  glm_quat_init (rotation, hint.rotation[0], hint.rotation[1], hint.rotation[2], hint.rotation[3]);
  glm_quat_mat3 (rotation, fallback);
  for (guint i = 0; i < 3; i++) {
    const float sign = hint.scale[i] < 0 ? -1 : 1;
    glm_vec3_scale ((float *) matrix + 4 * i, sign, axes[i]);
    pose->scale[i] = sign * glm_vec3_norm (axes[i]);
    pose->translation[i] = matrix[12 + i];
  }
  if (glm_mat3_det (axes) < 0) {
    /* The handedness changed: mirror the axis that has turned furthest from where it was. */
    guint flipped = 0;
    float least = G_MAXFLOAT;
    for (guint i = 0; i < 3; i++) {
      const float agreement = glm_vec3_dot (axes[i], fallback[i]) / fabsf (pose->scale[i]);
      if (agreement < least)
        least = agreement, flipped = i;
    }
    glm_vec3_negate (axes[flipped]);
    pose->scale[flipped] = -pose->scale[flipped];
  }
  straighten (axes, fallback);
  glm_mat3_quat (axes, rotation);
  glm_quat_normalize (rotation);
  for (guint i = 0; i < 4; i++)
    pose->rotation[i] = rotation[i];

  float again[16];
  dio_pose_to_matrix (pose, again);
  gboolean exact = TRUE;
  for (guint i = 0; i < 12; i++)
    exact &= pose->scale[i / 4] != 0 &&
             fabsf (again[i] - matrix[i]) <= 1e-4F * fabsf (pose->scale[i / 4]);
  return exact;
}

/* FALSE if it has no direction. Dividing by the largest part first keeps the squares in range. */
static gboolean make_unit (const float *vector, vec3 unit) {
  const float largest = MAX (MAX (fabsf (vector[0]), fabsf (vector[1])), fabsf (vector[2]));
  if (!(largest > 0) || !isfinite (vector[0]) || !isfinite (vector[1]) || !isfinite (vector[2]))
    return FALSE;
  glm_vec3_divs ((float *) vector, largest, unit);
  glm_vec3_normalize (unit);
  return TRUE;
}

void dio_rotation_look (const float direction[3], const float up[3], float rotation[4]) {
  mat3 axes;
  versor found = GLM_QUAT_IDENTITY_INIT;
  if (make_unit (direction, axes[2])) {
    glm_vec3_negate (axes[2]);
    /* Straight up or down, it ends as if it had only pitched. */
    const float *ups[] = { up, (vec3){ 0, 1, 0 }, (vec3){ 0, 0, -axes[2][1] } };
    for (gsize i = 0; i < G_N_ELEMENTS (ups); i++) {
      if (!make_unit (ups[i], axes[1]))
        continue;
      glm_vec3_cross (axes[1], axes[2], axes[0]);
      if (glm_vec3_norm2 (axes[0]) > 1e-10F)
        break;
    }
    glm_vec3_normalize (axes[0]);
    glm_vec3_cross (axes[2], axes[0], axes[1]);
    glm_mat3_quat (axes, found);
    glm_quat_normalize (found);
  }
  for (guint i = 0; i < 4; i++)
    rotation[i] = found[i];
}
