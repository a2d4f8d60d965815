/* An image in memory. It never changes once it is made. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_IMAGE_SIDE 16384U

/* The type that a link to an image targets. It derives from nap::Texture. */
#define DIO_IMAGE_TYPE_NAME "nap::Texture2D"

typedef struct DioCanvas DioCanvas;

/* Read its members freely. Only the engine makes these, so members may be added at the end. */
typedef struct {
  const guint8 *pixels; /* RGBA with straight alpha, the top row (v = 1) first, rows not padded. */
  guint width, height;  /* From 1 to DIO_MAX_IMAGE_SIDE. */
  gboolean translucent; /* Some pixel has an alpha below 255. */
  guint64 serial;       /* Never 0 and never reused: a key for caches. */
  const DioCanvas *canvas; /* Not NULL for a render texture, whose pixels only the GPU has. */
} DioImage;

/* Takes `pixels`, which come from g_malloc (). References may be taken on any thread. The caller
 * owns the image. */
DioImage *dio_image_new_take (guint8 *pixels, guint width, guint height);
/* From the contents of an image file, and from the file. The size is checked before decoding. The
 * caller owns the image. */
DioImage *dio_image_decode (GBytes *contents, GError **error);
DioImage *dio_image_load (const char *path, GError **error);
/* Takes another reference. */
DioImage *dio_image_ref (const DioImage *image);
/* Takes NULL. */
void dio_image_unref (const DioImage *image);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioImage, dio_image_unref)

/* A chequer that marks a missing texture. It lasts for ever. */
const DioImage *dio_image_get_stand_in (void);

/* The state of every type that derives from nap::Texture2D begins with this. Its `init` stores a
 * reference in `image`, or leaves NULL, and the `finish` that it inherits drops it. */
typedef struct {
  const DioImage *image;
  gboolean mipmaps; /* Whether smaller levels are wanted. */
  gpointer reserved[2];
} DioImageState;

/* The image of a resource, borrowed until the scene next changes. NULL for an unknown type, a dead
 * handle, a resource that is not an initialized image, and a file that could not be read. */
const DioImage *dio_instance_get_image (const DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
