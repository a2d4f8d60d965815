/* A drag of a guide's handle, as one gesture of the session that is shown. */
#pragma once

#include "viewport/guides.h"
#include "viewport/snapping.h"

typedef struct DioHandleDrag DioHandleDrag;

/* `start` is where the button was pressed. NULL if the handle has gone. It borrows the stage. */
DioHandleDrag *dio_handle_drag_begin (DioStage *stage, const DioShownHandle *shown, vec2s start);
/* Whether it snaps by the step for turning, and not by that for moving. */
gboolean dio_handle_drag_turns (const DioHandleDrag *self);
void dio_handle_drag_update (DioHandleDrag *self, vec2s pointer, DioSnap snap);
/* Such as "Size X  2.5". The caller frees it. */
char *dio_handle_drag_describe (const DioHandleDrag *self);
/* Frees it. Without `keep`, all is as it was before. */
void dio_handle_drag_end (DioHandleDrag *self, gboolean keep);
