/* Keeps a scene's presets and sequences in step with it. */
#pragma once

#include "edits/edits-private.h"

/* rename-side-files.c: inside the edit, before the object gets the ID. */
void dio_side_files_rename (DioObject *object, const char *id);
