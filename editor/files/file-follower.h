/* Follows a session's file as other programs change it: reloads a clean document, and asks what to
 * do with an edited one. */
#pragma once

#include "session/session.h"

typedef struct DioFileFollower DioFileFollower;

/* Both outlive it. Conflicts are shown through the window's action "panel". */
DioFileFollower *dio_file_follower_new (DioSession *session, GtkWindow *window);
void dio_file_follower_free (DioFileFollower *self);

/* For a save that has failed with DIO_ERROR_CHANGED. `func` is called once, with whether to try
 * again. */
typedef void (*DioSaveAgainFunc) (gboolean again, gpointer user_data);
void dio_file_follower_ask_to_save (DioFileFollower *self, DioSaveAgainFunc func,
                                    gpointer user_data);
