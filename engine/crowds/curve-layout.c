/* dio::CurveLayoutModule: rows of agents along a curve. */
#include "crowds/crowds-private.h"

enum {
  FACING_TANGENT,
  FACING_NORMAL,
  FACING_CUSTOM,
};

typedef struct {
  DioLayoutProperties layout;
  const char *curve;
  gint32 n_positions, depth, facing;
  gboolean even, use_points, invert;
  float depth_space, direction[3], up[3], random_space[3];
} CurveLayout;

static const DioProperty properties[] = {
  DIO_CURVE_PROPERTY (CurveLayout, N_ ("The curve to stand along, in the group’s space")),
  { .name = "NumberOfAgents",
    .label = N_ ("Number of Agents"),
    .blurb = N_ ("How many positions there are along the curve"),
    DIO_HOW_MANY (10),
    .offset = offsetof (CurveLayout, n_positions) },
  { .name = "EvenSpacing",
    .label = N_ ("Even Spacing"),
    .blurb = N_ ("The same distance along the curve between positions, wherever its points are"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (CurveLayout, even) },
  { .name = "UseCVs",
    .label = N_ ("Use CVs"),
    .blurb = N_ ("One position on each point of the curve instead"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (CurveLayout, use_points) },
  { .name = "Depth",
    .label = N_ ("Depth"),
    .blurb = N_ ("How many rows stand at each position"),
    DIO_HOW_MANY (1),
    .offset = offsetof (CurveLayout, depth) },
  { .name = "DepthSpace",
    .label = N_ ("Depth Space"),
    .blurb = N_ ("The distance between rows"),
    DIO_NUMBER (1, 0.01),
    .offset = offsetof (CurveLayout, depth_space) },
  { .name = "DirectionType",
    .label = N_ ("Direction Type"),
    .blurb = N_ ("Along the curve, across it, or in a direction of your own"),
    DIO_CHOICE ("Tangent", "Normal", "Custom"),
    .offset = offsetof (CurveLayout, facing) },
  DIO_DIRECTION_PROPERTY (CurveLayout, N_ ("Where agents face when the direction type is Custom")),
  { .name = "InvertDirection",
    .label = N_ ("Invert Direction"),
    .blurb = N_ ("Turns every agent around"),
    DIO_SWITCH (FALSE),
    .offset = offsetof (CurveLayout, invert) },
  DIO_UP_PROPERTY (CurveLayout),
  DIO_RANDOM_SPACE_PROPERTY (CurveLayout),
  { 0 },
};

static guint64 count (const DioBehavior *self) {
  const CurveLayout *layout = self->properties;
  const DioCurveProperties *curve = dio_behavior_peek (self, layout->curve, DIO_CURVE_TYPE_NAME);
  if (curve == NULL || curve->points.length < 2)
    return 0;
  const guint64 n_positions =
      layout->use_points ? curve->points.length : (guint) MAX (layout->n_positions, 0);
  return n_positions * MAX (layout->depth, 0);
}

/* One division, so that a position that falls on a point has exactly its parameter. */
static double get_parameter (const CurveLayout *layout, const DioCurve *curve, guint position,
                             guint n_positions) {
  const guint n_gaps = n_positions - !dio_curve_get_properties (curve)->closed;
  if (layout->even && !layout->use_points && position < n_gaps)
    return dio_curve_get_parameter (curve, dio_curve_get_length (curve) * position / n_gaps);
  return n_gaps > 0 ? (double) position * dio_curve_get_n_segments (curve) / n_gaps : 0;
}

static void place_rows (const CurveLayout *layout, const DioCurve *curve, double parameter,
                        DioAgentDescription *agents) {
  float center[3], tangent[3], row_axis[3];
  dio_curve_evaluate (curve, parameter, center, tangent);
  const DioVector up = dio_vector_normalize (dio_vector_load (layout->up), DIO_VECTOR_UP);
  DioVector direction = dio_vector_load (tangent);
  if (layout->facing == FACING_NORMAL)
    direction = dio_vector_side (direction, up);
  else if (layout->facing == FACING_CUSTOM)
    direction = dio_vector_normalize (dio_vector_load (layout->direction), DIO_VECTOR_FORWARD);
  direction = dio_vector_scale (direction, layout->invert ? -1 : 1);
  const DioVector axis =
      layout->facing == FACING_TANGENT ? dio_vector_side (direction, up) : direction;
  dio_vector_store (axis, row_axis);
  for (gint32 row = 0; row < layout->depth; row++) {
    DioAgentDescription *agent = &agents[row];
    const double aside = (row - (layout->depth - 1) / 2.0) * layout->depth_space;
    dio_vector_store (dio_vector_along (dio_vector_load (center), axis, aside), agent->position);
    dio_vector_store (direction, agent->direction);
    dio_vector_store (up, agent->up);
    dio_agent_jitter (agent, layout->random_space, row_axis);
    agent->curve = curve;
    agent->parameter = parameter;
  }
}

static void generate (const DioBehavior *self, DioAgentDescription *agents, guint length) {
  const CurveLayout *layout = self->properties;
  const DioCurve *curve = dio_instance_get_curve (
      self->scene, dio_instance_follow (self->scene, self->group, layout->curve));
  const guint n_positions = length / layout->depth;
  for (guint i = 0; curve != NULL && i < n_positions; i++)
    place_rows (layout, curve, get_parameter (layout, curve, i, n_positions),
                agents + (gsize) i * layout->depth);
  /* The curve has an error of its own. */
  for (guint i = 0; curve == NULL && i < length; i++)
    agents[i].type = NULL;
}

static DioTurning get_turning (const DioBehavior *self) {
  const CurveLayout *layout = self->properties;
  if (layout->facing != FACING_CUSTOM)
    return DIO_TURNING_NONE;
  return layout->invert ? DIO_TURNING_INVERTED : DIO_TURNING_AS_GIVEN;
}

const DioBehaviorType dio_curve_layout_behavior = {
  .type = { .name = "dio::CurveLayoutModule",
            .base = DIO_LAYOUT_TYPE_NAME,
            .label = N_ ("Curve Layout"),
            .blurb = N_ ("Puts rows of agents along a curve"),
            .icon = "dio-curve-symbolic",
            .properties = properties,
            .properties_size = sizeof (CurveLayout) },
  .layout = &(const DioLayoutGenerator){ count, generate, get_turning },
};
