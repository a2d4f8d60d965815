/* Where a playing scene's frames spend their time. */
#pragma once

#include <diorama.h>

typedef struct {
  const DioType *type; /* NULL for the world matrices. */
  guint count;         /* Active instances; for the matrices, entities. */
  double milliseconds; /* Of a frame, on average. */
} DioTiming;

/* Replaces the DioTimings in `timings`, slowest first, by those of the `n_frames` since the scene's
 * timing was turned on, and starts that again. */
void dio_timings_sample (GArray *timings, DioScene *scene, guint64 n_frames);
