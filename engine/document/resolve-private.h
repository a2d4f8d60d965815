/* Finds the file that a path means, also one that was written on Windows or macOS. */
#pragma once

#include "document/document.h"

typedef enum {
  DIO_MENDED_SLASHES = 1 << 0,
  DIO_MENDED_CASE = 1 << 1, /* Or the way in which an accent is encoded. */
} DioMended;

/* The absolute path of `written` from `folder`, which is NULL for the current one. `mended` may be
 * NULL. The caller frees the path. */
char *dio_path_resolve (const char *written, const char *folder, DioMended *mended);
/* The absolute folder of a file; NULL for NULL. The caller frees it. */
char *dio_path_find_folder (const char *path);
