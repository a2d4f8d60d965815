#include "assets/assets-private.h"
#include "assets/canvas-internal.h"

#define LARGEST_CANVAS ((guint64) 512 * 1024 * 1024)

DioImage *dio_image_new_canvas (const DioCanvas *canvas, GError **error) {
  static const guint texel_sizes[] = { 4, 4, 1, 8, 2, 16, 4, 4 };
  const guint64 size = (guint64) canvas->width * canvas->height * texel_sizes[canvas->format] *
                       (canvas->cube ? 6 : 1);
  if (size == 0 || MAX (canvas->width, canvas->height) > DIO_MAX_IMAGE_SIDE ||
      size > LARGEST_CANVAS)
    return dio_fail_null (
        error, DIO_ERROR_LIMIT,
        _ ("a texture of %u × %u pixels cannot be made: a side has from 1 to %u, and the whole at "
           "most %u MiB"),
        canvas->width, canvas->height, DIO_MAX_IMAGE_SIDE, (guint) (LARGEST_CANVAS >> 20U));
  guint8 *pixel = g_malloc (4);
  for (guint i = 0; i < 4; i++)
    pixel[i] = (guint8) lroundf (255 * CLAMP (canvas->clear[i], 0, 1));
  DioImage *image = dio_image_new_take (pixel, 1, 1);
  /* What is drawn decides, and not the clear color. */
  image->translucent = FALSE;
  image->canvas = g_memdup2 (canvas, sizeof *canvas);
  if (canvas->panorama != NULL)
    dio_image_ref (canvas->panorama);
  return image;
}
