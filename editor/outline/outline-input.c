/* Clicks and keys in an outline's list, beyond the selecting that the list view does itself. */
#include "outline/outline-private.h"

#include "commands/clipboard.h"
#include "commands/commands.h"

static void toggle_mark (DioSession *session, DioEntity entity, DioMark mark) {
  dio_session_set_mark (session, entity, mark, !(dio_session_get_marks (session, entity) & mark));
}

/* A row that does not fit unfolds instead, since something in it may. */
static void offer_pick (DioOutline *self, DioOutlineRow *row) {
  const DioRowKey *key = &row->key;
  if (key->kind != DIO_ROW_MISSING &&
      !dio_session_offer_pick (dio_outline_get_session (self), key->object, key->entity) &&
      dio_outline_has_children (self, row))
    dio_outline_set_expanded (self, row, TRUE, FALSE);
}

static void popup_menu (DioOutline *self, DioOutlineRow *row, double x, double y) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  if (row == NULL || row->key.object == NULL)
    dio_session_select (priv->session, NULL, (DioEntity){ 0 });
  else if (!dio_outline_selection_contains (priv->selection, &row->key))
    dio_outline_go_to (self, row);
  graphene_point_t point;
  if (gtk_widget_compute_point (priv->list, GTK_WIDGET (self), &GRAPHENE_POINT_INIT (x, y), &point))
    dio_commands_popup_menu (priv->session, GTK_WIDGET (self), point.x, point.y);
}

/* Returns whether that was all there is to the click. */
static gboolean click_row (DioOutline *self, DioOutlineRow *row, DioRowPart part, gboolean shift) {
  DioSession *session = dio_outline_get_session (self);
  if (row->key.kind == DIO_ROW_SECTION ||
      (part == DIO_ROW_PART_EXPANDER && dio_outline_has_children (self, row)))
    dio_outline_set_expanded (self, row, row->children == NULL, shift);
  else if (dio_session_is_picking (session))
    offer_pick (self, row);
  else if (part == DIO_ROW_PART_HIDE || part == DIO_ROW_PART_LOCK)
    toggle_mark (session, row->key.entity,
                 part == DIO_ROW_PART_HIDE ? DIO_MARK_HIDDEN : DIO_MARK_LOCKED);
  else
    return FALSE;
  return TRUE;
}

static void activate_cb (DioOutline *self, guint position) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  DioOutlineClass *klass = DIO_OUTLINE_GET_CLASS (self);
  g_autoptr (DioOutlineRow) row = NULL;
  dio_outline_row_set (&row, dio_outline_model_get_row (priv->model, position));
  if (row == NULL || click_row (self, row, DIO_ROW_PART_BODY, FALSE) ||
      (klass->activate != NULL && klass->activate (self, &row->key)))
    return;
  dio_outline_go_to (self, row);
  gtk_widget_activate_action (GTK_WIDGET (self), "edit.rename", NULL);
}

/* A row counts its own presses, and would take two for a double click even if another row was
 * clicked in between. */
static void forget_presses (DioRowView *view) {
  g_autoptr (GListModel) controllers =
      gtk_widget_observe_controllers (gtk_widget_get_parent (GTK_WIDGET (view)));
  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++) {
    g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);
    if (GTK_IS_GESTURE_CLICK (controller))
      gtk_event_controller_reset (controller);
  }
}

static void pressed_cb (DioOutline *self, int n_press, double x, double y, GtkGesture *gesture) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  GtkEventController *controller = GTK_EVENT_CONTROLLER (gesture);
  DioRowView *view = dio_outline_pick_view (self, x, y);
  DioOutlineRow *row = view != NULL ? dio_row_view_get_row (view) : NULL;
  DioRowPart part =
      view != NULL
          ? dio_row_view_get_part (view, gtk_widget_pick (priv->list, x, y, GTK_PICK_DEFAULT))
          : DIO_ROW_PART_BODY;
  GdkModifierType modifiers = gtk_event_controller_get_current_event_state (controller);
  gboolean picking = dio_session_is_picking (priv->session);
  if (part == DIO_ROW_PART_NAME_ENTRY)
    return;
  if (view != NULL && n_press == 1)
    forget_presses (view);

  if (gdk_event_triggers_context_menu (gtk_event_controller_get_current_event (controller))) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    if (!picking)
      popup_menu (self, row, x, y);
  } else if (gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture)) !=
             GDK_BUTTON_PRIMARY) {
    return;
  } else if (row != NULL && row->key.object != NULL && n_press == 2 && part == DIO_ROW_PART_BODY) {
    /* The list would activate the row too, but then take the focus back from the name's field. */
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
    if (!(modifiers & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)))
      activate_cb (self, dio_outline_row_get_list_position (row));
  } else if (row != NULL) {
    if (click_row (self, row, part, (modifiers & GDK_SHIFT_MASK) != 0))
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  } else if (!picking) {
    /* Which also finishes a name that is being typed. */
    gtk_widget_grab_focus (priv->search_button);
    dio_session_select (priv->session, NULL, (DioEntity){ 0 });
  }
}

static void go_inward (DioOutline *self, DioOutlineRow *row, gboolean deep) {
  if (!dio_outline_has_children (self, row))
    return;
  if (row->children == NULL || deep)
    dio_outline_set_expanded (self, row, TRUE, deep);
  else
    dio_outline_go_to (self, row->children->pdata[0]);
}

static void go_outward (DioOutline *self, DioOutlineRow *row, gboolean deep) {
  if (row->children != NULL && row->children->len > 0)
    dio_outline_set_expanded (self, row, FALSE, deep);
  else if (row->depth > 1)
    dio_outline_go_to (self, row->parent);
}

static void popup_menu_at_view (DioOutline *self, DioRowView *view) {
  DioOutlineRow *row = dio_row_view_get_row (view);
  graphene_rect_t bounds;
  if (gtk_widget_compute_bounds (GTK_WIDGET (view), dio_outline_get_private (self)->list, &bounds))
    popup_menu (self, row, dio_row_view_get_indent (row->depth + 2),
                bounds.origin.y + bounds.size.height);
}

static gboolean escape (DioOutline *self) {
  DioOutlinePrivate *priv = dio_outline_get_private (self);
  if (dio_session_is_picking (priv->session))
    dio_session_cancel_picking (priv->session);
  else if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (priv->search_button)))
    gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (priv->search_button), FALSE);
  else if (!dio_clipboard_cancel_cut (priv->session, GTK_WIDGET (self)))
    dio_session_select (priv->session, NULL, (DioEntity){ 0 });
  return GDK_EVENT_STOP;
}

/* Typing in the list begins a search. */
static gboolean type_to_search (DioOutline *self, guint key) {
  GtkEditable *entry = GTK_EDITABLE (dio_outline_get_private (self)->search_entry);
  gunichar character = gdk_keyval_to_unicode (key);
  if (!g_unichar_isalnum (character))
    return GDK_EVENT_PROPAGATE;
  char text[8] = "";
  g_unichar_to_utf8 (character, text);
  gtk_widget_activate_action (GTK_WIDGET (self), "outline.find", NULL);
  gtk_editable_set_text (entry, text);
  gtk_editable_set_position (entry, -1);
  return GDK_EVENT_STOP;
}

static gboolean key_pressed_cb (DioOutline *self, guint key, guint code, GdkModifierType state) {
  DioRowView *view = dio_outline_get_focus_view (self);
  if (view == NULL || dio_row_view_is_renaming (view) ||
      (state & (GDK_CONTROL_MASK | GDK_ALT_MASK | GDK_SUPER_MASK)))
    return GDK_EVENT_PROPAGATE;
  DioOutlineRow *row = dio_row_view_get_row (view);
  gboolean shift = (state & GDK_SHIFT_MASK) != 0;
  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  if (key == GDK_KEY_Left || key == GDK_KEY_Right)
    ((key == GDK_KEY_Right) != mirrored ? go_inward : go_outward) (self, row, shift);
  else if (key == GDK_KEY_Menu || (key == GDK_KEY_F10 && shift))
    popup_menu_at_view (self, view);
  else if (key == GDK_KEY_Escape)
    return escape (self);
  else
    return type_to_search (self, key);
  return GDK_EVENT_STOP;
}

void dio_outline_connect_input (DioOutline *self) {
  GtkWidget *list = dio_outline_get_private (self)->list;
  GtkEventController *click = g_object_new (GTK_TYPE_GESTURE_CLICK, "button", 0,
                                            "propagation-phase", GTK_PHASE_CAPTURE, NULL);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (pressed_cb), self);
  gtk_widget_add_controller (list, click);
  GtkEventController *keys = gtk_event_controller_key_new ();
  gtk_event_controller_set_propagation_phase (keys, GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed_cb), self);
  gtk_widget_add_controller (list, keys);
  g_signal_connect_swapped (list, "activate", G_CALLBACK (activate_cb), self);
}
