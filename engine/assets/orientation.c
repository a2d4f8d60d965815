#include "assets/orientation-internal.h"

#include "assets/image-private.h"

static gboolean model_has_texture (DioScene *scene, DioInstance self, const DioObject *object,
                                   const char *path) {
  g_autoptr (DioValue) value = dio_object_read (object);
  const char *written = dio_value_find_text (value, "Path");
  if (written == NULL)
    return FALSE;
  g_autofree char *found = dio_document_resolve_file (dio_scene_get_document (scene), written);
  g_autofree char *file = g_canonicalize_filename (found, NULL);
  g_autoptr (DioModel) model =
      dio_instance_request_asset (scene, self, &dio_model_kind, &(DioAssetOrder){ file }, NULL);
  for (guint i = 0; model != NULL && i < model->n_textures; i++)
    if (g_strcmp0 (model->textures[i].path, path) == 0)
      return TRUE;
  return FALSE;
}

/* A model's UVs were made for the rows as they are stored, whatever a camera has noted in the file.
 */
static gboolean is_texture_of_model (DioScene *scene, DioInstance self, const char *written) {
  g_autofree char *found = dio_document_resolve_file (dio_scene_get_document (scene), written);
  g_autofree char *path = g_canonicalize_filename (found, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (dio_scene_get_document (scene));
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    if (dio_object_is_a (object, "dio::Model") && model_has_texture (scene, self, object, path))
      return TRUE;
  return FALSE;
}

void dio_instance_orient_image (DioScene *scene, DioInstance self, const char *written,
                                DioImage **image) {
  if (*image == NULL || !dio_image_is_turned (*image) ||
      !is_texture_of_model (scene, self, written))
    return;
  g_autoptr (DioImage) upright = *image;
  *image = dio_image_turn_back (upright);
}
