/* nap::SphereMesh: a globe with its poles on Y and its seam towards -X. */
#include "components/mesh-types.h"

typedef struct {
  DioMeshModes modes;
  float radius, color[4], position[3];
  gint32 rings, sectors;
} Sphere;

static const DioProperty properties[] = {
  DIO_MODE_PROPERTIES (Sphere, DIO_CULL_BACK),
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("From the center to the surface"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (Sphere, radius) },
  { .name = "Rings",
    .label = N_ ("Rings"),
    .blurb = N_ ("Vertices from pole to pole"),
    DIO_DIVISIONS (50, 3, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Sphere, rings) },
  { .name = "Sectors",
    .label = N_ ("Sectors"),
    .blurb = N_ ("Vertices around the equator"),
    DIO_DIVISIONS (50, 3, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Sphere, sectors) },
  DIO_COLOR_PROPERTY (Sphere),
  DIO_CENTRE_PROPERTY (Sphere, 3),
  { 0 },
};

static void place (const void *data, guint sheet, DioVertex *vertex) {
  const Sphere *sphere = data;
  const double longitude = 2 * G_PI * vertex->uv[0], from_south = G_PI * vertex->uv[1];
  vertex->normal[0] = -cos (longitude) * sin (from_south);
  vertex->normal[1] = -cos (from_south);
  vertex->normal[2] = sin (longitude) * sin (from_south);
  for (guint axis = 0; axis < 3; axis++)
    vertex->position[axis] = sphere->position[axis] + vertex->normal[axis] * sphere->radius;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Sphere *sphere = data;
  const DioSheets surface = { .place = place,
                              .sheets = 1,
                              .columns = sphere->sectors - 1,
                              .rows = sphere->rings - 1,
                              .color = sphere->color,
                              .modes = &sphere->modes };
  return dio_mesh_state_set_sheets (state, &surface, sphere, error);
}

const DioType dio_sphere_mesh_type = {
  .name = "nap::SphereMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Sphere Mesh"),
  .blurb = N_ ("A ball with its poles on Y"),
  .icon = "dio-sphere-symbolic",
  .properties = properties,
  .properties_size = sizeof (Sphere),
  .init = init,
};
