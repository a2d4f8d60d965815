/* Small pictures of resources. */
#pragma once

#include "../render/offscreen.h"

DIO_BEGIN_PUBLIC

/* Whether the object is a mesh, a material, an image or an entity template. */
gboolean dio_object_has_thumbnail (const DioObject *object);

/* A square of `size` pixels with a clear background, which the caller owns. `object` is in the
 * document of `scene`. `turn` is degrees about Y, for a preview that can be dragged. An image needs
 * no `offscreen`. Fails with DIO_ERROR_NOT_FOUND where there is nothing to show, as for a template
 * that draws nothing. */
DioImage *dio_thumbnail_render (DioOffscreen *offscreen, DioScene *scene, DioObject *object,
                                guint size, float turn, GError **error);

DIO_END_PUBLIC
