/* A file's triangles as they are stored, which is how NAP takes them. */
#include "assets/importer/importer.h"

char *dio_source_name_mesh (const DioSource *source, guint index) {
  const struct aiMesh *mesh = source->scene->mMeshes[index];
  if (mesh != NULL && mesh->mName.length > 0)
    return g_strdup (mesh->mName.data);
  return g_strdup_printf ("%u", index);
}

void dio_send_stored_meshes (DioSource *source, const DioModelOptions *options) {
  const struct aiScene *scene = source->scene;
  g_autoptr (GArray) corners = dio_corners_new (),
                     parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < scene->mNumMeshes; i++) {
    dio_corners_add (corners, source, scene->mMeshes[i], DIO_PRIMITIVE_TRIANGLES);
    if (corners->len == 0 || (options->form == DIO_MODEL_FORM_MERGED && i + 1 < scene->mNumMeshes))
      continue;
    if (options->generate_normals)
      dio_corners_add_normals (corners, options->smoothing_angle);
    g_autofree char *name = dio_source_name_mesh (source, i);
    const guint32 part = dio_corners_send (corners, DIO_PRIMITIVE_TRIANGLES, name, DIO_MODEL_NONE);
    g_array_append_val (parts, part);
    dio_output_progress (DIO_PARSED + (1 - DIO_PARSED) * i / scene->mNumMeshes);
  }
  if (parts->len == 0)
    dio_output_fail (_ ("It holds no triangles."));
  dio_output_node (&(DioModelNode){ "", DIO_MODEL_NONE, DIO_POSE_IDENTITY,
                                    (const guint32 *) parts->data, parts->len });
}
