/* The question before an undecided file goes beyond NAP.
 *
 * No command knows of the question. The engine remarks on the step that goes too far; the step is
 * undone before it is ever drawn, and redone if the answer is yes. */
#pragma once

#include "session/session.h"

/* Until the session is closed. */
void dio_overstep_watch (DioSession *session, GtkWidget *window);
