/* The window's header bar, title, and the actions on its document. */
#include "app/window.h"

#include "app/audience-button.h"
#include "app/command-search.h"
#include "app/scene-switcher.h"
#include "app/welcome.h"
#include "app/window-play.h"
#include "app/workspace.h"
#include "commands/commands.h"
#include "conflicts/conflicts-panel.h"
#include "document/document-internal.h"
#include "files/export.h"
#include "files/opening.h"
#include "files/saving.h"
#include "modules/modules.h"
#include "play/play.h"
#include "project/module-offer.h"
#include "project/project-dialog.h"
#include "project/project-follower.h"
#include "session/editable.h"
#include "session/settling.h"
#include "setup/last-view.h"
#include "setup/recent.h"
#include "setup/setup.h"
#include "widgets/focus-keeper.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioWindow {
  DioFileWindow parent_instance;
  AdwWindowTitle *title;
  AdwBin *content, *scene_slot;
  GtkWidget *history_buttons, *document_buttons, *undo_button, *redo_button;
  DioAudienceButton *audience_button;
  DioPlayControls *play_controls;
  GMenu *recent_menu, *edit_menu;

  /* Both borrowed, and NULL on the welcome page. */
  DioSession *session;
  DioWorkspace *workspace;
};

G_DEFINE_FINAL_TYPE (DioWindow, dio_window, DIO_TYPE_FILE_WINDOW)

static DioDocument *get_document (DioWindow *self) {
  return self->session != NULL ? dio_session_get_document (self->session) : NULL;
}

static void update_title (DioWindow *self) {
  const DioDocument *document = get_document (self);
  const char *path = dio_document_get_path (document);
  g_autofree char *name = dio_name_document (path);
  const DioProject *project = dio_document_get_project (document);
  g_autofree char *title = g_strconcat (
      dio_document_is_modified (document) ? "• " : "", name, project != NULL ? " — " : NULL,
      project != NULL ? dio_project_get_title (project) : NULL, NULL);
  g_autofree char *folder = path != NULL ? dio_describe_folder (path) : g_strdup ("");
  adw_window_title_set_subtitle (self->title, folder);
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void show_step (DioWindow *self, const char *action, GtkWidget *button, gboolean enabled,
                       const char *tooltip) {
  dio_enable_action (self, action, enabled);
  g_autofree char *shown = dio_hide_tags (tooltip);
  if (g_strcmp0 (shown, gtk_widget_get_tooltip_text (button)) != 0)
    gtk_widget_set_tooltip_text (button, shown);
}

static void update_history (DioWindow *self) {
  DioSession *shown = dio_session_get_shown (self->session);
  const char *last = dio_session_peek_history (shown, TRUE);
  const char *next = dio_session_peek_history (shown, FALSE);
  /* Translators: %s names an edit, such as "Delete Wheel". */
  g_autofree char *undo = last ? g_strdup_printf (_ ("Undo “%s”"), last) : g_strdup (_ ("Undo"));
  g_autofree char *redo = next ? g_strdup_printf (_ ("Redo “%s”"), next) : g_strdup (_ ("Redo"));
  /* A drag becomes a step the moment it ends. */
  show_step (self, "undo", self->undo_button, last != NULL || dio_session_is_in_gesture (shown),
             undo);
  show_step (self, "redo", self->redo_button, next != NULL, redo);
}

static void update (DioWindow *self) {
  const gboolean edits = dio_session_get_playing_scene (self->session) == NULL;
  update_title (self);
  update_history (self);
  dio_audience_button_show (self->audience_button, self->session);
  dio_enable_action (self, "project",
                     edits && dio_document_get_project (get_document (self)) != NULL);
  gtk_widget_set_sensitive (GTK_WIDGET (self->scene_slot), edits);
}

static void follow_play (DioWindow *self) {
  update (self);
  DioSession *live = dio_session_get_live (self->session);
  if (live != NULL)
    g_signal_connect_object (live, "scene-changed", G_CALLBACK (update_history), self,
                             G_CONNECT_SWAPPED);
}

static void enable_document_actions (DioWindow *self, gboolean enabled) {
  const char *const names[] = { "export", "load-modules", "save",  "save-as",
                                "undo",   "redo",         "panel", "project" };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    dio_enable_action (self, names[i], enabled);
  gtk_widget_set_visible (self->history_buttons, enabled);
  gtk_widget_set_visible (self->document_buttons, enabled);
}

static void remember_view (DioWindow *self) {
  const char *path = dio_document_get_path (get_document (self));
  const DioObject *scene = dio_scene_get_object (dio_session_get_scene (self->session));
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (get_document (self));
  const gboolean chosen = scene != NULL && scenes->len > 1 && scene != scenes->pdata[0];
  g_autoptr (GVariant) panel = g_action_group_get_action_state (G_ACTION_GROUP (self), "panel");
  dio_last_view_set (path, "panel", panel);
  dio_last_view_set (path, "scene",
                     chosen ? g_variant_new_string (dio_object_get_id (scene)) : NULL);
  dio_workspace_remember_sizes (self->workspace);
}

static void on_closed (DioWindow *self) {
  g_signal_handlers_disconnect_by_data (self->session, self);
  dio_play_controls_set_session (self->play_controls, NULL);
  dio_audience_button_show (self->audience_button, NULL);
  dio_session_cancel_picking (self->session);
  dio_session_stop (self->session);
  remember_view (self);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  adw_bin_set_child (self->scene_slot, NULL);
  adw_bin_set_child (self->content, NULL);
  self->workspace = NULL;
  self->session = NULL;
  enable_document_actions (self, FALSE);
}

static void show_panel (DioWindow *self, const char *name) {
  g_action_group_change_action_state (G_ACTION_GROUP (self), "panel", g_variant_new_string (name));
}

static void dio_window_show_session (DioFileWindow *window, DioSession *session) {
  DioWindow *self = DIO_WINDOW (window);
  self->session = session;
  dio_project_follow (session, GTK_WINDOW (self));
  dio_module_offer_watch (session, GTK_WIDGET (self));
  self->workspace = dio_workspace_new (session);
  adw_bin_set_child (self->content, GTK_WIDGET (self->workspace));
  adw_bin_set_child (self->scene_slot, dio_scene_switcher_new (session));
  g_signal_connect_swapped (session, "history-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (session, "file-changed", G_CALLBACK (update), self);
  g_signal_connect_swapped (session, "playing-changed", G_CALLBACK (follow_play), self);
  g_signal_connect_swapped (session, "closed", G_CALLBACK (on_closed), self);
  enable_document_actions (self, TRUE);
  dio_play_controls_set_session (self->play_controls, session);
  update (self);
  const GPtrArray *problems = dio_session_get_problems (self->session);
  g_autofree char *panel = NULL;
  const char *path = dio_document_get_path (get_document (self));
  const char *shown =
      dio_last_view_get (path, "panel", "s", &panel) && !g_str_equal (panel, "conflicts") ? panel
                                                                                          : "";
  if (dio_count_conflicts (problems) > 0)
    shown = "conflicts";
  else if (dio_problems_count (problems, DIO_SEVERITY_ERROR) > 0)
    shown = "problems";
  show_panel (self, shown);
  dio_workspace_focus_viewport (self->workspace);
}

static void step_history (DioWindow *self, gboolean back) {
  if (self->session == NULL || !dio_session_settle (self->session, GTK_WINDOW (self)))
    return;
  dio_session_cancel_picking (dio_session_get_shown (self->session));
  dio_session_step_history (dio_session_get_shown (self->session), back);
}

static void on_undo (GSimpleAction *action, GVariant *parameter, gpointer self) {
  step_history (self, TRUE);
}

static void on_redo (GSimpleAction *action, GVariant *parameter, gpointer self) {
  step_history (self, FALSE);
}

static void on_export (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_export_document (self);
}

static void on_load_modules (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_modules_ask (DIO_WINDOW (self)->session);
}

static void on_search_commands (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_file_window_settle (self))
    dio_command_search_present (DIO_WINDOW (self)->session, self);
}

static void on_project (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_file_window_settle (self))
    dio_project_dialog_present (DIO_WINDOW (self)->session, self);
}

/* One of those below the viewport, or with "" none. */
static void set_panel (GSimpleAction *action, GVariant *name, gpointer user_data) {
  DioWindow *self = user_data;
  g_simple_action_set_state (action, name);
  if (self->workspace != NULL)
    dio_workspace_show_panel (self->workspace, g_variant_get_string (name, NULL));
}

/* Choosing the open panel closes it. */
static void on_panel (GSimpleAction *action, GVariant *name, gpointer self) {
  g_autoptr (GVariant) open = g_action_get_state (G_ACTION (action));
  show_panel (self, g_variant_equal (open, name) ? "" : g_variant_get_string (name, NULL));
}

static void update_recent_menu (DioWindow *self) {
  g_menu_remove_all (self->recent_menu);
  g_auto (GStrv) paths = dio_recent_list ();
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *folder = dio_describe_folder (*path);
    g_autofree char *last_folder = g_path_get_basename (folder);
    dio_menu_add (self->recent_menu, "win.open-file", g_variant_new_bytestring (*path),
                  /* Translators: a recent file, then the folder that it is in. */
                  _ ("%s — %s"), name, last_folder);
  }
  /* An item whose action does not exist is shown greyed. */
  if (*paths == NULL)
    g_menu_append (self->recent_menu, _ ("No Recent Files"), "win.none");
}

/* Fields of the document share its history; a search or a popover's text has one of its own. */
static gboolean on_history_key (GtkWidget *widget, GVariant *arguments, gpointer undo) {
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (widget));
  if (GTK_IS_TEXT (focus) && (gtk_widget_get_ancestor (focus, GTK_TYPE_SEARCH_ENTRY) != NULL ||
                              gtk_widget_get_ancestor (focus, GTK_TYPE_POPOVER) != NULL))
    return FALSE;
  step_history (DIO_WINDOW (widget), undo != NULL);
  return TRUE;
}

static gboolean on_escape (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  DioSession *session = DIO_WINDOW (widget)->session;
  if (session != NULL)
    session = dio_session_get_shown (session);
  if (session == NULL || !(dio_session_is_picking (session) || dio_session_get_learning (session)))
    return FALSE;
  dio_session_cancel_learning (session);
  dio_session_cancel_picking (session);
  return TRUE;
}

static void refocus (GtkWindow *window) {
  DioWindow *self = DIO_WINDOW (window);
  if (self->workspace != NULL)
    dio_workspace_focus_viewport (self->workspace);
  else
    gtk_window_set_focus (window, NULL);
}

static gboolean dio_window_ask_about_play (DioFileWindow *window, DioAnswerFunc func,
                                           gpointer user_data) {
  return dio_play_controls_ask_to_keep (DIO_WINDOW (window)->play_controls, func, user_data);
}

static void finish_closing (DioFileWindow *self, gboolean may_leave, gpointer user_data) {
  if (!may_leave)
    return;
  int width, height;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (dio_get_settings (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (dio_get_settings (), "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  dio_file_window_take_session (self, NULL, NULL);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean dio_window_close_request (GtkWindow *self) {
  dio_leave_document (DIO_FILE_WINDOW (self), finish_closing, NULL);
  return GDK_EVENT_STOP;
}

static void dio_window_dispose (GObject *object) {
  dio_file_window_take_session (DIO_FILE_WINDOW (object), NULL, NULL);
  G_OBJECT_CLASS (dio_window_parent_class)->dispose (object);
}

static void dio_window_class_init (DioWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_window_dispose;
  GTK_WINDOW_CLASS (klass)->close_request = dio_window_close_request;
  DIO_FILE_WINDOW_CLASS (klass)->show_session = dio_window_show_session;
  DIO_FILE_WINDOW_CLASS (klass)->ask_about_play = dio_window_ask_about_play;
  g_type_ensure (DIO_TYPE_AUDIENCE_BUTTON);
  g_type_ensure (DIO_TYPE_PLAY_CONTROLS);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("app/window.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioWindow, title);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, content);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, scene_slot);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, document_buttons);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, audience_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, play_controls);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, recent_menu);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, edit_menu);
}

static void dio_window_init (DioWindow *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  static const GActionEntry actions[] = {
    { "export", on_export },
    { "load-modules", on_load_modules },
    { "search-commands", on_search_commands },
    { "undo", on_undo },
    { "redo", on_redo },
    { "project", on_project },
    { "panel", on_panel, "s", "''", set_panel },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  dio_opening_add_actions (DIO_FILE_WINDOW (self));
  dio_saving_add_actions (DIO_FILE_WINDOW (self));
  dio_play_controls_add_actions (self->play_controls, GTK_WINDOW (self));
  dio_audience_button_add_actions (self->audience_button, GTK_WINDOW (self));
  dio_audience_button_show (self->audience_button, NULL);
  enable_document_actions (self, FALSE);

  /* These come before the keys of any widget. */
  GtkEventController *keys = gtk_shortcut_controller_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  dio_add_shortcut (keys, "<Control>z",
                    gtk_callback_action_new (on_history_key, GINT_TO_POINTER (TRUE), NULL));
  dio_add_shortcut (keys, "<Control><Shift>z|<Control>y",
                    gtk_callback_action_new (on_history_key, NULL, NULL));
  dio_add_shortcut (keys, "Escape", gtk_callback_action_new (on_escape, NULL, NULL));
  gtk_widget_add_controller (GTK_WIDGET (self), keys);
  dio_commands_add_shortcuts (GTK_WIDGET (self));
  dio_keep_focus_alive (GTK_WINDOW (self), refocus);

  g_autoptr (GMenuModel) commands = dio_commands_new_menu (NULL);
  /* One by one, because sections within a section get no separators. */
  for (int i = 0; i < g_menu_model_get_n_items (commands); i++) {
    g_autoptr (GMenuItem) section = g_menu_item_new_from_model (commands, i);
    g_menu_append_item (self->edit_menu, section);
  }

  GSettings *settings = dio_get_settings ();
  g_signal_connect_object (settings, DIO_RECENT_CHANGED, G_CALLBACK (update_recent_menu), self,
                           G_CONNECT_SWAPPED);
  update_recent_menu (self);
  int width, height;
  g_settings_get (settings, "window-size", "(ii)", &width, &height);
  gtk_window_set_default_size (GTK_WINDOW (self), width, height);
  if (g_settings_get_boolean (settings, "window-maximized"))
    gtk_window_maximize (GTK_WINDOW (self));
  adw_bin_set_child (self->content, g_object_new (DIO_TYPE_WELCOME, NULL));
}

DioFileWindow *dio_window_new (GtkApplication *application) {
  return g_object_new (DIO_TYPE_WINDOW, "application", application, NULL);
}
