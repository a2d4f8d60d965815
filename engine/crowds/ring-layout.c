/* dio::RingLayoutModule: agents around the group's Y axis. */
#include "crowds/crowds-private.h"

typedef struct {
  DioLayoutProperties layout;
  gint32 n_agents;
  gboolean turn_along;
  float radius, arc, direction[3], up[3], random_space[3];
} Ring;

static const DioProperty properties[] = {
  { .name = "NumberOfAgents",
    .label = N_ ("Number of Agents"),
    .blurb = N_ ("How many agents stand on the ring"),
    DIO_HOW_MANY (8),
    .offset = offsetof (Ring, n_agents) },
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("The distance from the center"),
    DIO_NUMBER (2, 0.01),
    .offset = offsetof (Ring, radius) },
  { .name = "Arc",
    .label = N_ ("Arc"),
    .blurb = N_ ("How much of the circle they fill"),
    DIO_NUMBER (360, 1),
    .unit = "°",
    .offset = offsetof (Ring, arc) },
  { .name = "TurnAlong",
    .label = N_ ("Turn Along"),
    .blurb = N_ ("Each agent is turned as far as it stands from the first"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Ring, turn_along) },
  DIO_DIRECTION_PROPERTY (Ring, N_ ("Where the first agent faces")),
  DIO_UP_PROPERTY (Ring),
  DIO_RANDOM_SPACE_PROPERTY (Ring),
  { 0 },
};

static guint64 count (const DioBehavior *self) {
  return MAX (((const Ring *) self->properties)->n_agents, 0);
}

static DioVector turn_about_y (DioVector vector, double radians) {
  return (DioVector){ vector.x * cos (radians) + vector.z * sin (radians), vector.y,
                      vector.z * cos (radians) - vector.x * sin (radians) };
}

static void generate (const DioBehavior *self, DioAgentDescription *agents, guint length) {
  const Ring *ring = self->properties;
  /* A whole circle does not double its start. */
  const guint n_gaps = MAX (length - (fabsf (ring->arc) < 360), 1);
  const DioVector first_direction =
      dio_vector_normalize (dio_vector_load (ring->direction), DIO_VECTOR_FORWARD);
  const DioVector first_up = dio_vector_normalize (dio_vector_load (ring->up), DIO_VECTOR_UP);
  for (guint i = 0; i < length; i++) {
    const double radians = ring->arc * G_PI / 180 * i / n_gaps;
    const DioVector direction = turn_about_y (first_direction, ring->turn_along ? radians : 0);
    const DioVector up = turn_about_y (first_up, ring->turn_along ? radians : 0);
    float side[3];
    dio_vector_store (dio_vector_side (direction, up), side);
    dio_vector_store (turn_about_y ((DioVector){ 0, 0, ring->radius }, radians),
                      agents[i].position);
    dio_vector_store (direction, agents[i].direction);
    dio_vector_store (up, agents[i].up);
    dio_agent_jitter (&agents[i], ring->random_space, side);
  }
}

const DioBehaviorType dio_ring_layout_behavior = {
  .type = { .name = "dio::RingLayoutModule",
            .base = DIO_LAYOUT_TYPE_NAME,
            .label = N_ ("Ring Layout"),
            .blurb = N_ ("Puts agents on a circle"),
            .icon = "dio-torus-symbolic",
            .properties = properties,
            .properties_size = sizeof (Ring) },
  .layout = &(const DioLayoutGenerator){ count, generate },
};
