/* What the stock types that draw have in common. Not part of the public API. */
#pragma once

#include "components/stock-private.h"
#include "shaders/shading-internal.h"

#define DIO_RENDERABLE_TYPE_NAME "nap::RenderableComponent"

/* The properties of nap::RenderableComponent. */
typedef struct {
  gboolean visible;
} DioRenderable;

/* Those of dio::FlatComponent, the base of sprites and text. */
typedef struct {
  DioRenderable renderable;
  float color[4];
  gint32 facing, order;
  gboolean lit;
  gint32 screen; /* 0 in the world, or else 1 plus a place, counted row by row from the top left. */
  float margin, offset[2];
} DioFlat;

/* A picture on a rectangle: the state of every dio::FlatComponent begins with this. */
typedef struct {
  const DioImage *image; /* Borrowed, or NULL. */
  DioSurfaceFlags flags;
  float corner[2],
      size[2];    /* Where the bottom left of the cell lies, and the way to its top right. */
  float block[4]; /* Left, bottom, width and height of what the screen aligns. */
  float cell[4];
  gboolean solid;
} DioFlatState;

/* The `draw` of each. */
void dio_flat_draw (DioScene *scene, const DioSpan *span, DioDrawList *list);
/* Draws one of a span with that image and color in place of its own. */
void dio_flat_draw_image (const DioSpan *span, guint row, const DioImage *image,
                          const float color[4], DioDrawList *list);

#define DIO_SPRITE_TYPE_NAME "dio::SpriteComponent"

/* Of a sprite's sheet. */
gint32 dio_sprite_count_cells (const DioScene *scene, DioInstance sprite);

enum {
  DIO_FILTER_LINEAR,
  DIO_FILTER_NEAREST
};

#define DIO_FILTER_PROPERTY(Struct)                                                                \
  {                                                                                                \
    .name = "Filter", .label = N_ ("Filter"),                                                      \
    .blurb = N_ ("Linear smooths an enlarged image, and Nearest keeps its pixels sharp"),          \
    .kind = DIO_KIND_ENUM, .choices = DIO_NAMES ("Linear", "Nearest"),                             \
    .offset = offsetof (Struct, filter)                                                            \
  }

/* The image that a link reaches: NULL for an empty link, and the stand-in for one that has none. It
 * adds to `flags` what the image asks for. */
const DioImage *dio_follow_color_map (const DioScene *scene, DioInstance self, const char *link,
                                      DioSurfaceFlags *flags);

/* NAP's materials have no colour, only uniforms, from which a stand-in guesses one. */
typedef struct {
  DioArray uniforms, samplers; /* Of const DioData *. */
  gint32 blend_mode, depth_mode;
} DioNapSettings;

/* The state of a nap::Material, which owns the surface's shading. The ranks say how good its
 * guesses were; 0 for none. */
typedef struct {
  DioSurface surface;
  guint color_rank, texture_rank;
  gboolean has_own_shader; /* It is none of those that are described here. */
} DioNapPreview;

/* The list begins with "NotSet", which leaves the mode as it is. */
#define DIO_NAP_BLEND_MODES DIO_NAMES ("NotSet", "Opaque", "AlphaBlend", "Additive")
#define DIO_NAP_DEPTH_MODES                                                                        \
  DIO_NAMES ("NotSet", "InheritFromBlendMode", "ReadWrite", "ReadOnly", "WriteOnly", "NoReadWrite")

/* For a struct whose member `settings` is a DioNapSettings. */
#define DIO_NAP_UNIFORMS_PROPERTY(Struct, extra_flags)                                             \
  {                                                                                                \
    .name = "Uniforms", .label = N_ ("Uniforms"), .blurb = N_ ("Values for the shader"),           \
    .kind = DIO_KIND_EMBEDDED, .flags = DIO_PROPERTY_ARRAY | (extra_flags),                        \
    .target = "nap::Uniform", .offset = offsetof (Struct, settings.uniforms)                       \
  }

#define DIO_NAP_SAMPLERS_PROPERTY(Struct, extra_flags)                                             \
  {                                                                                                \
    .name = "Samplers", .label = N_ ("Samplers"), .blurb = N_ ("Textures for the shader"),         \
    .kind = DIO_KIND_EMBEDDED, .flags = DIO_PROPERTY_ARRAY | (extra_flags),                        \
    .target = "nap::Sampler", .offset = offsetof (Struct, settings.samplers)                       \
  }

#define DIO_NAP_BLEND_PROPERTY(Struct, extra_flags, first)                                         \
  {                                                                                                \
    .name = "BlendMode", .label = N_ ("Blend Mode"),                                               \
    .blurb = N_ ("How it mixes with what is behind it"), .kind = DIO_KIND_ENUM,                    \
    .flags = (extra_flags), .initial = { first }, .choices = DIO_NAP_BLEND_MODES,                  \
    .offset = offsetof (Struct, settings.blend_mode)                                               \
  }

#define DIO_NAP_DEPTH_PROPERTY(Struct, extra_flags, first)                                         \
  {                                                                                                \
    .name = "DepthMode", .label = N_ ("Depth Mode"),                                               \
    .blurb = N_ ("Whether it is hidden by what is in front, and hides what is behind"),            \
    .kind = DIO_KIND_ENUM, .flags = (extra_flags), .initial = { first },                           \
    .choices = DIO_NAP_DEPTH_MODES, .offset = offsetof (Struct, settings.depth_mode)               \
  }

/* Lays the settings of a material, or of one instance of it, over `preview`. */
void dio_nap_preview_apply (DioNapPreview *preview, const DioScene *scene, DioInstance self,
                            const DioNapSettings *settings);

/* The properties of the uniforms and samplers that the preview reads. */
typedef struct {
  const char *name;
  union {
    float numbers[4];
    gint32 integer;
    DioArray items;
  } value;
} DioNapUniform;

typedef struct {
  const char *name;
  gint32 min_filter, max_filter, vertical, horizontal;
  const char *texture;
  DioArray textures;
} DioNapSampler;

enum {
  DIO_NAP_NEAREST,
  DIO_NAP_LINEAR
};
