/* Assimp's meshes, with their morph targets and bones. */
#include "assets/importer/assimp.h"

static void read_vector (const struct aiVector3D *from, float to[3]) {
  glm_vec3_copy ((vec3){ from->x + 0.0F, from->y + 0.0F, from->z + 0.0F }, to);
}

static void read_vertices (const DioAssimp *self, const struct aiMesh *from, DioSourceMesh *mesh) {
  for (guint i = 0; i < mesh->n_vertices; i++) {
    DioVertex *vertex = &mesh->vertices[i];
    read_vector (&from->mVertices[i], vertex->position);
    if (from->mNormals != NULL) {
      read_vector (&from->mNormals[i], vertex->normal);
      dio_normalize (vertex->normal);
    }
    if (from->mColors[0] == NULL)
      continue;
    const struct aiColor4D *color = &from->mColors[0][i];
    const float channels[4] = { color->r, color->g, color->b, color->a };
    for (guint at = 0; at < 4; at++) {
      const float channel = glm_clamp_zo (dio_finite_or_zero (channels[at]));
      vertex->color[at] = self->is_gltf && at < 3 ? dio_encode_srgb (channel) : channel;
    }
  }
  if (from->mColors[1] != NULL)
    dio_output_omission (_ ("The vertex data “%s” is not shown."), "Color1");
}

static void read_uvs (const struct aiMesh *from, DioSourceMesh *mesh) {
  float *sets[DIO_SOURCE_N_UV_SETS] = { NULL };
  for (guint set = 0; set < DIO_SOURCE_N_UV_SETS; set++) {
    const struct aiVector3D *points = from->mTextureCoords[set];
    sets[set] = points != NULL ? g_new (float, (gsize) 2 * mesh->n_vertices) : NULL;
    for (gsize i = 0; points != NULL && i < mesh->n_vertices; i++) {
      sets[set][2 * i] = points[i].x;
      sets[set][2 * i + 1] = points[i].y;
    }
  }
  dio_source_mesh_set_uvs (mesh, sets);
  for (guint set = 0; set < DIO_SOURCE_N_UV_SETS; set++)
    g_free (sets[set]);
}

static void read_faces (const struct aiMesh *from, DioSourceMesh *mesh) {
  const gboolean is_cloud = from->mNumFaces == 0 || from->mFaces == NULL;
  for (guint32 i = 0; is_cloud && i < mesh->n_vertices; i++)
    dio_source_mesh_add_face (mesh, &i, 1);
  for (guint i = 0; !is_cloud && i < from->mNumFaces; i++) {
    const struct aiFace *face = &from->mFaces[i];
    if (face->mNumIndices >= 1 && face->mNumIndices <= 3)
      dio_source_mesh_add_face (mesh, face->mIndices, face->mNumIndices);
  }
}

static void add_morph (DioSourceMesh *mesh, guint target, const char *what,
                       const struct aiVector3D *changed, const struct aiVector3D *usual) {
  if (changed == NULL || usual == NULL)
    return;
  float *offsets = g_new (float, (gsize) 3 * mesh->n_vertices);
  for (gsize i = 0; i < mesh->n_vertices; i++)
    glm_vec3_copy (
        (vec3){ changed[i].x - usual[i].x, changed[i].y - usual[i].y, changed[i].z - usual[i].z },
        offsets + 3 * i);
  dio_source_mesh_add_morph (mesh, target, what, offsets);
}

static void read_targets (const struct aiMesh *from, DioSourceMesh *mesh) {
  for (guint i = 0; i < dio_limit_morphs (from->mNumAnimMeshes); i++) {
    const struct aiAnimMesh *target = from->mAnimMeshes[i];
    if (target == NULL || target->mNumVertices != mesh->n_vertices) {
      dio_output_omission (
          _ ("A morph target of the mesh “%s” is left out, because it has other vertices."),
          mesh->name);
      continue;
    }
    add_morph (mesh, i, "Position", target->mVertices, from->mVertices);
    add_morph (mesh, i, "Normal", target->mNormals, from->mNormals);
  }
}

static DioSourceMesh *read_mesh (DioAssimp *self, guint index) {
  const struct aiMesh *from = self->scene->mMeshes[index];
  const char *name =
      from != NULL && from->mName.length > 0 ? from->mName.data : g_strdup_printf ("%u", index);
  if (from == NULL || from->mVertices == NULL)
    return dio_source_mesh_new (name, 0);
  DioSourceMesh *mesh = dio_source_mesh_new (name, from->mNumVertices);
  mesh->material = dio_assimp_read_material (self, from->mMaterialIndex);
  read_vertices (self, from, mesh);
  read_uvs (from, mesh);
  read_faces (from, mesh);
  if (self->source->meshes_only)
    return mesh;
  read_targets (from, mesh);
  if (!dio_is_identity (self->to_metres))
    dio_source_mesh_transform (mesh, self->to_metres);
  for (guint i = 0; i < 9; i++)
    mesh->origin[i % 3] += self->to_metres[i / 3][i % 3] * self->origin[i / 3];
  return mesh;
}

void dio_assimp_read_meshes (DioAssimp *self) {
  for (guint i = 0; i < self->scene->mNumMeshes; i++)
    g_ptr_array_add (self->source->meshes, read_mesh (self, i));
}

/* Assimp gives an FBX target the weight 1, whatever the file says. */
DioModelMorphs dio_assimp_read_morphs (const DioAssimp *self, const struct aiNode *node) {
  const struct aiMesh *mesh = node->mNumMeshes > 0 ? self->scene->mMeshes[node->mMeshes[0]] : NULL;
  if (mesh == NULL || dio_limit_morphs (mesh->mNumAnimMeshes) == 0)
    return (DioModelMorphs){ 0 };
  const char **names = g_new0 (const char *, mesh->mNumAnimMeshes + 1);
  float *weights = g_new0 (float, mesh->mNumAnimMeshes);
  for (guint i = 0; i < mesh->mNumAnimMeshes; i++) {
    const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
    names[i] = target != NULL ? target->mName.data : "";
    weights[i] = target != NULL && !self->is_fbx ? dio_finite_or_zero (target->mWeight) : 0;
  }
  return (DioModelMorphs){ names, weights, mesh->mNumAnimMeshes };
}

/* All meshes of a file share one skin, with a joint for each pair of a node and a bind matrix. */
typedef struct {
  DioAssimp *reader;
  DioSourceSkin *skin;
  GHashTable *joints; /* From the bytes of such a pair to 1 more than its index. */
} Skinner;

static float find_joint (Skinner *self, DioSourceNode *node, mat4 bind) {
  GByteArray *pair =
      g_byte_array_append (g_byte_array_new (), (const guint8 *) &node, sizeof (gpointer));
  g_autoptr (GBytes) key =
      g_byte_array_free_to_bytes (g_byte_array_append (pair, (const guint8 *) bind, sizeof (mat4)));
  if (!g_hash_table_contains (self->joints, key)) {
    dio_source_skin_add_joint (self->skin, node, (const float *) bind);
    g_hash_table_insert (self->joints, g_bytes_ref (key),
                         GUINT_TO_POINTER (self->skin->joints->len));
  }
  return (float) GPOINTER_TO_UINT (g_hash_table_lookup (self->joints, key)) - 1;
}

/* The most bones that one vertex has. */
static guint count_influences (const struct aiMesh *from, const DioSourceMesh *mesh) {
  g_autofree guint *counts = g_new0 (guint, mesh->n_vertices);
  guint most = 1;
  for (guint i = 0; i < from->mNumBones; i++)
    for (guint at = 0; at < from->mBones[i]->mNumWeights; at++) {
      const struct aiVertexWeight *weight = &from->mBones[i]->mWeights[at];
      if (weight->mVertexId >= mesh->n_vertices)
        dio_output_fail (_ ("An index of a mesh names a vertex that it does not have."));
      counts[weight->mVertexId] += weight->mWeight != 0;
      most = MAX (most, counts[weight->mVertexId]);
    }
  return most;
}

/* Where COLLADA leaves the bind shape matrix out, assimp gives zeros. The bone is then taken to
 * stand as it was bound. */
static void read_bind (const struct aiBone *bone, const DioChain *chain, mat4 bind) {
  dio_assimp_read_matrix (&bone->mOffsetMatrix, bind);
  if (bind[3][3] != 0)
    return;
  glm_mat4_identity (bind);
  for (const struct aiNode *node = chain->links->pdata[chain->links->len - 1];
       node->mParent != NULL; node = node->mParent) {
    mat4 local;
    dio_assimp_read_matrix (&node->mTransformation, local);
    glm_mat4_mul (local, bind, bind);
  }
  glm_mat4_inv (bind, bind);
}

/* A vertex without bones stays with `owner`. */
static void read_bones (Skinner *self, const struct aiMesh *from, DioSourceMesh *mesh,
                        DioSourceNode *owner) {
  const gsize length = count_influences (from, mesh);
  g_autofree DioInfluence *influences = g_new0 (DioInfluence, length * mesh->n_vertices);
  g_autofree guint *counts = g_new0 (guint, mesh->n_vertices);
  for (guint i = 0; i < from->mNumBones; i++) {
    const struct aiBone *bone = from->mBones[i];
    const DioChain *chain = g_hash_table_lookup (self->reader->chains, bone->mName.data);
    if (chain == NULL) {
      dio_output_omission (_ ("The bone “%s” is left out, because the file has no such node."),
                           bone->mName.data);
      continue;
    }
    mat4 bind;
    read_bind (bone, chain, bind);
    dio_assimp_convert (self->reader, FALSE, bind);
    const float joint = find_joint (self, chain->node, bind);
    for (guint at = 0; at < bone->mNumWeights; at++) {
      const struct aiVertexWeight *weight = &bone->mWeights[at];
      if (weight->mWeight != 0)
        influences[weight->mVertexId * length + counts[weight->mVertexId]++] =
            (DioInfluence){ joint, weight->mWeight };
    }
  }
  float own = -1;
  for (gsize i = 0; i < mesh->n_vertices; i++)
    if (counts[i] == 0) {
      own = own >= 0 ? own : find_joint (self, owner, GLM_MAT4_IDENTITY);
      influences[i * length] = (DioInfluence){ own, 1 };
    }
  dio_source_mesh_set_influences (mesh, influences, length);
}

static gboolean has_bones (const DioAssimp *self, const struct aiNode *node) {
  for (guint i = 0; i < node->mNumMeshes; i++) {
    const struct aiMesh *mesh = self->scene->mMeshes[node->mMeshes[i]];
    if (mesh != NULL && mesh->mVertices != NULL && mesh->mNumVertices > 0 && mesh->mNumBones > 0)
      return TRUE;
  }
  return FALSE;
}

void dio_assimp_read_skin (DioAssimp *self) {
  g_autoptr (GHashTable) joints =
      g_hash_table_new_full (g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
  Skinner skinner = { self, dio_source_add_skin (self->source, ""), joints };
  for (guint i = 0; i < self->all_chains->len; i++) {
    const DioChain *chain = self->all_chains->pdata[i];
    const struct aiNode *from = chain->links->pdata[chain->links->len - 1];
    if (!has_bones (self, from))
      continue;
    chain->node->skin = skinner.skin;
    for (guint at = 0; at < from->mNumMeshes; at++) {
      DioSourceMesh *mesh = chain->node->meshes->pdata[at];
      if (mesh->joints_needed == 0 && mesh->n_vertices > 0)
        read_bones (&skinner, self->scene->mMeshes[from->mMeshes[at]], mesh, chain->node);
    }
  }
}
