#include "app/application.h"

#include "app/preferences.h"
#include "app/shortcuts.h"
#include "app/window.h"
#include "files/opening.h"
#include "setup/setup.h"
#include "widgets/compat.h"

#include <diorama.h>
#include <glib/gi18n.h>

/* The application's data, until its first windows are open. */
#define FILES_KEY "dio-files"
#define SCENE_KEY "dio-scene"

static void on_new_window (GSimpleAction *action, GVariant *parameter, gpointer self) {
  gtk_window_present (GTK_WINDOW (dio_window_new (self)));
}

static void on_about (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_show_about (GTK_WIDGET (gtk_application_get_active_window (self)));
}

/* `page` is a file of the manual, which opens in the person's browser. */
static void show_manual (GtkWidget *parent, const char *page) {
  /* data/meson.build builds and installs the pages beside these two. */
  g_autofree char *folder =
      dio_is_installed ()
          ? g_canonicalize_filename ("../../doc/diorama/html", dio_get_folder (DIO_FOLDER_EXAMPLES))
          : g_build_filename (dio_get_folder (DIO_FOLDER_SCHEMAS), "html", NULL);
  g_autoptr (GFile) file = g_file_new_build_filename (folder, page, NULL);
  g_autofree char *uri = g_file_get_uri (file);
  g_autoptr (GdkAppLaunchContext) context =
      gdk_display_get_app_launch_context (gtk_widget_get_display (parent));
  g_autoptr (GError) error = NULL;
  if (g_app_info_launch_default_for_uri (uri, G_APP_LAUNCH_CONTEXT (context), &error))
    return;
  g_autofree char *name = g_file_get_parse_name (file);
  /* Translators: the first %s is a file, and the second the system's reason. */
  g_autofree char *body =
      g_strdup_printf (_ ("Open “%s” in a web browser.\n\n%s"), name, error->message);
  dio_ask (parent, &(DioQuestion){ _ ("The Manual Could Not Be Shown"), body }, NULL, NULL);
}

static void on_help (GSimpleAction *action, GVariant *parameter, gpointer self) {
  show_manual (GTK_WIDGET (gtk_application_get_active_window (self)), "editor.html");
}

static void on_tutorial (GSimpleAction *action, GVariant *parameter, gpointer self) {
  show_manual (GTK_WIDGET (gtk_application_get_active_window (self)), "tutorial.html");
}

static void on_preferences (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_preferences_present (GTK_WIDGET (gtk_application_get_active_window (self)));
}

static void on_shortcuts (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_shortcuts_present (GTK_WIDGET (gtk_application_get_active_window (self)));
}

/* Each window asks about its own unsaved changes, and the last one to close ends the program. */
static void on_quit (GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autolist (GtkWindow) windows = g_list_copy_deep (gtk_application_get_windows (self),
                                                     (GCopyFunc) (GCallback) g_object_ref, NULL);
  for (GList *at = windows; at != NULL; at = at->next)
    gtk_window_close (at->data);
}

static void apply_style (GSettings *settings) {
  adw_style_manager_set_color_scheme (adw_style_manager_get_default (),
                                      g_settings_get_enum (settings, "style"));
}

static void on_startup (GApplication *application) {
  dio_setup_display ();
  dio_assets_load_in_background (TRUE);
  dio_add_stylesheet ("/org/diorama/Diorama/app/editor.css");

  static const GActionEntry actions[] = {
    { "new-window", on_new_window },
    { "about", on_about },
    { "preferences", on_preferences },
    { "shortcuts", on_shortcuts },
    { "help", on_help },
    { "tutorial", on_tutorial },
    { "quit", on_quit },
  };
  g_action_map_add_action_entries (G_ACTION_MAP (application), actions, G_N_ELEMENTS (actions),
                                   application);
  dio_shortcuts_install (GTK_APPLICATION (application));

  GSettings *settings = dio_get_settings ();
  g_autoptr (GAction) style = g_settings_create_action (settings, "style");
  g_action_map_add_action (G_ACTION_MAP (application), style);
  g_signal_connect (settings, "changed::style", G_CALLBACK (apply_style), NULL);
  apply_style (settings);
}

static void on_activate (GObject *self) {
  g_auto (GStrv) files = g_object_steal_data (self, FILES_KEY);
  const guint n_windows = files != NULL ? g_strv_length (files) : 1;
  for (guint i = 0; i < n_windows; i++) {
    DioFileWindow *window = dio_window_new (GTK_APPLICATION (self));
    gtk_window_present (GTK_WINDOW (window));
    if (i == n_windows - 1)
      dio_claim_journals (window);
    if (files != NULL)
      dio_open_file (window, files[i], g_object_get_data (self, SCENE_KEY));
    else
      dio_offer_recovery (window, NULL);
  }
}

GApplication *dio_application_new (const char *const *files, const char *scene_id) {
  /* Not unique, because modules belong to a process: each call gets the types that it named. */
  GObject *self = G_OBJECT (adw_application_new (DIO_APP_ID, G_APPLICATION_NON_UNIQUE));
  g_object_set_data_full (self, FILES_KEY, g_strdupv ((char **) files),
                          (GDestroyNotify) g_strfreev);
  g_object_set_data_full (self, SCENE_KEY, g_strdup (scene_id), g_free);
  g_signal_connect (self, "startup", G_CALLBACK (on_startup), NULL);
  g_signal_connect (self, "activate", G_CALLBACK (on_activate), NULL);
  return G_APPLICATION (self);
}
