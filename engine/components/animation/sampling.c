/* The value of a channel at a time, as glTF defines it. */
#include "components/animation/figure.h"
#include "components/animation/playback.h"

#include <float.h>

/* Rotations whose cosine is above this are so close that the chord serves as the arc. */
#define NEARLY_ONE 0.9999F

static void normalize (float rotation[4]) {
  const float length = sqrtf (rotation[0] * rotation[0] + rotation[1] * rotation[1] +
                              rotation[2] * rotation[2] + rotation[3] * rotation[3]);
  const gboolean is_usable = length > 0 && isfinite (length);
  for (guint i = 0; i < 4; i++)
    rotation[i] = is_usable ? rotation[i] / length : i == 3;
}

/* cglm's takes the long way between rotations that are nearly equal and differ in sign. */
static void slerp (float rotation[4], const float other[4], float share) {
  const float dot = rotation[0] * other[0] + rotation[1] * other[1] + rotation[2] * other[2] +
                    rotation[3] * other[3];
  float here = 1 - share, there = share;
  if (fabsf (dot) < NEARLY_ONE) {
    const float angle = acosf (fabsf (dot));
    here = sinf (here * angle);
    there = sinf (there * angle);
  }
  for (guint i = 0; i < 4; i++)
    rotation[i] = here * rotation[i] + (dot < 0 ? -there : there) * other[i];
  normalize (rotation);
}

void dio_blend_towards (DioModelTarget target, guint width, float *value, const float *other,
                        float share) {
  if (target == DIO_MODEL_ROTATION)
    slerp (value, other, share);
  for (guint i = 0; target != DIO_MODEL_ROTATION && i < width; i++)
    value[i] = (float) (value[i] + share * ((double) other[i] - value[i]));
}

/* The last key that has been reached, or else the first. */
static guint find_key (const DioModelChannel *channel, double time) {
  const float reached = (float) (time + DIO_TIME_SLACK);
  guint low = 0, high = channel->n_keys;
  while (high - low > 1) {
    const guint middle = low + (high - low) / 2;
    *(channel->times[middle] <= reached ? &low : &high) = middle;
  }
  return low;
}

/* `from` is a key's value, which its tangent and the whole next key follow. */
static void follow_spline (const float *from, gsize width, double span, double share,
                           float *value) {
  const double square = share * share, cube = square * share;
  for (gsize i = 0; i < width; i++) {
    const double exact = (2 * cube - 3 * square + 1) * from[i] +
                         span * (cube - 2 * square + share) * from[width + i] +
                         span * (cube - square) * from[2 * width + i] +
                         (3 * square - 2 * cube) * from[3 * width + i];
    value[i] = (float) CLAMP (exact, -FLT_MAX, FLT_MAX);
  }
}

void dio_channel_sample (const DioModelChannel *channel, double time, float *value) {
  const gsize key = find_key (channel, time), width = channel->width;
  const gboolean is_cubic = channel->interpolation == DIO_MODEL_CUBIC;
  const float *from = channel->values + (is_cubic ? 3 * key + 1 : key) * width;
  memcpy (value, from, width * sizeof (float));
  if (channel->interpolation == DIO_MODEL_STEP || key + 1 == channel->n_keys ||
      time <= channel->times[key])
    return;
  const double span = (double) channel->times[key + 1] - channel->times[key];
  const double share = (time - channel->times[key]) / span;
  if (!is_cubic) {
    dio_blend_towards (channel->target, channel->width, value, from + width, (float) share);
    return;
  }
  follow_spline (from, width, span, share, value);
  if (channel->target == DIO_MODEL_ROTATION)
    normalize (value);
}
