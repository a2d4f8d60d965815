/* One instanced call for each run of a queue. */
#include "render/renderer-private.h"

#define WIDEST_LINE 64
#define SMALLEST_POINT 2
#define FLUSHED_INDICES (3U << 17U)

static DioFeatures get_view_features (const DioRenderer *renderer, const DioLook *look) {
  DioFeatures features = 0;
  const gboolean lit = dio_look_is_lit (look);
  for (guint map = 0; map < DIO_N_MAPS; map++)
    if (look->surface.maps[map] != NULL && (lit || map == DIO_MAP_COLOR))
      features |= 1U << map;
  if (lit)
    features |= DIO_FEATURE_LIT;
  if (lit && dio_look_get_details (look)->occlusion != NULL)
    features |= DIO_FEATURE_OCCLUSION_MAP;
  if (lit && look->surface.flags & DIO_SURFACE_FLAT)
    features |= DIO_FEATURE_FLAT;
  else if (features & 1U << DIO_MAP_NORMAL && dio_mesh_find_tangents (look->mesh) != NULL)
    features |= DIO_FEATURE_TANGENTS;
  if (look->surface.blend == DIO_BLEND_CUTOUT)
    features |= DIO_FEATURE_CUTOUT;
  else if (look->blended && look->surface.blend != DIO_BLEND_OPAQUE)
    features |= DIO_FEATURE_BLENDED;
  if (renderer->block.fog_density > 0)
    features |= DIO_FEATURE_FOG;
  if (renderer->options.is_dimmed != NULL)
    features |= DIO_FEATURE_DIM;
  return features;
}

/* Shadows and masks need only the shape, with its holes. */
static DioFeatures get_shape_features (DioRenderQueueKind kind, const DioLook *look) {
  const DioImage *map = look->surface.maps[DIO_MAP_COLOR];
  const gboolean holed = map != NULL && map->translucent;
  const gboolean shadow = kind == DIO_QUEUE_SHADOW;
  const DioFeatures features = shadow ? DIO_FEATURE_DEPTH : DIO_FEATURE_MASK;
  if (look->surface.blend == DIO_BLEND_OPAQUE)
    return features;
  if (holed)
    return features | DIO_FEATURE_CUTOUT | 1U << DIO_MAP_COLOR;
  return shadow && look->blended ? features | DIO_FEATURE_CUTOUT : features;
}

static void set_surface (DioRenderer *renderer, const DioProgram *program,
                         const DioSurface *surface, DioFeatures features) {
  const float thinnest = features & DIO_FEATURE_POINTS ? SMALLEST_POINT : 1;
  float emission[3];
  dio_color_to_linear (surface->emission,
                       surface->emission_strength * renderer->environment.exposure, emission);
  glUniform4f (program->shape, surface->tiling[0], surface->tiling[1],
               CLAMP (surface->line_width, thinnest, WIDEST_LINE) * renderer->options.scale,
               !(surface->flags & DIO_SURFACE_NO_VERTEX_COLORS));
  glUniform4f (program->finish, CLAMP (surface->metallic, 0, 1), CLAMP (surface->roughness, 0, 1),
               surface->normal_strength, surface->blend != DIO_BLEND_ADDITIVE);
  glUniform3fv (program->emission, 1, emission);
  const gboolean uses_alpha = (features & (DIO_FEATURE_BLENDED | DIO_FEATURE_CUTOUT)) != 0;
  for (guint map = 0; map < DIO_N_MAPS; map++)
    if (features & (1U << map))
      dio_renderer_bind_map (renderer, surface, map, map == DIO_MAP_COLOR && uses_alpha);
}

/* The set that each map reads, with occlusion last. Returns whether any is not the vertices' own.
 */
static gboolean find_uv_sets (const DioLook *look, GLint sets[DIO_N_MAPS + 1]) {
  const DioSurfaceDetails *details = dio_look_get_details (look);
  gboolean any = FALSE;
  for (guint map = 0; map <= DIO_N_MAPS; map++) {
    const gint32 set =
        (map < DIO_N_MAPS ? details->samplings[map] : details->occlusion_sampling).uv_set;
    sets[map] = dio_mesh_find_uv_set (look->mesh, set) != NULL ? set : 0;
    any |= sets[map] != 0;
  }
  return any;
}

static void set_details (DioRenderer *renderer, const DioProgram *program, const DioLook *look,
                         DioFeatures features, const GLint uv_sets[DIO_N_MAPS + 1]) {
  glUniform2f (program->details, dio_look_get_cutoff (look),
               dio_look_get_details (look)->occlusion_strength);
  if (features & DIO_FEATURE_UV_SETS)
    glUniform1iv (program->uv_sets, DIO_N_MAPS + 1, uv_sets);
  if (features & DIO_FEATURE_OCCLUSION_MAP)
    dio_renderer_bind_occlusion_map (renderer, &look->surface);
}

static void set_culling (DioCullMode cull, gboolean mirrored) {
  if (cull == DIO_CULL_NONE) {
    glDisable (GL_CULL_FACE);
    return;
  }
  glEnable (GL_CULL_FACE);
  glCullFace ((cull == DIO_CULL_BACK) != mirrored ? GL_BACK : GL_FRONT);
}

/* GLES 3.0 has no base instance, so the attributes are pointed at the run. */
static void point_at_instances (const DioRenderQueue *queue, guint first) {
  static const struct {
    GLenum type;
    gsize offset;
  } members[DIO_N_ATTRIBUTES - DIO_ATTRIBUTE_ROWS] = {
    { GL_FLOAT, offsetof (DioPlacement, world.rows[0]) },
    { GL_FLOAT, offsetof (DioPlacement, world.rows[1]) },
    { GL_FLOAT, offsetof (DioPlacement, world.rows[2]) },
    { GL_UNSIGNED_BYTE, offsetof (DioPlacement, color) },
    { GL_UNSIGNED_SHORT, offsetof (DioPlacement, cell) },
    { GL_UNSIGNED_BYTE, offsetof (DioPlacement, mark) },
  };
  glBindBuffer (GL_ARRAY_BUFFER, queue->buffer);
  for (guint i = 0; i < G_N_ELEMENTS (members); i++)
    glVertexAttribPointer (DIO_ATTRIBUTE_ROWS + i, 4, members[i].type, members[i].type != GL_FLOAT,
                           sizeof (DioPlacement),
                           GSIZE_TO_POINTER (first * sizeof (DioPlacement) + members[i].offset));
}

/* Software places vertices on this thread, and paints on the others only after a flush. With a
 * flush now and then, the two go on side by side. */
static void draw_instances (const DioRenderQueue *queue, DioRenderer *renderer,
                            const DioGpuMesh *mesh, const DioDrawRange *run) {
  const guint most =
      renderer->is_software ? FLUSHED_INDICES / MAX (mesh->n_indices, 1) + 1 : run->length;
  for (guint done = 0; done < run->length; done += most) {
    const guint length = MIN (most, run->length - done);
    point_at_instances (queue, run->first + done);
    glDrawElementsInstanced (mesh->mode, mesh->n_indices, GL_UNSIGNED_INT, NULL, length);
    renderer->n_unflushed += renderer->is_software ? length * mesh->n_indices : 0;
    if (renderer->n_unflushed >= FLUSHED_INDICES) {
      glFlush ();
      renderer->n_unflushed = 0;
    }
  }
}

static void count_run (DioRenderStats *stats, DioRenderQueueKind kind, const DioMesh *mesh,
                       guint length) {
  if (kind == DIO_QUEUE_SHADOW)
    stats->shadow_draw_calls++;
  if (kind != DIO_QUEUE_VIEW)
    return;
  stats->draw_calls++;
  stats->instances += length;
  if (mesh->primitive == DIO_PRIMITIVE_TRIANGLES)
    stats->triangles += (guint64) length * (mesh->n_indices / 3);
}

static void draw_run (const DioRenderQueue *queue, DioRenderer *renderer, const DioDrawRange *run) {
  const DioLook *look = &dio_draw_list_get_batch (renderer->list, run->batch)->look;
  if (look->surface.shading != NULL && dio_renderer_draw_shaded_run (renderer, queue, run)) {
    count_run (&renderer->stats, queue->kind, look->mesh, run->length);
    return;
  }
  const DioGpuMesh *mesh = dio_renderer_bind_mesh (renderer, look->mesh);
  DioFeatures features = queue->kind == DIO_QUEUE_VIEW ? get_view_features (renderer, look)
                                                       : get_shape_features (queue->kind, look);
  if (mesh->ribbon)
    features = (features & ~(1U << DIO_MAP_COLOR)) | DIO_FEATURE_RIBBON;
  if (features & (1U << DIO_MAP_COLOR) && look->surface.flags & DIO_SURFACE_CLAMP)
    features |= DIO_FEATURE_CELL;
  GLint uv_sets[DIO_N_MAPS + 1];
  if (find_uv_sets (look, uv_sets))
    features |= DIO_FEATURE_UV_SETS;
  if (mesh->mode == GL_POINTS)
    features |= DIO_FEATURE_POINTS;
  const DioDeformable *deformable =
      dio_draw_list_get_batch (renderer->list, run->batch)->deformable;
  if (deformable != NULL)
    features |= dio_deformable_get_features (deformable);
  const DioProgram *program = dio_renderer_use_program (renderer, DIO_SHADER_MESH, features);
  if (program == NULL)
    return;
  if (deformable != NULL)
    dio_renderer_bind_deformable (renderer, program, deformable);
  set_surface (renderer, program, &look->surface, features);
  set_details (renderer, program, look, features, uv_sets);
  set_culling (dio_look_get_cull (look), run->mirrored);
  if (queue->kind == DIO_QUEUE_SHADOW) {
    float to_light[16];
    dio_matrix_rebase (queue->to_clip, renderer->block.eye, to_light);
    glUniformMatrix4fv (program->to_light, 1, GL_FALSE, to_light);
  } else if (queue->kind == DIO_QUEUE_VIEW && look->blended) {
    glDepthFunc (look->surface.flags & DIO_SURFACE_NO_DEPTH_TEST ? GL_ALWAYS : GL_LEQUAL);
  }
  draw_instances (queue, renderer, mesh, run);
  count_run (&renderer->stats, queue->kind, look->mesh, run->length);
}

void dio_render_queue_draw (const DioRenderQueue *queue, DioRenderer *renderer, guint first_run,
                            guint end_run) {
  for (guint i = first_run; i < end_run; i++)
    draw_run (queue, renderer, &g_array_index (queue->runs, DioDrawRange, i));
  glDisable (GL_CULL_FACE);
  glBindVertexArray (renderer->empty_array);
}
