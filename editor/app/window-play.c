#include "app/window-play.h"

#include "app/keep-dialog.h"
#include "commands/commands.h"
#include "commands/live-commands.h"
#include "play/launcher.h"
#include "play/play.h"
#include "session/settling.h"
#include "session/templates.h"
#include "widgets/opening-dialog.h"
#include "widgets/widgets.h"

#include <errno.h>
#include <glib/gi18n.h>

struct _DioPlayControls {
  GtkBox parent_instance;
  GtkWindow *window;
  DioSession *session;
  GtkWidget *play_button;
  AdwButtonContent *play_content;
  GtkMenuButton *speed_button;
};

G_DEFINE_FINAL_TYPE (DioPlayControls, dio_play_controls, GTK_TYPE_BOX)

static GSimpleAction *find_action (DioPlayControls *self, const char *name) {
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self->window), name));
}

static gboolean settle (DioPlayControls *self) {
  return dio_session_settle (self->session, self->window);
}

static void show_panel (DioPlayControls *self, const char *name) {
  g_action_group_change_action_state (G_ACTION_GROUP (self->window), "panel",
                                      g_variant_new_string (name));
}

static DioRunner *get_runner (DioPlayControls *self) {
  return self->session != NULL ? dio_session_get_runner (self->session) : NULL;
}

static double get_speed (DioPlayControls *self) {
  g_autoptr (GVariant) speed = g_action_get_state (G_ACTION (find_action (self, "speed")));
  return g_variant_get_double (speed);
}

static void update (DioPlayControls *self) {
  DioSession *session = self->session;
  DioRunner *runner = get_runner (self);
  const gboolean open = session != NULL, playing = runner != NULL;
  dio_enable_action (self->window, "play", open && !playing);
  dio_enable_action (self->window, "stop", playing);
  dio_enable_action (self->window, "toggle-play", open);
  dio_enable_action (self->window, "pause", playing);
  dio_enable_action (self->window, "step", open);
  dio_enable_action (self->window, "speed", open);
  dio_enable_action (self->window, "run-player", open);
  dio_enable_action (self->window, "replay", open && !playing);
  dio_enable_action (self->window, "save-input",
                     open && dio_session_get_recording (session) != NULL);
  dio_enable_action (self->window, "save-state", playing);
  dio_enable_action (self->window, "keep-changes",
                     open && dio_session_get_unkept (session)->len > 0);
  g_simple_action_set_state (find_action (self, "pause"),
                             g_variant_new_boolean (playing && dio_runner_is_paused (runner)));
}

static void show_playing (DioPlayControls *self, gboolean playing) {
  adw_button_content_set_label (self->play_content, playing ? _ ("Stop") : _ ("Play"));
  adw_button_content_set_icon_name (self->play_content, playing ? "media-playback-stop-symbolic"
                                                                : "media-playback-start-symbolic");
  gtk_widget_set_tooltip_text (self->play_button,
                               playing ? _ ("Stop Playing (F5)") : _ ("Play the Scene (F5)"));
  dio_set_css_class (self->play_button, "suggested-action", !playing);
  dio_set_css_class (self->play_button, "destructive-action", playing);
  dio_set_css_class (GTK_WIDGET (self->window), "playing", playing);
}

static void take_actions (DioPlayControls *self, const char *prefix, GActionGroup *group) {
  gtk_widget_insert_action_group (GTK_WIDGET (self->window), prefix, group);
  g_clear_object (&group);
}

static void follow_play (DioPlayControls *self) {
  DioSession *live = self->session != NULL ? dio_session_get_live (self->session) : NULL;
  const gboolean edits = self->session != NULL && live == NULL;
  take_actions (self, "edit",
                edits ? dio_commands_new (self->session, GTK_WIDGET (self->window)) : NULL);
  take_actions (self, "live", live != NULL ? dio_live_commands_new (live) : NULL);
  show_playing (self, live != NULL);
  update (self);
  if (self->session == NULL)
    return;
  if (live != NULL) {
    dio_runner_set_speed (get_runner (self), get_speed (self));
    g_signal_handlers_disconnect_by_data (get_runner (self), self);
    g_signal_connect_object (get_runner (self), "changed", G_CALLBACK (update), self,
                             G_CONNECT_SWAPPED);
  } else if (dio_session_get_unkept (self->session)->len > 0 &&
             !dio_session_is_held (self->session)) {
    dio_keep_dialog_present (self->session, GTK_WIDGET (self->window), NULL, NULL);
  }
}

void dio_play_controls_set_session (DioPlayControls *self, DioSession *session) {
  if (self->session != NULL)
    g_signal_handlers_disconnect_by_data (self->session, self);
  self->session = session;
  if (session != NULL) {
    g_signal_connect_swapped (session, "playing-changed", G_CALLBACK (follow_play), self);
    g_signal_connect_swapped (session, "history-changed", G_CALLBACK (update), self);
  }
  follow_play (self);
}

gboolean dio_play_controls_ask_to_keep (DioPlayControls *self, DioAnswerFunc func,
                                        gpointer user_data) {
  DioSession *live = dio_session_get_live (self->session);
  g_autoptr (GPtrArray) tweaks = live != NULL ? dio_session_list_tweaks (live) : NULL;
  if (tweaks == NULL || tweaks->len == 0)
    return FALSE;
  dio_session_stop (self->session);
  dio_keep_dialog_present (self->session, GTK_WIDGET (self->window), func, user_data);
  return TRUE;
}

/* What follows once the scene plays. */
typedef struct {
  DioPlayControls *controls;
  gboolean steps;
  DioRecording *input; /* To replay, or NULL. */
} Start;

static void finish_start (const Start *start, gboolean plays) {
  DioRunner *runner = get_runner (start->controls);
  if (!plays) {
    show_panel (start->controls, "problems");
  } else if (start->input != NULL) {
    dio_runner_replay (runner, start->input);
  } else if (start->steps) {
    dio_runner_set_paused (runner, TRUE);
    dio_runner_step (runner);
  }
}

static void on_prepared (DioOpening *opening, gpointer user_data) {
  g_autofree Start *start = user_data;
  g_autoptr (DioPlayControls) self = start->controls;
  if (opening != NULL && self->session != NULL)
    finish_start (start, dio_session_play_prepared (self->session, opening));
  g_clear_pointer (&start->input, dio_recording_unref);
}

static void play (Start start) {
  DioPlayControls *self = start.controls;
  if (dio_is_following_opening (self->window) || (!settle (self) && get_runner (self) == NULL))
    return;
  dio_session_close_templates (self->session, 0);
  DioOpening *opening = get_runner (self) == NULL ? dio_session_prepare_play (self->session) : NULL;
  if (opening == NULL) {
    finish_start (&start, dio_session_play (self->session));
    return;
  }
  g_object_ref (self);
  if (start.input != NULL)
    dio_recording_ref (start.input);
  dio_follow_opening (self->window, opening, _ ("Starting to Play"), on_prepared,
                      g_memdup2 (&start, sizeof start));
}

static void on_play (GSimpleAction *action, GVariant *parameter, gpointer self) {
  play ((Start){ self });
}

static void on_stop (GSimpleAction *action, GVariant *parameter, gpointer self) {
  settle (self);
  dio_session_stop (DIO_PLAY_CONTROLS (self)->session);
}

static void on_toggle_play (GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_action_group_activate_action (G_ACTION_GROUP (DIO_PLAY_CONTROLS (self)->window),
                                  get_runner (self) != NULL ? "stop" : "play", NULL);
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
  DioPlayControls *self = user_data;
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
  DioPlayControls *self = user_data;
  if (!settle (self))
    return;
  dio_session_close_templates (self->session, 0);
  dio_session_run_player (self->session);
  show_panel (self, "log");
}

static void on_keep_changes (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_session_close_templates (DIO_PLAY_CONTROLS (self)->session, 0);
  dio_keep_dialog_present (DIO_PLAY_CONTROLS (self)->session, self, NULL, NULL);
}

static void replay_file (const char *path, gpointer user_data) {
  g_autoptr (DioPlayControls) self = user_data;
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
  g_autoptr (DioPlayControls) self = user_data;
  DioRecording *recording = self->session ? dio_session_get_recording (self->session) : NULL;
  g_autoptr (GError) error = NULL;
  if (path != NULL && recording != NULL && !dio_recording_save (recording, path, &error))
    dio_session_say (self->session, error->message);
}

static void save_state (const char *path, gpointer user_data) {
  g_autoptr (DioPlayControls) self = user_data;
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
static void choose_file (DioPlayControls *self, const char *title, const char *name,
                         DioFileFunc func) {
  if (get_runner (self) != NULL)
    dio_runner_set_paused (get_runner (self), TRUE);
  const char *path = dio_document_get_path (dio_session_get_document (self->session));
  g_autofree char *folder = path != NULL ? g_path_get_dirname (path) : NULL;
  dio_choose_file (GTK_WIDGET (self->window),
                   &(DioFileRequest){ title, name != NULL, folder, name }, func,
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

/* Under Wayland GTK 4.8 overlooks Ctrl on a function key, and would take Ctrl+F5 for F5. */
static gboolean on_key_pressed (GtkWidget *self, guint key, guint code, GdkModifierType state) {
  return key == GDK_KEY_F5 && (state & GDK_CONTROL_MASK) &&
         gtk_widget_activate_action (self, "win.run-player", NULL);
}

/* Only now, so that it comes before the application's accelerators. */
static void on_realize (GtkWidget *self) {
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key_pressed), self);
  gtk_widget_add_controller (self, keys);
}

void dio_play_controls_add_actions (DioPlayControls *self, GtkWindow *window) {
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
  self->window = window;
  g_signal_connect (window, "realize", G_CALLBACK (on_realize), NULL);
  g_action_map_add_action_entries (G_ACTION_MAP (window), actions, G_N_ELEMENTS (actions), self);
  list_speeds (G_MENU (gtk_menu_button_get_menu_model (self->speed_button)));
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, "Delete", gtk_named_action_new ("live.kill"));
  dio_add_shortcut (keys, "<Control>h", gtk_named_action_new ("live.enabled"));
  gtk_widget_add_controller (GTK_WIDGET (self->window), keys);
  update (self);
}

static void dio_play_controls_class_init (DioPlayControlsClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("app/window-play.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioPlayControls, play_button);
  gtk_widget_class_bind_template_child (widget_class, DioPlayControls, play_content);
  gtk_widget_class_bind_template_child (widget_class, DioPlayControls, speed_button);
}

static void dio_play_controls_init (DioPlayControls *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
}
