/* What the pointer does on the canvas. */
#include "timeline/timeline-private.h"
#include "widgets/popups.h"

#define REACH 8
#define DRAG_THRESHOLD 3

static GdkModifierType get_modifiers (gpointer controller) {
  return gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (controller));
}

/* Ctrl does the opposite of the button. */
static double snap (const DioTimelinePanel *self, gpointer gesture, double time) {
  const gboolean snaps = gtk_toggle_button_get_active (self->snap_button) !=
                         ((get_modifiers (gesture) & GDK_CONTROL_MASK) != 0);
  const double size =
      snaps ? dio_timeline_get_step (self) : pow (10, floor (log10 (1 / self->zoom)));
  return round (round (MAX (time, 0) / size) * size * 1e9) / 1e9;
}

static const DioLane *find_row (const DioTimelinePanel *self, double y) {
  for (guint i = 0; self->score != NULL && i < self->score->lanes->len; i++) {
    const DioLane *lane = self->score->lanes->pdata[i];
    const double top = dio_timeline_get_row_top (self, i);
    if (lane->kind == DIO_LANE_MARKERS ? y >= RULER_HEIGHT && y < HEAD_HEIGHT
                                       : y >= MAX (top, HEAD_HEIGHT) && y < top + ROW_HEIGHT)
      return lane;
  }
  return NULL;
}

/* The nearest key or handle within reach. */
static DioGrip find_key (const DioTimelinePanel *self, double x, double y, const DioLane **lane,
                         DioKey **found) {
  DioGrip nearest = DIO_GRIP_NONE;
  double least = REACH;
  for (guint i = 0; self->score != NULL && x >= NAMES_WIDTH && i < self->score->lanes->len; i++) {
    const DioLane *each = self->score->lanes->pdata[i];
    DIO_ARRAY_FOREACH (DioKey, key, each->keys)
      for (DioGrip grip = DIO_GRIP_KEYS; grip <= DIO_GRIP_OUT; grip++) {
        double point[2];
        if (!dio_timeline_locate (self, i, key, grip, point) ||
            hypot (point[0] - x, point[1] - y) >= least)
          continue;
        least = hypot (point[0] - x, point[1] - y);
        nearest = grip;
        *lane = each;
        *found = key;
      }
  }
  return nearest;
}

static DioGrip grip_ruler (const DioTimelinePanel *self, double x, double y) {
  const DioScore *score = self->score;
  if (score == NULL || !score->loops || y < RULER_HEIGHT / 2.0 ||
      !dio_object_is_a (score->object, DIO_TIMELINE_TYPE_NAME))
    return DIO_GRIP_PLAYHEAD;
  const double end = score->loop_end > score->loop_start ? score->loop_end : score->length;
  return fabs (dio_timeline_to_x (self, end) - x) < REACH                 ? DIO_GRIP_LOOP_END
         : fabs (dio_timeline_to_x (self, score->loop_start) - x) < REACH ? DIO_GRIP_LOOP_START
                                                                          : DIO_GRIP_PLAYHEAD;
}

/* Selects what is there. */
static DioGrip grip_sheet (DioTimelinePanel *self, double x, double y, gboolean adds) {
  const DioLane *lane =
      x < NAMES_WIDTH || !dio_timeline_shows_curves (self) ? find_row (self, y) : NULL;
  DioKey *key = NULL;
  const DioGrip grip = find_key (self, x, y, &lane, &key);
  if (!adds && (key == NULL || !key->is_selected))
    dio_timeline_select_all (self, FALSE);
  if (lane != NULL && (lane->kind != DIO_LANE_MARKERS || !dio_timeline_shows_curves (self)))
    self->lane = lane->id;
  if (key != NULL && lane != NULL) {
    key->is_selected = !(adds && grip == DIO_GRIP_KEYS && key->is_selected);
    self->drag.pick = (DioKeyPick){ lane->id, *key };
  }
  dio_timeline_take_selection (self, self->score);
  return key != NULL ? (key->is_selected ? grip : DIO_GRIP_NONE)
                     : (x < NAMES_WIDTH ? DIO_GRIP_NONE : DIO_GRIP_BOX);
}

static void end_drag (DioTimelinePanel *self, gboolean keep) {
  const DioDrag drag = self->drag;
  self->drag = (DioDrag){ 0 };
  if (drag.picks != NULL && !keep)
    g_array_append_vals (g_array_set_size (self->picks, 0), drag.picks->data, drag.picks->len);
  if (drag.picks != NULL)
    g_array_unref (drag.picks);
  if (drag.is_editing)
    dio_session_end_gesture (self->session, keep);
  dio_timeline_refresh (self);
}

gboolean dio_timeline_cancel_drag (DioTimelinePanel *self) {
  const gboolean drags = self->drag.grip != DIO_GRIP_NONE;
  if (drags)
    end_drag (self, FALSE);
  return drags;
}

static void drag_begun (GtkGestureDrag *gesture, double x, double y, DioTimelinePanel *self) {
  const guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  if (button == GDK_BUTTON_SECONDARY || self->drag.grip != DIO_GRIP_NONE)
    return;
  gtk_widget_grab_focus (self->canvas);
  self->drag = (DioDrag){ .x = x,
                          .y = y,
                          .view_start = self->view_start,
                          .scroll = gtk_adjustment_get_value (self->scroll) };
  if (button == GDK_BUTTON_MIDDLE)
    self->drag.grip = DIO_GRIP_VIEW;
  else if (y < RULER_HEIGHT && x >= NAMES_WIDTH)
    self->drag.grip = grip_ruler (self, x, y);
  else if (self->score != NULL)
    self->drag.grip = grip_sheet (self, x, y, (get_modifiers (gesture) & GDK_SHIFT_MASK) != 0);
  if (self->drag.grip != DIO_GRIP_NONE)
    self->drag.picks = g_array_copy (self->picks);
  if (self->drag.grip == DIO_GRIP_PLAYHEAD)
    dio_timeline_seek (self, snap (self, gesture, dio_timeline_to_time (self, x)));
  dio_timeline_refresh (self);
}

typedef struct {
  const DioDrag *drag;
  double time, value;
} HandleMove;

static void move_handle (DioLane *lane, DioKey *key, gconstpointer data) {
  const HandleMove *move = data;
  if (lane->id == move->drag->pick.lane && key->time == move->drag->pick.key.time)
    dio_key_move_handle (key, move->drag->grip, move->time, move->value);
}

/* To the digits that a pixel tells apart. */
static double round_value (const DioTimelinePanel *self, double value) {
  const double size = pow (10, floor (log10 (1 / dio_timeline_get_rise (self))));
  return round (value / size) * size;
}

/* Shift keeps to the time or the value, whichever has moved more. */
static void drag_keys (DioTimelinePanel *self, GtkGestureDrag *gesture) {
  const DioDrag *drag = &self->drag;
  const DioKey *key = &drag->pick.key;
  const gboolean is_straight = (get_modifiers (gesture) & GDK_SHIFT_MASK) != 0;
  const gboolean is_upright = fabs (drag->dy) > fabs (drag->dx);
  const gboolean rises =
      dio_timeline_shows_curves (self) && drag->y >= HEAD_HEIGHT && (!is_straight || is_upright);
  const double time = fabs (drag->dx) < DRAG_THRESHOLD || (is_straight && is_upright)
                          ? key->time
                          : snap (self, gesture, key->time + drag->dx / self->zoom);
  dio_timeline_move_keys (self, time - key->time,
                          rises ? round_value (self, -drag->dy / dio_timeline_get_rise (self)) : 0);
}

static void drag_updated (GtkGestureDrag *gesture, double dx, double dy, DioTimelinePanel *self) {
  DioDrag *drag = &self->drag;
  const double time = dio_timeline_to_time (self, drag->x + dx);
  drag->dx = dx;
  drag->dy = dy;
  if (drag->grip >= DIO_GRIP_LOOP_START && drag->grip <= DIO_GRIP_OUT && !drag->is_editing) {
    if (hypot (dx, dy) < DRAG_THRESHOLD || dio_timeline_is_live (self) ||
        dio_session_is_in_gesture (self->session))
      return;
    drag->is_editing = TRUE;
    dio_session_begin_gesture (self->session);
  }
  if (drag->grip == DIO_GRIP_PLAYHEAD) {
    dio_timeline_seek (self, snap (self, gesture, time));
  } else if (drag->grip == DIO_GRIP_LOOP_START || drag->grip == DIO_GRIP_LOOP_END) {
    dio_timeline_set_loop (self, drag->grip, snap (self, gesture, time));
  } else if (drag->grip == DIO_GRIP_KEYS) {
    drag_keys (self, gesture);
  } else if (drag->grip == DIO_GRIP_IN || drag->grip == DIO_GRIP_OUT) {
    const double rise = (dio_timeline_to_y (self, drag->pick.key.value) - drag->y - dy) /
                        dio_timeline_get_rise (self);
    dio_timeline_edit_keys (self, _ ("Change Curve"), move_handle,
                            &(HandleMove){ drag, round ((time - drag->pick.key.time) * 1e4) / 1e4,
                                           round_value (self, rise) });
  } else if (drag->grip == DIO_GRIP_VIEW) {
    self->view_start = MAX (drag->view_start - dx / self->zoom, 0);
    gtk_adjustment_set_value (self->scroll, drag->scroll - dy);
  }
  gtk_widget_queue_draw (self->canvas);
}

static void select_box (DioTimelinePanel *self) {
  const DioDrag *drag = &self->drag;
  for (guint i = 0; i < self->score->lanes->len; i++)
    DIO_ARRAY_FOREACH (DioKey, key, ((const DioLane *) self->score->lanes->pdata[i])->keys) {
      double point[2];
      key->is_selected |= dio_timeline_locate (self, i, key, DIO_GRIP_KEYS, point) &&
                          fabs (point[0] - drag->x - drag->dx / 2) <= fabs (drag->dx) / 2 &&
                          fabs (point[1] - drag->y - drag->dy / 2) <= fabs (drag->dy) / 2;
    }
  dio_timeline_take_selection (self, self->score);
}

static void drag_ended (DioTimelinePanel *self) {
  if (self->drag.grip == DIO_GRIP_BOX && self->score != NULL)
    select_box (self);
  end_drag (self, TRUE);
}

static void show_at (DioTimelinePanel *self, GtkWidget *popover, double x, double y) {
  graphene_point_t point;
  if (gtk_widget_compute_point (self->canvas, GTK_WIDGET (self),
                                &GRAPHENE_POINT_INIT ((float) x, (float) y), &point))
    gtk_popover_set_pointing_to (GTK_POPOVER (popover),
                                 &(GdkRectangle){ (int) point.x, (int) point.y, 1, 1 });
  dio_popover_show_once (popover, GTK_WIDGET (self));
}

void dio_timeline_show_popover (DioTimelinePanel *self, GtkWidget *popover) {
  const double time = self->picks->len > 0 ? g_array_index (self->picks, DioKeyPick, 0).key.time
                                           : dio_timeline_get_time (self);
  show_at (
      self, popover,
      CLAMP (dio_timeline_to_x (self, time), NAMES_WIDTH, gtk_widget_get_width (self->canvas) - 1),
      RULER_HEIGHT);
}

void dio_timeline_show_menu (DioTimelinePanel *self) {
  dio_timeline_show_popover (self, gtk_popover_menu_new_from_model (self->menu));
}

static void released (GtkGestureClick *click, int presses, double x, double y,
                      DioTimelinePanel *self) {
  const guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (click));
  const DioLane *lane = dio_timeline_shows_curves (self) && y >= HEAD_HEIGHT
                            ? dio_timeline_get_lane (self)
                            : find_row (self, y);
  DioKey *key = NULL;
  if (self->score == NULL || self->drag.is_editing)
    return;
  if (button == GDK_BUTTON_SECONDARY) {
    gtk_widget_grab_focus (self->canvas);
    grip_sheet (self, x, y, FALSE);
    dio_timeline_refresh (self);
    show_at (self, gtk_popover_menu_new_from_model (self->menu), x, y);
  } else if (button != GDK_BUTTON_PRIMARY || presses != 2 || lane == NULL) {
    return;
  } else if (x < NAMES_WIDTH) {
    gtk_widget_activate_action (self->canvas, "timeline.reveal", NULL);
  } else if (find_key (self, x, y, &lane, &key) != DIO_GRIP_NONE) {
    gtk_widget_activate_action (self->canvas, "timeline.details", NULL);
  } else {
    dio_timeline_insert_key (self, lane, snap (self, click, dio_timeline_to_time (self, x)));
  }
}

static gboolean scrolled (GtkEventControllerScroll *wheel, double dx, double dy,
                          DioTimelinePanel *self) {
  const GdkModifierType modifiers = get_modifiers (wheel);
  const double notch =
      gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL ? 1 : 1.0 / 30;
  if (modifiers & GDK_SHIFT_MASK)
    dx += dy, dy = 0;
  self->view_start = MAX (self->view_start + dx * notch * 2 * ROW_HEIGHT / self->zoom, 0);
  if (modifiers & GDK_CONTROL_MASK)
    dio_timeline_zoom (self, pow (1.25, -dy * notch), MAX (self->pointer_x, NAMES_WIDTH));
  else
    gtk_adjustment_set_value (self->scroll,
                              gtk_adjustment_get_value (self->scroll) + dy * notch * ROW_HEIGHT);
  gtk_widget_queue_draw (self->canvas);
  return TRUE;
}

static void moved (DioTimelinePanel *self, double x, double y) {
  self->pointer_x = x;
}

void dio_timeline_add_pointer (DioTimelinePanel *self) {
  GtkGesture *drag = gtk_gesture_drag_new (), *click = gtk_gesture_click_new ();
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (drag), 0);
  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect (drag, "drag-begin", G_CALLBACK (drag_begun), self);
  g_signal_connect (drag, "drag-update", G_CALLBACK (drag_updated), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (drag_ended), self);
  g_signal_connect (click, "released", G_CALLBACK (released), self);
  g_signal_connect (wheel, "scroll", G_CALLBACK (scrolled), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (moved), self);
  gtk_widget_add_controller (self->canvas, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (self->canvas, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (self->canvas, wheel);
  gtk_widget_add_controller (self->canvas, motion);
}
