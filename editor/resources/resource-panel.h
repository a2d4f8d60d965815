/* Every resource of the document, by kind and group, and the entity templates with their parts. */
#pragma once

#include "session/session.h"

GtkWidget *dio_resource_panel_new (DioSession *session);
