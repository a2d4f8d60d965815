#include "types/progress-private.h"

static _Thread_local DioProgress *current;

void dio_progress_set_current (DioProgress *progress) {
  current = progress;
}

DioProgress *dio_progress_get_current (void) {
  return current;
}

gboolean dio_progress_report (gsize done, gsize total) {
  DioProgress *progress = current;
  if (progress == NULL)
    return TRUE;
  atomic_store_explicit (&progress->done, done, memory_order_relaxed);
  if (total > 0)
    atomic_store_explicit (&progress->total, total, memory_order_relaxed);
  return !progress->cancelled;
}
