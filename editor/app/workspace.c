#include "app/workspace.h"

#include "app/live-switch.h"
#include "browser/browser.h"
#include "commands/importing.h"
#include "conflicts/conflicts-panel.h"
#include "devices/learn-banner.h"
#include "devices/monitor-panel.h"
#include "history/history-panel.h"
#include "inspector/inspector.h"
#include "log/log-panel.h"
#include "overrides/overrides-panel.h"
#include "parameters/parameters-panel.h"
#include "passes/passes-panel.h"
#include "play/play.h"
#include "problems/problems-panel.h"
#include "resources/resource-panel.h"
#include "setup/setup.h"
#include "timeline/timeline-panel.h"
#include "timing/timing-panel.h"
#include "tree/tree-panel.h"
#include "viewport/viewport.h"
#include "widgets/load-progress.h"
#include "widgets/paned.h"
#include "widgets/panel-bar.h"
#include "widgets/toast.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define MIN_INSPECTOR_WIDTH 280
#define MIN_BOTTOM_HEIGHT 80

struct _DioWorkspace {
  AdwBin parent_instance;
  DioSession *session;
  GtkPaned *outer, *left, *inner, *middle;
  AdwBin *resources, *tree, *viewport, *inspector;
  GtkStack *panels, *tools;
  GtkWidget *bar, *tabs, *picking_banner;
  GtkWidget *conflicts_tab, *problems_tab;
  GtkLabel *conflicts, *errors, *warnings, *log_count;
  AdwToastOverlay *toasts;
  int n_banners; /* Those that show, which a toast keeps clear of. */
};

G_DEFINE_FINAL_TYPE (DioWorkspace, dio_workspace, ADW_TYPE_BIN)

static void show_message (DioWorkspace *self, const char *text) {
  dio_toast_show (self->toasts, text);
}

static void show_offer (DioWorkspace *self, const char *text, const DioOffer *offer) {
  dio_toast_show (self->toasts, text);
  dio_toast_set_offer (self->toasts, offer);
}

static void withdraw_offer (DioWorkspace *self) {
  dio_toast_set_offer (self->toasts, NULL);
}

static void show_count (GtkLabel *badge, guint count) {
  g_autofree char *text = g_strdup_printf ("%u", count);
  gtk_label_set_text (badge, text);
  gtk_widget_set_visible (GTK_WIDGET (badge), count > 0);
}

static void count_problems (DioWorkspace *self) {
  const GPtrArray *problems = dio_session_get_problems (self->session);
  const guint errors = dio_problems_count (problems, DIO_SEVERITY_ERROR);
  const guint warnings = problems->len - errors, conflicts = dio_count_conflicts (problems);
  show_count (self->conflicts, conflicts);
  /* It stays after the last one is resolved, so that nothing moves under the pointer. */
  if (conflicts > 0)
    gtk_widget_set_visible (self->conflicts_tab, TRUE);
  show_count (self->errors, errors);
  show_count (self->warnings, warnings);
  g_autofree char *summary = g_strdup_printf (_ ("Errors: %u. Warnings: %u."), errors, warnings);
  gtk_widget_set_tooltip_text (self->problems_tab, summary);
  dio_set_accessible_description (self->problems_tab, summary);
}

static void count_messages (DioWorkspace *self) {
  const guint *counts = dio_session_get_log (self->session)->counts;
  show_count (self->log_count, counts[DIO_LOG_ERROR] + counts[DIO_LOG_WARNING]);
  dio_set_css_class (GTK_WIDGET (self->log_count), "errors", counts[DIO_LOG_ERROR] > 0);
  dio_set_css_class (GTK_WIDGET (self->log_count), "warnings", counts[DIO_LOG_ERROR] == 0);
}

static void count_banner (DioWorkspace *self, GParamSpec *property, GtkWidget *banner) {
  self->n_banners += gtk_widget_get_visible (banner) ? 1 : -1;
  dio_set_css_class (GTK_WIDGET (self->toasts), "raised", self->n_banners > 0);
}

static void keep_toasts_off (DioWorkspace *self, GtkWidget *banner) {
  g_signal_connect_object (banner, "notify::visible", G_CALLBACK (count_banner), self,
                           G_CONNECT_SWAPPED);
  if (gtk_widget_get_visible (banner))
    count_banner (self, NULL, banner);
}

static void show_picking (DioWorkspace *self) {
  DioViewport *viewport = DIO_VIEWPORT (adw_bin_get_child (self->viewport));
  gtk_widget_set_visible (self->picking_banner,
                          dio_session_is_picking (dio_session_get_shown (self->session)) &&
                              !dio_viewport_guides_picking (viewport));
}

static void cancel_picking (GtkWidget *widget, const char *action, GVariant *parameter) {
  dio_session_cancel_picking (dio_session_get_shown (DIO_WORKSPACE (widget)->session));
}

static gboolean is_horizontal (GtkPaned *paned) {
  return gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)) == GTK_ORIENTATION_HORIZONTAL;
}

static int get_end_size (GtkPaned *paned) {
  return gtk_widget_get_size (gtk_paned_get_end_child (paned),
                              gtk_orientable_get_orientation (GTK_ORIENTABLE (paned)));
}

static void request_end_size (GtkPaned *paned, int size) {
  g_object_set (gtk_paned_get_end_child (paned),
                is_horizontal (paned) ? "width-request" : "height-request", size, NULL);
}

static gboolean release_end_size (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  GtkPaned *paned = GTK_PANED (widget);
  if (gtk_widget_get_visible (gtk_paned_get_end_child (paned)) && get_end_size (paned) == 0)
    return G_SOURCE_CONTINUE;
  gtk_paned_set_position (paned, gtk_paned_get_position (paned));
  request_end_size (paned, is_horizontal (paned) ? MIN_INSPECTOR_WIDTH : MIN_BOTTOM_HEIGHT);
  return G_SOURCE_REMOVE;
}

/* A paned counts from its start, and its length is not known yet. So the size is the end child's
 * minimum until it has been laid out once. */
static void restore_end_size (GtkPaned *paned, const char *key) {
  /* More than there is room for would push the window's edge off the screen. */
  const GtkOrientation way = gtk_orientable_get_orientation (GTK_ORIENTABLE (paned));
  int least, size = g_settings_get_int (dio_get_settings (), key);
  gtk_widget_measure (gtk_paned_get_start_child (paned), way, -1, &least, NULL, NULL, NULL);
  if (gtk_widget_get_mapped (GTK_WIDGET (paned)))
    size = MIN (size, gtk_widget_get_size (GTK_WIDGET (paned), way) - least - MIN_BOTTOM_HEIGHT);
  request_end_size (paned, MAX (size, MIN_BOTTOM_HEIGHT));
  gtk_paned_set_position (paned, -1);
  gtk_widget_add_tick_callback (GTK_WIDGET (paned), release_end_size, NULL, NULL);
}

static void remember (const char *key, int size) {
  if (size > 0 && size != g_settings_get_int (dio_get_settings (), key))
    g_settings_set_int (dio_get_settings (), key, size);
}

void dio_workspace_remember_sizes (DioWorkspace *self) {
  remember ("sidebar-width", gtk_paned_get_position (self->outer));
  remember ("tree-height", gtk_paned_get_position (self->left));
  remember ("inspector-width", get_end_size (self->inner));
  remember ("bottom-height", get_end_size (self->middle));
}

static void show_panels (DioWorkspace *self, gboolean shown) {
  if (shown == gtk_widget_get_visible (GTK_WIDGET (self->panels)))
    return;
  if (shown)
    restore_end_size (self->middle, "bottom-height");
  else
    remember ("bottom-height", get_end_size (self->middle));
  gtk_widget_set_visible (GTK_WIDGET (self->panels), shown);
  gtk_widget_set_visible (GTK_WIDGET (self->tools), shown);
}

void dio_workspace_show_panel (DioWorkspace *self, const char *name) {
  GtkWidget *panel = gtk_stack_get_child_by_name (self->panels, name);
  if (panel != NULL) {
    gtk_stack_set_visible_child (self->panels, panel);
    gtk_stack_set_visible_child_name (self->tools, name);
  }
  show_panels (self, panel != NULL);
  if (DIO_IS_BROWSER (panel))
    dio_browser_focus_search (DIO_BROWSER (panel));
}

void dio_workspace_focus_viewport (DioWorkspace *self) {
  gtk_widget_grab_focus (adw_bin_get_child (self->viewport));
}

static void dio_workspace_dispose (GObject *object) {
  DioWorkspace *self = DIO_WORKSPACE (object);
  G_OBJECT_CLASS (dio_workspace_parent_class)->dispose (object);
  g_clear_object (&self->session);
}

static void dio_workspace_class_init (DioWorkspaceClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dio_workspace_dispose;
  gtk_widget_class_install_action (widget_class, "workspace.cancel-picking", NULL, cancel_picking);
  g_type_ensure (DIO_TYPE_LOAD_PROGRESS);
  gtk_widget_class_set_template_from_resource (widget_class, DIO_RESOURCE ("app/workspace.ui"));
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, outer);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, left);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, inner);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, middle);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, resources);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, tree);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, viewport);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, inspector);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, panels);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, tools);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, bar);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, tabs);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, picking_banner);
  gtk_widget_class_bind_template_child (widget_class, DioWorkspace, toasts);
}

static void dio_workspace_init (DioWorkspace *self) {
  gtk_widget_init_template (GTK_WIDGET (self));
  dio_paned_frame (ADW_BIN (self));
  dio_panel_bar_arrange (self->bar);
  dio_paned_keep_size (self->outer);
  dio_paned_keep_size (self->inner);
  dio_paned_keep_size (self->middle);
  gtk_paned_set_position (self->outer, g_settings_get_int (dio_get_settings (), "sidebar-width"));
  gtk_paned_set_position (self->left, g_settings_get_int (dio_get_settings (), "tree-height"));
  restore_end_size (self->inner, "inspector-width");
}

/* Both return its tab. */
static GtkWidget *add_page (DioWorkspace *self, const char *name, const char *title,
                            GtkWidget *page, GtkWidget *tools) {
  gtk_stack_add_named (self->panels, page, name);
  gtk_stack_add_named (self->tools, tools, name);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  dio_box_add (
      box, g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  GtkWidget *tab =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "child", box, "has-frame", FALSE, "action-target",
                    g_variant_new_string (name), "action-name", "win.panel", NULL);
  dio_set_accessible_name (tab, title);
  return dio_box_add (self->tabs, tab);
}

static GtkWidget *add_panel (DioWorkspace *self, const char *name, const char *title, GType type) {
  GtkWidget *panel = g_object_new (type, "session", self->session, NULL);
  return add_page (self, name, title, panel, dio_list_panel_get_tools (panel));
}

static void import_as_resources (DioWorkspace *self, const GSList *files) {
  dio_import_files (self->session, GTK_WIDGET (self), files,
                    dio_import_order_for (dio_destination_in_group (NULL)));
}

static GtkLabel *add_count (GtkWidget *tab, const char *css_class) {
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "valign", GTK_ALIGN_CENTER,
                                   "css-classes", DIO_NAMES ("count", css_class), NULL);
  return GTK_LABEL (dio_box_add (gtk_button_get_child (GTK_BUTTON (tab)), label));
}

static void follow (DioWorkspace *self, const char *signal, GCallback handler) {
  g_signal_connect_object (self->session, signal, handler, self, G_CONNECT_SWAPPED);
}

DioWorkspace *dio_workspace_new (DioSession *session) {
  DioWorkspace *self = g_object_new (DIO_TYPE_WORKSPACE, NULL);
  self->session = g_object_ref (session);

  adw_bin_set_child (self->tree, dio_live_switch_new (session, dio_tree_panel_new));
  adw_bin_set_child (self->resources, dio_live_switch_new (session, dio_resource_panel_new));
  GtkWidget *viewport = dio_viewport_new (session);
  adw_bin_set_child (self->viewport, viewport);
  adw_bin_set_child (self->inspector, dio_live_switch_new (session, dio_inspector_new));

  self->conflicts_tab = add_panel (self, "conflicts", _ ("Conflicts"), DIO_TYPE_CONFLICTS_PANEL);
  gtk_widget_set_visible (self->conflicts_tab, FALSE);
  self->conflicts = add_count (self->conflicts_tab, "errors");
  self->problems_tab = add_panel (self, "problems", _ ("Problems"), DIO_TYPE_PROBLEMS_PANEL);
  self->errors = add_count (self->problems_tab, "errors");
  self->warnings = add_count (self->problems_tab, "warnings");
  add_panel (self, "overrides", _ ("Overrides"), DIO_TYPE_OVERRIDES_PANEL);
  add_panel (self, "history", _ ("History"), DIO_TYPE_HISTORY_PANEL);
  self->log_count = add_count (add_panel (self, "log", _ ("Log"), DIO_TYPE_LOG_PANEL), "warnings");
  add_panel (self, "timing", _ ("Timing"), DIO_TYPE_TIMING_PANEL);
  GtkWidget *monitor_tab = add_panel (self, "monitor", _ ("Monitor"), DIO_TYPE_MONITOR_PANEL);
  dio_monitor_panel_set_tab (
      DIO_MONITOR_PANEL (gtk_stack_get_child_by_name (self->panels, "monitor")), monitor_tab,
      add_count (monitor_tab, "ports"));
  GtkWidget *board = dio_parameters_panel_new (session);
  GtkWidget *no_tools = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  dio_parameters_panel_set_tab (board, session,
                                add_page (self, "parameters", _ ("Parameters"), board, no_tools));
  DioBrowser *browser = dio_browser_new (session);
  add_page (self, "assets", _ ("Assets"), GTK_WIDGET (browser), dio_browser_get_tools (browser));
  follow (self, "files-dropped", G_CALLBACK (import_as_resources));
  add_page (self, "timeline", _ ("Timeline"), dio_timeline_panel_new (session), adw_bin_new ());
  GtkWidget *passes_tab = add_panel (self, "passes", _ ("Passes"), DIO_TYPE_PASSES_PANEL);
  dio_passes_panel_attach (DIO_PASSES_PANEL (gtk_stack_get_child_by_name (self->panels, "passes")),
                           dio_viewport_get_area (DIO_VIEWPORT (viewport)), passes_tab);
  follow (self, "log-changed", G_CALLBACK (count_messages));
  GtkWidget *learn_banner = dio_learn_banner_new (session);
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (self->picking_banner)),
                           learn_banner);
  keep_toasts_off (self, learn_banner);
  keep_toasts_off (self, self->picking_banner);
  keep_toasts_off (self, dio_viewport_get_curve_bar (DIO_VIEWPORT (viewport)));
  follow (self, "message", G_CALLBACK (show_message));
  follow (self, "offer", G_CALLBACK (show_offer));
  follow (self, "selection-changed", G_CALLBACK (withdraw_offer));
  follow (self, "problems-changed", G_CALLBACK (count_problems));
  follow (self, "picking-changed", G_CALLBACK (show_picking));
  count_problems (self);
  return self;
}
