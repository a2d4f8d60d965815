/* One limit on all decoded assets together, because a short file can ask for many large ones. */
#pragma once

#include "types/base.h"

#define DIO_MAX_ASSET_MEMORY ((guint64) 4 * 1024 * 1024 * 1024)

gboolean dio_budget_check (guint64 bytes, GError **error);
void dio_budget_spend (gsize bytes);
void dio_budget_refund (gsize bytes);

/* Never 0 and never the same twice. */
guint64 dio_asset_next_serial (void);
