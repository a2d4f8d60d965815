/* The files that an asset names in its turn: a model's buffers, materials and textures, and a
 * shader's includes. */
#pragma once

#include "types/idioms-internal.h"

/* The arrays hold strings. Paths are absolute, and of files that exist. */
typedef struct {
  GPtrArray *own;     /* Found from the asset's folder, so they go where it goes. */
  GPtrArray *shared;  /* Found in a folder that is searched wherever the asset is. */
  GPtrArray *missing; /* Includes, as they are written. */
  char *damage;       /* Why there may be more, or NULL. */
} DioParts;

gboolean dio_path_is_shader (const char *path);

/* `home` is the scene's folder, and `partner` the other shader of a pair. Either may be NULL. */
DioParts dio_parts_find (const char *path, const char *home, const char *partner);
void dio_parts_clear (DioParts *parts);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioParts, dio_parts_clear)
