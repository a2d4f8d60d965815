/* The outlines of the shapes in an SVG file. */
#pragma once

#include "../scene/scene.h"

/* Cubic curves, each of which starts where the last one ends. */
typedef struct {
  guint first, n_curves; /* It has one point, and three more for each curve. */
  gboolean closed;
} DioSvgPath;

typedef struct {
  GArray *points; /* double[2], in the file's pixels, with y downwards. */
  GArray *paths;  /* DioSvgPath, of which there is at least one. */
} DioSvg;

void dio_svg_unref (DioSvg *svg);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSvg, dio_svg_unref)

/* As dio_instance_request_image (). `dpi` turns the file's inches and millimeters into pixels. The
 * caller owns the result, which is NULL while it is being read and after a failure. */
DioSvg *dio_instance_request_svg (DioScene *scene, DioInstance self, const char *property,
                                  const char *written, double dpi);
