/* The editor's own camera, which circles a pivot with Y up. It never enters the scene. */
#pragma once

#include "viewport/screen.h"

#define DIO_EYE_FIELD_OF_VIEW 45.0f /* Vertical, in degrees. */

typedef struct {
  vec3s pivot;
  float yaw, pitch; /* Radians. At zero it looks along -Z; a positive pitch looks down. */
  float distance;
  gboolean orthographic;
} DioEye;

/* An axis-aligned box that may be empty. */
typedef struct {
  vec3s min, max;
} DioExtent;

#define DIO_EXTENT_EMPTY                                                                           \
  ((DioExtent){ DIO_VEC3 (INFINITY, INFINITY, INFINITY),                                           \
                DIO_VEC3 (-INFINITY, -INFINITY, -INFINITY) })

gboolean dio_extent_is_empty (const DioExtent *extent);
/* 0 for an empty one. */
float dio_extent_get_diagonal (const DioExtent *extent);
/* Ignores a point that is not finite, or too far away to compute with. */
void dio_extent_add (DioExtent *extent, vec3s point);
void dio_extent_add_bounds (DioExtent *extent, const DioBounds *bounds);

DioEye dio_eye_make (void);
mat4s dio_eye_get_placement (const DioEye *eye);
/* The clipping planes are chosen to keep `scene` in view. */
DioView dio_eye_get_view (const DioEye *eye, guint width, guint height, const DioExtent *scene);

/* Turns about the pivot, or about the eye itself, for a drag of so many pixels. */
void dio_eye_orbit (DioEye *eye, vec2s pixels);
void dio_eye_look (DioEye *eye, vec2s pixels);
/* What lies at the pivot's depth follows the pointer. */
void dio_eye_pan (DioEye *eye, vec2s pixels, float height);
/* Multiplies the distance to `target`, which stays where it is on screen. */
void dio_eye_zoom (DioEye *eye, float factor, vec3s target);
/* Right, up and backwards. */
void dio_eye_fly (DioEye *eye, vec3s step);
/* Fills the picture with `extent`, from the present direction. */
void dio_eye_frame (DioEye *eye, const DioExtent *extent, float aspect);
/* Looks at the pivot from the side that `direction` points to. */
void dio_eye_look_from (DioEye *eye, vec3s direction);
/* The axis that it looks along, or -1. */
int dio_eye_get_axis (const DioEye *eye);
/* Takes over the position and direction of another camera. */
void dio_eye_adopt (DioEye *eye, const DioView *view);
