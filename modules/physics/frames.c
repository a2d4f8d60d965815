#include "frames.h"

static versors load_rotation (const DioPose *pose) {
  versors rotation;
  memcpy (rotation.raw, pose->rotation, sizeof rotation.raw);
  return rotation;
}

/* It goes by the poses and not by the matrix, so that equal scales give equal bits however the
 * entities are turned, and their shapes can be shared. */
Stance stance_read (const DioScene *scene, DioEntity entity) {
  DioPose pose = dio_entity_get_pose (scene, entity);
  Stance stance = { { load_rotation (&pose) }, glms_scale_make (load_vector (pose.scale)) };
  dio_entity_get_position (scene, entity, DIO_SPACE_WORLD, stance.frame.position.raw);
  while (entity = dio_entity_get_parent (scene, entity), DIO_HANDLE_IS_SET (entity)) {
    pose = dio_entity_get_pose (scene, entity);
    mat4s scale = glms_scale_make (load_vector (pose.scale));
    if (pose.scale[0] != pose.scale[1] || pose.scale[0] != pose.scale[2]) {
      const mat4s turn = glms_quat_mat4 (stance.frame.rotation);
      scale = glms_mat4_mul (glms_mat4_transpose (turn), glms_mat4_mul (scale, turn));
      stance.is_skewed = TRUE;
    }
    stance.stretch = glms_mat4_mul (scale, stance.stretch);
    stance.frame.rotation = glms_quat_mul (load_rotation (&pose), stance.frame.rotation);
    stance.depth++;
  }
  stance.frame.rotation = glms_quat_normalize (stance.frame.rotation);
  return stance;
}

gboolean is_same_stretch (mat4s a, mat4s b) {
  for (guint i = 0; i < 3; i++)
    if (!(glms_vec4_distance (a.col[i], b.col[i]) <= 1e-5F * glms_vec4_norm (a.col[i])))
      return FALSE;
  return TRUE;
}

mat4s get_matrix_to (const DioScene *scene, DioEntity entity, DioEntity top) {
  mat4s matrix = GLMS_MAT4_IDENTITY, step;
  for (; !DIO_HANDLE_EQUAL (entity, top); entity = dio_entity_get_parent (scene, entity)) {
    if (!DIO_HANDLE_IS_SET (entity)) {
      dio_entity_compute_world (scene, top, (float *) step.raw);
      return glms_mat4_mul (glms_mat4_inv (step), matrix);
    }
    const DioPose pose = dio_entity_get_pose (scene, entity);
    dio_pose_to_matrix (&pose, (float *) step.raw);
    matrix = glms_mat4_mul (step, matrix);
  }
  return matrix;
}

gboolean frame_is_in_range (const Frame *frame) {
  for (guint i = 0; i < 3; i++)
    if (!(fabsf (frame->position.raw[i]) <= MOST_DISTANCE))
      return FALSE;
  return are_finite (frame->rotation.raw, 4);
}

vec3s frame_apply (const Frame *frame, vec3s point) {
  return glms_vec3_add (frame->position, glms_quat_rotatev (frame->rotation, point));
}

Frame frame_multiply (const Frame *outer, const Frame *inner) {
  return (Frame){ glms_quat_mul (outer->rotation, inner->rotation),
                  frame_apply (outer, inner->position) };
}

Frame frame_invert (const Frame *frame) {
  const versors back = glms_quat_conjugate (frame->rotation);
  return (Frame){ back, glms_quat_rotatev (back, glms_vec3_negate (frame->position)) };
}

Frame frame_mix (const Frame *from, const Frame *to, float share) {
  if (share == 1)
    return *to;
  const float side = glms_quat_dot (from->rotation, to->rotation) < 0 ? -1 : 1;
  Frame mixed = { .position = go_along (from->position,
                                        glms_vec3_sub (to->position, from->position), share) };
  for (guint i = 0; i < 4; i++)
    mixed.rotation.raw[i] =
        from->rotation.raw[i] + (side * to->rotation.raw[i] - from->rotation.raw[i]) * share;
  mixed.rotation = glms_quat_normalize (mixed.rotation);
  return mixed;
}

float frame_get_angle (const Frame *a, const Frame *b) {
  const versors turn = glms_quat_mul (glms_quat_conjugate (a->rotation), b->rotation);
  return 2 * glms_vec3_norm (load_vector (turn.raw));
}

mat4s frame_to_matrix (const Frame *frame) {
  mat4s matrix = glms_quat_mat4 (frame->rotation);
  matrix.col[3] = glms_vec4 (frame->position, 1);
  return matrix;
}

static double measure (vec3s vector) {
  const double x = vector.x, y = vector.y, z = vector.z;
  return sqrt (x * x + y * y + z * z);
}

static vec3s resize (vec3s vector, double factor) {
  return VEC3 (vector.x * factor, vector.y * factor, vector.z * factor);
}

vec3s get_direction (vec3s vector) {
  const double length = measure (vector);
  return length > 0 && isfinite (length) ? resize (vector, 1 / length) : GLMS_VEC3_ZERO;
}

vec3s shorten (vec3s vector, float length) {
  return measure (vector) <= length ? vector : resize (get_direction (vector), length);
}
