/* nap::TorusMesh: a ring in the XY plane. */
#include "components/mesh-types.h"

typedef struct {
  DioMeshModes modes;
  float radius, tube_radius, angle_offset, color[4];
  gint32 segments, tube_segments;
} Torus;

static const DioProperty properties[] = {
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("From the center to the middle of the tube"),
    DIO_NUMBER (0.75, 0.01),
    .offset = offsetof (Torus, radius) },
  { .name = "TubeRadius",
    .label = N_ ("Tube Radius"),
    .blurb = N_ ("Half the thickness of the tube"),
    DIO_NUMBER (0.25, 0.01),
    .offset = offsetof (Torus, tube_radius) },
  { .name = "Segments",
    .label = N_ ("Segments"),
    .blurb = N_ ("Divisions around the ring"),
    DIO_DIVISIONS (64, 3, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Torus, segments) },
  { .name = "TubeSegments",
    .label = N_ ("Tube Segments"),
    .blurb = N_ ("Divisions around the tube"),
    DIO_DIVISIONS (64, 3, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Torus, tube_segments) },
  { .name = "AngleOffset",
    .label = N_ ("Angle Offset"),
    .blurb = N_ ("Rolls the tube about its own middle"),
    DIO_NUMBER (0, 0.5),
    .unit = "°",
    .offset = offsetof (Torus, angle_offset) },
  DIO_USAGE_PROPERTY (Torus, modes.usage),
  DIO_POLYGON_PROPERTY (Torus),
  DIO_CULL_PROPERTY (Torus, DIO_CULL_BACK),
  DIO_COLOR_PROPERTY (Torus),
  { 0 },
};

static void place (const void *data, guint sheet, DioVertex *vertex) {
  const Torus *torus = data;
  const double along = 2 * G_PI * vertex->uv[0];
  const double around = 2 * G_PI * (vertex->uv[1] + torus->angle_offset / 360.0);
  const double outwards[3] = { cos (along), sin (along), 0 };
  for (guint axis = 0; axis < 3; axis++) {
    vertex->normal[axis] = axis == 2 ? sin (around) : outwards[axis] * cos (around);
    vertex->position[axis] =
        outwards[axis] * torus->radius + vertex->normal[axis] * torus->tube_radius;
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Torus *torus = data;
  const DioSheets surface = { .place = place,
                              .sheets = 1,
                              .columns = torus->segments,
                              .rows = torus->tube_segments,
                              .color = torus->color,
                              .modes = &torus->modes };
  return dio_mesh_state_set_sheets (state, &surface, torus, error);
}

const DioType dio_torus_mesh_type = {
  .name = "nap::TorusMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Torus Mesh"),
  .blurb = N_ ("A ring around Z"),
  .icon = "dio-torus-symbolic",
  .properties = properties,
  .properties_size = sizeof (Torus),
  .init = init,
};
