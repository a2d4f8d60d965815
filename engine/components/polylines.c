/* nap::PolyLine, and the outlines that derive from it. */
#include "components/polylines.h"

#include <cglm/cglm.h>

#define MAX_POINTS 1000000

#define POINTS(usual, least)                                                                       \
  .kind = DIO_KIND_INT, .flags = DIO_PROPERTY_RANGED, .initial = { usual }, .minimum = (least),    \
  .maximum = MAX_POINTS, .step = 0.2

/* Sets the position, normal and UV of one of `count` points, as NAP does. */
typedef void (*PointFunc) (const void *properties, guint point, guint count, DioVertex *vertex);

typedef struct {
  DioMeshRecipe base;
  const DioPolyLine *line;
  PointFunc place;
} Recipe;

static DioMesh *make (const DioMeshRecipe *base, const DioScene *scene, guint detail,
                      GError **error) {
  const Recipe *recipe = (const Recipe *) base;
  const guint count = (guint) MIN (base->n_vertices, detail);
  const guint n_indices = (guint) (base->n_indices - 2 * (base->n_vertices - count));
  if (!dio_mesh_check_size (count, n_indices, error))
    return NULL;
  g_autofree DioVertex *vertices = g_new0 (DioVertex, count);
  g_autofree guint32 *indices = g_new (guint32, n_indices);
  for (guint i = 0; i < count; i++) {
    memcpy (vertices[i].color, recipe->line->color, sizeof recipe->line->color);
    recipe->place (recipe->line, i, count, &vertices[i]);
  }
  for (guint i = 0; i < n_indices; i++)
    indices[i] = (i + 1) / 2 == count ? 0 : (i + 1) / 2;
  const DioMesh mesh = { vertices, indices, count, n_indices, DIO_PRIMITIVE_LINES, DIO_CULL_NONE };
  return dio_mesh_new (&mesh, error);
}

static gboolean join_points (DioMeshState *state, const DioPolyLine *line, PointFunc place,
                             guint count, gboolean closed, GError **error) {
  const Recipe recipe = { { count, 2 * (guint64) (closed ? count : count - 1), make },
                          line,
                          place };
  /* Four points show whether its numbers are too large. */
  const guint n_probes = MIN (count, 4);
  for (guint i = 0; i < n_probes; i++) {
    DioVertex vertex = { 0 };
    place (line, i, n_probes, &vertex);
    if (!dio_vertex_check (&vertex, error))
      return FALSE;
  }
  return dio_mesh_state_defer (state, &recipe.base, sizeof recipe, error);
}

static const DioProperty polyline_members[] = {
  { .name = "Color",
    .label = N_ ("Color"),
    .blurb = N_ ("The color of its vertices"),
    .kind = DIO_KIND_VECTOR,
    .flags = DIO_PROPERTY_AS_COLOR,
    .length = 4,
    .initial = { 1, 1, 1, 1 },
    .offset = offsetof (DioPolyLine, color) },
  DIO_USAGE_PROPERTY (DioPolyLine, usage),
  { 0 },
};

const DioType dio_polyline_type = {
  .name = DIO_POLYLINE_TYPE_NAME,
  .base = DIO_MESH_TYPE_NAME,
  .label = N_ ("Polyline"),
  .blurb = N_ ("Points joined by straight lines"),
  .icon = "dio-line-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
  .properties = DIO_NESTED_PROPERTIES (polyline_members, DioPolyLine),
  .properties_size = sizeof (DioPolyLine),
};

typedef struct {
  DioPolyLine base;
  float start[3], end[3];
  gboolean closed;
  gint32 vertices;
} Line;

static const DioProperty line_properties[] = {
  { .name = "Start",
    .label = N_ ("Start"),
    .blurb = N_ ("Where the line begins"),
    DIO_VECTOR3 (-0.5, 0, 0),
    .offset = offsetof (Line, start) },
  { .name = "End",
    .label = N_ ("End"),
    .blurb = N_ ("Where the line ends"),
    DIO_VECTOR3 (0.5, 0, 0),
    .offset = offsetof (Line, end) },
  { .name = "Closed",
    .label = N_ ("Closed"),
    .blurb = N_ ("Joins the last vertex to the first"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (Line, closed) },
  { .name = "Vertices",
    .label = N_ ("Vertices"),
    .blurb = N_ ("How many points are spread along it"),
    POINTS (2, 2),
    .offset = offsetof (Line, vertices) },
  { 0 },
};

static void place_on_line (const void *data, guint point, guint count, DioVertex *vertex) {
  const Line *line = data;
  const float along = (float) point / (count - 1);
  vec3 way;
  for (guint axis = 0; axis < 3; axis++) {
    vertex->position[axis] = (1 - along) * line->start[axis] + along * line->end[axis];
    way[axis] = line->end[axis] - line->start[axis];
  }
  glm_vec3_normalize (way);
  glm_vec2_scale (way, along, vertex->uv);
  glm_vec3_crossn (GLM_ZUP, way, vertex->normal);
}

static gboolean line_init (DioScene *scene, DioInstance self, const void *data, void *state,
                           GError **error) {
  const Line *line = data;
  return join_points (state, &line->base, place_on_line, line->vertices, line->closed, error);
}

const DioType dio_line_type = {
  .name = "nap::Line",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Line"),
  .blurb = N_ ("A straight line between two points"),
  .properties = line_properties,
  .properties_size = sizeof (Line),
  .init = line_init,
};

typedef struct {
  DioPolyLine base;
  float dimensions[2];
} Rectangle;

static const DioProperty rectangle_properties[] = {
  { .name = "Dimensions",
    .label = N_ ("Size"),
    .blurb = N_ ("Width and height"),
    DIO_VECTOR2 (1, 1),
    .offset = offsetof (Rectangle, dimensions) },
  { 0 },
};

static void place_on_rectangle (const void *data, guint point, guint count, DioVertex *vertex) {
  static const float corners[4][2] = { { 0, 1 }, { 1, 1 }, { 1, 0 }, { 0, 0 } };
  const Rectangle *rectangle = data;
  const float longest = MAX (fabsf (rectangle->dimensions[0]), fabsf (rectangle->dimensions[1]));
  for (guint axis = 0; axis < 2; axis++) {
    vertex->position[axis] = (corners[point][axis] - 0.5F) * rectangle->dimensions[axis];
    vertex->uv[axis] = 0.5F + vertex->position[axis] / MAX (longest, FLT_MIN);
  }
  glm_vec3_normalize_to (vertex->position, vertex->normal);
}

static gboolean rectangle_init (DioScene *scene, DioInstance self, const void *data, void *state,
                                GError **error) {
  return join_points (state, data, place_on_rectangle, 4, TRUE, error);
}

const DioType dio_rectangle_type = {
  .name = "nap::Rectangle",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Rectangle"),
  .blurb = N_ ("The outline of a rectangle"),
  .properties = rectangle_properties,
  .properties_size = sizeof (Rectangle),
  .init = rectangle_init,
};

typedef struct {
  DioPolyLine base;
  float radius;
  gint32 segments; /* Only a circle has this property. */
} Polygon;

#define RADIUS_PROPERTY                                                                            \
  {                                                                                                \
    .name = "Radius", .label = N_ ("Radius"), .blurb = N_ ("From the center to each vertex"),      \
    DIO_NUMBER (1, 0.01), .offset = offsetof (Polygon, radius)                                     \
  }

static const DioProperty polygon_properties[] = { RADIUS_PROPERTY, { 0 } };

static const DioProperty circle_properties[] = {
  RADIUS_PROPERTY,
  { .name = "Segments",
    .label = N_ ("Segments"),
    .blurb = N_ ("How many straight lines it is made of"),
    POINTS (100, 1),
    .offset = offsetof (Polygon, segments) },
  { 0 },
};

/* From +Y, clockwise. */
static void place_on_circle (const void *data, guint point, guint count, DioVertex *vertex) {
  const Polygon *polygon = data;
  const double angle = 2 * G_PI * point / count;
  const float direction[2] = { sin (angle), cos (angle) };
  for (guint axis = 0; axis < 2; axis++) {
    vertex->uv[axis] = (direction[axis] + 1) / 2;
    vertex->normal[axis] = direction[axis];
    vertex->position[axis] = direction[axis] * polygon->radius;
  }
}

static gboolean circle_init (DioScene *scene, DioInstance self, const void *data, void *state,
                             GError **error) {
  const Polygon *circle = data;
  return join_points (state, data, place_on_circle, circle->segments, TRUE, error);
}

static gboolean hexagon_init (DioScene *scene, DioInstance self, const void *data, void *state,
                              GError **error) {
  return join_points (state, data, place_on_circle, 6, TRUE, error);
}

static gboolean triangle_init (DioScene *scene, DioInstance self, const void *data, void *state,
                               GError **error) {
  return join_points (state, data, place_on_circle, 3, TRUE, error);
}

const DioType dio_circle_type = {
  .name = "nap::Circle",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Circle"),
  .blurb = N_ ("The outline of a circle"),
  .properties = circle_properties,
  .properties_size = sizeof (Polygon),
  .init = circle_init,
};

const DioType dio_hexagon_type = {
  .name = "nap::Hexagon",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Hexagon"),
  .blurb = N_ ("The outline of a regular hexagon"),
  .properties = polygon_properties,
  .properties_size = sizeof (Polygon),
  .init = hexagon_init,
};

const DioType dio_triangle_line_type = {
  .name = "nap::TriangleLine",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Triangle"),
  .blurb = N_ ("The outline of an equilateral triangle"),
  .properties = polygon_properties,
  .properties_size = sizeof (Polygon),
  .init = triangle_init,
};
