/* One large allocation for the many small pieces that a long file is decoded into. Making them one
 * by one, and then going through them all over the heap, would take a sixth of the time to load.
 * No piece is used twice, and the arena lasts until the last is released. Any thread may use it. */
#pragma once

#include "types/base.h"

typedef struct DioArena DioArena;

/* NULL if `size` is too small to gain anything. */
DioArena *dio_arena_new (gsize size);
void dio_arena_unref (DioArena *arena);
/* Zeroed, and aligned for a pointer or a double. It comes from the heap if `arena` is NULL or full.
 */
gpointer dio_arena_allocate (DioArena *arena, gsize size);
/* Takes NULL. */
void dio_arena_release (gpointer memory);
