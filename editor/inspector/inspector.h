/* The panel that shows and edits the properties of the selection. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_INSPECTOR (dio_inspector_get_type ())
G_DECLARE_FINAL_TYPE (DioInspector, dio_inspector, DIO, INSPECTOR, AdwBin)

GtkWidget *dio_inspector_new (DioSession *session);
