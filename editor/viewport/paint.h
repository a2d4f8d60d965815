/* All that the editor draws over a scene. */
#pragma once

#include "viewport/gizmo.h"
#include "viewport/guides.h"
#include "viewport/markers.h"
#include "viewport/pen.h"

/* `placed` is from dio_markers_place (), and `selected` holds DioEntity. */
void dio_paint_markers (DioPen *pen, DioStage *stage, const GArray *placed, const GArray *selected,
                        DioEntity hovered);
/* Of the entities in `detailed`, and of the types that always show theirs. */
void dio_paint_guides (DioPen *pen, DioStage *stage, const GArray *detailed);
void dio_paint_handles (DioPen *pen, DioStage *stage, const DioShownHandle *hovered);
/* Arrows for the links that leave and reach the selected entities. */
void dio_paint_links (DioPen *pen, const DioScene *scene, const GArray *selected);

void dio_paint_gizmo (DioPen *pen, const DioGizmo *gizmo, DioGrip hovered);
void dio_paint_gizmo_drag (DioPen *pen, const DioGizmoDrag *drag);
void dio_paint_selection_box (DioPen *pen, vec2s corner, vec2s opposite);
