/* nap::LineFromFile: the outlines of an SVG file, with the points, UVs and normals that NAP gives.
 */
#include "assets/svg-internal.h"
#include "components/polylines.h"

#include <cglm/cglm.h>

#define DEEPEST_SPLIT 12
#define MAX_POINTS 1000000

typedef struct {
  DioPolyLine base;
  const char *file;
  gint32 units;
  float dpi, tolerance;
  gboolean normalize;
  float scale;
  gboolean flip[2];
} LineFromFile;

static const DioProperty properties[] = {
  { .name = "File",
    .label = N_ ("File"),
    .blurb = N_ ("The SVG file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_REQUIRED,
    .choices = DIO_NAMES ("*.svg"),
    .offset = offsetof (LineFromFile, file) },
  { .name = "Units",
    .label = N_ ("Units"),
    .blurb = N_ ("What the drawing is measured in"),
    DIO_CHOICE ("px", "pt", "pc", "mm", "cm", "dpi"),
    .offset = offsetof (LineFromFile, units) },
  { .name = "DPI",
    .label = N_ ("DPI"),
    .blurb = N_ ("The pixels in an inch of the drawing"),
    DIO_NUMBER (96, 0.5),
    .offset = offsetof (LineFromFile, dpi) },
  { .name = "Tolerance",
    .label = N_ ("Tolerance"),
    .blurb = N_ ("How far, in those units, the straight pieces may stray from a curve"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (LineFromFile, tolerance) },
  { .name = "Normalize",
    .label = N_ ("Normalize"),
    .blurb = N_ ("Centers it, and makes its longer side 1"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (LineFromFile, normalize) },
  { .name = "Scale",
    .label = N_ ("Scale"),
    .blurb = N_ ("Multiplies its size"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (LineFromFile, scale) },
  { .name = "FlipHorizontal",
    .label = N_ ("Flip Horizontally"),
    .blurb = N_ ("Swaps left and right"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (LineFromFile, flip[0]) },
  { .name = "FlipVertical",
    .label = N_ ("Flip Vertically"),
    .blurb = N_ ("Swaps top and bottom. Without this a drawing is upside down"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (LineFromFile, flip[1]) },
  { 0 },
};

typedef struct {
  double x, y;
} Point;

/* Until they are placed, the vertices and the box are in the line's units. */
typedef struct {
  const LineFromFile *line;
  double unit; /* In pixels. */
  GArray *vertices, *indices;
  guint first; /* The vertex that the current path starts with. */
  float min[2], max[2];
} Tracing;

static Point find_middle (Point a, Point b) {
  return (Point){ (a.x + b.x) / 2, (a.y + b.y) / 2 };
}

static double measure_gap (Point point, Point from, Point to) {
  const Point way = { to.x - from.x, to.y - from.y }, off = { point.x - from.x, point.y - from.y };
  const double along = (way.x * off.x + way.y * off.y) / (way.x * way.x + way.y * way.y + DBL_MIN);
  return hypot (off.x - way.x * CLAMP (along, 0, 1), off.y - way.y * CLAMP (along, 0, 1));
}

static DioVertex *get_vertex (const Tracing *tracing, guint index) {
  return &g_array_index (tracing->vertices, DioVertex, index);
}

static gboolean lies_at (const DioVertex *vertex, const DioVertex *other) {
  const float reach = fabsf (vertex->position[0]) + fabsf (vertex->position[1]);
  return hypotf (vertex->position[0] - other->position[0],
                 vertex->position[1] - other->position[1]) <= reach * 1e-6F;
}

static void add_point (Tracing *tracing, Point point) {
  const DioVertex vertex = { { point.x / tracing->unit, point.y / tracing->unit } };
  const guint length = tracing->vertices->len;
  if (length == tracing->first || !lies_at (&vertex, get_vertex (tracing, length - 1)))
    g_array_append_val (tracing->vertices, vertex);
}

static void add_curve (Tracing *tracing, const Point curve[4], guint depth) {
  const Point a = find_middle (curve[0], curve[1]), b = find_middle (curve[1], curve[2]);
  const Point c = find_middle (curve[2], curve[3]), ab = find_middle (a, b),
              bc = find_middle (b, c);
  const Point middle = find_middle (ab, bc);
  if (depth == DEEPEST_SPLIT || measure_gap (middle, curve[0], curve[3]) <=
                                    MAX (fabsf (tracing->line->tolerance), 1e-6) * tracing->unit) {
    add_point (tracing, curve[3]);
    return;
  }
  add_curve (tracing, (const Point[]){ curve[0], a, ab, middle }, depth + 1);
  add_curve (tracing, (const Point[]){ middle, bc, c, curve[3] }, depth + 1);
}

/* The box is that of the true curves, whatever the tolerance. */
static void measure (Tracing *tracing, const DioSvg *svg) {
  enum {
    STEPS = 32
  };
  DIO_ARRAY_FOREACH (const DioSvgPath, path, svg->paths)
    for (gsize step = 0; step <= (gsize) path->n_curves * STEPS; step++) {
      const gsize curve = MIN (step / STEPS, path->n_curves - 1);
      const double *at = (const double *) svg->points->data + 2 * (path->first + 3 * curve);
      const double t = (double) step / STEPS - (double) curve, s = 1 - t;
      for (guint axis = 0; axis < 2; axis++, at++) {
        const double place =
            s * s * s * at[0] + 3 * s * t * (s * at[2] + t * at[4]) + t * t * t * at[6];
        tracing->min[axis] = MIN (tracing->min[axis], place / tracing->unit);
        tracing->max[axis] = MAX (tracing->max[axis], place / tracing->unit);
      }
    }
}

static void place (const Tracing *tracing, DioVertex *vertex) {
  const LineFromFile *line = tracing->line;
  const float longest = MAX (tracing->max[0] - tracing->min[0], tracing->max[1] - tracing->min[1]);
  for (guint axis = 0; axis < 2; axis++) {
    const float middle = (tracing->min[axis] + tracing->max[axis]) / 2;
    const float off = (vertex->position[axis] - middle) * (line->flip[axis] ? -1 : 1);
    vertex->uv[axis] = 0.5F + off / longest;
    vertex->position[axis] = (line->normalize ? off / longest : middle + off) * line->scale;
  }
  memcpy (vertex->color, line->base.color, sizeof vertex->color);
}

/* Normals point to the left, halfway between those of the two pieces that meet. */
static void join (Tracing *tracing, guint32 from, guint32 to) {
  DioVertex *ends[2] = { get_vertex (tracing, from), get_vertex (tracing, to) };
  vec3 left = { ends[0]->position[1] - ends[1]->position[1],
                ends[1]->position[0] - ends[0]->position[0], 0 };
  glm_vec3_normalize (left);
  for (guint i = 0; i < 2; i++)
    glm_vec3_add (ends[i]->normal, left, ends[i]->normal);
  g_array_append_vals (tracing->indices, (const guint32[]){ from, to }, 2);
}

static void add_path (Tracing *tracing, const DioSvg *svg, const DioSvgPath *path) {
  const Point *points = &g_array_index (svg->points, Point, path->first);
  const guint first = tracing->first = tracing->vertices->len;
  add_point (tracing, points[0]);
  for (gsize i = 0; i < path->n_curves && tracing->vertices->len <= MAX_POINTS; i++)
    add_curve (tracing, points + 3 * i, 0);
  guint end = tracing->vertices->len;
  if (path->closed && lies_at (get_vertex (tracing, first), get_vertex (tracing, end - 1)))
    end--;
  end = end - first >= 2 ? end : first;
  g_array_set_size (tracing->vertices, end);
  for (guint i = first; i < end; i++)
    place (tracing, get_vertex (tracing, i));
  for (guint i = first; i < end; i++)
    if (i + 1 < end || path->closed)
      join (tracing, i, i + 1 < end ? i + 1 : first);
  for (guint i = first; i < end; i++)
    glm_vec3_normalize (get_vertex (tracing, i)->normal);
}

static DioMesh *make (const LineFromFile *line, const DioSvg *svg, double dpi, GError **error) {
  const double units[] = { 1, dpi / 72, dpi / 6, dpi / 25.4, dpi / 2.54, 1 };
  g_autoptr (GArray) vertices = g_array_new (FALSE, FALSE, sizeof (DioVertex));
  g_autoptr (GArray) indices = g_array_new (FALSE, FALSE, sizeof (guint32));
  Tracing tracing = { line,    units[line->units],          vertices,
                      indices, .min = { FLT_MAX, FLT_MAX }, .max = { -FLT_MAX, -FLT_MAX } };
  measure (&tracing, svg);
  DIO_ARRAY_FOREACH (const DioSvgPath, path, svg->paths) {
    add_path (&tracing, svg, path);
    if (vertices->len >= MAX_POINTS)
      return dio_fail_null (error, DIO_ERROR_LIMIT,
                            _ ("The line would have more than %d points. Raise its tolerance"),
                            MAX_POINTS);
  }
  return dio_mesh_new (&(DioMesh){ (const DioVertex *) vertices->data,
                                   (const guint32 *) indices->data, vertices->len, indices->len,
                                   DIO_PRIMITIVE_LINES, DIO_CULL_NONE },
                       error);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *memory,
                      GError **error) {
  const LineFromFile *line = data;
  DioMeshState *state = memory;
  if (dio_instance_put_off (scene, self, "File", line->file))
    return TRUE;
  const double dpi = line->dpi > 0 ? line->dpi : 96;
  g_autoptr (DioSvg) svg = dio_instance_request_svg (scene, self, "File", line->file, dpi);
  g_autoptr (GError) failure = NULL;
  state->mesh = svg != NULL ? make (line, svg, dpi, &failure) : NULL;
  if (failure != NULL)
    dio_instance_warn (scene, self, "File", "%s", failure->message);
  if (state->mesh == NULL)
    state->mesh = dio_mesh_ref (dio_mesh_get_stand_in ());
  return TRUE;
}

const DioType dio_line_from_file_type = {
  .name = "nap::LineFromFile",
  .base = DIO_POLYLINE_TYPE_NAME,
  .label = N_ ("Line from File"),
  .blurb = N_ ("The outlines of the shapes in an SVG file"),
  .properties = properties,
  .properties_size = sizeof (LineFromFile),
  .init = init,
};
