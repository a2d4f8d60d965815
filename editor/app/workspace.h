/* The panels of one document, side by side. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_WORKSPACE (dio_workspace_get_type ())
G_DECLARE_FINAL_TYPE (DioWorkspace, dio_workspace, DIO, WORKSPACE, AdwBin)

DioWorkspace *dio_workspace_new (DioSession *session);
/* One of those below the viewport, such as "problems", or "" for none. */
void dio_workspace_show_panel (DioWorkspace *self, const char *name);
void dio_workspace_focus_viewport (DioWorkspace *self);
/* The next workspace starts with panels of these sizes. */
void dio_workspace_remember_sizes (DioWorkspace *self);
