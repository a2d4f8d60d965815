#include "types/numbers-internal.h"

#include <math.h>

double dio_float_as_written (float number) {
  const double size = fabsf (number);
  /* Powers of ten are exact up to 1e22, and from a million on the float is as good. */
  if (!(size > 1e-15 && size < 1e6) || (float) (gint32) number == number)
    return number;
  double scale = 10;
  while (size * scale < 1e6)
    scale *= 10;
  const double decimal = copysign ((double) (gint32) (size * scale + 0.5) / scale, number);
  return (float) decimal == number ? decimal : number;
}

float dio_float_tidy (double exact, float old, double noise) {
  if (fabs (exact - old) <= noise)
    return old;
  /* Once the digits are more than a float has, there is nothing to gain. */
  double scale = 1;
  while (noise > 0 && fabs (exact) * scale < 1e9) {
    const double rounded = round (exact * scale) / scale;
    /* Adding zero turns -0 into 0. */
    if (fabs (rounded - exact) <= noise)
      return (float) (rounded + 0.0);
    scale *= 10;
  }
  return (float) (exact + 0.0);
}
