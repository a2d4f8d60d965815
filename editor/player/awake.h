/* Keeps the screen from blanking and the computer from sleeping. */
#pragma once

#include <gtk/gtk.h>

/* For as long as the window shows. */
void dio_window_keep_awake (GtkWindow *window);
