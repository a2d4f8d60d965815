#pragma once

#include "session/session.h"

/* Has the document take in the modules that are loaded now, and that of Play too. One that is in a
 * drag stays as it is. */
void dio_session_follow_modules (DioSession *self);
