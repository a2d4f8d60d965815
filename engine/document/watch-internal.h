#pragma once

#include "../document/watch.h"

DIO_BEGIN_PUBLIC

/* When the file's content or status last changed, in microseconds; 0 if there is no such file. */
gint64 dio_file_get_change_time (const char *path);
/* For a new watch without known content, whose caller read the file when it had that change time:
 * what was written later is reported too. */
void dio_watch_report_after (DioWatch *watch, gint64 change_time);

/* A table of DioWatches by path, which owns them. */
GHashTable *dio_watches_new (void);
/* Makes it watch these files and no others. `files` has a pointer to the change time of each, as it
 * was when it was read. */
void dio_watches_update (GHashTable *watches, GHashTable *files, DioWatchFunc func,
                         gpointer user_data);

DIO_END_PUBLIC
