/* What lies under the pointer, and selecting it. Hidden and locked entities are passed over. */
#pragma once

#include "viewport/markers.h"

/* Each DioEntity at a pixel, once: icons first, then meshes from front to back. `markers` is NULL
 * where icons are off. A mesh stands for its whole, unless a part of that is selected. The caller
 * frees the array. */
GArray *dio_pick_at (DioStage *stage, DioMarkers *markers, vec2s pixel);
/* The same, but each mesh stands for itself. */
GArray *dio_pick_parts_at (DioStage *stage, DioMarkers *markers, vec2s pixel);
GArray *dio_pick_in_box (DioStage *stage, DioMarkers *markers, vec2s corner, vec2s opposite);
/* What the eyedropper would take at a pixel, or { 0 }. */
DioEntity dio_pick_link_target (DioStage *stage, DioMarkers *markers, vec2s pixel);

typedef struct {
  vec3s point, normal;
  DioInstance instance; /* The component that was hit; { 0 } on the grid or in the air. */
} DioSpot;

/* The nearest surface at a pixel, locked or not; else the grid, or else the pivot's depth. */
DioSpot dio_pick_spot (DioStage *stage, vec2s pixel);
/* The same, but through the entities for which `is_passed` says so. */
DioSpot dio_pick_spot_past (DioStage *stage, vec2s pixel, DioEntityFunc is_passed,
                            gpointer user_data);
/* The same, but through agents. */
DioSpot dio_pick_ground (DioStage *stage, vec2s pixel);

typedef enum {
  DIO_SELECT_REPLACE,
  DIO_SELECT_ADD,
  DIO_SELECT_TOGGLE,
} DioSelectMode;

void dio_select_entities (DioSession *session, const DioEntity *entities, guint length,
                          DioSelectMode mode);
