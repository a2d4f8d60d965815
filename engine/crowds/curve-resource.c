/* dio::Curve: a path through points, for crowds and for entities to follow. */
#include "crowds/crowds-private.h"

static const DioProperty properties[] = {
  { .name = "Points",
    .label = N_ ("Points"),
    .blurb = N_ ("The points that it passes through"),
    .kind = DIO_KIND_VECTOR,
    .flags = DIO_PROPERTY_ARRAY,
    .length = 3,
    .step = 0.01,
    .offset = offsetof (DioCurveProperties, points) },
  { .name = "Degree",
    .label = N_ ("Degree"),
    .blurb = N_ ("1 for straight segments, 3 for a smooth curve"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_RANGED,
    .initial = { 3 },
    .minimum = 1,
    .maximum = 3,
    .step = 0.1,
    .offset = offsetof (DioCurveProperties, degree) },
  { .name = "Closed",
    .label = N_ ("Closed"),
    .blurb = N_ ("Whether it returns to its first point"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (DioCurveProperties, closed) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const DioCurveProperties *curve = data;
  if (curve->degree != 1 && curve->degree != 3)
    return dio_fail (error, DIO_ERROR_INVALID, _ ("Degree must be 1 or 3"));
  *(DioCurve **) state = dio_curve_new (curve);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  dio_curve_free (*(DioCurve **) state);
}

const DioCurve *dio_instance_get_curve (const DioScene *scene, DioInstance instance) {
  DioCurve *const *state = dio_instance_get_state_as (scene, instance, DIO_CURVE_TYPE_NAME);
  return state != NULL ? *state : NULL;
}

static void guide_curve (DioScene *scene, DioInstance self, const void *data, void *state,
                         DioGuide *guide) {
  dio_guide_add_curve (guide, self, dio_scene_get_root (scene));
}

const DioType dio_curve_type = {
  .name = DIO_CURVE_TYPE_NAME,
  .label = N_ ("Curve"),
  .blurb = N_ ("A path through points, for crowds and for entities to follow"),
  .category = N_ ("Crowds"),
  .icon = "dio-curve-symbolic",
  .properties = properties,
  .properties_size = sizeof (DioCurveProperties),
  .state_size = sizeof (DioCurve *),
  .init = init,
  .finish = finish,
  .flags = DIO_TYPE_ALWAYS_GUIDES,
  .guide = guide_curve,
};
