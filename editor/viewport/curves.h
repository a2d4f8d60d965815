/* The curves that the viewport shows. A curve has no pose of its own: it shows in the space of each
 * component whose guide has it, and in the world's if none does. */
#pragma once

#include "viewport/pen.h"
#include "viewport/stage.h"

/* It lasts until the scene next changes. */
typedef struct {
  DioObject *object;
  const DioCurve *curve;
  DioInstance user; /* That component, or { 0 }. */
  DioEntity space;
} DioShownCurve;

/* Of DioShownCurve, without those that are hidden. The caller frees it. */
GArray *dio_list_curves (DioStage *stage);
/* The one that is selected, or that the selected entity or agent uses. FALSE if there is none. */
gboolean dio_find_selected_curve (DioStage *stage, DioShownCurve *shown);
/* The nearest that passes close by a pixel and is not locked. */
gboolean dio_find_curve_at (DioStage *stage, vec2s pixel, DioShownCurve *shown);

guint dio_shown_curve_count_points (const DioShownCurve *shown);
/* In the world. */
vec3s dio_shown_curve_locate (const DioScene *scene, const DioShownCurve *shown, double parameter);
/* Adds it to the pen's path. */
void dio_shown_curve_trace (DioPen *pen, const DioScene *scene, const DioShownCurve *shown);

/* From the world into an entity's space: a point if `w` is 1, a direction if it is 0. The result is
 * not finite where the entity has a scale of zero. */
vec3s dio_bring_into_space (const DioScene *scene, DioEntity space, vec3s vector, float w);
