/* A shading is a shader with all that a material gives it. Its maker fills it in, and it never
 * changes once another holds it. */
#pragma once

#include "../assets/image.h"
#include "../assets/mesh.h"
#include "../shaders/shader-internal.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_ORIGIN_FEED,    /* Nothing gives it a value, so its feed does. */
  DIO_ORIGIN_PREVIEW, /* The person has chosen a preview value. */
  DIO_ORIGIN_FILE,
} DioValueOrigin;

/* These three have the order of NAP's names. */
typedef enum {
  DIO_NAP_OPAQUE,
  DIO_NAP_ALPHA_BLEND,
  DIO_NAP_ADDITIVE,
} DioNapBlend;

#define DIO_NAP_BLEND_NAMES DIO_NAMES ("Opaque", "AlphaBlend", "Additive")

typedef enum {
  DIO_NAP_DEPTH_OF_BLEND,
  DIO_NAP_DEPTH_READ_WRITE,
  DIO_NAP_DEPTH_READ_ONLY,
  DIO_NAP_DEPTH_WRITE_ONLY,
  DIO_NAP_DEPTH_NONE,
} DioNapDepth;

typedef enum {
  DIO_NAP_REPEAT,
  DIO_NAP_MIRRORED_REPEAT,
  DIO_NAP_CLAMP_TO_EDGE,
  DIO_NAP_CLAMP_TO_BORDER,
} DioNapWrap;

/* It has no padding, and compares as bytes. */
typedef struct {
  guint8 min_nearest, max_nearest, mip_nearest, mipmaps;
  guint8 wrap[2];    /* A DioNapWrap across, and one up. */
  guint8 anisotropy; /* The most samples. */
  guint8 compare;    /* Its distance from GL_NEVER. */
  float border[2];   /* A grey, and an alpha. */
  float min_lod, max_lod, lod_bias;
} DioSampling;

#define DIO_SAMPLING_DEFAULT                                                                       \
  ((DioSampling){ .wrap = { DIO_NAP_CLAMP_TO_EDGE, DIO_NAP_CLAMP_TO_EDGE },                        \
                  .anisotropy = 1,                                                                 \
                  .compare = 3,                                                                    \
                  .max_lod = 1000 })

typedef struct {
  const DioImage *image; /* Referenced. NULL reads as transparent black. */
  DioSampling sampling;
} DioBoundTexture;

/* The numbers of one field of a buffer's items: each lies at random between the two bounds. */
typedef struct {
  const char *name; /* Interned; "" is for items that are no structs. */
  double low[16], high[16];
} DioFill;

/* What NAP would fill a buffer with. It is reference counted, and the same for the same file. */
typedef struct {
  guint count;
  guint64 seed;
  guint64 hash; /* Of all that its contents depend on. */
  guint n_fills;
  DioFill fills[];
} DioBuffer;

typedef struct DioShading DioShading;
/* Every mesh has the first four, and the next two are worked out where it lacks them. */
#define DIO_USUAL_STREAMS DIO_NAMES ("Position", "Color0", "Normal", "UV0", "Tangent", "Bitangent")

struct DioShading {
  const DioShader *shader; /* Referenced. */
  /* One of each for what the shader declares. */
  guint8 *values;  /* The bytes of all blocks. */
  guint8 *origins; /* A DioValueOrigin for each uniform. */
  DioBoundTexture *textures;
  guint32 *constants;
  const DioBuffer **buffers; /* Referenced, or NULL. */
  const char **streams;      /* Interned: the mesh's stream for each input, or NULL. */

  DioNapBlend blend;
  DioNapDepth depth;
  float clip[4];        /* Left, top, right and bottom in pixels; none if that is empty. */
  gboolean reshapes;    /* As in the shader, or because of what its inputs are. */
  gboolean is_backdrop; /* It lies behind everything, and cannot be picked. */
};

/* With the values and streams that an empty material would give. The caller owns these three. */
DioShading *dio_shading_new (const DioShader *shader);
/* With a built-in shader whose first sampler reads `image`. NULL if that shader cannot be had. */
DioShading *dio_shading_new_for_image (const char *built_in, const DioImage *image);
DioShading *dio_shading_copy (const DioShading *shading);
/* References may be taken on any thread. These take NULL. */
DioShading *dio_shading_ref (const DioShading *shading);
void dio_shading_unref (const DioShading *shading);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioShading, dio_shading_unref)

/* Sets one item of a uniform and its twins. `numbers` are its rows, column by column. */
void dio_shading_set (DioShading *shading, const DioUniform *uniform, guint item,
                      const double *numbers, DioValueOrigin origin);
/* The same for the first item of a uniform that the shader need not have. */
void dio_shading_set_named (DioShading *shading, const char *path, const double numbers[4]);
void dio_shading_get (const DioShading *shading, const DioUniform *uniform, guint item,
                      double numbers[16]);
/* `index` is among the textures of all samplers. */
void dio_shading_set_texture (DioShading *shading, guint index, const DioImage *image,
                              DioSampling sampling);
/* Writes one item into the bytes of all blocks. */
void dio_uniform_write (const DioUniform *uniform, guint item, const double *numbers,
                        guint8 *values);
gboolean dio_shading_tests_depth (const DioShading *shading);
gboolean dio_shading_writes_depth (const DioShading *shading);

/* The numbers of a number, a vector, a matrix, a color or a flat array as NAP's files spell them,
 * a matrix column by column. Those that it does not have stay. */
void dio_value_get_numbers (const DioValue *value, double numbers[16]);
/* The index among `names` of the string that is that member, or else `usual`. */
guint dio_value_find_choice (const DioValue *value, const char *key, const char *const *names,
                             guint usual);
/* The state of a nap::Texture of any form, or NULL. Borrowed until the scene next changes. */
const DioImageState *dio_instance_get_texture (const DioScene *scene, DioInstance instance);
/* A mesh whose vertices all lie at the origin, for a shader that places them by their numbers. NULL
 * past the limits. The caller owns it. */
DioMesh *dio_mesh_new_blank (guint n_vertices, DioPrimitive primitive);
/* The resource that an ID in an instance's value names, or { 0 }. `id` may be NULL. */
DioInstance dio_scene_find_resource_by_id (const DioScene *scene, const char *id);

DIO_END_PUBLIC
