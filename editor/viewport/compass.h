/* The world's axes as the viewport sees them. Each end is a button for "viewport.look-from".
 *
 * Signals:
 *   dragged (double dx, double dy)  by so many pixels since the last time */
#pragma once

#include "viewport/pen.h"

#define DIO_TYPE_COMPASS (dio_compass_get_type ())
G_DECLARE_FINAL_TYPE (DioCompass, dio_compass, DIO, COMPASS, GtkWidget)

/* One of the six views along an axis. */
typedef struct {
  const char *name;
  const char *label; /* Marked with N_(), as is the tooltip. */
  const char *tooltip;
  guint axis;
  float sign;
} DioSide;

/* NULL if there is none of that name. */
const DioSide *dio_side_find (const char *name);
/* The side from which `view` looks, or NULL if it looks along no axis. */
const DioSide *dio_side_of_view (const DioView *view);
vec3s dio_side_get_direction (const DioSide *side);

void dio_compass_follow (DioCompass *self, const DioView *view);
