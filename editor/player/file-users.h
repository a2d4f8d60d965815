/* The files that a scene's properties name, and who reads each. */
#pragma once

#include <diorama.h>

/* From each absolute path to the set of the components and resources, as DioObjects, that name it
 * or a model that refers to it. The caller owns the table. */
GHashTable *dio_scene_map_files (DioScene *scene);
/* The component or resource that `object` is, or is embedded in. NULL if there is none. */
DioObject *dio_scene_find_user (const DioScene *scene, DioObject *object);
/* Initialises all its instances again. */
void dio_scene_reload_user (DioScene *scene, const DioObject *user);
