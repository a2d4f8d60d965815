/* Bullet knows no scale, so an entity's world matrix is taken apart into a frame and a stretch. */
#pragma once

#include "bullet.h"

#include <cglm/struct.h>
#include <diorama.h>

#define VEC3(x, y, z) ((vec3s){ { x, y, z } })
#define FRAME_IDENTITY ((Frame){ GLMS_QUAT_IDENTITY_INIT })

typedef struct {
  Frame frame;
  mat4s stretch;      /* From the entity to its frame: scale, mirroring and shear. */
  gboolean is_skewed; /* An entity above is scaled unevenly, so turning changes the stretch. */
  guint depth;
} Stance;

Stance stance_read (const DioScene *scene, DioEntity entity);
gboolean is_same_stretch (mat4s a, mat4s b);
/* From an entity to `top`, which need not lie above it. */
mat4s get_matrix_to (const DioScene *scene, DioEntity entity, DioEntity top);

gboolean frame_is_in_range (const Frame *frame);
/* `inner` as what lies outside `outer` sees it. */
Frame frame_multiply (const Frame *outer, const Frame *inner);
Frame frame_invert (const Frame *frame);
vec3s frame_apply (const Frame *frame, vec3s point);
/* A share above 1 goes on beyond `to`. */
Frame frame_mix (const Frame *from, const Frame *to, float share);
/* Roughly, in radians. */
float frame_get_angle (const Frame *a, const Frame *b);
mat4s frame_to_matrix (const Frame *frame);

/* Of unit length, or zero if it has no direction. It overflows for no finite vector. */
vec3s get_direction (vec3s vector);
/* To at most that length. What is not finite gives zero. */
vec3s shorten (vec3s vector, float length);

static inline gboolean are_finite (const float *numbers, guint length) {
  for (guint i = 0; i < length; i++)
    if (!isfinite (numbers[i]))
      return FALSE;
  return TRUE;
}

static inline vec3s load_vector (const float *numbers) {
  return VEC3 (numbers[0], numbers[1], numbers[2]);
}

static inline mat4s load_matrix (const float *numbers) {
  mat4s matrix;
  memcpy (matrix.raw, numbers, sizeof matrix.raw);
  return matrix;
}

static inline gboolean is_same_frame (const Frame *a, const Frame *b) {
  for (guint i = 0; i < 4; i++)
    if (a->rotation.raw[i] != b->rotation.raw[i])
      return FALSE;
  return glms_vec3_eqv (a->position, b->position);
}

static inline vec3s go_along (vec3s from, vec3s way, float share) {
  return glms_vec3_add (from, glms_vec3_scale (way, share));
}

static inline vec3s level (vec3s vector) {
  return VEC3 (vector.x, 0, vector.z);
}
