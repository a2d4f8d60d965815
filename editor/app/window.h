/* One window of the editor: the welcome page, or the workspace of one document. */
#pragma once

#include "files/file-window.h"

#define DIO_TYPE_WINDOW (dio_window_get_type ())
G_DECLARE_FINAL_TYPE (DioWindow, dio_window, DIO, WINDOW, DioFileWindow)

DioFileWindow *dio_window_new (GtkApplication *application);
