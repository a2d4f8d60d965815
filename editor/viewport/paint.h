/* All that the editor draws over a scene. */
#pragma once

#include "viewport/gizmo.h"
#include "viewport/markers.h"
#include "viewport/pen.h"

/* Of a larger selection, only the primary entity shows its icon, its reach and its links. */
#define DIO_MOST_DETAILED 6

/* `placed` is from dio_markers_place (), and `selected` holds DioEntity. */
void dio_paint_markers (DioPen *pen, DioStage *stage, const GArray *placed, const GArray *selected,
                        DioEntity hovered);
/* The frustum, cone or range of each component of a selected entity that has one. */
void dio_paint_reach (DioPen *pen, DioStage *stage, DioEntity entity);
/* Arrows for the links that leave and reach the selected entities. */
void dio_paint_links (DioPen *pen, const DioScene *scene, const GArray *selected);

void dio_paint_gizmo (DioPen *pen, const DioGizmo *gizmo, DioGrip hovered);
void dio_paint_gizmo_drag (DioPen *pen, const DioGizmoDrag *drag);
void dio_paint_selection_box (DioPen *pen, vec2s corner, vec2s opposite);
