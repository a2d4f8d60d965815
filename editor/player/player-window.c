#include "player/player-window.h"

#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define POINTER_REST_SECONDS 2

/* In full screen, a pointer that rests is hidden. */
typedef struct {
  GtkWindow *window;
  guint rest_source;
  double x, y;
} Pointer;

static gboolean hide_pointer (gpointer user_data) {
  Pointer *pointer = user_data;
  pointer->rest_source = 0;
  gtk_widget_set_cursor_from_name (GTK_WIDGET (pointer->window), "none");
  return G_SOURCE_REMOVE;
}

static void show_pointer (Pointer *pointer) {
  gtk_widget_set_cursor (GTK_WIDGET (pointer->window), NULL);
  g_clear_handle_id (&pointer->rest_source, g_source_remove);
  if (gtk_window_is_fullscreen (pointer->window))
    pointer->rest_source = g_timeout_add_seconds (POINTER_REST_SECONDS, hide_pointer, pointer);
}

/* GTK also reports a pointer that has not moved. */
static void pointer_moved (Pointer *pointer, double x, double y) {
  if (x != pointer->x || y != pointer->y)
    show_pointer (pointer);
  pointer->x = x;
  pointer->y = y;
}

static void pointer_free (gpointer data) {
  Pointer *pointer = data;
  g_clear_handle_id (&pointer->rest_source, g_source_remove);
  g_free (pointer);
}

static void follow_pointer (GtkWindow *window) {
  Pointer *pointer = g_new (Pointer, 1);
  *pointer = (Pointer){ .window = window };
  g_object_set_data_full (G_OBJECT (window), "dio-pointer", pointer, pointer_free);
  GtkEventController *motion = gtk_event_controller_motion_new ();
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (pointer_moved), pointer);
  gtk_widget_add_controller (GTK_WIDGET (window), motion);
  g_signal_connect_swapped (window, "notify::fullscreened", G_CALLBACK (show_pointer), pointer);
}

static gboolean toggle_fullscreen (GtkWidget *widget, GVariant *arguments, gpointer user_data) {
  g_object_set (widget, "fullscreened", !gtk_window_is_fullscreen (GTK_WINDOW (widget)), NULL);
  return TRUE;
}

GtkWindow *dio_player_window_new (DioSceneArea *area, gboolean is_kiosk) {
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "default-width", 960, "default-height", 540,
                                    "child", area, NULL);
  dio_set_accessible_name (GTK_WIDGET (area), _ ("Scene"));
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, is_kiosk ? "<Control>q" : "Escape|<Control>q",
                    gtk_named_action_new ("window.close"));
  if (!is_kiosk)
    dio_add_shortcut (keys, "F11", gtk_callback_action_new (toggle_fullscreen, NULL, NULL));
  gtk_widget_add_controller (GTK_WIDGET (window), keys);
  follow_pointer (window);
  return window;
}
