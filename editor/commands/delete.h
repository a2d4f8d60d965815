/* Deleting, after naming what refers to the thing and offering to point those links elsewhere. */
#pragma once

#include "session/session.h"

/* Of resources, templates and components. Asks nothing where nothing refers to them. */
void dio_delete_objects (DioSession *session, GtkWidget *anchor, const GPtrArray *objects);
/* Of DioTarget; it owns their places. */
GArray *dio_target_array_new (void);
/* Takes components from their instances `alone`, or else from the templates of those. A place may
 * be NULL. */
void dio_delete_components (DioSession *session, GtkWidget *anchor, const GArray *components,
                            gboolean alone);
