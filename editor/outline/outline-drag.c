/* Dragging rows out of an outline, and dropping things on and between them. */
#include "outline/outline-private.h"

#include "commands/importing.h"
#include "libraries/models-internal.h"
#include "widgets/icons.h"

#include <glib/gi18n.h>

#define EDGE_SHARE 0.25 /* Of a row's height, at each end, that means "beside". */
#define TICK_MS 40
#define TICKS_TO_EXPAND 18
#define SCROLL_MARGIN 20.0

/* A drag carries one item, for a link. Where that is selected, the whole selection comes along. */
#define DRAGGED_ITEMS_KEY "dio-dragged-items"

typedef struct {
  DioOutline *outline;
  GtkDropTarget *target;
  GtkWidget *indicator;   /* Drawn over the list. */
  DioOutlineRow *hovered; /* Referenced. */
  guint timer, hover_ticks;
  double x, y;
  gboolean of_files; /* Their names may arrive only with the drop, so all count alike until then. */
} Drop;

typedef struct {
  DioDestination destination;
  DioOutlineRow *row; /* What the indicator marks; the root for the whole list. */
  DioDropZone zone;
} Plan;

static GtkWidget *new_drag_icon (DioRowView *view, guint count) {
  g_autofree char *several = g_strdup_printf (ngettext ("%u Item", "%u Items", count), count);
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  gtk_widget_add_css_class (box, "outline-drag");
  gtk_box_append (GTK_BOX (box), gtk_image_new_from_icon_name (dio_icon_for_object (
                                     dio_row_view_get_row (view)->key.object)));
  gtk_box_append (GTK_BOX (box),
                  gtk_label_new (count > 1 ? several : dio_row_view_get_text (view)));
  return box;
}

static GdkContentProvider *prepare_cb (DioOutline *self, double x, double y,
                                       GtkDragSource *source) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioRowView *view = dio_outline_pick_view (self, x, y);
  const DioRowKey *key = view != NULL ? &dio_row_view_get_row (view)->key : NULL;
  if (key == NULL || key->object == NULL || key->kind == DIO_ROW_MISSING ||
      dio_row_view_is_renaming (view))
    return NULL;

  /* A model is dragged as its template. */
  DioObject *root = dio_object_get_model_root (key->object);
  const DioRowKey whole = root != NULL ? dio_row_key_for_object (root, (DioEntity){ 0 }) : *key;
  key = &whole;
  GPtrArray *items = g_ptr_array_new_with_free_func (g_object_unref);
  if (dio_outline_selection_contains (priv->selection, key))
    g_ptr_array_extend (items, (GPtrArray *) dio_session_get_selection (priv->session),
                        (GCopyFunc) (GCallback) g_object_ref, NULL);
  else
    g_ptr_array_add (items, dio_row_key_to_item (key, priv->session));
  g_autoptr (DioItem) item = dio_row_key_to_item (key, priv->session);
  g_object_set_data_full (G_OBJECT (item), DRAGGED_ITEMS_KEY, items,
                          (GDestroyNotify) g_ptr_array_unref);
  g_object_set_data_full (G_OBJECT (source), "icon",
                          g_object_ref_sink (new_drag_icon (view, items->len)), g_object_unref);
  return gdk_content_provider_new_typed (DIO_TYPE_ITEM, item);
}

static void drag_begin_cb (GtkDragSource *source, GdkDrag *drag) {
  gtk_drag_icon_set_child (GTK_DRAG_ICON (gtk_drag_icon_get_for_drag (drag)),
                           g_object_get_data (G_OBJECT (source), "icon"));
  g_object_set_data (G_OBJECT (source), "icon", NULL);
  /* Beside the pointer, so that it does not cover the indicator. */
  gdk_drag_set_hotspot (drag, -14, -12);
}

/* In these two, a NULL item stands for files. */
static gboolean try_zone (DioOutline *self, DioItem *item, DioOutlineRow *row, DioDropZone zone,
                          Plan *plan) {
  /* What follows an expanded row on the screen is its first child. */
  if (zone == DIO_DROP_AFTER && row->children != NULL && row->children->len > 0)
    return try_zone (self, item, row->children->pdata[0], DIO_DROP_BEFORE, plan);
  *plan =
      (Plan){ DIO_OUTLINE_GET_CLASS (self)->find_destination (self, &row->key, zone), row, zone };
  if (item != NULL
          ? !dio_destination_takes (&plan->destination, dio_outline_get_session (self), item)
          : (plan->destination.takes & DIO_SORT_LISTED) == 0) {
    dio_destination_clear (&plan->destination);
    return FALSE;
  }
  /* A group has no order to choose, so the group itself is marked. */
  if (plan->destination.takes == DIO_SORT_RESOURCE) {
    plan->zone = DIO_DROP_INTO;
    while (plan->row->parent != NULL &&
           (plan->destination.group == NULL || plan->row->key.object != plan->destination.group))
      plan->row = plan->row->parent;
  }
  return TRUE;
}

/* The part of the row under the pointer comes first; where that takes nothing, the rest of the row
 * does its best. */
static gboolean make_plan (DioOutline *self, DioItem *item, double x, double y, Plan *plan) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioRowView *view = dio_outline_pick_view (self, x, y);
  graphene_rect_t bounds;
  if (view == NULL || !gtk_widget_compute_bounds (GTK_WIDGET (view), priv->list, &bounds))
    return try_zone (self, item, dio_outline_model_find (priv->model, DIO_ROOT_KEY), DIO_DROP_INTO,
                     plan);
  DioOutlineRow *row = dio_row_view_get_row (view);
  DioRowKey dragged = item != NULL ? dio_row_key_for_item (item) : *DIO_ROOT_KEY;
  if (dio_row_key_equal (&dragged, &row->key))
    return FALSE;
  double share = (y - bounds.origin.y) / bounds.size.height;
  DioDropZone side = share < 0.5 ? DIO_DROP_BEFORE : DIO_DROP_AFTER;
  gboolean at_edge = share < EDGE_SHARE || share > 1 - EDGE_SHARE;
  return try_zone (self, item, row, at_edge ? side : DIO_DROP_INTO, plan) ||
         try_zone (self, item, row, at_edge ? DIO_DROP_INTO : side, plan);
}

/* A frame around what takes the drop, or a line that begins at the depth that it would get. */
static void show_indicator (Drop *drop, const Plan *plan) {
  DioOutlinePrivate *priv = dio_outline_get_private (drop->outline);
  GtkWidget *view = g_hash_table_lookup (priv->views, plan->row);
  int list_height = gtk_widget_get_height (priv->list);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, 0, list_height);
  if (view != NULL && !gtk_widget_compute_bounds (view, priv->list, &bounds))
    return;
  gboolean line = plan->zone != DIO_DROP_INTO;
  int top = (int) bounds.origin.y + (plan->zone == DIO_DROP_AFTER ? (int) bounds.size.height : 0);
  int height = line ? 2 : (int) bounds.size.height;
  gtk_widget_set_css_classes (drop->indicator,
                              (const char *[]){ line ? "drop-line" : "drop-frame", NULL });
  gtk_widget_set_margin_start (drop->indicator,
                               line ? dio_row_view_get_indent (plan->row->depth) : 0);
  gtk_widget_set_margin_top (drop->indicator, CLAMP (top - line, 0, MAX (list_height - height, 0)));
  gtk_widget_set_size_request (drop->indicator, -1, height);
  gtk_widget_set_visible (drop->indicator, TRUE);
}

static GdkDragAction update (Drop *drop) {
  const GValue *value = gtk_drop_target_get_value (drop->target);
  DioRowView *view = dio_outline_pick_view (drop->outline, drop->x, drop->y);
  DioOutlineRow *row = view != NULL ? dio_row_view_get_row (view) : NULL;
  if (dio_outline_row_set (&drop->hovered, row))
    drop->hover_ticks = 0;
  Plan plan;
  if ((value == NULL && !drop->of_files) ||
      !make_plan (drop->outline, drop->of_files ? NULL : g_value_get_object (value), drop->x,
                  drop->y, &plan)) {
    gtk_widget_set_visible (drop->indicator, FALSE);
    return 0;
  }
  show_indicator (drop, &plan);
  dio_destination_clear (&plan.destination);
  return gtk_drop_target_get_actions (drop->target);
}

/* Scrolls near the ends of the list, and unfolds a row on which the pointer rests. */
static gboolean tick_cb (gpointer user_data) {
  Drop *drop = user_data;
  GtkWidget *list = dio_outline_get_private (drop->outline)->list;
  GtkAdjustment *adjustment = dio_outline_get_adjustment (drop->outline);
  double inside = CLAMP (drop->y, SCROLL_MARGIN, gtk_widget_get_height (list) - SCROLL_MARGIN);
  if (drop->y != inside)
    gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + drop->y - inside);
  DioOutlineRow *row = drop->hovered;
  if (++drop->hover_ticks == TICKS_TO_EXPAND && row != NULL && row->parent != NULL &&
      dio_outline_has_children (drop->outline, row))
    dio_outline_set_expanded (drop->outline, row, TRUE, FALSE);
  update (drop);
  return G_SOURCE_CONTINUE;
}

static GdkDragAction motion_cb (Drop *drop, double x, double y) {
  drop->x = x;
  drop->y = y;
  if (drop->timer == 0)
    drop->timer = g_timeout_add (TICK_MS, tick_cb, drop);
  return update (drop);
}

static void leave_cb (Drop *drop) {
  g_clear_handle_id (&drop->timer, g_source_remove);
  dio_outline_row_set (&drop->hovered, NULL);
  gtk_widget_set_visible (drop->indicator, FALSE);
}

static gboolean drop_cb (Drop *drop, const GValue *value, double x, double y) {
  DioItem *item = drop->of_files ? NULL : g_value_get_object (value);
  Plan plan;
  leave_cb (drop);
  if (!make_plan (drop->outline, item, x, y, &plan))
    return FALSE;
  if (drop->of_files)
    return dio_import_dropped (dio_outline_get_session (drop->outline), drop->target, value,
                               dio_import_order_for (plan.destination));
  const GPtrArray *dragged = g_object_get_data (G_OBJECT (item), DRAGGED_ITEMS_KEY);
  g_autoptr (GPtrArray) alone = g_ptr_array_new ();
  g_ptr_array_add (alone, item);
  dio_destination_put (&plan.destination, dio_outline_get_session (drop->outline),
                       dragged != NULL ? dragged : alone);
  dio_destination_clear (&plan.destination);
  return TRUE;
}

static void drop_free (gpointer data) {
  Drop *drop = data;
  g_clear_handle_id (&drop->timer, g_source_remove);
  dio_outline_row_set (&drop->hovered, NULL);
  g_free (drop);
}

static void add_drop_target (DioOutline *self, gboolean of_files) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  Drop *drop = g_new (Drop, 1);
  *drop = (Drop){
    .outline = self,
    .target = of_files ? gtk_drop_target_new (GDK_TYPE_FILE_LIST, GDK_ACTION_COPY)
                       : gtk_drop_target_new (DIO_TYPE_ITEM, GDK_ACTION_MOVE),
    .of_files = of_files,
    .indicator = g_object_new (ADW_TYPE_BIN, "visible", FALSE, "can-target", FALSE, "valign",
                               GTK_ALIGN_START, NULL),
  };
  gtk_overlay_add_overlay (GTK_OVERLAY (gtk_widget_get_parent (priv->scroller)), drop->indicator);
  gtk_drop_target_set_preload (drop->target, !of_files);
  g_object_set_data_full (G_OBJECT (drop->target), "drop", drop, drop_free);
  g_signal_connect_swapped (drop->target, "enter", G_CALLBACK (motion_cb), drop);
  g_signal_connect_swapped (drop->target, "motion", G_CALLBACK (motion_cb), drop);
  g_signal_connect_swapped (drop->target, "leave", G_CALLBACK (leave_cb), drop);
  g_signal_connect_swapped (drop->target, "drop", G_CALLBACK (drop_cb), drop);
  gtk_widget_add_controller (priv->list, GTK_EVENT_CONTROLLER (drop->target));
}

void dio_outline_connect_drag (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  GtkDragSource *source = gtk_drag_source_new ();
  /* Under Wayland the first target that the drag passes fixes its action, so all take this one. */
  gtk_drag_source_set_actions (source, GDK_ACTION_MOVE);
  g_signal_connect_swapped (source, "prepare", G_CALLBACK (prepare_cb), self);
  g_signal_connect (source, "drag-begin", G_CALLBACK (drag_begin_cb), NULL);
  gtk_widget_add_controller (priv->list, GTK_EVENT_CONTROLLER (source));
  add_drop_target (self, FALSE);
  add_drop_target (self, TRUE);
}
