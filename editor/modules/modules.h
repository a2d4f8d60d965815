/* The modules that the open scenes name. Each is built and loaded once a person has agreed to it,
 * and again whenever it changes. Types belong to the process, so all windows follow.
 *
 * A further signal of the edited session:
 *   module-barred ()  a module that was loaded may run no longer */
#pragma once

#include "session/session.h"

/* Before dio_init (), which then leaves off a module of the user's own folder that has crashed the
 * editor, even while it was loaded. */
void dio_modules_guard_own_folder (void);
/* Before any window: loads those of the command line, where NULL is none, and leaves off what has
 * crashed the editor. An error names its file. */
gboolean dio_modules_start (const char *const *named, GError **error);
/* Looks after the session's modules, and asks about them in `window`, until it is closed. */
void dio_modules_watch (DioSession *session, GtkWidget *window);
/* Asks again about what was declined or is off, and tries again what has failed. */
void dio_modules_ask (DioSession *session);
/* Builds and loads a module that the scene does not name yet, once that is agreed to. When that has
 * succeeded or failed, and the document can be edited, `func` runs. */
typedef void (*DioPreparedFunc) (DioSession *session, gpointer user_data);
void dio_modules_prepare (DioSession *session, const char *library, DioPreparedFunc func,
                          gpointer user_data, GDestroyNotify destroy);
/* Adds the options with which the player runs what the editor runs, and nothing else. FALSE, with a
 * message, if it cannot. */
gboolean dio_modules_add_player_options (DioSession *session, GStrvBuilder *words);
