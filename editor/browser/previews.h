/* Pictures of files: a model or an image as the thumbnail that it would have in a scene, a sound as
 * its waveform, and a shader as its text, since drawing with it would run it. */
#pragma once

#include "browser/asset.h"

gboolean dio_asset_has_preview (const DioAsset *asset);
/* Reads it on another thread, and gives it its picture of that many pixels or its trouble. Then it
 * calls `func`, unless it was cancelled. */
void dio_asset_make_preview (DioAsset *asset, guint size, GCancellable *cancellable,
                             void (*func) (gpointer user_data), gpointer user_data);
