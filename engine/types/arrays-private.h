/* Arrays that grow with a scene. Large ones ask for huge pages, without which instantiating takes a
 * third longer. */
#pragma once

#include "types/base.h"

#define DIO_CACHE_LINE 64
#define DIO_HUGE_PAGE ((gsize) 2 * 1024 * 1024)

/* These free `old`, keep its first `length` items, and return memory that starts on a cache line
 * and is freed with g_aligned_free (). */
gpointer dio_array_grow (gpointer old, gsize length, gsize capacity, gsize item_size);
gpointer dio_array_grow_zeroed (gpointer old, gsize length, gsize capacity, gsize item_size);
