/* Fits a directional light's shadow maps to what casts shadows and to what the view sees. */
#include "render/frame-private.h"

/* One cascade serves depths up to this ratio. */
#define CASCADE_RATIO 2.5F
#define BOX_INDICES 36

/* The depths in the view between which there is anything to be seen. */
static void measure_depths (const DioDrawList *list, const DioView *view, float *near, float *far) {
  g_autoptr (GArray) items = dio_draw_list_cull (list, view->to_clip);
  float inverse[16], nearest = FLT_MAX, farthest = -FLT_MAX;
  dio_matrix_invert_rigid (view->camera, inverse);
  const DioAffine to_camera = dio_affine_from_matrix (inverse);
  for (guint i = 0; i < items->len; i++) {
    const DioBounds *box = dio_draw_list_get_box (list, g_array_index (items, guint, i));
    const DioBounds seen = dio_bounds_transform (box, &to_camera);
    nearest = MIN (nearest, -seen.max[2]);
    farthest = MAX (farthest, -seen.min[2]);
  }
  dio_view_get_depth_range (view, near, far);
  if (nearest > farthest)
    return;
  *near = CLAMP (nearest, *near, *far);
  *far = CLAMP (farthest, *near, *far);
}

/* A ground reaches under the camera, but is first seen where the view's lowest edge meets it. */
static float skip_empty_depths (const DioView *view, const DioBounds *scene, float near,
                                float far) {
  float corners[4][3], lowest = FLT_MAX;
  const float height = view->camera[13] - scene->min[1];
  dio_view_get_corners (view, 1, corners);
  for (guint i = 0; i < 4; i++)
    lowest = MIN (lowest, corners[i][1] - view->camera[13]);
  const float ground = height > 0 && lowest < 0 ? height / -lowest : 0;
  return CLAMP (ground, MAX (near, far / 500), far);
}

/* A level slab with nothing lower than it has nothing to shade, however large it is. */
static gboolean is_floor (const DioMesh *mesh, const DioBounds *box, float lowest_top) {
  const float width = MIN (box->max[0] - box->min[0], box->max[2] - box->min[2]);
  /* A finer mesh may be a whole town, which shades itself. */
  const float thickest = mesh->n_indices <= BOX_INDICES ? width / 10 : width / 10000;
  return box->max[1] - box->min[1] < thickest && box->max[1] - lowest_top < width / 1000;
}

static DioBounds measure_casters (const DioDrawList *list, gboolean from_above) {
  DioBounds casters = DIO_BOUNDS_EMPTY;
  float lowest_top = FLT_MAX;
  for (guint i = 0; i < list->items->len; i++)
    if (!dio_bounds_is_empty (dio_draw_list_get_box (list, i)))
      lowest_top = MIN (lowest_top, dio_draw_list_get_box (list, i)->max[1]);
  for (guint i = 0; i < list->items->len; i++) {
    const DioBatch *batch = dio_draw_list_get_item (list, i)->batch;
    const DioBounds *box = dio_draw_list_get_box (list, i);
    if (batch != NULL && dio_look_casts_shadow (&batch->look) &&
        !(from_above && is_floor (batch->look.mesh, box, lowest_top)))
      dio_bounds_add (&casters, box);
  }
  return casters;
}

/* As the light sees them. A view that only moves need not go through all items again. */
static DioBounds get_casters (DioDrawList *list, const DioAffine *to_light) {
  const gboolean from_above = to_light->rows[2][1] > 0;
  DioBounds *casters = &list->casters[from_above];
  if (list->caster_serials[from_above] != list->serial)
    *casters = measure_casters (list, from_above);
  list->caster_serials[from_above] = list->serial;
  return dio_bounds_is_empty (casters) ? *casters : dio_bounds_transform (casters, to_light);
}

/* The part of `casters` that can shade what the view sees between two depths. */
static gboolean cut_slice (const DioView *view, const DioAffine *to_light, const DioBounds *casters,
                           const float depths[2], DioBounds *slice) {
  *slice = DIO_BOUNDS_EMPTY;
  for (guint end = 0; end < 2; end++) {
    float corners[4][3], point[3];
    dio_view_get_corners (view, depths[end], corners);
    for (guint i = 0; i < 4; i++) {
      dio_affine_apply (to_light, corners[i], point);
      dio_bounds_add_point (slice, point);
    }
  }
  for (guint axis = 0; axis < 2; axis++) {
    slice->min[axis] = MAX (slice->min[axis], casters->min[axis]);
    slice->max[axis] = MIN (slice->max[axis], casters->max[axis]);
  }
  return slice->min[0] <= slice->max[0] && slice->min[1] <= slice->max[1];
}

/* Its side and its place change in whole steps, so that shadows do not crawl as the view moves. */
static DioCascadeBlock cover (const DioBounds *area, guint texels) {
  const float longest = MAX (area->max[0] - area->min[0], area->max[1] - area->min[1]);
  const float needed = MAX (longest, 1e-4F) * texels / (texels - 3 * DIO_SHADOW_RIM);
  const float side = exp2f (ceilf (4 * log2f (needed)) / 4);
  DioCascadeBlock cascade = { .scale = 1 / side, .texel = side / texels };
  for (guint axis = 0; axis < 2; axis++) {
    const float middle = (area->min[axis] + area->max[axis]) / 2;
    cascade.offset[axis] = 0.5F - roundf (middle / cascade.texel) / texels;
  }
  return cascade;
}

static guint split_view (DioDrawList *list, const DioView *view, const DioAffine *to_light,
                         guint texels, DioCascadeBlock cascades[DIO_N_CASCADES]) {
  const DioBounds casters = get_casters (list, to_light);
  if (dio_bounds_is_empty (&casters))
    return 0;
  float near, far;
  measure_depths (list, view, &near, &far);
  const float start = view->orthographic ? far : skip_empty_depths (view, &list->bounds, near, far);
  const float ratio = view->orthographic ? 1 : far / start;
  guint n_slices = 1, n_cascades = 0;
  while (n_slices < DIO_N_CASCADES && ratio > powf (CASCADE_RATIO, n_slices))
    n_slices++;

  const DioCascadeBlock whole = cover (&casters, texels);
  float depths[2] = { near, near };
  for (guint i = 1; i <= n_slices; i++) {
    DioBounds slice;
    depths[0] = depths[1];
    depths[1] = start * powf (ratio, (float) i / n_slices);
    if (!cut_slice (view, to_light, &casters, depths, &slice))
      continue;
    cascades[n_cascades] = cover (&slice, texels);
    /* A map of everything need not be drawn again when the view moves, which is worth some blur. */
    if (cascades[n_cascades++].texel * 1.5F > whole.texel) {
      cascades[n_cascades - 1] = whole;
      break;
    }
  }
  return n_cascades;
}

guint dio_fit_cascades (DioDrawList *list, const DioView *view, const float pose[16], guint texels,
                        DioShadowBlock *block) {
  float *to_map = block->to_map;
  dio_matrix_invert_rigid (pose, to_map);
  glm_vec3_zero (to_map + 12);
  const DioAffine to_light = dio_affine_from_matrix (to_map);
  const DioBounds scene = dio_bounds_transform (&list->bounds, &to_light);
  const float margin = dio_bounds_get_diagonal (&scene) / 10 + 1e-4F;
  const float depth = scene.max[2] - scene.min[2] + 2 * margin;
  for (guint column = 0; column < 3; column++)
    to_map[4 * column + 2] /= -depth;
  to_map[14] = (scene.max[2] + margin) / depth;

  DioCascadeBlock cascades[DIO_N_CASCADES];
  const guint length = split_view (list, view, &to_light, texels, cascades);
  memcpy (block->cascades + DIO_N_CASCADES - length, cascades, length * sizeof *cascades);
  return length;
}
