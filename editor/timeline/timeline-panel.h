/* The Timeline panel: the keys and curves of a timeline, a sequence or one of NAP's curves. */
#pragma once

#include "session/session.h"

GtkWidget *dio_timeline_panel_new (DioSession *session);
