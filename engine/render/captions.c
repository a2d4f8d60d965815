/* Captions: images that lie over the finished picture, placed in its pixels. */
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

void dio_renderer_draw_captions (DioRenderer *renderer) {
  const GArray *captions = renderer->list->captions;
  const DioProgram *program =
      captions->len > 0 ? dio_renderer_use_program (renderer, DIO_SHADER_CAPTION, 0) : NULL;
  if (program == NULL)
    return;
  DIO_ARRAY_FOREACH (const DioCaption, caption, captions) {
    const DioSurface surface = { .maps = { caption->image }, .flags = DIO_SURFACE_CLAMP };
    float area[4];
    place (renderer, caption, area);
    glUniform4fv (glGetUniformLocation (program->id, "area"), 1, area);
    glUniform3fv (glGetUniformLocation (program->id, "tint"), 1, caption->color);
    dio_renderer_bind_map (renderer, &surface, DIO_MAP_COLOR, TRUE);
    glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
  }
}
