/* Assimp can make normals and join vertices too, but its normals are wrong where faces share
 * vertices, as they do in PLY and glTF. */
#include "assets/importer/importer.h"

#include <assimp/material.h>

static guint count_corners (DioPrimitive primitive) {
  return primitive == DIO_PRIMITIVE_TRIANGLES ? 3 : primitive == DIO_PRIMITIVE_LINES ? 2 : 1;
}

GArray *dio_corners_new (void) {
  return g_array_new (FALSE, FALSE, sizeof (DioVertex));
}

static float finite_or_zero (float number) {
  return isfinite (number) ? number : 0;
}

/* To unit length, or else zero. Adding zero turns -0 into 0, so that equal corners join. */
static void normalize (float vector[3]) {
  const double length = sqrt ((double) vector[0] * vector[0] + (double) vector[1] * vector[1] +
                              (double) vector[2] * vector[2]);
  for (guint axis = 0; axis < 3; axis++)
    vector[axis] = isfinite (length) && length > 0 ? (float) (vector[axis] / length) + 0.0F : 0;
}

/* The texture coordinates that the colour texture uses, and the rows of their transform. */
typedef struct {
  const struct aiVector3D *points;
  float matrix[2][3];
} Uvs;

/* Assimp rewrites KHR_texture_transform to turn about the middle of an upturned image, and then
 * applies that wrongly. This recovers glTF's offset and applies glTF's formula, with V up. */
static void read_gltf_transform (const struct aiMaterial *material, float matrix[2][3]) {
  float numbers[5];
  guint count = G_N_ELEMENTS (numbers);
  if (aiGetMaterialFloatArray (material, AI_MATKEY_UVTRANSFORM_DIFFUSE (0), numbers, &count) !=
          aiReturn_SUCCESS ||
      count != G_N_ELEMENTS (numbers))
    return;
  const float width = numbers[2], height = numbers[3];
  const float cosine = cosf (-numbers[4]), sine = sinf (-numbers[4]);
  const float right = numbers[0] - width / 2 * (sine - cosine + 1);
  const float down = height / 2 * (sine + cosine - 1) + 1 - height - numbers[1];
  const float rows[2][3] = { { cosine * width, -sine * height, sine * height + right },
                             { sine * width, cosine * height, 1 - cosine * height - down } };
  memcpy (matrix, rows, sizeof rows);
}

static Uvs find_uvs (const DioSource *source, const struct aiMesh *mesh) {
  Uvs uvs = { mesh->mTextureCoords[0], { { 1, 0, 0 }, { 0, 1, 0 } } };
  if (mesh->mMaterialIndex >= source->scene->mNumMaterials)
    return uvs;
  const struct aiMaterial *material = source->scene->mMaterials[mesh->mMaterialIndex];
  int channel = 0;
  aiGetMaterialIntegerArray (material, AI_MATKEY_UVWSRC_DIFFUSE (0), &channel, NULL);
  if (channel > 0 && channel < AI_MAX_NUMBER_OF_TEXTURECOORDS &&
      mesh->mTextureCoords[channel] != NULL)
    uvs.points = mesh->mTextureCoords[channel];
  if (source->is_gltf)
    read_gltf_transform (material, uvs.matrix);
  return uvs;
}

static DioVertex read_vertex (const DioSource *source, const struct aiMesh *mesh, const Uvs *uvs,
                              guint index) {
  if (index >= mesh->mNumVertices)
    dio_output_fail (_ ("An index of a mesh names a vertex that it does not have."));
  const struct aiVector3D *position = &mesh->mVertices[index];
  DioVertex vertex = { { position->x + 0.0F, position->y + 0.0F, position->z + 0.0F },
                       { 1, 1, 1, 1 } };
  if (mesh->mNormals != NULL) {
    const struct aiVector3D *normal = &mesh->mNormals[index];
    glm_vec3_copy ((vec3){ normal->x, normal->y, normal->z }, vertex.normal);
    normalize (vertex.normal);
  }
  for (guint axis = 0; uvs->points != NULL && axis < 2; axis++) {
    const float *row = uvs->matrix[axis];
    vertex.uv[axis] =
        finite_or_zero (row[0] * uvs->points[index].x + row[1] * uvs->points[index].y + row[2]);
  }
  if (mesh->mColors[0] != NULL) {
    const struct aiColor4D *color = &mesh->mColors[0][index];
    const float channels[4] = { color->r, color->g, color->b, color->a };
    for (guint i = 0; i < 4; i++) {
      const float channel = glm_clamp_zo (finite_or_zero (channels[i]));
      vertex.color[i] = source->is_gltf && i < 3 ? dio_encode_srgb (channel) : channel;
    }
  }
  return vertex;
}

static void add_if_finite (GArray *corners, const DioVertex *vertices, guint count) {
  for (guint i = 0; i < count; i++)
    for (guint axis = 0; axis < 3; axis++)
      if (!isfinite (vertices[i].position[axis]))
        return;
  if (corners->len + count > DIO_MAX_MESH_INDICES)
    dio_output_fail (_ ("One of its meshes has too many faces."));
  g_array_append_vals (corners, vertices, count);
}

void dio_corners_add (GArray *corners, const DioSource *source, const struct aiMesh *mesh,
                      DioPrimitive primitive) {
  if (mesh == NULL || mesh->mVertices == NULL)
    return;
  const Uvs uvs = find_uvs (source, mesh);
  const guint count = count_corners (primitive);
  DioVertex vertices[3];
  const gboolean is_cloud = mesh->mNumFaces == 0 || mesh->mFaces == NULL;
  for (guint i = 0; is_cloud && count == 1 && i < mesh->mNumVertices; i++) {
    vertices[0] = read_vertex (source, mesh, &uvs, i);
    add_if_finite (corners, vertices, 1);
  }
  for (guint i = 0; !is_cloud && i < mesh->mNumFaces; i++) {
    const struct aiFace *face = &mesh->mFaces[i];
    if (face->mNumIndices != count)
      continue;
    for (guint corner = 0; corner < count; corner++)
      vertices[corner] = read_vertex (source, mesh, &uvs, face->mIndices[corner]);
    add_if_finite (corners, vertices, count);
  }
}

void dio_corners_transform (GArray *corners, DioPrimitive primitive, mat4 matrix) {
  mat4 for_normals;
  glm_mat4_inv (matrix, for_normals);
  glm_mat4_transpose (for_normals);
  const gboolean turn_over = primitive == DIO_PRIMITIVE_TRIANGLES && glm_mat4_det (matrix) < 0;
  DioVertex *vertices = (DioVertex *) corners->data;
  for (guint i = 0; i < corners->len; i++) {
    glm_mat4_mulv3 (matrix, vertices[i].position, 1, vertices[i].position);
    glm_mat4_mulv3 (for_normals, vertices[i].normal, 0, vertices[i].normal);
    normalize (vertices[i].normal);
    if (turn_over && i % 3 == 2) {
      const DioVertex last = vertices[i];
      vertices[i] = vertices[i - 1];
      vertices[i - 1] = last;
    }
  }
}

static guint hash_words (gconstpointer bytes, gsize size) {
  guint64 hash = 0;
  for (gsize at = 0; at < size; at += sizeof (guint32)) {
    guint32 word;
    memcpy (&word, (const char *) bytes + at, sizeof word);
    hash = (hash ^ word ^ hash >> 29) * 0x9E3779B97F4A7C15U;
  }
  return hash >> 32;
}

static guint hash_position (gconstpointer position) {
  return hash_words (position, sizeof (vec3));
}

static gboolean equal_position (gconstpointer a, gconstpointer b) {
  return memcmp (a, b, sizeof (vec3)) == 0;
}

static guint hash_vertex (gconstpointer vertex) {
  return hash_words (vertex, sizeof (DioVertex));
}

static gboolean equal_vertex (gconstpointer a, gconstpointer b) {
  return memcmp (a, b, sizeof (DioVertex)) == 0;
}

/* For each corner, the next one at the same position; they form a ring. */
static guint32 *link_neighbours (DioVertex *vertices, guint length) {
  guint32 *next = g_new (guint32, length);
  g_autoptr (GHashTable) firsts = g_hash_table_new (hash_position, equal_position);
  for (guint i = 0; i < length; i++) {
    const DioVertex *first = g_hash_table_lookup (firsts, &vertices[i]);
    if (first == NULL) {
      g_hash_table_add (firsts, &vertices[i]);
      next[i] = i;
    } else {
      next[i] = next[first - vertices];
      next[first - vertices] = i;
    }
  }
  return next;
}

static gboolean lacks_normal (DioVertex *vertex) {
  return glm_vec3_norm2 (vertex->normal) == 0;
}

/* The normal of each triangle, and for each corner its angle, by which it is weighted. */
static void measure_faces (DioVertex *vertices, guint length, vec3 *normals, float *angles) {
  for (guint i = 0; i < length; i++) {
    const guint first = i - i % 3;
    vec3 edges[2];
    for (guint edge = 0; edge < 2; edge++) {
      glm_vec3_sub (vertices[first + (i + edge + 1) % 3].position, vertices[i].position,
                    edges[edge]);
      normalize (edges[edge]);
    }
    angles[i] = acosf (glm_clamp (glm_vec3_dot (edges[0], edges[1]), -1, 1));
    if (i == first) {
      glm_vec3_cross (edges[0], edges[1], normals[i / 3]);
      normalize (normals[i / 3]);
    }
  }
}

void dio_corners_add_normals (GArray *corners, float smoothing_degrees) {
  DioVertex *vertices = (DioVertex *) corners->data;
  guint first = 0;
  while (first < corners->len && !lacks_normal (&vertices[first]))
    first++;
  if (first == corners->len)
    return;
  g_autofree guint32 *next = link_neighbours (vertices, corners->len);
  g_autofree vec3 *normals = g_new (vec3, corners->len / 3);
  g_autofree float *angles = g_new (float, corners->len);
  measure_faces (vertices, corners->len, normals, angles);
  const float least_cosine = cosf (glm_rad (smoothing_degrees)) - 1e-5F;
  for (guint i = first; i < corners->len; i++) {
    if (!lacks_normal (&vertices[i]))
      continue;
    /* In doubles, so that the sum is the same float from wherever in the ring it starts. */
    double sum[3] = { 0 };
    guint32 other = i;
    do {
      if (glm_vec3_dot (normals[i / 3], normals[other / 3]) >= least_cosine)
        for (guint axis = 0; axis < 3; axis++)
          sum[axis] += (double) normals[other / 3][axis] * angles[other];
      other = next[other];
    } while (other != i);
    glm_vec3_copy ((vec3){ sum[0], sum[1], sum[2] }, vertices[i].normal);
    normalize (vertices[i].normal);
  }
}

guint32 dio_corners_send (GArray *corners, DioPrimitive primitive, const char *name,
                          guint32 material) {
  DioVertex *vertices = (DioVertex *) corners->data;
  g_autofree guint32 *indices = g_new (guint32, corners->len);
  g_autoptr (GHashTable) kept = g_hash_table_new (hash_vertex, equal_vertex);
  guint n_kept = 0;
  for (guint i = 0; i < corners->len; i++) {
    const DioVertex *same = g_hash_table_lookup (kept, &vertices[i]);
    if (same == NULL) {
      vertices[n_kept] = vertices[i];
      same = &vertices[n_kept++];
      g_hash_table_add (kept, (gpointer) same);
    }
    indices[i] = same - vertices;
  }
  const DioMesh mesh = { vertices, indices, n_kept, corners->len, primitive };
  const guint32 index = dio_output_part (&(DioModelPart){ name, &mesh, material });
  g_array_set_size (corners, 0);
  return index;
}
