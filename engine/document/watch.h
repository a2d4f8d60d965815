/* Notices when a file's content changes, whatever its timestamp says: when it is written, replaced
 * by a rename, removed or made, also behind a symbolic link. It costs nothing while the file rests,
 * and reads on another thread. The calling thread must run the default main context. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

typedef struct DioWatch DioWatch;

/* Called from the main loop, once the file has been left alone for a moment, if its content is not
 * what it last was. `exists` is FALSE if there is no regular file to read. It may free the watch.
 */
typedef void (*DioWatchFunc) (DioWatch *watch, gboolean exists, gpointer user_data);

/* `known` is the content that the caller has read, so that a change since then is reported too.
 * With NULL it is whatever the file holds now. The file need not exist. The caller owns the watch.
 */
DioWatch *dio_watch_new (const char *path, GBytes *known, DioWatchFunc func, gpointer user_data);
/* Its function is not called afterwards. */
void dio_watch_free (DioWatch *watch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioWatch, dio_watch_free)

/* Absolute. Borrowed. */
const char *dio_watch_get_path (const DioWatch *watch);
/* After the caller has written or read the file itself: this content is no news. */
void dio_watch_set_known (DioWatch *watch, GBytes *known);
/* Compares soon although nothing was heard, since network folders tell nothing. */
void dio_watch_check (DioWatch *watch);
/* Whether a comparison is due or under way. */
gboolean dio_watch_is_busy (const DioWatch *watch);

DIO_END_PUBLIC
