/* Steering the blend components of a playing scene. Each function acts on those that blend the
 * presets of `group`, and says whether there is one. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_PARAMETER_BLEND_TYPE_NAME "nap::ParameterBlendComponent"

gboolean dio_scene_can_blend (DioScene *scene, const DioObject *group);
/* Sets their index, and has them set out for that preset even if it was the index before. */
gboolean dio_scene_blend_to (DioScene *scene, const DioObject *group, guint index);
/* The parameters stay where they are. */
gboolean dio_scene_stop_blending (DioScene *scene, const DioObject *group);

DIO_END_PUBLIC
