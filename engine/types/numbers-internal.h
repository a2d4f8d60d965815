/* Arithmetic that stays right through months of frames. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* A sum of very many small terms, by Kahan's method. A plain double can be a second off after half
 * a year of frames, since each of them is rounded the same way. */
typedef struct {
  double value;
  double excess; /* What rounding has added to it. */
} DioSum;

static inline void dio_sum_add (DioSum *sum, double term) {
  const double mended = term - sum->excess, next = sum->value + mended;
  sum->excess = (next - sum->value) - mended;
  sum->value = next;
}

/* The decimal of up to seven digits that a float was read from, or else the float itself. A rate of
 * 0.1F is 1.5e-8 too high, which after a million turns is five degrees. */
double dio_float_as_written (float number) G_GNUC_CONST;
/* The number with the fewest decimals within `noise` of `exact`; `old` if that is near enough. */
float dio_float_tidy (double exact, float old, double noise) G_GNUC_CONST;

DIO_END_PUBLIC
