/* diorama-import: reads one model for libdiorama, in a process of its own with limits. */
#include "assets/child-limits.h"
#include "assets/importer/importer.h"
#include "assets/paths.h"
#include "types/folders.h"
#include "types/memory-internal.h"

#include <errno.h>
#include <locale.h>
#include <sys/stat.h>
#include <unistd.h>

/* GLib reports nothing but a failed allocation as an error. */
static void on_glib_error (const char *domain, GLogLevelFlags level, const char *message,
                           gpointer data) {
  dio_output_fail_for_memory ();
}

gboolean dio_has_extension (const char *path, const char *extension) {
  const char *dot = strrchr (path, '.');
  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

static void check_file (const char *path) {
  struct stat status;
  if (!dio_path_is_model (path))
    dio_output_fail (_ ("Only glTF, OBJ, FBX, COLLADA, PLY and STL files can be imported."));
  if (stat (path, &status) != 0 || access (path, R_OK) != 0)
    dio_output_fail (g_strerror (errno));
  if (!S_ISREG (status.st_mode))
    dio_output_fail (_ ("It is not a regular file."));
  if (status.st_size == 0)
    dio_output_fail (_ ("The file is empty."));
}

static void import (const char *path, const DioModelOptions *options) {
  if (options->form == DIO_MODEL_FORM_PARTS && dio_has_extension (path, ".mesh")) {
    dio_send_nap_mesh (path);
    return;
  }
  check_file (path);
  dio_output_source (path);
  DioSource source = { .path = path,
                       .meshes_only = options->form != DIO_MODEL_FORM_SCENE,
                       .root = dio_source_node_new (""),
                       .meshes = g_ptr_array_new (),
                       .skins = g_ptr_array_new (),
                       .clips = g_ptr_array_new () };
  const gboolean is_gltf = dio_has_extension (path, ".gltf") || dio_has_extension (path, ".glb");
  if (!is_gltf || !dio_read_gltf (&source))
    dio_read_with_assimp (&source);
  dio_output_progress (DIO_PARSED);
  if (source.meshes_only)
    dio_send_stored_meshes (&source, options);
  else
    dio_send_scene (&source);
}

int main (int argc, char **argv) {
  setlocale (LC_MESSAGES, "");
  /* Not dio_init (), which would load the modules too. */
  bindtextdomain (GETTEXT_PACKAGE, dio_get_folder (DIO_FOLDER_TRANSLATIONS));
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  if (argc != 6) {
    g_printerr ("%s\n", _ ("Diorama runs this program by itself to read a model."));
    return 2;
  }
  const double angle = g_ascii_strtod (argv[3], NULL);
  const DioModelOptions options = { (DioModelForm) g_ascii_strtoull (argv[2], NULL, 10), angle >= 0,
                                    angle };
  dio_output_open ();
  g_log_set_handler ("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, on_glib_error, NULL);
  /* The budget for images is the parent's, and not a part of the limit that is set next. */
  dio_memory_get_limit ();
  dio_child_limit (g_ascii_strtod (argv[4], NULL), g_ascii_strtod (argv[5], NULL));
  import (argv[1], &options);
  dio_output_progress (1);
  /* Ending the process frees a large scene much sooner than its reader could. */
  _exit (EXIT_SUCCESS);
}
