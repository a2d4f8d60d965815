/* The colors of a sequence's color track. */
#include "timeline/score-private.h"

/* Between a color and the responses of the eye's cones, as Oklab defines them. Oklab is a linear
 * map of their cube roots, so mixing those is mixing in Oklab. */
static const double to_cones[3][3] = { { 0.4122214708, 0.5363325363, 0.0514459929 },
                                       { 0.2119034982, 0.6806995451, 0.1073969566 },
                                       { 0.0883024619, 0.2817188376, 0.6299787005 } };
static const double from_cones[3][3] = { { 4.0767416621, -3.3077115913, 0.2309699292 },
                                         { -1.2684380046, 2.6097574011, -0.3413193965 },
                                         { -0.0041960863, -0.7034186147, 1.7076147010 } };

static double get_root (const float color[4], guint cone) {
  const double *row = to_cones[cone];
  return cbrt (row[0] * color[0] + row[1] * color[1] + row[2] * color[2]);
}

double dio_fade_mix (const DioFade *fade, guint axis, double share) {
  share = CLAMP (share, 0, 1);
  if (!fade->in_oklab || axis == 3)
    return fade->from[axis] * (1 - share) + fade->to[axis] * share;
  double sum = 0;
  for (guint i = 0; i < 3; i++)
    sum += from_cones[axis][i] *
           pow (get_root (fade->from, i) * (1 - share) + get_root (fade->to, i) * share, 3);
  return CLAMP (sum, 0, 1);
}

GArray *dio_segment_read_fading (const DioSegment *segment) {
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (DioKey));
  const DioKey line[] = { { segment->start, 0 }, { segment->start + segment->duration, 1 } };
  dio_curve_read_keys (segment->curve, &(DioCurveScale){ segment->start, segment->duration, 0, 1 },
                       0, keys);
  return keys->len > 0 ? keys : g_array_append_vals (keys, line, G_N_ELEMENTS (line));
}
