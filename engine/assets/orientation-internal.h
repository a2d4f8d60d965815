/* Which way up an image from a file is shown. */
#pragma once

#include "../assets/image.h"

/* For `init`, with the image that was requested for the file `written`, or NULL. If it is a texture
 * of one of the document's models, the reference is replaced by one that ignores EXIF. */
void dio_instance_orient_image (DioScene *scene, DioInstance self, const char *written,
                                DioImage **image);
