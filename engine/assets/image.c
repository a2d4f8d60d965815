#include "assets/canvas-internal.h"
#include "assets/image-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>
#include <math.h>

/* Steps of a table from light to sRGB, which are finer than a byte's even near black. */
#define LIGHT_STEPS 8192

/* Every DioImage is the start of one of these. */
typedef struct {
  DioImage image;
  float *light;      /* Linear RGB, where the file has a high range; otherwise NULL. */
  guint orientation; /* EXIF's, which has been applied; or 0. */
} Image;

gsize dio_image_count_bytes (const DioImage *image) {
  return (gsize) image->width * image->height *
         (((const Image *) image)->light != NULL ? DIO_LIGHT_PIXEL_SIZE : 4);
}

static DioImage *make_image (guint8 *pixels, float *light, guint width, guint height) {
  const gsize size = (gsize) width * height * 4;
  Image *whole = g_atomic_rc_box_new (Image);
  *whole = (Image){ { pixels, width, height, .serial = dio_asset_next_serial () }, light };
  for (gsize i = 3; i < size && !whole->image.translucent; i += 4)
    whole->image.translucent = pixels[i] != 255;
  dio_budget_spend (dio_image_count_bytes (&whole->image));
  return &whole->image;
}

DioImage *dio_image_new_take (guint8 *pixels, guint width, guint height) {
  g_return_val_if_fail (width >= 1 && width <= DIO_MAX_IMAGE_SIDE, NULL);
  g_return_val_if_fail (height >= 1 && height <= DIO_MAX_IMAGE_SIDE, NULL);
  return make_image (pixels, NULL, width, height);
}

DioImage *dio_image_new_take_light (float *light, const guint8 *alphas, guint width, guint height) {
  guint8 bytes[LIGHT_STEPS + 1];
  for (guint i = 0; i <= LIGHT_STEPS; i++) {
    const float c = (float) i / LIGHT_STEPS;
    bytes[i] = lroundf (255 * (c < 0.0031308F ? c * 12.92F : 1.055F * powf (c, 1 / 2.4F) - 0.055F));
  }
  guint8 *pixels = g_malloc_n ((gsize) width * height, 4);
  for (gsize i = 0; i < (gsize) width * height; i++) {
    for (guint channel = 0; channel < 3; channel++) {
      float *c = &light[3 * i + channel];
      *c = *c > 0 ? MIN (*c, DIO_MOST_LIGHT) : 0;
      pixels[4 * i + channel] = bytes[(guint) (MIN (*c, 1) * LIGHT_STEPS + 0.5F)];
    }
    pixels[4 * i + 3] = alphas != NULL ? alphas[i] : 255;
  }
  return make_image (pixels, light, width, height);
}

void dio_image_read_light (const DioImage *image, guint y, float *row) {
  const float *light = ((const Image *) image)->light;
  const gsize first = (gsize) y * image->width;
  if (light != NULL) {
    memcpy (row, light + 3 * first, sizeof (float[3]) * image->width);
    return;
  }
  float linear[256];
  for (guint i = 0; i < G_N_ELEMENTS (linear); i++)
    linear[i] = i <= 10 ? i / 255.0F / 12.92F : powf ((i / 255.0F + 0.055F) / 1.055F, 2.4F);
  for (gsize x = 0; x < image->width; x++)
    for (guint channel = 0; channel < 3; channel++)
      row[3 * x + channel] = linear[image->pixels[4 * (first + x) + channel]];
}

DioImage *dio_image_ref (const DioImage *image) {
  return g_atomic_rc_box_acquire ((DioImage *) image);
}

static void clear (gpointer data) {
  const Image *whole = data;
  dio_budget_refund (dio_image_count_bytes (&whole->image));
  g_free ((gpointer) whole->image.pixels);
  g_free (whole->light);
  if (whole->image.canvas != NULL)
    dio_image_unref (whole->image.canvas->panorama);
  g_free ((gpointer) whole->image.canvas);
}

void dio_image_unref (const DioImage *image) {
  if (image != NULL)
    g_atomic_rc_box_release_full ((gpointer) image, clear);
}

gboolean dio_image_check_size (gint64 width, gint64 height, guint pixel_size, GError **error) {
  if (MAX (width, height) > DIO_MAX_IMAGE_SIDE)
    return dio_fail (error, DIO_ERROR_LIMIT,
                     _ ("It is %d × %d pixels, and a side may have at most %u."),
                     (int) MIN (width, G_MAXINT), (int) MIN (height, G_MAXINT), DIO_MAX_IMAGE_SIDE);
  return dio_budget_check (width * height * pixel_size, error);
}

/* A size of zero makes the loader stop before it allocates. */
static void refuse_if_too_large (GdkPixbufLoader *loader, int width, int height, gpointer data) {
  GError **refusal = data;
  if (*refusal == NULL && !dio_image_check_size (width, height, 4, refusal))
    gdk_pixbuf_loader_set_size (loader, 0, 0);
}

/* Borrows the pixels. */
static GdkPixbuf *wrap (const guint8 *pixels, int width, int height) {
  return gdk_pixbuf_new_from_data (pixels, GDK_COLORSPACE_RGB, TRUE, 8, width, height, 4 * width,
                                   NULL, NULL);
}

static DioImage *convert (const GdkPixbuf *pixbuf, int width, int height, GdkInterpType filter) {
  guint8 *pixels = g_malloc0_n ((gsize) width * height, 4);
  g_autoptr (GdkPixbuf) target = wrap (pixels, width, height);
  gdk_pixbuf_scale (pixbuf, target, 0, 0, width, height, 0, 0,
                    (double) width / gdk_pixbuf_get_width (pixbuf),
                    (double) height / gdk_pixbuf_get_height (pixbuf), filter);
  return dio_image_new_take (pixels, width, height);
}

static DioImage *copy (const GdkPixbuf *pixbuf) {
  return convert (pixbuf, gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                  GDK_INTERP_NEAREST);
}

DioImage *dio_image_resize (const DioImage *image, guint width, guint height) {
  if (width == image->width && height == image->height)
    return dio_image_ref (image);
  g_autoptr (GdkPixbuf) source = wrap (image->pixels, (int) image->width, (int) image->height);
  return convert (source, (int) width, (int) height, GDK_INTERP_TILES);
}

/* By one of EXIF's eight orientations. The caller owns the result. */
static DioImage *turn (const DioImage *image, guint orientation) {
  const char name[] = { (char) ('0' + orientation), '\0' };
  g_autoptr (GdkPixbuf) source = wrap (image->pixels, (int) image->width, (int) image->height);
  gdk_pixbuf_set_option (source, "orientation", name);
  g_autoptr (GdkPixbuf) turned = gdk_pixbuf_apply_embedded_orientation (source);
  return turned != NULL ? copy (turned) : dio_image_ref (image);
}

gboolean dio_image_is_turned (const DioImage *image) {
  return ((const Image *) image)->orientation != 0;
}

DioImage *dio_image_turn_back (const DioImage *image) {
  /* All but the two quarter turns undo themselves. */
  const guint orientation = ((const Image *) image)->orientation;
  return turn (image, orientation == 6 ? 8 : orientation == 8 ? 6 : orientation);
}

/* libtiff premultiplies all colors whose alpha it knows to be one. */
static void straighten (GdkPixbuf *pixbuf) {
  guint size;
  guint8 *pixels = gdk_pixbuf_get_pixels_with_length (pixbuf, &size);
  for (gsize i = 0; i < size; i++)
    if (pixels[i] > pixels[i | 3U])
      return;
  for (gsize i = 0; i < size; i++)
    if (i % 4 < 3 && pixels[i | 3U] > 0)
      pixels[i] = (pixels[i] * 255 + pixels[i | 3U] / 2) / pixels[i | 3U];
}

/* Some programs write a true alpha without declaring it, so one that varies is kept. */
static void drop_even_alpha (GdkPixbuf *pixbuf) {
  guint size;
  guint8 *pixels = gdk_pixbuf_get_pixels_with_length (pixbuf, &size);
  for (gsize i = 3; i < size; i += 4)
    if (pixels[i] != pixels[3])
      return;
  for (gsize i = 3; i < size; i += 4)
    pixels[i] = 255;
}

/* Gives the pixels the alpha that the file declares, and returns its orientation. */
static guint heed_header (GdkPixbufLoader *loader, GBytes *contents) {
  GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  g_autofree char *format = gdk_pixbuf_format_get_name (gdk_pixbuf_loader_get_format (loader));
  if (gdk_pixbuf_get_has_alpha (pixbuf) && g_str_equal (format, "tiff"))
    straighten (pixbuf);
  if (gdk_pixbuf_get_has_alpha (pixbuf) && g_str_equal (format, "tga") &&
      !dio_tga_has_alpha (contents))
    drop_even_alpha (pixbuf);
  if (g_str_equal (format, "png"))
    return dio_png_get_orientation (contents);
  const char *orientation = gdk_pixbuf_get_option (pixbuf, "orientation");
  return orientation != NULL ? (guint) CLAMP (orientation[0] - '0', 1, 8) : 1;
}

static DioImage *decode (GBytes *contents, guint *orientation, GError **error) {
  if (dio_is_radiance (contents))
    return dio_radiance_decode (contents, error);
  if (g_bytes_get_size (contents) == 0)
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("The file is empty."));
  g_autoptr (GError) refusal = NULL, failure = NULL;
  g_autoptr (GdkPixbufLoader) loader = gdk_pixbuf_loader_new ();
  g_signal_connect (loader, "size-prepared", G_CALLBACK (refuse_if_too_large), &refusal);
  const gboolean written = gdk_pixbuf_loader_write_bytes (loader, contents, &failure);
  const gboolean closed = gdk_pixbuf_loader_close (loader, failure == NULL ? &failure : NULL);
  if (refusal != NULL) {
    g_propagate_error (error, g_steal_pointer (&refusal));
    return NULL;
  }
  const GdkPixbuf *pixbuf = gdk_pixbuf_loader_get_pixbuf (loader);
  if (!written || !closed || pixbuf == NULL) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID,
                         failure != NULL ? failure->message : _ ("The image is incomplete."));
    return NULL;
  }
  *orientation = heed_header (loader, contents);
  return copy (pixbuf);
}

DioImage *dio_image_decode (GBytes *contents, GError **error) {
  guint orientation;
  return decode (contents, &orientation, error);
}

static DioImage *decode_upright (GBytes *contents, GError **error) {
  guint orientation = 1;
  g_autoptr (DioImage) stored = decode (contents, &orientation, error);
  if (stored == NULL || orientation == 1)
    return g_steal_pointer (&stored);
  DioImage *upright = turn (stored, orientation);
  ((Image *) upright)->orientation = orientation;
  return upright;
}

GBytes *dio_asset_read_file (const char *path, GError **error) {
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, "standard::type,standard::size",
                                                  G_FILE_QUERY_INFO_NONE, NULL, error);
  if (info == NULL)
    return NULL;
  if (g_file_info_get_file_type (info) != G_FILE_TYPE_REGULAR)
    return dio_fail_null (error, DIO_ERROR_IO, _ ("It is not a regular file."));
  if ((guint64) g_file_info_get_size (info) > DIO_MAX_FILE_SIZE)
    return dio_fail_null (error, DIO_ERROR_LIMIT, _ ("The file is too large."));
  return g_file_load_bytes (file, NULL, NULL, error);
}

DioImage *dio_image_load (const char *path, GError **error) {
  g_autoptr (GError) failure = NULL;
  g_autoptr (GBytes) contents = dio_asset_read_file (path, &failure);
  DioImage *image = NULL;
  if (contents != NULL)
    image = dio_is_openexr (contents) ? dio_openexr_load (path, &failure)
                                      : decode_upright (contents, &failure);
  if (image == NULL) {
    g_autofree char *name = g_filename_display_basename (path);
    g_set_error (error, DIO_ERROR, failure->domain == DIO_ERROR ? failure->code : DIO_ERROR_IO,
                 /* Translators: the first is a file's name and the second the reason. */
                 _ ("The image “%s” could not be read. %s"), name, failure->message);
  }
  return image;
}

const DioImage *dio_instance_get_image (const DioScene *scene, DioInstance instance) {
  dio_instance_demand (scene, instance);
  const DioImageState *state = dio_instance_get_state_as (scene, instance, DIO_IMAGE_TYPE_NAME);
  return state != NULL ? state->image : NULL;
}
