/* Brings a session to rest before a command that works on the whole document. */
#pragma once

#include "session/session.h"

/* Makes an edit of what is typed in `window` but not yet entered. FALSE in the middle of a drag,
 * and while the session is held, which that edit may cause. TRUE for a NULL session. */
gboolean dio_session_settle (DioSession *self, GtkWindow *window);

/* A session is held while a question is open whose answer decides what becomes of its document. */
void dio_session_hold (DioSession *self);
void dio_session_release (DioSession *self);
gboolean dio_session_is_held (DioSession *self);
