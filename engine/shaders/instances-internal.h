/* For components that have a MaterialInstance. `material` is the shading of its material. */
#pragma once

#include "../shaders/shading-internal.h"

DIO_BEGIN_PUBLIC

/* What a component changes of its material, apart from the objects that are embedded in it. */
typedef struct {
  gint32 blend_mode, depth_mode; /* 1 more than a DioNapBlend and a DioNapDepth, or 0. */
  float clip[4], color[4];
} DioOwnSettings;

/* For `init`: these warn of values that the shader does not take, and of streams that it misses. */
void dio_instance_check_shading (DioScene *scene, DioInstance self, const DioShading *material);
void dio_instance_check_streams (DioScene *scene, DioInstance self, const DioShading *material,
                                 DioInstance mesh);
/* For `draw`. Borrowed until the scene next changes. */
const DioShading *dio_instance_get_shading (DioScene *scene, DioInstance self,
                                            const DioShading *material, const DioOwnSettings *own);

DIO_END_PUBLIC
