#include "setup/recent.h"

#include "setup/setup.h"

#include <glib/gi18n.h>

#define MAX_RECENT 8

GStrv dio_recent_list (void) {
  GStrv paths = NULL;
  g_settings_get (dio_get_settings (), "recent-files", "^aay", &paths);
  return paths;
}

static void store (const char *first, const char *without) {
  g_auto (GStrv) old = dio_recent_list ();
  const char *paths[MAX_RECENT + 1] = { first };
  guint length = first != NULL;
  for (char **path = old; *path != NULL && length < MAX_RECENT; path++)
    if (!g_str_equal (*path, without))
      paths[length++] = *path;
  g_settings_set (dio_get_settings (), "recent-files", "^aay", paths);
}

void dio_recent_add (const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  store (absolute, absolute);
}

void dio_recent_remove (const char *path) {
  store (NULL, path);
}

char *dio_describe_folder (const char *path) {
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFile) parent = g_file_get_parent (file);
  GFile *folder = parent != NULL ? parent : file;
  g_autoptr (GFile) home = g_file_new_for_path (g_get_home_dir ());
  if (g_file_equal (home, folder))
    return g_strdup ("~");
  g_autofree char *relative = g_file_get_relative_path (home, folder);
  g_autofree char *shown =
      relative != NULL ? g_build_filename ("~", relative, NULL) : g_file_get_path (folder);
  return g_filename_display_name (shown);
}

char *dio_name_document (const char *path) {
  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled Scene"));
}
