#include "render/resize-private.h"

static void average (const DioImage *image, const guint from[2], const guint to[2], guint8 *mean) {
  guint64 sums[4] = { 0 }, count = 0;
  for (guint y = from[1]; y < MAX (to[1], from[1] + 1); y++) {
    for (guint x = from[0]; x < MAX (to[0], from[0] + 1); x++, count++) {
      const guint8 *pixel = image->pixels + ((gsize) y * image->width + x) * 4;
      for (guint channel = 0; channel < 3; channel++)
        sums[channel] += pixel[channel] * pixel[3];
      sums[3] += pixel[3];
    }
  }
  for (guint channel = 0; channel < 3; channel++)
    mean[channel] = sums[channel] / MAX (sums[3], 1);
  mean[3] = sums[3] / MAX (count, 1);
}

DioImage *dio_image_resize (const DioImage *image, guint width, guint height) {
  if (width == image->width && height == image->height)
    return dio_image_ref (image);
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4);
  for (guint y = 0; y < height; y++) {
    for (guint x = 0; x < width; x++) {
      const guint from[2] = { x * image->width / width, y * image->height / height };
      const guint to[2] = { (x + 1) * image->width / width, (y + 1) * image->height / height };
      average (image, from, to, pixels + ((gsize) y * width + x) * 4);
    }
  }
  return dio_image_new_take (pixels, width, height);
}
