/* The GPU's copies of meshes and images. Those never change, so each is sent once. */
#include "render/renderer-private.h"

#include "assets/assets-private.h"
#include "render/deformers-private.h"

/* A copy is dropped once that many frames have been drawn from lists that do not hold it. */
#define KEEP_FRAMES 8
/* A ribbon takes four vertices a segment; more than these are drawn one pixel wide. */
#define MAX_RIBBON_SEGMENTS 250000

typedef struct {
  guint64 used;       /* As in a DioGpuMesh. */
  GLuint textures[2]; /* With straight and with premultiplied alpha, as they are needed. */
} GpuImage;

static void free_mesh (gpointer data) {
  DioGpuMesh *mesh = data;
  glDeleteVertexArrays (1, &mesh->array);
  glDeleteBuffers (G_N_ELEMENTS (mesh->buffers), mesh->buffers);
  glDeleteTextures (1, &mesh->deformable);
  g_free (mesh);
}

static void free_image (gpointer data) {
  GpuImage *image = data;
  glDeleteTextures (2, image->textures);
  g_free (image);
}

void dio_renderer_init_uploads (DioRenderer *renderer) {
  renderer->meshes = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_mesh);
  renderer->images = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, free_image);
}

static void send_buffers (DioRenderer *renderer, DioGpuMesh *copy, const DioVertex *vertices,
                          gsize n_vertices, const guint32 *indices, gsize n_indices) {
  glBufferData (GL_ARRAY_BUFFER, n_vertices * sizeof (DioVertex), vertices, GL_STATIC_DRAW);
  glBufferData (GL_ELEMENT_ARRAY_BUFFER, n_indices * sizeof (guint32), indices, GL_STATIC_DRAW);
  copy->n_indices = n_indices;
  renderer->stats.uploaded += n_vertices * sizeof (DioVertex) + n_indices * sizeof (guint32);
}

static void send_ribbon (DioRenderer *renderer, DioGpuMesh *copy, const DioMesh *mesh) {
  static const guint32 strip[] = { 0, 1, 2, 2, 3, 0 };
  const gsize n_segments = mesh->n_indices / 2;
  g_autofree DioVertex *vertices = g_new (DioVertex, 4 * n_segments);
  g_autofree guint32 *indices = g_new (guint32, 6 * n_segments);
  for (gsize i = 0; i < 4 * n_segments; i++) {
    const DioVertex *other = &mesh->vertices[mesh->indices[(i / 2) ^ 1U]];
    vertices[i] = mesh->vertices[mesh->indices[i / 2]];
    memcpy (vertices[i].normal, other->position, sizeof other->position);
    vertices[i].uv[0] = i % 2 ? 1 : -1;
  }
  for (gsize i = 0; i < 6 * n_segments; i++)
    indices[i] = 4 * (i / 6) + strip[i % 6];
  send_buffers (renderer, copy, vertices, 4 * n_segments, indices, 6 * n_segments);
}

/* GLES has no polygon mode. */
static void send_edges (DioRenderer *renderer, DioGpuMesh *copy, const DioMesh *mesh) {
  g_autofree guint32 *indices = dio_mesh_list_edges (mesh);
  send_buffers (renderer, copy, mesh->vertices, mesh->n_vertices, indices,
                2 * (gsize) mesh->n_indices);
}

static void describe_vertices (void) {
  static const struct {
    GLint length;
    gsize offset;
  } members[] = {
    [DIO_ATTRIBUTE_POSITION] = { 3, offsetof (DioVertex, position) },
    [DIO_ATTRIBUTE_COLOR] = { 4, offsetof (DioVertex, color) },
    [DIO_ATTRIBUTE_NORMAL] = { 3, offsetof (DioVertex, normal) },
    [DIO_ATTRIBUTE_UV] = { 2, offsetof (DioVertex, uv) },
  };
  for (guint i = 0; i < DIO_N_ATTRIBUTES; i++) {
    glEnableVertexAttribArray (i);
    if (i < G_N_ELEMENTS (members))
      glVertexAttribPointer (i, members[i].length, GL_FLOAT, GL_FALSE, sizeof (DioVertex),
                             GSIZE_TO_POINTER (members[i].offset));
    else
      glVertexAttribDivisor (i, 1);
  }
}

/* Those that the mesh shader reads, one after the other. */
static void send_streams (DioRenderer *renderer, const DioGpuMesh *copy, const DioMesh *mesh) {
  const DioStream *streams[DIO_N_UV_STREAMS + 1];
  gsize starts[G_N_ELEMENTS (streams) + 1] = { 0 };
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++) {
    streams[i] = i < DIO_N_UV_STREAMS ? dio_mesh_find_uv_set (mesh, (gint32) i + 1)
                                      : dio_mesh_find_tangents (mesh);
    starts[i + 1] =
        starts[i] +
        (streams[i] != NULL ? streams[i]->length * sizeof (float) * mesh->n_vertices : 0);
  }
  glBindBuffer (GL_ARRAY_BUFFER, copy->buffers[2]);
  glBufferData (GL_ARRAY_BUFFER, starts[G_N_ELEMENTS (streams)], NULL, GL_STATIC_DRAW);
  renderer->stats.uploaded += starts[G_N_ELEMENTS (streams)];
  for (guint i = 0; i < G_N_ELEMENTS (streams); i++) {
    if (streams[i] == NULL)
      continue;
    glBufferSubData (GL_ARRAY_BUFFER, starts[i], starts[i + 1] - starts[i], streams[i]->values);
    glEnableVertexAttribArray (DIO_ATTRIBUTE_UV1 + i);
    glVertexAttribPointer (DIO_ATTRIBUTE_UV1 + i, streams[i]->length, GL_FLOAT, GL_FALSE, 0,
                           GSIZE_TO_POINTER (starts[i]));
  }
}

static DioGpuMesh *send_mesh (DioRenderer *renderer, const DioMesh *mesh) {
  static const GLenum modes[] = { GL_TRIANGLES, GL_LINES, GL_POINTS };
  DioGpuMesh *copy = g_new0 (DioGpuMesh, 1);
  /* Bending goes by the numbers of the vertices, which a ribbon changes. */
  copy->ribbon = mesh->primitive == DIO_PRIMITIVE_LINES &&
                 mesh->n_indices / 2 <= MAX_RIBBON_SEGMENTS && !dio_mesh_may_bend (mesh);
  copy->mode = copy->ribbon ? GL_TRIANGLES : modes[dio_mesh_get_drawn_primitive (mesh)];
  glGenVertexArrays (1, &copy->array);
  glGenBuffers (G_N_ELEMENTS (copy->buffers), copy->buffers);
  glBindVertexArray (copy->array);
  glBindBuffer (GL_ARRAY_BUFFER, copy->buffers[0]);
  glBindBuffer (GL_ELEMENT_ARRAY_BUFFER, copy->buffers[1]);
  describe_vertices ();
  if (copy->ribbon)
    send_ribbon (renderer, copy, mesh);
  else if (copy->mode == GL_LINES && mesh->primitive == DIO_PRIMITIVE_TRIANGLES)
    send_edges (renderer, copy, mesh);
  else
    send_buffers (renderer, copy, mesh->vertices, mesh->n_vertices, mesh->indices, mesh->n_indices);
  if (mesh->streams != NULL && !copy->ribbon)
    send_streams (renderer, copy, mesh);
  return copy;
}

const DioGpuMesh *dio_renderer_bind_mesh (DioRenderer *renderer, const DioMesh *mesh) {
  DioGpuMesh *copy = g_hash_table_lookup (renderer->meshes, &mesh->serial);
  if (copy == NULL) {
    copy = send_mesh (renderer, mesh);
    g_hash_table_insert (renderer->meshes, g_memdup2 (&mesh->serial, sizeof mesh->serial), copy);
  }
  glBindVertexArray (copy->array);
  return copy;
}

static GLuint send_image (DioRenderer *renderer, const DioImage *image, gboolean premultiplied) {
  const guint largest = renderer->largest_texture;
  g_autoptr (DioImage) fitted =
      dio_image_resize (image, MIN (image->width, largest), MIN (image->height, largest));
  const gsize size = (gsize) fitted->width * fitted->height * 4;
  g_autofree guint8 *weighted = premultiplied ? g_memdup2 (fitted->pixels, size) : NULL;
  for (gsize i = 0; premultiplied && i < size; i += 4)
    for (guint channel = 0; channel < 3; channel++)
      weighted[i + channel] = (weighted[i + channel] * weighted[i + 3] + 127) / 255;
  GLuint texture;
  glGenTextures (1, &texture);
  glBindTexture (GL_TEXTURE_2D, texture);
  glPixelStorei (GL_UNPACK_ALIGNMENT, 4);
  glPixelStorei (GL_UNPACK_ROW_LENGTH, 0);
  glTexImage2D (GL_TEXTURE_2D, 0, GL_RGBA8, fitted->width, fitted->height, 0, GL_RGBA,
                GL_UNSIGNED_BYTE, premultiplied ? weighted : fitted->pixels);
  glGenerateMipmap (GL_TEXTURE_2D);
  renderer->stats.uploaded += size;
  return texture;
}

static GLuint get_sampler (DioRenderer *renderer, DioSurfaceFlags flags,
                           const DioMapSampling *sampling) {
  static const GLint modes[] = { GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT };
  const gboolean nearest = (flags & DIO_SURFACE_NEAREST) != 0 || sampling->nearest;
  static const GLint filters[] = { 0,
                                   GL_NEAREST,
                                   GL_LINEAR,
                                   GL_NEAREST_MIPMAP_NEAREST,
                                   GL_LINEAR_MIPMAP_NEAREST,
                                   GL_NEAREST_MIPMAP_LINEAR,
                                   GL_LINEAR_MIPMAP_LINEAR };
  guint shrink = (guint) sampling->shrink % G_N_ELEMENTS (filters);
  if (flags & DIO_SURFACE_NO_MIPMAPS)
    shrink = nearest ? DIO_MAP_SHRINK_NEAREST : DIO_MAP_SHRINK_LINEAR;
  else if (shrink == DIO_MAP_SHRINK_AUTO)
    shrink = nearest ? DIO_MAP_SHRINK_NEAREST_MIPMAP_LINEAR : DIO_MAP_SHRINK_LINEAR_MIPMAP_LINEAR;
  guint wraps[2];
  for (guint axis = 0; axis < 2; axis++)
    wraps[axis] = flags & DIO_SURFACE_CLAMP ? DIO_MAP_WRAP_CLAMP : (guint) sampling->wrap[axis] % 3;
  GLuint *sampler = &renderer->samplers[18 * shrink + 9 * nearest + 3 * wraps[0] + wraps[1]];
  if (*sampler != 0)
    return *sampler;
  glGenSamplers (1, sampler);
  glSamplerParameteri (*sampler, GL_TEXTURE_MAG_FILTER, nearest ? GL_NEAREST : GL_LINEAR);
  glSamplerParameteri (*sampler, GL_TEXTURE_MIN_FILTER, filters[shrink]);
  glSamplerParameteri (*sampler, GL_TEXTURE_WRAP_S, modes[wraps[0]]);
  glSamplerParameteri (*sampler, GL_TEXTURE_WRAP_T, modes[wraps[1]]);
  return *sampler;
}

static void bind_image (DioRenderer *renderer, const DioImage *image, guint unit,
                        gboolean premultiplied) {
  if (image->canvas != NULL) {
    const GLuint upright = dio_renderer_get_upright_canvas (renderer, image);
    glActiveTexture (GL_TEXTURE0 + unit);
    glBindTexture (GL_TEXTURE_2D, upright);
    return;
  }
  GpuImage *copy = g_hash_table_lookup (renderer->images, &image->serial);
  if (copy == NULL) {
    copy = g_new0 (GpuImage, 1);
    g_hash_table_insert (renderer->images, g_memdup2 (&image->serial, sizeof image->serial), copy);
  }
  premultiplied = premultiplied && image->translucent;
  glActiveTexture (GL_TEXTURE0 + unit);
  if (copy->textures[premultiplied] == 0)
    copy->textures[premultiplied] = send_image (renderer, image, premultiplied);
  glBindTexture (GL_TEXTURE_2D, copy->textures[premultiplied]);
}

void dio_renderer_bind_map (DioRenderer *renderer, const DioSurface *surface, DioMap map,
                            gboolean premultiplied) {
  const DioMapSampling *sampling =
      surface->details != NULL ? &surface->details->samplings[map] : &(DioMapSampling){ 0 };
  bind_image (renderer, surface->maps[map], map, premultiplied);
  glBindSampler (map, get_sampler (renderer, surface->flags, sampling));
}

void dio_renderer_bind_occlusion_map (DioRenderer *renderer, const DioSurface *surface) {
  bind_image (renderer, surface->details->occlusion, DIO_UNIT_OCCLUSION_MAP, FALSE);
  glBindSampler (DIO_UNIT_OCCLUSION_MAP,
                 get_sampler (renderer, surface->flags, &surface->details->occlusion_sampling));
}

static void mark_used (GHashTable *copies, const guint64 *serial, guint64 frame) {
  guint64 *used = g_hash_table_lookup (copies, serial);
  if (used != NULL)
    *used = frame;
}

static gboolean is_stale (gpointer serial, gpointer used, gpointer renderer) {
  return *(const guint64 *) used + KEEP_FRAMES < ((DioRenderer *) renderer)->frame;
}

void dio_renderer_drop_stale_uploads (DioRenderer *renderer) {
  for (guint i = 0; i < renderer->list->batches->len; i++) {
    const DioLook *look = &dio_draw_list_get_batch (renderer->list, i)->look;
    mark_used (renderer->meshes, &look->mesh->serial, renderer->frame);
    for (guint map = 0; map < DIO_N_MAPS; map++)
      if (look->surface.maps[map] != NULL)
        mark_used (renderer->images, &look->surface.maps[map]->serial, renderer->frame);
    const DioImage *occlusion = dio_look_get_details (look)->occlusion;
    if (occlusion != NULL)
      mark_used (renderer->images, &occlusion->serial, renderer->frame);
  }
  DIO_ARRAY_FOREACH (const DioCaption, caption, renderer->list->captions)
    if (caption->image != NULL)
      mark_used (renderer->images, &caption->image->serial, renderer->frame);
  g_hash_table_foreach_remove (renderer->meshes, is_stale, renderer);
  g_hash_table_foreach_remove (renderer->images, is_stale, renderer);
}
