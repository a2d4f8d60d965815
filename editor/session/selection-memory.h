/* Keeps the selection on the same instances and resources while a changed file is taken in. */
#pragma once

#include "session/session.h"

/* The caller frees it. */
GArray *dio_remember_selection (DioSession *session);
/* Returns how many of the selected are gone, or cannot be told from their siblings any more. */
guint dio_recall_selection (DioSession *session, const GArray *memories);
