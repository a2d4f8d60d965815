#include "player/board-window.h"

#include "board/board.h"
#include "widgets/widgets.h"

#include <glib/gi18n.h>

#define UPDATE_INTERVAL (100 * G_TIME_SPAN_MILLISECOND)

static DioScene *get_scene (gpointer runner) {
  return dio_runner_get_scene (runner);
}

static gboolean set (gpointer runner, const GArray *values, const char *label, GError **error) {
  return dio_scene_drive_parameters (dio_runner_get_scene (runner), values, error);
}

static gboolean update (GtkWidget *board, GdkFrameClock *clock, gpointer user_data) {
  gint64 *last = user_data;
  if (gdk_frame_clock_get_frame_time (clock) - *last >= UPDATE_INTERVAL) {
    *last = gdk_frame_clock_get_frame_time (clock);
    dio_board_update (DIO_BOARD (board));
  }
  return G_SOURCE_CONTINUE;
}

GtkWindow *dio_board_window_new (DioRunner *runner) {
  GtkWidget *board = dio_board_new (&(DioBoardHost){ runner, get_scene, set });
  gtk_widget_add_tick_callback (board, update, g_new0 (gint64, 1), g_free);
  GtkWidget *window =
      g_object_new (GTK_TYPE_WINDOW, "title", _ ("Parameters"), "default-width", 560,
                    "default-height", 400, "hide-on-close", TRUE, "child", board, NULL);
  GtkEventController *keys = gtk_shortcut_controller_new ();
  dio_add_shortcut (keys, "Escape|F2", gtk_named_action_new ("window.close"));
  gtk_widget_add_controller (window, keys);
  return GTK_WINDOW (window);
}

void dio_board_window_reload (GtkWindow *window) {
  dio_board_reload (DIO_BOARD (gtk_window_get_child (window)));
}
