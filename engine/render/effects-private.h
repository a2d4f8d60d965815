/* The parts of the renderer that draw an environment's effects. */
#pragma once

#include "render/renderer-private.h"

#define DIO_MAX_BLOOM_LEVELS 12

/* A texture that can be drawn into. All zero is none. */
typedef struct {
  GLuint framebuffer, texture;
  guint width, height;
  GLenum format;
} DioEffectMap;

/* Each part is made when a frame first needs it. */
struct DioEffectObjects {
  DioEffectMap bloom[DIO_MAX_BLOOM_LEVELS], toned;
  DioEffectMap depth, occlusion[2]; /* Grainy, then smooth. */
  GLuint panorama;
  guint64 panorama_serial;
  guint panorama_width;
  float harmonics[DIO_N_HARMONICS][4];
};

/* effects.c. Binds the map with its viewport, and makes it anew if it is not as described. FALSE
 * after a failure. */
gboolean dio_renderer_bind_effect_map (DioRenderer *renderer, DioEffectMap *map, GLenum format,
                                       guint width, guint height);
void dio_bind_texture (guint unit, GLuint texture);

/* panorama.c. Sends the frame's panorama if it is new, and describes it in the frame's block. */
void dio_renderer_prepare_panorama (DioRenderer *renderer);
