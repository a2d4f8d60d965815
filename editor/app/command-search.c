#include "app/command-search.h"

#include "app/shortcuts.h"
#include "commands/chooser.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define COMMAND_KEY "command"

/* Actions are found from a widget upwards. */
typedef struct {
  GtkWidget *widget;
  char *action;
  GVariant *target;
} Command;

typedef struct {
  GtkApplication *application;
  GPtrArray *choices;
  GHashTable *listed; /* Detailed action names. */
} Collector;

static void free_command (gpointer data) {
  Command *command = data;
  g_object_unref (command->widget);
  g_free (command->action);
  g_clear_pointer (&command->target, g_variant_unref);
  g_free (command);
}

/* GTK tells only an actionable widget whether an action is enabled. */
static gboolean is_enabled (const Command *command) {
  GtkWidget *probe = g_object_new (GTK_TYPE_BUTTON, "visible", FALSE, NULL);
  gtk_widget_set_parent (probe, command->widget);
  gtk_actionable_set_action_target_value (GTK_ACTIONABLE (probe), command->target);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (probe), command->action);
  const gboolean enabled = gtk_widget_is_sensitive (probe);
  gtk_widget_unparent (probe);
  return enabled;
}

static char *drop_mnemonic (const char *label) {
  GString *plain = g_string_new (NULL);
  for (const char *at = label; *at != '\0'; at++)
    if (*at != '_' || *++at != '\0')
      g_string_append_c (plain, *at);
    else
      break;
  return g_string_free (plain, FALSE);
}

static char *describe_keys (const char *accelerator) {
  guint key;
  GdkModifierType modifiers;
  return accelerator != NULL && gtk_accelerator_parse (accelerator, &key, &modifiers)
             ? gtk_accelerator_get_label (key, modifiers)
             : NULL;
}

static void add (Collector *self, const Command *command, const char *title, const char *place,
                 const char *accelerator) {
  g_autofree char *name = g_action_print_detailed_name (command->action, command->target);
  if (g_str_equal (name, "win.search-commands") || g_hash_table_contains (self->listed, name) ||
      !is_enabled (command))
    return;
  g_auto (GStrv) accelerators = gtk_application_get_accels_for_action (self->application, name);
  g_hash_table_add (self->listed, g_steal_pointer (&name));
  DioChoice *choice = dio_choices_add (self->choices, NULL, title);
  choice->subtitle = g_strdup (place);
  choice->aside = describe_keys (accelerator != NULL ? accelerator : accelerators[0]);
  Command *kept = g_new (Command, 1);
  *kept = (Command){ g_object_ref (command->widget), g_strdup (command->action),
                     command->target != NULL ? g_variant_ref (command->target) : NULL };
  g_object_set_data_full (G_OBJECT (choice), COMMAND_KEY, kept, free_command);
}

static void add_menu (Collector *self, GtkWidget *widget, GMenuModel *menu, const char *place) {
  for (int i = 0; i < g_menu_model_get_n_items (menu); i++) {
    g_autofree char *label = NULL, *action = NULL, *accelerator = NULL;
    g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_LABEL, "s", &label);
    g_menu_model_get_item_attribute (menu, i, G_MENU_ATTRIBUTE_ACTION, "s", &action);
    g_menu_model_get_item_attribute (menu, i, "accel", "s", &accelerator);
    g_autofree char *title = label != NULL ? drop_mnemonic (label) : NULL;
    g_autoptr (GVariant) target =
        g_menu_model_get_item_attribute_value (menu, i, G_MENU_ATTRIBUTE_TARGET, NULL);
    g_autoptr (GMenuModel) section = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SECTION);
    g_autoptr (GMenuModel) submenu = g_menu_model_get_item_link (menu, i, G_MENU_LINK_SUBMENU);
    if (section != NULL)
      add_menu (self, widget, section, place);
    else if (submenu != NULL)
      add_menu (self, widget, submenu, title);
    else if (action != NULL && title != NULL)
      add (self, &(Command){ widget, action, target }, title, place, accelerator);
  }
}

/* A tooltip may end in its key, as in "Move (W)". That goes to `keys`, which may be NULL. */
static char *get_name (GtkWidget *button, char **keys) {
  g_autofree char *label = NULL;
  if (GTK_IS_BUTTON (button) || GTK_IS_MENU_BUTTON (button))
    g_object_get (button, "label", &label, NULL);
  const char *tooltip = dio_get_tooltip (button);
  if (tooltip == NULL)
    return label != NULL ? drop_mnemonic (label) : NULL;
  const char *aside = g_str_has_suffix (tooltip, ")") ? g_strrstr (tooltip, " (") : NULL;
  if (aside != NULL && keys != NULL)
    *keys = g_strndup (aside + 2, strlen (aside) - 3);
  return aside != NULL ? g_strndup (tooltip, aside - tooltip) : g_strdup (tooltip);
}

static void add_menu_button (Collector *self, GtkWidget *widget) {
  GMenuModel *menu = GTK_IS_MENU_BUTTON (widget)
                         ? gtk_menu_button_get_menu_model (GTK_MENU_BUTTON (widget))
                         : NULL;
  g_autofree char *name = menu != NULL ? get_name (widget, NULL) : NULL;
  if (menu != NULL)
    add_menu (self, widget, menu, name);
}

static void add_button (Collector *self, GtkWidget *widget) {
  GtkActionable *button = GTK_IS_BUTTON (widget) ? GTK_ACTIONABLE (widget) : NULL;
  const char *action = button != NULL ? gtk_actionable_get_action_name (button) : NULL;
  g_autofree char *keys = NULL;
  g_autofree char *name = action != NULL ? get_name (widget, &keys) : NULL;
  if (name == NULL)
    return;
  const guint index = self->choices->len;
  add (self,
       &(Command){ gtk_widget_get_parent (widget), (char *) action,
                   gtk_actionable_get_action_target_value (button) },
       name, NULL, NULL);
  DioChoice *added = index < self->choices->len ? self->choices->pdata[index] : NULL;
  if (added != NULL && added->aside == NULL)
    added->aside = g_steal_pointer (&keys);
}

/* What is in a row of a list is about that row, and no command of the window. */
static void visit (Collector *self, GtkWidget *widget, void (*func) (Collector *, GtkWidget *)) {
  if (!gtk_widget_get_mapped (widget) || GTK_IS_LIST_BASE (widget) || GTK_IS_POPOVER (widget))
    return;
  func (self, widget);
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    visit (self, child, func);
}

static void add_shortcuts (Collector *self, GtkWidget *window) {
  const char *title, *name;
  for (guint i = 0; dio_shortcuts_get (i, &title, &name); i++) {
    g_autofree char *action = NULL;
    g_autoptr (GVariant) target = NULL;
    if (name != NULL && g_action_parse_detailed_name (name, &action, &target, NULL))
      add (self, &(Command){ window, action, target }, title, NULL, NULL);
  }
}

static void run (DioSession *session, GtkWidget *window, const DioChoice *choice, gpointer data) {
  const Command *command = g_object_get_data (G_OBJECT (choice), COMMAND_KEY);
  gtk_widget_activate_action_variant (command->widget, command->action, command->target);
}

static int compare_titles (gconstpointer a, gconstpointer b) {
  return g_utf8_collate ((*(DioChoice *const *) a)->title, (*(DioChoice *const *) b)->title);
}

void dio_command_search_present (DioSession *session, GtkWidget *window) {
  g_autoptr (GPtrArray) choices = dio_choices_new ();
  g_autoptr (GHashTable) listed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Collector collector = { gtk_window_get_application (GTK_WINDOW (window)), choices, listed };
  /* The first to offer an action names it, and menus have the best names. */
  visit (&collector, window, add_menu_button);
  add_shortcuts (&collector, window);
  visit (&collector, window, add_button);
  g_ptr_array_sort (choices, compare_titles);
  dio_chooser_present (
      session, window,
      &(DioChooserRequest){ .title = _ ("Search Commands"), .choices = choices, .func = run });
}
