#include "assets/assets-private.h"

#include "types/memory-internal.h"

#include <stdatomic.h>

static _Atomic guint64 spent, last_serial;

/* An asset is there twice while it is made, and again in a GL driver without memory of its own. */
guint64 dio_budget_get_limit (void) {
  const guint64 share = dio_memory_get_limit () / 3;
  return MIN (share, DIO_MAX_ASSET_MEMORY);
}

gboolean dio_budget_check (guint64 bytes, GError **error) {
  if (spent + bytes <= dio_budget_get_limit ())
    return TRUE;
  g_autofree char *limit = g_format_size_full (dio_budget_get_limit (), G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
               _ ("Meshes and images together would take more than %s of memory."), limit);
  dio_memory_explain (error, dio_budget_get_limit (), DIO_MAX_ASSET_MEMORY);
  return FALSE;
}

void dio_budget_spend (gsize bytes) {
  spent += bytes;
}

void dio_budget_refund (gsize bytes) {
  spent -= bytes;
}

guint64 dio_asset_next_serial (void) {
  return ++last_serial;
}
