/* A template that is open takes the scene's place: the session's scene is then that template alone,
 * places start from it, and so edits go to it. Another can be opened from there.
 *
 * Signals of the session:
 *   opening-template (const DioEntity *instance)  while the scene that is left still shows */
#pragma once

#include "session/session.h"

/* `instance` is the one through which it was reached, or { 0 }. */
void dio_session_open_template (DioSession *self, DioObject *template, DioEntity instance);
/* Goes back until so many are open, to the selection and the marks that were left there. */
void dio_session_close_templates (DioSession *self, guint depth);
guint dio_session_count_open_templates (DioSession *self);
/* The ID of the scene at depth 0, and of each open template after it. Borrowed. */
const char *dio_session_name_crumb (DioSession *self, guint depth);
/* What new instances go below: the open template's entity, or else the scene's root. */
DioEntity dio_session_get_top (DioSession *self);
