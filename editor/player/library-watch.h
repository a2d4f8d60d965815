/* Notices when a library that a document reads, at any depth, changes on the disk. */
#pragma once

#include <diorama.h>

typedef struct DioLibraryWatch DioLibraryWatch;

/* It may update or free the watch. */
typedef void (*DioLibraryFunc) (const char *path, gpointer user_data);

/* It watches nothing until it is updated. The caller owns it. */
DioLibraryWatch *dio_library_watch_new (DioLibraryFunc func, gpointer user_data);
void dio_library_watch_free (DioLibraryWatch *self);
/* Watches the document's libraries, and no others, for what differs from what it has read. */
void dio_library_watch_update (DioLibraryWatch *self, const DioDocument *document);
