#include "outline/list-panel.h"

#include "widgets/array-model.h"
#include "widgets/list-view.h"
#include "widgets/widgets.h"

#define END_SLACK 4 /* Pixels. */

enum {
  PROP_SESSION = 1,
  PROP_TOOLS
};

typedef struct {
  DioSession *session;
  DioArrayModel *model;
  GtkWidget *list, *placeholder, *tools;
  GPtrArray *spare; /* The widgets of rows that left. Using one again costs less than a new one. */
  gboolean stale, unfinished, follows_end, has_new_filter;
  guint reload_source, scroll_target;
} DioListPanelPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE (DioListPanel, dio_list_panel, ADW_TYPE_BIN)

#define PRIVATE(self) ((DioListPanelPrivate *) dio_list_panel_get_instance_private (self))

static void fill (DioListPanel *self, GtkListItem *item) {
  gconstpointer row = dio_array_item_get (gtk_list_item_get_item (item));
  if (PRIVATE (self)->stale || row == NULL)
    return;
  GtkWidget *view = gtk_list_item_get_child (item);
  g_autofree char *name = DIO_LIST_PANEL_GET_CLASS (self)->fill_view (
      self, view, row, gtk_list_item_get_position (item));
  dio_set_accessible_name (gtk_widget_get_parent (view), name);
}

static void on_setup (DioListPanel *self, GtkListItem *item) {
  GPtrArray *spare = PRIVATE (self)->spare;
  g_autoptr (GtkWidget) view =
      spare->len > 0 ? g_ptr_array_steal_index (spare, spare->len - 1)
                     : g_object_ref_sink (DIO_LIST_PANEL_GET_CLASS (self)->new_view ());
  gtk_list_item_set_child (item, view);
}

static void on_teardown (DioListPanel *self, GtkListItem *item) {
  if (gtk_list_item_get_child (item) != NULL)
    g_ptr_array_add (PRIVATE (self)->spare, g_object_ref (gtk_list_item_get_child (item)));
  gtk_list_item_set_child (item, NULL);
}

static void on_activate (DioListPanel *self, guint position) {
  if (!PRIVATE (self)->stale)
    DIO_LIST_PANEL_GET_CLASS (self)->activate_row (self, PRIVATE (self)->session, position);
}

/* Rows that stay are filled again, since they may look different or stand elsewhere. */
static void reload (DioListPanel *self) {
  DioListPanelPrivate *priv = PRIVATE (self);
  priv->scroll_target = priv->has_new_filter ? 0 : GTK_INVALID_LIST_POSITION;
  priv->follows_end = priv->unfinished = FALSE;
  g_autoptr (GPtrArray) rows = DIO_LIST_PANEL_GET_CLASS (self)->reload (self, priv->session);
  if (rows != NULL)
    dio_array_model_set (priv->model, rows, DIO_LIST_PANEL_GET_CLASS (self)->is_same);
  g_autoptr (GList) items =
      priv->stale || !priv->unfinished ? dio_list_get_bound_items (priv->list) : NULL;
  priv->stale = FALSE;
  priv->has_new_filter &= priv->unfinished;
  for (const GList *link = items; link != NULL; link = link->next)
    fill (self, link->data);
  const guint length = g_list_model_get_n_items (G_LIST_MODEL (priv->model));
  gtk_widget_set_visible (priv->placeholder, length == 0);
  dio_list_scroll_to (priv->list,
                      priv->follows_end && length > 0 ? length - 1 : priv->scroll_target);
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

void dio_list_panel_refilter (DioListPanel *self) {
  PRIVATE (self)->has_new_filter = TRUE;
  dio_list_panel_invalidate (self);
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
  if (id == PROP_TOOLS) {
    g_set_object (&PRIVATE (self)->tools, g_value_get_object (value));
    return;
  }
  PRIVATE (self)->session = g_value_dup_object (value);
  g_signal_connect_object (PRIVATE (self)->session, DIO_LIST_PANEL_GET_CLASS (self)->signal,
                           G_CALLBACK (dio_list_panel_invalidate), self, G_CONNECT_SWAPPED);
}

static void dio_list_panel_finalize (GObject *object) {
  DioListPanelPrivate *priv = PRIVATE (DIO_LIST_PANEL (object));
  g_clear_handle_id (&priv->reload_source, g_source_remove);
  g_ptr_array_unref (priv->spare);
  g_object_unref (priv->tools);
  g_object_unref (priv->model);
  g_object_unref (priv->session);
  G_OBJECT_CLASS (dio_list_panel_parent_class)->finalize (object);
}

static void dio_list_panel_class_init (DioListPanelClass *klass) {
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  object_class->set_property = dio_list_panel_set_property;
  object_class->finalize = dio_list_panel_finalize;
  widget_class->map = dio_list_panel_map;
  g_object_class_install_property (
      object_class, PROP_SESSION,
      g_param_spec_object ("session", NULL, NULL, DIO_TYPE_SESSION,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS));
  g_object_class_install_property (object_class, PROP_TOOLS,
                                   g_param_spec_object ("tools", NULL, NULL, GTK_TYPE_BOX,
                                                        G_PARAM_WRITABLE | G_PARAM_STATIC_STRINGS));
  klass->is_same = g_direct_equal;
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               DIO_RESOURCE ("outline/list-panel.ui"));
  gtk_widget_class_bind_template_child_private (widget_class, DioListPanel, list);
  gtk_widget_class_bind_template_child_private (widget_class, DioListPanel, placeholder);
  gtk_widget_class_bind_template_callback (widget_class, on_activate);
}

static void dio_list_panel_init (DioListPanel *self) {
  DioListPanelPrivate *priv = PRIVATE (self);
  gtk_widget_init_template (GTK_WIDGET (self));
  priv->stale = TRUE;
  priv->spare = g_ptr_array_new_with_free_func (g_object_unref);
  priv->model = g_object_new (DIO_TYPE_ARRAY_MODEL, NULL);
  priv->tools = g_object_ref_sink (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6));

  g_autoptr (GtkListItemFactory) factory = gtk_signal_list_item_factory_new ();
  g_signal_connect_object (factory, "setup", G_CALLBACK (on_setup), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "bind", G_CALLBACK (fill), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (factory, "teardown", G_CALLBACK (on_teardown), self, G_CONNECT_SWAPPED);
  g_autoptr (GtkNoSelection) rows =
      gtk_no_selection_new (G_LIST_MODEL (g_object_ref (priv->model)));
  gtk_list_view_set_factory (GTK_LIST_VIEW (priv->list), factory);
  dio_list_set_model (priv->list, GTK_SELECTION_MODEL (rows));
}

DioSession *dio_list_panel_get_session (gpointer self) {
  return PRIVATE (self)->session;
}

gpointer dio_list_panel_get_row (gpointer self, guint position) {
  return dio_array_model_get (PRIVATE (self)->model, position);
}

GtkWidget *dio_list_panel_get_tools (gpointer self) {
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
