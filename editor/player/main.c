/* diorama-player: loads a scene as the runtime does, and plays it in its windows. */
#include "document/side-files-internal.h"
#include "player/arguments.h"
#include "player/board-window.h"
#include "player/module-watch.h"
#include "player/outputs.h"
#include "player/reloader.h"
#include "player/report.h"
#include "process/process-internal.h"
#include "setup/setup.h"
#include "types/paths-internal.h"
#include "widgets/widgets.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

enum {
  EXIT_PROBLEM = 1,
  EXIT_USAGE = 2
};

typedef struct {
  const DioPlayerArguments *arguments;
  DioRecording *input;
  DioScene *scene;
  DioDrawList *list;
  DioRunner *runner;
  DioOutputs *outputs;
  DioReloader *reloader;
  char *first_path;      /* Of the document that it began with. */
  char *path, *scene_id; /* Of a scene that an action has changed to. */
  GtkWindow *board;      /* NULL until it is asked for. */
  gboolean done;
  int status;
} Player;

static void clear_player (Player *player) {
  g_clear_object (&player->runner);
  g_clear_pointer (&player->list, dio_draw_list_free);
  g_clear_pointer (&player->scene, dio_scene_free);
  g_clear_pointer (&player->input, dio_recording_unref);
  g_free (player->first_path);
  g_free (player->path);
  g_free (player->scene_id);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Player, clear_player)

static void show_scene (const Player *player) {
  dio_outputs_update (player->outputs, player->list);
  if (player->board != NULL)
    dio_board_window_reload (player->board);
}

static void follow_scene (gpointer user_data) {
  const Player *player = user_data;
  show_scene (player);
  if (player->arguments->record_path != NULL && dio_runner_get_frame (player->runner) > 0)
    dio_report (
        DIO_LOG_WARNING, player->arguments->record_path, "%s",
        _ ("the recording goes on, but holds no change of the scene, so its replay may differ"));
}

static void take_scene (Player *player, DioScene *scene) {
  dio_draw_list_free (player->list);
  dio_scene_free (player->scene);
  player->scene = scene;
  player->list = dio_draw_list_new (scene);
}

/* The old scene lets go of its ports and devices before the new one starts. */
static void replace_scene (DioScene *scene, gpointer user_data) {
  Player *player = user_data;
  take_scene (player, scene);
  dio_runner_restart (player->runner, scene);
}

static void watch_scene (Player *player) {
  const DioPlayerArguments *arguments = player->arguments;
  const DioReloadSetup setup = {
    .path = player->path != NULL ? player->path : arguments->path,
    .scene_id = player->scene_id,
    .unsaved = arguments->from_stdin && player->path == NULL,
    .func = replace_scene,
    .followed = follow_scene,
    .user_data = player,
  };
  player->reloader = dio_reloader_new (player->scene, &setup);
}

static void go_on_with (DioScene *next, GPtrArray *problems, gpointer user_data) {
  Player *player = user_data;
  const char *path = dio_document_get_path (dio_scene_get_document (next));
  const DioObject *object = dio_scene_get_object (next);
  g_clear_pointer (&player->reloader, dio_reloader_free);
  g_free (player->path);
  g_free (player->scene_id);
  player->path = g_strcmp0 (path, player->first_path) != 0 ? g_strdup (path) : NULL;
  player->scene_id = object != NULL ? g_strdup (dio_object_get_id (object)) : NULL;
  dio_report_adopt (next, problems);
  take_scene (player, next);
  watch_scene (player);
  show_scene (player);
}

static gboolean finish (gpointer user_data) {
  Player *player = user_data;
  player->done = TRUE;
  return TRUE;
}

static void fail (Player *player, const char *reason) {
  dio_report (DIO_LOG_ERROR, g_get_prgname (), _ ("The scene cannot be drawn: %s"), reason);
  player->status = EXIT_PROBLEM;
  player->done = TRUE;
}

/* A show goes on and waits for its driver, but a script that counts frames must not hang. */
static void falter (Player *player, const char *reason) {
  if (player->arguments->limited)
    fail (player, reason);
  else
    dio_report (DIO_LOG_WARNING, g_get_prgname (), _ ("The scene cannot be drawn: %s"), reason);
}

static gboolean save_recording (const DioRecording *recording, const char *path) {
  g_autoptr (GError) error = NULL;
  if (!dio_recording_save (recording, path, &error))
    dio_report (DIO_LOG_ERROR, path, "%s", error->message);
  return error == NULL;
}

static void start (Player *player) {
  const DioPlayerArguments *arguments = player->arguments;
  player->list = dio_draw_list_new (player->scene);
  player->runner = dio_runner_new (
      player->scene, DIO_ALLOW_DEVICES | (arguments->allow_network ? DIO_ALLOW_NETWORK : 0));
  DioDocument *document = dio_scene_get_document (player->scene);
  player->first_path = g_strdup (dio_document_get_path (document));
  player->scene_id = g_strdup (arguments->scene_id);
  /* A scene that comes back to this file gets what was piped in, and not what was last saved. */
  dio_runner_follow_changes (player->runner, arguments->from_stdin ? document : NULL, go_on_with,
                             player);
  if (player->input != NULL)
    dio_runner_replay (player->runner, player->input);
  if (arguments->record_path != NULL)
    dio_runner_record (player->runner);
  if (arguments->limited)
    dio_runner_limit (player->runner, arguments->frames);
}

static gboolean show_board (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  Player *player = user_data;
  if (player->board == NULL)
    player->board = dio_board_window_new (player->runner);
  gtk_window_present (player->board);
  return TRUE;
}

static void set_up_window (GtkWindow *window, DioSceneArea *area, gboolean is_first,
                           gpointer user_data) {
  Player *player = user_data;
  g_signal_connect_swapped (window, "close-request", G_CALLBACK (finish), player);
  if (is_first)
    g_signal_connect_swapped (area, "finished", G_CALLBACK (finish), player);
  g_signal_connect_swapped (area, "failed", G_CALLBACK (fail), player);
  g_signal_connect_swapped (area, "faltered", G_CALLBACK (falter), player);
  if (player->arguments->kiosk)
    return;
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, "F2", gtk_callback_action_new (show_board, player, NULL));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
}

static void run_windows (Player *player) {
  const DioPlayerArguments *arguments = player->arguments;
  const guint interrupt = g_unix_signal_add (SIGINT, finish, player);
  const guint terminate = g_unix_signal_add (SIGTERM, finish, player);
  watch_scene (player);
  g_autoptr (DioModuleWatch) modules =
      dio_module_watch_new (&player->scene, (const char *const *) arguments->fixed_modules);
  player->outputs = dio_outputs_new (arguments, player->runner, set_up_window, player);
  dio_outputs_update (player->outputs, player->list);
  if (arguments->parameters)
    show_board (NULL, NULL, player);
  while (!player->done)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (interrupt);
  g_source_remove (terminate);
  g_clear_pointer (&player->board, gtk_window_destroy);
  g_clear_pointer (&player->outputs, dio_outputs_free);
  g_clear_pointer (&player->reloader, dio_reloader_free);
}

static int play (Player *player) {
  const DioPlayerArguments *arguments = player->arguments;
  if (!gtk_init_check ()) {
    dio_report (DIO_LOG_ERROR, g_get_prgname (), "%s",
                _ ("There is no display to open a window on"));
    return EXIT_PROBLEM;
  }
  dio_setup_display ();
  start (player);
  /* A file that cannot be written is better found out before playing. */
  const char *record_path = arguments->record_path;
  if (record_path != NULL && !g_file_test (record_path, G_FILE_TEST_IS_REGULAR) &&
      !save_recording (dio_runner_get_recording (player->runner), record_path))
    return EXIT_PROBLEM;
  run_windows (player);
  if (player->status != EXIT_SUCCESS ||
      (record_path != NULL &&
       !save_recording (dio_runner_get_recording (player->runner), record_path)) ||
      (arguments->dump && !dio_scene_dump (player->scene, stdout)))
    return EXIT_PROBLEM;
  return EXIT_SUCCESS;
}

static DioDocument *read_stdin (const char *path, GError **error) {
  g_autoptr (GBytes) bytes = dio_stream_read (stdin, DIO_MAX_FILE_SIZE);
  if (bytes != NULL)
    return dio_document_read (bytes, path, error);
  g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot read the file: %s"), g_strerror (errno));
  return NULL;
}

static gboolean read_side_files (DioDocument *document, const char *path, GError **error) {
  g_autofree char *text = NULL;
  g_autoptr (DioValue) changes =
      g_file_get_contents (path, &text, NULL, error) ? dio_value_parse (text, error) : NULL;
  dio_document_lend_side_files (document, changes, TRUE);
  return changes != NULL;
}

static gboolean load (Player *player) {
  const DioPlayerArguments *arguments = player->arguments;
  g_autoptr (GError) error = NULL;
  for (char **module = arguments->modules; module != NULL && *module != NULL; module++)
    if (!dio_player_load_module (*module))
      return FALSE;
  g_autoptr (DioDocument) document = arguments->from_stdin
                                         ? read_stdin (arguments->path, &error)
                                         : dio_document_open (arguments->path, &error);
  if (document != NULL && arguments->side_files_path != NULL)
    read_side_files (document, arguments->side_files_path, &error);
  if (error == NULL && arguments->input_path != NULL)
    player->input = dio_recording_open (arguments->input_path, &error);
  if (error != NULL)
    dio_report (DIO_LOG_ERROR, NULL, "%s", error->message);
  else
    player->scene = dio_report_load (document, arguments->scene_id);
  return player->scene != NULL;
}

int main (int argc, char **argv) {
  dio_process_set_up ();
  g_set_prgname ("diorama-player");

  g_autoptr (GError) error = NULL;
  g_auto (DioPlayerArguments) arguments = { 0 };
  if (!dio_player_arguments_parse (&arguments, argc, argv, &error)) {
    dio_report (DIO_LOG_ERROR, g_get_prgname (), "%s", error->message);
    g_printerr (_ ("Run “%s --help” for its usage."), g_get_prgname ());
    g_printerr ("\n");
    return EXIT_USAGE;
  }
  if (arguments.version) {
    g_print ("diorama-player %s\n", DIO_VERSION);
    return EXIT_SUCCESS;
  }
  if (arguments.json_log) {
    dio_report_use_json ();
    /* Whoever reads the log wants a module's own printing at once, too. */
    setvbuf (stdout, NULL, _IOLBF, 0);
  }
  dio_setup_renderer ();
  g_auto (Player) player = { .arguments = &arguments };
  return load (&player) ? play (&player) : EXIT_PROBLEM;
}
