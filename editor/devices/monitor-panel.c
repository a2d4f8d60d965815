#include "devices/monitor-panel.h"

#include "play/play.h"
#include "widgets/template.h"

#include <glib/gi18n.h>

#define POLL_INTERVAL_MS 100

/* A copy, so that what arrived can still be read after its scene has gone. */
typedef struct {
  gboolean is_port;
  DioPortState state;
  char *name, *text, *counts;
} Entry;

struct _DioMonitorPanel {
  DioListPanel parent_instance;
  GPtrArray *entries; /* The ports, and then the signals. Each is a GRcBox. */
  guint n_ports, poll_source;
  gboolean told_held;
  GtkWidget *tab;
  GtkLabel *badge;
};

G_DEFINE_FINAL_TYPE (DioMonitorPanel, dio_monitor_panel, DIO_TYPE_LIST_PANEL)

DIO_DEFINE_BOX (DioMonitorRow, dio_monitor_row, "devices/monitor-row.ui", *icon, *name, *text,
                *allow, *counts)

static void clear_entry (gpointer data) {
  Entry *entry = data;
  g_free (entry->name);
  g_free (entry->text);
  g_free (entry->counts);
}

static void release_entry (gpointer entry) {
  g_rc_box_release_full (entry, clear_entry);
}

static char *describe_counts (const DioPortStatus *port) {
  if (port->n_malformed + port->n_dropped == 0)
    return port->n_received > 0 ? g_strdup_printf ("%'lu", (gulong) port->n_received)
                                : g_strdup ("");
  /* Translators: counts of messages. */
  return g_strdup_printf (_ ("Received: %'lu. Malformed: %'lu. Dropped: %'lu."),
                          (gulong) port->n_received, (gulong) port->n_malformed,
                          (gulong) port->n_dropped);
}

static void read_ports (DioMonitorPanel *self, DioSession *session, DioScene *scene) {
  g_autoptr (GArray) ports = dio_scene_list_ports (scene);
  DIO_ARRAY_FOREACH (const DioPortStatus, port, ports) {
    Entry entry = { TRUE, port->state, g_strdup (port->name), g_strdup (port->detail),
                    describe_counts (port) };
    g_ptr_array_add (self->entries, g_rc_box_dup (sizeof entry, &entry));
    if (port->state == DIO_PORT_HELD && !self->told_held && !dio_session_get_learning (session)) {
      self->told_held = TRUE;
      dio_session_say (session, port->detail);
    }
  }
  self->n_ports = ports->len;
}

static void read_signals (DioMonitorPanel *self, DioScene *scene) {
  const GPtrArray *signals = dio_scene_list_signals (scene);
  for (guint i = 0; i < MIN (signals->len, DIO_MAX_SIGNALS); i++) {
    const DioSignal *signal = signals->pdata[i];
    const DioObject *source = dio_instance_get_object (scene, signal->source);
    const gboolean is_level = g_str_equal (signal->name, DIO_LEVEL_SIGNAL);
    if (is_level && source == NULL)
      continue;
    Entry entry = {
      .name = g_strdup (is_level ? dio_object_get_id (source) : signal->name),
      .text = g_strdup (signal->text),
      .counts = is_level ? g_strdup ("") : g_strdup_printf ("%'lu", (gulong) signal->count),
    };
    g_ptr_array_add (self->entries, g_rc_box_dup (sizeof entry, &entry));
  }
}

static void update_tab (const DioMonitorPanel *self) {
  g_autoptr (GString) summary = g_string_new (self->n_ports == 0 ? _ ("No port is open.") : "");
  gboolean troubled = FALSE;
  for (guint i = 0; i < self->n_ports; i++) {
    const Entry *port = self->entries->pdata[i];
    g_string_append_printf (summary, "%s%s", i > 0 ? "\n" : "", port->text);
    troubled |= port->state == DIO_PORT_FAILED;
  }
  if (g_strcmp0 (gtk_widget_get_tooltip_text (self->tab), summary->str) == 0)
    return;
  g_autofree char *count = g_strdup_printf ("%u", self->n_ports);
  gtk_label_set_text (self->badge, count);
  gtk_widget_set_visible (GTK_WIDGET (self->badge), self->n_ports > 0);
  dio_set_css_class (GTK_WIDGET (self->badge), "warnings", troubled);
  gtk_widget_set_tooltip_text (self->tab, summary->str);
  dio_set_accessible_description (self->tab, summary->str);
}

static gboolean poll_scene (gpointer user_data) {
  DioMonitorPanel *self = user_data;
  DioSession *session = dio_list_panel_get_session (self);
  DioScene *scene = dio_session_get_listening_scene (session);
  const guint n_before = self->entries->len;
  g_ptr_array_remove_range (self->entries, 0, scene != NULL ? n_before : self->n_ports);
  self->n_ports = 0;
  if (scene != NULL) {
    read_ports (self, session, scene);
    read_signals (self, scene);
  }
  update_tab (self);
  if (n_before + self->entries->len > 0)
    dio_list_panel_invalidate (DIO_LIST_PANEL (self));
  return G_SOURCE_CONTINUE;
}

static void follow (DioMonitorPanel *self) {
  g_clear_handle_id (&self->poll_source, g_source_remove);
  poll_scene (self);
  DioSession *session = dio_list_panel_get_session (self);
  DioRunner *runner = dio_session_get_runner (session);
  /* A paused scene takes nothing in, so the editor can rest. */
  if (dio_session_get_listening_scene (session) != NULL &&
      (runner == NULL || !dio_runner_is_paused (runner)))
    self->poll_source = g_timeout_add (POLL_INTERVAL_MS, poll_scene, self);
}

static void follow_step (DioMonitorPanel *self) {
  if (self->poll_source == 0)
    poll_scene (self);
}

static void follow_play (DioMonitorPanel *self, DioSession *session) {
  DioRunner *runner = dio_session_get_runner (session);
  if (runner != NULL) {
    g_signal_handlers_disconnect_by_data (runner, self);
    g_signal_connect_object (runner, "changed", G_CALLBACK (follow), self, G_CONNECT_SWAPPED);
    g_signal_connect_object (runner, "stepped", G_CALLBACK (follow_step), self, G_CONNECT_SWAPPED);
  }
  follow (self);
}

void dio_monitor_panel_set_tab (DioMonitorPanel *self, GtkWidget *tab, GtkLabel *badge) {
  self->tab = g_object_ref (tab);
  self->badge = badge;
  DioSession *session = dio_list_panel_get_session (self);
  g_signal_connect_object (session, "playing-changed", G_CALLBACK (follow_play), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (session, "learning-changed", G_CALLBACK (follow), self,
                           G_CONNECT_SWAPPED);
  follow (self);
}

static GPtrArray *reload (DioListPanel *panel, DioSession *session) {
  return g_ptr_array_copy (DIO_MONITOR_PANEL (panel)->entries,
                           (GCopyFunc) (GCallback) g_rc_box_acquire, NULL);
}

static gboolean is_same (gconstpointer first, gconstpointer second) {
  const Entry *a = first, *b = second;
  return a->is_port == b->is_port && g_str_equal (a->name, b->name);
}

static char *fill_view (DioListPanel *panel, gpointer view, gconstpointer data, guint position) {
  const DioMonitorRow *row = view;
  const Entry *entry = data;
  const gboolean failed = entry->state == DIO_PORT_FAILED;
  gtk_image_set_from_icon_name (GTK_IMAGE (row->icon), !entry->is_port ? "dio-fader-symbolic"
                                                       : failed        ? "dialog-warning-symbolic"
                                                                       : "dio-port-symbolic");
  gtk_widget_set_css_classes (row->icon, (const char *[]){ !entry->is_port ? "dim-label"
                                                           : failed        ? "warning"
                                                                           : "success",
                                                           NULL });
  gtk_label_set_text (GTK_LABEL (row->name), entry->name);
  dio_set_css_class (row->name, "current", entry->is_port);
  gtk_label_set_text (GTK_LABEL (row->text), entry->text);
  dio_set_tooltip (row->text, entry->is_port ? entry->text : NULL);
  dio_name_control (row->allow, _ ("Network Preferences"));
  gtk_widget_set_visible (row->allow, entry->state == DIO_PORT_HELD);
  gtk_label_set_text (GTK_LABEL (row->counts), entry->counts);
  return g_strjoin (", ", entry->name, entry->text, NULL);
}

static void activate_row (DioListPanel *panel, DioSession *session, guint position) {
  const Entry *entry = dio_list_panel_get_row (panel, position);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (panel)),
                          entry->is_port ? entry->text : entry->name);
  dio_session_say (session, _ ("Copied to the clipboard"));
}

static void dio_monitor_panel_dispose (GObject *object) {
  DioMonitorPanel *self = DIO_MONITOR_PANEL (object);
  g_clear_handle_id (&self->poll_source, g_source_remove);
  g_clear_object (&self->tab);
  g_clear_pointer (&self->entries, g_ptr_array_unref);
  G_OBJECT_CLASS (dio_monitor_panel_parent_class)->dispose (object);
}

static void dio_monitor_panel_class_init (DioMonitorPanelClass *klass) {
  G_OBJECT_CLASS (klass)->dispose = dio_monitor_panel_dispose;
  DioListPanelClass *panel_class = DIO_LIST_PANEL_CLASS (klass);
  panel_class->signal = "learning-changed";
  panel_class->reload = reload;
  panel_class->is_same = is_same;
  panel_class->new_view = dio_monitor_row_new;
  panel_class->fill_view = fill_view;
  panel_class->activate_row = activate_row;
}

static void dio_monitor_panel_init (DioMonitorPanel *self) {
  self->entries = g_ptr_array_new_with_free_func (release_entry);
  dio_set_accessible_name (GTK_WIDGET (self), _ ("List of Ports and Signals"));
  dio_list_panel_set_placeholder (
      DIO_LIST_PANEL (self), _ ("Ports and what arrives at them show here during Play and Learn"));
}
