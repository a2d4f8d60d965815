#pragma once

#include <glib.h>
#include <malloc.h>

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
size_t __sanitizer_get_current_allocated_bytes (void) __attribute__ ((weak));

/* The bytes that are in use on the heap. */
static inline gsize test_count_allocated (void) {
  if (__sanitizer_get_current_allocated_bytes != NULL)
    return __sanitizer_get_current_allocated_bytes ();
  const struct mallinfo2 heap = mallinfo2 ();
  return heap.uordblks + heap.hblkhd;
}
