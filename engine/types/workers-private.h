/* Spreads a loop over threads. The caller works too, and never waits for a thread to wake up. */
#pragma once

#include "types/base.h"

typedef void (*DioChunkFunc) (guint chunk, gpointer data);
/* Returns once `func` has run for every chunk, in any order and on at most `most_threads`; 0 stands
 * for one to each processor. */
void dio_run_chunks (guint most_threads, guint n_chunks, DioChunkFunc func, gpointer data);
