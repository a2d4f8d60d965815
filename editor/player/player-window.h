/* The player's window: the picture, its keys, and full screen. */
#pragma once

#include "player/scene-area.h"

/* `path` gives the title, and may be NULL. */
GtkWindow *dio_player_window_new (const char *path, DioSceneArea *area, gboolean fullscreen);
