/* The parts of the renderer. Everything here needs its GL context to be current. */
#pragma once

#include "render/frame-private.h"
#include "render/passes-internal.h"

#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>

/* A DioMap is bound to the texture unit of its own number. */
enum {
  DIO_UNIT_SHADOW_ATLAS = DIO_N_MAPS,
  DIO_UNIT_MASK,
  DIO_UNIT_DEFORMABLE,
  DIO_UNIT_DEFORMATIONS,
  DIO_UNIT_PANORAMA,
  DIO_UNIT_OCCLUSION,
  DIO_UNIT_OCCLUSION_MAP,
};

/* The inputs of shaders/mesh.glsl. */
enum {
  DIO_ATTRIBUTE_POSITION,
  DIO_ATTRIBUTE_COLOR,
  DIO_ATTRIBUTE_NORMAL,
  DIO_ATTRIBUTE_UV,
  DIO_ATTRIBUTE_ROWS,
  DIO_ATTRIBUTE_INSTANCE_COLOR = DIO_ATTRIBUTE_ROWS + 3,
  DIO_ATTRIBUTE_CELL,
  DIO_ATTRIBUTE_MARK,
  DIO_N_ATTRIBUTES,
  /* Only some meshes have these. */
  DIO_ATTRIBUTE_UV1 = DIO_N_ATTRIBUTES,
  DIO_ATTRIBUTE_TANGENT = DIO_ATTRIBUTE_UV1 + DIO_N_UV_STREAMS,
};

typedef enum {
  DIO_SHADER_MESH,
  DIO_SHADER_SKY,
  DIO_SHADER_GRID,
  DIO_SHADER_OUTLINE,
  DIO_SHADER_PANORAMA,
  DIO_SHADER_OCCLUSION,
  DIO_SHADER_SMOOTH,
  DIO_SHADER_BLOOM,
  DIO_SHADER_TONE,
  DIO_SHADER_CAPTION,
  DIO_SHADER_VIDEO,
} DioOwnShader;

/* Each is a definition in the mesh shader. The lowest bits are 1 << each DioMap. */
typedef enum {
  DIO_FEATURE_LIT = 1 << DIO_N_MAPS,
  DIO_FEATURE_BLENDED = DIO_FEATURE_LIT << 1,
  DIO_FEATURE_CUTOUT = DIO_FEATURE_LIT << 2,
  DIO_FEATURE_RIBBON = DIO_FEATURE_LIT << 3,
  DIO_FEATURE_POINTS = DIO_FEATURE_LIT << 4,
  DIO_FEATURE_FOG = DIO_FEATURE_LIT << 5,
  DIO_FEATURE_DIM = DIO_FEATURE_LIT << 6,
  DIO_FEATURE_DEPTH = DIO_FEATURE_LIT << 7,
  DIO_FEATURE_MASK = DIO_FEATURE_LIT << 8,
  DIO_FEATURE_CELL = DIO_FEATURE_LIT << 9,
  DIO_FEATURE_SKINNED = DIO_FEATURE_LIT << 10,
  DIO_FEATURE_MORPHED = DIO_FEATURE_LIT << 11,
  DIO_FEATURE_OCCLUSION_MAP = DIO_FEATURE_LIT << 12,
  DIO_FEATURE_UV_SETS = DIO_FEATURE_LIT << 13,
  DIO_FEATURE_TANGENTS = DIO_FEATURE_LIT << 14,
  DIO_FEATURE_FLAT = DIO_FEATURE_LIT << 15,
  /* Of a skin: some vertex has more than one, two and four weights. */
  DIO_FEATURE_TWO_WEIGHTS = DIO_FEATURE_LIT << 16,
  DIO_FEATURE_FOUR_WEIGHTS = DIO_FEATURE_LIT << 17,
  DIO_FEATURE_MORE_WEIGHTS = DIO_FEATURE_LIT << 18,
} DioFeatures;

typedef struct {
  GLuint id;
  GLint shape, finish, emission, to_light, details, uv_sets; /* The mesh shader's uniforms. */
} DioProgram;

typedef struct {
  guint64 used;             /* The last frame that drew it. It comes first. */
  GLuint array, buffers[3]; /* Vertices, indices and streams. */
  GLenum mode;
  GLsizei n_indices;
  gboolean ribbon;
  GLuint deformable; /* A texture, made when it is needed. */
} DioGpuMesh;

typedef enum {
  DIO_QUEUE_VIEW,
  DIO_QUEUE_SHADOW,
  DIO_QUEUE_MASK,
  DIO_N_QUEUES,
} DioRenderQueueKind;

/* The instances that one matrix sees, in the order of drawing, and their copy on the GPU. */
typedef struct {
  DioRenderQueueKind kind;
  GArray *placements; /* What the buffer holds, of which `length` are in use. */
  GArray *runs;       /* One for each draw call. */
  guint length, n_opaque_runs;
  GLuint buffer;
  guint capacity;
  DioBounds bounds; /* Of a mask's items. */
  guint64 serial;   /* With `to_clip`, what it was filled from; 0 if that was not all. */
  float to_clip[16];
  gboolean serves_any_overview; /* It holds all, in an order and a pose that no view changes. */
} DioRenderQueue;

typedef struct {
  GLuint framebuffer, texture;
  guint width, height;
  GArray *tiles; /* What the texture holds. */
  guint64 serial;
} DioShadowAtlas;

/* Where a frame is drawn before it is copied out. */
typedef struct {
  guint width, height, samples;
  GLenum format;                /* Of the colors. */
  GLuint scene, resolved, mask; /* Framebuffers; the last two are made when they are needed. */
  GLuint renderbuffers[2], resolved_texture, mask_texture;
} DioTargets;

typedef struct DioEffectObjects DioEffectObjects;

typedef struct DioShadingObjects DioShadingObjects;

/* NAP's shaders can tell a window from a texture. */
typedef enum {
  DIO_DESTINATION_VIEW,
  DIO_DESTINATION_WINDOW,
  DIO_DESTINATION_TEXTURE,
} DioDestination;

struct DioRenderer {
  gboolean gles, draws_floats, is_software;
  GLint largest_texture, most_samples;
  GLuint empty_array, frame_buffer;
  GLuint samplers[7 * 2 * 3 * 3]; /* By both filters and both wraps, made when they are needed. */
  GHashTable *programs, *meshes, *images;
  DioRenderQueue queues[DIO_N_QUEUES];
  DioShadowAtlas atlas;
  DioTargets targets;
  GLuint deformations;         /* A texture, made when it is needed. */
  guint64 deformations_serial; /* Of the list whose deformations it holds. */
  DioEffectObjects *effect_objects;
  DioShadingObjects *shading;

  /* The frame that is being drawn. */
  guint64 frame;
  DioDrawList *list;
  const DioView *view;
  DioRenderOptions options;
  DioDestination destination;
  DioEnvironment environment;
  DioLighting lighting;
  DioEffects effects;
  GQuark light_definitions; /* Lines for the shaders that are lit. */
  DioFrameBlock block;
  DioRenderStats stats;
  guint n_unflushed; /* Indices that software has not begun to paint. */
  GError *error;     /* Its first failure. */
};

/* renderer.c. A frame lies between the first two, and may face several views. */
void dio_renderer_begin (DioRenderer *renderer, DioDrawList *list, const DioView *view,
                         const DioRenderOptions *options);
gboolean dio_renderer_end (DioRenderer *renderer, const DioView *view, GLuint framebuffer,
                           GError **error);
void dio_renderer_reset_state (DioRenderer *renderer);
/* Chooses the lights for a view, and draws their shadow maps. */
void dio_renderer_face (DioRenderer *renderer, const DioView *view);
/* With its background and effects, into the renderer's own targets. Returns the framebuffer that it
 * has bound, or 0 after a failure. `pass` may be NULL. */
GLuint dio_renderer_draw_world (DioRenderer *renderer, const DioRenderPass *pass);
/* Without those, over what the bound framebuffer holds. */
void dio_renderer_draw_items (DioRenderer *renderer, const DioRenderPass *pass);
/* The blending and depth state in which the renderer's own programs draw. */
void dio_set_phase (gboolean blended);

/* For a scene's own shaders and its passes; shading-private.h has the rest. */
DioShadingObjects *dio_shading_objects_new (gboolean gles);
void dio_shading_objects_free (DioShadingObjects *objects);
void dio_renderer_end_shading (DioRenderer *renderer);
void dio_renderer_light_shadings (DioRenderer *renderer);
void dio_renderer_fill_shown_textures (DioRenderer *renderer);
void dio_renderer_draw_picture (DioRenderer *renderer, GLuint destination);
/* A copy with its top row first, as the renderer's own programs read images. */
GLuint dio_renderer_get_upright_canvas (DioRenderer *renderer, const DioImage *image);

/* programs.c. 0 after a failure; the caller then frees `log`. */
GLuint dio_link_program (const char *vertex, const char *fragment, char **log);

/* Makes a program current. NULL after a failure, which it has put in the renderer. */
GHashTable *dio_programs_new (void);
const DioProgram *dio_renderer_use_program (DioRenderer *renderer, DioOwnShader shader,
                                            DioFeatures features);

/* uploads.c */
void dio_renderer_init_uploads (DioRenderer *renderer);
const DioGpuMesh *dio_renderer_bind_mesh (DioRenderer *renderer, const DioMesh *mesh);
void dio_renderer_bind_map (DioRenderer *renderer, const DioSurface *surface, DioMap map,
                            gboolean premultiplied);
void dio_renderer_bind_occlusion_map (DioRenderer *renderer, const DioSurface *surface);
void dio_renderer_drop_stale_uploads (DioRenderer *renderer);

/* deformer-uploads.c */
DioFeatures dio_deformable_get_features (const DioDeformable *deformable);
/* For a mesh and a program that are bound. */
void dio_renderer_bind_deformable (DioRenderer *renderer, const DioProgram *program,
                                   const DioDeformable *deformable);

/* queue-fill.c. A DioMarkFunc sets an item's mark, and says whether it is to be drawn. */
typedef gboolean (*DioMarkFunc) (DioEntity entity, guint8 mark[3], gpointer user_data);

typedef struct {
  guint batch;
  guint first, length; /* In the queue. */
  gboolean mirrored;
  float size; /* Of its first item. */
} DioDrawRange;

void dio_render_queue_init (DioRenderQueue *queue, DioRenderQueueKind kind);
void dio_render_queue_clear (DioRenderQueue *queue);
/* With `items`, the guint indices of those alone, which needs a `func`. */
void dio_render_queue_fill (DioRenderQueue *queue, DioRenderer *renderer, const float to_clip[16],
                            const GArray *items, DioMarkFunc func, gpointer user_data);

/* In the order of `items`. The opaque runs are those before the first that is blended. */
void dio_render_queue_fill_in_order (DioRenderQueue *queue, DioRenderer *renderer,
                                     const GArray *items, DioMarkFunc func, gpointer user_data);

/* shading-draw.c. FALSE if its shader cannot run. */
gboolean dio_renderer_draw_shaded_run (DioRenderer *renderer, const DioRenderQueue *queue,
                                       const DioDrawRange *run);

/* queue-draw.c */
void dio_render_queue_draw (const DioRenderQueue *queue, DioRenderer *renderer, guint first_run,
                            guint end_run);

/* shadows.c */
void dio_shadow_atlas_init (DioShadowAtlas *atlas);
void dio_shadow_atlas_clear (DioShadowAtlas *atlas);
/* Brings the atlas up to date, and describes it in the frame's block. */
void dio_renderer_draw_shadows (DioRenderer *renderer);

/* backdrop.c. Whether the background is one colour, which clearing paints. */
gboolean dio_renderer_has_flat_sky (const DioRenderer *renderer);
void dio_renderer_draw_sky (DioRenderer *renderer);
void dio_renderer_draw_grid (DioRenderer *renderer);

/* effects.c */
DioEffectObjects *dio_effect_objects_new (void);
void dio_effect_objects_free (DioEffectObjects *objects);
/* Once the frame has its environment, its lighting and its block. */
void dio_renderer_choose_effects (DioRenderer *renderer);
/* Whether the scene's target holds colors past 1, which resolving it brings back into range. */
gboolean dio_renderer_has_high_range (const DioRenderer *renderer);
/* Those that lit shaders read. */
void dio_renderer_bind_effect_maps (DioRenderer *renderer);

/* occlusion.c. Between filling the view's queue and drawing it. It leaves the target bound. */
void dio_renderer_draw_occlusion (DioRenderer *renderer, const DioRenderQueue *queue);

/* tone.c. From a texture of high range to a framebuffer that it has bound, or 0 after a failure. */
GLuint dio_renderer_map_tones (DioRenderer *renderer, GLuint picture);

/* captions.c. Blends them over the bound framebuffer. */
void dio_renderer_draw_captions (DioRenderer *renderer);
/* The anchored ones, on a finished picture of that size. */
void dio_renderer_draw_screen (DioRenderer *renderer, GLuint framebuffer, guint width,
                               guint height);

/* outline.c. Draws into `framebuffer`. */
void dio_renderer_draw_outlines (DioRenderer *renderer, GLuint framebuffer);

/* targets.c. These return a framebuffer that they have bound, or 0 after a failure. */
GLuint dio_renderer_bind_scene_target (DioRenderer *renderer);
GLuint dio_renderer_resolve_target (DioRenderer *renderer);
GLuint dio_renderer_bind_mask_target (DioRenderer *renderer);
void dio_targets_clear (DioTargets *targets);
/* After a failure, which may have left them half made: the next frame makes them all anew. */
void dio_renderer_forget_targets (DioRenderer *renderer);
/* Whether the bound framebuffer is complete. If not, the renderer gets an error. */
gboolean dio_renderer_check_framebuffer (DioRenderer *renderer, guint width, guint height);
/* Returns it bound to the active unit, filtered linearly and clamped, with one level. */
GLuint dio_make_target_texture (GLenum inner, GLenum format, GLenum type, guint width,
                                guint height);
/* The same in GL_RGBA8 or GL_RGBA16F, as the colors of the bound framebuffer. */
GLuint dio_attach_color_texture (GLenum inner, guint width, guint height);
void dio_copy_framebuffer (GLuint from, GLuint to, guint width, guint height);
