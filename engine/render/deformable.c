/* How a mesh bends. shaders/deform.glsl does the same as dio_deformable_bend (). */
#include "render/deformers-private.h"

#define MOST_JOINTS 65536

static const float *find_values (const DioMesh *mesh, const char *stem, guint number,
                                 const char *suffix, guint length) {
  char name[32];
  g_snprintf (name, sizeof name, "%s%u%s", stem, number, suffix);
  const DioStream *stream = dio_mesh_find_stream (mesh, name);
  return stream != NULL && stream->length == length ? stream->values : NULL;
}

typedef struct {
  const float *joints, *weights;
} StreamPair;

/* Writes the vertex's influences that count, if `found` is given, and returns how many there are.
 * Streams may also come from a module, so a vertex without any goes with the first joint. */
static guint gather_influences (const GArray *pairs, gsize vertex, DioInfluence *found) {
  guint length = 0;
  float sum = 0;
  DIO_ARRAY_FOREACH (const StreamPair, pair, pairs) {
    for (gsize i = 4 * vertex; i < 4 * vertex + 4; i++) {
      if (!(pair->weights[i] > 0 && pair->joints[i] >= 0 && pair->joints[i] < MOST_JOINTS))
        continue;
      if (found != NULL)
        found[length] = (DioInfluence){ floorf (pair->joints[i]), pair->weights[i] };
      sum += pair->weights[i];
      length++;
    }
  }
  for (guint i = 0; found != NULL && i < length; i++)
    found[i].weight /= sum;
  if (found != NULL && length == 0)
    found[0] = (DioInfluence){ 0, 1 };
  return MAX (length, 1);
}

static void read_skin (DioDeformable *self) {
  const DioMesh *mesh = self->mesh;
  g_autoptr (GArray) pairs = g_array_new (FALSE, FALSE, sizeof (StreamPair));
  for (;;) {
    const StreamPair pair = { find_values (mesh, "Joints", pairs->len, "", 4),
                              find_values (mesh, "Weights", pairs->len, "", 4) };
    if (pair.joints == NULL || pair.weights == NULL)
      break;
    g_array_append_val (pairs, pair);
  }
  if (pairs->len == 0)
    return;
  for (guint i = 0; i < mesh->n_vertices; i++) {
    const guint length = gather_influences (pairs, i, NULL);
    self->n_influences = MAX (self->n_influences, length);
  }
  self->influences = g_new0 (DioInfluence, (gsize) mesh->n_vertices * self->n_influences);
  GArray *boxes = g_array_new (FALSE, FALSE, sizeof (DioBounds));
  for (gsize i = 0; i < mesh->n_vertices; i++) {
    DioInfluence *influences = self->influences + i * self->n_influences;
    for (guint j = gather_influences (pairs, i, influences); j-- > 0;) {
      const guint joint = (guint) influences[j].joint;
      while (boxes->len <= joint)
        g_array_append_vals (boxes, &DIO_BOUNDS_EMPTY, 1);
      dio_bounds_add_point (&g_array_index (boxes, DioBounds, joint), mesh->vertices[i].position);
    }
  }
  self->n_joints = boxes->len;
  self->joint_bounds = (DioBounds *) g_array_free (boxes, FALSE);
}

static void read_targets (DioDeformable *self) {
  const DioMesh *mesh = self->mesh;
  for (const DioStream *stream = mesh->streams; stream->name != NULL; stream++) {
    const guint64 number = g_str_has_prefix (stream->name, "Morph")
                               ? g_ascii_strtoull (stream->name + strlen ("Morph"), NULL, 10)
                               : G_MAXUINT64;
    if (number < DIO_MAX_MESH_STREAMS)
      self->n_targets = MAX (self->n_targets, number + 1);
  }
  self->targets = g_new0 (DioMorphTarget, self->n_targets);
  for (guint i = 0; i < self->n_targets; i++) {
    DioMorphTarget *target = &self->targets[i];
    target->positions = find_values (mesh, "Morph", i, "Position", 3);
    target->normals = find_values (mesh, "Morph", i, "Normal", 3);
    for (gsize j = 0; target->positions != NULL && j < mesh->n_vertices; j++) {
      if (j == 0)
        target->reach = DIO_BOUNDS_EMPTY;
      dio_bounds_add_point (&target->reach, target->positions + 3 * j);
    }
  }
}

gboolean dio_mesh_may_bend (const DioMesh *mesh) {
  for (const DioStream *stream = mesh->streams; stream != NULL && stream->name != NULL; stream++)
    if (g_str_equal (stream->name, "Joints0") || g_str_has_prefix (stream->name, "Morph"))
      return TRUE;
  return FALSE;
}

DioDeformable *dio_deformable_new (const DioMesh *mesh) {
  if (!dio_mesh_may_bend (mesh))
    return NULL;
  DioDeformable self = { mesh };
  read_skin (&self);
  read_targets (&self);
  return self.n_joints + self.n_targets > 0 ? g_memdup2 (&self, sizeof self) : NULL;
}

void dio_deformable_free (DioDeformable *self) {
  if (self == NULL)
    return;
  g_free (self->influences);
  g_free (self->joint_bounds);
  g_free (self->targets);
  g_free (self);
}

gboolean dio_deformable_is_skinned (const DioDeformable *self, const DioDeformation *deformation) {
  return self->n_joints > 0 && self->n_joints <= deformation->n_joints;
}

/* NULL where the mesh has no such target. */
static const DioMorphTarget *find_target (const DioDeformable *self, const DioMorph *morph) {
  return (guint) morph->target < self->n_targets ? &self->targets[(guint) morph->target] : NULL;
}

static DioBounds widen (DioBounds box, const DioBounds *reach) {
  glm_vec3_add (box.min, (float *) reach->min, box.min);
  glm_vec3_add (box.max, (float *) reach->max, box.max);
  return box;
}

/* A vertex lies between the places that its joints would each give it. */
DioBounds dio_deformable_measure (const DioDeformable *self, const DioDeformation *deformation) {
  DioBounds reach = { 0 }, bounds = DIO_BOUNDS_EMPTY;
  for (guint i = 0; i < deformation->n_morphs; i++) {
    const DioMorphTarget *target = find_target (self, &deformation->morphs[i]);
    for (guint axis = 0; target != NULL && axis < 3; axis++) {
      const float a = deformation->morphs[i].weight * target->reach.min[axis];
      const float b = deformation->morphs[i].weight * target->reach.max[axis];
      reach.min[axis] += MIN (a, b);
      reach.max[axis] += MAX (a, b);
    }
  }
  if (!dio_deformable_is_skinned (self, deformation))
    return widen (self->mesh->bounds, &reach);
  for (guint i = 0; i < self->n_joints; i++) {
    if (dio_bounds_is_empty (&self->joint_bounds[i]))
      continue;
    const DioBounds own = widen (self->joint_bounds[i], &reach);
    const DioBounds moved = dio_bounds_transform (&own, &deformation->joints[i]);
    dio_bounds_add (&bounds, &moved);
  }
  return bounds;
}

static void add_deltas (const float *deltas, float weight, gsize member, DioVertex *vertices,
                        gsize length) {
  for (gsize i = 0; deltas != NULL && i < length; i++)
    glm_vec3_muladds ((float *) deltas + 3 * i, weight, G_STRUCT_MEMBER_P (&vertices[i], member));
}

static void skin_vertex (const DioInfluence *influences, guint length, const DioAffine *joints,
                         DioVertex *vertex) {
  DioAffine blend = { 0 };
  for (guint i = 0; i < length && influences[i].weight > 0; i++)
    for (guint at = 0; at < 12; at++)
      blend.rows[at / 4][at % 4] +=
          influences[i].weight * joints[(guint) influences[i].joint].rows[at / 4][at % 4];
  const DioVertex rest = *vertex;
  dio_affine_apply (&blend, rest.position, vertex->position);
  for (guint row = 0; row < 3; row++) {
    vec3 cofactors;
    glm_vec3_cross (blend.rows[(row + 1) % 3], blend.rows[(row + 2) % 3], cofactors);
    vertex->normal[row] = dio_dot (cofactors, rest.normal);
  }
}

void dio_deformable_bend (const DioDeformable *self, const DioDeformation *deformation,
                          DioVertex *vertices) {
  const gsize length = self->mesh->n_vertices;
  for (guint i = 0; i < deformation->n_morphs; i++) {
    const DioMorphTarget *target = find_target (self, &deformation->morphs[i]);
    const float weight = deformation->morphs[i].weight;
    if (target == NULL)
      continue;
    add_deltas (target->positions, weight, offsetof (DioVertex, position), vertices, length);
    add_deltas (target->normals, weight, offsetof (DioVertex, normal), vertices, length);
  }
  const gboolean is_skinned = dio_deformable_is_skinned (self, deformation);
  for (gsize i = 0; i < length; i++) {
    if (is_skinned)
      skin_vertex (self->influences + i * self->n_influences, self->n_influences,
                   deformation->joints, &vertices[i]);
    glm_vec3_normalize (vertices[i].normal);
  }
}
