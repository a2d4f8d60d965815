/* What every shader knows of a frame, laid out as the uniform block in shaders/common.glsl.
 * Positions are relative to the camera, so that they stay exact far from the origin. */
#pragma once

#include "render/draw-list-private.h"

#define DIO_MAX_LIGHTS 32
#define DIO_MAX_SHADOWS 8
#define DIO_USUAL_CASCADES 3
#define DIO_MAX_CASCADES 6
#define DIO_N_HARMONICS 9
#define DIO_BRIGHTEST 1e6F
/* Texels at the rim of a shadow map that only filtering reads. */
#define DIO_SHADOW_RIM 4.0F

typedef struct {
  float position[3], inverse_range_squared;
  float backwards[3], attenuation;
  float color[4];
  float cone[4];
} DioLightBlock;

typedef struct {
  float scale, offset[2], texel;
  float depth_scale, depth_offset;
  float end, unused; /* The depth in the view up to which no other is needed. */
} DioCascadeBlock;

typedef struct {
  float to_map[16];
  float tile[4];
  float strength, texel, depth_offset, depth_scale;
  DioCascadeBlock cascades[DIO_MAX_CASCADES];
} DioShadowBlock;

typedef struct {
  float turn[2], gain, texel;
} DioPanoramaBlock;

typedef struct {
  float to_clip[16];
  float eye[3], perspective;
  float backward[4];
  float ambient[4];
  float fog[3], fog_density;
  float size[2], atlas_texel[2];
  DioLightBlock lights[DIO_MAX_LIGHTS];
  DioShadowBlock shadows[DIO_MAX_SHADOWS];
  DioPanoramaBlock panorama;
  float harmonics[DIO_N_HARMONICS][4];
} DioFrameBlock;

typedef struct {
  DioLight light;
  float pose[16]; /* Rigid, in the world. */
  float weight;   /* How much it matters to the view. */
} DioPlacedLight;

/* The depths in a view at which shadows can be seen, cut into one slice for each cascade. */
typedef struct {
  guint length;
  float depths[DIO_MAX_CASCADES + 1];
} DioSlices;

/* The lights of a frame. Those that cast shadows come first. */
typedef struct {
  DioPlacedLight lights[DIO_MAX_LIGHTS];
  guint n_lights, n_shadows;
  DioSlices slices; /* If a directional light casts shadows. */
} DioLighting;

/* Appends the DioPlacedLights of a scene that has none. */
void dio_lighting_add_defaults (GArray *lights, gboolean shadows);
void dio_lighting_choose (DioLighting *lighting, const DioDrawList *list, const DioView *view,
                          gboolean shadows);
/* Appends what shaders/lighting.glsl knows as CASCADES and LIGHTS. */
void dio_lighting_write_definitions (const DioLighting *lighting, GString *lines);
/* All but the shadows. */
void dio_frame_block_fill (DioFrameBlock *block, const DioView *view, const DioLighting *lighting,
                           const DioEnvironment *environment);
/* cascades.c */
DioSlices dio_slice_view (const DioDrawList *list, const DioView *view);
/* How many the shader goes through: the usual number or the largest. */
guint dio_slices_count_cascades (const DioSlices *slices);
/* Fills in the matrix of a directional light, and as many cascades as it returns. They
 * are the last ones, since the shader falls back on the very last. */
guint dio_fit_cascades (DioDrawList *list, const DioView *view, const DioSlices *slices,
                        const float pose[16], guint texels, DioShadowBlock *block);
/* Changes a matrix that takes world points into one that takes them relative to `origin`. */
void dio_matrix_rebase (const float matrix[16], const float origin[3], float out[16]);
void dio_color_to_linear (const float srgb[3], float gain, float linear[3]);
