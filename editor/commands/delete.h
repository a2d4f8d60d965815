/* Deleting, after naming what refers to the thing and offering to point those links elsewhere. */
#pragma once

#include "session/session.h"

/* Of resources, templates and components. Asks nothing where nothing refers to them. */
void dio_delete_objects (DioSession *session, GtkWidget *anchor, const GPtrArray *objects);
