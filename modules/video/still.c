/* A look at a file outside any scene. */
#include "video.h"

/* Many videos begin in black. */
#define LATEST_STILL 3.0
#define SAMPLES_ACROSS 3

gboolean video_probe (const char *path, DioVideoInfo *info, GError **error) {
  g_autoptr (Reader) reader = reader_new ();
  return reader_open (reader, path, info, error);
}

/* At a point of the upright picture, from its top left at 0, 0 to 1, 1. */
static const guint8 *find_texel (const DioVideoFrame *frame, guint plane, double x, double y) {
  const double turned[] = { x, y, 1 - x, 1 - y, x };
  const gsize column = (gsize) (turned[frame->turns] * frame->widths[plane]),
              row = (gsize) (turned[frame->turns + 1] * frame->heights[plane]);
  return frame->planes[plane] + row * frame->strides[plane] +
         column * (frame->n_planes == 1 ? 4 : 1);
}

static double read_channel (const DioVideoFrame *frame, guint channel, double x, double y) {
  if (frame->n_planes == 1)
    return find_texel (frame, 0, x, y)[channel];
  if (channel == 3)
    return 255;
  double value = frame->to_rgb[channel][3] * 255;
  for (guint plane = 0; plane < 3; plane++)
    value += frame->to_rgb[channel][plane] * (float) *find_texel (frame, plane, x, y);
  return fmin (fmax (value, 0), 255);
}

DioImage *video_read_still (const char *path, guint size, GError **error) {
  g_autoptr (Reader) reader = reader_new ();
  DioVideoInfo info;
  const DioVideoFrame *frame =
      reader_open (reader, path, &info, error)
          ? reader_get_frame (reader, MIN (info.duration / 3, LATEST_STILL), error)
          : NULL;
  if (frame == NULL)
    return NULL;
  const guint longest = MAX (info.width, info.height);
  const guint width = MAX (info.width * size / longest, 1),
              height = MAX (info.height * size / longest, 1);
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4), *to = pixels;
  for (guint y = 0; y < height; y++) {
    for (guint x = 0; x < width; x++) {
      for (guint channel = 0; channel < 4; channel++) {
        double sum = 0;
        for (guint down = 0; down < SAMPLES_ACROSS; down++)
          for (guint across = 0; across < SAMPLES_ACROSS; across++)
            sum += read_channel (frame, channel, (x + (across + 0.5) / SAMPLES_ACROSS) / width,
                                 (y + (down + 0.5) / SAMPLES_ACROSS) / height);
        *to++ = (guint8) lround (sum / (SAMPLES_ACROSS * SAMPLES_ACROSS));
      }
    }
  }
  return dio_image_new_take (pixels, width, height);
}
