/* Assimp's tree, in metres with Y up. */
#include "assets/importer/assimp.h"
#include "types/idioms-internal.h"

#define FBX_PIVOT_MARK "_$AssimpFbx$_"

void dio_assimp_read_matrix (const struct aiMatrix4x4 *rows, mat4 matrix) {
  memcpy (matrix, rows, sizeof (mat4));
  glm_mat4_transpose (matrix);
}

static gboolean is_finite (mat4 matrix) {
  return dio_are_finite ((const float *) matrix, 16);
}

static double get_metadata (const struct aiScene *scene, const char *key, double usual) {
  const struct aiMetadata *metadata = scene->mMetaData;
  for (guint i = 0; metadata != NULL && i < metadata->mNumProperties; i++) {
    const struct aiMetadataEntry *entry = &metadata->mValues[i];
    if (!g_str_equal (metadata->mKeys[i].data, key))
      continue;
    if (entry->mType == AI_INT32)
      return *(const gint32 *) entry->mData;
    if (entry->mType == AI_FLOAT)
      return *(const float *) entry->mData;
    if (entry->mType == AI_DOUBLE)
      return *(const double *) entry->mData;
  }
  return usual;
}

static void read_fbx_space (const struct aiScene *scene, mat4 space) {
  static const char *const keys[3][2] = { { "CoordAxis", "CoordAxisSign" },
                                          { "UpAxis", "UpAxisSign" },
                                          { "FrontAxis", "FrontAxisSign" } };
  const float metres = get_metadata (scene, "UnitScaleFactor", 1) / 100;
  glm_mat4_zero (space);
  space[3][3] = 1;
  for (guint axis = 0; axis < 3; axis++) {
    const double from = get_metadata (scene, keys[axis][0], axis);
    space[from >= 0 && from <= 2 ? (guint) from : axis][axis] =
        get_metadata (scene, keys[axis][1], 1) < 0 ? -metres : metres;
  }
}

/* From the file's space to ours. Assimp puts COLLADA's on the root; whether it does so for FBX
 * depends on its version. The other formats are in ours, or do not say. */
static void read_space (const DioAssimp *self, mat4 space) {
  glm_mat4_identity (space);
  if (self->is_fbx)
    read_fbx_space (self->scene, space);
  else if (self->is_collada)
    dio_assimp_read_matrix (&self->scene->mRootNode->mTransformation, space);
  mat4 inverse;
  glm_mat4_inv (space, inverse);
  if (!is_finite (space) || !is_finite (inverse))
    glm_mat4_identity (space);
}

/* Blender writes meshes in metres into an FBX file in centimetres, and scales each top node by
 * 100. There the unit is better cancelled against that scale. */
static gboolean top_nodes_undo_unit (const struct aiNode *root, float unit) {
  for (guint i = 0; i < root->mNumChildren; i++) {
    mat4 matrix;
    dio_assimp_read_matrix (&root->mChildren[i]->mTransformation, matrix);
    if (fabsf (glm_vec3_norm (matrix[0]) * unit - 1) < 1e-4F)
      return TRUE;
  }
  return FALSE;
}

static void choose_space (DioAssimp *self) {
  mat4 space;
  read_space (self, space);
  glm_mat4_copy (space, self->to_metres);
  const float unit = glm_vec3_norm (space[0]);
  if (top_nodes_undo_unit (self->scene->mRootNode, unit))
    glm_scale_uni (self->to_metres, 1 / unit);
  glm_mat4_inv (self->to_metres, self->from_metres);
  glm_mat4_mul (space, self->from_metres, self->for_top_nodes);
}

void dio_assimp_convert (DioAssimp *self, gboolean is_top, mat4 matrix) {
  glm_mat4_mul (matrix, self->from_metres, matrix);
  glm_mat4_mul (self->to_metres, matrix, matrix);
  if (is_top)
    glm_mat4_mul (self->for_top_nodes, matrix, matrix);
}

/* "" for a name that assimp made up. */
static const char *get_name (const struct aiNode *node) {
  static const char *const made_up[] = { "nodes[", "defaultobject", "<", "$ColladaAutoName" };
  for (gsize i = 0; i < G_N_ELEMENTS (made_up); i++)
    if (g_str_has_prefix (node->mName.data, made_up[i]))
      return "";
  return node->mName.data;
}

static gboolean is_pivot (const struct aiNode *node) {
  return node->mNumMeshes == 0 && strstr (node->mName.data, FBX_PIVOT_MARK) != NULL;
}

static void add_meshes (const DioAssimp *self, const struct aiNode *from, DioSourceNode *node) {
  for (guint i = 0; i < from->mNumMeshes; i++) {
    if (from->mMeshes[i] >= self->scene->mNumMeshes)
      dio_output_fail (_ ("A node names a mesh that the file does not have."));
    g_ptr_array_add (node->meshes, self->source->meshes->pdata[from->mMeshes[i]]);
  }
  node->morphs = dio_assimp_read_morphs (self, from);
}

static DioSourceNode *add_node (DioAssimp *self, GPtrArray *links, gboolean is_top) {
  const struct aiNode *own = links->pdata[links->len - 1];
  DioChain *chain = g_new (DioChain, 1);
  *chain = (DioChain){ dio_source_node_new (get_name (own)), g_ptr_array_copy (links, NULL, NULL),
                       is_top };
  g_ptr_array_add (self->all_chains, chain);
  if (!g_hash_table_contains (self->chains, own->mName.data))
    g_hash_table_insert (self->chains, (gpointer) own->mName.data, chain);
  mat4 matrix = GLM_MAT4_IDENTITY_INIT;
  for (guint i = 0; i < links->len; i++) {
    mat4 local;
    dio_assimp_read_matrix (&((const struct aiNode *) links->pdata[i])->mTransformation, local);
    if (is_finite (local))
      glm_mat4_mul (matrix, local, matrix);
  }
  dio_assimp_convert (self, is_top, matrix);
  dio_source_node_set_matrix (chain->node, matrix);
  add_meshes (self, own, chain->node);
  return chain->node;
}

/* `links` holds the pivots between `parent` and the children. */
static void add_children (DioAssimp *self, const struct aiNode *of, DioSourceNode *parent,
                          GPtrArray *links, guint depth) {
  for (guint i = 0; i < of->mNumChildren; i++) {
    struct aiNode *child = of->mChildren[i];
    g_ptr_array_add (links, child);
    if (is_pivot (child)) {
      add_children (self, child, parent, links, depth);
    } else {
      dio_count_node (depth);
      DioSourceNode *node = add_node (self, links, depth == 1);
      g_ptr_array_add (parent->children, node);
      g_autoptr (GPtrArray) none = g_ptr_array_new ();
      add_children (self, child, node, none, depth + 1);
    }
    g_ptr_array_remove_index (links, links->len - 1);
  }
}

static void read_nodes (DioAssimp *self) {
  struct aiNode *root = self->scene->mRootNode;
  /* Assimp's root is a node of the file only where a glTF scene has just one at the top. */
  const struct aiNode above = { .mNumChildren = 1, .mChildren = &root };
  const struct aiNode *top =
      self->is_gltf && !g_str_equal (root->mName.data, "ROOT") ? &above : root;
  g_autoptr (GPtrArray) links = g_ptr_array_new ();
  add_meshes (self, top, self->source->root);
  add_children (self, top, self->source->root, links, 1);
}

void dio_read_with_assimp (DioSource *source) {
  const char *path = source->path;
  DioAssimp self = {
    .source = source,
    .is_fbx = dio_has_extension (path, ".fbx"),
    .is_collada = dio_has_extension (path, ".dae") || dio_has_extension (path, ".zae"),
    .is_gltf = dio_has_extension (path, ".gltf") || dio_has_extension (path, ".glb"),
    .materials = g_hash_table_new (NULL, NULL),
    .images = g_hash_table_new (g_str_hash, g_str_equal),
    .chains = g_hash_table_new (g_str_hash, g_str_equal),
    .all_chains = g_ptr_array_new (),
  };
  dio_assimp_parse (&self);
  if (dio_has_extension (path, ".obj") && !source->meshes_only)
    self.mtl = dio_read_mtl (source, self.side_files);
  choose_space (&self);
  dio_assimp_read_meshes (&self);
  if (source->meshes_only)
    return;
  read_nodes (&self);
  dio_assimp_read_skin (&self);
  dio_assimp_read_clips (&self);
  for (guint i = 0; i < self.scene->mNumCameras; i++)
    dio_output_omission (_ ("The camera “%s” is left out, since only those of glTF are read."),
                         self.scene->mCameras[i]->mName.data);
  for (guint i = 0; i < self.scene->mNumLights; i++)
    dio_output_omission (_ ("The light “%s” is left out, since only those of glTF are read."),
                         self.scene->mLights[i]->mName.data);
}
