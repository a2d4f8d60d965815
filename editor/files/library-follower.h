/* Shows a change of a library in the files that use it, as soon as it is on the disk. */
#pragma once

#include "session/session.h"

/* Until the session is closed. */
void dio_library_follower_start (DioSession *session);
