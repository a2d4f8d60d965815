#include "inspector/number-entry.h"

#include "widgets/widgets.h"

#include <math.h>

#define DRAG_THRESHOLD 4 /* Pixels. */
#define STEPS_FOR_A_KEY 10
#define LETTER_WIDTH 10 /* The style sheet leaves this much padding. */

typedef enum {
  DRAG_NONE,
  DRAG_PRESSED,
  DRAG_MOVING,
} DragState;

struct _DioNumberEntry {
  DioCommitEntry parent;
  PangoLayout *letter;
  guint axis;
  gboolean typing; /* The pointer then places the caret, and does not drag the number. */
  DragState drag;
  double offset, steps;
};

G_DEFINE_FINAL_TYPE (DioNumberEntry, dio_number_entry, DIO_TYPE_COMMIT_ENTRY)

static guint began_signal, moved_signal, ended_signal;

static void set_typing (DioNumberEntry *self, gboolean typing) {
  self->typing = typing;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))),
                                   typing ? "text" : "ew-resize");
}

static void stop_typing (DioNumberEntry *self) {
  set_typing (self, FALSE);
}

static double get_pace (GdkModifierType modifiers) {
  if (modifiers & GDK_SHIFT_MASK)
    return 0.1;
  return modifiers & GDK_CONTROL_MASK ? 10 : 1;
}

static void end_drag (DioNumberEntry *self, gboolean keep) {
  const gboolean moving = self->drag == DRAG_MOVING;
  self->drag = DRAG_NONE;
  if (moving)
    g_signal_emit (self, ended_signal, 0, keep);
}

static void cancel_drag (DioNumberEntry *self) {
  end_drag (self, FALSE);
}

static void pressed (GtkGesture *gesture, double x, double y, DioNumberEntry *self) {
  if (self->typing || dio_commit_entry_is_changed (DIO_COMMIT_ENTRY (self))) {
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_DENIED);
    return;
  }
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  /* Commits the field that is left, and brings Escape here. */
  gtk_widget_grab_focus (GTK_WIDGET (self));
  self->drag = DRAG_PRESSED;
  self->offset = self->steps = 0;
}

static void dragged (GtkEventController *gesture, double x, double y, DioNumberEntry *self) {
  if (self->drag == DRAG_PRESSED && fabs (x) >= DRAG_THRESHOLD) {
    self->drag = DRAG_MOVING;
    g_signal_emit (self, began_signal, 0);
  }
  if (self->drag != DRAG_MOVING || round (x) == self->offset)
    return;
  self->steps += (round (x) - self->offset) *
                 get_pace (gtk_event_controller_get_current_event_state (gesture));
  self->offset = round (x);
  g_signal_emit (self, moved_signal, 0, round (self->steps * 10) / 10);
}

static void released (DioNumberEntry *self) {
  if (self->drag == DRAG_PRESSED) {
    set_typing (self, TRUE);
    gtk_editable_select_region (GTK_EDITABLE (self), 0, -1);
  }
  end_drag (self, TRUE);
}

static gboolean key_pressed (DioNumberEntry *self, guint key, guint code,
                             GdkModifierType modifiers) {
  if (self->drag == DRAG_MOVING) {
    if (key == GDK_KEY_Escape)
      cancel_drag (self);
    return GDK_EVENT_STOP;
  }
  if ((key != GDK_KEY_Up && key != GDK_KEY_Down) || (modifiers & GDK_ALT_MASK))
    return GDK_EVENT_PROPAGATE;
  dio_commit_entry_commit (DIO_COMMIT_ENTRY (self));
  g_signal_emit (self, moved_signal, 0,
                 (key == GDK_KEY_Up ? 1 : -1) * STEPS_FOR_A_KEY * get_pace (modifiers));
  return GDK_EVENT_STOP;
}

static void dio_number_entry_snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  static const GdkRGBA colors[] = {
    { 0.89F, 0.27F, 0.29F, 1 },
    { 0.22F, 0.64F, 0.29F, 1 },
    { 0.25F, 0.55F, 0.92F, 1 },
    { 0.55F, 0.55F, 0.55F, 1 },
  };
  DioNumberEntry *self = DIO_NUMBER_ENTRY (widget);
  GTK_WIDGET_CLASS (dio_number_entry_parent_class)->snapshot (widget, snapshot);
  if (self->letter == NULL)
    return;
  int height = 0;
  pango_layout_get_pixel_size (self->letter, NULL, &height);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (
      snapshot,
      &GRAPHENE_POINT_INIT (-LETTER_WIDTH, ceil ((gtk_widget_get_height (widget) - height) / 2.0)));
  gtk_snapshot_append_layout (snapshot, self->letter, &colors[self->axis]);
  gtk_snapshot_restore (snapshot);
}

static void dio_number_entry_finalize (GObject *object) {
  g_clear_object (&DIO_NUMBER_ENTRY (object)->letter);
  G_OBJECT_CLASS (dio_number_entry_parent_class)->finalize (object);
}

static void dio_number_entry_class_init (DioNumberEntryClass *klass) {
  const GType type = G_TYPE_FROM_CLASS (klass);
  G_OBJECT_CLASS (klass)->finalize = dio_number_entry_finalize;
  GTK_WIDGET_CLASS (klass)->snapshot = dio_number_entry_snapshot;
  began_signal =
      g_signal_new ("drag-began", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  moved_signal = g_signal_new ("moved", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE,
                               1, G_TYPE_DOUBLE);
  ended_signal = g_signal_new ("drag-ended", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 1, G_TYPE_BOOLEAN);
}

static void capture (DioNumberEntry *self, gpointer controller) {
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (GTK_WIDGET (self), controller);
}

static void dio_number_entry_init (DioNumberEntry *self) {
  gtk_widget_add_css_class (GTK_WIDGET (self), "numeric");
  stop_typing (self);
  g_signal_connect (self, "activate", G_CALLBACK (stop_typing), NULL);
  g_signal_connect (self, "unmap", G_CALLBACK (cancel_drag), NULL);

  GtkGesture *drag = gtk_gesture_drag_new ();
  g_signal_connect (drag, "drag-begin", G_CALLBACK (pressed), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (dragged), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (released), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (cancel_drag), self);
  capture (self, drag);

  GtkEventController *keys = gtk_event_controller_key_new ();
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), self);
  capture (self, keys);

  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (stop_typing), self);
  gtk_widget_add_controller (GTK_WIDGET (self), focus);
}

GtkWidget *dio_number_entry_new (const char *label) {
  GtkWidget *self = g_object_new (DIO_TYPE_NUMBER_ENTRY, NULL);
  /* Right to left, -1 would read 1-. */
  gtk_widget_set_direction (self, GTK_TEXT_DIR_LTR);
  gtk_widget_set_direction (GTK_WIDGET (gtk_editable_get_delegate (GTK_EDITABLE (self))),
                            GTK_TEXT_DIR_LTR);
  dio_set_accessible_name (self, label);
  return self;
}

void dio_number_entry_set_axis (DioNumberEntry *self, guint axis) {
  g_return_if_fail (axis < 4 && self->letter == NULL);
  self->axis = axis;
  self->letter = gtk_widget_create_pango_layout (GTK_WIDGET (self), NULL);
  pango_layout_set_text (self->letter, &"XYZW"[axis], 1);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_attr_list_insert (attributes, pango_attr_size_new_absolute (10 * PANGO_SCALE));
  pango_layout_set_attributes (self->letter, attributes);
  gtk_widget_add_css_class (GTK_WIDGET (self), "axis");
}
