#include "viewport/compass.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define SIZE 88
#define KNOB 20
#define N_SIDES 6

static const DioSide sides[N_SIDES] = {
  { "right", N_ ("Right View"), N_ ("Right View (3)"), 0, 1 },
  { "top", N_ ("Top View"), N_ ("Top View (7)"), 1, 1 },
  { "front", N_ ("Front View"), N_ ("Front View (1)"), 2, 1 },
  { "left", N_ ("Left View"), N_ ("Left View (Ctrl+3)"), 0, -1 },
  { "bottom", N_ ("Bottom View"), N_ ("Bottom View (Ctrl+7)"), 1, -1 },
  { "back", N_ ("Back View"), N_ ("Back View (Ctrl+1)"), 2, -1 },
};

struct _DioCompass {
  GtkWidget parent_instance;
  GtkWidget *knobs[N_SIDES];
  vec3s ends[N_SIDES]; /* In the camera's space. */
  vec2s dragged;
  gboolean dragging;
};

G_DEFINE_FINAL_TYPE (DioCompass, dio_compass, GTK_TYPE_WIDGET)

const DioSide *dio_side_find (const char *name) {
  for (guint i = 0; i < N_SIDES; i++)
    if (g_str_equal (sides[i].name, name))
      return &sides[i];
  return NULL;
}

vec3s dio_side_get_direction (const DioSide *side) {
  return glms_vec3_scale (dio_vec3_axis (side->axis), side->sign);
}

const DioSide *dio_side_of_view (const DioView *view) {
  for (guint i = 0; i < N_SIDES; i++)
    if (view->camera[8 + sides[i].axis] * sides[i].sign > 0.999999f)
      return &sides[i];
  return NULL;
}

static vec2s get_position (const DioCompass *self, guint side) {
  const float radius = (SIZE - KNOB) / 2.0f - 2;
  return DIO_VEC2 (SIZE / 2.0f + radius * self->ends[side].x,
                   SIZE / 2.0f - radius * self->ends[side].y);
}

void dio_compass_follow (DioCompass *self, const DioView *view) {
  gboolean changed = FALSE;
  for (guint i = 0; i < N_SIDES; i++) {
    const float *row = &view->camera[sides[i].axis];
    const vec3s end = glms_vec3_scale (DIO_VEC3 (row[0], row[4], row[8]), sides[i].sign);
    changed |= !glms_vec3_eqv (end, self->ends[i]);
    self->ends[i] = end;
  }
  if (!changed)
    return;
  /* Nearer knobs come later, and so cover the farther ones. */
  gboolean stacked[N_SIDES] = { FALSE };
  for (guint round = 0; round < N_SIDES; round++) {
    guint farthest = N_SIDES;
    for (guint i = 0; i < N_SIDES; i++)
      if (!stacked[i] && (farthest == N_SIDES || self->ends[i].z < self->ends[farthest].z))
        farthest = i;
    stacked[farthest] = TRUE;
    gtk_widget_insert_before (self->knobs[farthest], GTK_WIDGET (self), NULL);
  }
  gtk_widget_queue_allocate (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void measure (GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                     int *natural, int *minimum_baseline, int *natural_baseline) {
  *minimum = *natural = SIZE;
}

static void size_allocate (GtkWidget *widget, int width, int height, int baseline) {
  DioCompass *self = DIO_COMPASS (widget);
  for (guint i = 0; i < N_SIDES; i++) {
    const vec2s position = get_position (self, i);
    GtkRequisition size;
    gtk_widget_get_preferred_size (self->knobs[i], &size, NULL);
    gtk_widget_size_allocate (self->knobs[i],
                              &(GtkAllocation){ (int) roundf (position.x) - size.width / 2,
                                                (int) roundf (position.y) - size.height / 2,
                                                size.width, size.height },
                              -1);
  }
}

static void snapshot (GtkWidget *widget, GtkSnapshot *snapshot) {
  DioCompass *self = DIO_COMPASS (widget);
  DioPen pen = { widget, snapshot };
  for (guint axis = 0; axis < 3; axis++) {
    const vec2s line[] = { DIO_VEC2 (SIZE / 2.0f, SIZE / 2.0f), get_position (self, axis) };
    dio_pen_trace (&pen, line, 2);
    dio_pen_stroke (&pen, dio_color_for_axis (axis), 2);
  }
  dio_pen_lift (&pen);
  GTK_WIDGET_CLASS (dio_compass_parent_class)->snapshot (widget, snapshot);
}

static void begin_drag (DioCompass *self) {
  self->dragged = DIO_VEC2 (0, 0);
  self->dragging = FALSE;
}

static void update_drag (DioCompass *self, double x, double y, GtkGesture *gesture) {
  if (!self->dragging && hypot (x, y) < 4)
    return;
  self->dragging = TRUE;
  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  g_signal_emit_by_name (self, "dragged", x - self->dragged.x, y - self->dragged.y);
  self->dragged = DIO_VEC2 (x, y);
}

static void dispose (GObject *object) {
  DioCompass *self = DIO_COMPASS (object);
  for (guint i = 0; i < N_SIDES; i++)
    g_clear_pointer (&self->knobs[i], gtk_widget_unparent);
  G_OBJECT_CLASS (dio_compass_parent_class)->dispose (object);
}

static void dio_compass_class_init (DioCompassClass *klass) {
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  G_OBJECT_CLASS (klass)->dispose = dispose;
  widget_class->measure = measure;
  widget_class->size_allocate = size_allocate;
  widget_class->snapshot = snapshot;
  gtk_widget_class_set_css_name (widget_class, "compass");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  g_signal_new ("dragged", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void dio_compass_init (DioCompass *self) {
  static const char *const letters[] = { "X", "Y", "Z" };
  for (guint i = 0; i < N_SIDES; i++) {
    const DioSide *side = &sides[i];
    GtkWidget *knob = gtk_button_new ();
    if (side->sign > 0)
      gtk_button_set_child (GTK_BUTTON (knob), gtk_label_new (letters[side->axis]));
    gtk_widget_add_css_class (knob, letters[side->axis]);
    gtk_widget_add_css_class (knob, side->sign > 0 ? "positive" : "negative");
    gtk_widget_set_focus_on_click (knob, FALSE);
    gtk_widget_set_tooltip_text (knob, _ (side->tooltip));
    dio_set_accessible_name (knob, _ (side->label));
    gtk_actionable_set_action_target (GTK_ACTIONABLE (knob), "s", side->name);
    gtk_actionable_set_action_name (GTK_ACTIONABLE (knob), "viewport.look-from");
    gtk_widget_set_parent (knob, GTK_WIDGET (self));
    self->knobs[i] = knob;
  }
  GtkGesture *drag = gtk_gesture_drag_new ();
  gtk_event_controller_set_propagation_phase (GTK_EVENT_CONTROLLER (drag), GTK_PHASE_CAPTURE);
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (begin_drag), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (update_drag), self);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (drag));
}
