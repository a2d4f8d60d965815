/* A window of the player: the picture, its keys, and a pointer that hides in full screen. */
#pragma once

#include "player/scene-area.h"

GtkWindow *dio_player_window_new (DioSceneArea *area, gboolean is_kiosk);
