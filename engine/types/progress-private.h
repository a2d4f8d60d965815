/* Lets one thread watch and stop long work on another, without every function on the way knowing.
 */
#pragma once

#include "types/base.h"

#include <stdatomic.h>

typedef struct {
  atomic_size_t done, total;
  atomic_bool cancelled;
} DioProgress;

/* Where the calling thread reports from now on, or NULL. */
void dio_progress_set_current (DioProgress *progress);
DioProgress *dio_progress_get_current (void);
/* A `total` of 0 keeps the last one. FALSE if the work is no longer wanted; whatever is cut short
 * must still be fit to be freed. */
gboolean dio_progress_report (gsize done, gsize total);
