/* The modules that a project names load only once a person has agreed to them. The answer is kept
 * by each file's path and content, so a module that has changed is asked about again. */
#pragma once

#include "session/session.h"

/* Loads what was agreed to before, and asks about the rest: now, and whenever an edit names
 * another, until the session is closed. */
void dio_module_consent_watch (DioSession *session, GtkWidget *window);
/* Asks again about what was declined. */
void dio_module_consent_ask (DioSession *session);

/* The paths that were agreed to. The caller frees them. */
GStrv dio_module_consent_list (void);
/* A module that is loaded stays so until Diorama ends. */
void dio_module_consent_forget (const char *path);
