#include "assets/assets-private.h"

#include <gdk-pixbuf/gdk-pixbuf.h>

DioImage *dio_image_new_take (guint8 *pixels, guint width, guint height) {
  g_return_val_if_fail (width >= 1 && width <= DIO_MAX_IMAGE_SIDE, NULL);
  g_return_val_if_fail (height >= 1 && height <= DIO_MAX_IMAGE_SIDE, NULL);
  const gsize size = (gsize) width * height * 4;
  DioImage *image = g_atomic_rc_box_new (DioImage);
  *image = (DioImage){ pixels, width, height, .serial = dio_asset_next_serial () };
  for (gsize i = 3; i < size && !image->translucent; i += 4)
    image->translucent = pixels[i] != 255;
  dio_budget_spend (size);
  return image;
}

DioImage *dio_image_ref (const DioImage *image) {
  return g_atomic_rc_box_acquire ((DioImage *) image);
}

static void clear (gpointer data) {
  const DioImage *image = data;
  dio_budget_refund ((gsize) image->width * image->height * 4);
  g_free ((gpointer) image->pixels);
}

void dio_image_unref (const DioImage *image) {
  if (image != NULL)
    g_atomic_rc_box_release_full ((gpointer) image, clear);
}

/* A size of zero makes the loader stop before it allocates. */
static void refuse_if_too_large (GdkPixbufLoader *loader, int width, int height, gpointer data) {
  GError **refusal = data;
  if (*refusal != NULL)
    return;
  if ((guint) MAX (width, height) > DIO_MAX_IMAGE_SIDE)
    g_set_error (refusal, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("It is %d × %d pixels, and a side may have at most %u."), width, height,
                 DIO_MAX_IMAGE_SIDE);
  else
    dio_budget_check ((guint64) width * height * 4, refusal);
  if (*refusal != NULL)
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

DioImage *dio_image_resize (const DioImage *image, guint width, guint height) {
  if (width == image->width && height == image->height)
    return dio_image_ref (image);
  g_autoptr (GdkPixbuf) source = wrap (image->pixels, (int) image->width, (int) image->height);
  return convert (source, (int) width, (int) height, GDK_INTERP_TILES);
}

DioImage *dio_image_decode (GBytes *contents, GError **error) {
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
  return convert (pixbuf, gdk_pixbuf_get_width (pixbuf), gdk_pixbuf_get_height (pixbuf),
                  GDK_INTERP_NEAREST);
}

static GBytes *read_contents (const char *path, GError **error) {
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
  g_autoptr (GBytes) contents = read_contents (path, &failure);
  DioImage *image = contents != NULL ? dio_image_decode (contents, &failure) : NULL;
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
