/* The parts that turn what assimp has parsed into a DioSource. */
#pragma once

#include "assets/importer/importer.h"

#include <assimp/scene.h>

/* A node of the source, and the nodes of assimp's that it is made of. Assimp spreads an FBX node's
 * pivots over nodes of its own, which come first. */
typedef struct {
  DioSourceNode *node;
  GPtrArray *links;
  gboolean is_top;
} DioChain;

typedef struct {
  /* The change of unit and axes goes into the vertices and into every node, not onto the root, so
   * that whatever is attached to a node keeps its size and stays upright. */
  mat4 to_metres, from_metres;
  mat4 for_top_nodes; /* What is left of it for those. */
  DioSource *source;
  const struct aiScene *scene;
  gboolean is_fbx, is_collada, is_gltf; /* The last is version 1. */
  double origin[3];                     /* What has been taken off every position. */
  GPtrArray *side_files;                /* The paths of the other files that assimp has read. */
  GHashTable *mtl;                      /* As dio_read_mtl () gives it. */
  GHashTable *materials, *images;       /* From assimp's material, and from a reference. */
  GHashTable *chains;                   /* From the name of each of assimp's nodes. */
  GPtrArray *all_chains;
} DioAssimp;

/* assimp-files.c. Sets `scene`, `origin` and `side_files`. */
void dio_assimp_parse (DioAssimp *self);

/* far-files.c. The file with `origin` taken off each position, or NULL for a format in which that
 * cannot be done. The caller frees it. */
GString *dio_shift_file (const char *path, const double origin[3]);

/* assimp-meshes.c. Fills the source's list, in assimp's order. */
void dio_assimp_read_meshes (DioAssimp *self);
/* After the nodes. */
void dio_assimp_read_skin (DioAssimp *self);
DioModelMorphs dio_assimp_read_morphs (const DioAssimp *self, const struct aiNode *node);

/* assimp-materials.c. NULL for one that assimp made up. */
DioSourceMaterial *dio_assimp_read_material (DioAssimp *self, guint index);

/* assimp-nodes.c */
void dio_assimp_read_matrix (const struct aiMatrix4x4 *rows, mat4 matrix);
/* From the file's unit and axes to ours. */
void dio_assimp_convert (DioAssimp *self, gboolean is_top, mat4 matrix);

/* assimp-clips.c */
void dio_assimp_read_clips (DioAssimp *self);

/* What an older format may hold a map of. The first ones are the maps of a DioSourceMaterial. */
typedef enum {
  DIO_SLOT_OPACITY = DIO_SOURCE_N_MAPS,
  DIO_SLOT_BUMP,
  DIO_SLOT_ROUGHNESS,
  DIO_SLOT_METALLIC,
  DIO_SLOT_SHININESS,
  DIO_N_SLOTS,
} DioSlot;

typedef struct {
  DioSourceMap map;
  float strength;   /* Of bumps. */
  float base, gain; /* A texel counts as base + gain × its value. */
  char channel;     /* One of "rgbm" (the last is alpha), or else what suits the image. */
} DioSlotMap;

#define DIO_SLOT_MAP(set) ((DioSlotMap){ { .uvs = DIO_SOURCE_UVS (set) }, 1, 0, 1 })

/* mtl.c. From the name of each material in these files to its DIO_N_SLOTS maps. */
GHashTable *dio_read_mtl (const DioSource *source, const GPtrArray *paths);

/* older-maps.c. Gives the material its maps, and makes those that it needs from the others. */
void dio_apply_older_maps (DioSourceMaterial *material, const DioSlotMap slots[DIO_N_SLOTS],
                           float shininess);
/* The usual match for a Phong exponent. */
float dio_shininess_to_roughness (float shininess);
