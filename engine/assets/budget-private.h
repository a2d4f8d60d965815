/* One limit on all decoded assets together, because a short file can ask for many large ones. */
#pragma once

#include "types/base.h"

#define DIO_MAX_ASSET_MEMORY ((guint64) 4 * 1024 * 1024 * 1024)

/* That, or less where the process may not have three times as much. */
guint64 dio_budget_get_limit (void);
gboolean dio_budget_check (guint64 bytes, GError **error);
void dio_budget_spend (gsize bytes);
void dio_budget_refund (gsize bytes);

/* mesh.c */
guint64 dio_mesh_count_bytes (guint64 n_vertices, guint64 n_indices);
/* As dio_mesh_check_size (), whatever else is in memory. */
gboolean dio_mesh_check_counts (guint64 n_vertices, guint64 n_indices, GError **error);

/* Never 0 and never the same twice. */
guint64 dio_asset_next_serial (void);
