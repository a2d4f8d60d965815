#include "widgets/widgets.h"

#include "types/idioms-internal.h"

#include <diorama.h>

GtkWidget *dio_label_new (PangoEllipsizeMode ellipsize, const char *css_class) {
  return dio_widget_with_class (
      g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", ellipsize, NULL), css_class);
}

/* The length of the tag that ends a word at `mark`, or 0. A file's name keeps what looks like one.
 */
static gsize measure_tag (const char *mark) {
  gsize length = 1;
  while (g_ascii_isalnum (mark[length]))
    length++;
  g_autofree char *id = g_strndup (mark - 1, length + 1);
  const gboolean goes_on =
      mark[length] == '_' || (mark[length] == '.' && g_ascii_isalnum (mark[length + 1]));
  return goes_on ? 0 : strlen (dio_id_find_tag (id));
}

char *dio_hide_tags (const char *text) {
  GString *shown = g_string_new (NULL);
  for (const char *at = text; at != NULL && *at != '\0';) {
    const gsize length = *at == '_' && at > text ? measure_tag (at) : 0;
    if (length == 0)
      g_string_append_c (shown, *at);
    at += MAX (length, 1);
  }
  return g_string_free (shown, FALSE);
}

void dio_label_show_id (GtkWidget *label, const char *text) {
  g_autofree char *shown = dio_hide_tags (text);
  if (!g_str_equal (gtk_label_get_text (GTK_LABEL (label)), shown))
    gtk_label_set_text (GTK_LABEL (label), shown);
}

GtkWidget *dio_flat_button_new (const char *icon, const char *name) {
  GtkWidget *button = gtk_button_new_from_icon_name (icon);
  gtk_widget_add_css_class (button, "flat");
  gtk_widget_set_valign (button, GTK_ALIGN_CENTER);
  dio_name_control (button, name);
  return button;
}

void dio_set_accessible_name (GtkWidget *widget, const char *name) {
#if GTK_CHECK_VERSION(4, 12, 0)
  /* A plain container cannot have a name, and a role cannot change once it is in a window. */
  if (gtk_widget_get_root (widget) == NULL &&
      gtk_accessible_get_accessible_role (GTK_ACCESSIBLE (widget)) == GTK_ACCESSIBLE_ROLE_GENERIC)
    g_object_set (widget, "accessible-role", GTK_ACCESSIBLE_ROLE_GROUP, NULL);
  /* A drop-down is labelled by its chosen item, which would win over the name. */
  if (GTK_IS_DROP_DOWN (widget))
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
#endif
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_LABEL, name, -1);
}

void dio_set_accessible_description (GtkWidget *widget, const char *description) {
  gtk_accessible_update_property (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  description, -1);
}

GtkWidget *dio_wrapping_label_new (const char *text, const char *css_class) {
  return dio_widget_with_class (g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 0.0, "wrap",
                                              TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "hexpand",
                                              TRUE, NULL),
                                css_class);
}

#define TOOLTIP_KEY "dio-tooltip"
#define LONGEST_TOOLTIP 1000

const char *dio_get_tooltip (GtkWidget *widget) {
  const char *text = g_object_get_data (G_OBJECT (widget), TOOLTIP_KEY);
  return text != NULL ? text : gtk_widget_get_tooltip_text (widget);
}

static gboolean query_tooltip (GtkWidget *widget, int x, int y, gboolean keyboard,
                               GtkTooltip *tooltip) {
  const char *text = dio_get_tooltip (widget);
  /* A value can have more lines than any surface has room for. */
  g_autofree char *start = dio_text_shorten (text, LONGEST_TOOLTIP);
  gtk_tooltip_set_text (tooltip, start);
  return *text != '\0';
}

void dio_set_tooltip (GtkWidget *widget, const char *text) {
  const char *old = g_object_get_data (G_OBJECT (widget), TOOLTIP_KEY);
  text = text != NULL ? text : "";
  if (g_strcmp0 (old, text) == 0)
    return;
  if (old == NULL)
    g_signal_connect (widget, "query-tooltip", G_CALLBACK (query_tooltip), NULL);
  g_object_set_data_full (G_OBJECT (widget), TOOLTIP_KEY, g_strdup (text), g_free);
  gtk_widget_set_has_tooltip (widget, *text != '\0');
  if (gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_PRELIGHT)
    gtk_widget_trigger_tooltip_query (widget);
}

void dio_name_control (GtkWidget *widget, const char *name) {
  dio_set_tooltip (widget, name);
  dio_set_accessible_name (widget, name);
}

void dio_set_css_class (GtkWidget *widget, const char *css_class, gboolean on) {
  if (on)
    gtk_widget_add_css_class (widget, css_class);
  else
    gtk_widget_remove_css_class (widget, css_class);
}

GtkWidget *dio_action_row_new (const char *title, const char *subtitle) {
  GtkWidget *row = g_object_new (ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);
  g_object_set (row, "title", title, "subtitle", subtitle != NULL ? subtitle : "", NULL);
  return row;
}

static void name_lists (GtkWidget *widget, const char *name) {
  if (GTK_IS_LIST_BOX (widget)) {
    gtk_accessible_reset_relation (GTK_ACCESSIBLE (widget), GTK_ACCESSIBLE_RELATION_LABELLED_BY);
    dio_set_accessible_name (widget, name);
  }
  for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    name_lists (child, name);
}

AdwPreferencesGroup *dio_preferences_page_add_group (AdwPreferencesPage *page, const char *title) {
  g_autofree char *markup = g_markup_escape_text (title, -1);
  AdwPreferencesGroup *group = g_object_new (ADW_TYPE_PREFERENCES_GROUP, "title", markup, NULL);
  /* Newer libadwaita leaves the list inside without a name. */
  name_lists (GTK_WIDGET (group), title);
  adw_preferences_page_add (page, group);
  return group;
}

void dio_widget_get_color (GtkWidget *widget, GdkRGBA *color) {
#if GTK_CHECK_VERSION(4, 10, 0)
  gtk_widget_get_color (widget, color);
#else
  gtk_style_context_get_color (gtk_widget_get_style_context (widget), color);
#endif
}

GtkWidget *dio_box_add (GtkWidget *box, GtkWidget *child) {
  gtk_box_append (GTK_BOX (box), child);
  return child;
}

GtkWidget *dio_widget_with_class (GtkWidget *child, const char *css_class) {
  if (css_class != NULL)
    gtk_widget_add_css_class (child, css_class);
  return child;
}

GtkWidget *dio_short_label_new (const char *text, const char *css_class) {
  GtkWidget *label = dio_label_new (PANGO_ELLIPSIZE_END, css_class);
  g_object_set (label, "label", text, "single-line-mode", TRUE, "hexpand", TRUE, "max-width-chars",
                1, NULL);
  return label;
}

GtkWidget *dio_id_label_new (const char *text, const char *css_class) {
  g_autofree char *shown = dio_hide_tags (text);
  GtkWidget *label = dio_short_label_new (shown, css_class);
  gtk_label_set_ellipsize (GTK_LABEL (label), PANGO_ELLIPSIZE_MIDDLE);
  return label;
}

GMenu *dio_menu_add_section (GMenu *menu, const char *heading) {
  GMenu *section = g_menu_new ();
  g_menu_append_section (menu, heading, G_MENU_MODEL (section));
  g_object_unref (section);
  return section;
}

void dio_menu_add (GMenu *menu, const char *action, GVariant *target, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_autofree char *shown = dio_hide_tags (text);
  g_autoptr (GString) label = g_string_new (shown);
  g_string_replace (label, "_", "__", 0); /* Or else it would mark a mnemonic. */
  g_autoptr (GMenuItem) item = g_menu_item_new (label->str, NULL);
  g_menu_item_set_action_and_target_value (item, action, target);
  g_menu_append_item (menu, item);
}

void dio_menu_add_number (GMenu *menu, const char *action, int target, const char *label) {
  dio_menu_add (menu, action, g_variant_new_int32 (target), "%s", label);
}

void dio_enable_action (gpointer map, const char *name, gboolean enabled) {
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (map, name)), enabled);
}

void dio_add_shortcut (GtkEventController *keys, const char *trigger, GtkShortcutAction *action) {
  gtk_shortcut_controller_add_shortcut (
      GTK_SHORTCUT_CONTROLLER (keys),
      gtk_shortcut_new (gtk_shortcut_trigger_parse_string (trigger), action));
}

typedef struct {
  GtkWidget *widget; /* Referenced. */
  void (*func) (GtkWidget *widget);
} FocusCall;

static void focus_arrived_cb (GtkRoot *root, GParamSpec *property, FocusCall *call) {
  g_signal_handlers_disconnect_by_func (root, focus_arrived_cb, call);
  call->func (call->widget);
  g_object_unref (call->widget);
  g_free (call);
}

void dio_after_focus_move (GtkWidget *widget, void (*func) (GtkWidget *widget)) {
  GtkRoot *root = gtk_widget_get_root (widget);
  /* On its way the focus is nowhere. It stays where it is when the window is left. */
  if (root == NULL || gtk_root_get_focus (root) != NULL) {
    func (widget);
    return;
  }
  const FocusCall call = { g_object_ref (widget), func };
  g_signal_connect (root, "notify::focus-widget", G_CALLBACK (focus_arrived_cb),
                    g_memdup2 (&call, sizeof call));
}
