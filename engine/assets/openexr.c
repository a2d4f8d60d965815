/* OpenEXR files, through that library's interface for RGBA. */
#include "assets/image-private.h"

#include <ImfCRgbaFile.h>

/* The library keeps its last error in a global. */
G_LOCK_DEFINE_STATIC (library);

gboolean dio_is_openexr (GBytes *contents) {
  return g_bytes_get_size (contents) > 4 &&
         memcmp (g_bytes_get_data (contents, NULL), "\x76\x2f\x31\x01", 4) == 0;
}

static gpointer fail_with_library (GError **error) {
  g_autofree char *reason = g_utf8_make_valid (ImfErrorMessage (), -1);
  return dio_fail_null (error, DIO_ERROR_INVALID, "%s", reason);
}

/* Its colors are premultiplied. */
static DioImage *convert (const ImfRgba *pixels, guint width, guint height) {
  const gsize length = (gsize) width * height;
  float *light = g_new (float, 3 * length);
  g_autofree guint8 *alphas = g_malloc (length);
  for (gsize i = 0; i < length; i++) {
    const ImfHalf channels[3] = { pixels[i].r, pixels[i].g, pixels[i].b };
    const float given = ImfHalfToFloat (pixels[i].a), alpha = given > 0 ? MIN (given, 1) : 0;
    alphas[i] = (guint8) (alpha * 255 + 0.5F);
    for (guint channel = 0; channel < 3; channel++)
      light[3 * i + channel] = ImfHalfToFloat (channels[channel]) / (alpha > 0 ? alpha : 1);
  }
  return dio_image_new_take_light (light, alphas, width, height);
}

static DioImage *read_pixels (ImfInputFile *file, GError **error) {
  int left, top, right, bottom;
  ImfHeaderDataWindow (ImfInputHeader (file), &left, &top, &right, &bottom);
  const gint64 width = (gint64) right - left + 1, height = (gint64) bottom - top + 1;
  if ((ImfInputChannels (file) & (IMF_WRITE_RGB | IMF_WRITE_Y)) == 0)
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("Its colors are not RGB."));
  if (!dio_image_check_size (width, height, DIO_LIGHT_PIXEL_SIZE, error))
    return NULL;
  g_autofree ImfRgba *pixels = g_new0 (ImfRgba, width * height);
  /* It wants the address that pixel (0, 0) would have, which may lie outside of the window. */
  ImfRgba *origin = GSIZE_TO_POINTER ((gsize) pixels - (top * width + left) * sizeof *pixels);
  if (!ImfInputSetFrameBuffer (file, origin, 1, width) || !ImfInputReadPixels (file, top, bottom))
    return fail_with_library (error);
  return convert (pixels, width, height);
}

DioImage *dio_openexr_load (const char *path, GError **error) {
  G_LOCK (library);
  ImfInputFile *file = ImfOpenInputFile (path);
  DioImage *image = file != NULL ? read_pixels (file, error) : fail_with_library (error);
  if (file != NULL)
    ImfCloseInputFile (file);
  G_UNLOCK (library);
  return image;
}
