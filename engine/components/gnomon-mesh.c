/* nap::GnomonMesh: the three axes as lines. */
#include "components/mesh-types.h"

typedef struct {
  float size, position[3];
} Gnomon;

static const DioProperty properties[] = {
  { .name = "Size",
    .label = N_ ("Size"),
    .blurb = N_ ("The length of each line"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (Gnomon, size) },
  DIO_CENTRE_PROPERTY (Gnomon, 3),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  static const guint32 indices[6] = { 0, 1, 2, 3, 4, 5 };
  const Gnomon *gnomon = data;
  DioVertex vertices[6] = { 0 };
  for (guint i = 0; i < 6; i++) {
    const guint axis = i / 2;
    memcpy (vertices[i].position, gnomon->position, sizeof gnomon->position);
    vertices[i].position[axis] += i % 2 == 1 ? gnomon->size : 0;
    vertices[i].color[axis] = vertices[i].color[3] = 1;
  }
  const DioMesh mesh = { vertices, indices, 6, 6, DIO_PRIMITIVE_LINES, DIO_CULL_NONE };
  return (((DioMeshState *) state)->mesh = dio_mesh_new (&mesh, error)) != NULL;
}

const DioType dio_gnomon_mesh_type = {
  .name = "nap::GnomonMesh",
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Gnomon Mesh"),
  .blurb = N_ ("Three lines that show the axes: X red, Y green and Z blue"),
  .icon = "dio-axes-local-symbolic",
  .properties = properties,
  .properties_size = sizeof (Gnomon),
  .init = init,
};
