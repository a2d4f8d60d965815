#include "types/arrays-private.h"

#include "types/workers-private.h"

#include <string.h>
#include <sys/mman.h>

#define SMALL_PAGE 4096
#define HUGE_PAGE ((gsize) 2 * 1024 * 1024)

gpointer dio_array_grow (gpointer old, gsize length, gsize capacity, gsize item_size) {
  const gsize size = capacity * item_size;
  const gsize alignment = size >= HUGE_PAGE ? HUGE_PAGE : DIO_CACHE_LINE;
  char *grown =
      g_aligned_alloc ((size + DIO_CACHE_LINE - 1) / DIO_CACHE_LINE, DIO_CACHE_LINE, alignment);
#ifdef MADV_HUGEPAGE
  if (alignment == HUGE_PAGE)
    madvise (grown, size / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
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

static void touch_pages (guint chunk, gpointer start) {
  for (gsize offset = 0; offset < HUGE_PAGE; offset += SMALL_PAGE)
    ((char *) start)[chunk * HUGE_PAGE + offset] = 0;
}

void dio_array_prepare (gpointer array, gsize first, gsize end, gsize item_size) {
  const gsize first_page = (first * item_size + HUGE_PAGE - 1) / HUGE_PAGE;
  const gsize end_page = end * item_size / HUGE_PAGE;
  if (end_page > first_page + 1)
    dio_run_chunks (0, end_page - first_page, touch_pages, (char *) array + first_page * HUGE_PAGE);
}
