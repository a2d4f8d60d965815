/* "Used by": every reference to a resource, component or entity. */
#pragma once

#include "session/session.h"

/* Opens a searchable list over the window of `anchor`. A click goes to the reference. */
void dio_used_by_present (DioSession *session, GtkWidget *anchor, DioObject *object);
/* The first few references as they are now, each a button, and one more that opens the list. */
GtkWidget *dio_used_by_new (DioSession *session, DioObject *object);
/* The same widget for any DioUses. */
GtkWidget *dio_use_list_new (DioSession *session, const char *title, const GPtrArray *uses);
