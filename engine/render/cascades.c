/* Fits a directional light's shadow maps to what casts shadows and to what the view sees.
 *
 * The depths at which shadows can be seen are cut into slices, each a few times as deep as the one
 * before. A slice's map, its cascade, covers only what can shade that slice. */
#include "render/frame-private.h"

/* A slice is added where one would otherwise end more than this many times as deep as it begins.
 * Those past the usual number cost more, and so wait longer. */
#define USUAL_RATIO 2.5F
#define LARGEST_RATIO 5.0F
/* Of a mesh around the camera, such as a landscape, the nearest part is taken to be this share of
 * its size away. */
#define NEAREST_SHARE (1.0F / 2000)
#define BOX_INDICES 36

/* The box around the view's section at a depth is `base` plus the depth times `slope`. */
typedef struct {
  DioBounds base, slope;
  DioAffine to_camera;
  float near, far;
} Sections;

static Sections measure_sections (const DioView *view) {
  Sections sections = { DIO_BOUNDS_EMPTY, DIO_BOUNDS_EMPTY };
  DioView centered = *view;
  float corners[2][4][3], inverse[16];
  glm_vec3_zero (centered.camera + 12);
  dio_view_get_corners (&centered, 0, corners[0]);
  dio_view_get_corners (&centered, 1, corners[1]);
  for (guint i = 0; i < 4; i++) {
    glm_vec3_sub (corners[1][i], corners[0][i], corners[1][i]);
    glm_vec3_add (corners[0][i], (vec3){ view->camera[12], view->camera[13], view->camera[14] },
                  corners[0][i]);
    dio_bounds_add_point (&sections.base, corners[0][i]);
    dio_bounds_add_point (&sections.slope, corners[1][i]);
  }
  dio_matrix_invert_rigid (view->camera, inverse);
  sections.to_camera = dio_affine_from_matrix (inverse);
  dio_view_get_depth_range (view, &sections.near, &sections.far);
  return sections;
}

/* Narrows `depths` to where the depth times `slope` is at least `gap`. */
static void require (float slope, float gap, float depths[2]) {
  if (slope > 0)
    depths[0] = MAX (depths[0], gap / slope);
  else if (slope < 0)
    depths[1] = MIN (depths[1], gap / slope);
}

/* The depths between which the box can be seen. A ground reaches under the camera, but is first
 * seen where the view's lowest edge meets it. */
static void measure_box (const Sections *sections, const DioBounds *box, float depths[2]) {
  const DioBounds seen = dio_bounds_transform (box, &sections->to_camera);
  depths[0] = MAX (-seen.max[2], sections->near);
  depths[1] = MIN (-seen.min[2], sections->far);
  for (guint axis = 0; axis < 3; axis++) {
    require (sections->slope.max[axis], box->min[axis] - sections->base.max[axis], depths);
    require (-sections->slope.min[axis], sections->base.min[axis] - box->max[axis], depths);
  }
}

DioSlices dio_slice_view (const DioDrawList *list, const DioView *view) {
  g_autoptr (GArray) items = dio_draw_list_cull (list, view->to_clip);
  const Sections sections = measure_sections (view);
  float near = FLT_MAX, start = FLT_MAX, far = -FLT_MAX;
  DIO_ARRAY_FOREACH (const guint, item, items) {
    const DioBounds *box = dio_draw_list_get_box (list, *item);
    if (!dio_look_is_lit (&dio_draw_list_get_item (list, *item)->batch->look))
      continue;
    float depths[2];
    measure_box (&sections, box, depths);
    near = MIN (near, depths[0]);
    far = MAX (far, depths[1]);
    if (depths[0] <= sections.near)
      depths[0] = MAX (depths[0], dio_bounds_get_diagonal (box) * NEAREST_SHARE);
    start = MIN (start, depths[0]);
  }
  if (near > far + fabsf (far) / 1000)
    return (DioSlices){ 0 };
  const float ratio = view->orthographic ? 1 : MAX (far / start, 1);
  DioSlices slices = { 1, { near } };
  while (slices.length < DIO_MAX_CASCADES &&
         ratio >
             powf (slices.length < DIO_USUAL_CASCADES ? USUAL_RATIO : LARGEST_RATIO, slices.length))
    slices.length++;
  for (guint i = 1; i <= slices.length; i++)
    slices.depths[i] = far / powf (ratio, 1 - (float) i / slices.length);
  return slices;
}

guint dio_slices_count_cascades (const DioSlices *slices) {
  return slices->length > DIO_USUAL_CASCADES ? DIO_MAX_CASCADES : DIO_USUAL_CASCADES;
}

/* A level slab with nothing lower than it has nothing to shade, however large it is. */
static gboolean is_floor (const DioMesh *mesh, const DioBounds *box, float lowest_top) {
  const float width = MIN (box->max[0] - box->min[0], box->max[2] - box->min[2]);
  /* A finer mesh may be a whole town, which shades itself. */
  const float thickest = mesh->n_indices <= BOX_INDICES ? width / 10 : width / 10000;
  return box->max[1] - box->min[1] < thickest && box->max[1] - lowest_top < width / 1000;
}

static gboolean can_shade (const DioDrawList *list, guint item, gboolean from_above) {
  const DioBatch *batch = dio_draw_list_get_item (list, item)->batch;
  return batch != NULL && dio_look_casts_shadow (&batch->look) &&
         !(from_above &&
           is_floor (batch->look.mesh, dio_draw_list_get_box (list, item), list->lowest_top));
}

static DioBounds measure_casters (DioDrawList *list, gboolean from_above) {
  DioBounds casters = DIO_BOUNDS_EMPTY;
  list->lowest_top = FLT_MAX;
  for (guint i = 0; i < list->items->len; i++)
    if (!dio_bounds_is_empty (dio_draw_list_get_box (list, i)))
      list->lowest_top = MIN (list->lowest_top, dio_draw_list_get_box (list, i)->max[1]);
  for (guint i = 0; i < list->items->len; i++)
    if (can_shade (list, i, from_above))
      dio_bounds_add (&casters, dio_draw_list_get_box (list, i));
  return casters;
}

/* Boxes here are as the light sees them. */
typedef struct {
  DioDrawList *list;
  DioAffine to_light;
  gboolean from_above;
  guint texels;
  DioBounds area; /* What a search is for. */
} Fitting;

/* A view that only moves need not go through all items again. */
static DioBounds get_casters (const Fitting *fitting) {
  DioDrawList *list = fitting->list;
  DioBounds *casters = &list->casters[fitting->from_above];
  if (list->caster_serials[fitting->from_above] != list->serial)
    *casters = measure_casters (list, fitting->from_above);
  list->caster_serials[fitting->from_above] = list->serial;
  return dio_bounds_is_empty (casters) ? *casters
                                       : dio_bounds_transform (casters, &fitting->to_light);
}

/* Narrows `area` to `other` across the light. FALSE if nothing is left. */
static gboolean cut (DioBounds *area, const DioBounds *other) {
  for (guint axis = 0; axis < 2; axis++) {
    area->min[axis] = MAX (area->min[axis], other->min[axis]);
    area->max[axis] = MIN (area->max[axis], other->max[axis]);
  }
  return area->min[0] <= area->max[0] && area->min[1] <= area->max[1];
}

static DioOverlap overlap_area (const DioBounds *box, gconstpointer data) {
  const Fitting *fitting = data;
  DioBounds seen = dio_bounds_transform (box, &fitting->to_light);
  return cut (&seen, &fitting->area) ? DIO_OVERLAP_SOME : DIO_OVERLAP_NONE;
}

/* Around the casters whose shadows fall into `area`. */
static DioBounds find_casters (Fitting *fitting, const DioBounds *area) {
  fitting->area = *area;
  g_autoptr (GArray) items = dio_box_tree_search (fitting->list->tree, overlap_area, fitting);
  DioBounds found = DIO_BOUNDS_EMPTY;
  DIO_ARRAY_FOREACH (const guint, item, items)
    if (can_shade (fitting->list, *item, fitting->from_above)) {
      const DioBounds seen =
          dio_bounds_transform (dio_draw_list_get_box (fitting->list, *item), &fitting->to_light);
      dio_bounds_add (&found, &seen);
    }
  return found;
}

static DioBounds measure_slice (const Fitting *fitting, const DioView *view,
                                const float depths[2]) {
  DioBounds slice = DIO_BOUNDS_EMPTY;
  for (guint end = 0; end < 2; end++) {
    float corners[4][3], point[3];
    dio_view_get_corners (view, depths[end], corners);
    for (guint i = 0; i < 4; i++) {
      dio_affine_apply (&fitting->to_light, corners[i], point);
      dio_bounds_add_point (&slice, point);
    }
  }
  return slice;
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

/* What lies past its casters counts as being at the end of the map, and so is still shaded. */
static void set_depths (DioCascadeBlock *cascade, const DioBounds *casters) {
  const float margin = (casters->max[2] - casters->min[2] + 1 / cascade->scale) / 10;
  const float depth = casters->max[2] - casters->min[2] + 2 * margin;
  cascade->depth_scale = -1 / depth;
  cascade->depth_offset = (casters->max[2] + margin) / depth;
}

/* FALSE if nothing shades the slice. */
static gboolean fit_slice (Fitting *fitting, DioBounds slice, DioCascadeBlock *cascade) {
  const DioBounds casters = find_casters (fitting, &slice);
  if (!cut (&slice, &casters))
    return FALSE;
  /* Things come into the slice and leave it, so the map follows them only for a clear gain. */
  const DioCascadeBlock tight = cover (&slice, fitting->texels);
  if (2 * tight.texel < cascade->texel)
    *cascade = tight;
  for (guint axis = 0; axis < 2; axis++) {
    slice.min[axis] = -cascade->offset[axis] / cascade->scale;
    slice.max[axis] = (1 - cascade->offset[axis]) / cascade->scale;
  }
  const DioBounds covered = find_casters (fitting, &slice);
  set_depths (cascade, &covered);
  return TRUE;
}

guint dio_fit_cascades (DioDrawList *list, const DioView *view, const DioSlices *slices,
                        const float pose[16], guint texels, DioShadowBlock *block) {
  dio_matrix_invert_rigid (pose, block->to_map);
  glm_vec3_zero (block->to_map + 12);
  Fitting fitting = { list, dio_affine_from_matrix (block->to_map), block->to_map[6] > 0, texels };
  const DioBounds casters = get_casters (&fitting);
  if (dio_bounds_is_empty (&casters))
    return 0;
  DioCascadeBlock whole = cover (&casters, texels), cascades[DIO_MAX_CASCADES];
  set_depths (&whole, &casters);
  guint length = 0;
  for (guint i = 0; i < slices->length; i++) {
    DioBounds slice = measure_slice (&fitting, view, slices->depths + i);
    if (!cut (&slice, &casters))
      continue;
    cascades[length] = cover (&slice, texels);
    /* A map of everything need not be drawn again when the view moves, which is worth some blur. */
    if (cascades[length].texel * 1.5F > whole.texel) {
      cascades[length++] = whole;
      break;
    }
    if (fit_slice (&fitting, slice, &cascades[length]))
      cascades[length++].end = slices->depths[i + 1];
  }
  memcpy (block->cascades + dio_slices_count_cascades (slices) - length, cascades,
          length * sizeof *cascades);
  return length;
}
