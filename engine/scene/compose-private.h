/* world = parent × pose, in vector instructions. Both versions do the same arithmetic in the same
 * order and without fused steps, so that every processor gives the same bits.
 *
 * A column of the rotation is the identity's plus two products of the quaternion's parts, each
 * times ±2; the tables say which parts and which signs. */
#pragma once

#include "scene/scene-private.h"

/* SSE2 or NEON. */
typedef float DioLanes __attribute__ ((vector_size (16), may_alias));

#define DIO_PICK(v, a, b, c) ((DioLanes){ (v)[a], (v)[b], (v)[c], (v)[3] })

static inline DioLanes dio_turn_column (const DioLanes *parent, DioLanes local) {
  return parent[0] * local[0] + parent[1] * local[1] + parent[2] * local[2];
}

static inline void dio_compose (const DioMatrix *parent, const DioPose *pose, DioMatrix *world) {
  DioLanes q;
  memcpy (&q, pose->rotation, sizeof q);
  const DioLanes x = (DioLanes){ 1, 0, 0, 0 } +
                     (DIO_PICK (q, 1, 0, 0) * DIO_PICK (q, 1, 1, 2) * (DioLanes){ -2, 2, 2, 0 } +
                      DIO_PICK (q, 2, 3, 3) * DIO_PICK (q, 2, 2, 1) * (DioLanes){ -2, 2, -2, 0 });
  const DioLanes y = (DioLanes){ 0, 1, 0, 0 } +
                     (DIO_PICK (q, 0, 0, 1) * DIO_PICK (q, 1, 0, 2) * (DioLanes){ 2, -2, 2, 0 } +
                      DIO_PICK (q, 3, 2, 3) * DIO_PICK (q, 2, 2, 0) * (DioLanes){ -2, -2, 2, 0 });
  const DioLanes z = (DioLanes){ 0, 0, 1, 0 } +
                     (DIO_PICK (q, 0, 1, 0) * DIO_PICK (q, 2, 2, 0) * (DioLanes){ 2, 2, -2, 0 } +
                      DIO_PICK (q, 3, 3, 1) * DIO_PICK (q, 1, 0, 1) * (DioLanes){ 2, -2, -2, 0 });
  const float *offset = pose->translation;
  const DioLanes *from = (const DioLanes *) parent->m, zero = { 0 };
  /* Adding zero turns -0 into 0. */
  const DioLanes columns[4] = {
    dio_turn_column (from, x * pose->scale[0]) + zero,
    dio_turn_column (from, y * pose->scale[1]) + zero,
    dio_turn_column (from, z * pose->scale[2]) + zero,
    dio_turn_column (from, (DioLanes){ offset[0], offset[1], offset[2], 0 }) + from[3],
  };
  memcpy (world, columns, sizeof columns);
}

#ifdef __x86_64__
#define DIO_HAS_AVX2_PATH 1
#include <immintrin.h>

#define DIO_AVX2 __attribute__ ((target ("avx2")))
#define DIO_PICK_TWICE(v, a, b, c, d, e, f)                                                        \
  _mm256_permutevar_ps (v, _mm256_setr_epi32 (a, b, c, 3, d, e, f, 3))

DIO_AVX2 static inline __m256 dio_turn_columns (const __m256 parent[3], __m256 local) {
  return parent[0] * _mm256_permute_ps (local, 0x00) + parent[1] * _mm256_permute_ps (local, 0x55) +
         parent[2] * _mm256_permute_ps (local, 0xAA);
}

/* Two columns at a time. */
DIO_AVX2 static inline void dio_compose_avx2 (const DioMatrix *parent, const DioPose *pose,
                                              DioMatrix *world) {
  const __m128 rotation = _mm_loadu_ps (pose->rotation);
  const __m256 q = _mm256_set_m128 (rotation, rotation);
  const __m256 xy = (__m256){ 1, 0, 0, 0, 0, 1, 0, 0 } +
                    (DIO_PICK_TWICE (q, 1, 0, 0, 0, 0, 1) * DIO_PICK_TWICE (q, 1, 1, 2, 1, 0, 2) *
                         (__m256){ -2, 2, 2, 0, 2, -2, 2, 0 } +
                     DIO_PICK_TWICE (q, 2, 3, 3, 3, 2, 3) * DIO_PICK_TWICE (q, 2, 2, 1, 2, 2, 0) *
                         (__m256){ -2, 2, -2, 0, -2, -2, 2, 0 });
  const DioLanes z =
      (DioLanes){ 0, 0, 1, 0 } +
      (DIO_PICK (rotation, 0, 1, 0) * DIO_PICK (rotation, 2, 2, 0) * (DioLanes){ 2, 2, -2, 0 } +
       DIO_PICK (rotation, 3, 3, 1) * DIO_PICK (rotation, 1, 0, 1) * (DioLanes){ 2, -2, -2, 0 });
  const __m128 *columns = (const __m128 *) parent->m;
  const __m256 from[3] = { _mm256_broadcast_ps (columns), _mm256_broadcast_ps (columns + 1),
                           _mm256_broadcast_ps (columns + 2) };
  const __m256 scales =
      _mm256_set_m128 (_mm_set1_ps (pose->scale[1]), _mm_set1_ps (pose->scale[0]));
  /* The fourth float is the first of the scale, and is not used. */
  __m128 offset;
  memcpy (&offset, (const char *) pose + offsetof (DioPose, translation), sizeof offset);
  const __m256 last = dio_turn_columns (from, _mm256_set_m128 (offset, z * pose->scale[2])) +
                      _mm256_set_m128 (columns[3], _mm_setzero_ps ());
  _mm256_store_ps (world->m, dio_turn_columns (from, xy * scales) + _mm256_setzero_ps ());
  _mm256_store_ps (world->m + 8, last);
}
#endif
