/* A model file as it was read: in meters, with Y up. It never changes once it is made. */
#pragma once

#include "../assets/image.h"
#include "../assets/mesh.h"
#include "../scene/transform.h"

#include <gio/gio.h>

DIO_BEGIN_PUBLIC

#define DIO_MAX_MODEL_NODES 20000U
#define DIO_MAX_MODEL_DEPTH 256U
#define DIO_MAX_MODEL_MORPHS 256U /* Of one node. */
#define DIO_MAX_MODEL_UV_SETS 5U

/* As an index: no such item. */
#define DIO_MODEL_NONE G_MAXUINT32

typedef struct {
  const char *name;      /* Unique among the model's textures. */
  const DioImage *image; /* Of an embedded texture, unless it is damaged; otherwise NULL. */
  const char *path;      /* Absolute, of a texture in a file of its own, which may be missing. */
  gpointer reserved[2];
} DioModelTexture;

typedef enum {
  DIO_MODEL_MAP_COLOR,
  DIO_MODEL_MAP_NORMAL,
  DIO_MODEL_MAP_METALLIC_ROUGHNESS, /* Roughness in green, metalness in blue. */
  DIO_MODEL_MAP_EMISSION,
  DIO_MODEL_N_MAPS,
} DioModelMap;

typedef enum {
  DIO_MODEL_ALPHA_BLEND,
  DIO_MODEL_ALPHA_IGNORE,
  DIO_MODEL_ALPHA_CUTOUT,
} DioModelAlpha;

/* Colors are sRGB, and every number is from 0 to 1. */
typedef struct {
  float color[3], emission[3];
  float opacity, metallic, roughness;
  gboolean unlit, two_sided;
  gboolean nearest; /* Its textures are pixel art. */
  DioModelAlpha alpha;
  guint32 maps[DIO_MODEL_N_MAPS]; /* Indices of textures, or DIO_MODEL_NONE. */
  guint32 reserved[4];
} DioModelSurface;

typedef enum {
  DIO_MODEL_WRAP_REPEAT,
  DIO_MODEL_WRAP_CLAMP,
  DIO_MODEL_WRAP_MIRROR,
} DioModelWrap;

/* How an image is read where it is drawn smaller. The others are OpenGL's minifying filters. */
typedef enum {
  DIO_MODEL_SHRINK_AUTO,
  DIO_MODEL_SHRINK_NEAREST,
  DIO_MODEL_SHRINK_LINEAR,
  DIO_MODEL_SHRINK_NEAREST_MIPMAP_NEAREST,
  DIO_MODEL_SHRINK_LINEAR_MIPMAP_NEAREST,
  DIO_MODEL_SHRINK_NEAREST_MIPMAP_LINEAR,
  DIO_MODEL_SHRINK_LINEAR_MIPMAP_LINEAR,
} DioModelShrink;

/* How one map is read. A texture's transform is already a part of the coordinates. */
typedef struct {
  guint32 uv_set;       /* 0 for DioVertex.uv, or the number of a stream such as "UV1". */
  DioModelWrap wrap[2]; /* Across and up. */
  gboolean nearest;
  DioModelShrink shrink;
} DioModelSampling;

typedef struct {
  float emission_strength, normal_strength;
  float cutoff;             /* With DIO_MODEL_ALPHA_CUTOUT, a lower alpha leaves a hole. */
  float occlusion_strength; /* From 0 to 1. */
  guint32 occlusion;        /* A texture whose red shuts out ambient light, or DIO_MODEL_NONE. */
  DioModelSampling samplings[DIO_MODEL_N_MAPS], occlusion_sampling;
  gboolean flat; /* Each face is lit by its own normal. */
} DioModelDetails;

typedef struct {
  const char *name;
  DioModelSurface surface;
  const DioModelDetails *details; /* Never NULL. */
  gpointer reserved[1];
} DioModelMaterial;

/* One mesh with one material. The mesh may have these streams:
 *
 * - "UV1" to "UV4", "Color1" and on, and "Tangent", whose fourth number is 1 or -1.
 * - "Joints0" and "Weights0", then "Joints1" and "Weights1" and on, of four numbers each. A joint
 * is a whole number below `n_joints` of the skin of each node that shows the part. A vertex's
 * weights are not negative and add up to 1, and the heaviest comes first.
 * - "Morph0Position" and "Morph0Normal" and on: what a morph target adds to a vertex at a weight of
 *   1. One that is left out adds nothing. */
typedef struct {
  const char *name; /* Unique among the model's parts. */
  const DioMesh *mesh;
  guint32 material; /* Or DIO_MODEL_NONE. */
  gpointer reserved[2];
} DioModelPart;

/* A joint moves a vertex to: the joint's world matrix × its inverse bind matrix × the vertex. The
 * pose of the node that shows the mesh plays no part. That holds without any clip too, so a skinned
 * mesh is in its place only when it is drawn through its skin. */
typedef struct {
  const char *name;
  const guint32 *joints;      /* Nodes, which may come before or after the one that has the skin. */
  const float *inverse_binds; /* 16 numbers for each joint, column by column. */
  guint n_joints;             /* At least 1. */
} DioModelSkin;

/* The morph targets that all parts of a node share. They apply before the skin. */
typedef struct {
  const char *const *names; /* Unique, not empty, and ended by NULL. */
  const float *weights;     /* While no clip sets them. */
  guint n_targets;          /* From 1 to DIO_MAX_MODEL_MORPHS. */
} DioModelMorphs;

typedef struct {
  const char *name;
  guint32 parent; /* An earlier node. The first node is the root, and has DIO_MODEL_NONE. */
  DioPose pose;
  const guint32 *parts;
  guint n_parts;
  const DioModelSkin *skin;     /* One of the model's, or NULL. All its parts then have joints. */
  const DioModelMorphs *morphs; /* Or NULL. */
} DioModelNode;

typedef enum {
  DIO_MODEL_TRANSLATION,
  DIO_MODEL_ROTATION, /* A quaternion as in a DioPose, of unit length unless it is a tangent. */
  DIO_MODEL_SCALE,
  DIO_MODEL_WEIGHTS, /* One for each of the node's morph targets. */
} DioModelTarget;

/* As glTF defines them. Linear rotations take the shorter arc. */
typedef enum {
  DIO_MODEL_STEP,
  DIO_MODEL_LINEAR,
  DIO_MODEL_CUBIC, /* A key has three values: the tangent before it, itself, and the tangent after.
                    */
} DioModelInterpolation;

/* The keys of one value of one node. Before the first and after the last, that key holds. */
typedef struct {
  guint32 node; /* Never the root. */
  DioModelTarget target;
  DioModelInterpolation interpolation;
  guint n_keys;        /* At least 1. */
  guint width;         /* The numbers in one value: 3, 4, or the number of morph targets. */
  const float *times;  /* In seconds: not negative, and each later than the one before. */
  const float *values; /* Key by key. They replace that part of the node's pose. */
} DioModelChannel;

typedef struct {
  const char *name;                /* Unique among the model's clips, and not empty. */
  float duration;                  /* The time of its last key, which may be 0. */
  const DioModelChannel *channels; /* No two have the same node and target. */
  guint n_channels;
} DioModelClip;

/* It looks along its node's −Z, with Y up. */
typedef struct {
  guint32 node;
  gboolean orthographic;
  float field_of_view; /* From the bottom of the picture to its top, in degrees. */
  float half_size[2];  /* Half the width and the height that an orthographic one sees. */
  float near, far;     /* `far` is 0 where the file sets no limit. */
} DioModelCamera;

typedef enum {
  DIO_MODEL_LIGHT_DIRECTIONAL,
  DIO_MODEL_LIGHT_POINT,
  DIO_MODEL_LIGHT_SPOT,
} DioModelLightKind;

/* It shines along its node's −Z. */
typedef struct {
  guint32 node;
  DioModelLightKind kind;
  float color[3];  /* sRGB. */
  float intensity; /* Lux if it is directional, and otherwise candela. */
  float range;     /* Where it has faded out, or 0 for no limit. */
  /* A spot fades between these two angles from its axis, in degrees. */
  float inner_angle, outer_angle;
} DioModelLight;

/* Read its members freely. Every index is in range, every number finite, every name UTF-8. Only the
 * engine makes these, so members may be added at the end. */
typedef struct {
  const char *path; /* Absolute. */
  const DioModelNode *nodes;
  const DioModelPart *parts;
  const DioModelMaterial *materials;
  const DioModelTexture *textures;
  guint n_nodes, n_parts, n_materials, n_textures;
  const DioModelSkin *skins;
  const DioModelClip *clips;
  const DioModelCamera *cameras;
  const DioModelLight *lights;
  /* What the file holds and Diorama does not show, each as a translated sentence. */
  const char *const *omissions;
  guint n_skins, n_clips, n_cameras, n_lights, n_omissions;
} DioModel;

typedef enum {
  DIO_MODEL_FORM_SCENE,  /* Nodes, materials and textures, in meters with Y up. */
  DIO_MODEL_FORM_PARTS,  /* Only the meshes, with the numbers that the file gives them. */
  DIO_MODEL_FORM_MERGED, /* The triangles of those as one part. */
} DioModelForm;

typedef struct {
  DioModelForm form;
  /* For the last two forms; a scene always has normals. The angle is in degrees. */
  gboolean generate_normals;
  float smoothing_angle;
  guint32 reserved[4];
} DioModelOptions;

/* Runs on the thread that loads. `fraction` rises from 0 to 1. */
typedef void (*DioProgressFunc) (double fraction, gpointer user_data);

/* Reads a model in a child process, with limits on time and memory, unless it was read lately and
 * has not changed. It blocks, and may be called on any thread. `options`, `progress` and
 * `cancellable` may be NULL. An error is a whole sentence that names the file, or
 * G_IO_ERROR_CANCELLED. The caller owns the model. */
DioModel *dio_model_load (const char *path, const DioModelOptions *options,
                          DioProgressFunc progress, gpointer user_data, GCancellable *cancellable,
                          GError **error);
/* Takes another reference. */
DioModel *dio_model_ref (const DioModel *model);
/* Takes NULL. */
void dio_model_unref (const DioModel *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioModel, dio_model_unref)

/* Borrowed; NULL if it has none of that name. */
const DioModelPart *dio_model_find_part (const DioModel *model, const char *name);
const DioModelTexture *dio_model_find_texture (const DioModel *model, const char *name);
const DioModelClip *dio_model_find_clip (const DioModel *model, const char *name);

DIO_END_PUBLIC
