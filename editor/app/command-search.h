/* Finds a command by its name. The commands are whatever the window's menus, shortcuts and buttons
 * can do at the moment, so there is no list to keep. */
#pragma once

#include "session/session.h"

/* `session` is NULL on the welcome page. */
void dio_command_search_present (DioSession *session, GtkWidget *window);
