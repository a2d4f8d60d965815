/* The instances of the edited scene. */
#pragma once

#include "session/session.h"

G_BEGIN_DECLS

GtkWidget *dio_tree_panel_new (DioSession *session);

G_END_DECLS
