/* Moving the editor's eye: drags, the wheel, a touchpad, and flying. */
#include "viewport/viewport-private.h"

#include "viewport/picking.h"

#define ZOOM_PER_STEP 1.18f
#define PIXELS_PER_STEP 25.0f

/* By their places on the keyboard, so that they form a cross in every layout. */
static const struct {
  guint keycode;
  float way[3];
} flight_keys[] = {
  { 25, { 0, 0, -1 } }, /* W */
  { 38, { -1, 0, 0 } }, /* A */
  { 39, { 0, 0, 1 } },  /* S */
  { 40, { 1, 0, 0 } },  /* D */
  { 24, { 0, -1, 0 } }, /* Q */
  { 26, { 0, 1, 0 } },  /* E */
};

gboolean dio_viewport_can_navigate (DioViewport *self) {
  if (DIO_HANDLE_IS_SET (dio_stage_get_picture (&self->stage)))
    return FALSE;
  return !dio_stage_is_playing (&self->stage) || self->stage.edits_in_play ||
         !DIO_HANDLE_IS_SET (dio_stage_get_camera (&self->stage));
}

/* The view must hold still under a gizmo or a selection box. */
static gboolean is_free (DioViewport *self) {
  return dio_viewport_can_navigate (self) &&
         (self->pointer.kind == DIO_DRAG_NONE || self->pointer.kind >= DIO_DRAG_ORBIT);
}

void dio_viewport_navigate (DioViewport *self, DioDragKind kind, vec2s pixels) {
  DioEye *eye = dio_stage_take_eye (&self->stage);
  if (kind == DIO_DRAG_PAN)
    dio_eye_pan (eye, pixels, gtk_widget_get_height (GTK_WIDGET (self->area)));
  else if (kind == DIO_DRAG_DOLLY)
    dio_eye_zoom (eye, powf (ZOOM_PER_STEP, pixels.y / PIXELS_PER_STEP), eye->pivot);
  else
    dio_stage_turn (&self->stage, pixels, kind == DIO_DRAG_ORBIT);
  dio_viewport_redraw (self);
}

static void zoom_to_pointer (DioViewport *self, float factor) {
  DioEye *eye = dio_stage_take_eye (&self->stage);
  const DioView view = dio_stage_get_view (&self->stage);
  const DioSpot spot = dio_pick_spot (&self->stage, self->pointer.position);
  /* Towards the surface there, so as never to pass through it; in the open, at the pivot's depth.
   */
  vec3s target = spot.point;
  if (eye->orthographic || !DIO_HANDLE_IS_SET (spot.instance))
    dio_ray_meet_plane (dio_screen_get_ray (&view, self->pointer.position), eye->pivot,
                        dio_screen_get_forward (&view), &target);
  dio_eye_zoom (eye, factor, target);
  dio_viewport_redraw (self);
}

static gboolean is_touchpad (GtkEventController *controller) {
  GdkDevice *device = gtk_event_controller_get_current_event_device (controller);
  return device != NULL && gdk_device_get_source (device) == GDK_SOURCE_TOUCHPAD;
}

static gboolean scroll (DioViewport *self, double dx, double dy, GtkEventController *controller) {
  if (!is_free (self))
    return GDK_EVENT_PROPAGATE;
  const GdkModifierType modifiers = gtk_event_controller_get_current_event_state (controller);
  const gboolean in_pixels =
      gtk_event_controller_scroll_get_unit (GTK_EVENT_CONTROLLER_SCROLL (controller)) ==
      GDK_SCROLL_UNIT_SURFACE;
  const vec2s pixels = glms_vec2_scale (DIO_VEC2 (-dx, -dy), in_pixels ? 1 : PIXELS_PER_STEP);
  const float factor = powf (ZOOM_PER_STEP, -pixels.y / PIXELS_PER_STEP);
  const gboolean wheel = !in_pixels && !is_touchpad (controller) && dy != 0;
  if (self->pointer.kind == DIO_DRAG_LOOK) {
    self->flight.speed = CLAMP (self->flight.speed / factor, 0.02f, 50);
    self->pointer.moved = TRUE;
  } else if ((modifiers & GDK_CONTROL_MASK) || (wheel && !(modifiers & GDK_SHIFT_MASK))) {
    zoom_to_pointer (self, factor);
  } else {
    /* Along an axis one works in 2D, where scrolling means panning. */
    const gboolean flat = self->stage.eye.orthographic && dio_eye_get_axis (&self->stage.eye) >= 0;
    dio_viewport_navigate (
        self, flat || (modifiers & GDK_SHIFT_MASK) ? DIO_DRAG_PAN : DIO_DRAG_ORBIT, pixels);
  }
  return GDK_EVENT_STOP;
}

static void begin_pinch (DioViewport *self) {
  self->flight.pinch = 1;
}

static void pinch (DioViewport *self, double scale) {
  if (!is_free (self) || !(scale > 0))
    return;
  zoom_to_pointer (self, self->flight.pinch / scale);
  self->flight.pinch = scale;
}

/* Moves for the time since the last call, so that a key counts for as long as it was held. */
static void advance_flight (DioViewport *self) {
  DioFlight *flight = &self->flight;
  const gint64 now = g_get_monotonic_time ();
  const float seconds = MIN ((float) (now - flight->last_time) / G_USEC_PER_SEC, 0.25f);
  flight->last_time = now;
  if (flight->keys == 0)
    return;
  vec3s way = glms_vec3_zero ();
  for (guint i = 0; i < G_N_ELEMENTS (flight_keys); i++)
    if (flight->keys & (1U << i))
      way = glms_vec3_add (way, dio_vec3_from_floats (flight_keys[i].way));
  GdkDevice *keyboard = gdk_seat_get_keyboard (
      gdk_display_get_default_seat (gtk_widget_get_display (GTK_WIDGET (self))));
  const gboolean fast =
      keyboard != NULL && (gdk_device_get_modifier_state (keyboard) & GDK_SHIFT_MASK);
  DioEye *eye = dio_stage_take_eye (&self->stage);
  way = glms_vec3_scale (glms_vec3_normalize (way), seconds * flight->speed * (fast ? 2.4f : 0.7f));
  dio_eye_fly (eye, glms_vec3_scale (way, eye->distance));
  /* Going forwards changes nothing in an orthographic picture. */
  if (eye->orthographic)
    dio_eye_zoom (eye, expf (way.z), eye->pivot);
  dio_viewport_redraw (self);
}

static gboolean tick (GtkWidget *widget, GdkFrameClock *clock, gpointer user_data) {
  advance_flight (DIO_VIEWPORT (widget));
  return G_SOURCE_CONTINUE;
}

void dio_viewport_stop_flight (DioViewport *self) {
  if (self->flight.tick != 0)
    gtk_widget_remove_tick_callback (GTK_WIDGET (self), self->flight.tick);
  self->flight.tick = 0;
  self->flight.keys = 0;
}

static guint get_key_bit (guint keycode) {
  for (guint i = 0; i < G_N_ELEMENTS (flight_keys); i++)
    if (flight_keys[i].keycode == keycode)
      return 1U << i;
  return 0;
}

static gboolean key_pressed (DioViewport *self, guint keyval, guint keycode,
                             GdkModifierType state) {
  const gboolean looking = self->pointer.kind == DIO_DRAG_LOOK;
  if ((!looking && !dio_viewport_is_on (self, "fly")) || get_key_bit (keycode) == 0 ||
      (state & GDK_CONTROL_MASK))
    return GDK_EVENT_PROPAGATE;
  advance_flight (self);
  self->flight.keys |= get_key_bit (keycode);
  self->pointer.moved |= looking;
  if (self->flight.tick == 0)
    self->flight.tick = gtk_widget_add_tick_callback (GTK_WIDGET (self), tick, NULL, NULL);
  return GDK_EVENT_STOP;
}

static void key_released (DioViewport *self, guint keyval, guint keycode) {
  advance_flight (self);
  self->flight.keys &= ~get_key_bit (keycode);
  if (self->flight.keys == 0)
    dio_viewport_stop_flight (self);
}

static void compass_dragged (DioViewport *self, double dx, double dy) {
  dio_viewport_navigate (self, DIO_DRAG_ORBIT, DIO_VEC2 (2 * dx, 2 * dy));
}

void dio_viewport_add_navigation (DioViewport *self) {
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES);
  GtkEventController *fingers = GTK_EVENT_CONTROLLER (gtk_gesture_zoom_new ());
  GtkEventController *keys = gtk_event_controller_key_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  g_object_connect (wheel, "swapped-object-signal::scroll", scroll, self, NULL);
  g_object_connect (fingers, "swapped-object-signal::begin", begin_pinch, self,
                    "swapped-object-signal::scale-changed", pinch, self, NULL);
  g_object_connect (keys, "swapped-object-signal::key-pressed", key_pressed, self,
                    "swapped-object-signal::key-released", key_released, self, NULL);
  g_object_connect (focus, "swapped-object-signal::leave", dio_viewport_stop_flight, self, NULL);
  g_object_connect (self->compass, "swapped-object-signal::dragged", compass_dragged, self, NULL);
  GtkEventController *const controllers[] = { wheel, fingers, keys, focus };
  for (guint i = 0; i < G_N_ELEMENTS (controllers); i++)
    gtk_widget_add_controller (GTK_WIDGET (self->area), controllers[i]);
}
