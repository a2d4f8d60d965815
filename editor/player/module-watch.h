/* Loads the player's modules again when their files change. One that fails is reported, and its
 * last good build runs on. */
#pragma once

#include <diorama.h>

typedef struct DioModuleWatch DioModuleWatch;

/* Loads a module so that a later build can take its place. FALSE, with a report, if it cannot. */
gboolean dio_player_load_module (const char *path);
/* For all that were loaded so, but for the files in `fixed`, which may be NULL. `scene` points to
 * the one that plays. */
DioModuleWatch *dio_module_watch_new (DioScene *const *scene, const char *const *fixed);
void dio_module_watch_free (DioModuleWatch *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioModuleWatch, dio_module_watch_free)
