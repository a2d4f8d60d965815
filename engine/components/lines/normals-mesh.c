/* nap::VisualizeNormalsMesh: a short line out of each vertex of another mesh, which it follows. */
#include "components/mesh-types.h"

#include <cglm/cglm.h>

#define NORMALS_TYPE_NAME "nap::VisualizeNormalsMesh"

typedef struct {
  gint32 usage;
  const char *reference;
  float length;
} Normals;

typedef struct {
  DioMeshState base;
  guint64 serial; /* Of the mesh that it last followed in play. */
} State;

static const DioProperty properties[] = {
  DIO_USAGE_PROPERTY (Normals, usage),
  { .name = "ReferenceMesh",
    .label = N_ ("Mesh"),
    .blurb = N_ ("The mesh whose normals it shows"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .target = DIO_MESH_TYPE_NAME,
    .offset = offsetof (Normals, reference) },
  { .name = "Length",
    .label = N_ ("Length"),
    .blurb = N_ ("How long each line is"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (Normals, length) },
  { 0 },
};

/* Those of lines are shown to the left of them in the XY plane, since not all lines have any. */
static void add_line_normals (const DioMesh *lines, DioVertex *pairs) {
  for (gsize i = 0; i < lines->n_vertices; i++)
    glm_vec3_zero (pairs[2 * i].normal);
  for (guint i = 0; i < lines->n_indices; i++) {
    const float *from = lines->vertices[lines->indices[i & ~1U]].position;
    const float *to = lines->vertices[lines->indices[i | 1U]].position;
    float *normal = pairs[2 * (gsize) lines->indices[i]].normal;
    normal[0] -= to[1] - from[1];
    normal[1] += to[0] - from[0];
  }
}

static DioMesh *make (const DioMesh *source, float length, GError **error) {
  const gsize count = source != NULL ? 2 * (gsize) source->n_vertices : 0;
  if (!dio_mesh_check_size (count, count, error))
    return NULL;
  g_autofree DioVertex *vertices = g_new (DioVertex, count);
  g_autofree guint32 *indices = g_new (guint32, count);
  for (gsize i = 0; i < count; i++) {
    vertices[i] = source->vertices[i / 2];
    indices[i] = i;
  }
  if (count > 0 && source->primitive == DIO_PRIMITIVE_LINES)
    add_line_normals (source, vertices);
  for (gsize i = 0; i < count; i += 2) {
    glm_vec3_normalize (vertices[i].normal);
    glm_vec3_muladds (vertices[i].normal, length, vertices[i + 1].position);
    glm_vec3_zero (vertices[i].normal);
    glm_vec3_zero (vertices[i + 1].normal);
    vertices[i + 1].color[3] = 0;
  }
  /* NAP's shaders know the two ends by this: 1 at the foot, and 0 at the tip. */
  g_autofree float *tips = g_new (float, count);
  for (gsize i = 0; i < count; i++)
    tips[i] = i % 2 == 0;
  return dio_mesh_new (&(DioMesh){ vertices, indices, count, count, DIO_PRIMITIVE_LINES,
                                   DIO_CULL_NONE,
                                   .streams = (DioStream[]){ { "Tip", 1, tips }, { 0 } } },
                       error);
}

/* Not one of its own type: two that showed each other would double in every frame. */
static DioInstance get_source (const DioScene *scene, DioInstance self, const Normals *normals) {
  const DioInstance source = dio_instance_follow (scene, self, normals->reference);
  return dio_type_is_a (dio_instance_get_type (scene, source), NORMALS_TYPE_NAME)
             ? (DioInstance){ 0 }
             : source;
}

typedef struct {
  DioMeshRecipe base;
  float length;
} Recipe;

static DioMesh *follow_recipe (const DioMeshRecipe *recipe, const DioScene *scene, guint detail,
                               GError **error) {
  g_autoptr (DioMesh) source = dio_instance_sketch_mesh (scene, recipe->source, detail);
  return make (source, ((const Recipe *) recipe)->length, error);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const DioInstance source = get_source (scene, self, data);
  const guint64 count = 2 * dio_instance_count_vertices (scene, source);
  const Recipe recipe = { { count, count, follow_recipe, source },
                          ((const Normals *) data)->length };
  return dio_mesh_state_defer (state, &recipe.base, sizeof recipe, error);
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Normals *normals = span->properties[i];
    State *state = dio_span_get_state (span, i);
    if (state->base.mesh == NULL)
      continue;
    const DioMesh *source =
        dio_instance_get_mesh (scene, get_source (scene, span->instances[i], normals));
    if (source == NULL || source->serial == state->serial)
      continue;
    state->serial = source->serial;
    g_autoptr (DioMesh) mesh = make (source, normals->length, NULL);
    if (mesh != NULL)
      dio_instance_set_mesh (scene, span->instances[i], mesh);
  }
}

const DioType dio_normals_mesh_type = {
  .name = NORMALS_TYPE_NAME,
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Normals"),
  .blurb = N_ ("A short line out of each vertex of another mesh"),
  .icon = "dio-line-symbolic",
  .properties = properties,
  .properties_size = sizeof (Normals),
  .state_size = sizeof (State),
  .init = init,
  .late_update = late_update,
};
