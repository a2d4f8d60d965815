/* How a mesh looks. Colors are sRGB with straight alpha, as in a scene file. */
#pragma once

#include "../assets/image.h"

DIO_BEGIN_PUBLIC

/* The type that a link to a material targets: the base of nap::Material and dio::Material. */
#define DIO_MATERIAL_TYPE_NAME "dio::BaseMaterial"

typedef enum {
  DIO_BLEND_AUTO,     /* Blends if the color, the color map or the mesh is translucent. */
  DIO_BLEND_OPAQUE,   /* Ignores alpha. */
  DIO_BLEND_CUTOUT,   /* Leaves holes where alpha is below a half. */
  DIO_BLEND_ADDITIVE, /* Adds to what is behind. */
} DioBlend;

typedef enum {
  DIO_MAP_COLOR,
  DIO_MAP_NORMAL,             /* Tangent space, green up. */
  DIO_MAP_METALLIC_ROUGHNESS, /* Green multiplies the roughness, and blue the metallic. */
  DIO_MAP_EMISSION,
  DIO_N_MAPS,
} DioMap;

typedef enum {
  DIO_SURFACE_UNLIT = 1 << 0,
  DIO_SURFACE_TWO_SIDED = 1 << 1,
  DIO_SURFACE_NEAREST = 1 << 2,        /* Texels keep their edges. */
  DIO_SURFACE_CLAMP = 1 << 3,          /* Maps do not repeat, nor reach past the cell. */
  DIO_SURFACE_NO_MIPMAPS = 1 << 4,     /* Maps are read at their full size only. */
  DIO_SURFACE_NO_DEPTH_TEST = 1 << 5,  /* Shows through whatever is in front. */
  DIO_SURFACE_NO_DEPTH_WRITE = 1 << 6, /* Hides nothing that is drawn later. */
  DIO_SURFACE_NO_SHADOW = 1 << 7,      /* Casts none. */
  DIO_SURFACE_NO_VERTEX_COLORS = 1 << 8,
  DIO_SURFACE_FLAT = 1 << 16, /* Each face is lit by its own normal. */
} DioSurfaceFlags;

typedef enum {
  DIO_MAP_WRAP_REPEAT,
  DIO_MAP_WRAP_CLAMP,
  DIO_MAP_WRAP_MIRROR,
} DioMapWrap;

/* How an image is read where it is drawn smaller. The others are OpenGL's minifying filters. */
typedef enum {
  DIO_MAP_SHRINK_AUTO,
  DIO_MAP_SHRINK_NEAREST,
  DIO_MAP_SHRINK_LINEAR,
  DIO_MAP_SHRINK_NEAREST_MIPMAP_NEAREST,
  DIO_MAP_SHRINK_LINEAR_MIPMAP_NEAREST,
  DIO_MAP_SHRINK_NEAREST_MIPMAP_LINEAR,
  DIO_MAP_SHRINK_LINEAR_MIPMAP_LINEAR,
} DioMapShrink;

/* How one map is read. The surface's flags apply as well. */
typedef struct {
  gint32 uv_set; /* 0 for DioVertex.uv, which also stands in for a missing stream "UV1" to "UV4". */
  gint32 wrap[2]; /* A DioMapWrap across, and one up. */
  gboolean nearest;
  gint32 shrink; /* A DioMapShrink. */
} DioMapSampling;

/* What few surfaces need. */
typedef struct {
  const DioImage *occlusion; /* Its red shuts out ambient light. Borrowed, or NULL. */
  float occlusion_strength;
  float cutoff; /* Takes the place of the half in DIO_BLEND_CUTOUT. */
  DioMapSampling samplings[DIO_N_MAPS], occlusion_sampling;
  guint32 reserved[5];
} DioSurfaceDetails;

typedef struct DioShading DioShading;

/* Surfaces that differ only in `color` are drawn together. The maps are borrowed, or NULL. */
typedef struct {
  const DioImage *maps[DIO_N_MAPS];
  float color[4];
  float emission[3], emission_strength;
  float metallic, roughness;
  float normal_strength;
  float tiling[2];  /* Multiplies texture coordinates. */
  float line_width; /* Of lines and points, in pixels. */
  DioBlend blend;
  DioSurfaceFlags flags;
  const DioShading *shading;        /* A shader that draws it in place of all the above, or NULL. */
  const DioSurfaceDetails *details; /* Borrowed, or NULL. */
} DioSurface;

#define DIO_SURFACE_DEFAULT                                                                        \
  ((DioSurface){ .color = { 1, 1, 1, 1 },                                                          \
                 .roughness = 0.6F,                                                                \
                 .normal_strength = 1,                                                             \
                 .tiling = { 1, 1 },                                                               \
                 .line_width = 1 })

/* The state of every type that derives from dio::BaseMaterial begins with a DioSurface. NULL for
 * anything but an initialized material. Borrowed until the scene next changes. */
const DioSurface *dio_instance_get_surface (const DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
