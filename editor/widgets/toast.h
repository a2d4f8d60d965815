/* The message that floats over a part of the window. */
#pragma once

#include <adwaita.h>

/* `text` is plain, and takes the place of the message that shows. */
void dio_toast_show (AdwToastOverlay *overlay, const char *text);
