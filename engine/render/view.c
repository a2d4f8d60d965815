#include "render/geometry-private.h"

#define FRAMING_FIELD_OF_VIEW 35.0F
#define FRAMING_MARGIN 1.06F

static void widen (float *low, float *high) {
  if (fabsf (*high - *low) > 1e-6F * MAX (fabsf (*low), 1))
    return;
  *high = *low + MAX (fabsf (*low), 1);
}

static void crop (float *low, float *high, float from, float to) {
  const float start = *low, length = *high - *low;
  if (from == to)
    return;
  *low = start + from * length;
  *high = start + to * length;
}

static void make_projection (const DioLens *given, float width, float height, mat4 projection) {
  DioLens lens = *given;
  switch (lens.kind) {
  case DIO_LENS_PERSPECTIVE:
    lens.near = MAX (lens.near, 1e-4F);
    lens.far = MAX (lens.far, lens.near * 1.01F);
    lens.top = tanf (glm_rad (CLAMP (lens.field_of_view, 0.1F, 179)) / 2);
    lens.right = lens.top * width / height;
    lens.bottom = -lens.top;
    lens.left = -lens.right;
    break;
  case DIO_LENS_ORTHO_PIXELS:
    lens.left = lens.bottom = 0;
    lens.right = width;
    lens.top = height;
    break;
  case DIO_LENS_ORTHO_ASPECT:
    lens.top *= height / width;
    lens.bottom *= height / width;
    break;
  case DIO_LENS_ORTHO_FIXED:
    break;
  }
  crop (&lens.left, &lens.right, lens.crop[0], lens.crop[2]);
  crop (&lens.bottom, &lens.top, lens.crop[1], lens.crop[3]);
  widen (&lens.left, &lens.right);
  widen (&lens.bottom, &lens.top);
  if (lens.kind == DIO_LENS_PERSPECTIVE) {
    glm_frustum (lens.left * lens.near, lens.right * lens.near, lens.bottom * lens.near,
                 lens.top * lens.near, lens.near, lens.far, projection);
    return;
  }
  lens.far = MAX (lens.far, lens.near);
  widen (&lens.near, &lens.far);
  /* Flat scenes lie exactly in the near plane, where rounding would clip them. */
  const float slack = (lens.far - lens.near) * 1e-6F;
  glm_ortho (lens.left, lens.right, lens.bottom, lens.top, lens.near - slack, lens.far, projection);
}

DioView dio_view_new_from_matrices (const float view[16], const float projection[16], guint width,
                                    guint height) {
  DioView made = { .width = MAX (width, 1),
                   .height = MAX (height, 1),
                   .orthographic = projection[11] == 0 };
  dio_matrix_invert_rigid (view, made.camera);
  memcpy (made.projection, projection, sizeof made.projection);
  dio_matrix_multiply (projection, view, made.to_clip);
  return made;
}

DioView dio_view_new (const float camera[16], const DioLens *lens, guint width, guint height) {
  float view[16];
  mat4 projection;
  dio_matrix_make_rigid (camera, view);
  dio_matrix_invert_rigid (view, view);
  make_projection (lens, MAX (width, 1), MAX (height, 1), projection);
  return dio_view_new_from_matrices (view, (const float *) projection, width, height);
}

/* Looks at the middle of `bounds` along the -Z of `turn`, from as near as shows every corner. */
static DioView fit (const DioBounds *bounds, const float turn[16], float field_of_view, guint width,
                    guint height) {
  const float up = tanf (glm_rad (field_of_view) / 2) / FRAMING_MARGIN;
  const float across = up * MAX (width, 1) / MAX (height, 1);
  const float diagonal = dio_bounds_get_diagonal (bounds);
  float center[3], camera[16], distance = diagonal > 1e-6F ? diagonal * 0.6F : 1;
  dio_bounds_get_center (bounds, center);
  for (guint i = 0; i < 8; i++) {
    vec3 corner;
    dio_bounds_get_corner (bounds, i, corner);
    glm_vec3_sub (corner, center, corner);
    const float room =
        MAX (fabsf (dio_dot (corner, turn)) / across, fabsf (dio_dot (corner, turn + 4)) / up);
    distance = MAX (distance, dio_dot (corner, turn + 8) + room);
  }
  memcpy (camera, turn, sizeof camera);
  for (guint axis = 0; axis < 3; axis++)
    camera[12 + axis] = center[axis] + turn[8 + axis] * distance;
  const DioLens lens = { .field_of_view = field_of_view,
                         .near = distance / 20,
                         .far = distance * 20 };
  return dio_view_new (camera, &lens, width, height);
}

DioView dio_view_new_framing (const DioBounds *bounds, const float direction[3], guint width,
                              guint height) {
  static const float oblique[3] = { -0.5F, -0.42F, -1 }, frontal[3] = { 0, 0, -1 };
  const gboolean flat = bounds->max[2] - bounds->min[2] < dio_bounds_get_diagonal (bounds) / 100;
  float turn[16];
  if (direction == NULL)
    direction = flat ? frontal : oblique;
  dio_matrix_look (GLM_VEC3_ZERO, direction, turn);
  return fit (bounds, turn, FRAMING_FIELD_OF_VIEW, width, height);
}

DioView dio_view_new_fitted (const DioBounds *bounds, const float frame[16], float field_of_view,
                             guint width, guint height) {
  const DioView inside =
      fit (bounds, (const float *) GLM_MAT4_IDENTITY, field_of_view, width, height);
  float view[16];
  dio_matrix_multiply (frame, inside.camera, view);
  dio_matrix_invert_rigid (view, view);
  return dio_view_new_from_matrices (view, inside.projection, width, height);
}

float dio_view_get_depth (const DioView *view, const float point[3]) {
  const float *camera = view->camera;
  const vec3 offset = { camera[12] - point[0], camera[13] - point[1], camera[14] - point[2] };
  return dio_dot (offset, camera + 8);
}

void dio_view_get_depth_range (const DioView *view, float *near, float *far) {
  const double scale = view->projection[10], offset = view->projection[14];
  if (view->orthographic) {
    *near = (offset + 1) / scale;
    *far = (offset - 1) / scale;
  } else {
    *near = offset / (scale - 1);
    /* A far plane that is very far away rounds to infinity. */
    *far = offset / MIN (scale + 1, -1e-7);
  }
}

/* From the camera to the point at `depth` that shows at `x` and `y`, each from -1 to 1. */
static void unproject (const DioView *view, float x, float y, float depth, float offset[3]) {
  const float *lens = view->projection, *camera = view->camera;
  const float right = (view->orthographic ? x - lens[12] : (x + lens[8]) * depth) / lens[0];
  const float up = (view->orthographic ? y - lens[13] : (y + lens[9]) * depth) / lens[5];
  for (guint axis = 0; axis < 3; axis++)
    offset[axis] = camera[axis] * right + camera[4 + axis] * up - camera[8 + axis] * depth;
}

DioRay dio_view_get_ray (const DioView *view, float x, float y) {
  DioRay ray;
  float near, far;
  dio_view_get_depth_range (view, &near, &far);
  unproject (view, 2 * x / view->width - 1, 1 - 2 * y / view->height, near, ray.origin);
  for (guint axis = 0; axis < 3; axis++) {
    ray.direction[axis] = view->orthographic ? -view->camera[8 + axis] : ray.origin[axis] / near;
    ray.origin[axis] += view->camera[12 + axis];
  }
  glm_vec3_normalize (ray.direction);
  return ray;
}

gboolean dio_view_project (const DioView *view, const float point[3], float pixel[2]) {
  float clip[4];
  dio_matrix_apply (view->to_clip, point, clip);
  if (!(clip[3] > 0 && clip[2] >= -clip[3]))
    return FALSE;
  pixel[0] = (1 + clip[0] / clip[3]) * view->width / 2;
  pixel[1] = (1 - clip[1] / clip[3]) * view->height / 2;
  return TRUE;
}

float dio_view_get_pixel_size (const DioView *view, const float point[3]) {
  const float depth = view->orthographic ? 1 : dio_view_get_depth (view, point);
  return fabsf (2 * depth / (view->projection[5] * view->height));
}

void dio_view_get_corners (const DioView *view, float depth, float corners[4][3]) {
  for (guint i = 0; i < 4; i++) {
    unproject (view, i == 1 || i == 2 ? 1 : -1, i >= 2 ? 1 : -1, depth, corners[i]);
    for (guint axis = 0; axis < 3; axis++)
      corners[i][axis] += view->camera[12 + axis];
  }
}
