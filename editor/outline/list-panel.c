#include "outline/list-panel.h"

#include "widgets/widgets.h"

#define END_SLACK 4 /* Pixels. */

/* A model that only has a length: rows are filled by their position. */
#define DIO_TYPE_BLANK_MODEL (dio_blank_model_get_type ())
G_DECLARE_FINAL_TYPE (DioBlankModel, dio_blank_model, DIO, BLANK_MODEL, GObject)

struct _DioBlankModel {
  GObject parent_instance;
  guint length;
};

static GType get_item_type (GListModel *model) {
  return G_TYPE_OBJECT;
}

static guint get_n_items (GListModel *model) {
  return DIO_BLANK_MODEL (model)->length;
}

static gpointer get_item (GListModel *model, guint position) {
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void init_list_model (GListModelInterface *interface) {
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (DioBlankModel, dio_blank_model, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

static void dio_blank_model_class_init (DioBlankModelClass *klass) {
}

static void dio_blank_model_init (DioBlankModel *self) {
}

typedef struct {
  DioSession *session;
  DioBlankModel *model;
  GtkWidget *list, *placeholder;
  GtkBox *tools;
  GHashTable *bound; /* The GtkListItems that show a row. */
  gboolean stale, unfinished, follows_end;
  guint reload_source, scroll_target;
} DioListPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DioListPanel, dio_list_panel, ADW_TYPE_BIN)

#define PRIVATE(self) ((DioListPanelPrivate *) dio_list_panel_get_instance_private (self))

static void fill (DioListPanel *self, GtkListItem *item) {
  const guint position = gtk_list_item_get_position (item);
  if (PRIVATE (self)->stale || position >= PRIVATE (self)->model->length)
    return;
  GtkWidget *row = gtk_list_item_get_child (item);
  g_autofree char *name = DIO_LIST_PANEL_GET_CLASS (self)->fill_row (
      self, g_object_get_data (G_OBJECT (row), "widgets"), position);
  dio_set_accessible_name (gtk_widget_get_parent (row), name);
}

static void on_setup (DioListPanel *self, GtkListItem *item) {
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 9);
  g_object_set_data_full (G_OBJECT (row), "widgets",
                          DIO_LIST_PANEL_GET_CLASS (self)->build_row (self, GTK_BOX (row)), g_free);
  gtk_list_item_set_child (item, row);
}

static void on_bind (DioListPanel *self, GtkListItem *item) {
  g_hash_table_add (PRIVATE (self)->bound, item);
  fill (self, item);
}

static void on_unbind (DioListPanel *self, GtkListItem *item) {
  g_hash_table_remove (PRIVATE (self)->bound, item);
}

static void on_activate (DioListPanel *self, guint position) {
  if (!PRIVATE (self)->stale)
    DIO_LIST_PANEL_GET_CLASS (self)->activate_row (self, position);
}

/* A list cannot scroll before it has a size. */
static gboolean scroll_to_target (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  const DioListPanelPrivate *priv = PRIVATE (DIO_LIST_PANEL (widget));
  if (priv->scroll_target >= priv->model->length || !gtk_widget_get_mapped (widget))
    return G_SOURCE_REMOVE;
  if (gtk_widget_get_height (priv->list) == 0)
    return G_SOURCE_CONTINUE;
  gtk_widget_activate_action (priv->list, "list.scroll-to-item", "u", priv->scroll_target);
  return G_SOURCE_REMOVE;
}

/* Rows that stay are filled again in place, which keeps the scroll position and the focus. */
static void reload (DioListPanel *self) {
  DioListPanelPrivate *priv = PRIVATE (self);
  priv->scroll_target = GTK_INVALID_LIST_POSITION;
  priv->follows_end = priv->unfinished = FALSE;
  const gboolean was_stale = priv->stale;
  const guint before = priv->model->length;
  const guint after = DIO_LIST_PANEL_GET_CLASS (self)->reload (self);
  const guint common = MIN (before, after);
  priv->model->length = after;
  if (priv->follows_end && after > 0)
    priv->scroll_target = after - 1;
  if (before != after)
    g_list_model_items_changed (G_LIST_MODEL (priv->model), common, before - common,
                                after - common);
  priv->stale = FALSE;
  GHashTableIter iter;
  gpointer item;
  g_hash_table_iter_init (&iter, priv->bound);
  while ((was_stale || !priv->unfinished) && g_hash_table_iter_next (&iter, &item, NULL))
    fill (self, item);
  gtk_widget_set_visible (priv->placeholder, after == 0);
  if (scroll_to_target (GTK_WIDGET (self), NULL, NULL) == G_SOURCE_CONTINUE)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), scroll_to_target, NULL, NULL);
}

static gboolean on_idle (gpointer user_data) {
  DioListPanel *self = user_data;
  DioListPanelPrivate *priv = PRIVATE (self);
  priv->reload_source = 0;
  /* The end of a drag invalidates again. */
  if (gtk_widget_get_mapped (GTK_WIDGET (self)) &&
      !dio_document_is_in_gesture (dio_session_get_document (priv->session)))
    reload (self);
  return G_SOURCE_REMOVE;
}

static void queue_reload (DioListPanel *self, int priority) {
  DioListPanelPrivate *priv = PRIVATE (self);
  g_clear_handle_id (&priv->reload_source, g_source_remove);
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    priv->reload_source = g_idle_add_full (priority, on_idle, self, NULL);
}

void dio_list_panel_invalidate (DioListPanel *self) {
  PRIVATE (self)->stale = TRUE;
  queue_reload (self, G_PRIORITY_HIGH);
}

void dio_list_panel_continue (DioListPanel *self) {
  PRIVATE (self)->unfinished = TRUE;
  queue_reload (self, G_PRIORITY_DEFAULT_IDLE);
}

static void dio_list_panel_map (GtkWidget *widget) {
  DioListPanel *self = DIO_LIST_PANEL (widget);
  GTK_WIDGET_CLASS (dio_list_panel_parent_class)->map (widget);
  if (PRIVATE (self)->stale || PRIVATE (self)->unfinished)
    dio_list_panel_invalidate (self);
}

static void dio_list_panel_set_property (GObject *object, guint id, const GValue *value,
                                         GParamSpec *spec) {
  DioListPanel *self = DIO_LIST_PANEL (object);
  PRIVATE (self)->session = g_value_dup_object (value);
  g_signal_connect_object (PRIVATE (self)->session, DIO_LIST_PANEL_GET_CLASS (self)->signal,
                           G_CALLBACK (dio_list_panel_invalidate), self, G_CONNECT_SWAPPED);
}

static void dio_list_panel_finalize (GObject *object) {
  DioListPanelPrivate *priv = PRIVATE (DIO_LIST_PANEL (object));
  g_clear_handle_id (&priv->reload_source, g_source_remove);
  g_hash_table_unref (priv->bound);
  g_object_unref (priv->tools);
  g_object_unref (priv->model);
  g_object_unref (priv->session);
  G_OBJECT_CLASS (dio_list_panel_parent_class)->finalize (object);
}

static void dio_list_panel_class_init (DioListPanelClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  object_class->set_property = dio_list_panel_set_property;
  object_class->finalize = dio_list_panel_finalize;
  GTK_WIDGET_CLASS (klass)->map = dio_list_panel_map;
  g_object_class_install_property (
      object_class, 1,
      g_param_spec_object ("session", NULL, NULL, DIO_TYPE_SESSION,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
}

static void dio_list_panel_init (DioListPanel *self) {
  DioListPanelPrivate *priv = PRIVATE (self);
  priv->stale = TRUE;
  priv->bound = g_hash_table_new (NULL, NULL);
  priv->model = g_object_new (DIO_TYPE_BLANK_MODEL, NULL);
  priv->tools = GTK_BOX (g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6)));

  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (on_bind), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "unbind", G_CALLBACK (on_unbind), self, G_CONNECT_SWAPPED);
  GtkNoSelection *rows = gtk_no_selection_new (G_LIST_MODEL (g_object_ref (priv->model)));
  priv->list = gtk_list_view_new (GTK_SELECTION_MODEL (rows), factory);
  gtk_list_view_set_single_click_activate (GTK_LIST_VIEW (priv->list), TRUE);
  gtk_accessible_update_relation (GTK_ACCESSIBLE (priv->list), GTK_ACCESSIBLE_RELATION_LABELLED_BY,
                                  self, NULL, -1);
  g_signal_connect_swapped (priv->list, "activate", G_CALLBACK (on_activate), self);

  GtkWidget *scrolled = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", priv->list,
                                      "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  priv->placeholder = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER,
                                    "visible", FALSE, "css-classes", DIO_NAMES ("dim-label"), NULL);
  GtkWidget *overlay = g_object_new (GTK_TYPE_OVERLAY, "child", scrolled, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), priv->placeholder);
  adw_bin_set_child (ADW_BIN (self), overlay);
  gtk_widget_add_css_class (GTK_WIDGET (self), "list-panel");
}

DioSession *dio_list_panel_get_session (DioListPanel *self) {
  return PRIVATE (self)->session;
}

GtkBox *dio_list_panel_get_tools (DioListPanel *self) {
  return PRIVATE (self)->tools;
}

void dio_list_panel_set_placeholder (DioListPanel *self, const char *text) {
  gtk_label_set_text (GTK_LABEL (PRIVATE (self)->placeholder), text);
}

void dio_list_panel_scroll_to (DioListPanel *self, guint position) {
  PRIVATE (self)->scroll_target = position;
}

void dio_list_panel_follow_end (DioListPanel *self) {
  GtkAdjustment *place = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (PRIVATE (self)->list));
  PRIVATE (self)->follows_end =
      gtk_adjustment_get_value (place) + gtk_adjustment_get_page_size (place) >=
      gtk_adjustment_get_upper (place) - END_SLACK;
}

void dio_list_panel_aim (GtkWidget *button, const char *action, guint position) {
  gtk_actionable_set_action_target (GTK_ACTIONABLE (button), "u", position);
  gtk_actionable_set_action_name (GTK_ACTIONABLE (button), action);
}
