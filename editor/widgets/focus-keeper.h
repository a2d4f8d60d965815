/* Keeps a window's keys working. None does where GTK leaves the focus: on a removed widget until it
 * has drawn the next frame, and in 4.8 inside a menu that closes from a submenu. */
#pragma once

#include <gtk/gtk.h>

/* `refocus` moves the focus out of a closed menu. */
void dio_keep_focus_alive (GtkWindow *window, void (*refocus) (GtkWindow *window));
