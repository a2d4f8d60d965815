#pragma once

#include "assets/image.h"

/* Each new pixel is the mean of those that it covers, weighted by their alpha. The caller owns the
 * result, which may be the image itself. */
DioImage *dio_image_resize (const DioImage *image, guint width, guint height);
