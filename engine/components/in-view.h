/* Whether a camera sees an entity. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Whether, at the end of the last frame, the camera's view held the entity's origin or touched the
 * box around a mesh, sprite or text on it or below it, or the reach of another component that
 * draws. What stands in front does not count. `camera` is { 0 } for the scene's camera; a scene
 * without one is shown whole, so there every entity is in view. Not for a parallel `update`. */
gboolean dio_entity_is_in_view (DioScene *scene, DioEntity entity, DioInstance camera);

DIO_END_PUBLIC
