/* One stroke of the brush, which is one undo step of the edited session. */
#pragma once

#include "viewport/snapping.h"

typedef struct {
  gboolean erases, on_grid;
  double spacing;
  double turn, turn_step; /* Degrees to either side, and what they are a multiple of. */
  double size;            /* The part by which an instance may be larger or smaller. */
} DioBrushSettings;

/* Around what a template draws by itself, counted from its origin. */
DioExtent dio_measure_template (DioDocument *document, DioObject *template);
/* Where a stroke at a pixel would begin. `templates` holds DioObject. */
DioSpot dio_aim_brush (DioStage *stage, const GPtrArray *templates,
                       const DioBrushSettings *settings, vec2s pixel);

typedef struct DioStroke DioStroke;

/* There is at least one template. It borrows the stage. */
DioStroke *dio_stroke_begin (DioStage *stage, GPtrArray *templates,
                             const DioBrushSettings *settings, vec2s pixel);
void dio_stroke_continue (DioStroke *self, vec2s pixel);
/* Frees it. Without `keep`, all is as it was before. */
void dio_stroke_end (DioStroke *self, gboolean keep);
