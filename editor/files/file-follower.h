/* Follows a window's file as other programs change it: reloads a clean document, and asks what to
 * do with an edited one. */
#pragma once

#include "app/window.h"

G_BEGIN_DECLS

typedef struct DioFileFollower DioFileFollower;

/* For the window's present session. The window outlives it. */
DioFileFollower *dio_file_follower_new (DioWindow *window);
void dio_file_follower_free (DioFileFollower *self);
/* After the document may have been saved. */
void dio_file_follower_update (DioFileFollower *self);

/* For a save that has failed with DIO_ERROR_CHANGED. `func` is called once, with whether to try
 * again. */
typedef void (*DioSaveAgainFunc) (gboolean again, gpointer user_data);
void dio_file_follower_ask_to_save (DioFileFollower *self, DioSaveAgainFunc func,
                                    gpointer user_data);

G_END_DECLS
