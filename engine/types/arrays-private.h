/* Arrays that grow with a file or a scene. Touching fresh memory a small page at a time would be a
 * third of the cost of loading, so large ones ask for huge pages. */
#pragma once

#include "types/base.h"

#define DIO_CACHE_LINE 64

/* These free `old`, keep its first `length` items, and return memory that starts on a cache line
 * and is freed with g_aligned_free (). */
gpointer dio_array_grow (gpointer old, gsize length, gsize capacity, gsize item_size);
gpointer dio_array_grow_zeroed (gpointer old, gsize length, gsize capacity, gsize item_size);
/* Overwrites some bytes of items that are about to be filled, so that the system clears their pages
 * on all processors at once. */
void dio_array_prepare (gpointer array, gsize first, gsize end, gsize item_size);
