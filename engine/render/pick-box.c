/* Picking by a rectangle: each primitive is clipped to the frustum behind it. */
#include "render/deformers-private.h"
#include "render/plan-private.h"

/* Anything smaller, in pixels, cannot be made out. */
#define SMALLEST_SIGHT 4

/* A triangle gains at most a corner from each plane, and rounding may add more. */
#define MAX_CORNERS 24

typedef struct {
  float at[4];
} ClipPoint;

/* What is left of a point, a line or a triangle on the inner side of one plane of clip space. */
static guint clip (ClipPoint *polygon, guint length, guint plane) {
  ClipPoint kept[MAX_CORNERS];
  const float sign = plane % 2 ? -1 : 1;
  guint n_kept = 0;
  for (guint i = 0; i < length && n_kept + 2 <= MAX_CORNERS; i++) {
    const float *from = polygon[i].at, *to = polygon[(i + 1) % length].at;
    const float here = from[3] + sign * from[plane / 2], there = to[3] + sign * to[plane / 2];
    if (here >= 0)
      kept[n_kept++] = polygon[i];
    if ((here >= 0) == (there >= 0))
      continue;
    for (guint axis = 0; axis < 4; axis++)
      kept[n_kept].at[axis] = glm_lerp (from[axis], to[axis], here / (here - there));
    n_kept++;
  }
  memcpy (polygon, kept, n_kept * sizeof (ClipPoint));
  return n_kept;
}

static gboolean is_culled (const ClipPoint triangle[3], DioCullMode cull, gboolean mirrored) {
  DioAffine corners;
  for (guint i = 0; i < 3; i++)
    glm_vec3_copy ((vec3){ triangle[i].at[0], triangle[i].at[1], triangle[i].at[3] },
                   corners.rows[i]);
  return cull == (dio_affine_is_mirrored (&corners) == mirrored ? DIO_CULL_FRONT : DIO_CULL_BACK);
}

static gboolean reaches_into (const DioDrawList *list, guint item, const DioView *view,
                              const float to_clip[16]) {
  const DioLook *look = &dio_draw_list_get_item (list, item)->batch->look;
  const DioMesh *mesh = look->mesh;
  const DioVertex *vertices = dio_draw_list_get_vertices (list, item);
  const DioPlacement placement = dio_draw_list_place (list, item, view);
  const DioCullMode cull = dio_look_get_cull (look);
  const guint corners = mesh->primitive == DIO_PRIMITIVE_TRIANGLES ? 3
                        : mesh->primitive == DIO_PRIMITIVE_LINES   ? 2
                                                                   : 1;
  for (guint first = 0; first < mesh->n_indices; first += corners) {
    ClipPoint polygon[MAX_CORNERS];
    for (guint i = 0; i < corners; i++) {
      vec3 point;
      dio_affine_apply (&placement.world, vertices[mesh->indices[first + i]].position, point);
      dio_matrix_apply (to_clip, point, polygon[i].at);
    }
    if (corners == 3 && is_culled (polygon, cull, placement.mirrored))
      continue;
    guint length = corners;
    for (guint plane = 0; plane < 6 && length > 0; plane++)
      length = clip (polygon, length, plane);
    if (length > 0)
      return TRUE;
  }
  return FALSE;
}

void dio_view_crop (const DioView *view, float x0, float y0, float x1, float y1,
                    float to_clip[16]) {
  const float width = MAX (fabsf (x1 - x0), 1), height = MAX (fabsf (y1 - y0), 1);
  const float zoom[16] = { [0] = view->width / width,
                           [5] = view->height / height,
                           [10] = 1,
                           [12] = (view->width - x0 - x1) / width,
                           [13] = (y0 + y1 - view->height) / height,
                           [15] = 1 };
  dio_matrix_multiply (zoom, view->to_clip, to_clip);
}

GArray *dio_draw_list_pick_box (DioDrawList *list, const DioView *view, float x0, float y0,
                                float x1, float y1) {
  float to_clip[16];
  dio_view_crop (view, x0, y0, x1, y1, to_clip);
  GArray *entities = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  dio_draw_list_update_for_view (list, view);
  g_autoptr (GArray) items = dio_draw_list_cull (list, to_clip);
  g_autoptr (GArray) shapes =
      dio_draw_list_pick_shapes (list, view, (float[]){ x0, y0, x1, y1 }, 0, items);
  const guint n_tested = items->len;
  DIO_ARRAY_FOREACH (const DioShapeHit, hit, shapes)
    g_array_append_val (items, hit->item);
  for (guint i = 0; i < items->len; i++) {
    const guint item = g_array_index (items, guint, i);
    const DioEntity entity = dio_draw_list_get_item (list, item)->entity;
    if ((i >= n_tested || reaches_into (list, item, view, to_clip)) &&
        g_hash_table_add (seen, GUINT_TO_POINTER (entity.slot)))
      g_array_append_val (entities, entity);
  }
  return entities;
}

gboolean dio_draw_list_shows_anything (DioDrawList *list, const DioView *view) {
  g_autoptr (GArray) items = dio_draw_list_cull (list, view->to_clip);
  DioBounds shown = DIO_BOUNDS_EMPTY;
  for (guint i = 0; i < items->len; i++) {
    const guint item = g_array_index (items, guint, i);
    const DioBounds *box = dio_draw_list_get_box (list, item);
    if (!reaches_into (list, item, view, view->to_clip))
      continue;
    float center[3];
    dio_bounds_add (&shown, box);
    dio_bounds_get_center (&shown, center);
    if (dio_bounds_get_diagonal (&shown) > SMALLEST_SIGHT * dio_view_get_pixel_size (view, center))
      return TRUE;
  }
  return FALSE;
}
