/* The parts of the renderer that run a scene's own shaders and its passes. */
#pragma once

#include "assets/canvas-internal.h"
#include "render/plan-private.h"
#include "render/renderer-private.h"
#include "signals/video.h"

/* Those below are for the renderer's own programs, whose bindings last from one call to the next.
 */
#define DIO_FIRST_SHADING_UNIT 16
#define DIO_N_SHADING_UNITS 16
#define DIO_FIRST_SHADING_BINDING 4
/* Of a buffer's texture, as shaders/shading.glsl knows. */
#define DIO_BUFFER_WIDTH 2048

/* Each but the first is a definition in shaders/shading.glsl. */
typedef enum {
  DIO_PURPOSE_COLOR,
  DIO_PURPOSE_DIM,
  DIO_PURPOSE_DEPTH,
  DIO_PURPOSE_MASK,
  DIO_PURPOSE_PICK,
} DioPurpose;

/* Where a shading is seen from, and what is drawn into. */
typedef struct {
  DioPurpose purpose;
  float view[16], projection[16], eye[3]; /* As GL has them. */
  guint width, height;
  int origin[2]; /* Of the viewport. */
  DioDestination destination;
} DioSight;

typedef struct {
  const DioShading *shading;
  const DioMesh *mesh;
  DioCullMode cull;
  float line_width;
  GLuint placements; /* A buffer of DioPlacements. */
  guint first, length;
  const DioVertex *bent; /* Positions and normals in place of the mesh's, or NULL. */
} DioShadedDraw;

/* One light as NAP's shaders get it. It has no padding, and compares as bytes. */
typedef struct {
  float pose[16], color[3], intensity, attenuation, angle, falloff;
  guint32 flags;
  /* The rest is zero unless it casts shadows. */
  float strength, spread, planes[2], width; /* The last: in degrees, or in units if parallel. */
  guint32 map_size;
  float to_map[16];
} DioShadingLight;

struct DioShadingObjects {
  GHashTable *kept;
  GLuint array, quad, bent, blocks[12];
  GByteArray *sent[12]; /* What each of the blocks holds. */
  GByteArray *values;   /* Scratch. */
  guint n_inputs, n_units;
  float widest_line;
  gboolean has_borders, has_anisotropy, has_refusals;
  guint64 canvas_bytes;
  GArray *too_large; /* The DioInstances of the passes and windows that could not be drawn. */
  GHashTable *failed_videos; /* For the objects of the frame's players with a stand-in, why. */

  DioShadingLight lights[DIO_MAX_SHADER_LIGHTS];
  guint n_lights;
  /* Flat ones and cubes. Referenced. */
  const DioImage *maps[2][DIO_MAX_SHADER_LIGHTS];
  guint n_maps[2];
  guint64 maps_stamp;
};

/* kept.c: GL's objects, for as long as they are used or the list holds what they were made from. */

typedef enum {
  DIO_KEPT_PROGRAM,
  DIO_KEPT_STREAM,
  DIO_KEPT_INDICES,
  DIO_KEPT_TEXTURE,
  DIO_KEPT_UPRIGHT,
  DIO_KEPT_BUFFER,
  DIO_KEPT_SAMPLER,
  DIO_KEPT_SCRATCH,
  DIO_KEPT_CANVAS,
} DioKeptKind;

typedef struct {
  guint64 key, owner, used;
  DioKeptKind kind;
  GLuint name, more[2]; /* A scratch framebuffer has two renderbuffers. */
  guint length;         /* Of indices, or the numbers for each vertex of a stream. */
  guint64 bytes, stamp; /* Of a canvas: its size, and what was last drawn into it. */
  gpointer data; /* A DioShadingProgram, or the DioImage of a canvas of the renderer's own. */
} DioKept;

/* `owner` is the serial of an asset, or 0. One that is new has neither a name nor data. */
DioKept *dio_renderer_keep (DioRenderer *renderer, DioKeptKind kind, guint64 owner,
                            guint64 variant);
guint64 dio_hash_bytes (gconstpointer bytes, gsize length);

/* shading-programs.c */

typedef struct {
  GLuint id;     /* 0 if the driver refused it. */
  char *refusal; /* Why. */
  GLint frame, veil;
  GLint *units; /* The first for each sampler and then each buffer; -1 for one that is not used. */
  GLint *lengths; /* The uniform of each buffer's. */
} DioShadingProgram;

/* Makes it current. NULL if the driver refuses it. */
const DioShadingProgram *dio_renderer_use_shading (DioRenderer *renderer, const DioShading *shading,
                                                   DioPurpose purpose);
void dio_shading_program_free (DioShadingProgram *program);
/* How many textures of a sampler are bound, which for shadow maps follows the lights. */
guint dio_renderer_count_textures (const DioRenderer *renderer, const DioSamplerSlot *slot,
                                   DioPurpose purpose);
/* Tells the scene of the shaders and the targets that the driver has refused. */
void dio_renderer_remark_refusals (DioRenderer *renderer);

/* shading-streams.c. Binds the mesh and the instances. Returns how many indices to draw. */
guint dio_renderer_bind_streams (DioRenderer *renderer, const DioShadedDraw *draw);

/* shading-textures.c */
void dio_renderer_bind_textures (DioRenderer *renderer, const DioShadingProgram *program,
                                 const DioShading *shading, DioPurpose purpose);

/* canvases.c. Those that return a framebuffer have bound it; they return 0 after a failure. */

/* Its name is 0 if it cannot be made. It is made on the first unit of shadings. */
DioKept *dio_renderer_get_canvas (DioRenderer *renderer, const DioImage *image);
/* A canvas of the renderer's own: the same for the same form and `variant`. Borrowed for the frame.
 */
const DioImage *dio_renderer_get_own_canvas (DioRenderer *renderer, const DioCanvas *form,
                                             guint64 variant);
/* `face` is that of a cube, and otherwise 0. */
GLuint dio_renderer_bind_canvas (DioRenderer *renderer, const DioImage *image, guint face);
/* With a depth. `owner` is as for dio_renderer_keep (). */
GLuint dio_renderer_bind_scratch (DioRenderer *renderer, const DioCanvas *form, guint samples,
                                  guint64 owner);
/* Whether what is drawn is encoded as sRGB, which GLES decides by itself. */
void dio_renderer_encode (const DioRenderer *renderer, gboolean srgb);

/* video-draw.c. The frame is borrowed until the next call, and NULL if there is none. It is drawn
 * over the bound framebuffer. */
const DioVideoFrame *dio_renderer_get_video_frame (DioRenderer *renderer,
                                                   const DioRenderPass *pass);
void dio_renderer_draw_video (DioRenderer *renderer, const DioRenderPass *pass,
                              const DioVideoFrame *frame);

/* shading-draw.c */
DioSight dio_sight_from_view (const DioView *view, DioPurpose purpose);
/* For a color it sets blending and the depth test, and leaves them so. FALSE if it cannot run. */
gboolean dio_renderer_draw_shading (DioRenderer *renderer, const DioSight *sight,
                                    const DioShadedDraw *draw);
/* Over the bound framebuffer, as nap::RenderToTextureComponent does. An `aspect` of 0 fills it. */
void dio_renderer_draw_quad (DioRenderer *renderer, const DioShading *shading, guint width,
                             guint height, float aspect, DioDestination destination);
/* What shaders get as the time. */
double dio_renderer_get_time (const DioRenderer *renderer);
/* Changes whenever anything does that a picture of the list depends on. */
guint64 dio_renderer_get_stamp (const DioRenderer *renderer);
/* From GL's clip space to NAP's. */
void dio_matrix_to_nap (const float matrix[16], float out[16]);
