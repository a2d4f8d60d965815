/* Notices when a file that a scene has read, or has looked for, changes on the disk. The calling
 * thread must run the default main context. */
#pragma once

#include "../scene/files-internal.h"

DIO_BEGIN_PUBLIC

typedef struct DioAssetWatch DioAssetWatch;

/* Called for each scene that reads the file; it usually calls dio_scene_reload_file (). It must
 * free neither the watch nor a scene. */
typedef void (*DioAssetFunc) (DioScene *scene, const char *path, gpointer user_data);

/* The caller owns it. */
DioAssetWatch *dio_asset_watch_new (DioAssetFunc func, gpointer user_data);
void dio_asset_watch_free (DioAssetWatch *self);
/* Follows the files of that scene too, as they come and go, until either is freed. A scene has one
 * watch at most. */
void dio_asset_watch_add (DioAssetWatch *self, DioScene *scene);

DIO_END_PUBLIC
