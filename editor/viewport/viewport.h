/* The view of the whole scene, with its toolbar. Its commands are the action group "viewport". */
#pragma once

#include "player/scene-area.h"
#include "session/session.h"

#define DIO_TYPE_VIEWPORT (dio_viewport_get_type ())
G_DECLARE_FINAL_TYPE (DioViewport, dio_viewport, DIO, VIEWPORT, GtkWidget)

GtkWidget *dio_viewport_new (DioSession *session);
/* Whether the eyedropper is the viewport's own, for which it shows a hint and buttons itself. */
gboolean dio_viewport_guides_picking (DioViewport *self);
/* Borrowed. It lies at the bottom of the picture while it is visible. */
GtkWidget *dio_viewport_get_curve_bar (DioViewport *self);
/* Borrowed. */
DioSceneArea *dio_viewport_get_area (DioViewport *self);
