#include "render/shading-private.h"

#include "scene/remarks-internal.h"
#include "scene/stock-internal.h"

/* One that the list no longer holds is dropped after that many frames, or up to twice as many. */
#define KEEP_FRAMES 8

guint64 dio_hash_bytes (gconstpointer bytes, gsize length) {
  guint64 hash = length;
  for (gsize at = 0; at < length; at += sizeof (guint64)) {
    guint64 word = 0;
    memcpy (&word, (const char *) bytes + at, MIN (sizeof word, length - at));
    hash = dio_luck_mix (hash, word);
  }
  return hash;
}

static void free_kept (gpointer data) {
  DioKept *kept = data;
  switch (kept->kind) {
  case DIO_KEPT_PROGRAM:
    dio_shading_program_free (kept->data);
    break;
  case DIO_KEPT_STREAM:
  case DIO_KEPT_INDICES:
    glDeleteBuffers (1, &kept->name);
    break;
  case DIO_KEPT_TEXTURE:
  case DIO_KEPT_UPRIGHT:
  case DIO_KEPT_BUFFER:
    glDeleteTextures (1, &kept->name);
    glDeleteFramebuffers (1, kept->more);
    break;
  case DIO_KEPT_SAMPLER:
    glDeleteSamplers (1, &kept->name);
    break;
  case DIO_KEPT_SCRATCH:
    glDeleteFramebuffers (1, &kept->name);
    glDeleteRenderbuffers (2, kept->more);
    break;
  case DIO_KEPT_CANVAS:
    dio_image_unref (kept->data);
    break;
  }
  g_free (kept);
}

DioKept *dio_renderer_keep (DioRenderer *renderer, DioKeptKind kind, guint64 owner,
                            guint64 variant) {
  const guint64 key = dio_luck_mix (dio_luck_mix (dio_luck_mix (kind, 0), owner), variant);
  DioKept *kept = g_hash_table_lookup (renderer->shading->kept, &key);
  if (kept == NULL) {
    kept = g_memdup2 (&(DioKept){ key, owner, .kind = kind }, sizeof *kept);
    g_hash_table_insert (renderer->shading->kept, &kept->key, kept);
  }
  kept->used = renderer->frame;
  return kept;
}

DioShadingObjects *dio_shading_objects_new (gboolean gles) {
  DioShadingObjects *self = g_new0 (DioShadingObjects, 1);
  self->kept = g_hash_table_new_full (g_int64_hash, g_int64_equal, NULL, free_kept);
  self->values = g_byte_array_new ();
  self->too_large = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  self->failed_videos = g_hash_table_new_full (NULL, NULL, NULL, g_free);
  glGenVertexArrays (1, &self->array);
  glGenBuffers (1, &self->quad);
  glGenBuffers (1, &self->bent);
  glGenBuffers (G_N_ELEMENTS (self->blocks), self->blocks);
  for (gsize i = 0; i < G_N_ELEMENTS (self->sent); i++)
    self->sent[i] = g_byte_array_new ();
  GLint flags = 0;
  float range[2] = { 1, 1 };
  if (!gles)
    glGetIntegerv (GL_CONTEXT_FLAGS, &flags);
  if ((flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT) == 0)
    glGetFloatv (GL_ALIASED_LINE_WIDTH_RANGE, range);
  self->widest_line = MAX (range[1], 1);
  self->has_borders =
      !gles || epoxy_gl_version () >= 32 || epoxy_has_gl_extension ("GL_EXT_texture_border_clamp");
  self->has_anisotropy = epoxy_has_gl_extension ("GL_EXT_texture_filter_anisotropic");
  return self;
}

void dio_shading_objects_free (DioShadingObjects *self) {
  for (guint i = 0; i < 2 * DIO_MAX_SHADER_LIGHTS; i++)
    dio_image_unref (self->maps[i % 2][i / 2]);
  g_hash_table_unref (self->kept);
  g_byte_array_unref (self->values);
  g_array_unref (self->too_large);
  g_hash_table_unref (self->failed_videos);
  glDeleteVertexArrays (1, &self->array);
  glDeleteBuffers (1, &self->quad);
  glDeleteBuffers (1, &self->bent);
  glDeleteBuffers (G_N_ELEMENTS (self->blocks), self->blocks);
  for (gsize i = 0; i < G_N_ELEMENTS (self->sent); i++)
    g_byte_array_unref (self->sent[i]);
  g_free (self);
}

static void hold_image (GHashTable *held, const DioImage *image) {
  if (image != NULL)
    g_hash_table_add (held, (gpointer) &image->serial);
}

static void hold_shading (GHashTable *held, const DioShading *shading) {
  if (shading == NULL)
    return;
  g_hash_table_add (held, (gpointer) &shading->shader->serial);
  for (guint i = 0; i < shading->shader->n_textures; i++)
    hold_image (held, shading->textures[i].image);
  for (guint i = 0; i < shading->shader->n_buffers; i++)
    if (shading->buffers[i] != NULL)
      g_hash_table_add (held, (gpointer) &shading->buffers[i]->hash);
}

static GHashTable *list_held (const DioRenderer *renderer) {
  GHashTable *held = g_hash_table_new (g_int64_hash, g_int64_equal);
  const DioPlan *plan = dio_draw_list_get_plan (renderer->list);
  DIO_POINTER_FOREACH (const DioBatch, batch, renderer->list->batches) {
    g_hash_table_add (held, (gpointer) &batch->look.mesh->serial);
    hold_shading (held, batch->look.surface.shading);
  }
  DIO_POINTER_FOREACH (const DioImage, canvas, plan->shown)
    hold_image (held, canvas);
  DIO_ARRAY_FOREACH (const DioRenderPass, pass, plan->passes) {
    hold_image (held, pass->color);
    hold_image (held, pass->depth);
    hold_shading (held, pass->shading);
  }
  for (guint i = 0; i < 2 * DIO_MAX_SHADER_LIGHTS; i++)
    hold_image (held, renderer->shading->maps[i % 2][i / 2]);
  return held;
}

void dio_renderer_end_shading (DioRenderer *renderer) {
  DioShadingObjects *self = renderer->shading;
  for (guint unit = 0; unit < self->n_units; unit++)
    glBindSampler (DIO_FIRST_SHADING_UNIT + unit, 0);
  self->n_units = 0;
  dio_renderer_remark_refusals (renderer);
  g_hash_table_remove_all (self->failed_videos);
  if (renderer->list->scene != NULL)
    dio_scene_log_remarks (renderer->list->scene);
  if (renderer->frame % KEEP_FRAMES != 0 || g_hash_table_size (self->kept) == 0)
    return;
  g_autoptr (GHashTable) held = list_held (renderer);
  GHashTableIter iter;
  g_hash_table_iter_init (&iter, self->kept);
  for (DioKept *kept; g_hash_table_iter_next (&iter, NULL, (gpointer *) &kept);) {
    if (kept->used + KEEP_FRAMES > renderer->frame || g_hash_table_contains (held, &kept->owner))
      continue;
    self->canvas_bytes -= kept->bytes;
    g_hash_table_iter_remove (&iter);
  }
}
