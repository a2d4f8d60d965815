/* A gizmo on the selection, and a drag of it as one gesture of the session that is shown. */
#pragma once

#include "viewport/stage.h"
#include "viewport/stance.h"

#define DIO_TRANSFORM_TYPE_NAME "nap::TransformComponent"

/* In the middle of the selected instances that are neither hidden nor locked, with the axes of the
 * primary one if `local`. Scaling is always local. FALSE where there is no gizmo to show. */
gboolean dio_place_gizmo (const DioStage *stage, DioTool tool, gboolean local, DioGizmo *gizmo);

typedef struct DioManipulation DioManipulation;

/* `drag` has just begun. */
DioManipulation *dio_manipulation_begin (const DioStage *stage, const DioGizmoDrag *drag);
const DioGizmoDrag *dio_manipulation_get_drag (const DioManipulation *self);
void dio_manipulation_update (DioManipulation *self, vec2s pointer, double snap);
/* The amounts so far, such as "Move  X 1.25". The caller frees it. */
char *dio_manipulation_describe (const DioManipulation *self);
/* Frees it. Without `keep`, all is as it was before. */
void dio_manipulation_end (DioManipulation *self, gboolean keep);
