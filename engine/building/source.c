#include "building/building-internal.h"

#include "document/watch-internal.h"
#include "types/idioms-internal.h"
#include "types/paths-internal.h"

#include <stdlib.h>

/* A Meson project may share its folder with any amount of data. */
#define MAX_DEPTH 4
#define MAX_SOURCES 1000

static gboolean is_build_folder (const char *path) {
  return g_regex_match_simple ("/_?build(dir|[-_.][^/]*)?\\z", path, G_REGEX_RAW, 0);
}

/* So many of its last parts need not exist. */
static char *resolve (const char *path, guint n_missing) {
  char *real = realpath (path, NULL);
  if (real != NULL || n_missing == 0)
    return real;
  g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *outer = resolve (folder, is_build_folder (folder) ? n_missing - 1 : 0);
  return outer != NULL ? g_build_filename (outer, name, NULL) : NULL;
}

char *dio_module_locate (const char *path) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  return resolve (absolute, 2);
}

char *dio_module_get_folder (const char *library) {
  g_autofree char *folder = g_path_get_dirname (library);
  return is_build_folder (folder) ? g_path_get_dirname (folder) : g_steal_pointer (&folder);
}

char *dio_module_find_recipe (const char *library) {
  g_autofree char *output = g_path_get_dirname (library), *name = g_path_get_basename (library);
  if (!is_build_folder (output) || !g_str_has_suffix (name, ".so"))
    return NULL;
  g_autofree char *folder = g_path_get_dirname (output);
  g_autofree char *meson = g_build_filename (folder, "meson.build", NULL);
  if (g_file_test (meson, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&meson);
  *strrchr (name, '.') = '\0';
  g_autofree char *source = g_strconcat (folder, "/", name, ".c", NULL);
  return g_file_test (source, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&source) : NULL;
}

static void add_source (GHashTable *sources, const char *path) {
  const gint64 time = dio_file_get_change_time (path);
  g_hash_table_insert (sources, g_strdup (path), g_memdup2 (&time, sizeof time));
}

static void add_sources (GHashTable *sources, const char *folder, const GRegex *names,
                         guint depth) {
  g_autoptr (GPtrArray) paths = dio_folder_list (folder);
  DIO_POINTER_FOREACH (const char, path, paths) {
    if (strrchr (path, '/')[1] == '.' || g_hash_table_size (sources) >= MAX_SOURCES)
      continue;
    if (g_regex_match (names, path, 0, NULL))
      add_source (sources, path);
    else if (depth < MAX_DEPTH && !g_file_test (path, G_FILE_TEST_IS_SYMLINK) &&
             g_file_test (path, G_FILE_TEST_IS_DIR) && !is_build_folder (path))
      add_sources (sources, path, names, depth + 1);
  }
}

GHashTable *dio_module_list_sources (const char *library) {
  GHashTable *sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *recipe = dio_module_find_recipe (library);
  if (recipe == NULL)
    return sources;
  /* Without Meson, the other C files are other modules. */
  g_autoptr (GRegex) names = g_regex_new (
      g_str_has_suffix (recipe, ".c")
          ? "\\.(h|inc)\\z"
          : "(\\.(c|h|cc|hh|cpp|hpp|inc)|/meson(\\.build|\\.options|_options\\.txt))\\z",
      G_REGEX_RAW, 0, NULL);
  g_autofree char *folder = g_path_get_dirname (recipe);
  add_source (sources, recipe);
  add_sources (sources, folder, names, 0);
  return sources;
}

gboolean dio_module_is_outdated (const char *library, GHashTable *sources) {
  const gint64 built = dio_file_get_change_time (library);
  DIO_TABLE_FOREACH (path, time, sources)
    if (*(const gint64 *) time >= built)
      return TRUE;
  return FALSE;
}
