/* nap::BoxFrameMesh: the twelve edges of a unit cube. */
#include "components/mesh-types.h"

static const DioProperty properties[] = {
  DIO_USAGE_PROPERTY (DioMeshModes, usage),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  DioVertex vertices[8];
  guint32 indices[24], *index = indices;
  for (guint corner = 0; corner < 8; corner++) {
    vertices[corner] = (DioVertex){ .color = { 1, 1, 1, 1 } };
    for (guint axis = 0; axis < 3; axis++) {
      const guint other = corner ^ 1U << axis;
      vertices[corner].position[axis] = other < corner ? 0.5F : -0.5F;
      if (other < corner) {
        *index++ = other;
        *index++ = corner;
      }
    }
  }
  const DioMesh mesh = { vertices, indices, 8, 24, DIO_PRIMITIVE_LINES, DIO_CULL_NONE };
  return (((DioMeshState *) state)->mesh = dio_mesh_new (&mesh, error)) != NULL;
}

const DioType dio_box_frame_mesh_type = {
  .name = "nap::BoxFrameMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Box Frame Mesh"),
  .blurb = N_ ("The edges of a box, as lines"),
  .icon = "dio-box-symbolic",
  .properties = properties,
  .properties_size = sizeof (DioMeshModes),
  .init = init,
};
