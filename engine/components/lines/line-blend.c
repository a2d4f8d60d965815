/* nap::LineSelectionComponent and nap::LineBlendComponent, from NAP's line blending demo. */
#include "components/stock-private.h"
#include "types/numbers-internal.h"

#define SELECTION_TYPE_NAME "nap::LineSelectionComponent"
#define POLYLINE_TYPE_NAME "nap::PolyLine"
#define LINK_FLAGS (DIO_PROPERTY_LIVE | DIO_PROPERTY_WEAK | DIO_PROPERTY_NAP_REQUIRED)

typedef struct {
  DioArray lines;
  gint32 index;
} Selection;

typedef struct {
  const char *selections[2], *target, *speed;
  float value;
} Blend;

typedef struct {
  double phase;            /* Radians. */
  const DioMesh *pattern;  /* Referenced: the target's own mesh, for its colors and indices. */
  guint64 last_serial;     /* Of the mesh that it last gave the target. */
  guint64 line_serials[2]; /* Of the lines that `samples` holds. */
  DioVertex *samples[2];
  float weight;
} State;

static const DioProperty selection_properties[] = {
  { .name = "Lines",
    .label = N_ ("Lines"),
    .blurb = N_ ("The lines to choose from"),
    .kind = DIO_KIND_RESOURCE,
    .flags = DIO_PROPERTY_ARRAY | LINK_FLAGS,
    .target = POLYLINE_TYPE_NAME,
    .offset = offsetof (Selection, lines) },
  { .name = "Index",
    .label = N_ ("Index"),
    .blurb = N_ ("Which of them is chosen, counted from 0"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_LIVE,
    .step = 0.05,
    .offset = offsetof (Selection, index) },
  { 0 },
};

#define SELECTION(key, title, end)                                                                 \
  {                                                                                                \
    .name = key, .label = title, .blurb = N_ ("Chooses the line at this end of the blend"),        \
    .kind = DIO_KIND_COMPONENT, .flags = LINK_FLAGS, .target = SELECTION_TYPE_NAME,                \
    .offset = offsetof (Blend, selections[end])                                                    \
  }

static const DioProperty blend_properties[] = {
  SELECTION ("SelectionComponentOne", N_ ("First Line"), 0),
  SELECTION ("SelectionComponentTwo", N_ ("Second Line"), 1),
  { .name = "Target",
    .label = N_ ("Target"),
    .blurb = N_ ("The line that takes the blend’s shape. More vertices make it smoother"),
    .kind = DIO_KIND_RESOURCE,
    .flags = LINK_FLAGS,
    .target = POLYLINE_TYPE_NAME,
    .offset = offsetof (Blend, target) },
  { .name = "BlendValue",
    .label = N_ ("Blend"),
    .blurb = N_ ("Where it starts, from the first line at 0 to the second at 1"),
    DIO_LIVE_NUMBER (0, 0.005),
    .maximum = 1,
    .offset = offsetof (Blend, value) },
  { .name = "BlendSpeed",
    .label = N_ ("Speed"),
    .blurb = N_ ("A parameter: at 1, it goes there and back in about six seconds"),
    .kind = DIO_KIND_RESOURCE,
    .flags = LINK_FLAGS,
    .target = "nap::ParameterFloat",
    .older_wrapper = "", /* Older files hold the speed itself, which then is the link's text. */
    .offset = offsetof (Blend, speed) },
  { 0 },
};

/* A crossed square in the pink of every stand-in, drawn in one stroke. */
static const DioMesh *get_stand_in (void) {
  static const float corners[4][2] = {
    { -0.5F, 0.5F }, { 0.5F, 0.5F }, { 0.5F, -0.5F }, { -0.5F, -0.5F }
  };
  static const guint32 indices[] = { 0, 1, 1, 2, 2, 3, 3, 0, 0, 2, 2, 1, 1, 3, 3, 0 };
  static const DioMesh *stand_in;
  if (g_once_init_enter (&stand_in)) {
    DioVertex vertices[4];
    for (guint i = 0; i < 4; i++)
      vertices[i] = (DioVertex){ { corners[i][0], corners[i][1] }, { 0.95F, 0.25F, 0.75F, 1 } };
    const DioMesh description = {
      vertices, indices, 4, G_N_ELEMENTS (indices), DIO_PRIMITIVE_LINES, .stand_in = TRUE
    };
    g_once_init_leave (&stand_in, dio_mesh_new (&description, NULL));
  }
  return stand_in;
}

static const DioMesh *get_line (const DioScene *scene, DioInstance self) {
  const Selection *selection =
      dio_type_is_a (dio_instance_get_type (scene, self), SELECTION_TYPE_NAME)
          ? dio_instance_get_properties (scene, self)
          : NULL;
  if (selection == NULL || selection->lines.length == 0)
    return get_stand_in ();
  const guint index = MIN ((guint) MAX (selection->index, 0), selection->lines.length - 1);
  const char *const *links = selection->lines.items;
  const DioMesh *line =
      dio_instance_get_mesh (scene, dio_instance_follow (scene, self, links[index]));
  return line != NULL && line->primitive == DIO_PRIMITIVE_LINES && line->n_indices > 0
             ? line
             : get_stand_in ();
}

static void mix (const float *from, const float *to, float share, guint length, float *out) {
  for (guint i = 0; i < length; i++)
    out[i] = (1 - share) * from[i] + share * to[i];
}

static void mix_vertices (const DioVertex *from, const DioVertex *to, float share, DioVertex *out) {
  mix (from->position, to->position, share, 3, out->position);
  mix (from->color, to->color, share, 4, out->color);
  mix (from->uv, to->uv, share, 2, out->uv);
}

static const DioVertex *get_end (const DioMesh *line, guint segment, guint end) {
  return &line->vertices[line->indices[2 * segment + end]];
}

static double measure (const DioMesh *line, guint segment) {
  const float *from = get_end (line, segment, 0)->position,
              *to = get_end (line, segment, 1)->position;
  return hypot (hypot ((double) to[0] - from[0], (double) to[1] - from[1]),
                (double) to[2] - from[2]);
}

/* One point for each vertex of `pattern`, evenly along `line`. As in NAP they keep the pattern's
 * colors; only a stand-in shows its own. */
static void resample (const DioMesh *line, const DioMesh *pattern, DioVertex *samples) {
  const guint n_segments = line->n_indices / 2, count = pattern->n_vertices;
  const gboolean closed = pattern->n_indices == 2 * count;
  double length = 0, passed = 0;
  for (guint segment = 0; segment < n_segments; segment++)
    length += measure (line, segment);
  for (guint i = 0, segment = 0; i < count; i++) {
    const double distance = length * i / MAX (closed ? count : count - 1, 1);
    while (segment + 1 < n_segments && passed + measure (line, segment) < distance)
      passed += measure (line, segment++);
    const double own = measure (line, segment), share = own > 0 ? (distance - passed) / own : 0;
    mix_vertices (get_end (line, segment, 0), get_end (line, segment, 1),
                  (float) CLAMP (share, 0, 1), &samples[i]);
    if (!line->stand_in)
      memcpy (samples[i].color, pattern->vertices[i].color, sizeof samples[i].color);
  }
}

static void forget_pattern (DioScene *scene, DioInstance self, void *memory) {
  State *state = memory;
  g_clear_pointer (&state->pattern, dio_mesh_unref);
  for (guint end = 0; end < 2; end++) {
    g_clear_pointer (&state->samples[end], g_free);
    state->line_serials[end] = 0;
  }
}

/* Returns whether anything had to be sampled anew. */
static gboolean sample (DioScene *scene, DioInstance self, const Blend *blend, State *state,
                        const DioMesh *target) {
  if (target->serial != state->last_serial) {
    forget_pattern (scene, self, state);
    state->pattern = dio_mesh_ref (target);
  }
  gboolean sampled = FALSE;
  for (guint end = 0; end < 2; end++) {
    const DioMesh *line =
        get_line (scene, dio_instance_follow (scene, self, blend->selections[end]));
    if (line->serial == state->line_serials[end])
      continue;
    if (state->samples[end] == NULL)
      state->samples[end] = g_new0 (DioVertex, target->n_vertices);
    resample (line, state->pattern, state->samples[end]);
    state->line_serials[end] = line->serial;
    sampled = TRUE;
  }
  return sampled;
}

static void advance (DioScene *scene, DioInstance self, const Blend *blend, State *state,
                     double seconds) {
  const DioInstance parameter = dio_instance_follow (scene, self, blend->speed);
  float speed[4] = { DIO_HANDLE_IS_SET (parameter) ? 1
                                                   : (float) g_ascii_strtod (blend->speed, NULL) };
  dio_parameter_get_numbers (scene, parameter, speed);
  state->phase = fmod (state->phase + seconds * dio_float_as_written (speed[0]), 2 * G_PI);
  const float weight = (float) (1 - cos (G_PI * blend->value + state->phase)) / 2;

  const DioInstance target = dio_instance_follow (scene, self, blend->target);
  const DioMesh *old = dio_instance_get_mesh (scene, target);
  if (old == NULL || old->n_vertices == 0)
    return;
  if (!sample (scene, self, blend, state, old) &&
      (weight == state->weight || state->line_serials[0] == state->line_serials[1]))
    return;
  DioMesh description = *state->pattern;
  description.streams = NULL;
  g_autofree DioVertex *vertices = g_new0 (DioVertex, description.n_vertices);
  for (guint i = 0; i < description.n_vertices; i++)
    mix_vertices (&state->samples[0][i], &state->samples[1][i], weight, &vertices[i]);
  description.vertices = vertices;
  g_autoptr (DioMesh) mesh = dio_mesh_new (&description, NULL);
  if (mesh != NULL && dio_instance_set_mesh (scene, target, mesh)) {
    state->last_serial = mesh->serial;
    state->weight = weight;
  }
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  advance (scene, self, data, state, 0);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    advance (scene, span->instances[i], span->properties[i], dio_span_get_state (span, i), seconds);
}

const DioType dio_line_selection_type = {
  .name = SELECTION_TYPE_NAME,
  .label = N_ ("Line Selection"),
  .blurb = N_ ("Chooses one of several lines for a line blend"),
  .category = N_ ("Drawing"),
  .icon = "dio-line-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = selection_properties,
  .properties_size = sizeof (Selection),
};

const DioType dio_line_blend_type = {
  .name = "nap::LineBlendComponent",
  .label = N_ ("Line Blend"),
  .blurb = N_ ("Morphs a line back and forth between two others while the scene plays"),
  .category = N_ ("Drawing"),
  .icon = "dio-blend-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = blend_properties,
  .properties_size = sizeof (Blend),
  .state_size = sizeof (State),
  .finish = forget_pattern,
  .start = start,
  .update = update,
};
