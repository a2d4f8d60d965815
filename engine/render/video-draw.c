/* The passes that draw a video player's frame. */
#include "render/shading-private.h"

const DioVideoFrame *dio_renderer_get_video_frame (DioRenderer *renderer,
                                                   const DioRenderPass *pass) {
  DioScene *scene = renderer->list->scene;
  g_autoptr (GError) error = NULL;
  const DioVideoFrame *frame = dio_video_get_backend (NULL)->get_frame (scene, pass->video, &error);
  if (error != NULL)
    g_hash_table_insert (renderer->shading->failed_videos,
                         dio_instance_get_object (scene, pass->video), g_strdup (error->message));
  return frame;
}

/* Each frame goes into the textures that the one before it had. */
static void bind_plane (DioRenderer *renderer, DioInstance player, const DioVideoFrame *frame,
                        guint plane) {
  const gboolean is_rgba = frame->n_planes == 1;
  const GLenum format = is_rgba ? GL_RGBA : GL_RED;
  const guint form[] = { player.slot, plane, is_rgba, frame->widths[plane], frame->heights[plane] };
  DioKept *kept =
      dio_renderer_keep (renderer, DIO_KEPT_TEXTURE, 0, dio_hash_bytes (form, sizeof form));
  glActiveTexture (GL_TEXTURE0 + DIO_FIRST_SHADING_UNIT + plane);
  glBindSampler (DIO_FIRST_SHADING_UNIT + plane, 0);
  if (kept->name == 0)
    kept->name = dio_make_target_texture (is_rgba ? GL_RGBA8 : GL_R8, format, GL_UNSIGNED_BYTE,
                                          frame->widths[plane], frame->heights[plane]);
  glBindTexture (GL_TEXTURE_2D, kept->name);
  /* Where each texel lies on a pixel, blending changes nothing, and is slow in software. */
  GLint viewport[4];
  glGetIntegerv (GL_VIEWPORT, viewport);
  const guint across = frame->turns % 2;
  const GLint filter = viewport[2 + across] == (GLint) frame->widths[plane] &&
                               viewport[3 - across] == (GLint) frame->heights[plane]
                           ? GL_NEAREST
                           : GL_LINEAR;
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
  glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
  if (kept->stamp == frame->serial)
    return;
  kept->stamp = frame->serial;
  glPixelStorei (GL_UNPACK_ALIGNMENT, 1);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, (GLint) frame->strides[plane] / (is_rgba ? 4 : 1));
  glTexSubImage2D (GL_TEXTURE_2D, 0, 0, 0, (GLsizei) frame->widths[plane],
                   (GLsizei) frame->heights[plane], format, GL_UNSIGNED_BYTE, frame->planes[plane]);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  renderer->stats.uploaded += (gsize) frame->strides[plane] * frame->heights[plane];
}

static float measure_chroma (const guint sides[3]) {
  return sides[1] == 0 || sides[1] == sides[0] ? 1 : (float) sides[0] / (2.0F * (float) sides[1]);
}

void dio_renderer_draw_video (DioRenderer *renderer, const DioRenderPass *pass,
                              const DioVideoFrame *frame) {
  const DioProgram *program =
      frame != NULL ? dio_renderer_use_program (renderer, DIO_SHADER_VIDEO,
                                                frame->n_planes == 1 ? 1U << DIO_MAP_COLOR : 0)
                    : NULL;
  if (program == NULL)
    return;
  GLint units[3];
  for (guint plane = 0; plane < frame->n_planes; plane++) {
    bind_plane (renderer, pass->video, frame, plane);
    units[plane] = DIO_FIRST_SHADING_UNIT + (GLint) plane;
  }
  glUniform1iv (glGetUniformLocation (program->id, "planes"), (GLsizei) frame->n_planes, units);
  glUniform4fv (glGetUniformLocation (program->id, "to_rgb"), 3, frame->to_rgb[0]);
  glUniform1i (glGetUniformLocation (program->id, "turns"), (GLint) frame->turns);
  glUniform2f (glGetUniformLocation (program->id, "chroma_scale"), measure_chroma (frame->widths),
               measure_chroma (frame->heights));
  dio_renderer_reset_state (renderer);
  glDisable (GL_DEPTH_TEST);
  glDrawArrays (GL_TRIANGLES, 0, 3);
  glEnable (GL_DEPTH_TEST);
}
