#include "types/folders.h"

#include "install-paths.h"

#include <dlfcn.h>
#include <stdlib.h>

/* Meson leaves this beside the library and does not install it. It holds the source's path. */
#define BUILD_MARKER "source-folder.txt"

/* Relative to the library's folder. */
static const struct {
  const char *built, *installed;
} layout[] = {
  [DIO_FOLDER_PROGRAMS] = { "../bin", DIO_PATH_TO_BINDIR },
  [DIO_FOLDER_HELPERS] = { ".", "diorama" },
  [DIO_FOLDER_MODULES] = { "../modules", "diorama/modules" },
  [DIO_FOLDER_EXAMPLES] = { NULL, DIO_PATH_TO_DATADIR "/diorama/examples" },
  [DIO_FOLDER_TRANSLATIONS] = { "../po", DIO_PATH_TO_LOCALEDIR },
  [DIO_FOLDER_SCHEMAS] = { "../data", DIO_PATH_TO_DATADIR "/glib-2.0/schemas" },
};

static char *folders[DIO_FOLDER_USER_MODULES + 1];
static gboolean installed;

static char *find_library_folder (void) {
  Dl_info library;
  g_autofree char *path = dladdr (layout, &library) ? realpath (library.dli_fname, NULL) : NULL;
  return path != NULL ? g_path_get_dirname (path) : g_strdup (DIO_LIBDIR);
}

static void find_folders (void) {
  static gsize found;
  if (!g_once_init_enter (&found))
    return;
  g_autofree char *home = find_library_folder ();
  g_autofree char *marker = g_build_filename (home, BUILD_MARKER, NULL);
  g_autofree char *source = NULL;
  installed = !g_file_get_contents (marker, &source, NULL, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (layout); i++)
    if (installed || layout[i].built != NULL)
      folders[i] =
          g_canonicalize_filename (installed ? layout[i].installed : layout[i].built, home);
  if (!installed)
    folders[DIO_FOLDER_EXAMPLES] = g_build_filename (g_strchomp (source), "data", "examples", NULL);
  folders[DIO_FOLDER_USER_MODULES] =
      g_build_filename (g_get_user_data_dir (), "diorama", "modules", NULL);
  g_once_init_leave (&found, 1);
}

const char *dio_get_folder (DioFolder folder) {
  g_return_val_if_fail (folder < G_N_ELEMENTS (folders), NULL);
  find_folders ();
  return folders[folder];
}

gboolean dio_is_installed (void) {
  find_folders ();
  return installed;
}
