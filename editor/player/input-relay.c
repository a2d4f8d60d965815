#include "player/input-relay.h"

#define PIXELS_PER_SCROLL_STEP 20
#define MAX_BUTTONS 32

struct DioInputRelay {
  GtkWidget *widget;
  DioRunner *runner;
  gboolean muted;
  float x, y; /* In the widget. */
  float picture_width, picture_height;
  guint32 buttons; /* A bit for each that the scene knows to be down. */
  /* By hardware code, the key as it went down: a modifier may change its meaning meanwhile. */
  guint32 held[256];
};

static void send (DioInputRelay *relay, DioInputKind kind, guint32 code, float x, float y) {
  if (relay->runner != NULL && !relay->muted)
    dio_runner_send (relay->runner, &(DioInputEvent){ kind, code, x, y });
}

static void send_pointer (DioInputRelay *relay, DioInputKind kind, guint32 code) {
  const float width = (float) MAX (gtk_widget_get_width (relay->widget), 1);
  const float height = (float) MAX (gtk_widget_get_height (relay->widget), 1);
  const float scale = MAX (relay->picture_width / width, relay->picture_height / height);
  if (scale == 0)
    send (relay, kind, code, relay->x, relay->y);
  else
    send (relay, kind, code, (relay->x - width / 2) * scale + relay->picture_width / 2,
          (relay->y - height / 2) * scale + relay->picture_height / 2);
}

static gboolean is_for_the_window (guint keyval, GdkModifierType state) {
  return (state & (GDK_CONTROL_MASK | GDK_ALT_MASK)) != 0 || keyval == GDK_KEY_Escape ||
         keyval == GDK_KEY_Tab || (keyval >= GDK_KEY_F1 && keyval <= GDK_KEY_F35);
}

static gboolean key_pressed (DioInputRelay *relay, guint keyval, guint keycode,
                             GdkModifierType state) {
  if (relay->runner == NULL || relay->muted || keycode >= G_N_ELEMENTS (relay->held))
    return GDK_EVENT_PROPAGATE;
  if (relay->held[keycode] == 0) {
    relay->held[keycode] = gdk_keyval_to_lower (keyval);
    send (relay, DIO_INPUT_KEY_DOWN, relay->held[keycode], 0, 0);
  }
  return !is_for_the_window (keyval, state);
}

static void key_released (DioInputRelay *relay, guint keyval, guint keycode) {
  if (keycode >= G_N_ELEMENTS (relay->held) || relay->held[keycode] == 0)
    return;
  send (relay, DIO_INPUT_KEY_UP, relay->held[keycode], 0, 0);
  relay->held[keycode] = 0;
}

static void set_button (DioInputRelay *relay, guint button, gboolean down) {
  if (button >= MAX_BUTTONS || ((relay->buttons >> button) & 1) == (guint) down)
    return;
  relay->buttons ^= 1U << button;
  send_pointer (relay, down ? DIO_INPUT_POINTER_DOWN : DIO_INPUT_POINTER_UP, button);
}

static void release_all (DioInputRelay *relay) {
  for (guint keycode = 0; keycode < G_N_ELEMENTS (relay->held); keycode++)
    key_released (relay, 0, keycode);
  for (guint button = 1; button < MAX_BUTTONS; button++)
    set_button (relay, button, FALSE);
}

static void moved (DioInputRelay *relay, double x, double y) {
  relay->x = x;
  relay->y = y;
  if (gtk_widget_is_focus (relay->widget))
    send_pointer (relay, DIO_INPUT_POINTER_MOVE, 0);
}

static gboolean scrolled (GtkEventControllerScroll *controller, double dx, double dy,
                          DioInputRelay *relay) {
  const gboolean pixels =
      gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_SURFACE;
  const double unit = pixels ? PIXELS_PER_SCROLL_STEP : 1;
  if (gtk_widget_is_focus (relay->widget))
    send (relay, DIO_INPUT_SCROLL, 0, dx / unit, dy / unit);
  return GDK_EVENT_PROPAGATE;
}

/* A click gesture follows one button at a time; a scene may want several. */
static gboolean relay_button (DioInputRelay *relay, GdkEvent *event) {
  const GdkEventType type = gdk_event_get_event_type (event);
  if (type == GDK_BUTTON_PRESS && !gtk_widget_is_focus (relay->widget)) {
    gtk_widget_grab_focus (relay->widget);
    moved (relay, relay->x, relay->y);
  }
  /* A click on a paused picture is the editor's, and must not act once play goes on. */
  const gboolean runs =
      relay->runner != NULL && !relay->muted && !dio_runner_is_paused (relay->runner);
  if ((type == GDK_BUTTON_PRESS && runs) || type == GDK_BUTTON_RELEASE)
    set_button (relay, gdk_button_event_get_button (event), type == GDK_BUTTON_PRESS);
  return GDK_EVENT_PROPAGATE;
}

/* In the capture phase, so that the widget's own gestures cannot keep an event from the scene. */
static GtkEventController *add (DioInputRelay *relay, GtkEventController *controller) {
  gtk_event_controller_set_propagation_phase (controller, GTK_PHASE_CAPTURE);
  gtk_widget_add_controller (relay->widget, controller);
  return controller;
}

DioInputRelay *dio_input_relay_attach (GtkWidget *widget) {
  DioInputRelay *relay = g_new0 (DioInputRelay, 1);
  relay->widget = widget;
  g_object_set_data_full (G_OBJECT (widget), "dio-input-relay", relay, g_free);

  GtkEventController *keys = add (relay, gtk_event_controller_key_new ());
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (key_pressed), relay);
  g_signal_connect_swapped (keys, "key-released", G_CALLBACK (key_released), relay);
  g_signal_connect_swapped (add (relay, gtk_event_controller_focus_new ()), "leave",
                            G_CALLBACK (release_all), relay);
  GtkEventController *motion = add (relay, gtk_event_controller_motion_new ());
  g_signal_connect_swapped (motion, "enter", G_CALLBACK (moved), relay);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (moved), relay);
  g_signal_connect (
      add (relay, gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_BOTH_AXES)),
      "scroll", G_CALLBACK (scrolled), relay);
  g_signal_connect_swapped (add (relay, gtk_event_controller_legacy_new ()), "event",
                            G_CALLBACK (relay_button), relay);
  return relay;
}

void dio_input_relay_set_runner (DioInputRelay *relay, DioRunner *runner) {
  if (runner == relay->runner)
    return;
  relay->runner = NULL;
  release_all (relay);
  relay->runner = runner;
}

void dio_input_relay_mute (DioInputRelay *relay, gboolean muted) {
  if (muted)
    release_all (relay);
  relay->muted = muted;
}

void dio_input_relay_set_picture_size (DioInputRelay *relay, guint width, guint height) {
  relay->picture_width = (float) width;
  relay->picture_height = (float) height;
}
