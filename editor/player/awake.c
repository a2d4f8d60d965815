#include "player/awake.h"

#include <glib/gi18n.h>

#ifdef GDK_WINDOWING_X11
#include <gdk/x11/gdkx.h>
#endif

#define NUDGE_SECONDS 20

typedef struct {
  GtkApplication *application;
  guint cookie, nudge_source;
} Awake;

/* The X server has a screen saver of its own, which no session manager may be there to stop. */
static gboolean nudge (gpointer window) {
#ifdef GDK_WINDOWING_X11
  GdkDisplay *display = gtk_widget_get_display (window);
  G_GNUC_BEGIN_IGNORE_DEPRECATIONS
  if (GDK_IS_X11_DISPLAY (display))
    XResetScreenSaver (gdk_x11_display_get_xdisplay (display));
  G_GNUC_END_IGNORE_DEPRECATIONS
#endif
  return G_SOURCE_CONTINUE;
}

static void begin (GtkWindow *window, Awake *awake) {
  awake->cookie = gtk_application_inhibit (
      awake->application, window, GTK_APPLICATION_INHIBIT_IDLE | GTK_APPLICATION_INHIBIT_SUSPEND,
      _ ("A scene is playing"));
  awake->nudge_source = g_timeout_add_seconds (NUDGE_SECONDS, nudge, window);
  nudge (window);
}

static void end (GtkWindow *window, Awake *awake) {
  if (awake->cookie != 0)
    gtk_application_uninhibit (awake->application, awake->cookie);
  awake->cookie = 0;
  g_clear_handle_id (&awake->nudge_source, g_source_remove);
}

void dio_window_keep_awake (GtkWindow *window) {
  /* Only an application can ask the desktop. */
  static GtkApplication *application;
  if (application == NULL) {
    application = gtk_application_new (NULL, G_APPLICATION_NON_UNIQUE);
    g_application_register (G_APPLICATION (application), NULL, NULL);
  }
  Awake *awake = g_memdup2 (&(Awake){ application }, sizeof *awake);
  g_object_set_data_full (G_OBJECT (window), "dio-awake", awake, g_free);
  g_signal_connect_after (window, "map", G_CALLBACK (begin), awake);
  g_signal_connect (window, "unmap", G_CALLBACK (end), awake);
}
