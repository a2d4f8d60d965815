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
/* FALSE for "", a URL, a path with a drive or a server, and one that starts with a placeholder. */
gboolean dio_path_is_local (const char *written);
/* The path that leads from `to` where `written` leads from `from`, or NULL if it does so itself.
 * A NULL folder is that of a document that was never saved, in which paths are absolute. The caller
 * frees it. */
char *dio_path_rebase (const char *written, const char *from, const char *to);
/* Whether `path` lies below `folder`. Both are absolute and canonical; no path lies below NULL. */
gboolean dio_path_is_inside (const char *path, const char *folder);
/* The absolute folder of a file; NULL for NULL. The caller frees it. */
char *dio_path_find_folder (const char *path);
/* Whether its name ends as one of the patterns, such as "*.png", does, in any case. */
gboolean dio_path_matches (const char *const *patterns, const char *path);
/* Whether both exist and are one file, under whatever names. */
gboolean dio_paths_name_same_file (const char *a, const char *b);
