/* How each of the latest files was last looked at: its scene, its open panel, the viewport's eye.
 */
#pragma once

#include <glib.h>

/* Takes a floating `value`; NULL forgets it. A NULL path remembers nothing. */
void dio_last_view_set (const char *path, const char *key, GVariant *value);
/* As g_variant_lookup (), but what it gives is always the caller's. */
gboolean dio_last_view_get (const char *path, const char *key, const char *format, ...);
