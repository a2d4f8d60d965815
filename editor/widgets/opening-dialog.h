/* Follows an opening to its end. One that takes a while gets a dialog with progress and Cancel. */
#pragma once

#include <adwaita.h>
#include <diorama.h>

G_BEGIN_DECLS

/* `opening` is done, and lasts for the call; it is NULL if it was cancelled. */
typedef void (*DioOpenedFunc) (DioOpening *opening, gpointer user_data);

/* Takes `opening`. `func` runs exactly once, and for a small file before this returns. Returns
 * the dialog, if there is one, as dio_ask () does. */
GtkWidget *dio_follow_opening (GtkWidget *parent, DioOpening *opening, const char *heading,
                               DioOpenedFunc func, gpointer user_data);

G_END_DECLS
