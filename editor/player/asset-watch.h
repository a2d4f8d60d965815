/* Notices when a file that a scene reads changes on the disk. */
#pragma once

#include <diorama.h>

typedef struct DioAssetWatch DioAssetWatch;

/* `users` is a set as in dio_scene_map_files (); some may have left the document since. Both last
 * until the watch is next updated. */
typedef void (*DioAssetFunc) (const char *path, GHashTable *users, gpointer user_data);

/* It watches nothing until it is updated. The caller owns it. */
DioAssetWatch *dio_asset_watch_new (DioAssetFunc func, gpointer user_data);
void dio_asset_watch_free (DioAssetWatch *self);
/* Watches the files that the scene names now, and no others. Of those that it did not watch before,
 * the ones written since that real time count as changed; zero is no such time. */
void dio_asset_watch_update (DioAssetWatch *self, DioScene *scene, gint64 since);
