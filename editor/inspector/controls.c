#include "inspector/controls.h"

#include "widgets/popups.h"

gboolean dio_widget_contains_focus (GtkWidget *widget) {
  GtkRoot *root = gtk_widget_get_root (widget);
  GtkWidget *focus = root != NULL ? gtk_root_get_focus (root) : NULL;
  return focus != NULL && (focus == widget || gtk_widget_is_ancestor (focus, widget));
}

void dio_box_clear (GtkWidget *box) {
  for (GtkWidget *child; (child = gtk_widget_get_first_child (box)) != NULL;)
    gtk_box_remove (GTK_BOX (box), child);
}

GtkWidget *dio_icon_button_new (const char *icon, const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  g_autofree char *label = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  return dio_widget_with_class (dio_flat_button_new (icon, label), "small");
}

GtkWidget *dio_choice_button_new (const char *label, GtkWidget *content) {
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);
  dio_box_add (box, content);
  dio_box_add (box,
               dio_widget_with_class (gtk_image_new_from_icon_name ("pan-down-symbolic"), "arrow"));
  GtkWidget *button = g_object_new (GTK_TYPE_BUTTON, "child", box, "hexpand", TRUE, NULL);
  dio_set_accessible_name (button, label);
  return dio_widget_with_class (button, "choice");
}

void dio_popover_show (GtkWidget *popover, GtkWidget *anchor) {
  /* The inspector lies at the window's edge, and popovers stay inside that where they can. */
  GtkWidget *window = GTK_WIDGET (gtk_widget_get_root (anchor));
  graphene_rect_t bounds;
  if (gtk_widget_compute_bounds (anchor, window, &bounds)) {
    if (bounds.origin.y > (float) gtk_widget_get_height (window) / 2)
      gtk_popover_set_position (GTK_POPOVER (popover), GTK_POS_TOP);
    gtk_widget_set_halign (popover, GTK_ALIGN_END);
  }
  gtk_popover_set_has_arrow (GTK_POPOVER (popover), FALSE);
  dio_popover_show_once (popover, anchor);
}

void dio_menu_show (GMenu *menu, GtkWidget *anchor) {
  dio_popover_show (gtk_popover_menu_new_from_model (G_MENU_MODEL (menu)), anchor);
}

gpointer dio_drop_peek (GdkDrop *drop, GType type) {
  GdkDrag *drag = gdk_drop_get_drag (drop);
  g_auto (GValue) value = G_VALUE_INIT;
  g_value_init (&value, type);
  if (drag == NULL || !gdk_content_provider_get_value (gdk_drag_get_content (drag), &value, NULL))
    return NULL;
  return g_value_get_object (&value);
}

static GtkWidget *controlled_by (gpointer controller) {
  return gtk_event_controller_get_widget (controller);
}

static GdkContentProvider *prepare_reorder (GtkDragSource *source, double x, double y,
                                            GtkWidget *widget) {
  g_autoptr (GdkPaintable) live = gtk_widget_paintable_new (controlled_by (source));
  g_autoptr (GdkPaintable) picture = gdk_paintable_get_current_image (live);
  gtk_drag_source_set_icon (source, picture, (int) x, (int) y);

  GObject *extra = g_object_get_data (G_OBJECT (source), "extra");
  GdkContentProvider *parts[2] = { gdk_content_provider_new_typed (G_OBJECT_TYPE (widget),
                                                                   widget) };
  if (extra == NULL)
    return parts[0];
  parts[1] = gdk_content_provider_new_typed (G_OBJECT_TYPE (extra), extra);
  return gdk_content_provider_new_union (parts, 2);
}

static gboolean accept_sibling (GtkDropTarget *target, GdkDrop *drop) {
  GtkWidget *widget = controlled_by (target);
  GtkWidget *dragged = dio_drop_peek (drop, G_OBJECT_TYPE (widget));
  return dragged != NULL && dragged != widget &&
         gtk_widget_get_parent (dragged) == gtk_widget_get_parent (widget);
}

static gboolean drop_sibling (GtkDropTarget *target, const GValue *value, double x, double y,
                              gpointer func) {
  ((DioReorderFunc) func) (g_value_get_object (value), controlled_by (target));
  return TRUE;
}

void dio_widget_make_reorderable (GtkWidget *widget, GtkWidget *handle, GObject *extra,
                                  DioReorderFunc func) {
  GtkDragSource *source = gtk_drag_source_new ();
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (source), GTK_PHASE_CAPTURE);
  if (extra != NULL)
    g_object_set_data_full (G_OBJECT (source), "extra", g_object_ref (extra), g_object_unref);
  g_signal_connect (source, "prepare", G_CALLBACK (prepare_reorder), widget);
  gtk_widget_add_controller (handle, GTK_EVENT_CONTROLLER (source));

  GtkDropTarget *target = gtk_drop_target_new (G_OBJECT_TYPE (widget), GDK_ACTION_COPY);
  g_signal_connect (target, "accept", G_CALLBACK (accept_sibling), NULL);
  g_signal_connect (target, "drop", G_CALLBACK (drop_sibling), (gpointer) func);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (target));
}
