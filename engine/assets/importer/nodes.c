/* Sends a model's tree, with all that hangs from it. */
#include "assets/importer/importer.h"
#include "assets/paths.h"
#include "types/idioms-internal.h"

#define SMOOTHING_DEGREES 50

typedef struct {
  const DioSource *source;
  guint n_meshes_sent, n_parts;
} Walk;

DioSourceNode *dio_source_node_new (const char *name) {
  DioSourceNode *node = g_new (DioSourceNode, 1);
  *node = (DioSourceNode){ name, GLM_MAT3_IDENTITY_INIT, .children = g_ptr_array_new (),
                           .meshes = g_ptr_array_new () };
  return node;
}

void dio_source_node_set_matrix (DioSourceNode *node, mat4 matrix) {
  for (guint axis = 0; axis < 3; axis++) {
    glm_vec3_copy (matrix[axis], node->axes[axis]);
    node->translation[axis] = matrix[3][axis];
  }
}

static void get_matrix (DioSourceNode *node, mat4 matrix) {
  glm_mat4_identity (matrix);
  for (guint axis = 0; axis < 3; axis++) {
    glm_vec3_copy (node->axes[axis], matrix[axis]);
    matrix[3][axis] = (float) node->translation[axis];
  }
}

void dio_count_node (guint depth) {
  static guint n_nodes;
  /* The root is one more. */
  if (++n_nodes >= DIO_MAX_MODEL_NODES)
    dio_output_fail (g_strdup_printf (_ ("It has more than %u nodes."), DIO_MAX_MODEL_NODES));
  if (depth > DIO_MAX_MODEL_DEPTH)
    dio_output_fail (
        g_strdup_printf (_ ("Its nodes are nested more than %u deep."), DIO_MAX_MODEL_DEPTH));
}

gboolean dio_is_identity (mat4 matrix) {
  for (guint i = 0; i < 16; i++)
    if (!(fabsf (matrix[i / 4][i % 4] - (i % 5 == 0 ? 1.0F : 0.0F)) < 1e-5F))
      return FALSE;
  return TRUE;
}

static gboolean is_zero (const double point[3]) {
  return point[0] == 0 && point[1] == 0 && point[2] == 0;
}

/* With its positions measured from `center`, and then moved by `rest`. `parts` may be NULL. */
static void send_mesh (Walk *walk, const DioSourceMesh *mesh, const char *name,
                       const double center[3], mat4 rest, GArray *parts) {
  mat4 matrix;
  glm_translate_to (rest,
                    (vec3){ mesh->origin[0] - center[0], mesh->origin[1] - center[1],
                            mesh->origin[2] - center[2] },
                    matrix);
  DioSourceMesh *moved = dio_is_identity (matrix) ? NULL : dio_source_mesh_copy (mesh);
  if (moved != NULL)
    dio_source_mesh_transform (moved, matrix);
  for (DioPrimitive primitive = 0; primitive <= DIO_PRIMITIVE_POINTS; primitive++) {
    const guint32 part =
        dio_send_part (moved != NULL ? moved : mesh, name, primitive, SMOOTHING_DEGREES);
    if (part != DIO_MODEL_NONE && parts != NULL)
      g_array_append_val (parts, part);
  }
  g_clear_pointer (&moved, dio_source_mesh_free);
  const guint n_meshes = walk->source->meshes->len;
  walk->n_meshes_sent++;
  dio_output_progress (DIO_PARSED +
                       (1 - DIO_PARSED) * MIN (walk->n_meshes_sent, n_meshes) / (n_meshes + 1));
}

/* Nodes share a mesh, unless something has to go into its vertices. A part under the mesh's own
 * name always has the file's coordinates, since a scene may show it without its node. */
static void add_parts (Walk *walk, const DioSourceNode *node, DioSourceMesh *mesh, mat4 rest,
                       GArray *parts) {
  static const double nowhere[3];
  const gboolean is_centered = !is_zero (node->center);
  if (!dio_is_identity (rest)) {
    send_mesh (walk, mesh, mesh->name, nowhere, rest, is_centered ? NULL : parts);
  } else {
    if (mesh->parts == NULL) {
      mesh->parts = g_array_new (FALSE, FALSE, sizeof (guint32));
      send_mesh (walk, mesh, mesh->name, nowhere, rest, mesh->parts);
    }
    if (!is_centered)
      g_array_append_vals (parts, mesh->parts->data, mesh->parts->len);
  }
  if (is_centered) {
    g_autofree char *name = g_strconcat (mesh->name, " centered", NULL);
    send_mesh (walk, mesh, name, node->center, rest, parts);
  }
}

/* A transform cannot shear. `rest` is what the pose leaves over for meshes and children. */
static DioPose split_matrix (DioSourceNode *node, mat4 before, mat4 rest) {
  mat4 matrix, posed, undone;
  get_matrix (node, matrix);
  glm_mat4_identity (rest);
  DioPose pose;
  if (dio_is_identity (before) && node->pose != NULL) {
    pose = *node->pose;
    glm_vec3_copy (matrix[3], pose.translation);
    return pose;
  }
  if (!dio_is_identity (before) && node->is_animated)
    dio_output_omission (_ ("The node “%s” moves without the shear of its parent."), node->name);
  glm_mat4_mul (before, matrix, matrix);
  if (dio_pose_from_matrix ((const float *) matrix,
                            node->pose != NULL ? node->pose : &DIO_POSE_IDENTITY, &pose))
    return pose;
  dio_pose_to_matrix (&pose, (float *) posed);
  glm_mat4_inv (posed, undone);
  glm_mat4_mul (undone, matrix, rest);
  if (!dio_are_finite ((const float *) rest, 16))
    glm_mat4_identity (rest);
  return pose;
}

static void send_attachments (const DioSourceNode *node) {
  if (node->skin != NULL)
    g_array_append_val (node->skin->users, node->index);
  if (node->morphs.n_targets > 0)
    dio_output_morphs (node->index, &node->morphs);
  if (node->camera != NULL) {
    DioModelCamera camera = *node->camera;
    camera.node = node->index;
    dio_output_camera (&camera);
  }
  if (node->light != NULL) {
    DioModelLight light = *node->light;
    light.node = node->index;
    dio_output_light (&light);
  }
}

static void send_node (Walk *walk, DioSourceNode *node, guint32 parent, mat4 before) {
  mat4 rest;
  const DioPose pose = split_matrix (node, before, rest);
  memcpy (node->rest, rest, sizeof rest);
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint i = 0; i < node->meshes->len; i++)
    add_parts (walk, node, node->meshes->pdata[i], node->skin != NULL ? GLM_MAT4_IDENTITY : rest,
               parts);
  walk->n_parts += parts->len;
  node->index = dio_output_node (
      &(DioModelNode){ node->name, parent, pose, (const guint32 *) parts->data, parts->len });
  send_attachments (node);
  for (guint i = 0; i < node->children->len; i++)
    send_node (walk, node->children->pdata[i], node->index, rest);
}

static void send_first_images (const DioSourceNode *node) {
  for (guint i = 0; i < node->meshes->len; i++) {
    const DioSourceMaterial *material = ((const DioSourceMesh *) node->meshes->pdata[i])->material;
    for (guint map = 0; material != NULL && map < DIO_MODEL_N_MAPS; map++)
      dio_send_image (material->named_first[map]);
  }
  for (guint i = 0; i < node->children->len; i++)
    send_first_images (node->children->pdata[i]);
}

/* The root does not move. It is the file's only top node where that does not either. */
static DioSourceNode *choose_root (DioSourceNode *root) {
  if (root->meshes->len > 0 || root->children->len != 1)
    return root;
  DioSourceNode *top = root->children->pdata[0];
  mat4 matrix;
  get_matrix (top, matrix);
  if (!dio_is_identity (matrix) || top->is_animated)
    return root;
  top->pose = NULL;
  dio_source_node_set_matrix (top, GLM_MAT4_IDENTITY);
  return top;
}

void dio_send_scene (DioSource *source) {
  DioSourceNode *root = choose_root (source->root);
  if (root->name[0] == '\0')
    root->name = dio_path_get_stem (source->path);
  dio_center_far_nodes (root);
  send_first_images (root);
  Walk walk = { source };
  send_node (&walk, root, DIO_MODEL_NONE, GLM_MAT4_IDENTITY);
  if (walk.n_parts == 0)
    dio_output_fail (_ ("It holds no mesh."));
  dio_send_skins_and_clips (source);
}
