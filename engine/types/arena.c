#include "types/arena-private.h"

#include "types/arrays-private.h"

#include <stdatomic.h>
#include <string.h>

struct DioArena {
  char *bytes;
  gsize size;
  atomic_size_t used;
};

/* What stands before each piece. */
typedef union {
  DioArena *arena; /* Referenced; NULL on the heap. */
  double alignment;
} Head;

DioArena *dio_arena_new (gsize size) {
  if (size < DIO_HUGE_PAGE)
    return NULL;
  DioArena *arena = g_atomic_rc_box_new0 (DioArena);
  arena->bytes = dio_array_grow (NULL, 0, size, 1);
  arena->size = size;
  return arena;
}

static void clear_arena (gpointer arena) {
  g_aligned_free (((DioArena *) arena)->bytes);
}

void dio_arena_unref (DioArena *arena) {
  g_atomic_rc_box_release_full (arena, clear_arena);
}

gpointer dio_arena_allocate (DioArena *arena, gsize size) {
  size = (size + 2 * sizeof (Head) - 1) / sizeof (Head) * sizeof (Head);
  const gsize start = arena != NULL ? atomic_fetch_add (&arena->used, size) : 0;
  const gboolean fits = arena != NULL && start + size <= arena->size;
  Head *head = memset (fits ? arena->bytes + start : g_malloc (size), 0, size);
  head->arena = fits ? g_atomic_rc_box_acquire (arena) : NULL;
  return head + 1;
}

void dio_arena_release (gpointer memory) {
  Head *head = memory != NULL ? (Head *) memory - 1 : NULL;
  if (head != NULL && head->arena != NULL)
    dio_arena_unref (head->arena);
  else
    g_free (head);
}
