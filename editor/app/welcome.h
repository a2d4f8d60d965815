/* What a window shows before it has a document: the examples and the recent files. */
#pragma once

#include <adwaita.h>

#define DIO_TYPE_WELCOME (dio_welcome_get_type ())
G_DECLARE_FINAL_TYPE (DioWelcome, dio_welcome, DIO, WELCOME, AdwBin)
