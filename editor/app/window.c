/* The window's header bar, title, and the actions on its document. */
#include "app/window-private.h"

#include "app/command-search.h"
#include "app/scene-switcher.h"
#include "app/welcome.h"
#include "commands/commands.h"
#include "conflicts/conflicts-panel.h"
#include "edits/nap-internal.h"
#include "files/module-consent.h"
#include "play/play.h"
#include "setup/last-view.h"
#include "setup/recent.h"
#include "setup/setup.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

G_DEFINE_FINAL_TYPE (DioWindow, dio_window, ADW_TYPE_APPLICATION_WINDOW)

static DioDocument *get_document (DioWindow *self) {
  return self->session != NULL ? dio_session_get_document (self->session) : NULL;
}

/* While playing, Undo and Redo are for the values that were changed meanwhile. */
static DioTweaks *get_tweaks (DioWindow *self) {
  DioSession *live = dio_session_get_live (self->session);
  return live != NULL ? dio_session_get_tweaks (live) : NULL;
}

GSimpleAction *dio_window_find_action (DioWindow *self, const char *name) {
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name));
}

char *dio_name_document (const char *path) {
  return path != NULL ? g_filename_display_basename (path) : g_strdup (_ ("Untitled Scene"));
}

char *dio_window_get_file_name (DioWindow *self) {
  return dio_name_document (dio_document_get_path (get_document (self)));
}

static void update_title (DioWindow *self) {
  const DioDocument *document = get_document (self);
  const char *path = dio_document_get_path (document);
  g_autofree char *name = dio_window_get_file_name (self);
  const char *project = dio_window_get_project_title (self);
  g_autofree char *title = g_strconcat (dio_document_is_modified (document) ? "• " : "", name,
                                        project != NULL ? " — " : NULL, project, NULL);
  g_autofree char *folder = path != NULL ? dio_describe_folder (path) : g_strdup ("");
  adw_window_title_set_subtitle (self->title, folder);
  if (g_strcmp0 (title, gtk_window_get_title (GTK_WINDOW (self))) != 0)
    gtk_window_set_title (GTK_WINDOW (self), title);
}

static void show_step (DioWindow *self, const char *action, GtkWidget *button, gboolean enabled,
                       const char *tooltip) {
  g_simple_action_set_enabled (dio_window_find_action (self, action), enabled);
  if (g_strcmp0 (tooltip, gtk_widget_get_tooltip_text (button)) != 0)
    gtk_widget_set_tooltip_text (button, tooltip);
}

void dio_window_update_history (DioWindow *self) {
  const DioDocument *document = get_document (self);
  const DioTweaks *tweaks = get_tweaks (self);
  const guint position = dio_document_get_history_position (document);
  const char *last = tweaks != NULL ? dio_tweaks_peek_undo (tweaks)
                     : position > 0 ? dio_document_get_step_label (document, position - 1)
                                    : NULL;
  const char *next = tweaks != NULL ? dio_tweaks_peek_redo (tweaks)
                     : position < dio_document_get_n_steps (document)
                         ? dio_document_get_step_label (document, position)
                         : NULL;
  /* Translators: %s names an edit, such as "Delete Wheel". */
  g_autofree char *undo = last ? g_strdup_printf (_ ("Undo “%s”"), last) : g_strdup (_ ("Undo"));
  g_autofree char *redo = next ? g_strdup_printf (_ ("Redo “%s”"), next) : g_strdup (_ ("Redo"));
  /* A drag becomes a step the moment it ends. */
  show_step (self, "undo", self->undo_button, last != NULL || dio_document_is_in_gesture (document),
             undo);
  show_step (self, "redo", self->redo_button, next != NULL, redo);
}

void dio_window_update (DioWindow *self) {
  update_title (self);
  dio_window_update_history (self);
  dio_window_update_play (self);
  dio_window_update_audience (self);
  dio_window_update_project (self);
  dio_journal_update (self->journal);
  dio_file_follower_update (self->follower);
}

static void enable_document_actions (DioWindow *self, gboolean enabled) {
  const char *const names[] = {
    "export", "load-modules", "save", "save-as", "undo", "redo", "panel"
  };
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    g_simple_action_set_enabled (dio_window_find_action (self, names[i]), enabled);
  gtk_widget_set_visible (self->history_buttons, enabled);
  gtk_widget_set_visible (self->document_buttons, enabled);
}

gboolean dio_window_settle (DioWindow *self) {
  if (self->session == NULL)
    return TRUE;
  if (dio_document_is_in_gesture (get_document (self)))
    return FALSE;
  /* A field commits when it loses the focus. */
  GtkWidget *focus = gtk_window_get_focus (GTK_WINDOW (self));
  if (!GTK_IS_TEXT (focus))
    return TRUE;
  g_autoptr (GtkWidget) field = g_object_ref (focus);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  if (gtk_widget_get_mapped (field))
    gtk_text_grab_focus_without_selecting (GTK_TEXT (field));
  return self->overstep == NULL;
}

static void remember_view (DioWindow *self) {
  const char *path = dio_document_get_path (get_document (self));
  const DioObject *scene = dio_scene_get_object (dio_session_get_scene (self->session));
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (get_document (self));
  const gboolean chosen = scene != NULL && scenes->len > 1 && scene != scenes->pdata[0];
  g_autoptr (GVariant) panel =
      g_action_get_state (G_ACTION (dio_window_find_action (self, "panel")));
  dio_last_view_set (path, "panel", panel);
  dio_last_view_set (path, "scene",
                     chosen ? g_variant_new_string (dio_object_get_id (scene)) : NULL);
  dio_workspace_remember_sizes (self->workspace);
}

static void release_document (DioWindow *self) {
  if (self->session == NULL)
    return;
  g_signal_handlers_disconnect_by_data (self->session, self);
  dio_session_cancel_picking (self->session);
  dio_session_stop (self->session);
  dio_module_consent_unwatch (self->session);
  dio_window_release_project (self);
  remember_view (self);
  gtk_window_set_focus (GTK_WINDOW (self), NULL);
  adw_bin_set_child (self->scene_slot, NULL);
  adw_bin_set_child (self->content, NULL);
  self->workspace = NULL;
  g_clear_pointer (&self->journal, dio_journal_free);
  g_clear_pointer (&self->follower, dio_file_follower_free);
  g_clear_object (&self->session);
  dio_window_follow_play (self);
}

void dio_window_show_panel (DioWindow *self, const char *name) {
  g_simple_action_set_state (dio_window_find_action (self, "panel"), g_variant_new_string (name));
  dio_workspace_show_panel (self->workspace, name);
}

static void on_journal_failed (const char *cause, gpointer session) {
  g_autofree char *text = g_strdup_printf (
      _ ("Unsaved changes cannot be kept safe from a crash, so save often. %s"), cause);
  dio_session_say (session, text);
}

void dio_window_show_session (DioWindow *self, DioSession *session) {
  release_document (self);
  self->session = session;
  dio_document_set_guard (get_document (self), DIO_GUARD_REMARKS, NULL);
  self->journal = dio_journal_new (get_document (self), on_journal_failed, session);
  dio_module_consent_watch (self->session, GTK_WIDGET (self));
  self->follower = dio_file_follower_new (self);
  dio_window_follow_project (self);
  self->workspace = dio_workspace_new (self->session);
  adw_bin_set_child (self->content, GTK_WIDGET (self->workspace));
  adw_bin_set_child (self->scene_slot, dio_scene_switcher_new (self->session));
  g_signal_connect_swapped (self->session, "history-changed", G_CALLBACK (dio_window_update), self);
  g_signal_connect_swapped (self->session, "playing-changed", G_CALLBACK (dio_window_follow_play),
                            self);
  enable_document_actions (self, TRUE);
  dio_window_follow_play (self);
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
  dio_window_show_panel (self, shown);
  dio_workspace_focus_viewport (self->workspace);
}

void dio_window_step_history (DioWindow *self, gboolean back) {
  if (self->session == NULL || !dio_window_settle (self))
    return;
  dio_session_cancel_picking (self->session);
  if (get_tweaks (self) == NULL) {
    /* A file that cannot move back stops it. */
    if (!(back ? dio_document_undo : dio_document_redo) (get_document (self)))
      dio_session_report (self->session, NULL);
    return;
  }
  (back ? dio_tweaks_undo : dio_tweaks_redo) (get_tweaks (self));
  dio_session_refresh (dio_session_get_live (self->session));
}

static void on_undo (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_window_step_history (self, TRUE);
}

static void on_redo (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_window_step_history (self, FALSE);
}

static void on_export (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_window_export (self);
}

static void on_load_modules (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_module_consent_ask (DIO_WINDOW (self)->session);
}

static void on_search_commands (GSimpleAction *action, GVariant *parameter, gpointer self) {
  if (dio_window_settle (self))
    dio_command_search_present (DIO_WINDOW (self)->session, self);
}

/* Choosing the open panel closes it. */
static void on_panel (GSimpleAction *action, GVariant *name, gpointer self) {
  g_autoptr (GVariant) open = g_action_get_state (G_ACTION (action));
  dio_window_show_panel (self,
                         g_variant_equal (open, name) ? "" : g_variant_get_string (name, NULL));
}

static void update_recent_menu (DioWindow *self) {
  g_menu_remove_all (self->recent_menu);
  g_auto (GStrv) paths = dio_recent_list ();
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *folder = dio_describe_folder (*path);
    g_autofree char *last_folder = g_path_get_basename (folder);
    g_autoptr (GString) label = g_string_new (NULL);
    /* Translators: a recent file, then the folder that it is in. */
    g_string_printf (label, _ ("%s — %s"), name, last_folder);
    g_string_replace (label, "_", "__", 0);
    g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
    g_menu_item_set_action_and_target (item, "win.open-file", "^ay", *path);
    g_menu_append_item (self->recent_menu, item);
  }
  /* An item whose action does not exist is shown greyed. */
  if (*paths == NULL)
    g_menu_append (self->recent_menu, _ ("No Recent Files"), "win.none");
}

void dio_window_finish (DioWindow *self) {
  int width, height;
  gtk_window_get_default_size (GTK_WINDOW (self), &width, &height);
  g_settings_set (dio_get_settings (), "window-size", "(ii)", width, height);
  g_settings_set_boolean (dio_get_settings (), "window-maximized",
                          gtk_window_is_maximized (GTK_WINDOW (self)));
  release_document (self);
  gtk_window_destroy (GTK_WINDOW (self));
}

static void dio_window_dispose (GObject *object) {
  DioWindow *self = DIO_WINDOW (object);
  dio_window_release_keys (self);
  g_clear_pointer (&self->offers, g_ptr_array_unref);
  release_document (self);
  G_OBJECT_CLASS (dio_window_parent_class)->dispose (object);
}

static void dio_window_class_init (DioWindowClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_window_dispose;
  gtk_widget_class_set_template_from_resource (widget_class, "/org/diorama/Diorama/window.ui");
  gtk_widget_class_bind_template_child (widget_class, DioWindow, title);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, content);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, scene_slot);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, history_buttons);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, document_buttons);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, undo_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, redo_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, play_button);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, play_content);
  gtk_widget_class_bind_template_child (widget_class, DioWindow, speed_button);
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
    { "panel", on_panel, "s", "''" },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (self), actions, G_N_ELEMENTS (actions), self);
  dio_window_init_files (self);
  dio_window_init_play (self);
  dio_window_init_audience (self);
  dio_window_init_project (self);
  enable_document_actions (self, FALSE);
  dio_window_init_keys (self);

  g_autoptr (GMenuModel) commands = dio_commands_new_edit_menu ();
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
  adw_bin_set_child (self->content, dio_welcome_new ());
}

DioWindow *dio_window_new (GtkApplication *application) {
  DioWindow *self = g_object_new (DIO_TYPE_WINDOW, "application", application, NULL);
  /* A dialog then blocks only its own window. */
  g_autoptr (GtkWindowGroup) group = gtk_window_group_new ();
  gtk_window_group_add_window (group, GTK_WINDOW (self));
  return self;
}
