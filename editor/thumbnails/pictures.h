/* The thumbnails of one session, and whether each still shows what the document says. */
#pragma once

#include "session/session.h"

#define DIO_TYPE_PICTURES (dio_pictures_get_type ())
G_DECLARE_FINAL_TYPE (DioPictures, dio_pictures, DIO, PICTURES, GObject)

/* Borrowed from the session. Its signal "outdated" says that some may have to be made again. */
DioPictures *dio_pictures_get (DioSession *session);

/* The last picture made of that size in pixels, however old. Borrowed; NULL if there is none. */
GdkTexture *dio_pictures_peek (DioPictures *self, DioObject *object, guint size);
gboolean dio_pictures_is_current (DioPictures *self, DioObject *object, guint size);
/* Renders, which takes a while. Afterwards it is current, also where there was nothing to show. */
void dio_pictures_make (DioPictures *self, DioObject *object, guint size);

/* A picture that is not kept, from any scene, whose own shaders do not run. NULL where there is
 * nothing to show. The caller owns what these return. */
GdkTexture *dio_picture_render_plain (DioScene *scene, DioObject *object, guint size);
GdkTexture *dio_image_to_texture (const DioImage *image);
