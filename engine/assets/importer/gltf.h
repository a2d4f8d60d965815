/* The glTF reader's own parts. It follows the specification itself, since assimp misreads integer
 * attributes, colors, samplers and cubic keys. */
#pragma once

#include "assets/importer/importer.h"

#include <cJSON.h>

/* The lists whose items other items name by their index. */
typedef enum {
  DIO_GLTF_ACCESSORS,
  DIO_GLTF_BUFFERS,
  DIO_GLTF_VIEWS,
  DIO_GLTF_CAMERAS,
  DIO_GLTF_IMAGES,
  DIO_GLTF_MATERIALS,
  DIO_GLTF_MESHES,
  DIO_GLTF_NODES,
  DIO_GLTF_SAMPLERS,
  DIO_GLTF_SCENES,
  DIO_GLTF_SKINS,
  DIO_GLTF_TEXTURES,
  DIO_GLTF_LIGHTS,
  DIO_GLTF_N_LISTS,
} DioGltfList;

typedef struct {
  DioSource *source;
  const cJSON *root;
  GBytes *binary; /* The second chunk of a GLB, or NULL. */
  GPtrArray *lists[DIO_GLTF_N_LISTS];
  /* From an item to what has been made of it. A material has a second form for faces without
   * normals, and an embedded image a number. */
  GHashTable *made, *flat_materials, *image_numbers;
} DioGltf;

/* gltf-json.c. An object may be NULL, and then has no members. These fail for a member of another
 * kind, and give NULL or `usual` for one that is absent. */
gboolean dio_gltf_parse (DioGltf *gltf, const char *text, gsize length);
/* Says where in the file: at the member of that name, or with NULL at the item itself. */
G_NORETURN void dio_gltf_fail (const cJSON *item, const char *name, const char *reason);
G_NORETURN void dio_gltf_reject (const cJSON *item, const char *name);
const cJSON *dio_gltf_get (const cJSON *object, const char *name);
const cJSON *dio_gltf_get_object (const cJSON *object, const char *name);
const cJSON *dio_gltf_get_array (const cJSON *object, const char *name);
const cJSON *dio_gltf_get_extension (const cJSON *object, const char *name);
const char *dio_gltf_get_text (const cJSON *object, const char *name, const char *usual);
gboolean dio_gltf_get_flag (const cJSON *object, const char *name);
/* A float can hold these. */
double dio_gltf_get_number (const cJSON *object, const char *name, double usual);
gboolean dio_gltf_get_doubles (const cJSON *object, const char *name, double *numbers,
                               guint length);
gboolean dio_gltf_get_floats (const cJSON *object, const char *name, float *numbers, guint length);
/* A whole number that is not negative. */
#define DIO_GLTF_REQUIRED (-1)
guint32 dio_gltf_get_count (const cJSON *object, const char *name, gint64 usual);
/* The place of the member's text in a list that ends with NULL. */
guint dio_gltf_get_choice (const cJSON *object, const char *name, const char *const *choices,
                           gint64 usual);
/* The items of an array, all of which are objects. The caller frees the list. */
GPtrArray *dio_gltf_list (const cJSON *object, const char *name);
/* The item of `list` that an index names: NULL for none, or else a failure. */
const cJSON *dio_gltf_pick (const GPtrArray *list, const cJSON *index);
const cJSON *dio_gltf_follow (const DioGltf *gltf, const cJSON *object, const char *name,
                              DioGltfList list);
const cJSON *dio_gltf_require (const DioGltf *gltf, const cJSON *object, const char *name,
                               DioGltfList list);

/* gltf-buffers.c. FALSE for version 1, as from dio_gltf_parse (). */
gboolean dio_gltf_open (DioGltf *gltf);
/* NULL where the item's "uri" is not a data URI. The caller owns them. */
GBytes *dio_gltf_decode_uri (const cJSON *item);
/* The caller owns them. */
GBytes *dio_gltf_read_view (DioGltf *gltf, const cJSON *view);

/* gltf-accessors.c */
typedef struct {
  guint count, width;
  float *values;
} DioGltfNumbers;

typedef struct DioDracoMesh DioDracoMesh;

/* An accessor with from `least` to `most` numbers in each element. The caller frees the values. */
DioGltfNumbers dio_gltf_read_numbers (DioGltf *gltf, const cJSON *accessor, guint least,
                                      guint most);
/* The same, with the data of the attribute of a compressed mesh that `id` names. */
DioGltfNumbers dio_gltf_read_compressed (const DioDracoMesh *mesh, const cJSON *id,
                                         const cJSON *accessor, guint least, guint most);
/* The caller frees them. */
guint32 *dio_gltf_read_indices (DioGltf *gltf, const cJSON *accessor, guint *count);

/* gltf-materials.c. `material` may be NULL, and so may the result. */
DioSourceMaterial *dio_gltf_read_material (DioGltf *gltf, const cJSON *material, gboolean flat);
/* Numbers the embedded images of a mesh's materials. */
void dio_gltf_number_images (DioGltf *gltf, const cJSON *mesh);

/* gltf-meshes.c. Gives a node its meshes and morph targets. */
void dio_gltf_read_mesh (DioGltf *gltf, const cJSON *item, DioSourceNode *node);

/* gltf-clips.c. After the nodes. */
void dio_gltf_read_clips (DioGltf *gltf);
