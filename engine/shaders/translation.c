/* Gets a shader's translation from the cache on disk, or else from diorama-translate, so that a
 * compiler's crash or runaway ends only that. */
#include "shaders/shaders-private.h"
#include "shaders/wire-private.h"
#include "types/folders.h"
#include "types/paths-internal.h"

#include <glib/gstdio.h>
#include <signal.h>

#define MOST_CACHED 512

/* An error has only a message, and the asset cache keeps nothing else of a failure. */
#define PLACE_SEPARATOR "\n"

void dio_shader_fail_at (GError **error, DioShaderStage stage, const char *path, guint line,
                         const char *cause) {
  g_autofree char *escaped = g_strescape (path, NULL);
  g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, "%u %u %s" PLACE_SEPARATOR "%s", stage, line,
               escaped, cause);
}

const char *dio_shader_error_split (const GError *error, DioShaderStage *stage, char **path,
                                    guint *line) {
  const char *cause = strstr (error->message, PLACE_SEPARATOR);
  char *end;
  *stage = DIO_STAGE_VERTEX;
  *path = NULL;
  *line = 0;
  if (cause == NULL)
    return error->message;
  *stage = (DioShaderStage) g_ascii_strtoull (error->message, &end, 10);
  *line = (guint) g_ascii_strtoull (end, &end, 10);
  g_autofree char *escaped = g_strndup (end + 1, cause - end - 1);
  *path = g_strcompress (escaped);
  return cause + 1;
}

/* Named by all that the translation depends on, the translator included. */
static char *get_cache_path (const char *program, GBytes *request) {
  GStatBuf status = { 0 };
  g_stat (program, &status);
  const gint64 stamp[] = { status.st_size, status.st_mtime };
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_checksum_update (sum, (const guchar *) DIO_VERSION, -1);
  g_checksum_update (sum, (const guchar *) stamp, sizeof stamp);
  g_checksum_update (sum, g_bytes_get_data (request, NULL), (gssize) g_bytes_get_size (request));
  return g_build_filename (g_get_user_cache_dir (), "diorama", "shaders",
                           g_checksum_get_string (sum), NULL);
}

/* A file is its translation's hash and then that, so that a damaged one is made again. */
static GBytes *read_cached (const char *path) {
  char *contents;
  gsize length;
  if (!g_file_get_contents (path, &contents, &length, NULL))
    return NULL;
  g_autoptr (GBytes) file = g_bytes_new_take (contents, length);
  guint hash;
  if (length < sizeof hash)
    return NULL;
  memcpy (&hash, contents, sizeof hash);
  g_autoptr (GBytes) answer = g_bytes_new_from_bytes (file, sizeof hash, length - sizeof hash);
  return hash == g_bytes_hash (answer) ? g_steal_pointer (&answer) : NULL;
}

/* Each save of a shader adds a file. Names are random, so this drops a random half. */
static void make_room (const char *folder) {
  g_autoptr (GPtrArray) paths = dio_folder_list (folder);
  for (guint i = 0; paths->len >= MOST_CACHED && i < paths->len; i += 2)
    g_unlink (paths->pdata[i]);
}

static void write_cached (const char *path, GBytes *answer) {
  g_autofree char *folder = g_path_get_dirname (path);
  const guint hash = g_bytes_hash (answer);
  g_autoptr (GString) file = g_string_new_len ((const char *) &hash, sizeof hash);
  g_string_append_len (file, g_bytes_get_data (answer, NULL), (gssize) g_bytes_get_size (answer));
  g_mkdir_with_parents (folder, 0700);
  make_room (folder);
  g_file_set_contents_full (path, file->str, (gssize) file->len, G_FILE_SET_CONTENTS_CONSISTENT,
                            0600, NULL);
}

static void report_refusal (const DioStageSource *sources, GBytes *answer, GError **error) {
  g_autoptr (GVariant) failure = g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DIO_FAILURE_FORMAT), answer, FALSE));
  guint stage, line;
  const char *cause;
  g_variant_get (failure, "(uu&s)", &stage, &line, &cause);
  stage = MIN (stage, DIO_STAGE_FRAGMENT);
  const char *path = dio_stage_source_locate (&sources[stage], &line, &cause);
  dio_shader_fail_at (error, stage, path, line, cause);
}

/* The request goes through a file, so that a child that dies early breaks no pipe of ours. */
static GSubprocess *spawn (const char *program, GBytes *request, GError **error) {
  g_autofree char *path = NULL;
  const int file = g_file_open_tmp ("diorama-shader-XXXXXX", &path, error);
  if (file < 0)
    return NULL;
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE);
  g_subprocess_launcher_take_stdin_fd (launcher, file);
  const gboolean written = g_file_set_contents_full (
      path, g_bytes_get_data (request, NULL), (gssize) g_bytes_get_size (request), 0, 0600, error);
  g_unlink (path);
  return written ? g_subprocess_launcher_spawn (launcher, error, program, NULL) : NULL;
}

static GBytes *ask (const char *program, GBytes *request, const DioStageSource *sources,
                    GError **error) {
  g_autoptr (GSubprocess) process = spawn (program, request, error);
  g_autoptr (GBytes) answer = NULL;
  if (process == NULL || !g_subprocess_communicate (process, NULL, NULL, &answer, NULL, error))
    return NULL;
  if (g_subprocess_get_successful (process))
    return g_steal_pointer (&answer);
  const gboolean exited = g_subprocess_get_if_exited (process);
  if (exited && g_subprocess_get_exit_status (process) == DIO_EXIT_REFUSED)
    report_refusal (sources, answer, error);
  else if (!exited && g_subprocess_get_term_sig (process) == SIGALRM)
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("translating the shader takes longer than %d seconds"),
                 DIO_TRANSLATION_SECONDS);
  else
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_LIMIT,
                         _ ("the shader is too large or too involved to be translated"));
  return NULL;
}

GVariant *dio_translate (const DioStageSource sources[DIO_N_STAGES], GError **error) {
  g_autoptr (GVariant) texts = g_variant_ref_sink (
      g_variant_new (DIO_REQUEST_FORMAT, sources[0].text->str, sources[1].text->str));
  g_autoptr (GBytes) request = g_variant_get_data_as_bytes (texts);
  g_autofree char *program =
      g_build_filename (dio_get_folder (DIO_FOLDER_HELPERS), "diorama-translate", NULL);
  g_autofree char *path = get_cache_path (program, request);
  g_autoptr (GBytes) answer = read_cached (path);
  if (answer == NULL) {
    answer = ask (program, request, sources, error);
    if (answer == NULL)
      return NULL;
    write_cached (path, answer);
  }
  return g_variant_ref_sink (
      g_variant_new_from_bytes (G_VARIANT_TYPE (DIO_TRANSLATION_FORMAT), answer, TRUE));
}
