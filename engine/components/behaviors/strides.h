/* How entities moved in the last two frames, for whoever must not miss what happened in between.
 *
 * A stride far faster than those before and after it is a jump, such as a reset or a loop that
 * starts over, and passes through nothing. So one that sets out from rest counts only a frame
 * later. */
#pragma once

#include "components/behaviors/common.h"

typedef enum {
  DIO_STRIDE_PAST, /* It has counted before, or the entity stood still. */
  DIO_STRIDE_DUE,  /* It counts in this frame. */
  DIO_STRIDE_JUMP,
} DioStrideKind;

typedef struct {
  DioEntity entity;
  vec3s points[3];        /* In the world, from the latest back. */
  DioStrideKind kinds[2]; /* Of the stride that ends at each point. */
  float length;           /* Of the longer one that is due. */
} DioStrides;

/* Call in each frame. Returns the DioStrides with one that is due and at least that long, longest
 * first. Borrowed until the next call. */
const GArray *dio_scene_track_strides (DioScene *scene, double seconds, float least);
/* Of any living entity, after that. */
DioStrides dio_entity_get_strides (const DioScene *scene, DioEntity entity);
