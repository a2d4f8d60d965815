#include "app/module-list.h"

#include "files/module-consent.h"
#include "setup/recent.h"
#include "widgets/widgets.h"

#include <diorama.h>
#include <glib/gi18n.h>

static GtkWidget *new_module_row (const DioModule *module) {
  g_autoptr (GString) summary = g_string_new (module->problem);
  for (const DioType *const *type = module->types; *type != NULL; type++)
    if (((*type)->flags & DIO_TYPE_ABSTRACT) == 0)
      g_string_append_printf (summary, "%s%s", summary->len > 0 ? ", " : "",
                              dio_type_get_label (*type));
  g_autofree char *name = g_filename_display_basename (module->path);
  g_autofree char *path = g_filename_display_name (module->path);
  GtkWidget *row = dio_action_row_new (name, summary->str);
  gtk_widget_set_tooltip_text (row, path);
  dio_set_css_class (row, "error", module->problem != NULL);
  return row;
}

/* NULL if there are no such modules, unless `always`. */
static AdwPreferencesGroup *add_modules (AdwPreferencesPage *page, DioModuleOrigin origin,
                                         const char *title, gboolean always) {
  AdwPreferencesGroup *group = always ? dio_preferences_page_add_group (page, title) : NULL;
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++) {
    if (modules[i]->origin != origin)
      continue;
    if (group == NULL)
      group = dio_preferences_page_add_group (page, title);
    adw_preferences_group_add (group, new_module_row (modules[i]));
  }
  return group;
}

static void on_forget (GtkWidget *button, const char *path) {
  dio_module_consent_forget (path);
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW);
  adw_preferences_group_remove (
      ADW_PREFERENCES_GROUP (gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP)), row);
}

static void free_path (gpointer path, GClosure *closure) {
  g_free (path);
}

static void add_trusted (AdwPreferencesPage *page) {
  g_auto (GStrv) paths = dio_module_consent_list ();
  if (paths[0] == NULL)
    return;
  AdwPreferencesGroup *group = dio_preferences_page_add_group (page, _ ("Trusted Modules"));
  adw_preferences_group_set_description (
      group, _ ("These load when a scene names them, for as long as they stay unchanged."));
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *folder = dio_describe_folder (*path);
    g_autofree char *action = g_strdup_printf (_ ("Stop Trusting “%s”"), name);
    GtkWidget *row = dio_action_row_new (name, folder);
    GtkWidget *button = dio_flat_button_new ("user-trash-symbolic", action);
    g_signal_connect_data (button, "clicked", G_CALLBACK (on_forget), g_strdup (*path), free_path,
                           0);
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
    adw_preferences_group_add (group, row);
  }
}

AdwPreferencesPage *dio_module_list_new (void) {
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Modules"),
                                           "icon-name", "dio-component-symbolic", NULL);
  add_modules (page, DIO_MODULE_SHIPPED, _ ("Part of Diorama"), FALSE);
  g_autofree char *folder = g_filename_display_name (dio_get_folder (DIO_FOLDER_USER_MODULES));
  g_autofree char *hint =
      g_markup_printf_escaped (_ ("Modules in %s are loaded when Diorama starts."), folder);
  adw_preferences_group_set_description (
      add_modules (page, DIO_MODULE_USER, _ ("Your Modules"), TRUE), hint);
  add_modules (page, DIO_MODULE_NAMED, _ ("Loaded on Request"), FALSE);
  add_trusted (page);
  return page;
}
