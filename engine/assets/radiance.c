/* Radiance's .hdr files: lines of text, then scanlines of three mantissas and an exponent a pixel.
 */
#include "assets/image-private.h"

#include <math.h>

#define LONGEST_LINE 1024
#define RUN 128

typedef struct {
  const guint8 *at, *end;
} Reader;

/* One of the two axes in a line such as "-Y 512 +X 1024". The first runs from scanline to scanline.
 */
typedef struct {
  gboolean vertical, reversed; /* From the top left. */
  gint64 length;
} Axis;

gboolean dio_is_radiance (GBytes *contents) {
  return g_bytes_get_size (contents) > 2 &&
         memcmp (g_bytes_get_data (contents, NULL), "#?", 2) == 0;
}

/* Without the space around it. NULL at the end. The caller frees it. */
static char *read_line (Reader *reader) {
  const guint8 *start = reader->at, *end = memchr (start, '\n', reader->end - start);
  if (end == NULL)
    return NULL;
  reader->at = end + 1;
  return g_strstrip (g_strndup ((const char *) start, MIN (end - start, LONGEST_LINE)));
}

static gboolean parse_axis (char **text, Axis *axis) {
  const char *name = *text + strspn (*text, " ");
  if ((name[0] != '+' && name[0] != '-') || (name[1] != 'X' && name[1] != 'Y'))
    return FALSE;
  *axis = (Axis){ name[1] == 'Y', (name[0] == '+') == (name[1] == 'Y'),
                  g_ascii_strtoll (name + 2, text, 10) };
  return axis->length > 0;
}

/* EXPOSURE says what was done to the pixels, which are meant to be seen as they are. */
static gboolean read_header (Reader *reader, Axis axes[2], GError **error) {
  for (gboolean ended = FALSE; !ended;) {
    g_autofree char *line = read_line (reader);
    ended = line == NULL || *line == '\0';
    if (!ended && g_str_has_prefix (line, "FORMAT=") && !g_str_has_suffix (line, "rgbe"))
      return dio_fail (error, DIO_ERROR_INVALID, _ ("Its colors are not RGB."));
  }
  g_autofree char *line = read_line (reader);
  char *rest = line;
  if (line == NULL || !parse_axis (&rest, &axes[0]) || !parse_axis (&rest, &axes[1]) ||
      axes[0].vertical == axes[1].vertical)
    return dio_fail (error, DIO_ERROR_INVALID, _ ("Its header gives no size."));
  return TRUE;
}

/* Each channel by itself, in runs and in stretches as they are. */
static gboolean read_packed (Reader *reader, guint8 (*pixels)[4], gsize length) {
  for (guint channel = 0; channel < 4; channel++)
    for (gsize x = 0; x < length;) {
      const guint code = reader->at < reader->end ? *reader->at++ : 0;
      const gsize count = code > RUN ? code - RUN : code, size = code > RUN ? 1 : count;
      if (count == 0 || count > length - x || size > (gsize) (reader->end - reader->at))
        return FALSE;
      for (gsize i = 0; i < count; i++)
        pixels[x++][channel] = reader->at[code > RUN ? 0 : i];
      reader->at += size;
    }
  return TRUE;
}

/* Whole pixels, where 1, 1, 1 repeats the one before, by a count whose bytes follow each other. */
static gboolean read_plain (Reader *reader, guint8 (*pixels)[4], gsize length) {
  guint shift = 0;
  for (gsize x = 0; x < length; reader->at += 4) {
    if (reader->end - reader->at < 4)
      return FALSE;
    const gboolean repeats = x > 0 && memcmp (reader->at, "\1\1\1", 3) == 0;
    const gsize count = repeats ? (gsize) reader->at[3] << shift : 1;
    if (count > length - x || shift > 16)
      return FALSE;
    for (const gsize end = x + count; x < end; x++)
      memcpy (pixels[x], repeats ? pixels[x - 1] : reader->at, 4);
    shift = repeats ? shift + 8 : 0;
  }
  return TRUE;
}

static gboolean read_scanline (Reader *reader, guint8 (*pixels)[4], gsize length) {
  const guint8 mark[4] = { 2, 2, length >> 8U, length & 255U };
  if (reader->end - reader->at < 4 || memcmp (reader->at, mark, 4) != 0)
    return read_plain (reader, pixels, length);
  reader->at += 4;
  return read_packed (reader, pixels, length);
}

static gsize get_offset (const Axis *axis, gint64 index, gint64 width) {
  return (axis->reversed ? axis->length - 1 - index : index) * (axis->vertical ? width : 1);
}

DioImage *dio_radiance_decode (GBytes *contents, GError **error) {
  const guint8 *bytes = g_bytes_get_data (contents, NULL);
  Reader reader = { bytes, bytes + g_bytes_get_size (contents) };
  Axis axes[2] = { 0 };
  if (!read_header (&reader, axes, error))
    return NULL;
  const gint64 width = axes[axes[0].vertical].length, height = axes[axes[1].vertical].length;
  if (!dio_image_check_size (width, height, DIO_LIGHT_PIXEL_SIZE, error))
    return NULL;
  g_autofree float *light = g_new (float, 3 * width * height);
  g_autofree gpointer scanline = g_malloc0_n (axes[1].length, 4);
  guint8 (*pixels)[4] = scanline;
  for (gint64 line = 0; line < axes[0].length; line++) {
    if (!read_scanline (&reader, pixels, axes[1].length))
      return dio_fail_null (error, DIO_ERROR_INVALID, _ ("The image is incomplete."));
    for (gint64 i = 0; i < axes[1].length; i++) {
      float *to =
          light + 3 * (get_offset (&axes[0], line, width) + get_offset (&axes[1], i, width));
      const float unit = pixels[i][3] > 0 ? ldexpf (1, pixels[i][3] - 136) : 0;
      for (guint channel = 0; channel < 3; channel++)
        to[channel] = pixels[i][channel] * unit;
    }
  }
  return dio_image_new_take_light (g_steal_pointer (&light), NULL, width, height);
}
