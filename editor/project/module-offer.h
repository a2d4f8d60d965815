/* When an edit adds an object whose module the project does not require, offers to add that module.
 * Each is offered once. */
#pragma once

#include "session/session.h"

/* Until the session is closed. */
void dio_module_offer_watch (DioSession *session, GtkWidget *window);
