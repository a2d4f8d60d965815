/* A drop-down of the document's scenes. It is visible only where there are several. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_SCENE_SWITCHER (dio_scene_switcher_get_type ())
G_DECLARE_FINAL_TYPE (DioSceneSwitcher, dio_scene_switcher, DIO, SCENE_SWITCHER, AdwBin)

GtkWidget *dio_scene_switcher_new (DioSession *session);
