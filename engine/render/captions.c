/* Captions: images that lie over the finished picture, placed in its pixels or at an anchor. */
#include "render/renderer-private.h"

#include "scene/transform.h"

static void place (const DioRenderer *renderer, const DioCaption *caption, float area[4]) {
  const float scale = caption->scales ? renderer->options.scale : 1;
  const float *world = dio_entity_get_world (renderer->list->scene, caption->entity);
  for (guint axis = 0; axis < 2; axis++) {
    const float origin = caption->location[axis] + (caption->follows_entity ? world[12 + axis] : 0);
    /* Texels that lie on pixels stay sharp. */
    area[axis] = roundf (origin + caption->area[axis] * scale);
    area[2 + axis] = caption->area[2 + axis] * scale;
  }
}

static void anchor (const DioRenderer *renderer, const DioCaption *caption, const float size[2],
                    float area[4]) {
  const float unit = MIN (size[0], size[1]) / DIO_SCREEN_UNITS;
  const float *world = dio_entity_get_world (renderer->list->scene, caption->entity);
  for (gsize axis = 0; axis < 2; axis++) {
    const float scale = unit * sqrtf (dio_dot (world + 4 * axis, world + 4 * axis));
    area[axis] = caption->anchor[axis] * size[axis] + caption->location[axis] * unit +
                 caption->area[axis] * scale;
    area[2 + axis] = caption->area[2 + axis] * scale;
  }
}

/* `area` is in the pixels of a picture of `size`. */
static void draw (DioRenderer *renderer, const DioCaption *caption, const float area[4],
                  const float size[2]) {
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_CAPTION, 0);
  if (program == NULL)
    return;
  const DioSurface surface = { .maps = { caption->image },
                               .flags = caption->flags | DIO_SURFACE_CLAMP };
  const float *color = caption->color, alpha = CLAMP (color[3], 0, 1);
  glUniform4f (glGetUniformLocation (program->id, "area"), area[0] / size[0], area[1] / size[1],
               area[2] / size[0], area[3] / size[1]);
  glUniform4f (glGetUniformLocation (program->id, "tint"), color[0] * alpha, color[1] * alpha,
               color[2] * alpha, alpha);
  glUniform4fv (glGetUniformLocation (program->id, "cell"), 1, caption->cell);
  glUniform1i (glGetUniformLocation (program->id, "is_plain"), caption->image == NULL);
  if (caption->image != NULL)
    dio_renderer_bind_map (renderer, &surface, DIO_MAP_COLOR, TRUE);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
}

void dio_renderer_draw_captions (DioRenderer *renderer) {
  const float size[2] = { (float) renderer->view->width, (float) renderer->view->height };
  DIO_ARRAY_FOREACH (const DioCaption, caption, renderer->list->captions) {
    float area[4];
    if (caption->is_anchored)
      continue;
    place (renderer, caption, area);
    draw (renderer, caption, area, size);
  }
}

static gboolean is_selected (const DioRenderer *renderer, DioEntity entity) {
  for (; DIO_HANDLE_IS_SET (entity); entity = dio_entity_get_parent (renderer->list->scene, entity))
    for (guint i = 0; i < renderer->options.n_selected; i++)
      if (DIO_HANDLE_EQUAL (renderer->options.selected[i], entity))
        return TRUE;
  return FALSE;
}

void dio_renderer_draw_screen (DioRenderer *renderer, GLuint framebuffer, guint width,
                               guint height) {
  const float size[2] = { (float) width, (float) height };
  gboolean is_ready = FALSE;
  DIO_ARRAY_FOREACH (const DioCaption, caption, renderer->list->captions) {
    if (!caption->is_anchored ||
        (renderer->list->limits_screen && !is_selected (renderer, caption->entity)))
      continue;
    if (!is_ready) {
      dio_renderer_reset_state (renderer);
      dio_set_phase (TRUE);
      glDisable (GL_DEPTH_TEST);
      glBindFramebuffer (GL_FRAMEBUFFER, framebuffer);
      glViewport (0, 0, (GLsizei) width, (GLsizei) height);
    }
    is_ready = TRUE;
    float area[4];
    anchor (renderer, caption, size, area);
    draw (renderer, caption, area, size);
  }
}

void dio_draw_list_add_screen_canvases (const DioDrawList *list, GPtrArray *canvases) {
  DIO_ARRAY_FOREACH (const DioCaption, caption, list->captions)
    if (caption->image != NULL && caption->image->canvas != NULL)
      g_ptr_array_add (canvases, (gpointer) caption->image);
}
