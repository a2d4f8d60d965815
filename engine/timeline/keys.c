#include "timeline/keys-internal.h"

#include "types/idioms-internal.h"

#define MAX_STEPS 60

const char *const dio_easing_names[] = { "Linear", "Bezier", "Stepped", NULL };

static int compare_times (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const DioKey *) a)->time, ((const DioKey *) b)->time);
}

void dio_keys_sort (GArray *keys) {
  g_array_sort (keys, compare_times);
}

guint dio_keys_find (const DioKey *keys, guint length, double time) {
  guint low = 0, high = length;
  while (high - low > 1) {
    const guint middle = low + (high - low) / 2;
    *(keys[middle].time <= time + DIO_MOMENT ? &low : &high) = middle;
  }
  return low;
}

void dio_handle_fit (const float handle[2], double span, int way, double fitted[2]) {
  const double reach = MAX (way * (double) handle[0], 0);
  const double share = reach > span ? span / reach : 1;
  fitted[0] = way * reach * share;
  fitted[1] = handle[1] * share;
}

/* Of a cubic from 0 over `first` and `second` to `last`. */
static double bezier (double first, double second, double last, double u) {
  const double v = 1 - u;
  return 3 * u * v * (v * first + u * second) + u * u * u * last;
}

/* Where such a cubic that rises to 1 is at `x`. Newton's steps are quick but stray where it is
 * flat, so those that leave the bracket are replaced by halving. */
static double solve (double first, double second, double x) {
  double low = 0, high = 1, u = x;
  for (guint i = 0; i < MAX_STEPS; i++) {
    const double miss = bezier (first, second, 1, u) - x, v = 1 - u;
    if (fabs (miss) < 1e-12)
      break;
    *(miss < 0 ? &low : &high) = u;
    const double slope = 3 * (v * v * first + 2 * u * v * (second - first) + u * u * (1 - second));
    const double next = slope > 0 ? u - miss / slope : low;
    u = next > low && next < high ? next : (low + high) / 2;
  }
  return u;
}

double dio_keys_blend (const DioKey *from, const DioKey *to, double time) {
  const double span = to->time - from->time, rise = to->value - from->value;
  if (from->easing == DIO_EASING_STEPPED || time <= from->time || span <= 0)
    return from->value;
  const double share = MIN ((time - from->time) / span, 1);
  if (from->easing == DIO_EASING_LINEAR)
    return from->value + share * rise;
  double out[2], in[2];
  dio_handle_fit (from->out, span, 1, out);
  dio_handle_fit (to->in, span, -1, in);
  return from->value +
         bezier (out[1], rise + in[1], rise, solve (out[0] / span, 1 + in[0] / span, share));
}

double dio_keys_sample (const DioKey *keys, guint length, double time) {
  const guint at = dio_keys_find (keys, length, time);
  return at + 1 < length ? dio_keys_blend (&keys[at], &keys[at + 1], time) : keys[at].value;
}

void dio_keys_smooth (DioKey *keys, guint length, guint index) {
  DioKey *key = &keys[index];
  const DioKey *before = &keys[index > 0 ? index - 1 : index];
  const DioKey *after = &keys[MIN (index + 1, length - 1)];
  const double back = key->time - before->time, ahead = after->time - key->time;
  const double arriving = back > 0 ? (key->value - before->value) / back : 0;
  const double leaving = ahead > 0 ? (after->value - key->value) / ahead : 0;
  const double slope = arriving * leaving > 0 ? 2 * arriving * leaving / (arriving + leaving) : 0;
  const double usual = MAX (back, ahead) > 0 ? MAX (back, ahead) : 1;
  key->in[0] = (float) (-(back > 0 ? back : usual) / 3);
  key->out[0] = (float) ((ahead > 0 ? ahead : usual) / 3);
  key->in[1] = (float) (slope * key->in[0]) + 0.0F;
  key->out[1] = (float) (slope * key->out[0]);
  key->is_broken = FALSE;
}
