/* Where the pointer puts things: on the grid, on a surface or at a vertex. */
#pragma once

#include "viewport/picking.h"

/* The values are those of the setting "snap-to". */
typedef enum {
  DIO_SNAP_OFF,
  DIO_SNAP_GRID,
  DIO_SNAP_SURFACE,
  DIO_SNAP_VERTEX,
} DioSnapTarget;

typedef struct {
  DioSnapTarget target;
  double step; /* In the tool's own unit; 0 while snapping is off. */
} DioSnap;

/* The visible vertex that is nearest to a pixel, if one is near. `is_passed` may be NULL. */
gboolean dio_pick_vertex (DioStage *stage, vec2s pixel, DioEntityFunc is_passed, gpointer user_data,
                          vec3s *vertex);
/* Slides a spot along its surface to where the two other axes are multiples of `step`. */
DioSpot dio_spot_round (DioSpot spot, double step);
/* The way out of the surface. From a slope that is straight up, over the point that was meant. */
vec3s dio_spot_get_up (const DioSpot *spot);

/* Tight around what an entity and those below it draw, or else its origin. */
DioExtent dio_measure_entity (DioDrawList *list, const DioScene *scene, DioEntity entity);
/* Where `anchor` must go for it to be over the spot while `extent`, moving along, rests there. */
vec3s dio_rest_on_spot (const DioSpot *spot, const DioExtent *extent, vec3s anchor);
