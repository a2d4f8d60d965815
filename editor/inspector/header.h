/* The top of the inspector: what is selected, and whether edits go to it or to its template.
 * In Play it has the switch and the button that disable and kill it.
 *
 * Signals:
 *   scope-changed () */
#pragma once

#include "session/session.h"

#define DIO_TYPE_INSPECTOR_HEADER (dio_inspector_header_get_type ())
G_DECLARE_FINAL_TYPE (DioInspectorHeader, dio_inspector_header, DIO, INSPECTOR_HEADER, GtkBox)

GtkWidget *dio_inspector_header_new (DioSession *session);
void dio_inspector_header_update (DioInspectorHeader *self);
