/* The panel that shows the project's models, images, sounds, videos, shaders and libraries. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_BROWSER (dio_browser_get_type ())
G_DECLARE_FINAL_TYPE (DioBrowser, dio_browser, DIO, BROWSER, AdwBin)

DioBrowser *dio_browser_new (DioSession *session);
/* The controls for beside its tab. Borrowed. */
GtkWidget *dio_browser_get_tools (DioBrowser *self);
void dio_browser_focus_search (DioBrowser *self);
