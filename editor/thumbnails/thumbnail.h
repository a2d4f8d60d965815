/* A square picture of a mesh, material, image or template, and the icon of anything else.
 *
 * Pictures are made one at a time, only for widgets that are in view. A session's widgets share
 * them, and they are made again after an edit that they show. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_THUMBNAIL (dio_thumbnail_get_type ())
G_DECLARE_FINAL_TYPE (DioThumbnail, dio_thumbnail, DIO, THUMBNAIL, GtkWidget)

/* `size` is in logical pixels. */
GtkWidget *dio_thumbnail_new (DioSession *session, int size);
/* NULL shows nothing. */
void dio_thumbnail_set_object (DioThumbnail *self, DioObject *object);
