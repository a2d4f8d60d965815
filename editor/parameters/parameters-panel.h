/* The board of a session's parameters. It edits the document, and in Play the playing scene. */
#pragma once

#include "session/session.h"

GtkWidget *dio_parameters_panel_new (DioSession *session);
/* Shows `tab` only once the scene has parameters, or the panel has been opened. */
void dio_parameters_panel_set_tab (GtkWidget *panel, DioSession *session, GtkWidget *tab);
