#pragma once

#include <glib.h>

G_BEGIN_DECLS

/* A triangle from (0, 0, 0) to (2, 0, 0) and (0, 3, 0), as Draco compresses it. Attribute 0 holds
 * the positions, and 1 the color (255, 0, 55) in bytes. The caller owns it. */
GBytes *make_draco_triangle (void);

G_END_DECLS
