/* Draws instances of a mesh with a scene's own shader, which gets what NAP would give it. */
#include "render/deformers-private.h"
#include "render/shading-private.h"

/* A float counts milliseconds up to here. Starting again at a multiple of 2π, sines go on unbroken.
 */
#define LONGEST_TIME (2000 * G_PI)
/* Of an alpha-blended shape, below which picking and outlines go through. */
#define CLEAR_ALPHA 0.1F

void dio_matrix_to_nap (const float matrix[16], float out[16]) {
  static const float to_vulkan[16] = { 1, [5] = -1, [10] = 0.5F, [14] = 0.5F, 1 };
  dio_matrix_multiply (to_vulkan, matrix, out);
}

DioSight dio_sight_from_view (const DioView *view, DioPurpose purpose) {
  DioSight sight = { purpose, .width = view->width, .height = view->height };
  dio_matrix_invert_rigid (view->camera, sight.view);
  memcpy (sight.projection, view->projection, sizeof sight.projection);
  memcpy (sight.eye, view->camera + 12, sizeof sight.eye);
  return sight;
}

double dio_renderer_get_time (const DioRenderer *renderer) {
  return fmod (renderer->list->time + renderer->list->extra_time, LONGEST_TIME);
}

guint64 dio_renderer_get_stamp (const DioRenderer *renderer) {
  const DioDrawList *list = renderer->list;
  const double time = dio_renderer_get_time (renderer);
  const guint64 parts[] = { list->serial, list->content_serial, list->motion_serial,
                            dio_hash_bytes (&time, sizeof time) };
  return dio_hash_bytes (parts, sizeof parts) | 1U;
}

static void widen (const float *from, guint length, double *numbers) {
  for (guint i = 0; i < length; i++)
    numbers[i] = from[i];
}

static void get_light_value (const DioShadingLight *light, DioFeed feed, double numbers[16]) {
  static const struct {
    gsize offset;
    guint length;
  } members[] = {
    [DIO_FEED_LIGHT_ORIGIN] = { offsetof (DioShadingLight, pose[12]), 3 },
    [DIO_FEED_LIGHT_COLOR] = { offsetof (DioShadingLight, color), 3 },
    [DIO_FEED_LIGHT_INTENSITY] = { offsetof (DioShadingLight, intensity), 1 },
    [DIO_FEED_LIGHT_ATTENUATION] = { offsetof (DioShadingLight, attenuation), 1 },
    [DIO_FEED_LIGHT_ANGLE] = { offsetof (DioShadingLight, angle), 1 },
    [DIO_FEED_LIGHT_FALLOFF] = { offsetof (DioShadingLight, falloff), 1 },
    [DIO_FEED_SHADOW_MATRIX] = { offsetof (DioShadingLight, to_map), 16 },
    [DIO_FEED_SHADOW_PLANES] = { offsetof (DioShadingLight, planes), 2 },
    [DIO_FEED_SHADOW_STRENGTH] = { offsetof (DioShadingLight, strength), 1 },
    [DIO_FEED_SHADOW_SPREAD] = { offsetof (DioShadingLight, spread), 1 },
  };
  widen ((const float *) ((const char *) light + members[feed].offset), members[feed].length,
         numbers);
  if (feed == DIO_FEED_LIGHT_FLAGS)
    numbers[0] = light->flags;
  for (guint i = 0; i < 3 && feed == DIO_FEED_LIGHT_DIRECTION; i++)
    numbers[i] = -light->pose[8 + i];
}

/* FALSE for a feed whose value the shading holds already. */
static gboolean get_value (const DioRenderer *renderer, const DioSight *sight, DioFeed feed,
                           guint light, double numbers[16]) {
  const DioShadingObjects *objects = renderer->shading;
  const guint n_lights = sight->purpose <= DIO_PURPOSE_DIM ? objects->n_lights : 0;
  float matrix[16];
  switch (feed) {
  case DIO_FEED_TIME:
    numbers[0] = dio_renderer_get_time (renderer);
    return TRUE;
  case DIO_FEED_EYE:
  case DIO_FEED_CAMERA:
    widen (sight->eye, 3, numbers);
    return TRUE;
  case DIO_FEED_PICTURE_SIZE:
    widen ((float[]){ (float) sight->width, (float) sight->height, 1 }, 3, numbers);
    return TRUE;
  case DIO_FEED_PROJECTION:
    dio_matrix_to_nap (sight->projection, matrix);
    widen (matrix, 16, numbers);
    return TRUE;
  case DIO_FEED_VIEW:
    widen (sight->view, 16, numbers);
    return TRUE;
  case DIO_FEED_N_LIGHTS:
    numbers[0] = n_lights;
    return TRUE;
  case DIO_FEED_SHADOW_FLAGS:
    for (guint i = 0; i < n_lights; i++)
      numbers[0] += objects->lights[i].map_size > 0 ? 1U << i : 0;
    return TRUE;
  default:
    if (feed > DIO_FEED_N_LIGHTS && light < n_lights)
      get_light_value (&objects->lights[light], feed, numbers);
    return feed > DIO_FEED_N_LIGHTS;
  }
}

static void send_blocks (DioRenderer *renderer, const DioSight *sight, const DioShading *shading) {
  const DioShader *shader = shading->shader;
  DioShadingObjects *objects = renderer->shading;
  g_byte_array_set_size (objects->values, 0);
  guint8 *values = g_byte_array_append (objects->values, shading->values, shader->size)->data;
  for (guint i = 0; i < shader->n_uniforms; i++) {
    const DioUniform *uniform = &shader->uniforms[i];
    if (uniform->feed < DIO_FEED_TIME ||
        (shading->origins[i] != DIO_ORIGIN_FEED && !DIO_FEED_IS_NAPS (uniform->feed)))
      continue;
    for (guint item = 0; item < MAX (uniform->length, 1); item++) {
      double numbers[16] = { 0 };
      if (get_value (renderer, sight, uniform->feed, uniform->light + item, numbers))
        dio_uniform_write (uniform, item, numbers, values);
    }
  }
  for (guint i = 0; i < shader->n_blocks; i++) {
    const DioBlock *block = &shader->blocks[i];
    GByteArray *sent = objects->sent[i];
    glBindBufferBase (GL_UNIFORM_BUFFER, DIO_FIRST_SHADING_BINDING + i, objects->blocks[i]);
    if (sent->len == block->size && memcmp (sent->data, values + block->offset, block->size) == 0)
      continue;
    g_byte_array_append (g_byte_array_set_size (sent, 0), values + block->offset, block->size);
    glBufferData (GL_UNIFORM_BUFFER, block->size, sent->data, GL_STREAM_DRAW);
  }
  glBindBuffer (GL_UNIFORM_BUFFER, renderer->frame_buffer);
}

static void enable (GLenum capability, gboolean enabled) {
  if (enabled)
    glEnable (capability);
  else
    glDisable (capability);
}

/* A texture gets NAP's alpha. What is shown gets one that suits premultiplied colors. */
static void set_modes (const DioShading *shading, DioDestination destination) {
  const gboolean adds = shading->blend == DIO_NAP_ADDITIVE;
  const GLenum source = adds ? GL_ONE : GL_SRC_ALPHA,
               behind = adds ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA;
  enable (GL_BLEND, shading->blend != DIO_NAP_OPAQUE);
  glBlendFuncSeparate (source, behind,
                       destination == DIO_DESTINATION_TEXTURE ? source
                       : adds                                 ? GL_ZERO
                                                              : GL_ONE,
                       behind);
  enable (GL_DEPTH_TEST, dio_shading_tests_depth (shading));
  glDepthFunc (GL_LEQUAL);
  glDepthMask (dio_shading_writes_depth (shading));
}

/* Returns whether it has one. NAP's pixels run downwards in a window, and upwards in a texture. */
static gboolean set_clip (const DioSight *sight, const float clip[4]) {
  if (sight->destination == DIO_DESTINATION_VIEW || !(clip[2] > clip[0] && clip[3] > clip[1]))
    return FALSE;
  GLint box[4];
  for (guint i = 0; i < 4; i++)
    box[i] = (GLint) glm_clamp (clip[i], 0, (float) (i % 2 == 0 ? sight->width : sight->height));
  glEnable (GL_SCISSOR_TEST);
  glScissor (box[0],
             sight->destination == DIO_DESTINATION_TEXTURE ? box[1]
                                                           : (GLint) sight->height - box[3],
             box[2] - box[0], box[3] - box[1]);
  return TRUE;
}

gboolean dio_renderer_draw_shading (DioRenderer *renderer, const DioSight *sight,
                                    const DioShadedDraw *draw) {
  static const GLenum modes[] = { GL_TRIANGLES, GL_LINES, GL_POINTS };
  const DioShading *shading = draw->shading;
  const DioShadingProgram *program = dio_renderer_use_shading (renderer, shading, sight->purpose);
  if (program == NULL)
    return FALSE;
  const gboolean upwards = sight->destination == DIO_DESTINATION_TEXTURE;
  const float *veil = renderer->environment.horizon;
  glUniform4f (program->frame, (float) sight->origin[0],
               (float) (sight->origin[1] + (upwards ? 0 : (int) sight->height)), upwards ? 1 : -1,
               !upwards && shading->blend == DIO_NAP_OPAQUE);
  glUniform4f (program->veil, veil[0], veil[1], veil[2],
               shading->blend == DIO_NAP_ALPHA_BLEND ? CLEAR_ALPHA : -FLT_MAX);
  dio_renderer_bind_textures (renderer, program, shading, sight->purpose);
  send_blocks (renderer, sight, shading);
  const guint n_indices = dio_renderer_bind_streams (renderer, draw);
  const GLenum mode = modes[dio_mesh_get_drawn_primitive (draw->mesh)];
  const gboolean is_color = sight->purpose <= DIO_PURPOSE_DIM;
  const gboolean is_clipped = is_color && set_clip (sight, shading->clip);
  if (is_color)
    set_modes (shading, sight->destination);
  enable (GL_CULL_FACE, draw->cull != DIO_CULL_NONE);
  glCullFace (draw->cull == DIO_CULL_FRONT ? GL_FRONT : GL_BACK);
  if (mode == GL_LINES)
    glLineWidth (CLAMP (draw->line_width, 1, renderer->shading->widest_line));
  glDrawElementsInstanced (mode, (GLsizei) n_indices, GL_UNSIGNED_INT, NULL,
                           (GLsizei) draw->length);
  if (mode == GL_LINES)
    glLineWidth (1);
  if (is_clipped)
    glDisable (GL_SCISSOR_TEST);
  return TRUE;
}

gboolean dio_renderer_draw_shaded_run (DioRenderer *renderer, const DioRenderQueue *queue,
                                       const DioDrawRange *run) {
  const DioBatch *batch = dio_draw_list_get_batch (renderer->list, run->batch);
  const DioLook *look = &batch->look;
  const DioPurpose purpose = queue->kind == DIO_QUEUE_SHADOW       ? DIO_PURPOSE_DEPTH
                             : queue->kind == DIO_QUEUE_MASK       ? DIO_PURPOSE_MASK
                             : renderer->options.is_dimmed != NULL ? DIO_PURPOSE_DIM
                                                                   : DIO_PURPOSE_COLOR;
  DioSight sight = dio_sight_from_view (renderer->view, purpose);
  sight.destination = renderer->destination;
  /* A tile of the renderer's own shadow atlas has no view of its own. */
  if (!dio_matrix_equal (queue->to_clip, renderer->view->to_clip)) {
    memcpy (sight.view, GLM_MAT4_IDENTITY, sizeof sight.view);
    memcpy (sight.projection, queue->to_clip, sizeof sight.projection);
  }
  if (purpose == DIO_PURPOSE_MASK && look->surface.shading->is_backdrop)
    return TRUE;
  /* Such a shader knows no joints, so each instance that bends gets vertices of its own. */
  DioShadedDraw draw = { look->surface.shading,
                         look->mesh,
                         dio_look_get_cull (look),
                         look->surface.line_width * renderer->options.scale,
                         queue->buffer,
                         run->first,
                         batch->deformable != NULL ? 1 : run->length };
  gboolean is_drawn = TRUE;
  for (; is_drawn && draw.first < run->first + run->length; draw.first += draw.length) {
    draw.bent = dio_draw_list_find_vertices (
        renderer->list, batch->deformable,
        g_array_index (queue->placements, DioPlacement, draw.first).cell);
    is_drawn = dio_renderer_draw_shading (renderer, &sight, &draw);
  }
  if (queue->kind == DIO_QUEUE_VIEW)
    dio_set_phase (look->blended);
  return is_drawn || look->surface.shading->is_backdrop;
}

/* NAP's plane has its middle at the origin. */
static const DioMesh *get_plane (void) {
  static const DioMesh *plane;
  if (g_once_init_enter (&plane)) {
    DioMesh description = *dio_mesh_get_square ();
    DioVertex vertices[4];
    for (guint i = 0; i < G_N_ELEMENTS (vertices); i++) {
      vertices[i] = description.vertices[i];
      glm_vec3_sub (vertices[i].position, (vec3){ 0.5F, 0.5F, 0 }, vertices[i].position);
    }
    description.vertices = vertices;
    g_once_init_leave (&plane, dio_mesh_new (&description, NULL));
  }
  return plane;
}

void dio_renderer_draw_quad (DioRenderer *renderer, const DioShading *shading, guint width,
                             guint height, float aspect, DioDestination destination) {
  const float across = aspect > 0 ? MIN ((float) width, (float) height * aspect) : (float) width;
  const float up = aspect > 0 ? across / aspect : (float) height;
  const DioPlacement placement = {
    { { { across, 0, 0, (float) width / 2 }, { 0, up, 0, (float) height / 2 }, { 0, 0, 1, 0 } } }
  };
  const DioSight sight = {
    DIO_PURPOSE_COLOR,
    { 1, [5] = 1, [10] = 1, [15] = 1 },
    { 2.0F / (float) width, [5] = 2.0F / (float) height, [10] = -1, [12] = -1, -1, 0, 1 },
    .width = width,
    .height = height,
    .destination = destination,
  };
  glBindBuffer (GL_ARRAY_BUFFER, renderer->shading->quad);
  glBufferData (GL_ARRAY_BUFFER, sizeof placement, &placement, GL_STREAM_DRAW);
  dio_renderer_draw_shading (
      renderer, &sight,
      &(DioShadedDraw){ shading, get_plane (), DIO_CULL_NONE, 1, renderer->shading->quad, 0, 1 });
}
