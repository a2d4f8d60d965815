/* Real NAP files, which are not part of the source. */
#pragma once

#include <glib.h>

/* The path of one, or for NULL of their folder. It may not exist. The caller frees it. */
static inline char *test_locate_corpus (const char *name) {
  const char *source = g_getenv ("DIORAMA_SOURCE_DIR");
  return g_build_filename (source != NULL ? source : ".", "../shared/corpus/nap", name, NULL);
}
