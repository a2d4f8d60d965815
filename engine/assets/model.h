/* A model file as it was read: in meters, with Y up. It never changes once it is made. */
#pragma once

#include "../assets/image.h"
#include "../assets/mesh.h"
#include "../scene/transform.h"

#include <gio/gio.h>

DIO_BEGIN_PUBLIC

#define DIO_MAX_MODEL_NODES 20000U
#define DIO_MAX_MODEL_DEPTH 256U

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

typedef struct {
  const char *name;
  DioModelSurface surface;
  gpointer reserved[2];
} DioModelMaterial;

/* One mesh with one material. */
typedef struct {
  const char *name; /* Unique among the model's parts. */
  const DioMesh *mesh;
  guint32 material; /* Or DIO_MODEL_NONE. */
  gpointer reserved[2];
} DioModelPart;

typedef struct {
  const char *name;
  guint32 parent; /* An earlier node. The first node is the root, and has DIO_MODEL_NONE. */
  DioPose pose;
  const guint32 *parts;
  guint n_parts;
  gpointer reserved[2];
} DioModelNode;

/* Read its members freely. Every index is in range, every number finite, every name UTF-8. Only the
 * engine makes these, so members may be added at the end. */
typedef struct {
  const char *path; /* Absolute. */
  const DioModelNode *nodes;
  const DioModelPart *parts;
  const DioModelMaterial *materials;
  const DioModelTexture *textures;
  guint n_nodes, n_parts, n_materials, n_textures;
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

DIO_END_PUBLIC
