#include "app/preferences.h"

#include "app/module-list.h"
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

static double get_number (GVariant *pair, gsize index) {
  g_autoptr (GVariant) item = g_variant_get_child_value (pair, index);
  g_auto (GValue) exact = G_VALUE_INIT;
  g_auto (GValue) number = G_VALUE_INIT;
  g_dbus_gvariant_to_gvalue (item, &exact);
  g_value_transform (&exact, g_value_init (&number, G_TYPE_DOUBLE));
  return g_value_get_double (&number);
}

static GtkWidget *new_number (GSettingsSchemaKey *key) {
  const gboolean whole =
      !g_variant_type_equal (g_settings_schema_key_get_value_type (key), G_VARIANT_TYPE_DOUBLE);
  g_autoptr (GVariant) description = g_settings_schema_key_get_range (key);
  g_autoptr (GVariant) range = NULL;
  const char *form;
  g_variant_get (description, "(&sv)", &form, &range);
  const gboolean ranged = g_str_equal (form, "range");
  GtkWidget *control = gtk_spin_button_new_with_range (
      ranged ? get_number (range, 0) : 0, ranged ? get_number (range, 1) : 1e6, whole ? 1 : 0.05);
  gtk_spin_button_set_digits (GTK_SPIN_BUTTON (control), whole ? 0 : 3);
  gtk_editable_set_width_chars (GTK_EDITABLE (control), 8);
  gtk_editable_set_max_width_chars (GTK_EDITABLE (control), 8);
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

void dio_preferences_present (GtkWidget *parent) {
  AdwPreferencesPage *const pages[] = { new_general_page (), dio_module_list_new (), NULL };
  dio_show_pages (parent, _ ("Preferences"), pages);
}
