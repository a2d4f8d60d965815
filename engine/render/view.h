/* A view says where a picture is taken from, through which lens, and at what size. It needs no GL.
 *
 * Matrices are column-major, a camera faces its local -Z, and pixels count from the top left. */
#pragma once

#include "../assets/mesh.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_LENS_PERSPECTIVE,
  DIO_LENS_ORTHO_PIXELS, /* One unit is one pixel, from the bottom left. */
  DIO_LENS_ORTHO_ASPECT, /* `top` and `bottom` are multiplied by height over width. */
  DIO_LENS_ORTHO_FIXED,  /* The four planes as they are given. */
} DioLensKind;

typedef struct {
  DioLensKind kind;
  float field_of_view; /* Vertical, in degrees. */
  float left, right, bottom, top;
  float near, far;
  float crop[4]; /* Left, bottom, right and top of the part shown, 0 to 1. All zero: the whole. */
  guint32 reserved[4];
} DioLens;

/* Read its members freely, but make it with one of the constructors. */
typedef struct {
  float camera[16]; /* Camera to world. */
  float projection[16];
  float to_clip[16]; /* World to GL's clip space. */
  guint width, height;
  gboolean orthographic;
  guint32 reserved[4];
} DioView;

typedef struct {
  float origin[3];
  float direction[3]; /* Of unit length. */
} DioRay;

/* Ignores the scale of `camera`, and repairs a lens that could show nothing. */
DioView dio_view_new (const float camera[16], const DioLens *lens, guint width, guint height);
/* From a world-to-camera matrix and a perspective or orthographic GL projection. */
DioView dio_view_new_from_matrices (const float view[16], const float projection[16], guint width,
                                    guint height);
/* Looks at the whole of `bounds` along `direction`; NULL is from the front, right and above. */
DioView dio_view_new_framing (const DioBounds *bounds, const float direction[3], guint width,
                              guint height);

/* From the near plane through a pixel. */
DioRay dio_view_get_ray (const DioView *view, float x, float y);
/* The x and y of a world point in pixels. FALSE where it lies before the near plane. */
gboolean dio_view_project (const DioView *view, const float point[3], float pixel[2]);
/* The length in the world of one pixel at that point. */
float dio_view_get_pixel_size (const DioView *view, const float point[3]);
/* Distances from the camera to the near and the far plane. */
void dio_view_get_depth_range (const DioView *view, float *near, float *far);
/* The corners of the frustum at `depth` from the camera, anticlockwise from the bottom left. */
void dio_view_get_corners (const DioView *view, float depth, float corners[4][3]);

DIO_END_PUBLIC
