#include "assets/paths.h"

const char *const dio_model_patterns[] = {
  "*.gltf", "*.glb", "*.obj", "*.fbx", "*.dae", "*.zae", "*.ply", "*.stl", NULL,
};

const char *const dio_image_patterns[] = {
  "*.png", "*.jpg", "*.jpeg", "*.bmp", "*.tga", "*.gif", "*.tif", "*.tiff", NULL,
};

static gboolean matches (const char *const *patterns, const char *path) {
  const char *extension = strrchr (path, '.');
  for (; extension != NULL && *patterns != NULL; patterns++)
    if (g_ascii_strcasecmp (*patterns + 1, extension) == 0)
      return TRUE;
  return FALSE;
}

gboolean dio_path_is_model (const char *path) {
  return matches (dio_model_patterns, path);
}

gboolean dio_path_is_image (const char *path) {
  return matches (dio_image_patterns, path);
}

char *dio_path_to_written (const DioDocument *document, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  if (dio_document_get_path (document) == NULL)
    return g_steal_pointer (&absolute);
  g_autofree char *folder = dio_document_resolve_file (document, ".");
  return dio_path_make_relative (absolute, folder);
}

char *dio_path_get_stem (const char *path) {
  char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}
