#include "assets/paths.h"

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
