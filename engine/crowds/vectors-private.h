/* Vector arithmetic in doubles, so that no float's square overflows. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct {
  double x, y, z;
} DioVector;

#define DIO_VECTOR_FORWARD ((DioVector){ 0, 0, -1 })
#define DIO_VECTOR_UP ((DioVector){ 0, 1, 0 })

static inline DioVector dio_vector_load (const float axes[3]) {
  return (DioVector){ axes[0], axes[1], axes[2] };
}

/* What is too large for a float stays finite. */
static inline void dio_vector_store (DioVector vector, float axes[3]) {
  axes[0] = (float) CLAMP (vector.x, -G_MAXFLOAT, G_MAXFLOAT);
  axes[1] = (float) CLAMP (vector.y, -G_MAXFLOAT, G_MAXFLOAT);
  axes[2] = (float) CLAMP (vector.z, -G_MAXFLOAT, G_MAXFLOAT);
}

static inline DioVector dio_vector_scale (DioVector vector, double factor) {
  return (DioVector){ vector.x * factor, vector.y * factor, vector.z * factor };
}

/* `from` + `way` × `factor`. */
static inline DioVector dio_vector_along (DioVector from, DioVector way, double factor) {
  return (DioVector){ from.x + way.x * factor, from.y + way.y * factor, from.z + way.z * factor };
}

static inline DioVector dio_vector_between (DioVector from, DioVector to) {
  return dio_vector_along (to, from, -1);
}

static inline double dio_vector_dot (DioVector a, DioVector b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline double dio_vector_length (DioVector vector) {
  return sqrt (dio_vector_dot (vector, vector));
}

static inline DioVector dio_vector_cross (DioVector a, DioVector b) {
  return (DioVector){ a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x };
}

/* Of length 1; `otherwise` for a vector without a direction. */
static inline DioVector dio_vector_normalize (DioVector vector, DioVector otherwise) {
  const double length = dio_vector_length (vector);
  return length > 0 ? (DioVector){ vector.x / length, vector.y / length, vector.z / length }
                    : otherwise;
}

/* `direction` × `up` with a length of 1, which both have. If they are parallel, the side that is
 * nearest to +X, or failing that +Z. */
static inline DioVector dio_vector_side (DioVector direction, DioVector up) {
  const DioVector side = dio_vector_cross (direction, up);
  if (dio_vector_length (side) > 1e-6)
    return dio_vector_normalize (side, side);
  const DioVector axis = fabs (direction.x) < 0.9 ? (DioVector){ 1, 0, 0 } : (DioVector){ 0, 0, 1 };
  return dio_vector_normalize (
      dio_vector_along (axis, direction, -dio_vector_dot (axis, direction)), axis);
}
