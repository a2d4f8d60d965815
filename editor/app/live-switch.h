/* A panel that gives way to one of the live session during Play, and comes back as it was. */
#pragma once

#include "session/session.h"

typedef GtkWidget *(*DioPanelFunc) (DioSession *session);
GtkWidget *dio_live_switch_new (DioSession *session, DioPanelFunc new_panel);
