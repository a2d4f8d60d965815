/* dio::ScatterLayoutModule: agents at random on the triangles of a mesh, evenly by area. */
#include "assets/recipe-internal.h"
#include "crowds/crowds-private.h"

typedef struct {
  DioLayoutProperties layout;
  const char *mesh;
  gint32 n_agents;
  gboolean align, random_direction;
  float direction[3], up[3], scale_range[2];
} Scatter;

typedef struct {
  const DioMesh *mesh;
  GArray *areas; /* Of double: their sum up to and including each triangle. */
} State;

enum {
  PURPOSE_TRIANGLE,
  PURPOSE_U,
  PURPOSE_V,
  PURPOSE_SCALE,
  PURPOSE_HEADING, /* And all after it. */
};

static const DioProperty properties[] = {
  { .name = "Mesh",
    .label = N_ ("Mesh"),
    .blurb = N_ ("The surface to stand on, in the group’s space"),
    .kind = DIO_KIND_RESOURCE,
    .target = DIO_MESH_TYPE_NAME,
    .offset = offsetof (Scatter, mesh) },
  { .name = "NumberOfAgents",
    .label = N_ ("Number of Agents"),
    .blurb = N_ ("How many agents there are"),
    DIO_HOW_MANY (10),
    .offset = offsetof (Scatter, n_agents) },
  { .name = "AlignToSurface",
    .label = N_ ("Align to Surface"),
    .blurb = N_ ("Whether up is the surface’s normal"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Scatter, align) },
  { .name = "RandomDirection",
    .label = N_ ("Random Direction"),
    .blurb = N_ ("Whether each agent faces its own way"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Scatter, random_direction) },
  DIO_DIRECTION_PROPERTY (Scatter, N_ ("Where agents face")),
  { .name = "ScaleRange",
    .label = N_ ("Scale Range"),
    .blurb = N_ ("The smallest and the largest scale"),
    DIO_VECTOR2 (1, 1),
    .offset = offsetof (Scatter, scale_range) },
  DIO_UP_PROPERTY (Scatter),
  { 0 },
};

static guint64 count (const DioBehavior *self) {
  const Scatter *scatter = self->properties;
  return *scatter->mesh != '\0' ? MAX (scatter->n_agents, 0) : 0;
}

typedef struct {
  DioVector corner, u, v; /* The last two are its edges from there. */
} Triangle;

static Triangle get_triangle (const DioMesh *mesh, guint index) {
  DioVector corners[3];
  for (guint i = 0; i < 3; i++)
    corners[i] = dio_vector_load (mesh->vertices[mesh->indices[3 * index + i]].position);
  return (Triangle){ corners[0], dio_vector_between (corners[0], corners[1]),
                     dio_vector_between (corners[0], corners[2]) };
}

static gboolean init (DioBehavior *self, GError **error) {
  const Scatter *scatter = self->properties;
  const DioInstance resource = dio_instance_follow (self->scene, self->group, scatter->mesh);
  if (!dio_instance_claim_mesh (self->scene, resource, error))
    return FALSE;
  const DioMesh *mesh = dio_instance_get_mesh (self->scene, resource);
  State *state = self->state;
  state->areas = g_array_new (FALSE, FALSE, sizeof (double));
  const gboolean usable =
      mesh != NULL && !mesh->stand_in && mesh->primitive == DIO_PRIMITIVE_TRIANGLES;
  double sum = 0;
  for (guint i = 0; usable && i < mesh->n_indices / 3; i++) {
    const Triangle triangle = get_triangle (mesh, i);
    sum += dio_vector_length (dio_vector_cross (triangle.u, triangle.v));
    g_array_append_val (state->areas, sum);
  }
  if (sum > 0) {
    state->mesh = dio_mesh_ref (mesh);
    return TRUE;
  }
  dio_behavior_attach_layout (self, NULL);
  if (mesh != NULL && !mesh->stand_in)
    dio_instance_warn (self->scene, self->group, "Modules",
                       _ ("“%s” has no surface to scatter agents on"), scatter->mesh);
  return TRUE;
}

static void finish (DioBehavior *self) {
  const State *state = self->state;
  g_array_unref (state->areas);
  dio_mesh_unref (state->mesh);
}

static guint draw_triangle (const GArray *areas, const DioAgentDescription *agent) {
  const double *sums = (const double *) areas->data;
  const double drawn = dio_agent_draw (agent, PURPOSE_TRIANGLE) * sums[areas->len - 1];
  guint low = 0;
  for (guint high = areas->len - 1; low < high;) {
    const guint middle = (low + high) / 2;
    if (sums[middle] <= drawn)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

/* Points in a square until one lies in its circle, since sines differ between machines. */
static DioVector draw_heading (const DioAgentDescription *agent, DioVector forward,
                               DioVector side) {
  for (guint purpose = PURPOSE_HEADING;; purpose += 2) {
    const double x = 2 * dio_agent_draw (agent, purpose) - 1;
    const double y = 2 * dio_agent_draw (agent, purpose + 1) - 1;
    if (x * x + y * y <= 1)
      return dio_vector_normalize (dio_vector_along (dio_vector_scale (forward, x), side, y),
                                   forward);
  }
}

static void place (const Scatter *scatter, const State *state, DioAgentDescription *agent) {
  const Triangle triangle = get_triangle (state->mesh, draw_triangle (state->areas, agent));
  const double u = dio_agent_draw (agent, PURPOSE_U), v = dio_agent_draw (agent, PURPOSE_V);
  const gboolean outside = u + v > 1;
  dio_vector_store (
      dio_vector_along (dio_vector_along (triangle.corner, triangle.u, outside ? 1 - u : u),
                        triangle.v, outside ? 1 - v : v),
      agent->position);
  const DioVector up = dio_vector_normalize (
      scatter->align ? dio_vector_cross (triangle.u, triangle.v) : dio_vector_load (scatter->up),
      DIO_VECTOR_UP);
  const DioVector side = dio_vector_side (
      dio_vector_normalize (dio_vector_load (scatter->direction), DIO_VECTOR_FORWARD), up);
  const DioVector forward = dio_vector_cross (up, side);
  dio_vector_store (up, agent->up);
  dio_vector_store (scatter->random_direction ? draw_heading (agent, forward, side) : forward,
                    agent->direction);
  const double least = scatter->scale_range[0], most = scatter->scale_range[1];
  const double scale = least + (most - least) * dio_agent_draw (agent, PURPOSE_SCALE);
  dio_vector_store ((DioVector){ scale, scale, scale }, agent->scale);
}

static void generate (const DioBehavior *self, DioAgentDescription *agents, guint length) {
  for (guint i = 0; i < length; i++)
    place (self->properties, self->state, &agents[i]);
}

const DioBehaviorType dio_scatter_layout_behavior = {
  .type = { .name = "dio::ScatterLayoutModule",
            .base = DIO_LAYOUT_TYPE_NAME,
            .label = N_ ("Scatter Layout"),
            .blurb = N_ ("Puts agents at random on a mesh"),
            .icon = "dio-mesh-symbolic",
            .properties = properties,
            .properties_size = sizeof (Scatter),
            .state_size = sizeof (State) },
  .layout = &(const DioLayoutGenerator){ count, generate },
  .init = init,
  .finish = finish,
};
