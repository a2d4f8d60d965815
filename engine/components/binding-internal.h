/* Bindings in a scene that is being edited, while a timeline shows one of its moments. */
#pragma once

#include "../scene/scene.h"

/* Lets each of these DioInstances act whose parameter is driven, at once and without smoothing. */
void dio_scene_preview_bindings (DioScene *scene, const GArray *bindings);
/* Drops what they have driven. */
void dio_scene_release_bindings (DioScene *scene);
