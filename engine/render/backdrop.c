/* What lies behind a scene: the sky and the editor's grid. */
#include "render/renderer-private.h"

/* The finest lines of the grid appear once they are this many pixels apart. */
#define FINEST_CELL 7

static gboolean shows_panorama (const DioRenderer *renderer) {
  return renderer->effects.panorama != NULL && renderer->effects.shown;
}

gboolean dio_renderer_has_flat_sky (const DioRenderer *renderer) {
  DioEnvironment colors = renderer->environment;
  return renderer->view->orthographic || renderer->options.clear_background ||
         (!shows_panorama (renderer) && glm_vec3_eqv (colors.sky, colors.horizon) &&
          glm_vec3_eqv (colors.ground, colors.horizon));
}

void dio_renderer_draw_sky (DioRenderer *renderer) {
  const DioProgram *program = dio_renderer_use_program (
      renderer, shows_panorama (renderer) ? DIO_SHADER_PANORAMA : DIO_SHADER_SKY, 0);
  if (program == NULL)
    return;
  DioView centered = *renderer->view;
  float corners[4][3], directions[3][3], colors[3][3];
  glm_vec3_zero (centered.camera + 12);
  dio_view_get_corners (&centered, 1, corners);
  for (guint axis = 0; axis < 3; axis++) {
    directions[0][axis] = corners[0][axis];
    directions[1][axis] = 2 * corners[1][axis] - corners[0][axis];
    directions[2][axis] = 2 * corners[3][axis] - corners[0][axis];
    colors[0][axis] = renderer->environment.sky[axis];
    colors[1][axis] = renderer->environment.horizon[axis];
    colors[2][axis] = renderer->environment.ground[axis];
  }
  glUniform3fv (glGetUniformLocation (program->id, "corners"), 3, (const float *) directions);
  glUniform3fv (glGetUniformLocation (program->id, "colors"), 3, (const float *) colors);
  glUniform1f (glGetUniformLocation (program->id, "roughness"),
               CLAMP (renderer->effects.blur, 0, 1));
  dio_renderer_bind_effect_maps (renderer);
  glDrawArrays (GL_TRIANGLES, 0, 3);
}

/* Finds a square of the plane across `normal` that covers what is seen of it, as an offset from the
 * camera and half of its side. Returns the size of a pixel where the view meets the plane. */
static float place_grid (const DioView *view, guint normal, float middle[3], float *reach) {
  const float height = view->camera[12 + normal], slant = view->camera[8 + normal];
  const float pixel = fabsf (2 / (view->projection[5] * view->height));
  if (view->orthographic) {
    const DioRay ray = dio_view_get_ray (view, view->width / 2.0F, view->height / 2.0F);
    const float along = fabsf (slant) > 1e-3F ? ray.origin[normal] / slant : 0;
    for (guint axis = 0; axis < 3; axis++)
      middle[axis] = ray.origin[axis] + ray.direction[axis] * along - view->camera[12 + axis];
    middle[normal] = -height;
    *reach = pixel * hypotf (view->width, view->height) / MAX (fabsf (slant), 0.02F);
    return pixel;
  }
  float near, far;
  dio_view_get_depth_range (view, &near, &far);
  const float distance = MAX (fabsf (height), near) / MAX (fabsf (slant), 0.25F);
  glm_vec3_zero (middle);
  middle[normal] = -height;
  *reach = MIN (distance * 14, far);
  return pixel * distance;
}

void dio_renderer_draw_grid (DioRenderer *renderer) {
  /* The plane's two axes, and the one across it. */
  static const guint planes[][3] = {
    [DIO_GRID_XZ] = { 0, 2, 1 }, [DIO_GRID_XY] = { 0, 1, 2 }, [DIO_GRID_YZ] = { 1, 2, 0 }
  };
  static const float axis_colors[3][3] = { { 0.93F, 0.33F, 0.35F },
                                           { 0.42F, 0.8F, 0.33F },
                                           { 0.3F, 0.56F, 0.96F } };
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_GRID, 0);
  if (program == NULL)
    return;
  const guint *plane = planes[renderer->options.grid];
  const float *eye = renderer->block.eye, scale = renderer->options.scale;
  float axes[3][3] = { { 0 } }, colors[3][3], reach;
  const float pixel = place_grid (renderer->view, plane[2], axes[0], &reach);
  const float level = log10f (pixel * FINEST_CELL * scale);
  for (guint i = 0; i < 2; i++) {
    axes[1 + i][plane[i]] = reach;
    memcpy (colors[i], axis_colors[plane[i]], sizeof colors[i]);
  }
  const float *behind =
      renderer->view->orthographic ? renderer->environment.horizon : renderer->environment.ground;
  glm_vec3_fill (colors[2], dio_dot (behind, (vec3){ 0.3F, 0.55F, 0.15F }) > 0.55F ? 0 : 1);

  glUniform3fv (glGetUniformLocation (program->id, "axes"), 3, (const float *) axes);
  glUniform3fv (glGetUniformLocation (program->id, "colors"), 3, (const float *) colors);
  glUniform4f (glGetUniformLocation (program->id, "extent"), eye[plane[0]] + axes[0][plane[0]],
               eye[plane[1]] + axes[0][plane[1]], reach, powf (10, ceilf (level)));
  glUniform2f (glGetUniformLocation (program->id, "weights"), ceilf (level) - level, scale);
  /* A ground in the plane of the grid hides it. */
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (1, 16);
  glDrawArrays (GL_TRIANGLE_STRIP, 0, 4);
  glDisable (GL_POLYGON_OFFSET_FILL);
}
