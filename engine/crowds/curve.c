/* The mathematics of a curve. Each segment is a line or a Catmull-Rom cubic, and a *parameter*
 * counts segments. The length of a cubic has no formula, so a table holds the distance at evenly
 * spaced parameters. A distance is found in that table by bisection, and refined within its piece.
 */
#include "crowds/crowds-private.h"

/* How many pieces of a smooth segment have their length in the table. */
#define PIECES 16

struct DioCurve {
  DioCurveProperties properties;
  guint n_segments, n_pieces; /* The latter for each segment. */
  DioVector *headings;        /* For each segment: toward the next point that is elsewhere. */
  double *distances;          /* At the start of each piece, and at the end. */
};

/* a + b t + c t² + d t³. */
typedef struct {
  DioVector a, b, c, d;
} Cubic;

/* The index may go round a closed curve once. */
static DioVector get_point (const DioCurve *curve, guint index) {
  const DioArray *points = &curve->properties.points;
  index -= index >= points->length ? points->length : 0;
  return dio_vector_load ((const float *) points->items + 3 * (gsize) index);
}

/* An open curve leaves and reaches its ends along the chord. */
static DioVector get_slope (const DioCurve *curve, guint index) {
  const guint n_points = curve->properties.points.length;
  const gboolean closed = curve->properties.closed;
  const guint before = closed ? index + n_points - 1 : MAX (index, 1) - 1;
  const guint after = closed ? index + 1 : MIN (index + 1, n_points - 1);
  return dio_vector_scale (dio_vector_between (get_point (curve, before), get_point (curve, after)),
                           closed || after - before == 2 ? 0.5 : 1);
}

static Cubic get_segment (const DioCurve *curve, guint segment) {
  const DioVector from = get_point (curve, segment);
  const DioVector chord = dio_vector_between (from, get_point (curve, segment + 1));
  if (curve->properties.degree == 1)
    return (Cubic){ from, chord };
  const DioVector leaving = get_slope (curve, segment), arriving = get_slope (curve, segment + 1);
  const DioVector d = dio_vector_along (dio_vector_along (leaving, arriving, 1), chord, -2);
  return (Cubic){ from, leaving, dio_vector_between (d, dio_vector_between (leaving, chord)), d };
}

static DioVector get_position (const Cubic *cubic, double t) {
  return dio_vector_along (
      cubic->a, dio_vector_along (cubic->b, dio_vector_along (cubic->c, cubic->d, t), t), t);
}

static DioVector get_velocity (const Cubic *cubic, double t) {
  return dio_vector_along (cubic->b, dio_vector_along (cubic->c, cubic->d, 1.5 * t), 2 * t);
}

/* Gauss-Legendre quadrature with two nodes. */
static double measure (const Cubic *cubic, double from, double to) {
  const double middle = (from + to) / 2, half = (to - from) / 2, node = half / sqrt (3);
  return half * (dio_vector_length (get_velocity (cubic, middle - node)) +
                 dio_vector_length (get_velocity (cubic, middle + node)));
}

static void find_headings (DioCurve *curve) {
  DioVector heading = DIO_VECTOR_FORWARD;
  /* The first round finds the heading of what stands still at the end. */
  for (guint i = 0; i < 2 * curve->n_segments; i++) {
    const gboolean forward = i < curve->n_segments && !curve->properties.closed;
    const guint segment = forward ? i : curve->n_segments - 1 - i % curve->n_segments;
    heading = dio_vector_normalize (
        dio_vector_between (get_point (curve, segment), get_point (curve, segment + 1)), heading);
    curve->headings[segment] = heading;
  }
}

DioCurve *dio_curve_new (const DioCurveProperties *properties) {
  const guint n_points = properties->points.length;
  DioCurve *curve = g_new (DioCurve, 1);
  curve->properties = *properties;
  curve->properties.points.items =
      g_memdup2 (properties->points.items, sizeof (float[3]) * n_points);
  curve->n_segments = n_points < 2 ? 0 : properties->closed ? n_points : n_points - 1;
  curve->n_pieces = properties->degree == 1 ? 1 : PIECES;
  curve->headings = g_new (DioVector, curve->n_segments);
  curve->distances = g_new0 (double, (gsize) curve->n_segments * curve->n_pieces + 1);
  find_headings (curve);
  double *distance = curve->distances;
  for (guint segment = 0; segment < curve->n_segments; segment++) {
    const Cubic cubic = get_segment (curve, segment);
    for (guint i = 0; i < curve->n_pieces; i++, distance++)
      distance[1] =
          distance[0] + measure (&cubic, (double) i / curve->n_pieces, (i + 1.0) / curve->n_pieces);
  }
  return curve;
}

void dio_curve_free (DioCurve *curve) {
  if (curve == NULL)
    return;
  g_free ((gpointer) curve->properties.points.items);
  g_free (curve->headings);
  g_free (curve->distances);
  g_free (curve);
}

const DioCurveProperties *dio_curve_get_properties (const DioCurve *curve) {
  return &curve->properties;
}

guint dio_curve_get_n_segments (const DioCurve *curve) {
  return curve->n_segments;
}

double dio_curve_get_length (const DioCurve *curve) {
  return curve->distances[(gsize) curve->n_segments * curve->n_pieces];
}

/* Into 0 to `end`; what is not a number gives 0. */
static double confine (const DioCurve *curve, double value, double end) {
  return fmin (fmax (curve->properties.closed ? dio_wrap (value, end) : value, 0), end);
}

/* The segment in which a parameter lies, and in `t` how far along it. */
static guint split (const DioCurve *curve, double parameter, double *t) {
  parameter = confine (curve, parameter, curve->n_segments);
  const guint segment = MIN ((guint) parameter, curve->n_segments - 1);
  *t = parameter - segment;
  return segment;
}

void dio_curve_evaluate (const DioCurve *curve, double parameter, float position[3],
                         float tangent[3]) {
  DioVector at = curve->properties.points.length > 0 ? get_point (curve, 0) : (DioVector){ 0 };
  DioVector heading = DIO_VECTOR_FORWARD;
  if (curve->n_segments > 0) {
    double t = 0;
    const guint segment = split (curve, parameter, &t);
    const Cubic cubic = get_segment (curve, segment);
    /* At a point, sums that round would miss the point and hide that the curve stands still. */
    at = t < 1 ? get_position (&cubic, t) : get_point (curve, segment + 1);
    heading = dio_vector_normalize (t < 1 ? get_velocity (&cubic, t) : (DioVector){ 0 },
                                    curve->headings[segment]);
  }
  if (position != NULL)
    dio_vector_store (at, position);
  if (tangent != NULL)
    dio_vector_store (heading, tangent);
}

double dio_curve_get_distance (const DioCurve *curve, double parameter) {
  if (curve->n_segments == 0)
    return 0;
  double t = 0;
  const guint segment = split (curve, parameter, &t), piece = (guint) (t * curve->n_pieces);
  const Cubic cubic = get_segment (curve, segment);
  return curve->distances[(gsize) segment * curve->n_pieces + piece] +
         measure (&cubic, (double) piece / curve->n_pieces, t);
}

double dio_curve_get_parameter (const DioCurve *curve, double distance) {
  if (curve->n_segments == 0)
    return 0;
  distance = confine (curve, distance, dio_curve_get_length (curve));
  gsize piece = 0;
  for (gsize end = (gsize) curve->n_segments * curve->n_pieces; end - piece > 1;) {
    const gsize middle = (piece + end) / 2;
    *(curve->distances[middle] <= distance ? &piece : &end) = middle;
  }
  const guint segment = piece / curve->n_pieces;
  const Cubic cubic = get_segment (curve, segment);
  const double rest = distance - curve->distances[piece];
  const double length = curve->distances[piece + 1] - curve->distances[piece];
  const double from = (double) (piece % curve->n_pieces) / curve->n_pieces;
  const double to = from + 1.0 / curve->n_pieces;
  double t = length > 0 ? from + (to - from) * rest / length : from;
  /* Newton's method takes up the change of speed within the piece. */
  for (guint i = 0; i < 2 && curve->n_pieces > 1; i++) {
    const double speed = dio_vector_length (get_velocity (&cubic, t));
    if (speed > 0)
      t = fmin (fmax (t - (measure (&cubic, from, t) - rest) / speed, from), to);
  }
  return segment + t;
}

double dio_curve_find_nearest (const DioCurve *curve, const float point[3]) {
  double best = 0, least = INFINITY;
  for (guint segment = 0; segment < curve->n_segments; segment++) {
    const Cubic cubic = get_segment (curve, segment);
    DioVector from = cubic.a;
    for (guint i = 0; i < curve->n_pieces; i++) {
      const DioVector to = get_position (&cubic, (i + 1.0) / curve->n_pieces);
      const DioVector chord = dio_vector_between (from, to);
      const DioVector way = dio_vector_between (from, dio_vector_load (point));
      const double part =
          fmin (fmax (dio_vector_dot (way, chord) / dio_vector_dot (chord, chord), 0), 1);
      const DioVector gap = dio_vector_along (way, chord, -part);
      if (dio_vector_dot (gap, gap) < least) {
        least = dio_vector_dot (gap, gap);
        best = segment + (i + part) / curve->n_pieces;
      }
      from = to;
    }
  }
  return best;
}
