#include "assets/budget-private.h"

#include <glib/gi18n-lib.h>
#include <stdatomic.h>

static _Atomic guint64 spent, last_serial;

gboolean dio_budget_check (guint64 bytes, GError **error) {
  if (spent + bytes <= DIO_MAX_ASSET_MEMORY)
    return TRUE;
  g_autofree char *limit = g_format_size_full (DIO_MAX_ASSET_MEMORY, G_FORMAT_SIZE_IEC_UNITS);
  g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
               _ ("Meshes and images together would take more than %s of memory."), limit);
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
