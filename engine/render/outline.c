/* Outlines: what is selected or hovered is drawn into a mask, and the mask's edges over the
 * picture, so that they also show where something else is in front. */
#include "render/renderer-private.h"

/* In logical pixels. */
#define OUTLINE_WIDTH 2
/* Wide lines reach this far past their bounds. */
#define SCISSOR_MARGIN 36

enum {
  MARK_SELECTED,
  MARK_BELOW_SELECTED,
  MARK_HOVERED
};

typedef struct {
  GHashTable *selected; /* Slots. */
  DioEntity hovered;
  const DioDrawList *list;
  DioFrustum frustum;
  GArray *items; /* Those that are marked and in view. */
  gboolean has_reshaped;
} Marking;

static gboolean mark_entity (DioEntity entity, guint8 mark[3], gpointer data) {
  const Marking *marking = data;
  guint channel = MARK_SELECTED;
  for (; DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (marking->list->scene, entity)) {
    if (g_hash_table_contains (marking->selected, GUINT_TO_POINTER (entity.slot)))
      mark[channel] = mark[MARK_BELOW_SELECTED] = G_MAXUINT8;
    if (DIO_HANDLE_EQUAL (entity, marking->hovered))
      mark[MARK_HOVERED] = G_MAXUINT8;
    channel = MARK_BELOW_SELECTED;
  }
  return mark[MARK_BELOW_SELECTED] || mark[MARK_HOVERED];
}

static void add_items (DioEntity entity, gpointer data) {
  Marking *marking = data;
  DIO_ITEM_FOREACH (item, marking->list, entity.slot) {
    const gboolean is_reshaped =
        dio_look_is_reshaped (&dio_draw_list_get_item (marking->list, item)->batch->look);
    marking->has_reshaped |= is_reshaped;
    if (is_reshaped ||
        dio_frustum_touches (&marking->frustum, dio_draw_list_get_box (marking->list, item)))
      g_array_append_val (marking->items, item);
  }
}

static gboolean is_below_selected (const Marking *marking, DioEntity entity) {
  guint8 mark[3] = { 0 };
  mark_entity (dio_entity_get_parent (marking->list->scene, entity), mark, (gpointer) marking);
  return mark[MARK_BELOW_SELECTED] != 0;
}

/* Returns whether the queue's bounds hold all that it draws. */
static gboolean fill_pass (DioRenderer *renderer, DioRenderQueue *queue) {
  const DioRenderOptions *options = &renderer->options;
  const DioDrawList *list = renderer->list;
  g_autoptr (GHashTable) selected = g_hash_table_new (NULL, NULL);
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (guint));
  const DioFrustum frustum = dio_frustum_from_matrix (renderer->view->to_clip);
  Marking marking = { selected, options->hovered, list, frustum, items };
  for (guint i = 0; i < options->n_selected; i++)
    if (dio_entity_is_alive (list->scene, options->selected[i]))
      g_hash_table_add (selected, GUINT_TO_POINTER (options->selected[i].slot));
  for (guint i = 0; i <= options->n_selected; i++) {
    const DioEntity top = i < options->n_selected ? options->selected[i] : options->hovered;
    if (dio_entity_is_alive (list->scene, top) && !is_below_selected (&marking, top))
      dio_walk_entities (list->scene, top, add_items, &marking);
  }
  dio_indices_sort (items, list->items->len);
  dio_render_queue_fill (queue, renderer, renderer->view->to_clip, items, mark_entity, &marking);
  return !marking.has_reshaped;
}

/* Keeps drawing to within `margin` pixels of where `bounds` shows. */
static void scissor_around (const DioView *view, const DioBounds *bounds, float margin) {
  DioBounds shown = DIO_BOUNDS_EMPTY;
  for (guint i = 0; i < 8; i++) {
    float corner[3], pixel[3] = { 0 };
    dio_bounds_get_corner (bounds, i, corner);
    if (!dio_view_project (view, corner, pixel)) {
      glScissor (0, 0, view->width, view->height);
      return;
    }
    dio_bounds_add_point (&shown, pixel);
  }
  const int left = glm_clamp (shown.min[0] - margin, 0, view->width);
  const int right = glm_clamp (shown.max[0] + margin, 0, view->width);
  const int top = glm_clamp (shown.min[1] - margin, 0, view->height);
  const int bottom = glm_clamp (shown.max[1] + margin, 0, view->height);
  glScissor (left, view->height - bottom, right - left, bottom - top);
}

static void pick_color (const float given[3], const float fallback[3], float color[3]) {
  memcpy (color, dio_dot (given, given) > 0 ? given : fallback, sizeof (vec3));
}

void dio_renderer_draw_outlines (DioRenderer *renderer, GLuint framebuffer) {
  const DioRenderOptions *options = &renderer->options;
  DioRenderQueue *queue = &renderer->queues[DIO_QUEUE_MASK];
  if (options->n_selected == 0 && !DIO_HANDLE_IS_SET (options->hovered))
    return;
  const gboolean is_bounded = fill_pass (renderer, queue);
  if (queue->length == 0 || dio_renderer_bind_mask_target (renderer) == 0)
    return;
  glClearColor (0, 0, 0, 0);
  glClear (GL_COLOR_BUFFER_BIT);
  glBlendEquation (GL_MAX);
  dio_render_queue_draw (queue, renderer, 0, queue->runs->len);
  glBlendEquation (GL_FUNC_ADD);

  glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_OUTLINE, 0);
  if (program == NULL)
    return;
  float colors[2][3];
  pick_color (options->selection_color, (vec3){ 1, 0.6F, 0.13F }, colors[0]);
  pick_color (options->hover_color, (vec3){ 0.38F, 0.72F, 1 }, colors[1]);
  glUniform3fv (glGetUniformLocation (program->id, "colors"), 2, (const float *) colors);
  glUniform1f (glGetUniformLocation (program->id, "width"), OUTLINE_WIDTH * options->scale);
  glActiveTexture (GL_TEXTURE0 + DIO_UNIT_MASK);
  glBindTexture (GL_TEXTURE_2D, renderer->targets.mask_texture);
  if (is_bounded)
    glEnable (GL_SCISSOR_TEST);
  scissor_around (renderer->view, &queue->bounds, SCISSOR_MARGIN * options->scale);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  glDisable (GL_SCISSOR_TEST);
  glBindTexture (GL_TEXTURE_2D, 0);
}
