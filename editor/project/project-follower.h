/* Learns a session's types again when its project, that project's source or diorama-types.json
 * changes. It costs nothing while they rest, and reads on another thread. */
#pragma once

#include "session/session.h"

/* Until the session is closed. */
void dio_project_follow (DioSession *session, GtkWindow *window);
