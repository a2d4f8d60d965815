#pragma once

#include <diorama.h>

G_BEGIN_DECLS

/* A DioLogFunc that adds to the log of the edited `session`. */
void dio_session_log_from_scene (DioScene *scene, DioInstance source, DioLogLevel level,
                                 const char *message, gpointer session);

G_END_DECLS
