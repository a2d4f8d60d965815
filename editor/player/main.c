/* diorama-player: loads a scene as the runtime does, and plays it in a window. */
#include "player/scene-area.h"
#include "setup.h"
#include "widgets.h"

#include <glib/gi18n.h>

enum {
  EXIT_PROBLEM = 1,
  EXIT_USAGE = 2
};

typedef struct {
  char **files, **modules;
  char *scene_id, *frames_text;
  guint64 frames;
  gboolean version;
} Arguments;

static void clear_arguments (Arguments *arguments) {
  g_strfreev (arguments->files);
  g_strfreev (arguments->modules);
  g_free (arguments->scene_id);
  g_free (arguments->frames_text);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Arguments, clear_arguments)

typedef struct {
  DioSceneArea *area;
  DioDrawList *list;
  /* Both are settled in the first frame, so that the picture does not jump as things move. */
  gboolean settled;
  DioInstance camera;
  DioBounds bounds;
  gboolean done;
  int status;
} Player;

static gboolean parse_arguments (Arguments *arguments, int argc, char **argv, GError **error) {
  const GOptionEntry entries[] = {
    { "frames", 0, 0, G_OPTION_ARG_STRING, &arguments->frames_text,
      N_ ("Quit after N updates of 1/60 second"), "N" },
    { "scene", 0, 0, G_OPTION_ARG_STRING, &arguments->scene_id,
      N_ ("Play this scene instead of the first"), "ID" },
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->modules,
      N_ ("Load the types of a module"), N_ ("FILE") },
    { "version", 0, 0, G_OPTION_ARG_NONE, &arguments->version, N_ ("Show the version"), NULL },
    { G_OPTION_REMAINING, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &arguments->files, NULL, N_ ("FILE") },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_option_context_set_summary (context, _ ("Plays a Diorama or NAP scene."));
  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!g_option_context_parse (context, &argc, &argv, error))
    return FALSE;
  if (!arguments->version && (arguments->files == NULL || g_strv_length (arguments->files) != 1)) {
    g_set_error_literal (error, G_OPTION_ERROR, G_OPTION_ERROR_FAILED,
                         _ ("Name exactly one file to play"));
    return FALSE;
  }
  if (arguments->frames_text != NULL &&
      !g_ascii_string_to_unsigned (arguments->frames_text, 10, 0, G_MAXUINT64, &arguments->frames,
                                   NULL)) {
    g_set_error (error, G_OPTION_ERROR, G_OPTION_ERROR_BAD_VALUE,
                 _ ("--frames takes a whole number from 0, not “%s”"), arguments->frames_text);
    return FALSE;
  }
  return TRUE;
}

static void print_error (const char *subject, const char *message) {
  g_printerr ("%s: error: %s\n", subject, message);
}

static DioScene *load_scene (DioDocument *document, const Arguments *arguments) {
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) problems = NULL;
  DioScene *scene = dio_scene_load (document, arguments->scene_id, &problems, &error);
  for (guint i = 0; problems != NULL && i < problems->len; i++) {
    g_autofree char *line = dio_problem_format (g_ptr_array_index (problems, i), document);
    g_printerr ("%s\n", line);
  }
  if (scene == NULL && (problems == NULL || dio_problems_count (problems, DIO_SEVERITY_ERROR) == 0))
    print_error (arguments->files[0], error->message);
  return scene;
}

static void describe_frame (DioFrame *frame, gpointer user_data) {
  Player *player = user_data;
  guint width, height;
  dio_scene_area_get_size (player->area, &width, &height);
  frame->list = player->list;
  if (!player->settled)
    player->camera = dio_draw_list_get_default_view (player->list, width, height, &frame->view);
  player->settled = TRUE;
  if (!dio_draw_list_get_camera_view (player->list, player->camera, width, height, &frame->view))
    frame->view = dio_view_new_framing (&player->bounds, NULL, width, height);
}

static gboolean finish (Player *player) {
  player->done = TRUE;
  return GDK_EVENT_STOP;
}

static void fail (Player *player, const char *reason) {
  g_autofree char *message = g_strdup_printf (_ ("The scene cannot be drawn: %s"), reason);
  print_error (g_get_prgname (), message);
  player->status = EXIT_PROBLEM;
  player->done = TRUE;
}

static gboolean toggle_fullscreen (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  g_object_set (widget, "fullscreened", !gtk_window_is_fullscreen (GTK_WINDOW (widget)), NULL);
  return TRUE;
}

static GtkWindow *create_window (const char *path, DioSceneArea *area) {
  g_autofree char *title = g_filename_display_basename (path);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "title", title, "default-width", 960,
                                    "default-height", 540, "child", area, NULL);
  dio_set_accessible_name (GTK_WIDGET (area), _ ("Scene"));
  GtkShortcutController *shortcuts = GTK_SHORTCUT_CONTROLLER (gtk_shortcut_controller_new ());
  gtk_shortcut_controller_add_shortcut (
      shortcuts, gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("Escape|<Control>q"),
                                   gtk_named_action_new ("window.close")));
  gtk_shortcut_controller_add_shortcut (
      shortcuts, gtk_shortcut_new (gtk_shortcut_trigger_parse_string ("F11"),
                                   gtk_callback_action_new (toggle_fullscreen, NULL, NULL)));
  gtk_widget_add_controller (GTK_WIDGET (window), GTK_EVENT_CONTROLLER (shortcuts));
  return window;
}

static int play (DioScene *scene, const Arguments *arguments) {
  if (!gtk_init_check ()) {
    print_error (g_get_prgname (), _ ("There is no display to open a window on"));
    return EXIT_PROBLEM;
  }
  dio_setup_display ();
  g_autoptr (DioDrawList) list = dio_draw_list_new (scene);
  Player player = { .area = g_object_new (DIO_TYPE_SCENE_AREA, NULL), .list = list };
  if (!dio_draw_list_get_bounds (list, dio_scene_get_root (scene), &player.bounds))
    player.bounds = (DioBounds){ { -1, -1, -1 }, { 1, 1, 1 } };
  dio_scene_area_set_frame_func (player.area, describe_frame, &player);
  if (arguments->frames_text != NULL)
    dio_scene_area_limit_frames (player.area, arguments->frames);
  dio_scene_area_play (player.area, scene);

  GtkWindow *window = create_window (arguments->files[0], player.area);
  g_signal_connect_swapped (window, "close-request", G_CALLBACK (finish), &player);
  g_signal_connect_swapped (player.area, "finished", G_CALLBACK (finish), &player);
  g_signal_connect_swapped (player.area, "failed", G_CALLBACK (fail), &player);
  gtk_window_present (window);
  gtk_widget_grab_focus (GTK_WIDGET (player.area));
  while (!player.done)
    g_main_context_iteration (NULL, TRUE);
  dio_scene_area_play (player.area, NULL);
  gtk_window_destroy (window);
  return player.status;
}

int main (int argc, char **argv) {
  dio_setup_locale ();
  g_set_prgname ("diorama-player");

  g_autoptr (GError) error = NULL;
  g_auto (Arguments) arguments = { 0 };
  if (!parse_arguments (&arguments, argc, argv, &error)) {
    print_error (g_get_prgname (), error->message);
    g_printerr ("%s\n", _ ("Usage: diorama-player FILE [--frames N] [--scene ID] [--module FILE]"));
    return EXIT_USAGE;
  }
  if (arguments.version) {
    g_print ("diorama-player %s\n", DIO_VERSION);
    return EXIT_SUCCESS;
  }

  for (char **module = arguments.modules; module != NULL && *module != NULL; module++) {
    if (!dio_module_load (*module, &error)) {
      print_error (*module, error->message);
      return EXIT_PROBLEM;
    }
  }
  g_autoptr (DioDocument) document = dio_document_open (arguments.files[0], &error);
  if (document == NULL) {
    g_printerr ("%s\n", error->message);
    return EXIT_PROBLEM;
  }
  g_autoptr (DioScene) scene = load_scene (document, &arguments);
  return scene != NULL ? play (scene, &arguments) : EXIT_PROBLEM;
}
