/* The window's controls of Play. */
#include "app/window-private.h"

#include "app/keep-dialog.h"
#include "commands/commands.h"
#include "commands/live-commands.h"
#include "play/launcher.h"
#include "play/play.h"
#include "widgets/compat.h"
#include "widgets/opening-dialog.h"
#include "widgets/widgets.h"

#include <errno.h>
#include <glib/gi18n.h>

static DioRunner *get_runner (DioWindow *self) {
  return self->session != NULL ? dio_session_get_runner (self->session) : NULL;
}

static double get_speed (DioWindow *self) {
  g_autoptr (GVariant) speed =
      g_action_get_state (G_ACTION (dio_window_find_action (self, "speed")));
  return g_variant_get_double (speed);
}

void dio_window_update_play (DioWindow *self) {
  DioSession *session = self->session;
  DioRunner *runner = get_runner (self);
  const gboolean open = session != NULL, playing = runner != NULL;
  const struct {
    const char *name;
    gboolean enabled;
  } actions[] = {
    { "play", open && !playing },
    { "stop", playing },
    { "toggle-play", open },
    { "pause", playing },
    { "step", open },
    { "speed", open },
    { "run-player", open },
    { "replay", open && !playing },
    { "save-input", open && dio_session_get_recording (session) != NULL },
    { "save-state", playing },
    { "keep-changes", open && dio_session_get_unkept (session)->len > 0 },
  };
  for (guint i = 0; i < G_N_ELEMENTS (actions); i++)
    g_simple_action_set_enabled (dio_window_find_action (self, actions[i].name),
                                 actions[i].enabled);
  g_simple_action_set_state (dio_window_find_action (self, "pause"),
                             g_variant_new_boolean (playing && dio_runner_is_paused (runner)));
}

static void show_playing (DioWindow *self, gboolean playing) {
  adw_button_content_set_label (self->play_content, playing ? _ ("Stop") : _ ("Play"));
  adw_button_content_set_icon_name (self->play_content, playing ? "media-playback-stop-symbolic"
                                                                : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (self->play_button,
                               playing ? _ ("Stop Playing (F5)") : _ ("Play the Scene (F5)"));
  dio_set_css_class (self->play_button, "suggested-action", !playing);
  dio_set_css_class (self->play_button, "destructive-action", playing);
  dio_set_css_class (GTK_WIDGET (self), "playing", playing);
  gtk_widget_set_sensitive (GTK_WIDGET (self->scene_slot), !playing);
}

static void take_actions (DioWindow *self, const char *prefix, GActionGroup *group) {
  gtk_widget_insert_action_group (GTK_WIDGET (self), prefix, group);
  g_clear_object (&group);
}

void dio_window_follow_play (DioWindow *self) {
  DioSession *live = self->session != NULL ? dio_session_get_live (self->session) : NULL;
  const gboolean edits = self->session != NULL && live == NULL;
  take_actions (self, "edit", edits ? dio_commands_new (self->session, GTK_WIDGET (self)) : NULL);
  take_actions (self, "live", live != NULL ? dio_live_commands_new (live) : NULL);
  show_playing (self, live != NULL);
  dio_window_update_play (self);
  if (self->session == NULL)
    return;
  dio_window_update (self);
  if (live != NULL) {
    dio_runner_set_speed (get_runner (self), get_speed (self));
    g_signal_connect_object (get_runner (self), "changed", G_CALLBACK (dio_window_update_play),
                             self, G_CONNECT_SWAPPED);
    g_signal_connect_object (live, "scene-changed", G_CALLBACK (dio_window_update_history), self,
                             G_CONNECT_SWAPPED);
  } else if (dio_session_get_unkept (self->session)->len > 0 && !self->confirming) {
    dio_keep_dialog_present (self->session, GTK_WIDGET (self), NULL, NULL);
  }
}

/* What follows once the scene plays. */
typedef struct {
  DioWindow *window;
  gboolean steps;
  DioRecording *input; /* To replay, or NULL. */
} Start;

static void finish_start (const Start *start, gboolean plays) {
  DioRunner *runner = get_runner (start->window);
  if (!plays) {
    dio_window_show_panel (start->window, "problems");
  } else if (start->input != NULL) {
    dio_runner_replay (runner, start->input);
  } else if (start->steps) {
    dio_runner_set_paused (runner, TRUE);
    dio_runner_step (runner);
  }
}

static void on_prepared (DioOpening *opening, gpointer user_data) {
  g_autofree Start *start = user_data;
  g_autoptr (DioWindow) self = start->window;
  self->opening_dialog = NULL;
  if (opening != NULL && self->session != NULL)
    finish_start (start, dio_session_play_prepared (self->session, opening));
  g_clear_pointer (&start->input, dio_recording_unref);
}

static void play (Start start) {
  DioWindow *self = start.window;
  if (self->opening_dialog != NULL || (!dio_window_settle (self) && get_runner (self) == NULL))
    return;
  DioOpening *opening = get_runner (self) == NULL ? dio_session_prepare_play (self->session) : NULL;
  if (opening == NULL) {
    finish_start (&start, dio_session_play (self->session));
    return;
  }
  g_object_ref (self);
  if (start.input != NULL)
    dio_recording_ref (start.input);
  self->opening_dialog = dio_follow_opening (GTK_WIDGET (self), opening, _ ("Starting to Play"),
                                             on_prepared, g_memdup2 (&start, sizeof start));
}

static void on_play (GSimpleAction *action, GVariant *parameter, gpointer self) {
  play ((Start){ self });
}

static void on_stop (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_window_settle (self);
  dio_session_stop (DIO_WINDOW (self)->session);
}

static void on_toggle_play (GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_action_group_activate_action (self, get_runner (self) != NULL ? "stop" : "play", NULL);
}

static void on_pause (GSimpleAction *action, GVariant *paused, gpointer self) {
  dio_runner_set_paused (get_runner (self), g_variant_get_boolean (paused));
}

static void on_step (GSimpleAction *action, GVariant *parameter, gpointer self) {
  play ((Start){ self, .steps = TRUE });
}

static char *describe_speed (double speed) {
  return g_strdup_printf ("%g×", speed);
}

static void list_speeds (GMenu *menu) {
  static const double speeds[] = { 0.1, 0.25, 0.5, 1, 2, 4, 8 };
  for (guint i = 0; i < G_N_ELEMENTS (speeds); i++) {
    g_autofree char *label = describe_speed (speeds[i]);
    g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);
    g_menu_item_set_action_and_target (item, "win.speed", "d", speeds[i]);
    g_menu_append_item (menu, item);
  }
}

static void on_speed (GSimpleAction *action, GVariant *speed, gpointer user_data) {
  DioWindow *self = user_data;
  if (!(g_variant_get_double (speed) > 0 && g_variant_get_double (speed) <= DIO_RUNNER_MAX_SPEED))
    return;
  g_simple_action_set_state (action, speed);
  g_autofree char *label = describe_speed (get_speed (self));
  gtk_menu_button_set_label (self->speed_button, label);
  dio_set_accessible_name (GTK_WIDGET (self->speed_button), _ ("Speed"));
  if (get_runner (self) != NULL)
    dio_runner_set_speed (get_runner (self), get_speed (self));
}

static void on_run_player (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  DioWindow *self = user_data;
  if (!dio_window_settle (self))
    return;
  dio_session_run_player (self->session);
  dio_window_show_panel (self, "log");
}

static void on_keep_changes (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_keep_dialog_present (DIO_WINDOW (self)->session, self, NULL, NULL);
}

static void replay_file (const char *path, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  if (path == NULL || self->session == NULL)
    return;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioRecording) input = dio_recording_open (path, &error);
  if (input == NULL)
    dio_session_say (self->session, error->message);
  else if (get_runner (self) == NULL)
    play ((Start){ self, .input = input });
}

static void save_input (const char *path, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  DioRecording *recording = self->session ? dio_session_get_recording (self->session) : NULL;
  g_autoptr (GError) error = NULL;
  if (path != NULL && recording != NULL && !dio_recording_save (recording, path, &error))
    dio_session_say (self->session, error->message);
}

static void save_state (const char *path, gpointer user_data) {
  g_autoptr (DioWindow) self = user_data;
  if (path == NULL || get_runner (self) == NULL)
    return;
  FILE *file = fopen (path, "we");
  gboolean saved = file != NULL && dio_scene_dump (dio_runner_get_scene (get_runner (self)), file);
  saved &= file != NULL && fclose (file) == 0;
  if (saved)
    return;
  g_autofree char *message =
      g_strdup_printf (_ ("The state was not saved: %s"), g_strerror (errno));
  dio_session_say (self->session, message);
}

/* Play waits meanwhile, so that what is saved is what was seen. */
static void choose_file (DioWindow *self, const char *title, const char *name, DioFileFunc func) {
  if (get_runner (self) != NULL)
    dio_runner_set_paused (get_runner (self), TRUE);
  const char *path = dio_document_get_path (dio_session_get_document (self->session));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  dio_choose_file (GTK_WIDGET (self), &(DioFileRequest){ title, name != NULL, folder, name }, func,
                   g_object_ref (self));
}

static void on_replay (GSimpleAction *action, GVariant *parameter, gpointer self) {
  choose_file (self, _ ("Play Recorded Input"), NULL, replay_file);
}

static void on_save_input (GSimpleAction *action, GVariant *parameter, gpointer self) {
  choose_file (self, _ ("Save Recorded Input"), "input.txt", save_input);
}

static void on_save_state (GSimpleAction *action, GVariant *parameter, gpointer self) {
  choose_file (self, _ ("Save State"), "state.json", save_state);
}

static void add_live_key (GtkEventController *keys, const char *trigger, const char *action) {
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys), gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger),
                                                        gtk_named_action_new (action)));
}

void dio_window_init_play (DioWindow *self) {
  static const GActionEntry actions[] = {
    { "play", on_play },
    { "stop", on_stop },
    { "toggle-play", on_toggle_play },
    { "pause", NULL, NULL, "false", on_pause },
    { "step", on_step },
    { "speed", NULL, "d", "1.0", on_speed },
    { "run-player", on_run_player },
    { "replay", on_replay },
    { "save-input", on_save_input },
    { "save-state", on_save_state },
    { "keep-changes", on_keep_changes },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  list_speeds (G_MENU (gtk_menu_button_get_menu_model (self->speed_button)));
  GtkEventController *keys = gtk_shortcut_controller_new ();
  add_live_key (keys, "Delete", "live.kill");
  add_live_key (keys, "<Control>h", "live.enabled");
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  dio_window_update_play (self);
}
