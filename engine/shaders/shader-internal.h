/* A shader is a vertex and a fragment program in NAP's dialect, translated for OpenGL, and what
 * they declare. It never changes once it is made, and needs no GL. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

#define DIO_SHADER_TYPE_NAME "nap::Shader"
#define DIO_MAX_SHADER_LIGHTS 8

typedef enum {
  DIO_STAGE_VERTEX,
  DIO_STAGE_FRAGMENT,
  DIO_N_STAGES,
} DioShaderStage;

typedef enum {
  DIO_SCALAR_FLOAT,
  DIO_SCALAR_INT,
  DIO_SCALAR_UINT, /* Also a bool. */
} DioScalar;

/* A number, a vector of `rows`, or a matrix. */
typedef struct {
  guint8 scalar; /* A DioScalar. */
  guint8 rows, columns;
} DioGlslType;

/* Where a uniform gets its value if no material gives it one. */
typedef enum {
  DIO_FEED_ZERO,
  /* These stand in for what an application would set, and are chosen by the uniform's name. */
  DIO_FEED_ONE, /* For a matrix, the identity. */
  DIO_FEED_POINT_SIZE,
  DIO_FEED_TIME,
  DIO_FEED_EYE,
  DIO_FEED_PICTURE_SIZE,
  /* NAP itself sets the rest, whatever a material says. */
  DIO_FEED_INSTANCE, /* The model's matrices, which arrive as attributes. */
  DIO_FEED_PROJECTION,
  DIO_FEED_VIEW,
  DIO_FEED_CAMERA,
  DIO_FEED_N_LIGHTS,
  DIO_FEED_LIGHT_ORIGIN,
  DIO_FEED_LIGHT_DIRECTION,
  DIO_FEED_LIGHT_COLOR,
  DIO_FEED_LIGHT_INTENSITY,
  DIO_FEED_LIGHT_ATTENUATION,
  DIO_FEED_LIGHT_ANGLE,
  DIO_FEED_LIGHT_FALLOFF,
  DIO_FEED_LIGHT_FLAGS,
  DIO_FEED_SHADOW_FLAGS,
  DIO_FEED_SHADOW_MATRIX,
  DIO_FEED_SHADOW_PLANES,
  DIO_FEED_SHADOW_STRENGTH,
  DIO_FEED_SHADOW_SPREAD,
} DioFeed;

#define DIO_FEED_IS_NAPS(feed) ((feed) >= DIO_FEED_INSTANCE)

typedef struct {
  const char *name;
  guint size;
  guint offset; /* Of its bytes among those of all blocks. */
} DioBlock;

/* A member of a block that is no struct. A block that both stages declare alike is listed once. */
typedef struct {
  guint block;
  const char *path; /* From the block's name, such as "UBO/lamps/2/color". */
  DioGlslType type;
  guint length;         /* Of an array, and otherwise 0. */
  guint offset, stride; /* In bytes: among those of all blocks, and from one item to the next. */
  DioFeed feed;
  guint light; /* The one that its feed is about. */
  guint twin;  /* The next uniform with the same path, or DIO_END. */
} DioUniform;

typedef enum {
  DIO_SAMPLER_MATERIAL,
  DIO_SAMPLER_SHADOW_MAPS, /* NAP sets these two. */
  DIO_SAMPLER_CUBE_SHADOW_MAPS,
} DioSamplerFeed;

typedef struct {
  const char *name;
  gboolean cube, compares;
  guint length; /* Of an array, and otherwise 0. */
  guint first;  /* Among the textures of all samplers. */
  DioSamplerFeed feed;
} DioSamplerSlot;

typedef struct {
  const char *name;
  guint8 scalar, rows;
} DioShaderInput;

typedef struct {
  const char *name;
  guint8 scalar;
  gboolean is_switch;
  guint32 initial; /* Its bits. */
} DioShaderConstant;

typedef struct {
  const char *name; /* In the item's struct; "" where the item is no struct. */
  DioGlslType type;
} DioBufferField;

/* A storage block: one array, which the shader reads from a texture. */
typedef struct {
  const char *name;
  const DioBufferField *fields;
  guint n_fields;
} DioBufferSlot;

/* Read its members freely. */
typedef struct {
  const char *texts[2][DIO_N_STAGES]; /* For GL, and for GLES. */
  const DioBlock *blocks;
  const DioUniform *uniforms;
  const DioSamplerSlot *samplers;
  const DioShaderInput *inputs; /* Each one's index is its location. */
  const DioShaderConstant *constants;
  const DioBufferSlot *buffers;
  guint n_blocks, n_uniforms, n_samplers, n_inputs, n_constants, n_buffers;
  guint size, n_textures; /* Of all blocks, and of all samplers. */
  /* It may draw a mesh elsewhere than its matrices put it, or leave holes in it. */
  gboolean reshapes;
  gboolean is_built_in, takes_lights;
  guint64 serial; /* Never 0 and never reused. */
} DioShader;

/* References may be taken on any thread. Dropping one takes NULL. */
DioShader *dio_shader_ref (const DioShader *shader);
void dio_shader_unref (const DioShader *shader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioShader, dio_shader_unref)

/* One of ours, by the name that its file in glsl/ knows it by, such as "TEXTURE". It lasts for
 * ever. */
const DioShader *dio_shader_get_built_in (const char *name, GError **error);

/* Borrowed, or NULL. */
const DioUniform *dio_shader_find_uniform (const DioShader *shader, const char *path);
/* The type of NAP that gives it a value, such as "nap::UniformVec3Array". NULL if there is none.
 * The caller frees these. */
char *dio_uniform_get_nap_type (const DioUniform *uniform);
char *dio_sampler_slot_get_nap_type (const DioSamplerSlot *slot);
char *dio_buffer_slot_get_nap_type (const DioBufferSlot *slot);
/* As the shader spells it, such as "vec3[4]". The caller frees it. */
char *dio_glsl_type_spell (DioGlslType type, guint length);

/* The state of every type that derives from nap::Shader. */
typedef struct {
  const DioShader *shader; /* Referenced. NULL while it is read, and if it cannot run here. */
} DioShaderState;

/* The `init` and `finish` of those types. */
gboolean dio_shader_resource_init (DioScene *scene, DioInstance self, const void *data,
                                   void *memory, GError **unused);
void dio_shader_resource_finish (DioScene *scene, DioInstance self, void *state);
/* The shader of such a resource, or NULL. Borrowed until the scene next changes. */
const DioShader *dio_instance_get_shader (const DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
