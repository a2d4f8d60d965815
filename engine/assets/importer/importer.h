/* The parts of diorama-import. A reader, glTF's or assimp's, turns a file into a DioSource, which
 * is then sent. On bad input they end the process, through dio_output_fail (). Its end also frees
 * the source. */
#pragma once

#include "assets/importer/output.h"

#include <cglm/cglm.h>

/* How much of the progress reading takes. */
#define DIO_PARSED 0.5

/* In the arrays of a source's material, occlusion follows the DioModelMaps. */
#define DIO_SOURCE_OCCLUSION DIO_MODEL_N_MAPS
#define DIO_SOURCE_N_MAPS (DIO_MODEL_N_MAPS + 1)
#define DIO_SOURCE_N_UV_SETS 8

/* It has one of `contents`, `pixels` and `path`, unless it is damaged. */
typedef struct {
  const char *name;
  GBytes *contents;
  DioImage *pixels;
  const char *path;
  gboolean is_sent;
  guint32 index;
} DioSourceImage;

/* One of a mesh's sets of texture coordinates, and the rows of their transform. V is up. */
typedef struct {
  guint set;
  float matrix[2][3];
} DioSourceUvs;

#define DIO_SOURCE_UVS(set) ((DioSourceUvs){ set, { { 1, 0, 0 }, { 0, 1, 0 } } })

typedef struct {
  DioSourceImage *image; /* Or NULL. */
  DioSourceUvs uvs;
  DioModelSampling sampling;
} DioSourceMap;

typedef struct {
  const char *name;
  DioModelSurface surface;
  DioModelDetails details;
  DioSourceMap maps[DIO_SOURCE_N_MAPS];
  DioSourceUvs vertex_uvs; /* What goes into DioVertex.uv. */
  /* Scenes hold the names of embedded images, and of two with one name the later gets a number. So
   * these, which the file gives as the DioModelMaps, are named before all others. */
  DioSourceImage *named_first[DIO_MODEL_N_MAPS];
  gboolean is_sent;
  guint32 index;
} DioSourceMaterial;

/* Vertices, with one material. */
typedef struct {
  const char *name;
  DioVertex *vertices;
  guint n_vertices;
  double origin[3]; /* The positions are measured from here. */
  GArray *streams;  /* Of DioStream, ended by zeros. */
  GArray *indices[DIO_PRIMITIVE_POINTS + 1];
  DioSourceMaterial *material; /* Or NULL. */
  guint joints_needed;         /* 1 more than its highest joint, or 0. */
  GArray *parts;               /* Their indices, once they are sent. */
} DioSourceMesh;

typedef struct {
  const char *name;
  GPtrArray *joints;     /* Of DioSourceNode. */
  GArray *inverse_binds; /* 16 floats for each. */
  GArray *users;         /* The nodes that have been sent with it. */
} DioSourceSkin;

typedef struct {
  const char *name;
  /* Its matrix, in two parts. Where the file gives a pose, clips change parts of just that one. */
  float axes[3][3];
  double translation[3];
  const DioPose *pose;
  GPtrArray *children, *meshes;
  DioSourceSkin *skin;
  DioModelMorphs morphs;
  const DioModelCamera *camera;
  const DioModelLight *light;
  gboolean is_animated, is_joint;
  double center[3];        /* What is taken off the coordinates of its meshes and children. */
  double parent_center[3]; /* And what has been taken off its own. */
  /* Once it is sent: */
  guint32 index;
  float rest[4][4]; /* The shear that its pose leaves over. */
} DioSourceNode;

typedef struct {
  DioSourceNode *node;
  DioModelChannel keys;
} DioSourceChannel;

typedef struct {
  const char *name;
  GArray *channels;
} DioSourceClip;

typedef struct {
  const char *path;
  gboolean meshes_only; /* With the numbers that the file gives them. */
  DioSourceNode *root;  /* Above the nodes of the file, in meters with Y up. */
  GPtrArray *meshes, *skins, *clips;
} DioSource;

/* The readers. The first returns FALSE for version 1, which it leaves to the second. */
gboolean dio_read_gltf (DioSource *source);
void dio_read_with_assimp (DioSource *source);

/* Each sends a whole model. */
void dio_send_scene (DioSource *source);
void dio_send_stored_meshes (DioSource *source, const DioModelOptions *options);
void dio_send_nap_mesh (const char *path);

/* main.c */
gboolean dio_has_extension (const char *path, const char *extension);

/* meshes.c */
DioSourceMesh *dio_source_mesh_new (const char *name, guint64 n_vertices);
/* Takes the name and the values. */
void dio_source_mesh_add_stream (DioSourceMesh *mesh, char *name, guint length, float *values);
void dio_source_mesh_add_face (DioSourceMesh *mesh, const guint32 *corners, guint n_corners);
/* Gives it the coordinates that its material reads. Each set is NULL, or two floats a vertex. */
void dio_source_mesh_set_uvs (DioSourceMesh *mesh, float *const sets[DIO_SOURCE_N_UV_SETS]);
/* Takes the offsets, three floats a vertex. `what` is "Position" or "Normal". */
void dio_source_mesh_add_morph (DioSourceMesh *mesh, guint target, const char *what,
                                float *offsets);

typedef struct {
  float joint, weight;
} DioInfluence;

/* Checks and sorts them, `length` for each vertex. One without any weight follows its first joint.
 */
void dio_source_mesh_set_influences (DioSourceMesh *mesh, DioInfluence *influences, guint length);
void dio_source_mesh_transform (DioSourceMesh *mesh, mat4 matrix);
/* It shares nothing that a transform changes. */
DioSourceMesh *dio_source_mesh_copy (const DioSourceMesh *mesh);
void dio_source_mesh_free (DioSourceMesh *mesh);
/* To unit length, or else zero. */
void dio_normalize (float vector[3]);

static inline float dio_finite_or_zero (float number) {
  return isfinite (number) ? number : 0;
}

static inline guint dio_count_corners (DioPrimitive primitive) {
  return 3 - primitive;
}

/* parts.c. Sends the faces of one kind, without those that have a position that is not finite, and
 * returns DIO_MODEL_NONE if there are none. Triangles get the normals that they lack, unless the
 * angle is negative. */
guint32 dio_send_part (const DioSourceMesh *mesh, const char *name, DioPrimitive primitive,
                       float smoothing_degrees);

/* materials.c */
DioSourceMaterial *dio_source_material_new (const char *name);
gboolean dio_source_uvs_equal (const DioSourceUvs *one, const DioSourceUvs *other);
/* Which coordinates each of DioVertex.uv and the streams "UV1" to "UV4" hold; NULL where any may.
 */
void dio_source_material_assign_uvs (DioSourceMaterial *material,
                                     const DioSourceUvs *slots[DIO_MAX_MODEL_UV_SETS]);
/* `reference` is a path as a model has written it, which is also tried as a URI. */
DioSourceImage *dio_source_image_new_for_file (const DioSource *source, const char *reference);
/* Borrowed. NULL where it is missing or damaged. */
const DioImage *dio_source_image_get_pixels (DioSourceImage *image);
guint32 dio_send_image (DioSourceImage *image);
/* Sends it, with its textures, the first time. Takes NULL. */
guint32 dio_send_material (DioSourceMaterial *material);
float dio_encode_srgb (float linear);
/* What follows the last slash of either kind. */
const char *dio_get_file_name (const char *path);

/* nodes.c */
DioSourceNode *dio_source_node_new (const char *name);
void dio_source_node_set_matrix (DioSourceNode *node, mat4 matrix);
/* Fails past the limits. A reader calls it for each node that it adds. */
void dio_count_node (guint depth);
gboolean dio_is_identity (mat4 matrix);

/* motion.c */
DioSourceSkin *dio_source_add_skin (DioSource *source, const char *name);
void dio_source_skin_add_joint (DioSourceSkin *skin, DioSourceNode *joint,
                                const float inverse_bind[16]);
DioSourceClip *dio_source_add_clip (DioSource *source, const char *name);
/* Checks the keys, and takes their times and values. */
void dio_source_clip_add_channel (DioSourceClip *clip, DioSourceNode *node,
                                  const DioModelChannel *keys);
G_NORETURN void dio_source_clip_reject_times (const DioSourceClip *clip, const DioSourceNode *node);
G_NORETURN void dio_source_clip_reject_values (const DioSourceClip *clip,
                                               const DioSourceNode *node);
/* Says that a channel of it changes something that the model lacks. */
void dio_source_clip_leave_out (const DioSourceClip *clip);
/* How many of a mesh's targets are read: all or none. */
guint dio_limit_morphs (guint n_targets);
/* After the nodes. */
void dio_send_skins_and_clips (const DioSource *source);

/* far.c */
typedef struct {
  double min[3], max[3];
} DioExtent;

#define DIO_EXTENT_EMPTY                                                                           \
  ((DioExtent){ { INFINITY, INFINITY, INFINITY }, { -INFINITY, -INFINITY, -INFINITY } })

void dio_extent_add (DioExtent *extent, const double point[3]);
/* Whether floats are too coarse for something of this size in this place. If so, it gives the
 * middle, in whole units. */
gboolean dio_extent_is_far (const DioExtent *extent, double center[3]);
/* Gives each node whose contents lie far from it a `center`, and moves the node there. */
void dio_center_far_nodes (DioSourceNode *root);
