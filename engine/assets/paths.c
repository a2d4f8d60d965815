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

/* Absolute; NULL for a document that has no file yet. */
static char *get_folder (const DioDocument *document) {
  const char *path = dio_document_get_path (document);
  if (path == NULL)
    return NULL;
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return g_path_get_dirname (absolute);
}

char *dio_path_to_written (const DioDocument *document, const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = get_folder (document);
  if (folder == NULL)
    return g_steal_pointer (&absolute);

  g_auto (GStrv) from = g_strsplit (folder + 1, "/", -1), to = g_strsplit (absolute + 1, "/", -1);
  guint shared = 0;
  while (from[shared] != NULL && g_strcmp0 (from[shared], to[shared]) == 0)
    shared++;
  g_autofree char *rest = g_strjoinv ("/", to + shared);
  GString *written = g_string_new (NULL);
  for (guint i = shared; from[i] != NULL; i++)
    g_string_append (written, "../");
  return g_string_free (g_string_append (written, rest), FALSE);
}

char *dio_path_get_stem (const char *path) {
  char *name = g_filename_display_basename (path);
  char *dot = strrchr (name, '.');
  if (dot != NULL && dot != name)
    *dot = '\0';
  return name;
}
