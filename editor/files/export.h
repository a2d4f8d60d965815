/* Export: a folder with the scene as it is now, and its assets. */
#pragma once

#include "files/file-window.h"

/* Shows what it would copy, asks for a folder, and copies in the background. */
void dio_export_document (DioFileWindow *window);
