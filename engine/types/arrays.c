#include "types/arrays-private.h"

#include <string.h>
#include <sys/mman.h>

gpointer dio_array_grow (gpointer old, gsize length, gsize capacity, gsize item_size) {
  const gsize size = capacity * item_size;
  /* One that would be half full is worth having. */
  const gsize huge_size = (size + DIO_HUGE_PAGE / 2) / DIO_HUGE_PAGE * DIO_HUGE_PAGE;
  char *grown = g_aligned_alloc ((MAX (size, huge_size) + DIO_CACHE_LINE - 1) / DIO_CACHE_LINE,
                                 DIO_CACHE_LINE, huge_size > 0 ? DIO_HUGE_PAGE : DIO_CACHE_LINE);
#ifdef MADV_HUGEPAGE
  if (huge_size > 0)
    madvise (grown, huge_size, MADV_HUGEPAGE);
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
