#include "helper.h"

#include <errno.h>
#include <sys/mman.h>
#include <unistd.h>

static guint8 *get_memory (gsize size) {
  static guint8 *memory;
  static gsize capacity;
  if (size <= capacity)
    return memory;
  guint8 *larger = ftruncate (MEMORY_FD, (off_t) size) == 0
                       ? mmap (NULL, size, PROT_WRITE, MAP_SHARED, MEMORY_FD, 0)
                       : MAP_FAILED;
  if (larger == MAP_FAILED)
    return NULL;
  if (memory != NULL)
    munmap (memory, capacity);
  capacity = size;
  return memory = larger;
}

static void find_weights (const GstVideoInfo *form, float to_rgb[3][4]) {
  /* Those of BT.601, for a matrix that has none. */
  double red = 0.299, blue = 0.114;
  gst_video_color_matrix_get_Kr_Kb (form->colorimetry.matrix, &red, &blue);
  const double green = 1 - red - blue;
  const double rows[3][3] = { { 1, 0, 2 * (1 - red) },
                              { 1, -2 * blue * (1 - blue) / green, -2 * red * (1 - red) / green },
                              { 1, 2 * (1 - blue), 0 } };
  int offsets[GST_VIDEO_MAX_COMPONENTS], spans[GST_VIDEO_MAX_COMPONENTS];
  gst_video_color_range_offsets (form->colorimetry.range, form->finfo, offsets, spans);
  for (guint row = 0; row < 3; row++) {
    to_rgb[row][3] = 0;
    for (guint i = 0; i < 3; i++) {
      to_rgb[row][i] = (float) (rows[row][i] * 255 / spans[i]);
      to_rgb[row][3] -= (float) (rows[row][i] * offsets[i] / spans[i]);
    }
  }
}

/* GStreamer forgets the range of a file that names no matrix. */
static void keep_range (const GstCaps *caps, GstVideoInfo *form) {
  const char *text = gst_structure_get_string (gst_caps_get_structure (caps, 0), "colorimetry");
  GstVideoColorimetry stated;
  if (text != NULL && gst_video_colorimetry_from_string (&stated, text) &&
      stated.range != GST_VIDEO_COLOR_RANGE_UNKNOWN)
    form->colorimetry.range = stated.range;
}

gboolean frame_share (GstSample *sample, DioVideoFrame *frame, GError **error) {
  GstVideoInfo form;
  GstVideoFrame mapped;
  if (!gst_video_info_from_caps (&form, gst_sample_get_caps (sample)))
    return fail (error, TROUBLE_NO_VIDEO, "");
  if (MAX (form.width, form.height) > (int) DIO_MAX_VIDEO_SIDE)
    return fail (error, TROUBLE_TOO_LARGE, "");
  if (!gst_video_frame_map (&mapped, &form, gst_sample_get_buffer (sample), GST_MAP_READ))
    return fail (error, TROUBLE_NO_VIDEO, "");
  gsize size = 0;
  frame->n_planes = GST_VIDEO_INFO_N_PLANES (&form);
  for (guint i = 0; i < frame->n_planes; i++) {
    frame->widths[i] = GST_VIDEO_INFO_COMP_WIDTH (&form, i);
    frame->heights[i] = GST_VIDEO_INFO_COMP_HEIGHT (&form, i);
    frame->strides[i] = frame->widths[i] * GST_VIDEO_INFO_COMP_PSTRIDE (&form, i);
    size += (gsize) frame->strides[i] * frame->heights[i];
  }
  guint8 *const memory = get_memory (size), *to = memory;
  const int cause = errno;
  for (guint i = 0; i < frame->n_planes && memory != NULL; i++)
    for (gssize y = 0; y < frame->heights[i]; y++, to += frame->strides[i])
      memcpy (to, (const guint8 *) mapped.data[i] + y * mapped.info.stride[i], frame->strides[i]);
  gst_video_frame_unmap (&mapped);
  keep_range (gst_sample_get_caps (sample), &form);
  if (frame->n_planes == 3)
    find_weights (&form, frame->to_rgb);
  return memory != NULL || fail (error, TROUBLE_OTHER, g_strerror (cause));
}
