/* diorama-import: reads one model for libdiorama, in a process of its own with limits. */
#include "assets/importer/importer.h"
#include "types/folders.h"
#include "types/memory-internal.h"

#include <locale.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <unistd.h>

/* On top of what the loaded libraries have mapped already. */
static void limit_memory (double megabytes) {
  g_autofree char *usage = NULL;
  guint64 mapped = 0;
  if (g_file_get_contents ("/proc/self/statm", &usage, NULL, NULL))
    mapped = g_ascii_strtoull (usage, NULL, 10) * sysconf (_SC_PAGESIZE);
  struct rlimit limit = { RLIM_INFINITY, RLIM_INFINITY };
  getrlimit (RLIMIT_AS, &limit);
  limit.rlim_cur = limit.rlim_max =
      MIN (limit.rlim_cur, mapped + (guint64) (megabytes * 1024 * 1024));
  setrlimit (RLIMIT_AS, &limit);
  setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
}

/* The signal ends the process, also where its parent is gone. */
static void limit_time (double seconds) {
  sigset_t none;
  sigemptyset (&none);
  sigprocmask (SIG_SETMASK, &none, NULL);
  signal (SIGALRM, SIG_DFL);
  const gint64 microseconds = MAX (1, (gint64) (seconds * G_USEC_PER_SEC));
  const struct itimerval timer = { .it_value = { microseconds / G_USEC_PER_SEC,
                                                 microseconds % G_USEC_PER_SEC } };
  setitimer (ITIMER_REAL, &timer, NULL);
}

/* GLib reports nothing but a failed allocation as an error. */
static void on_glib_error (const char *domain, GLogLevelFlags level, const char *message,
                           gpointer data) {
  dio_output_fail_for_memory ();
}

static gboolean has_extension (const char *path, const char *extension) {
  const char *dot = strrchr (path, '.');
  return dot != NULL && g_ascii_strcasecmp (dot, extension) == 0;
}

static void import (const char *path, const DioModelOptions *options) {
  if (options->form == DIO_MODEL_FORM_PARTS && has_extension (path, ".mesh")) {
    dio_send_nap_mesh (path);
    return;
  }
  DioSource source = {
    .path = path,
    .is_gltf = has_extension (path, ".gltf") || has_extension (path, ".glb"),
    .is_fbx = has_extension (path, ".fbx"),
    .is_collada = has_extension (path, ".dae") || has_extension (path, ".zae"),
    .materials = g_hash_table_new (NULL, NULL),
    .textures = g_hash_table_new (g_str_hash, g_str_equal),
  };
  source.scene = dio_parse (path, !source.is_gltf);
  if (options->form == DIO_MODEL_FORM_SCENE)
    dio_send_scene (&source);
  else
    dio_send_stored_meshes (&source, options);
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
  limit_time (g_ascii_strtod (argv[4], NULL));
  /* The budget for images is the parent's, and not a part of the limit that is set next. */
  dio_memory_get_limit ();
  limit_memory (g_ascii_strtod (argv[5], NULL));
  import (argv[1], &options);
  dio_output_progress (1);
  /* Ending the process frees a large scene much sooner than assimp would. */
  _exit (EXIT_SUCCESS);
}
