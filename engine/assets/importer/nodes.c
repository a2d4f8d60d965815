/* Sends a model's tree in metres with Y up. The change of unit and axes goes into the vertices and
 * into every node, not onto the root, so that whatever is attached to a node keeps its size and
 * stays upright. */
#include "assets/importer/importer.h"
#include "assets/paths.h"

#define SMOOTHING_DEGREES 50
#define FBX_PIVOT_MARK "_$AssimpFbx$_"

typedef struct {
  mat4 to_metres, from_metres; /* For vertices and for the space inside each node. */
  DioSource *source;
  GArray **shared; /* For each of assimp's meshes, the indices of its parts once they are sent. */
  guint n_nodes, n_meshes_sent, n_parts;
} Walk;

static void read_matrix (const struct aiMatrix4x4 *rows, mat4 matrix) {
  memcpy (matrix, rows, sizeof (mat4));
  glm_mat4_transpose (matrix);
}

static gboolean is_finite (mat4 matrix) {
  for (guint i = 0; i < 16; i++)
    if (!isfinite (matrix[i / 4][i % 4]))
      return FALSE;
  return TRUE;
}

static gboolean is_identity (mat4 matrix) {
  for (guint i = 0; i < 16; i++)
    if (!(fabsf (matrix[i / 4][i % 4] - (i % 5 == 0 ? 1.0F : 0.0F)) < 1e-5F))
      return FALSE;
  return TRUE;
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
static void read_space (const DioSource *source, mat4 space) {
  glm_mat4_identity (space);
  if (source->is_fbx)
    read_fbx_space (source->scene, space);
  else if (source->is_collada)
    read_matrix (&source->scene->mRootNode->mTransformation, space);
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
    read_matrix (&root->mChildren[i]->mTransformation, matrix);
    if (fabsf (glm_vec3_norm (matrix[0]) * unit - 1) < 1e-4F)
      return TRUE;
  }
  return FALSE;
}

static void send_mesh (Walk *walk, guint index, mat4 matrix, GArray *parts) {
  const struct aiMesh *mesh = walk->source->scene->mMeshes[index];
  g_autofree char *name = dio_source_name_mesh (walk->source, index);
  g_autoptr (GArray) corners = dio_corners_new ();
  for (DioPrimitive primitive = 0; primitive <= DIO_PRIMITIVE_POINTS; primitive++) {
    dio_corners_add (corners, walk->source, mesh, primitive);
    if (corners->len == 0)
      continue;
    if (!is_identity (matrix))
      dio_corners_transform (corners, primitive, matrix);
    if (primitive == DIO_PRIMITIVE_TRIANGLES)
      dio_corners_add_normals (corners, SMOOTHING_DEGREES);
    const guint32 material = dio_send_material (walk->source, mesh->mMaterialIndex);
    const guint32 part = dio_corners_send (corners, primitive, name, material);
    g_array_append_val (parts, part);
  }
  const guint n_meshes = walk->source->scene->mNumMeshes;
  walk->n_meshes_sent++;
  dio_output_progress (DIO_PARSED +
                       (1 - DIO_PARSED) * MIN (walk->n_meshes_sent, n_meshes) / (n_meshes + 1));
}

/* Nodes share a mesh, unless `rest` has to go into its vertices. */
static void add_parts (Walk *walk, guint index, mat4 rest, GArray *parts) {
  if (index >= walk->source->scene->mNumMeshes)
    dio_output_fail (_ ("A node names a mesh that the file does not have."));
  if (!is_identity (rest)) {
    mat4 matrix;
    glm_mat4_mul (rest, walk->to_metres, matrix);
    send_mesh (walk, index, matrix, parts);
    return;
  }
  if (walk->shared[index] == NULL) {
    walk->shared[index] = g_array_new (FALSE, FALSE, sizeof (guint32));
    send_mesh (walk, index, walk->to_metres, walk->shared[index]);
  }
  g_array_append_vals (parts, walk->shared[index]->data, walk->shared[index]->len);
}

/* "" for a name that assimp made up. */
static const char *get_name (const struct aiNode *node) {
  static const char *const made_up[] = { "nodes[", "defaultobject", "<", "$ColladaAutoName" };
  for (gsize i = 0; i < G_N_ELEMENTS (made_up); i++)
    if (g_str_has_prefix (node->mName.data, made_up[i]))
      return "";
  return node->mName.data;
}

/* Assimp spreads an FBX node's pivots over nodes of its own, which are folded back. */
static gboolean is_pivot (const struct aiNode *node) {
  return node->mNumMeshes == 0 && strstr (node->mName.data, FBX_PIVOT_MARK) != NULL;
}

static void convert_matrix (Walk *walk, const struct aiNode *node, mat4 before, mat4 matrix) {
  mat4 local;
  read_matrix (&node->mTransformation, local);
  if (!is_finite (local))
    glm_mat4_identity (local);
  glm_mat4_mulN ((mat4 *[]){ (mat4 *) before, &walk->to_metres, &local, &walk->from_metres }, 4,
                 matrix);
}

/* A transform cannot shear. `rest` is what the pose leaves over for meshes and children. */
static void split_matrix (mat4 matrix, DioPose *pose, mat4 rest) {
  glm_mat4_identity (rest);
  if (dio_pose_from_matrix ((const float *) matrix, &DIO_POSE_IDENTITY, pose))
    return;
  mat4 posed, undone;
  dio_pose_to_matrix (pose, (float *) posed);
  glm_mat4_inv (posed, undone);
  glm_mat4_mul (undone, matrix, rest);
  if (!is_finite (rest))
    glm_mat4_identity (rest);
}

static guint32 send_node (Walk *walk, const struct aiNode *from, DioModelNode node, mat4 rest) {
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < from->mNumMeshes; i++)
    add_parts (walk, from->mMeshes[i], rest, parts);
  node.parts = (const guint32 *) parts->data;
  node.n_parts = parts->len;
  walk->n_parts += parts->len;
  if (++walk->n_nodes > DIO_MAX_MODEL_NODES)
    dio_output_fail (g_strdup_printf (_ ("It has more than %u nodes."), DIO_MAX_MODEL_NODES));
  return dio_output_node (&node);
}

static void send_children (Walk *walk, const struct aiNode *of, guint32 parent, mat4 before,
                           guint depth) {
  if (depth > DIO_MAX_MODEL_DEPTH && of->mNumChildren > 0)
    dio_output_fail (
        g_strdup_printf (_ ("Its nodes are nested more than %u deep."), DIO_MAX_MODEL_DEPTH));
  for (guint i = 0; i < of->mNumChildren; i++) {
    const struct aiNode *child = of->mChildren[i];
    mat4 matrix, rest;
    convert_matrix (walk, child, before, matrix);
    if (is_pivot (child)) {
      send_children (walk, child, parent, matrix, depth);
      continue;
    }
    DioModelNode node = { get_name (child), parent };
    split_matrix (matrix, &node.pose, rest);
    send_children (walk, child, send_node (walk, child, node, rest), rest, depth + 1);
  }
}

/* The root does not move. It is the file's only top node where that does not either. */
static void send_root (Walk *walk, const struct aiNode *root, mat4 before) {
  g_autofree char *stem = dio_path_get_stem (walk->source->path);
  DioModelNode node = { stem, DIO_MODEL_NONE, DIO_POSE_IDENTITY };
  mat4 matrix = GLM_MAT4_ZERO_INIT;
  if (root->mNumMeshes == 0 && root->mNumChildren == 1 && !is_pivot (root->mChildren[0]))
    convert_matrix (walk, root->mChildren[0], before, matrix);
  if (is_identity (matrix)) {
    root = root->mChildren[0];
    before = matrix;
    if (get_name (root)[0] != '\0')
      node.name = get_name (root);
  }
  send_children (walk, root, send_node (walk, root, node, before), before, 1);
}

void dio_send_scene (DioSource *source) {
  struct aiNode *root = source->scene->mRootNode;
  Walk walk = { .source = source, .shared = g_new0 (GArray *, source->scene->mNumMeshes) };
  mat4 space, before;
  read_space (source, space);
  glm_mat4_copy (space, walk.to_metres);
  const float unit = glm_vec3_norm (space[0]);
  if (top_nodes_undo_unit (root, unit))
    glm_scale_uni (walk.to_metres, 1 / unit);
  glm_mat4_inv (walk.to_metres, walk.from_metres);
  glm_mat4_mul (space, walk.from_metres, before);

  /* Assimp's root is a node of the file only where a glTF scene has just one at the top. */
  const struct aiNode above = { .mNumChildren = 1, .mChildren = &root };
  send_root (&walk, source->is_gltf && !g_str_equal (root->mName.data, "ROOT") ? &above : root,
             before);
  if (walk.n_parts == 0)
    dio_output_fail (_ ("It holds no mesh."));
}
