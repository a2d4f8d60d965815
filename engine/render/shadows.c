/* Shadow maps, as tiles of one depth texture: a block of cascades for a directional light,
 * of six faces for a point light, and of one tile for a spot. A tile is drawn only when the scene
 * or its matrix has changed. */
#include "render/renderer-private.h"

#define SMALLEST_TILE 64U
#define LARGEST_ATLAS 8192U
#define MOST_TEXELS (32U * 1024 * 1024)
#define COLUMNS 3
#define FACES 6

typedef struct {
  guint x, y, side;
  float to_clip[16];
} Tile;

/* One light's part of the atlas. */
typedef struct {
  const DioPlacedLight *placed;
  DioShadowBlock *block;
  guint x, y, side, columns, rows;
  GArray *tiles;
} Caster;

static Caster make_caster (DioRenderer *renderer, guint index, GArray *tiles) {
  const DioLightKind kind = renderer->lighting.lights[index].light.kind;
  const guint n_tiles = kind == DIO_LIGHT_DIRECTIONAL
                            ? dio_slices_count_cascades (&renderer->lighting.slices)
                            : FACES;
  return (Caster){ &renderer->lighting.lights[index], &renderer->block.shadows[index],
                   .columns = kind == DIO_LIGHT_SPOT ? 1 : COLUMNS,
                   .rows = kind == DIO_LIGHT_SPOT ? 1 : n_tiles / COLUMNS, .tiles = tiles };
}

/* Puts the blocks on shelves, with no tile above `largest`. FALSE if they do not fit. */
static gboolean pack (Caster *casters, guint n_casters, guint largest, guint limit, guint size[2]) {
  guint x = 0, y = 0;
  size[0] = size[1] = 0;
  for (Caster *caster = casters; caster < casters + n_casters; caster++) {
    const DioLight *light = &caster->placed->light;
    caster->side = CLAMP (light->shadow_size, SMALLEST_TILE, largest);
    const guint width = caster->side * caster->columns;
    if (x + width > limit) {
      x = 0;
      y = size[1];
    }
    caster->x = x;
    caster->y = y;
    x += width;
    size[0] = MAX (size[0], x);
    size[1] = MAX (size[1], y + caster->side * caster->rows);
  }
  return size[0] <= limit && size[1] <= limit && size[0] * size[1] <= MOST_TEXELS;
}

static void add_tile (const Caster *caster, guint column, guint row, mat4 projection,
                      const float view[16]) {
  Tile tile = { caster->x + column * caster->side, caster->y + row * caster->side, caster->side };
  dio_matrix_multiply ((const float *) projection, view, tile.to_clip);
  g_array_append_val (caster->tiles, tile);
}

static void plan_directional (const Caster *caster, const DioRenderer *renderer) {
  const guint length = dio_fit_cascades (renderer->list, renderer->view, &renderer->lighting.slices,
                                         caster->placed->pose, caster->side, caster->block);
  const guint end = caster->columns * caster->rows;
  for (guint i = end - length; i < end; i++) {
    const DioCascadeBlock *cascade = &caster->block->cascades[i];
    mat4 projection = { { 2 * cascade->scale },
                        { 0, 2 * cascade->scale },
                        { 0, 0, 2 * cascade->depth_scale },
                        { 2 * cascade->offset[0] - 1, 2 * cascade->offset[1] - 1,
                          2 * cascade->depth_offset - 1, 1 } };
    add_tile (caster, i % COLUMNS, i / COLUMNS, projection, caster->block->to_map);
  }
}

/* Sees `slope` to each side of its axis, and as far as the light can fall on anything. */
static void make_perspective (const Caster *caster, const DioDrawList *list, float slope,
                              mat4 projection) {
  const DioLight *light = &caster->placed->light;
  DioBounds reached = list->bounds;
  dio_bounds_add_point (&reached, caster->placed->pose + 12);
  const float near = MAX (light->shadow_near, 0.01F);
  float far = dio_bounds_get_diagonal (&reached);
  if (light->range > 0)
    far = MIN (far, light->range);
  slope *= caster->side / (caster->side - 2 * DIO_SHADOW_RIM);
  glm_perspective (2 * atanf (slope), 1, near, MAX (far, 2 * near), projection);
  caster->block->cascades[0] =
      (DioCascadeBlock){ .scale = 0.5F / slope, .texel = 2 * slope / caster->side };
}

static void plan_spot (const Caster *caster, const DioDrawList *list) {
  static const float to_unit[16] = { 0.5F, [5] = 0.5F, [10] = 0.5F, [12] = 0.5F, 0.5F, 0.5F, 1 };
  float view[16];
  mat4 projection;
  const float angle = glm_rad (CLAMP (caster->placed->light.angle, 1, 150));
  make_perspective (caster, list, tanf (angle / 2), projection);
  dio_matrix_invert_rigid (caster->placed->pose, view);
  add_tile (caster, 0, 0, projection, view);
  dio_matrix_multiply (to_unit, g_array_index (caster->tiles, Tile, caster->tiles->len - 1).to_clip,
                       caster->block->to_map);
}

/* Looks from `origin` along an axis, with the two axes that follow it as right and up. */
static void make_face (const float origin[3], guint axis, float sign, float view[16]) {
  float pose[16] = { [12] = origin[0], origin[1], origin[2], 1 };
  pose[(axis + 1) % 3] = -sign;
  pose[4 + (axis + 2) % 3] = 1;
  pose[8 + axis] = -sign;
  dio_matrix_invert_rigid (pose, view);
}

static void plan_point (const Caster *caster, const DioDrawList *list) {
  mat4 projection;
  make_perspective (caster, list, 1, projection);
  caster->block->depth_offset = (1 - projection[2][2]) / 2;
  caster->block->depth_scale = projection[3][2] / 2;
  for (guint face = 0; face < FACES; face++) {
    float view[16];
    make_face (caster->placed->pose + 12, face % 3, face < 3 ? 1 : -1, view);
    add_tile (caster, face % 3, face / 3, projection, view);
  }
}

static gboolean bind_atlas (DioRenderer *renderer, const guint size[2]) {
  DioShadowAtlas *atlas = &renderer->atlas;
  glBindFramebuffer (GL_FRAMEBUFFER, atlas->framebuffer);
  glActiveTexture (GL_TEXTURE0 + DIO_UNIT_SHADOW_ATLAS);
  if (atlas->width != size[0] || atlas->height != size[1]) {
    glDeleteTextures (1, &atlas->texture);
    atlas->texture = dio_make_target_texture (GL_DEPTH_COMPONENT24, GL_DEPTH_COMPONENT,
                                              GL_UNSIGNED_INT, size[0], size[1]);
    glTexParameteri (GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glFramebufferTexture2D (GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, atlas->texture, 0);
    glDrawBuffers (1, (const GLenum[]){ GL_NONE });
    glReadBuffer (GL_NONE);
    atlas->width = size[0];
    atlas->height = size[1];
    atlas->serial = 0;
  }
  glBindTexture (GL_TEXTURE_2D, atlas->texture);
  return dio_renderer_check_framebuffer (renderer, size[0], size[1]);
}

static gboolean holds (const DioShadowAtlas *atlas, const Tile *tile) {
  DIO_ARRAY_FOREACH (const Tile, held, atlas->tiles)
    if (held->x == tile->x && held->y == tile->y && held->side == tile->side)
      return dio_matrix_equal (held->to_clip, tile->to_clip);
  return FALSE;
}

static void draw_tiles (DioRenderer *renderer, const GArray *tiles) {
  DioShadowAtlas *atlas = &renderer->atlas;
  DioRenderQueue *queue = &renderer->queues[DIO_QUEUE_SHADOW];
  glEnable (GL_SCISSOR_TEST);
  glEnable (GL_POLYGON_OFFSET_FILL);
  glPolygonOffset (1.2F, 8);
  DIO_ARRAY_FOREACH (const Tile, tile, tiles) {
    if (atlas->serial == renderer->list->serial && holds (atlas, tile))
      continue;
    glViewport (tile->x, tile->y, tile->side, tile->side);
    glScissor (tile->x, tile->y, tile->side, tile->side);
    glClear (GL_DEPTH_BUFFER_BIT);
    dio_render_queue_fill (queue, renderer, tile->to_clip, NULL, NULL, NULL);
    dio_render_queue_draw (queue, renderer, 0, queue->runs->len);
  }
  glDisable (GL_POLYGON_OFFSET_FILL);
  glDisable (GL_SCISSOR_TEST);
  atlas->serial = renderer->list->serial;
  g_array_set_size (atlas->tiles, 0);
  g_array_append_vals (atlas->tiles, tiles->data, tiles->len);
}

static void plan (const DioRenderer *renderer, const Caster *caster, const guint size[2]) {
  DioShadowBlock *block = caster->block;
  *block =
      (DioShadowBlock){ .tile = { (float) caster->x / size[0], (float) caster->y / size[1],
                                  (float) caster->side / size[0], (float) caster->side / size[1] },
                        .strength = MIN (caster->placed->light.shadow_strength, 1),
                        .texel = 1.0F / caster->side };
  if (caster->placed->light.kind == DIO_LIGHT_DIRECTIONAL)
    plan_directional (caster, renderer);
  else if (caster->placed->light.kind == DIO_LIGHT_POINT)
    plan_point (caster, renderer->list);
  else
    plan_spot (caster, renderer->list);
  dio_matrix_rebase (block->to_map, renderer->block.eye, block->to_map);
}

void dio_shadow_atlas_init (DioShadowAtlas *atlas) {
  *atlas = (DioShadowAtlas){ .tiles = g_array_new (FALSE, FALSE, sizeof (Tile)) };
  glGenFramebuffers (1, &atlas->framebuffer);
}

void dio_shadow_atlas_clear (DioShadowAtlas *atlas) {
  glDeleteFramebuffers (1, &atlas->framebuffer);
  glDeleteTextures (1, &atlas->texture);
  g_array_unref (atlas->tiles);
}

void dio_renderer_draw_shadows (DioRenderer *renderer) {
  const guint n_casters = renderer->lighting.n_shadows;
  if (n_casters == 0)
    return;
  g_autoptr (GArray) tiles = g_array_new (FALSE, FALSE, sizeof (Tile));
  Caster casters[DIO_MAX_SHADOWS];
  for (guint i = 0; i < n_casters; i++)
    casters[i] = make_caster (renderer, i, tiles);
  const guint limit = MIN ((guint) renderer->largest_texture, LARGEST_ATLAS);
  guint size[2], largest = limit;
  while (!pack (casters, n_casters, largest, limit, size) && largest > SMALLEST_TILE)
    largest /= 2;
  for (guint i = 0; i < n_casters; i++)
    plan (renderer, &casters[i], size);
  for (guint axis = 0; axis < 2; axis++)
    renderer->block.atlas_texel[axis] = 1.0F / size[axis];
  glBufferSubData (GL_UNIFORM_BUFFER, 0, sizeof renderer->block, &renderer->block);
  if (bind_atlas (renderer, size))
    draw_tiles (renderer, tiles);
}
