#include "app/preferences.h"

#include "modules/consent.h"
#include "setup/recent.h"
#include "setup/setup.h"
#include "widgets/compat.h"
#include "widgets/widgets.h"

#include <diorama.h>
#include <glib/gi18n.h>

/* A row for a key of the settings schema, whose type decides on the control. */
typedef struct {
  const char *title;
  const char *key; /* NULL begins a group. */
  const char *subtitle;
  const char *const *choices; /* For an enum: the name and the label of each value, in turn. */
} Preference;

static const Preference preferences[] = {
  { N_ ("Appearance") },
  { N_ ("Style"), "style",
    .choices = DIO_NAMES ("system", N_ ("Follow the System"), "light", N_ ("Always Light"), "dark",
                          N_ ("Always Dark")) },

  { N_ ("Viewport") },
  { N_ ("Grid"), "show-grid" },
  { N_ ("Icons"), "show-icons", N_ ("For cameras, lights and empty entities") },
  { N_ ("Links of the Selection"), "show-links" },
  { N_ ("Statistics"), "show-stats" },

  { N_ ("Devices") },
  { N_ ("Allow the Network"), "allow-network",
    N_ ("From the next Play or Learn, any scene may hear OSC from other computers and send to "
        "them") },

  { N_ ("Snapping") },
  { N_ ("Move Step"), "move-step" },
  { N_ ("Rotate Step"), "rotate-step", N_ ("In degrees") },
  { N_ ("Scale Step"), "scale-step" },
};

static gboolean read_choice (GValue *position, GVariant *name, gpointer user_data) {
  const char *const *choices = user_data;
  for (guint i = 0; choices[i] != NULL; i += 2)
    if (g_str_equal (choices[i], g_variant_get_string (name, NULL)))
      g_value_set_uint (position, i / 2);
  return TRUE;
}

static GVariant *write_choice (const GValue *position, const GVariantType *type,
                               gpointer user_data) {
  const char *const *choices = user_data;
  const guint index = g_value_get_uint (position);
  return index != GTK_INVALID_LIST_POSITION ? g_variant_new_string (choices[2 * index]) : NULL;
}

static GtkWidget *new_choice (const Preference *preference) {
  GtkStringList *labels = gtk_string_list_new (NULL);
  for (const char *const *choice = preference->choices; *choice != NULL; choice += 2)
    gtk_string_list_append (labels, _ (choice[1]));
  GtkWidget *control = gtk_drop_down_new (G_LIST_MODEL (labels), NULL);
  dio_set_accessible_name (gtk_widget_get_first_child (control), _ (preference->title));
  g_settings_bind_with_mapping (dio_get_settings (), preference->key, control, "selected",
                                G_SETTINGS_BIND_DEFAULT, read_choice, write_choice,
                                (gpointer) preference->choices, NULL);
  return control;
}

/* For a double that has a range. */
static GtkWidget *new_number (GSettingsSchemaKey *key) {
  g_autoptr (GVariant) description = g_settings_schema_key_get_range (key);
  g_autoptr (GVariant) range = NULL;
  double least, most;
  g_variant_get (description, "(&sv)", NULL, &range);
  g_variant_get (range, "(dd)", &least, &most);
  GtkWidget *control = gtk_spin_button_new_with_range (least, most, 0.05);
  g_object_set (control, "digits", 3, "width-chars", 8, "max-width-chars", 8, NULL);
  return control;
}

static GtkWidget *new_control (const Preference *preference) {
  if (preference->choices != NULL)
    return new_choice (preference);
  g_autoptr (GSettingsSchema) schema = NULL;
  g_object_get (dio_get_settings (), "settings-schema", &schema, NULL);
  g_autoptr (GSettingsSchemaKey) key = g_settings_schema_get_key (schema, preference->key);
  const gboolean is_switch =
      g_variant_type_equal (g_settings_schema_key_get_value_type (key), G_VARIANT_TYPE_BOOLEAN);
  GtkWidget *control = is_switch ? gtk_switch_new () : new_number (key);
  g_settings_bind (dio_get_settings (), preference->key, control, is_switch ? "active" : "value",
                   G_SETTINGS_BIND_DEFAULT);
  return control;
}

static GtkWidget *new_row (const Preference *preference) {
  GtkWidget *row = dio_action_row_new (
      _ (preference->title), preference->subtitle != NULL ? _ (preference->subtitle) : NULL);
  GtkWidget *control = new_control (preference);
  gtk_widget_set_valign (control, GTK_ALIGN_CENTER);
  adw_action_row_add_suffix (ADW_ACTION_ROW (row), control);
  adw_action_row_set_activatable_widget (ADW_ACTION_ROW (row), control);
  return row;
}

static AdwPreferencesPage *new_general_page (void) {
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("General"),
                                           "icon-name", "emblem-system-symbolic", NULL);
  AdwPreferencesGroup *group = NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (preferences); i++) {
    if (preferences[i].key == NULL)
      group = dio_preferences_page_add_group (page, _ (preferences[i].title));
    else
      adw_preferences_group_add (group, new_row (&preferences[i]));
  }
  return page;
}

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
  dio_consent_withdraw (path);
  GtkWidget *row = gtk_widget_get_ancestor (button, ADW_TYPE_ACTION_ROW);
  adw_preferences_group_remove (
      ADW_PREFERENCES_GROUP (gtk_widget_get_ancestor (row, ADW_TYPE_PREFERENCES_GROUP)), row);
}

static void add_trusted (AdwPreferencesPage *page, DioTrust trust, const char *title,
                         const char *description) {
  g_auto (GStrv) paths = dio_consent_list (trust);
  if (paths[0] == NULL)
    return;
  AdwPreferencesGroup *group = dio_preferences_page_add_group (page, title);
  adw_preferences_group_set_description (group, description);
  for (char **path = paths; *path != NULL; path++) {
    g_autofree char *name = g_filename_display_basename (*path);
    g_autofree char *folder = dio_describe_folder (*path);
    g_autofree char *action = g_strdup_printf (_ ("Stop Trusting “%s”"), name);
    GtkWidget *row = dio_action_row_new (name, folder);
    GtkWidget *button = dio_flat_button_new ("user-trash-symbolic", action);
    g_signal_connect_data (button, "clicked", G_CALLBACK (on_forget), g_strdup (*path),
                           (GClosureNotify) (GCallback) g_free, 0);
    adw_action_row_add_suffix (ADW_ACTION_ROW (row), button);
    adw_preferences_group_add (group, row);
  }
}

static AdwPreferencesPage *new_modules_page (void) {
  AdwPreferencesPage *page = g_object_new (ADW_TYPE_PREFERENCES_PAGE, "title", _ ("Modules"),
                                           "icon-name", "dio-component-symbolic", NULL);
  add_trusted (page, DIO_TRUST_FOLDER, _ ("Trusted Folders"),
               _ ("The modules in these are built and loaded when a scene names them, and whenever "
                  "they change."));
  add_trusted (page, DIO_TRUST_FILE, _ ("Trusted Modules"),
               _ ("These load when a scene names them, for as long as they stay unchanged."));
  add_modules (page, DIO_MODULE_NAMED, _ ("Loaded on Request"), FALSE);
  g_autofree char *folder = g_filename_display_name (dio_get_folder (DIO_FOLDER_USER_MODULES));
  g_autofree char *hint =
      g_markup_printf_escaped (_ ("Modules in %s are loaded when Diorama starts."), folder);
  adw_preferences_group_set_description (
      add_modules (page, DIO_MODULE_USER, _ ("Your Modules"), TRUE), hint);
  add_modules (page, DIO_MODULE_SHIPPED, _ ("Part of Diorama"), FALSE);
  return page;
}

void dio_preferences_present (GtkWidget *parent) {
  AdwPreferencesPage *const pages[] = { new_general_page (), new_modules_page (), NULL };
  dio_show_pages (parent, _ ("Preferences"), pages);
}
