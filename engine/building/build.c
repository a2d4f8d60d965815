/* Each program gets its words one by one, so no name ever passes through a shell of ours. */
#include "building/building-internal.h"

#include "types/folders.h"
#include "types/idioms-internal.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <signal.h>
#include <unistd.h>

typedef struct {
  const char *library, *recipe;
  const char *folder, *output; /* The module folder, and the build folder in it. */
  GPtrArray *problems;
  GCancellable *cancellable;
} Build;

char *dio_get_pkg_config_folder (void) {
  return dio_is_installed ()
             ? g_canonicalize_filename ("../pkgconfig", dio_get_folder (DIO_FOLDER_HELPERS))
             : g_canonicalize_filename ("../meson-uninstalled",
                                        dio_get_folder (DIO_FOLDER_PROGRAMS));
}

G_GNUC_PRINTF (2, 3) static gboolean fail (const Build *self, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *cause = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  dio_problems_add_in_file (self->problems, DIO_SEVERITY_ERROR, self->recipe, 0, 0, cause);
  return FALSE;
}

static gboolean require (const Build *self, const char *program, const char *package) {
  g_autofree char *path = g_find_program_in_path (program);
  return path != NULL ||
         fail (self, _ ("it cannot be built without the program “%s”; install the package %s"),
               program, package);
}

static void lead_group (gpointer unused) {
  setpgid (0, 0);
}

static GSubprocess *spawn (const char *folder, const char *const *words, GError **error) {
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *ours = dio_get_pkg_config_folder ();
  g_autofree char *search = g_strjoin (":", ours, g_getenv ("PKG_CONFIG_PATH"), NULL);
  g_subprocess_launcher_setenv (launcher, "PKG_CONFIG_PATH", search, TRUE);
  /* Errors are told from warnings by their English words. */
  g_subprocess_launcher_setenv (launcher, "LC_ALL", "C.UTF-8", TRUE);
  g_subprocess_launcher_unsetenv (launcher, "LANGUAGE");
  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_set_child_setup (launcher, lead_group, NULL, NULL);
  return g_subprocess_launcher_spawnv (launcher, words, error);
}

/* The last lines, where a program that names no place says why it has failed. */
static char *take_last_words (const char *output) {
  g_auto (GStrv) lines = g_strsplit (output, "\n", -1);
  const guint n_lines = g_strv_length (lines);
  return g_strstrip (g_strjoinv (" ", lines + n_lines - MIN (n_lines, 5)));
}

/* Returns what it printed, which the caller frees, or NULL if it failed. */
static char *run (const Build *self, const char *folder, const char *const *words) {
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) printed = NULL;
  g_autoptr (GSubprocess) process = spawn (folder, words, &error);
  if (process == NULL ||
      !g_subprocess_communicate (process, NULL, self->cancellable, &printed, NULL, &error)) {
    /* With the programs that it has started in turn. */
    g_autofree char *id = process != NULL ? g_strdup (g_subprocess_get_identifier (process)) : NULL;
    if (id != NULL)
      kill (-(pid_t) g_ascii_strtoll (id, NULL, 10), SIGTERM);
    fail (self, "%s", error->message);
    return NULL;
  }
  g_autofree char *output =
      g_bytes_get_size (printed) > 0
          ? g_strndup (g_bytes_get_data (printed, NULL), g_bytes_get_size (printed))
          : g_strdup ("");
  dio_problems_add_printed (self->problems, output, folder);
  if (g_subprocess_get_successful (process))
    return g_steal_pointer (&output);
  g_autofree char *reason = take_last_words (output);
  if (dio_problems_count (self->problems, DIO_SEVERITY_ERROR) == 0)
    /* Translators: the name of a program, then what it has printed. */
    fail (self, _ ("%s has failed: %s"), words[0], reason);
  return NULL;
}

static gboolean succeeds (const Build *self, const char *folder, const char *const *words) {
  g_autofree char *output = run (self, folder, words);
  return output != NULL;
}

/* So that the library is not committed along with its source. */
static gboolean make_output_folder (const Build *self) {
  if (g_file_test (self->output, G_FILE_TEST_IS_DIR))
    return TRUE;
  g_autofree char *ignore = g_build_filename (self->output, ".gitignore", NULL);
  return (g_mkdir_with_parents (self->output, 0777) == 0 &&
          g_file_set_contents (ignore, "*\n", -1, NULL)) ||
         fail (self, _ ("cannot make the folder: %s"), g_strerror (errno));
}

static gboolean compile (const Build *self) {
  if (!make_output_folder (self))
    return FALSE;
  g_autofree char *found =
      run (self, self->output, DIO_NAMES ("pkg-config", "--cflags", "--libs", "diorama"));
  g_auto (GStrv) flags = NULL;
  g_autoptr (GError) error = NULL;
  if (found == NULL || !g_shell_parse_argv (found, NULL, &flags, &error))
    return error != NULL && fail (self, "%s", error->message);

  g_autofree char *name = g_path_get_basename (self->recipe);
  /* With its folder, a name cannot be taken for an option. */
  g_autofree char *source = g_strconcat ("../", name, NULL);
  *strrchr (name, '.') = '\0';
  g_autofree char *domain =
      g_strdup_printf ("-DGETTEXT_PACKAGE=\"%s\"",
                       g_strcanon (name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "-", '_'));
  g_autofree char *draft = g_strdup_printf ("%s.%d", self->library, (int) getpid ());
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  /* The layout of a state is read from -g, and a crash is traced to the frames on the stack. */
  g_strv_builder_add_many (builder, "cc", "-shared", "-fPIC", "-pipe", "-O2", "-g",
                           "-fno-optimize-sibling-calls", "-fvisibility=hidden", "-Wall",
                           "-Werror=implicit-function-declaration", domain, source, "-o", draft,
                           NULL);
  g_strv_builder_addv (builder, (const char **) flags);
  g_auto (GStrv) words = g_strv_builder_end (builder);
  const gboolean built =
      succeeds (self, self->output, (const char *const *) words) &&
      (g_rename (draft, self->library) == 0 || fail (self, "%s", g_strerror (errno)));
  g_unlink (draft);
  return built;
}

/* A build folder that was copied or moved along would go on building its first source. */
static gboolean is_set_up (const Build *self) {
  g_autofree char *path = g_build_filename (self->output, "meson-info", "meson-info.json", NULL);
  g_autofree char *rules = g_build_filename (self->output, "build.ninja", NULL);
  g_autofree char *text = NULL;
  g_autoptr (DioValue) info =
      g_file_get_contents (path, &text, NULL, NULL) ? dio_value_parse (text, NULL) : NULL;
  const char *source = dio_value_find_text (dio_value_get_member (info, "directories"), "source");
  return g_strcmp0 (source, self->folder) == 0 && g_file_test (rules, G_FILE_TEST_EXISTS);
}

static gboolean run_meson (const Build *self) {
  if (!require (self, "meson", "meson") || !require (self, "ninja", "ninja-build"))
    return FALSE;
  g_autofree char *options = g_build_filename (self->output, "meson-private", "coredata.dat", NULL);
  const char *wipe = g_file_test (options, G_FILE_TEST_EXISTS) ? "--wipe" : NULL;
  return (is_set_up (self) ||
          succeeds (self, self->folder, DIO_NAMES ("meson", "setup", self->output, wipe))) &&
         succeeds (self, self->output, DIO_NAMES ("ninja")) &&
         (g_file_test (self->library, G_FILE_TEST_IS_REGULAR) ||
          fail (self, _ ("it does not make “%s”"), strrchr (self->library, '/') + 1));
}

gboolean dio_module_build (const char *library, GPtrArray *problems, GCancellable *cancellable) {
  g_autofree char *recipe = dio_module_find_recipe (library);
  g_autofree char *folder = dio_module_get_folder (library), *output = g_path_get_dirname (library);
  const Build self = { library,    recipe != NULL ? recipe : library, folder, output, problems,
                       cancellable };
  if (recipe == NULL)
    return fail (&self, _ ("it has no source: FOLDER/build/NAME.so is made from FOLDER/NAME.c, or "
                           "by FOLDER/meson.build"));
  g_autofree char *compiler = g_find_program_in_path ("cc");
  if (compiler == NULL)
    return fail (&self, _ ("it cannot be built without a C compiler; install the packages gcc, "
                           "pkgconf and libglib2.0-dev"));
  return require (&self, "pkg-config", "pkgconf") &&
         (g_str_has_suffix (recipe, ".c") ? compile (&self) : run_meson (&self));
}
