/* A glTF's meshes. Each of their primitives becomes a DioSourceMesh. */
#include "assets/importer/draco.h"
#include "assets/importer/gltf.h"

typedef enum {
  POINTS,
  LINES,
  LINE_LOOP,
  LINE_STRIP,
  TRIANGLES,
  TRIANGLE_STRIP,
  TRIANGLE_FAN,
} Mode;

typedef struct {
  DioGltf *gltf;
  const cJSON *item, *attributes;
  DioDracoMesh *draco;    /* Or NULL. */
  const cJSON *draco_ids; /* Of its attributes. */
  DioSourceMesh *mesh;    /* Once the positions are read. */
} Primitive;

/* The values are NULL where `attributes` has none of that name. */
static DioGltfNumbers read_attribute (const Primitive *self, const cJSON *attributes,
                                      const char *name, guint least, guint most) {
  const cJSON *accessor = dio_gltf_follow (self->gltf, attributes, name, DIO_GLTF_ACCESSORS);
  if (accessor == NULL)
    return (DioGltfNumbers){ 0 };
  const cJSON *id = attributes == self->attributes ? dio_gltf_get (self->draco_ids, name) : NULL;
  const DioGltfNumbers numbers =
      id != NULL ? dio_gltf_read_compressed (self->draco, id, accessor, least, most)
                 : dio_gltf_read_numbers (self->gltf, accessor, least, most);
  if (self->mesh != NULL && numbers.count != self->mesh->n_vertices)
    dio_gltf_fail (attributes, name, _ ("It does not have the right number of values."));
  return numbers;
}

static DioGltfNumbers read_set (const Primitive *self, const char *stem, guint set, guint least,
                                guint most) {
  g_autofree char *name = g_strdup_printf ("%s_%u", stem, set);
  /* Some exporters give the first set no number. */
  const gboolean is_bare = set == 0 && dio_gltf_get (self->attributes, name) == NULL;
  return read_attribute (self, self->attributes, is_bare ? stem : name, least, most);
}

static void read_directions (const Primitive *self) {
  DioSourceMesh *mesh = self->mesh;
  g_autofree float *normals = read_attribute (self, self->attributes, "NORMAL", 3, 3).values;
  if (normals == NULL)
    return;
  for (gsize i = 0; i < mesh->n_vertices; i++) {
    glm_vec3_copy (normals + 3 * i, mesh->vertices[i].normal);
    dio_normalize (mesh->vertices[i].normal);
  }
  float *tangents = read_attribute (self, self->attributes, "TANGENT", 4, 4).values;
  if (tangents == NULL)
    return;
  for (gsize i = 0; i < mesh->n_vertices; i++) {
    dio_normalize (tangents + 4 * i);
    tangents[4 * i + 3] = tangents[4 * i + 3] < 0 ? -1 : 1;
  }
  dio_source_mesh_add_stream (mesh, g_strdup ("Tangent"), 4, tangents);
}

static void read_uvs (const Primitive *self) {
  float *sets[DIO_SOURCE_N_UV_SETS];
  for (guint set = 0; set < DIO_SOURCE_N_UV_SETS; set++) {
    sets[set] = read_set (self, "TEXCOORD", set, 2, 2).values;
    for (gsize i = 0; sets[set] != NULL && i < self->mesh->n_vertices; i++)
      sets[set][2 * i + 1] = 1 - sets[set][2 * i + 1];
  }
  dio_source_mesh_set_uvs (self->mesh, sets);
  for (guint set = 0; set < DIO_SOURCE_N_UV_SETS; set++)
    g_free (sets[set]);
}

static void read_colors (const Primitive *self) {
  DioSourceMesh *mesh = self->mesh;
  const gboolean is_opaque = dio_gltf_get (self->item, "material") == NULL ||
                             mesh->material->surface.alpha == DIO_MODEL_ALPHA_IGNORE;
  for (guint set = 0; set < DIO_SOURCE_N_UV_SETS; set++) {
    const DioGltfNumbers colors = read_set (self, "COLOR", set, 3, 4);
    if (colors.values == NULL)
      return;
    float *stream = set > 0 ? g_new (float, (gsize) 4 * mesh->n_vertices) : NULL;
    for (gsize i = 0; i < mesh->n_vertices; i++) {
      const float *from = colors.values + i * colors.width;
      float *to = set > 0 ? stream + 4 * i : mesh->vertices[i].color;
      for (guint channel = 0; channel < 3; channel++)
        to[channel] = dio_encode_srgb (from[channel]);
      to[3] = colors.width == 4 && (set > 0 || !is_opaque)
                  ? glm_clamp_zo (dio_finite_or_zero (from[3]))
                  : 1;
    }
    if (set > 0)
      dio_source_mesh_add_stream (mesh, g_strdup_printf ("Color%u", set), 4, stream);
    g_free (colors.values);
  }
}

static void read_influences (const Primitive *self) {
  g_autoptr (GPtrArray) sets =
      g_ptr_array_new_with_free_func (g_free); /* Joints and weights in turn. */
  for (guint set = 0;; set++) {
    float *joints = read_set (self, "JOINTS", set, 4, 4).values;
    float *weights = read_set (self, "WEIGHTS", set, 4, 4).values;
    if (joints == NULL && weights == NULL)
      break;
    if (joints == NULL || weights == NULL)
      dio_gltf_reject (self->attributes,
                       g_strdup_printf ("%s_%u", joints == NULL ? "JOINTS" : "WEIGHTS", set));
    g_ptr_array_add (sets, joints);
    g_ptr_array_add (sets, weights);
  }
  if (sets->len == 0)
    return;
  const gsize length = (gsize) sets->len / 2 * 4;
  g_autofree DioInfluence *influences = g_new (DioInfluence, length * self->mesh->n_vertices);
  for (gsize i = 0; i < length * self->mesh->n_vertices; i++) {
    const gsize set = i % length / 4, at = i / length * 4 + i % 4;
    influences[i] = (DioInfluence){ ((float *) sets->pdata[2 * set])[at],
                                    ((float *) sets->pdata[2 * set + 1])[at] };
  }
  dio_source_mesh_set_influences (self->mesh, influences, length);
}

static void name_other_attributes (const Primitive *self, const cJSON *attributes,
                                   const char *const *known) {
  const cJSON *attribute;
  cJSON_ArrayForEach (attribute, attributes) {
    g_autofree char *stem = g_strndup (attribute->string, strcspn (attribute->string, "_"));
    if (!g_strv_contains (known, stem))
      dio_output_omission (_ ("The vertex data “%s” is not shown."), attribute->string);
  }
}

static void read_morphs (const Primitive *self) {
  g_autoptr (GPtrArray) targets = dio_gltf_list (self->item, "targets");
  for (guint i = 0; i < dio_limit_morphs (targets->len); i++) {
    float *positions = read_attribute (self, targets->pdata[i], "POSITION", 3, 3).values;
    float *normals = read_attribute (self, targets->pdata[i], "NORMAL", 3, 3).values;
    if (positions != NULL)
      dio_source_mesh_add_morph (self->mesh, i, "Position", positions);
    if (normals != NULL)
      dio_source_mesh_add_morph (self->mesh, i, "Normal", normals);
    /* A tangent is kept square to its normal, and so follows it. */
    name_other_attributes (self, targets->pdata[i],
                           (const char *[]){ "POSITION", "NORMAL", "TANGENT", NULL });
  }
}

static void add_faces (DioSourceMesh *mesh, Mode mode, const guint32 *at, guint count) {
  if (mode == POINTS || mode == LINES || mode == TRIANGLES) {
    const guint n_corners = mode == TRIANGLES ? 3 : mode + 1;
    for (guint i = 0; i + n_corners <= count; i += n_corners)
      dio_source_mesh_add_face (mesh, at + i, n_corners);
  } else if (mode == LINE_STRIP || mode == LINE_LOOP) {
    for (guint i = 0; i + 1 < count; i++)
      dio_source_mesh_add_face (mesh, at + i, 2);
    if (mode == LINE_LOOP && count > 1)
      dio_source_mesh_add_face (mesh, (guint32[]){ at[count - 1], at[0] }, 2);
  } else {
    for (guint i = 0; i + 2 < count; i++)
      dio_source_mesh_add_face (mesh,
                                mode == TRIANGLE_FAN
                                    ? (guint32[]){ at[i + 1], at[i + 2], at[0] }
                                    : (guint32[]){ at[i], at[i + 1 + i % 2], at[i + 2 - i % 2] },
                                3);
  }
}

static void read_faces (const Primitive *self, Mode mode) {
  DioSourceMesh *mesh = self->mesh;
  if (self->draco != NULL) {
    for (guint i = 0; i < dio_draco_count_triangles (self->draco); i++) {
      guint32 corners[3];
      dio_draco_get_triangle (self->draco, i, corners);
      dio_source_mesh_add_face (mesh, corners, 3);
    }
    return;
  }
  const cJSON *accessor = dio_gltf_follow (self->gltf, self->item, "indices", DIO_GLTF_ACCESSORS);
  guint count = mesh->n_vertices;
  g_autofree guint32 *indices = accessor != NULL
                                    ? dio_gltf_read_indices (self->gltf, accessor, &count)
                                    : g_new (guint32, count);
  for (guint i = 0; i < count; i++) {
    if (accessor == NULL)
      indices[i] = i;
    else if (indices[i] >= mesh->n_vertices)
      dio_gltf_fail (self->item, "indices",
                     _ ("An index of a mesh names a vertex that it does not have."));
  }
  add_faces (mesh, mode, indices, count);
}

static void decompress (Primitive *self) {
  const cJSON *extension = dio_gltf_get_extension (self->item, "KHR_draco_mesh_compression");
  if (extension == NULL)
    return;
  g_autoptr (GBytes) bytes = dio_gltf_read_view (
      self->gltf, dio_gltf_require (self->gltf, extension, "bufferView", DIO_GLTF_VIEWS));
  gboolean out_of_memory;
  self->draco =
      dio_draco_decode (g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes), &out_of_memory);
  self->draco_ids = dio_gltf_get_object (extension, "attributes");
  if (out_of_memory)
    dio_output_fail_for_memory ();
  if (self->draco == NULL)
    dio_gltf_fail (extension, NULL, _ ("The compressed mesh is damaged."));
}

/* NULL for one without positions, which glTF says to pass over. */
static DioSourceMesh *read_primitive (DioGltf *gltf, const cJSON *item, const char *name) {
  Primitive self = { gltf, item, dio_gltf_get_object (item, "attributes") };
  const Mode mode = dio_gltf_get_count (item, "mode", TRIANGLES);
  if (mode > TRIANGLE_FAN)
    dio_gltf_reject (item, "mode");
  decompress (&self);
  const DioGltfNumbers positions = read_attribute (&self, self.attributes, "POSITION", 3, 3);
  if (positions.count == 0) {
    dio_output_omission (_ ("The mesh “%s” has no positions."), name);
    g_clear_pointer (&self.draco, dio_draco_free);
    return NULL;
  }
  DioSourceMesh *mesh = self.mesh = dio_source_mesh_new (name, positions.count);
  for (gsize i = 0; i < (gsize) 3 * positions.count; i++)
    mesh->vertices[i / 3].position[i % 3] = positions.values[i] + 0.0F;
  g_free (positions.values);
  mesh->material = dio_gltf_read_material (
      gltf, dio_gltf_follow (gltf, item, "material", DIO_GLTF_MATERIALS),
      mode >= TRIANGLES && dio_gltf_get (self.attributes, "NORMAL") == NULL);
  read_directions (&self);
  read_uvs (&self);
  read_colors (&self);
  if (!gltf->source->meshes_only) {
    read_influences (&self);
    read_morphs (&self);
  }
  read_faces (&self, mode);
  name_other_attributes (&self, self.attributes,
                         (const char *[]){ "POSITION", "NORMAL", "TANGENT", "TEXCOORD", "COLOR",
                                           "JOINTS", "WEIGHTS", NULL });
  g_clear_pointer (&self.draco, dio_draco_free);
  return mesh;
}

/* The names are where Blender and most others put them. */
static DioModelMorphs read_morph_targets (const cJSON *item, const GPtrArray *primitives) {
  guint n_targets = 0;
  for (guint i = 0; i < primitives->len; i++)
    n_targets =
        MAX (n_targets,
             (guint) cJSON_GetArraySize (dio_gltf_get_array (primitives->pdata[i], "targets")));
  if (dio_limit_morphs (n_targets) == 0)
    return (DioModelMorphs){ 0 };
  const char **names = g_new0 (const char *, n_targets + 1);
  float *weights = g_new0 (float, n_targets);
  const cJSON *given = dio_gltf_get (dio_gltf_get (item, "extras"), "targetNames");
  for (guint i = 0; i < n_targets; i++) {
    const char *name = cJSON_GetStringValue (cJSON_GetArrayItem (given, (int) i));
    names[i] = name != NULL ? name : "";
  }
  dio_gltf_get_floats (item, "weights", weights, n_targets);
  return (DioModelMorphs){ names, weights, n_targets };
}

typedef struct {
  GPtrArray *meshes;
  DioModelMorphs morphs;
} Mesh;

/* Scenes hold these names, so they may never change. */
static Mesh *read_mesh (DioGltf *gltf, const cJSON *item, guint index) {
  g_autoptr (GPtrArray) primitives = dio_gltf_list (item, "primitives");
  g_autofree char *number = g_strdup_printf ("meshes[%u]", index);
  const char *given = dio_gltf_get_text (item, "name", ""),
             *stem = given[0] != '\0' ? given : number;
  Mesh *result = g_new0 (Mesh, 1);
  result->meshes = g_ptr_array_new ();
  for (guint i = 0; i < primitives->len; i++) {
    DioSourceMesh *mesh =
        read_primitive (gltf, primitives->pdata[i],
                        primitives->len > 1 ? g_strdup_printf ("%s-%u", stem, i) : g_strdup (stem));
    if (mesh != NULL) {
      g_ptr_array_add (result->meshes, mesh);
      g_ptr_array_add (gltf->source->meshes, mesh);
    }
  }
  if (!gltf->source->meshes_only)
    result->morphs = read_morph_targets (item, primitives);
  dio_output_progress (
      DIO_PARSED *
      MIN (gltf->source->meshes->len / (gltf->lists[DIO_GLTF_MESHES]->len + 1.0), 0.9));
  return result;
}

void dio_gltf_read_mesh (DioGltf *gltf, const cJSON *item, DioSourceNode *node) {
  const cJSON *named = dio_gltf_follow (gltf, item, "mesh", DIO_GLTF_MESHES);
  if (named == NULL)
    return;
  Mesh *mesh = g_hash_table_lookup (gltf->made, named);
  if (mesh == NULL) {
    dio_gltf_number_images (gltf, named);
    mesh = read_mesh (gltf, named, dio_gltf_get_count (item, "mesh", 0));
    g_hash_table_insert (gltf->made, (gpointer) named, mesh);
  }
  g_ptr_array_extend (node->meshes, mesh->meshes, NULL, NULL);
  node->morphs = mesh->morphs;
  if (node->morphs.n_targets > 0) {
    float *weights = g_memdup2 (node->morphs.weights, node->morphs.n_targets * sizeof *weights);
    dio_gltf_get_floats (item, "weights", weights, node->morphs.n_targets);
    node->morphs.weights = weights;
  }
}
