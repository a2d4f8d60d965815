/* Picking what a shader moves or cuts out: each such item is drawn by itself, with that shader,
 * into one pixel of its own, or for a box with a query of whether anything shows. */
#include "render/deformers-private.h"
#include "render/shading-private.h"

#define CELLS_ACROSS 64
#define N_CELLS (CELLS_ACROSS * CELLS_ACROSS)

void dio_draw_list_set_shape_func (DioDrawList *list, DioShapeFunc func, gpointer user_data) {
  list->find_shapes = func;
  list->shapes_data = user_data;
}

static void drop_items (DioDrawList *list, GArray *items, gboolean reshaped) {
  guint length = 0;
  for (guint i = 0; i < items->len; i++) {
    const guint item = g_array_index (items, guint, i);
    const DioShading *shading = dio_draw_list_get_item (list, item)->batch->look.surface.shading;
    if (shading == NULL || !(shading->is_backdrop || (reshaped && shading->reshapes)))
      g_array_index (items, guint, length++) = item;
  }
  g_array_set_size (items, length);
}

GArray *dio_draw_list_pick_shapes (DioDrawList *list, const DioView *view, const float box[4],
                                   float tolerance, GArray *items) {
  GArray *hits = g_array_new (FALSE, FALSE, sizeof (DioShapeHit));
  g_autoptr (GArray) asked = g_array_new (FALSE, FALSE, sizeof (guint));
  if (!dio_draw_list_add_reshaped (list, asked))
    return hits;
  drop_items (list, asked, FALSE);
  g_autofree float *depths = g_new (float, asked->len);
  DioShapeQuery query = {
    list, view, { box[0], box[1], box[2], box[3] }, tolerance, asked, depths
  };
  const gboolean is_answered =
      asked->len > 0 && list->find_shapes != NULL && list->find_shapes (&query, list->shapes_data);
  drop_items (list, items, is_answered);
  for (guint i = 0; i < asked->len && is_answered; i++)
    if (depths[i] >= 0)
      g_array_append_vals (hits, &(DioShapeHit){ g_array_index (asked, guint, i), depths[i] }, 1);
  return hits;
}

static void draw_item (DioRenderer *renderer, const DioShapeQuery *query, DioSight *sight,
                       guint index) {
  const guint item = g_array_index (query->items, guint, index);
  const DioBatch *batch = dio_draw_list_get_item (query->list, item)->batch;
  const DioLook *look = &batch->look;
  const DioVertex *bent =
      batch->deformable != NULL ? dio_draw_list_get_vertices (query->list, item) : NULL;
  glViewport (sight->origin[0], sight->origin[1], (GLsizei) sight->width, (GLsizei) sight->height);
  dio_renderer_draw_shading (
      renderer, sight,
      &(DioShadedDraw){ look->surface.shading, look->mesh, dio_look_get_cull (look),
                        look->surface.line_width + 2 * query->tolerance,
                        renderer->queues[DIO_QUEUE_MASK].buffer, index, 1, bent });
}

static void find_at_pixel (DioRenderer *renderer, DioShapeQuery *query, DioSight *sight) {
  const int x = (int) floorf (query->box[0]),
            y = (int) sight->height - 1 - (int) floorf (query->box[1]);
  g_autofree guint8 *pixels = g_malloc ((gsize) N_CELLS * 4);
  for (guint first = 0; first < query->items->len; first += N_CELLS) {
    const guint length = MIN (query->items->len - first, N_CELLS);
    glScissor (0, 0, CELLS_ACROSS, CELLS_ACROSS);
    glClear (GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    for (int cell = 0; cell < (int) length; cell++) {
      glScissor (cell % CELLS_ACROSS, cell / CELLS_ACROSS, 1, 1);
      sight->origin[0] = cell % CELLS_ACROSS - x;
      sight->origin[1] = cell / CELLS_ACROSS - y;
      draw_item (renderer, query, sight, first + cell);
    }
    glReadPixels (0, 0, CELLS_ACROSS, CELLS_ACROSS, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    for (gsize cell = 0; cell < length; cell++) {
      const guint8 *pixel = pixels + 4 * cell;
      query->depths[first + cell] =
          pixel[3] > 0 ? (float) (pixel[0] << 16 | pixel[1] << 8 | pixel[2]) / 0xffffff : -1;
    }
  }
}

static void find_in_box (DioRenderer *renderer, DioShapeQuery *query, DioSight *sight,
                         const int box[4]) {
  g_autofree GLuint *queries = g_new (GLuint, query->items->len);
  glGenQueries ((GLsizei) query->items->len, queries);
  glDisable (GL_DEPTH_TEST);
  glScissor (0, 0, box[2], box[3]);
  sight->origin[0] = -box[0];
  sight->origin[1] = -box[1];
  for (guint i = 0; i < query->items->len; i++) {
    glBeginQuery (GL_ANY_SAMPLES_PASSED, queries[i]);
    draw_item (renderer, query, sight, i);
    glEndQuery (GL_ANY_SAMPLES_PASSED);
  }
  for (guint i = 0; i < query->items->len; i++) {
    GLuint shows = 0;
    glGetQueryObjectuiv (queries[i], GL_QUERY_RESULT, &shows);
    query->depths[i] = shows ? 0 : -1;
  }
  glDeleteQueries ((GLsizei) query->items->len, queries);
}

gboolean dio_renderer_find_shapes (DioRenderer *renderer, DioShapeQuery *query) {
  const DioView *view = query->view;
  const float *corners = query->box;
  const gboolean is_ray = corners[0] == corners[2] && corners[1] == corners[3];
  const int left = (int) glm_clamp (MIN (corners[0], corners[2]), 0, (float) view->width);
  const int right = (int) glm_clamp (MAX (corners[0], corners[2]), 0, (float) view->width);
  const int top = (int) glm_clamp (MIN (corners[1], corners[3]), 0, (float) view->height);
  const int bottom = (int) glm_clamp (MAX (corners[1], corners[3]), 0, (float) view->height);
  const int box[4] = { left, (int) view->height - bottom, MAX (right - left, 1),
                       MAX (bottom - top, 1) };
  const DioCanvas form = { is_ray ? CELLS_ACROSS : box[2], is_ray ? CELLS_ACROSS : box[3] };
  GLint destination;
  glGetIntegerv (GL_DRAW_FRAMEBUFFER_BINDING, &destination);
  dio_renderer_begin (renderer, query->list, view, &(DioRenderOptions){ 0 });
  dio_renderer_reset_state (renderer);
  dio_render_queue_fill_in_order (&renderer->queues[DIO_QUEUE_MASK], renderer, query->items, NULL,
                                  NULL);
  const gboolean is_ready = dio_renderer_bind_scratch (renderer, &form, 0, 0) != 0;
  DioSight sight = dio_sight_from_view (view, DIO_PURPOSE_PICK);
  glClearColor (0, 0, 0, 0);
  glEnable (GL_SCISSOR_TEST);
  if (is_ready && is_ray)
    find_at_pixel (renderer, query, &sight);
  else if (is_ready)
    find_in_box (renderer, query, &sight, box);
  glDisable (GL_SCISSOR_TEST);
  return dio_renderer_end (renderer, view, destination, NULL);
}
