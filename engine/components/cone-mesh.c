/* nap::ConeMesh: flat faces around Y, from the origin upwards, and open at both ends. */
#include "components/mesh-types.h"

#include <cglm/cglm.h>

typedef struct {
  DioMeshModes modes;
  float height, radii[2], angle_offset, color[4];
  gint32 segments;
  gboolean flip_normals;
} Cone;

static const DioProperty properties[] = {
  { .name = "Height",
    .label = N_ ("Height"),
    .blurb = N_ ("From its foot to its top"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (Cone, height) },
  { .name = "BottomRadius",
    .label = N_ ("Bottom Radius"),
    .blurb = N_ ("Half the width of its foot"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (Cone, radii[0]) },
  { .name = "TopRadius",
    .label = N_ ("Top Radius"),
    .blurb = N_ ("Half the width of its top"),
    DIO_NUMBER (0, 0.01),
    .offset = offsetof (Cone, radii[1]) },
  { .name = "Segments",
    .label = N_ ("Segments"),
    .blurb = N_ ("Divisions around the ring"),
    DIO_DIVISIONS (64, 3, DIO_PROPERTY_UNSIGNED),
    .offset = offsetof (Cone, segments) },
  { .name = "AngleOffset",
    .label = N_ ("Angle Offset"),
    .blurb = N_ ("Turns it about Y"),
    DIO_NUMBER (0, 0.5),
    .unit = "°",
    .offset = offsetof (Cone, angle_offset) },
  DIO_USAGE_PROPERTY (Cone, modes.usage),
  DIO_POLYGON_PROPERTY (Cone),
  DIO_CULL_PROPERTY (Cone, DIO_CULL_BACK),
  DIO_COLOR_PROPERTY (Cone),
  { .name = "FlipNormals",
    .label = N_ ("Flip Normals"),
    .blurb = N_ ("Lights it from inside. For a room, also set the cull mode to Front"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Cone, flip_normals) },
  { 0 },
};

/* The slope of the normals and the U are NAP's, odd as they are. */
static void place (const void *data, guint face, DioVertex *vertex) {
  const Cone *cone = data;
  const float step = 2 * GLM_PIf / cone->segments;
  const float middle = step * (face + 0.5F) + glm_rad (cone->angle_offset);
  const float angle = middle + step * (0.5F - vertex->uv[0]);
  const float radius = cone->radii[vertex->uv[1] > 0];
  glm_vec3_copy (
      (vec3){ cosf (angle) * radius, cone->height * vertex->uv[1], sinf (angle) * radius },
      vertex->position);
  glm_vec3_scale_as ((vec3){ cosf (middle) * cone->height,
                             (cone->radii[0] - cone->radii[1]) * cone->radii[0],
                             sinf (middle) * cone->height },
                     cone->flip_normals ? -1 : 1, vertex->normal);
  vertex->uv[0] = cosf (angle);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Cone *cone = data;
  const DioSheets surface = { .place = place,
                              .sheets = cone->segments,
                              .columns = 1,
                              .rows = 1,
                              .color = cone->color,
                              .modes = &cone->modes };
  return dio_mesh_state_set_sheets (state, &surface, cone, error);
}

const DioType dio_cone_mesh_type = {
  .name = "nap::ConeMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Cone Mesh"),
  .blurb = N_ ("A cone or a cylinder with open ends"),
  .properties = properties,
  .properties_size = sizeof (Cone),
  .init = init,
};
