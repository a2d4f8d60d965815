/* The search field in an outline's header. */
#include "outline/outline-private.h"

#include "widgets/list-view.h"

#include <math.h>
#include <string.h>

/* Also for the row at which Tab enters the list, which a list view remembers by its position. */
static void go_back_to_top (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  dio_list_scroll_to (priv->list, GTK_INVALID_LIST_POSITION);
  gtk_adjustment_set_value (dio_outline_get_adjustment (self), 0);
  GtkWidget *first = g_hash_table_lookup (priv->views, dio_outline_model_get_row (priv->model, 0));
  if (first != NULL && gtk_widget_get_focus_child (priv->list) == NULL) {
    gtk_widget_set_focus_child (priv->list, gtk_widget_get_parent (first));
    gtk_widget_set_focus_child (priv->list, NULL);
  }
}

static void apply_search (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  g_autoptr (DioSearch) before = priv->search;
  priv->search = dio_search_new (gtk_editable_get_text (GTK_EDITABLE (priv->search_entry)));
  if (dio_search_equal (before, priv->search))
    return;
  if (DIO_OUTLINE_GET_CLASS (self)->search_changed != NULL)
    DIO_OUTLINE_GET_CLASS (self)->search_changed (self);
  guint focus = dio_outline_begin_change (self);
  go_back_to_top (self);
  dio_outline_model_set_searching (priv->model, priv->search != NULL);
  dio_outline_end_change (self, focus);
  if (priv->search == NULL)
    dio_outline_show_selection (self);
  else if (dio_outline_model_get_row (priv->model, 0) != NULL)
    dio_outline_show_row (self, dio_outline_model_get_row (priv->model, 0), FALSE);
}

/* The first that is wholly in view, or NULL. */
static DioOutlineRow *get_top_row (DioOutline *self) {
  DioOutlineModel *model = dio_outline_get_private (self)->model;
  GtkAdjustment *adjustment = dio_outline_get_adjustment (self);
  const double share =
      gtk_adjustment_get_value (adjustment) / MAX (gtk_adjustment_get_upper (adjustment), 1);
  return dio_outline_model_get_row (
      model, (guint) ceil (share * g_list_model_get_n_items (G_LIST_MODEL (model))));
}

static void search_toggled_cb (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  gboolean on = gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (priv->search_button));
  gtk_stack_set_visible_child (GTK_STACK (priv->heading), on ? priv->search_entry : priv->title);
  if (on) {
    gtk_widget_grab_focus (priv->search_entry);
    return;
  }
  gtk_editable_set_text (GTK_EDITABLE (priv->search_entry), "");
  apply_search (self);
  dio_outline_show_selection (self);
  DioOutlineRow *row =
      dio_outline_model_get_row (priv->model, dio_list_get_scroll_target (priv->list));
  if (row == NULL)
    row = get_top_row (self);
  if (row != NULL)
    dio_outline_show_row (self, row, TRUE);
}

static void stop_search (DioOutline *self) {
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (dio_outline_get_private (self)->search_button),
                                FALSE);
}

/* Rows that only lead to a match come before it. */
static void go_to_first_match (DioOutline *self) {
  DioOutlineModel *model = dio_outline_get_private (self)->model;
  apply_search (self);
  DioOutlineRow *row = dio_outline_model_get_row (model, 0);
  while (row != NULL && row->children != NULL && row->children->len > 0 &&
         (row->key.object == NULL || !dio_outline_finds (self, row->key.object)))
    row = row->children->pdata[0];
  if (row != NULL)
    dio_outline_go_to (self, row);
}

static gboolean search_key_cb (DioOutline *self, guint key) {
  if (key == GDK_KEY_Down)
    go_to_first_match (self);
  return key == GDK_KEY_Down;
}

static void find_cb (GtkWidget *widget, const char *name, GVariant *parameter) {
  DioOutlinePrivate *priv = dio_outline_get_private (DIO_OUTLINE (widget));
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (priv->search_button), TRUE);
  gtk_widget_grab_focus (priv->search_entry);
  gtk_editable_select_region (GTK_EDITABLE (priv->search_entry), 0, -1);
}

const DioSearch *dio_outline_get_search (DioOutline *self) {
  return dio_outline_get_private (self)->search;
}

gboolean dio_outline_finds (DioOutline *self, const DioObject *object) {
  const DioSearch *search = dio_outline_get_search (self);
  const char *type_name = dio_object_get_type_name (object);
  /* Nearly every type begins with "nap::" and every entity has the same, which would make most of
   * the alphabet match. So those count only for a search that is plainly for a type. */
  if (!dio_search_has (search, "::")) {
    const char *colons = strstr (type_name, "::");
    type_name = dio_object_get_role (object) == DIO_ROLE_ENTITY ? ""
                : colons != NULL                                ? colons + 2
                                                                : type_name;
  }
  return dio_search_matches (search, DIO_NAMES (dio_template_get_name (object),
                                                dio_object_get_id (dio_template_get_named (object)),
                                                type_name));
}

void dio_outline_class_add_search (GtkWidgetClass *widget_class) {
  gtk_widget_class_install_action (widget_class, "outline.find", NULL, find_cb);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_f, GDK_CONTROL_MASK, "outline.find",
                                       NULL);
  gtk_widget_class_bind_template_callback (widget_class, apply_search);
  gtk_widget_class_bind_template_callback (widget_class, stop_search);
  gtk_widget_class_bind_template_callback (widget_class, go_to_first_match);
  gtk_widget_class_bind_template_callback (widget_class, search_key_cb);
  gtk_widget_class_bind_template_callback (widget_class, search_toggled_cb);
}
