/* The player's window: the picture, its keys, and full screen. */
#pragma once

#include "player/scene-area.h"

G_BEGIN_DECLS

/* `path` gives the title, and may be NULL. */
GtkWindow *dio_player_window_new (const char *path, DioSceneArea *area, gboolean fullscreen);

G_END_DECLS
