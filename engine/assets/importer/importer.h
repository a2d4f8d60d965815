/* The parts of diorama-import. On bad input they end the process, through dio_output_fail (). */
#pragma once

#include "assets/importer/output.h"

#include <assimp/scene.h>
#include <cglm/cglm.h>

/* A file that assimp has parsed. */
typedef struct {
  const char *path;
  const struct aiScene *scene;
  gboolean is_gltf, is_fbx, is_collada;
  GHashTable *materials, *textures; /* What has been sent, to its index. */
} DioSource;

/* How much of the progress parsing takes. */
#define DIO_PARSED 0.5

/* Never returns NULL. */
const struct aiScene *dio_parse (const char *path, gboolean transform_uvs);

/* Each sends a whole model. */
void dio_send_scene (DioSource *source);
void dio_send_stored_meshes (DioSource *source, const DioModelOptions *options);
void dio_send_nap_mesh (const char *path);

/* Sends it, with its textures, the first time. DIO_MODEL_NONE for one that assimp made up. */
guint32 dio_send_material (DioSource *source, guint index);
float dio_encode_srgb (float linear);

/* Geometry is worked on as a GArray with one DioVertex for each corner of each primitive. These
 * leave out what has a position that is not finite. */
GArray *dio_corners_new (void);
void dio_corners_add (GArray *corners, const DioSource *source, const struct aiMesh *mesh,
                      DioPrimitive primitive);
void dio_corners_transform (GArray *corners, DioPrimitive primitive, mat4 matrix);
/* Gives a normal to each corner of a triangle that has none. */
void dio_corners_add_normals (GArray *corners, float smoothing_degrees);
/* Joins equal corners and sends them as a part. It empties the array. */
guint32 dio_corners_send (GArray *corners, DioPrimitive primitive, const char *name,
                          guint32 material);
/* Its own name, or else its number. The caller frees it. */
char *dio_source_name_mesh (const DioSource *source, guint index);
