/* nap::BoxMesh: six faces, each with the whole texture. */
#include "components/mesh-types.h"
#include "structure/audience-internal.h"

typedef struct {
  DioMeshModes modes;
  float size[3], position[3], color[4];
  gboolean flip_normals;
} Box;

static const DioProperty properties[] = {
  DIO_MODE_PROPERTIES (Box, DIO_CULL_BACK),
  { .name = "FlipNormals",
    .label = N_ ("Flip Normals"),
    .blurb = N_ ("Lights it from inside. For a room, also set the cull mode to Front"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Box, flip_normals) },
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("Width, height and depth"),
    DIO_VECTOR3 (1, 1, 1),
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

static void place_flipped (const void *data, guint sheet, DioVertex *vertex) {
  place (data, sheet, vertex);
  for (guint axis = 0; axis < 3; axis++)
    vertex->normal[axis] = -vertex->normal[axis];
}

/* In NAP, FlipNormals turns only the normals, and a room culls its front faces. Scenes made in
 * Diorama have rooms that leave the cull mode at Back. That is of no other use, as it would light
 * the outside from behind, so it gives a room too, unless the file is one that NAP loads. */
static gboolean is_inside_out (const Box *box, DioDocument *document) {
  return box->flip_normals && box->modes.cull == DIO_CULL_BACK &&
         (dio_document_get_audience (document) != DIO_AUDIENCE_NAP ||
          dio_document_has_own_types (document));
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Box *box = data;
  const gboolean inside_out = is_inside_out (box, dio_scene_get_document (scene));
  const DioSheets surface = { .place = box->flip_normals && !inside_out ? place_flipped : place,
                              .sheets = G_N_ELEMENTS (faces),
                              .columns = 1,
                              .rows = 1,
                              .inside_out = inside_out,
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
  .init = init,
};
