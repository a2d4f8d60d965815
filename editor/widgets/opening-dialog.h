/* Follows an opening to its end. One that takes a while gets a dialog with progress and Cancel. */
#pragma once

#include <adwaita.h>
#include <diorama.h>

/* `opening` is done, and lasts for the call; it is NULL if it was cancelled. */
typedef void (*DioOpenedFunc) (DioOpening *opening, gpointer user_data);

/* Takes `opening`. `func` runs exactly once, and for a small file before this returns. A window
 * follows one at a time, so an earlier one is cancelled. */
void dio_follow_opening (GtkWindow *window, DioOpening *opening, const char *heading,
                         DioOpenedFunc func, gpointer user_data);
gboolean dio_is_following_opening (GtkWindow *window);
