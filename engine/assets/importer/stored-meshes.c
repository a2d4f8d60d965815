/* A file's triangles as they are stored, which is how NAP takes them. */
#include "assets/importer/importer.h"

/* Without their streams. It has the name of the last. */
static DioSourceMesh *merge (const GPtrArray *meshes) {
  guint64 n_vertices = 0;
  for (guint i = 0; i < meshes->len; i++)
    n_vertices += ((const DioSourceMesh *) meshes->pdata[i])->n_vertices;
  DioSourceMesh *merged = dio_source_mesh_new ("", n_vertices);
  guint32 first = 0;
  for (guint i = 0; i < meshes->len; i++) {
    DioSourceMesh *mesh = meshes->pdata[i];
    const GArray *indices = mesh->indices[DIO_PRIMITIVE_TRIANGLES];
    merged->name = mesh->name;
    for (guint vertex = 0; vertex < mesh->n_vertices; vertex++)
      merged->vertices[first + vertex] = mesh->vertices[vertex];
    for (guint at = 0; at < indices->len; at += 3) {
      const guint32 *face = &g_array_index (indices, guint32, at);
      dio_source_mesh_add_face (
          merged, (guint32[]){ first + face[0], first + face[1], first + face[2] }, 3);
    }
    first += mesh->n_vertices;
    dio_source_mesh_free (mesh);
  }
  return merged;
}

void dio_send_stored_meshes (DioSource *source, const DioModelOptions *options) {
  GPtrArray *meshes = source->meshes;
  if (options->form == DIO_MODEL_FORM_MERGED && meshes->len > 1) {
    meshes->pdata[0] = merge (meshes);
    g_ptr_array_set_size (meshes, 1);
  }
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < meshes->len; i++) {
    DioSourceMesh *mesh = meshes->pdata[i];
    mesh->material = NULL;
    const guint32 part = dio_send_part (mesh, mesh->name, DIO_PRIMITIVE_TRIANGLES,
                                        options->generate_normals ? options->smoothing_angle : -1);
    if (part != DIO_MODEL_NONE)
      g_array_append_val (parts, part);
    dio_output_progress (DIO_PARSED + (1 - DIO_PARSED) * i / meshes->len);
  }
  if (parts->len == 0)
    dio_output_fail (_ ("It holds no triangles."));
  dio_output_node (&(DioModelNode){ "", DIO_MODEL_NONE, DIO_POSE_IDENTITY,
                                    (const guint32 *) parts->data, parts->len });
}
