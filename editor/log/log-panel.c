#include "log/log-panel.h"

#include "commands/search.h"
#include "play/play.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

struct _DioLogPanel {
  DioListPanel parent_instance;
  GtkWidget *search;
  GSimpleActionGroup *actions; /* The tools hold it. */
};

G_DEFINE_FINAL_TYPE (DioLogPanel, dio_log_panel, DIO_TYPE_LIST_PANEL)

static const struct {
  const char *action, *name, *icon, *css_class;
} levels[] = {
  { "debug", N_ ("Debug"), "view-more-horizontal-symbolic", "dim-label" },
  { "info", N_ ("Information"), "dialog-information-symbolic", "dim-label" },
  { "warning", N_ ("Warning"), "dialog-warning-symbolic", "warning" },
  { "error", N_ ("Error"), "dialog-error-symbolic", "error" },
};

DIO_DEFINE_BOX (DioLogRow, dio_log_row, "log/log-row.ui", *icon, *message, *repeats, *source, *time)

static gboolean shows_level (DioLogPanel *self, DioLogLevel level) {
  g_autoptr (GVariant) state =
      g_action_group_get_action_state (G_ACTION_GROUP (self->actions), levels[level].action);
  return g_variant_get_boolean (state);
}

static gboolean matches (const DioSearch *search, const DioLogEntry *entry) {
  g_autofree char *source = search != NULL ? dio_log_entry_describe_source (entry) : NULL;
  return search == NULL || dio_search_matches (search, DIO_NAMES (entry->message, source));
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  DioLogPanel *self = DIO_LOG_PANEL (panel);
  const DioLog *log = dio_session_get_log (session);
  g_autoptr (DioSearch) search =
      dio_search_new (gtk_editable_get_text (GTK_EDITABLE (self->search)));
  gboolean shown[G_N_ELEMENTS (levels)];
  for (guint level = 0; level < G_N_ELEMENTS (levels); level++)
    shown[level] = shows_level (self, level);
  GPtrArray *rows = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_log_entry_unref);
  for (const GList *link = log->entries.head; link != NULL; link = link->next) {
    DioLogEntry *entry = link->data;
    if (shown[entry->level] && matches (search, entry))
      g_ptr_array_add (rows, dio_log_entry_ref (entry));
  }
  dio_list_panel_set_placeholder (panel, log->entries.length > 0
                                             ? _ ("No message fits the search and the levels")
                                             : _ ("Messages from Play and the player show here"));
  dio_list_panel_follow_end (panel);
  return rows;
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioLogRow *row = view;
  const DioLogEntry *entry = data;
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

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  dio_session_reveal_source (session, dio_list_panel_get_row (panel, position));
}

static void on_clear (GSimpleAction *action, GVariant *parameter, gpointer self) {
  dio_session_clear_log (dio_list_panel_get_session (self));
}

static void on_copy (GSimpleAction *action, GVariant *parameter, gpointer self) {
  g_autoptr (GString) text = g_string_new (NULL);
  const DioLogEntry *entry;
  for (guint i = 0; (entry = dio_list_panel_get_row (self, i)) != NULL; i++) {
    g_autofree char *source = dio_log_entry_describe_source (entry);
    g_string_append_printf (text, "%.2f\t%s\t%s\t%s\n", entry->time, levels[entry->level].action,
                            source, entry->message);
  }
  gdk_clipboard_set_text (gtk_widget_get_clipboard (self), text->str);
}

static void dio_log_panel_class_init (DioLogPanelClass *klass) {
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("log/log-panel.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioLogPanel, search);
  gtk_widget_class_bind_template_callback (widget_class, dio_list_panel_invalidate);
  panel_class->signal = "log-changed";
  panel_class->reload = reload;
  panel_class->new_view = dio_log_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_log_panel_init (DioLogPanel *self) {
  static const GActionEntry actions[] = {
    { "clear", on_clear },          { "copy", on_copy },
    { "debug", .state = "true" },   { "info", .state = "true" },
    { "warning", .state = "true" }, { "error", .state = "true" },
  };
  gtk_widget_init_template (GTK_WIDGET (self));
  g_autoptr (GSimpleActionGroup) group = self->actions = g_simple_action_group_new ();
  g_action_map_add_action_entries (G_ACTION_MAP (group), actions, G_N_ELEMENTS (actions), self);
  gtk_widget_insert_action_group (dio_list_panel_get_tools (self), "log", G_ACTION_GROUP (group));
  g_signal_connect_object (group, "action-state-changed", G_CALLBACK (dio_list_panel_invalidate),
                           self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}
