/* Finds out which module has ended the editor, and remembers it for the next start. */
#pragma once

#include <glib.h>

typedef enum {
  DIO_BLAME_NONE,
  DIO_BLAME_SUSPECT, /* It was loaded at a crash that could be traced to no module. */
  DIO_BLAME_CERTAIN, /* Its code was running, or it was being loaded. */
} DioBlame;

/* Call it whenever a module has been loaded or unloaded. */
void dio_crashes_guard_modules (void);
/* If the editor ends between these two, even by being killed, that module has the blame. */
void dio_crashes_begin_loading (const char *library);
void dio_crashes_end_loading (void);

DioBlame dio_crashes_get_blame (const char *library);
void dio_crashes_forgive (const char *library);
