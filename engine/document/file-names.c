#include "document/file-names.h"

#include "document/resolve-private.h"

#include <string.h>

const char *const dio_model_patterns[] = {
  "*.gltf", "*.glb", "*.obj", "*.fbx", "*.dae", "*.zae", "*.ply", "*.stl", NULL,
};

const char *const dio_image_patterns[] = {
  "*.png", "*.jpg", "*.jpeg", "*.bmp", "*.tga", "*.gif", "*.tif", "*.tiff", "*.hdr", "*.exr", NULL,
};

gboolean dio_path_matches (const char *const *patterns, const char *path) {
  const char *extension = strrchr (path, '.');
  for (; extension != NULL && *patterns != NULL; patterns++)
    if (g_ascii_strcasecmp (*patterns + 1, extension) == 0)
      return TRUE;
  return FALSE;
}

gboolean dio_path_is_model (const char *path) {
  return dio_path_matches (dio_model_patterns, path);
}

gboolean dio_path_is_image (const char *path) {
  return dio_path_matches (dio_image_patterns, path);
}
