/* nap::PlaneMesh: a rectangle in the XY plane that faces +Z. */
#include "components/mesh-types.h"

typedef struct {
  DioMeshModes modes;
  float size[2], position[2], color[4];
  gint32 rows, columns;
} Plane;

static const DioProperty properties[] = {
  DIO_MODE_PROPERTIES (Plane, DIO_CULL_NONE),
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("Width and height"),
    DIO_VECTOR2 (1, 1),
    .offset = offsetof (Plane, size) },
  DIO_CENTRE_PROPERTY (Plane, 2),
  DIO_COLOR_PROPERTY (Plane),
  { .name = "Rows",
    .label = N_ ("Rows"),
    .blurb = N_ ("Divisions from bottom to top"),
    DIO_DIVISIONS (1, 1, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Plane, rows) },
  { .name = "Columns",
    .label = N_ ("Columns"),
    .blurb = N_ ("Divisions from left to right"),
    DIO_DIVISIONS (1, 1, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Plane, columns) },
  { 0 },
};

static void place (const void *data, guint sheet, DioVertex *vertex) {
  const Plane *plane = data;
  for (guint axis = 0; axis < 2; axis++)
    vertex->position[axis] = plane->position[axis] + (vertex->uv[axis] - 0.5F) * plane->size[axis];
  vertex->normal[2] = 1;
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Plane *plane = data;
  const DioSheets surface = { .place = place,
                              .sheets = 1,
                              .columns = plane->columns,
                              .rows = plane->rows,
                              .color = plane->color,
                              .modes = &plane->modes };
  return dio_mesh_state_set_sheets (state, &surface, plane, error);
}

const DioType dio_plane_mesh_type = {
  .name = "nap::PlaneMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Plane Mesh"),
  .blurb = N_ ("A flat rectangle that faces along Z"),
  .icon = "dio-plane-symbolic",
  .properties = properties,
  .properties_size = sizeof (Plane),
  .init = init,
};
