/* Chooses the shape for a form, and makes it. */
#include "form.h"

/* Of a box around something flat. It lies behind the face. */
#define THICKNESS 0.02F

static ShapeKind choose_kind (const Form *form, ShapeKind asked, vec3s half, gboolean is_square,
                              gboolean falls) {
  const gboolean is_ball = is_square && glms_vec3_min (half) > 0.97F * glms_vec3_max (half);
  const ShapeKind likeness = form->fit.likeness;
  if (asked != SHAPE_AUTO)
    return asked == SHAPE_MESH && falls ? SHAPE_HULL : asked;
  if (likeness == SHAPE_SPHERE)
    return is_ball ? SHAPE_SPHERE : SHAPE_HULL;
  if (likeness == SHAPE_BOX)
    return is_square ? SHAPE_BOX : SHAPE_HULL;
  return falls ? SHAPE_HULL : SHAPE_MESH;
}

static void thicken (Geometry *geometry, vec3s front) {
  for (guint axis = 0; axis < 3; axis++) {
    if (geometry->half.raw[axis] >= LEAST_SIZE)
      continue;
    vec3s back = GLMS_VEC3_ZERO;
    back.raw[axis] = -front.raw[axis] * THICKNESS / 2;
    geometry->frame.position = frame_apply (&geometry->frame, back);
    geometry->half.raw[axis] = THICKNESS / 2;
  }
}

/* Along its longest side, and upright where that is nearly as long. */
static void lay_capsule (Geometry *geometry) {
  const vec3s half = geometry->half;
  const guint axis = half.y * 1.01F >= MAX (half.x, half.z) ? 1 : half.x > half.z ? 0 : 2;
  const float radius = MAX (MAX (half.raw[(axis + 1) % 3], half.raw[(axis + 2) % 3]), LEAST_SIZE);
  geometry->half = VEC3 (radius, MAX (half.raw[axis], radius), radius);
  if (axis != 1)
    geometry->frame.rotation = glms_quat_mul (
        geometry->frame.rotation, glms_quatv (GLM_PI_2f, axis == 0 ? GLMS_ZUP : GLMS_XUP));
}

Geometry form_resolve (const Form *form, const Collider *collider, mat4s to_frame, gboolean falls) {
  const Fit *fit = &form->fit;
  const mat4s box = glms_scale (
      glms_translate (to_frame, glms_vec3_add (fit->center, collider->offset)), collider->size);
  DioPose pose;
  const gboolean is_square = dio_pose_from_matrix ((const float *) box.raw, NULL, &pose);
  const vec3s scale = load_vector (pose.scale);
  Geometry geometry = { .frame.position = glms_vec3 (box.col[3]),
                        .matrix = glms_translate (box, glms_vec3_negate (fit->center)) };
  memcpy (geometry.frame.rotation.raw, pose.rotation, sizeof pose.rotation);
  float least = INFINITY, reach = glms_vec3_norm (geometry.frame.position);
  for (guint axis = 0; axis < 3; axis++) {
    const float length = glms_vec4_norm (box.col[axis]);
    geometry.half.raw[axis] = length * fit->half.raw[axis];
    least = MIN (least, length);
    reach += geometry.half.raw[axis] / 3;
  }
  if (!(reach <= MOST_SIZE) || !are_finite ((const float *) geometry.matrix.raw, 16))
    return (Geometry){ .complaint = COMPLAINT_TOO_LARGE };
  if (least == 0 || glms_vec3_max (geometry.half) < LEAST_SIZE)
    return (Geometry){ .complaint = COMPLAINT_NO_SIZE };

  geometry.kind = choose_kind (form, collider->shape, geometry.half, is_square, falls);
  if (collider->shape == SHAPE_MESH && falls)
    geometry.complaint = COMPLAINT_MESH_FALLS;
  if (geometry.kind >= SHAPE_HULL && form_count_triangles (form) > MOST_TRIANGLES) {
    geometry.kind = SHAPE_BOX;
    geometry.complaint = COMPLAINT_TOO_DETAILED;
  }
  if (geometry.kind == SHAPE_BOX)
    thicken (&geometry, glms_vec3_mul (fit->front, glms_vec3_sign (scale)));
  else if (geometry.kind == SHAPE_SPHERE)
    geometry.half = glms_vec3_broadcast (glms_vec3_max (geometry.half));
  else if (geometry.kind == SHAPE_CAPSULE)
    lay_capsule (&geometry);
  return geometry;
}

static Shape *make_shape (const Form *form, const Geometry *geometry) {
  if (geometry->kind == SHAPE_BOX)
    return shape_new_box (geometry->half);
  if (geometry->kind < SHAPE_HULL)
    return shape_new_capsule (geometry->half.x, geometry->half.y);
  const gboolean is_mesh = geometry->kind == SHAPE_MESH;
  g_autoptr (GArray) points = form_list_points (form, geometry->matrix, is_mesh);
  /* A mesh that lies far from its origin, and is brought back, may round to anything. */
  for (guint i = 0; i < points->len; i++)
    g_array_index (points, vec3s, i) = shorten (g_array_index (points, vec3s, i), 4 * MOST_SIZE);
  return (is_mesh ? shape_new_mesh : shape_new_hull) ((const vec3s *) points->data, points->len);
}

Part form_make_part (Fitter *fitter, const Form *form, const Geometry *geometry) {
  const gboolean has_points = geometry->kind >= SHAPE_HULL;
  float numbers[1 + 16] = { (float) geometry->kind };
  if (has_points)
    memcpy (numbers + 1, geometry->matrix.raw, sizeof geometry->matrix.raw);
  else
    memcpy (numbers + 1, geometry->half.raw, sizeof geometry->half.raw);
  g_autoptr (GBytes) key = form_make_key (has_points ? form : NULL, numbers, sizeof numbers);
  Shape *shape = g_hash_table_lookup (fitter->shapes, key);
  if (shape == NULL) {
    shape = make_shape (form, geometry);
    g_hash_table_insert (fitter->shapes, g_steal_pointer (&key), shape);
  }
  return (Part){ shape, has_points ? FRAME_IDENTITY : geometry->frame };
}
