/* A canvas is a texture that exists only on the GPU, where passes draw into it. Whatever takes an
 * image takes a canvas too: as an image it is one pixel of its clear color. */
#pragma once

#include "../assets/image.h"

DIO_BEGIN_PUBLIC

/* The first seven have the order of NAP's names. */
typedef enum {
  DIO_CANVAS_RGBA8,
  DIO_CANVAS_BGRA8,
  DIO_CANVAS_R8,
  DIO_CANVAS_RGBA16,
  DIO_CANVAS_R16,
  DIO_CANVAS_RGBA32,
  DIO_CANVAS_R32,
  DIO_CANVAS_DEPTH,
} DioCanvasFormat;

struct DioCanvas {
  guint width, height;
  DioCanvasFormat format;
  gboolean srgb, cube;
  float clear[4];           /* What it holds until it is drawn into; of a depth, the first. */
  const DioImage *panorama; /* Referenced: what a cube is made from, or NULL. */
};

/* Its canvas, or one of its size if it has none. */
static inline DioCanvas dio_image_get_form (const DioImage *image) {
  return image->canvas != NULL ? *image->canvas : (DioCanvas){ image->width, image->height };
}

/* Fails for a size past the limits. The caller owns the image. */
DioImage *dio_image_new_canvas (const DioCanvas *canvas, GError **error);

DIO_END_PUBLIC
