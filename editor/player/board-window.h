/* The player's window of parameters. */
#pragma once

#include "player/runner.h"

#include <gtk/gtk.h>

/* It starts hidden, and closing hides it. */
GtkWindow *dio_board_window_new (DioRunner *runner);
/* After the runner's scene has changed with its file. */
void dio_board_window_reload (GtkWindow *window);
