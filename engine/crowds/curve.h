/* A curve through points: straight segments, or a uniform Catmull-Rom spline. It never changes once
 * it is made.
 *
 * Its parameter is i at point i, and so runs from 0 to the number of segments. A closed curve wraps
 * a parameter or a distance that lies outside it, and an open one stops at its ends. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_CURVE_TYPE_NAME "dio::Curve"

typedef struct DioCurve DioCurve;

/* The properties of a dio::Curve. */
typedef struct {
  DioArray points; /* Of float[3]. */
  gint32 degree;   /* 1 or 3. */
  gboolean closed;
} DioCurveProperties;

/* Copies the points. The caller frees it. */
DioCurve *dio_curve_new (const DioCurveProperties *properties);
/* Frees a curve from dio_curve_new (). */
void dio_curve_free (DioCurve *curve);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioCurve, dio_curve_free)
/* The curve of a resource, borrowed until that is finished. NULL for anything else. */
const DioCurve *dio_instance_get_curve (const DioScene *scene, DioInstance instance);

/* Borrowed. */
const DioCurveProperties *dio_curve_get_properties (const DioCurve *curve);
/* 0 with fewer than two points. */
guint dio_curve_get_n_segments (const DioCurve *curve);
/* Along the curve, in its own units. */
double dio_curve_get_length (const DioCurve *curve);

/* Either result may be NULL. The tangent always has a length of 1: at a corner it is that of the
 * segment that leaves it, and where the curve stands still it points to the next other point. */
void dio_curve_evaluate (const DioCurve *curve, double parameter, float position[3],
                         float tangent[3]);
/* Between a parameter and the distance along the curve from its start. */
double dio_curve_get_distance (const DioCurve *curve, double parameter);
double dio_curve_get_parameter (const DioCurve *curve, double distance);
/* The parameter at which the curve comes closest to a point. */
double dio_curve_find_nearest (const DioCurve *curve, const float point[3]);

DIO_END_PUBLIC
