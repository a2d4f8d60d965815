/* The player's window: the picture, its keys, and full screen. */
#pragma once

#include "player/scene-area.h"

/* `path` gives the title, and may be NULL. The scene's `own` window, unless it is NULL, gives the
 * size, and a title if it has one. */
GtkWindow *dio_player_window_new (const char *path, const DioRenderWindow *own, DioSceneArea *area,
                                  gboolean fullscreen);
