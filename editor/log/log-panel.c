#include "log/log-panel.h"

#include "commands/search.h"
#include "play/play.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

struct _DioLogPanel {
  DioListPanel parent_instance;
  GPtrArray *rows; /* Of DioLogEntry. */
  GtkWidget *search;
  GSimpleActionGroup *actions;
};

G_DEFINE_FINAL_TYPE (DioLogPanel, dio_log_panel, DIO_TYPE_LIST_PANEL)

static const struct {
  const char *action, *name, *plural, *icon, *css_class;
} levels[] = {
  { "debug", N_ ("Debug"), N_ ("Debug Messages"), "view-more-horizontal-symbolic", "dim-label" },
  { "info", N_ ("Information"), N_ ("Information"), "dialog-information-symbolic", "dim-label" },
  { "warning", N_ ("Warning"), N_ ("Warnings"), "dialog-warning-symbolic", "warning" },
  { "error", N_ ("Error"), N_ ("Errors"), "dialog-error-symbolic", "error" },
};

typedef struct {
  GtkWidget *icon, *message, *repeats, *source, *time;
} Row;

static gboolean shows_level (DioLogPanel *self, DioLogLevel level) {
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), levels[level].action);
  return g_variant_get_boolean (state);
}

static gboolean matches (const DioSearch *search, const DioLogEntry *entry) {
  g_autofree char *source = search != NULL ? dio_log_entry_describe_source (entry) : NULL;
  return search == NULL || dio_search_matches (search, DIO_NAMES (entry->message, source));
}

static guint reload (DioListPanel *panel) {
  DioLogPanel *self = DIO_LOG_PANEL (panel);
  const DioLog *log = dio_session_get_log (dio_list_panel_get_session (panel));
  g_autoptr (DioSearch) search =
      dio_search_new (gtk_editable_get_text (GTK_EDITABLE (self->search)));
  gboolean shown[G_N_ELEMENTS (levels)];
  for (guint level = 0; level < G_N_ELEMENTS (levels); level++)
    shown[level] = shows_level (self, level);
  g_ptr_array_set_size (self->rows, 0);
  for (const GList *link = log->entries.head; link != NULL; link = link->next) {
    DioLogEntry *entry = link->data;
    if (shown[entry->level] && matches (search, entry))
      g_ptr_array_add (self->rows, dio_log_entry_ref (entry));
  }
  dio_list_panel_set_placeholder (panel, log->entries.length > 0
                                             ? _ ("No message fits the search and the levels")
                                             : _ ("Messages from Play and the player show here"));
  dio_list_panel_follow_end (panel);
  return self->rows->len;
}

static gpointer build_row (DioListPanel *panel, GtkBox *box) {
  Row *row = g_new (Row, 1);
  GtkWidget *line = GTK_WIDGET (box);
  row->icon = dio_box_add (line, gtk_image_new ());
  row->message = dio_box_add (line, dio_label_new (PANGO_ELLIPSIZE_END, NULL));
  g_object_set (row->message, "hexpand", TRUE, "max-width-chars", 1, "single-line-mode", TRUE,
                NULL);
  row->repeats = dio_box_add (line, dio_label_new (PANGO_ELLIPSIZE_NONE, "numeric"));
  row->source = dio_box_add (line, dio_label_new (PANGO_ELLIPSIZE_START, "accent"));
  gtk_label_set_max_width_chars (GTK_LABEL (row->source), 28);
  row->time = dio_box_add (line, dio_label_new (PANGO_ELLIPSIZE_NONE, "dim-label"));
  g_object_set (dio_widget_with_class (row->time, "numeric"), "width-chars", 7, "xalign", 1.0,
                NULL);
  return row;
}

static char *fill_row (DioListPanel *panel, gpointer widgets, guint position) {
  const Row *row = widgets;
  const DioLogEntry *entry = g_ptr_array_index (DIO_LOG_PANEL (panel)->rows, position);
  if (g_strcmp0 (gtk_image_get_icon_name (GTK_IMAGE (row->icon)), levels[entry->level].icon) != 0) {
    gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), levels[entry->level].icon);
    gtk_widget_set_css_classes (row->icon,
                                (const char *[]){ levels[entry->level].css_class, NULL });
    dio_set_accessible_name (row->icon, _ (levels[entry->level].name));
  }
  g_autofree char *repeats =
      entry->repeats > 0 ? g_strdup_printf ("×%u", entry->repeats + 1) : g_strdup ("");
  g_autofree char *source = dio_log_entry_describe_source (entry);
  /* Translators: seconds since Play began. */
  g_autofree char *time = g_strdup_printf (_ ("%.2f s"), entry->time);
  gtk_label_set_text (GTK_LABEL (row->message), entry->message);
  dio_set_tooltip (row->message, entry->message);
  gtk_label_set_text (GTK_LABEL (row->repeats), repeats);
  gtk_label_set_text (GTK_LABEL (row->source), source);
  gtk_label_set_text (GTK_LABEL (row->time), time);
  return g_strdup (entry->message);
}

static void activate_row (DioListPanel *panel, guint position) {
  dio_session_reveal_source (dio_list_panel_get_session (panel),
                             g_ptr_array_index (DIO_LOG_PANEL (panel)->rows, position));
}

static void on_clear (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_session_clear_log (dio_list_panel_get_session (self));
}

static void on_copy (GSimpleAction *action, GVariant *parameter, gpointer user_data) {
  const DioLogPanel *self = user_data;
  g_autoptr (GString) text = g_string_new (NULL);
  for (guint i = 0; i < self->rows->len; i++) {
    const DioLogEntry *entry = g_ptr_array_index (self->rows, i);
    g_autofree char *source = dio_log_entry_describe_source (entry);
    g_string_append_printf (text, "%.2f\t%s\t%s\t%s\n", entry->time, levels[entry->level].action,
                            source, entry->message);
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (user_data), text->str);
}

static void dio_log_panel_finalize (GObject *object) {
  DioLogPanel *self = DIO_LOG_PANEL (object);
  g_ptr_array_unref (self->rows);
  g_object_unref (self->actions);
  G_OBJECT_CLASS (dio_log_panel_parent_class)->finalize (object);
}

static void dio_log_panel_class_init (DioLogPanelClass *klass) {
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_log_panel_finalize;
  panel_class->signal = "log-changed";
  panel_class->reload = reload;
  panel_class->build_row = build_row;
  panel_class->fill_row = fill_row;
  panel_class->activate_row = activate_row;
}

static GtkWidget *build_menu_button (DioLogPanel *self) {
  g_autoptr (GMenu) menu = g_menu_new ();
  GMenu *section = dio_menu_add_section (menu, _ ("Levels"));
  for (guint level = G_N_ELEMENTS (levels); level-- > 0;) {
    const GActionEntry toggle = { levels[level].action, .state = "true" };
    g_action_map_add_action_entries (G_ACTION_MAP (self->actions), &toggle, 1, NULL);
    g_autofree char *action = g_strconcat ("log.", levels[level].action, NULL);
    g_menu_append (section, _ (levels[level].plural), action);
  }
  section = dio_menu_add_section (menu, NULL);
  g_menu_append (section, _ ("Copy Shown Messages"), "log.copy");
  g_menu_append (section, _ ("Clear Log"), "log.clear");
  GtkWidget *button = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic",
                                    "menu-model", menu, "has-frame", FALSE, NULL);
  gtk_widget_insert_action_group (button, "log", G_ACTION_GROUP (self->actions));
  dio_name_control (button, _ ("Log Levels and Commands"));
  return button;
}

static void dio_log_panel_init (DioLogPanel *self) {
  static const GActionEntry actions[] = { { "clear", on_clear }, { "copy", on_copy } };
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_log_entry_unref);
  self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (self->actions), actions, G_N_ELEMENTS (actions),
                                   self);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Messages"));

  GtkWidget *tools = GTK_WIDGET (dio_list_panel_get_tools (DIO_LIST_PANEL (self)));
  self->search =
      dio_box_add (tools, g_object_new (GTK_TYPE_SEARCH_ENTRY, "placeholder-text", _ ("Search"),
                                        "width-chars", 3, "max-width-chars", 16, NULL));
  dio_set_accessible_name (self->search, _ ("Search Messages"));
  dio_box_add (tools, build_menu_button (self));
  g_signal_connect_object (self->search, "search-changed", G_CALLBACK (dio_list_panel_invalidate),
                           self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->actions, "action-state-changed",
                           G_CALLBACK (dio_list_panel_invalidate), self,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
