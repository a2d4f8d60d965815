/* nap::BoxMesh: six faces, each with the whole texture. */
#include "components/mesh-types.h"

typedef struct {
  DioMeshModes modes;
  float size[3], position[3], color[4];
  gboolean flip_normals;
} Box;

static const DioProperty properties[] = {
  DIO_MODE_PROPERTIES (Box, DIO_CULL_BACK),
  { .name = "FlipNormals",
    .label = N_ ("Flip Normals"),
    .blurb = N_ ("Turns its faces inwards, as for a room"),
    .kind = DIO_KIND_BOOL,
    .offset = offsetof (Box, flip_normals) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("Width, height and depth"),
    .kind = DIO_KIND_VECTOR,
    .length = 3,
    .initial = { 1, 1, 1 },
    .step = 0.01,
    .offset = offsetof (Box, size) },
  DIO_CENTRE_PROPERTY (Box, 3),
  DIO_COLOR_PROPERTY (Box),
  { 0 },
};

static const struct {
  float normal[3], right[3], up[3];
} faces[] = {
  { { 0, 0, 1 }, { 1, 0, 0 }, { 0, 1, 0 } },  { { 0, 0, -1 }, { -1, 0, 0 }, { 0, 1, 0 } },
  { { 1, 0, 0 }, { 0, 0, -1 }, { 0, 1, 0 } }, { { -1, 0, 0 }, { 0, 0, 1 }, { 0, 1, 0 } },
  { { 0, 1, 0 }, { 1, 0, 0 }, { 0, 0, -1 } }, { { 0, -1, 0 }, { 1, 0, 0 }, { 0, 0, 1 } },
};

static void place (const void *data, guint sheet, DioVertex *vertex) {
  const Box *box = data;
  for (guint axis = 0; axis < 3; axis++) {
    const float unit = faces[sheet].normal[axis] / 2 +
                       faces[sheet].right[axis] * (vertex->uv[0] - 0.5F) +
                       faces[sheet].up[axis] * (vertex->uv[1] - 0.5F);
    vertex->position[axis] = box->position[axis] + unit * ABS (box->size[axis]);
    vertex->normal[axis] = faces[sheet].normal[axis];
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Box *box = data;
  const DioSheets surface = { .place = place,
                              .sheets = G_N_ELEMENTS (faces),
                              .columns = 1,
                              .rows = 1,
                              .inside_out = box->flip_normals,
                              .color = box->color,
                              .modes = &box->modes };
  return dio_mesh_state_set_sheets (state, &surface, box, error);
}

const DioType dio_box_mesh_type = {
  .name = "nap::BoxMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Box Mesh"),
  .blurb = N_ ("A box with six flat faces"),
  .icon = "dio-box-symbolic",
  .properties = properties,
  .properties_size = sizeof (Box),
  .state_size = sizeof (DioMeshState),
  .init = init,
};
