/* Queries that look at every vertex: tight bounds, and the vertex at a pixel. */
#include "render/deformers-private.h"
#include "render/draw-list-internal.h"

/* Of the vertices near a pixel, so many are tried for one that nothing hides. */
#define MOST_TRIES 16
/* In pixels: how far in front of a vertex a surface may be and still be the vertex's own. */
#define DEPTH_SLACK 4

typedef struct {
  DioDrawList *list;
  DioAffine to_space;
  DioBounds bounds;
} Measure;

static void measure_entity (DioEntity entity, gpointer data) {
  Measure *measure = data;
  DIO_ITEM_FOREACH (item, measure->list, entity.slot) {
    const DioMesh *mesh = dio_draw_list_get_item (measure->list, item)->batch->look.mesh;
    const DioAffine seen = dio_affine_multiply (
        &measure->to_space, &g_array_index (measure->list->placements, DioPlacement, item).world);
    const DioVertex *vertices = dio_draw_list_get_vertices (measure->list, item);
    const DioBounds box = dio_bounds_transform (&mesh->bounds, &seen);
    for (guint i = 0; i < mesh->n_vertices && !dio_bounds_is_empty (&box); i++) {
      float point[3];
      dio_affine_apply (&seen, vertices[i].position, point);
      dio_bounds_add_point (&measure->bounds, point);
    }
  }
}

gboolean dio_draw_list_measure (DioDrawList *list, DioEntity entity, const float *to_space,
                                DioBounds *bounds) {
  static const float identity[16] = { [0] = 1, [5] = 1, [10] = 1, [15] = 1 };
  Measure measure = { list, dio_affine_from_matrix (to_space != NULL ? to_space : identity),
                      DIO_BOUNDS_EMPTY };
  dio_draw_list_update (list);
  if (dio_entity_is_alive (list->scene, entity))
    dio_walk_entities (list->scene, entity, measure_entity, &measure);
  *bounds = measure.bounds;
  return !dio_bounds_is_empty (bounds);
}

typedef struct {
  float point[3], pixel[2];
  float distance; /* In pixels. */
} Candidate;

static int compare_candidates (gconstpointer a, gconstpointer b) {
  return DIO_COMPARE (((const Candidate *) a)->distance, ((const Candidate *) b)->distance);
}

static gboolean is_hidden (DioDrawList *list, const DioView *view, const Candidate *candidate,
                           DioEntityFunc is_passed, gpointer user_data) {
  g_autoptr (GArray) hits =
      dio_draw_list_pick (list, view, candidate->pixel[0], candidate->pixel[1], 0);
  const float depth = dio_view_get_depth (view, candidate->point) -
                      DEPTH_SLACK * dio_view_get_pixel_size (view, candidate->point);
  DIO_ARRAY_FOREACH (const DioHit, hit, hits)
    if (dio_view_get_depth (view, hit->point) < depth &&
        (is_passed == NULL || !is_passed (list->scene, hit->entity, user_data)))
      return TRUE;
  return FALSE;
}

gboolean dio_draw_list_pick_vertex (DioDrawList *list, const DioView *view, const float pixel[2],
                                    float reach, DioEntityFunc is_passed, gpointer user_data,
                                    float vertex[3]) {
  float to_clip[16];
  dio_view_crop (view, pixel[0] - reach, pixel[1] - reach, pixel[0] + reach, pixel[1] + reach,
                 to_clip);
  dio_draw_list_update_for_view (list, view);
  g_autoptr (GArray) items = dio_draw_list_cull (list, to_clip);
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (Candidate));
  DIO_ARRAY_FOREACH (const guint, index, items) {
    const DioItem *item = dio_draw_list_get_item (list, *index);
    if (is_passed != NULL && is_passed (list->scene, item->entity, user_data))
      continue;
    const DioMesh *mesh = item->batch->look.mesh;
    const DioPlacement placement = dio_draw_list_place (list, *index, view);
    const DioVertex *vertices = dio_draw_list_get_vertices (list, *index);
    for (guint i = 0; i < mesh->n_vertices; i++) {
      Candidate candidate = { 0 };
      dio_affine_apply (&placement.world, vertices[i].position, candidate.point);
      if (!dio_view_project (view, candidate.point, candidate.pixel))
        continue;
      candidate.distance = hypotf (candidate.pixel[0] - pixel[0], candidate.pixel[1] - pixel[1]);
      if (candidate.distance <= reach)
        g_array_append_val (candidates, candidate);
    }
  }
  g_array_sort (candidates, compare_candidates);
  guint n_tries = 0;
  const Candidate *tried = NULL;
  DIO_ARRAY_FOREACH (const Candidate, candidate, candidates) {
    /* A corner is a vertex of each face that meets there. */
    if (tried != NULL && glm_vec3_eqv ((float *) tried->point, (float *) candidate->point))
      continue;
    if (n_tries++ == MOST_TRIES)
      break;
    tried = candidate;
    if (!is_hidden (list, view, candidate, is_passed, user_data)) {
      memcpy (vertex, candidate->point, sizeof candidate->point);
      return TRUE;
    }
  }
  return FALSE;
}
