/* A gizmo on the selection, and a drag of it as one gesture of the session that is shown. */
#pragma once

#include "viewport/snapping.h"
#include "viewport/stance.h"

#define DIO_TRANSFORM_TYPE_NAME "nap::TransformComponent"

/* The DioEntity of each selected instance that is neither hidden nor locked, nor moves with another
 * of them. The caller frees the array. */
GArray *dio_list_movable (const DioStage *stage);
DioStance dio_read_stance (DioSession *session, DioEntity entity);
/* Inside a step. `place` is NULL for what Play has spawned, and `after` if it could not follow. */
gboolean dio_write_stance (DioSession *session, const DioPlace *place, DioEntity entity,
                           const DioStance *before, const DioStance *after, GError **error);
/* The vertex of what is movable that is near a pixel, if there is one. */
gboolean dio_pick_own_vertex (DioStage *stage, vec2s pixel, vec3s *vertex);

/* In the middle of the selected instances that are neither hidden nor locked, with the axes of the
 * primary one if `local`. Scaling is always local. FALSE where there is no gizmo to show. */
gboolean dio_place_gizmo (const DioStage *stage, DioTool tool, gboolean local, DioGizmo *gizmo);

typedef struct DioManipulation DioManipulation;

/* `drag` has just begun. It borrows the stage. */
DioManipulation *dio_manipulation_begin (DioStage *stage, const DioGizmoDrag *drag);
const DioGizmoDrag *dio_manipulation_get_drag (const DioManipulation *self);
void dio_manipulation_update (DioManipulation *self, vec2s pointer, DioSnap snap);
/* The amounts so far, such as "Move  X 1.25". The caller frees it. */
char *dio_manipulation_describe (const DioManipulation *self);
/* Frees it. Without `keep`, all is as it was before. */
void dio_manipulation_end (DioManipulation *self, gboolean keep);
