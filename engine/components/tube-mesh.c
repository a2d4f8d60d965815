/* dio::TubeMesh: a rod with round ends from each point to the next. */
#include "components/mesh-types.h"

#include <cglm/cglm.h>

/* Quads from the tip of a rod to where it is widest. */
#define CAP_ROWS 3
#define ROWS (2 * CAP_ROWS + 1)

typedef struct {
  DioArray points; /* Of float[3]. */
  float radius, color[4];
  gint32 sides;
  DioMeshModes modes;
} Tube;

static const DioProperty properties[] = {
  { .name = "Points",
    .label = N_ ("Points"),
    .blurb = N_ ("The path that it follows; with fewer than two points it stands one unit tall"),
    .kind = DIO_KIND_VECTOR,
    .flags = DIO_PROPERTY_ARRAY,
    .length = 3,
    .step = 0.01,
    .offset = offsetof (Tube, points) },
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("Half the thickness of the tube"),
    DIO_NUMBER (0.1, 0.01),
    .offset = offsetof (Tube, radius) },
  { .name = "Sides",
    .label = N_ ("Sides"),
    .blurb = N_ ("Divisions around the tube"),
    DIO_DIVISIONS (16, 3, 0),
    .offset = offsetof (Tube, sides) },
  DIO_COLOR_PROPERTY (Tube),
  DIO_CULL_PROPERTY (Tube, DIO_CULL_BACK),
  DIO_POLYGON_PROPERTY (Tube),
  { 0 },
};

static DioArray get_points (const Tube *tube) {
  static const float upright[2][3] = { { 0, -0.5F, 0 }, { 0, 0.5F, 0 } };
  return tube->points.length >= 2 ? tube->points : (DioArray){ 2, upright };
}

static void place (const void *data, guint rod, DioVertex *vertex) {
  const Tube *tube = data;
  vec3 ends[2], along, across, third;
  memcpy (ends, (const float *) get_points (tube).items + 3 * (gsize) rod, sizeof ends);
  glm_vec3_sub (ends[1], ends[0], along);
  glm_vec3_normalize (along);
  if (glm_vec3_norm2 (along) < 0.5F)
    glm_vec3_copy (GLM_YUP, along);
  glm_vec3_crossn (along, fabsf (along[2]) < 0.9F ? GLM_ZUP : GLM_YUP, across);
  glm_vec3_cross (along, across, third);

  const guint row = lroundf (vertex->uv[1] * ROWS), end = row > CAP_ROWS;
  const float from_tip = GLM_PI_2f * (row - end) / CAP_ROWS, around = 2 * GLM_PIf * vertex->uv[0];
  for (guint axis = 0; axis < 3; axis++) {
    const float outwards = cosf (around) * across[axis] + sinf (around) * third[axis];
    vertex->normal[axis] = sinf (from_tip) * outwards - cosf (from_tip) * along[axis];
    vertex->position[axis] = ends[end][axis] + vertex->normal[axis] * tube->radius;
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Tube *tube = data;
  const DioSheets surface = { .place = place,
                              .sheets = get_points (tube).length - 1,
                              .columns = tube->sides,
                              .rows = ROWS,
                              .color = tube->color,
                              .modes = &tube->modes };
  return dio_mesh_state_set_sheets (state, &surface, tube, error);
}

const DioType dio_tube_mesh_type = {
  .name = "dio::TubeMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Tube Mesh"),
  .blurb = N_ ("A rod or a bent pipe with round ends, along a list of points"),
  .icon = "dio-line-symbolic",
  .properties = properties,
  .properties_size = sizeof (Tube),
  .init = init,
};
