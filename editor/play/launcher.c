#include "play/launcher.h"

#include "document/side-files-internal.h"
#include "modules/modules.h"
#include "play/play.h"
#include "player/report.h"
#include "setup/setup.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>

#define LAUNCH_KEY "dio-launch"
#define CHUNK_SIZE ((gsize) 16 * 1024)
#define LONGEST_LINE ((gsize) 64 * 1024)

/* The session owns it, and its callbacks do nothing once they are cancelled. */
typedef struct {
  DioSession *session;
  GSubprocess *process;
  GCancellable *cancellable;
  GString *line;
  gint64 start;
} Launch;

static void launch_free (gpointer data) {
  Launch *launch = data;
  g_cancellable_cancel (launch->cancellable);
  g_subprocess_force_exit (launch->process);
  g_object_unref (launch->cancellable);
  g_object_unref (launch->process);
  g_string_free (launch->line, TRUE);
  g_free (launch);
}

static void log_entry (const Launch *launch, DioLogEntry entry) {
  entry.from_player = TRUE;
  entry.time = (double) (g_get_monotonic_time () - launch->start) / G_USEC_PER_SEC;
  dio_session_log (launch->session, &entry);
}

/* Whatever else the player or a module prints is logged as it is. */
static void end_line (Launch *launch) {
  const char *line = launch->line->str;
  g_autoptr (DioValue) report = *line == '{' ? dio_value_parse (line, NULL) : NULL;
  DioLogEntry entry = { DIO_LOG_INFO, line };
  for (guint level = 0; level <= DIO_LOG_ERROR && dio_value_find_text (report, "message") != NULL;
       level++)
    if (g_strcmp0 (dio_value_find_text (report, "level"), dio_report_levels[level]) == 0)
      entry = (DioLogEntry){ level, dio_value_find_text (report, "message"),
                             dio_value_find_text (report, "object"),
                             dio_value_find_text (report, "entity") };
  if (*line != '\0')
    log_entry (launch, entry);
  g_string_truncate (launch->line, 0);
}

static void on_ended (GObject *process, GAsyncResult *result, gpointer user_data) {
  if (!g_subprocess_wait_finish (G_SUBPROCESS (process), result, NULL))
    return;
  const Launch *launch = user_data;
  if (g_subprocess_get_successful (launch->process)) {
    log_entry (launch, (DioLogEntry){ DIO_LOG_INFO, _ ("The player has quit.") });
    return;
  }
  g_autofree char *message =
      g_subprocess_get_if_signaled (launch->process)
          ? g_strdup_printf (_ ("The player was stopped by a signal: %s"),
                             g_strsignal (g_subprocess_get_term_sig (launch->process)))
          : g_strdup (_ ("The player could not play the scene."));
  log_entry (launch, (DioLogEntry){ DIO_LOG_ERROR, message });
  dio_session_say (launch->session, message);
}

static void read_on (Launch *launch);

static void on_read (GObject *stream, GAsyncResult *result, gpointer user_data) {
  g_autoptr (GBytes) chunk =
      g_input_stream_read_bytes_finish (G_INPUT_STREAM (stream), result, NULL);
  if (chunk == NULL)
    return;
  Launch *launch = user_data;
  gsize length = 0;
  const char *bytes = g_bytes_get_data (chunk, &length);
  for (gsize i = 0; i < length; i++) {
    if (bytes[i] == '\n')
      end_line (launch);
    else if (launch->line->len < LONGEST_LINE)
      g_string_append_c (launch->line, bytes[i]);
  }
  if (length > 0) {
    read_on (launch);
    return;
  }
  end_line (launch);
  g_subprocess_wait_async (launch->process, launch->cancellable, on_ended, launch);
}

/* Below drawing, so that a flood of messages holds up the player and not the editor. */
static void read_on (Launch *launch) {
  g_input_stream_read_bytes_async (g_subprocess_get_stdout_pipe (launch->process), CHUNK_SIZE,
                                   G_PRIORITY_DEFAULT_IDLE, launch->cancellable, on_read, launch);
}

/* NULL, with a message, if the player may not run. */
static GStrv build_command (DioSession *session) {
  g_autoptr (GStrvBuilder) words = g_strv_builder_new ();
  g_autofree char *program =
      g_build_filename (dio_get_folder (DIO_FOLDER_PROGRAMS), "diorama-player", NULL);
  g_strv_builder_add_many (words, program, "--stdin", "--side-files", "/dev/fd/3", "--json-log",
                           NULL);
  if (dio_get_permissions () & DIO_ALLOW_NETWORK)
    g_strv_builder_add (words, "--allow-network");
  if (!dio_modules_add_player_options (session, words))
    return NULL;
  const DioObject *scene = dio_scene_get_object (dio_session_get_scene (session));
  if (scene != NULL)
    g_strv_builder_add_many (words, "--scene", dio_object_get_id (scene), NULL);
  const char *path = dio_document_get_path (dio_session_get_document (session));
  g_autofree char *absolute = path != NULL ? g_canonicalize_filename (path, NULL) : NULL;
  if (absolute != NULL)
    g_strv_builder_add (words, absolute);
  return g_strv_builder_end (words);
}

/* A file without a name, so that nothing is left of it whichever program ends first; or -1. */
static int write_side_files (DioSession *session, GError **error) {
  g_autoptr (DioValue) changes = dio_document_copy_side_files (dio_session_get_document (session));
  g_autofree char *text = dio_value_to_json (changes);
  g_autofree char *path = NULL;
  const int fd = g_file_open_tmp ("diorama-XXXXXX", &path, error);
  if (fd < 0)
    return -1;
  const gboolean is_written =
      g_file_set_contents_full (path, text, -1, G_FILE_SET_CONTENTS_NONE, 0600, error);
  g_unlink (path);
  if (!is_written)
    g_close (fd, NULL);
  return is_written ? fd : -1;
}

static GSubprocess *spawn (DioSession *session, const char *const *command, GError **error) {
  const int side_files = write_side_files (session, error);
  if (side_files < 0)
    return NULL;
  g_autoptr (GSubprocessLauncher) launcher =
      g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                 G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_subprocess_launcher_take_fd (launcher, side_files, 3);
  return g_subprocess_launcher_spawnv (launcher, command, error);
}

static void close_player (DioSession *session) {
  g_signal_handlers_disconnect_by_func (session, close_player, NULL);
  g_object_set_data (G_OBJECT (session), LAUNCH_KEY, NULL);
}

void dio_session_run_player (DioSession *session) {
  close_player (session);
  g_auto (GStrv) command = build_command (session);
  if (command == NULL)
    return;
  g_autoptr (GError) error = NULL;
  GSubprocess *process = spawn (session, (const char *const *) command, &error);
  if (process == NULL) {
    dio_session_say (session, error->message);
    return;
  }
  Launch *launch = g_new (Launch, 1);
  *launch = (Launch){ session, process, g_cancellable_new (), g_string_new (NULL),
                      g_get_monotonic_time () };
  g_object_set_data_full (G_OBJECT (session), LAUNCH_KEY, launch, launch_free);
  g_signal_connect (session, "module-barred", G_CALLBACK (close_player), NULL);
  dio_session_clear_log (session);
  log_entry (launch, (DioLogEntry){ DIO_LOG_INFO, _ ("The player has started.") });

  g_autoptr (GBytes) text = dio_document_to_bytes (dio_session_get_document (session));
  g_autoptr (GInputStream) source = g_memory_input_stream_new_from_bytes (text);
  g_output_stream_splice_async (g_subprocess_get_stdin_pipe (process), source,
                                G_OUTPUT_STREAM_SPLICE_CLOSE_TARGET, G_PRIORITY_DEFAULT,
                                launch->cancellable, NULL, NULL);
  read_on (launch);
}
