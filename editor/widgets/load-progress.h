/* Shows which asset is being read, with Cancel. It is visible only while one is. */
#pragma once

#include <adwaita.h>

#define DIO_TYPE_LOAD_PROGRESS (dio_load_progress_get_type ())
G_DECLARE_FINAL_TYPE (DioLoadProgress, dio_load_progress, DIO, LOAD_PROGRESS, GtkBox)
