/* What the readers of image files share, and what the engine alone knows of an image. */
#pragma once

#include "assets/assets-private.h"

/* The most light that a pixel holds: about the largest half float. */
#define DIO_MOST_LIGHT 65000.0F

/* image.c. Whether an image of that size, at that many bytes a pixel, may be made. */
gboolean dio_image_check_size (gint64 width, gint64 height, guint pixel_size, GError **error);
/* What it takes in memory. */
gsize dio_image_count_bytes (const DioImage *image);
/* The contents of a regular file of a sane size. The caller owns them. */
GBytes *dio_asset_read_file (const char *path, GError **error);
/* An image of high range, from linear RGB that comes from g_malloc () and which it takes. Its
 * `pixels` are that light as sRGB, clipped. `alphas` has a byte for each pixel, or is NULL. */
DioImage *dio_image_new_take_light (float *light, const guint8 *alphas, guint width, guint height);
#define DIO_LIGHT_PIXEL_SIZE (4 + 3 * sizeof (float))
/* One row of any image as linear RGB, without its alpha. */
void dio_image_read_light (const DioImage *image, guint y, float *row);
/* Whether dio_image_load () has turned or mirrored it, as its file said to. */
gboolean dio_image_is_turned (const DioImage *image);
/* With its rows as the file has them. The caller owns it. */
DioImage *dio_image_turn_back (const DioImage *image);

/* image-headers.c: what a file declares, and GdkPixbuf passes over. */
/* EXIF's, from 1 to 8; 1 where there is none. */
guint dio_png_get_orientation (GBytes *contents);
gboolean dio_tga_has_alpha (GBytes *contents);

/* radiance.c and openexr.c. The caller owns the images. */
gboolean dio_is_radiance (GBytes *contents);
DioImage *dio_radiance_decode (GBytes *contents, GError **error);
gboolean dio_is_openexr (GBytes *contents);
DioImage *dio_openexr_load (const char *path, GError **error);
