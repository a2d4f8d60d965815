/* A transform's numbers as they were typed, and what a gizmo drag makes of them. The drag is worked
 * out on the numbers, since a trip through a matrix would respell those that it did not touch. */
#pragma once

#include "scene/transform-internal.h"
#include "viewport/gizmo.h"

typedef struct {
  union {
    DioTransformNumbers numbers;
    struct {
      vec3s translate, rotate, scale;
      float uniform_scale;
    };
  };
  mat4s parent; /* The parent's world matrix. */
  vec3s
      position; /* In the world, as the scene has it, so that it equals a gizmo's origin exactly. */
} DioStance;

/* Its own axes in the world, of length 1. The world's, under a parent that is flat. */
void dio_stance_get_axes (const DioStance *stance, vec3s axes[3]);

/* Numbers that the drag does not change stay bit for bit, and all stay finite. FALSE, with nothing
 * changed, if the parent has a scale of zero or a number would overflow. */
gboolean dio_stance_follow (DioStance *stance, const DioGizmoDrag *drag);
/* The same for a move by `way`, in the world. */
gboolean dio_stance_shift (DioStance *stance, vec3s way);
