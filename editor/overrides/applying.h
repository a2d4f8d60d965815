/* Applying some of the overrides in the list. `values` holds their value objects. */
#pragma once

#include "session/session.h"

/* Asks for the template first. Those that do not lie above it stay. */
void dio_overrides_apply (DioSession *session, GtkWidget *anchor, const GPtrArray *values);
