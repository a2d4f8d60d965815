/* For components that have a MaterialInstance. `material` is the shading of its material. */
#pragma once

#include "components/drawing.h"

/* For `init`: these warn of values that the shader does not take, and of streams that it misses. */
void dio_nap_shading_check (DioScene *scene, DioInstance self, const DioShading *material);
void dio_nap_shading_check_mesh (DioScene *scene, DioInstance self, const DioShading *material,
                                 DioInstance mesh);
/* For `draw`. Borrowed until the scene next changes. */
const DioShading *dio_nap_shading_get (DioScene *scene, DioInstance self,
                                       const DioShading *material, const DioNapSettings *settings,
                                       const float clip[4], const float color[4]);
