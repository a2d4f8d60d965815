#include "types/arrays-private.h"

#include <string.h>
#include <sys/mman.h>

gpointer dio_array_grow (gpointer old, gsize length, gsize capacity, gsize item_size) {
  const gsize size = capacity * item_size;
  const gsize alignment = size >= DIO_HUGE_PAGE ? DIO_HUGE_PAGE : DIO_CACHE_LINE;
  char *grown =
      g_aligned_alloc ((size + DIO_CACHE_LINE - 1) / DIO_CACHE_LINE, DIO_CACHE_LINE, alignment);
#ifdef MADV_HUGEPAGE
  if (alignment == DIO_HUGE_PAGE)
    madvise (grown, size / DIO_HUGE_PAGE * DIO_HUGE_PAGE, MADV_HUGEPAGE);
#endif
  if (length * item_size > 0)
    memcpy (grown, old, length * item_size);
  g_aligned_free (old);
  return grown;
}

gpointer dio_array_grow_zeroed (gpointer old, gsize length, gsize capacity, gsize item_size) {
  char *grown = dio_array_grow (old, length, capacity, item_size);
  memset (grown + length * item_size, 0, (capacity - length) * item_size);
  return grown;
}

