/* The instances of the edited scene. */
#pragma once

#include "session/session.h"

GtkWidget *dio_tree_panel_new (DioSession *session);
