#pragma once

#include "assets/image.h"

/* The caller owns it. */
DioImage *dio_image_resize (const DioImage *image, guint width, guint height);
