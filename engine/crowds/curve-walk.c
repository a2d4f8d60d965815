/* dio::CurveWalkModule: in play, walks a group's agents along a curve, each in its own lane. */
#include "crowds/crowds-private.h"

enum {
  AT_END_LOOP,
  AT_END_STOP,
  AT_END_VANISH,
};

typedef struct {
  const char *curve;
  float speed;
  gint32 at_end;
} Walk;

typedef struct {
  DioEntity entity;
  const DioCurve *curve;
  double distance;
  DioVector up;
  DioVector offset; /* From the curve: to the side, upward and ahead. */
} Walker;

static const DioProperty properties[] = {
  DIO_CURVE_PROPERTY (Walk, N_ ("The curve to walk; if empty, the one that each agent stands on")),
  DIO_SPEED_PROPERTY (Walk),
  { .name = "AtEnd",
    .label = N_ ("At the End"),
    .blurb = N_ ("What an agent does at the end of an open curve"),
    DIO_CHOICE ("Loop", "Stop", "Vanish"),
    .offset = offsetof (Walk, at_end) },
  { 0 },
};

typedef struct {
  DioVector origin, side, up, ahead;
} Frame;

static Frame get_frame (const Walker *walker, double parameter) {
  float position[3], tangent[3];
  dio_curve_evaluate (walker->curve, parameter, position, tangent);
  const DioVector ahead = dio_vector_load (tangent), side = dio_vector_side (ahead, walker->up);
  return (Frame){ dio_vector_load (position), side, dio_vector_cross (side, ahead), ahead };
}

static void enlist (DioBehavior *self, const DioAgent *agents, guint length) {
  const Walk *walk = self->properties;
  GArray *walkers = *(GArray **) self->state;
  const DioCurve *own = dio_instance_get_curve (
      self->scene, dio_instance_follow (self->scene, self->group, walk->curve));
  for (guint i = 0; walkers != NULL && i < length; i++) {
    const DioAgentDescription *agent = &agents[i].description;
    Walker walker = { agents[i].entity, own != NULL ? own : agent->curve,
                      .up = dio_vector_normalize (dio_vector_load (agent->up), DIO_VECTOR_UP) };
    if (walker.curve == NULL || dio_curve_get_n_segments (walker.curve) == 0)
      continue;
    const double parameter = walker.curve == agent->curve
                                 ? agent->parameter
                                 : dio_curve_find_nearest (walker.curve, agent->position);
    const Frame frame = get_frame (&walker, parameter);
    const DioVector way = dio_vector_between (frame.origin, dio_vector_load (agent->position));
    walker.distance = dio_curve_get_distance (walker.curve, parameter);
    walker.offset = (DioVector){ dio_vector_dot (way, frame.side), dio_vector_dot (way, frame.up),
                                 dio_vector_dot (way, frame.ahead) };
    g_array_append_val (walkers, walker);
  }
}

/* The state is a GArray of Walker, which editing does not need. */
static void start (DioBehavior *self) {
  *(GArray **) self->state = g_array_new (FALSE, FALSE, sizeof (Walker));
  guint length = 0;
  const DioAgent *agents = dio_behavior_get_agents (self, &length);
  enlist (self, agents, length);
}

static void finish (DioBehavior *self) {
  g_clear_pointer ((GArray **) self->state, g_array_unref);
}

/* FALSE once it is gone. */
static gboolean step (DioScene *scene, const Walk *walk, Walker *walker, double way) {
  const gboolean closed = dio_curve_get_properties (walker->curve)->closed;
  const double length = dio_curve_get_length (walker->curve);
  const double reached = walker->distance + way;
  if (!dio_entity_is_alive (scene, walker->entity))
    return FALSE;
  if (!closed && walk->at_end == AT_END_VANISH && (reached < 0 || reached > length)) {
    dio_entity_kill (scene, walker->entity);
    return FALSE;
  }
  walker->distance = dio_distance_advance (reached, length, closed || walk->at_end == AT_END_LOOP);
  const Frame frame = get_frame (walker, dio_curve_get_parameter (walker->curve, walker->distance));
  DioVector position = dio_vector_along (frame.origin, frame.side, walker->offset.x);
  position = dio_vector_along (position, frame.up, walker->offset.y);
  position = dio_vector_along (position, frame.ahead, walker->offset.z);
  DioPose pose = dio_entity_get_pose (scene, walker->entity);
  float direction[3], up[3];
  dio_vector_store (position, pose.translation);
  dio_vector_store (dio_vector_scale (frame.ahead, walk->speed < 0 ? -1 : 1), direction);
  dio_vector_store (frame.up, up);
  dio_rotation_look (direction, up, pose.rotation);
  dio_entity_set_pose (scene, walker->entity, &pose);
  return TRUE;
}

static void before_frame (DioBehavior *self, double seconds) {
  GArray *walkers = *(GArray **) self->state;
  const Walk *walk = self->properties;
  const double way = dio_float_as_written (walk->speed) * seconds;
  guint n_kept = 0;
  for (guint i = 0; i < walkers->len; i++)
    if (step (self->scene, walk, &g_array_index (walkers, Walker, i), way))
      g_array_index (walkers, Walker, n_kept++) = g_array_index (walkers, Walker, i);
  g_array_set_size (walkers, n_kept);
}

const DioBehaviorType dio_curve_walk_behavior = {
  .type = { .name = "dio::CurveWalkModule",
            .label = N_ ("Curve Walk"),
            .blurb = N_ ("Walks the agents along a curve while the scene plays"),
            .icon = "dio-curve-symbolic",
            .properties = properties,
            .properties_size = sizeof (Walk),
            .state_size = sizeof (GArray *) },
  .finish = finish,
  .agents_created = enlist,
  .start = start,
  .before_frame = before_frame,
};
