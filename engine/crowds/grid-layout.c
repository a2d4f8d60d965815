/* dio::GridLayoutModule: agents in rows and columns on the group's XZ plane. */
#include "crowds/crowds-private.h"

typedef struct {
  DioLayoutProperties layout;
  gint32 columns, rows;
  gboolean centered;
  float spacing[2], direction[3], up[3], random_space[3];
} Grid;

static const DioProperty properties[] = {
  { .name = "Columns",
    .label = N_ ("Columns"),
    .blurb = N_ ("How many agents stand along X"),
    DIO_HOW_MANY (5),
    .offset = offsetof (Grid, columns) },
  { .name = "Rows",
    .label = N_ ("Rows"),
    .blurb = N_ ("How many agents stand along Z"),
    DIO_HOW_MANY (5),
    .offset = offsetof (Grid, rows) },
  { .name = "Spacing",
    .label = N_ ("Spacing"),
    .blurb = N_ ("The distance between columns, and between rows"),
    DIO_VECTOR2 (1, 1),
    .offset = offsetof (Grid, spacing) },
  { .name = "Centered",
    .label = N_ ("Centered"),
    .blurb = N_ ("The middle of the grid is at the group’s origin, and not its first agent"),
    DIO_SWITCH (TRUE),
    .offset = offsetof (Grid, centered) },
  DIO_DIRECTION_PROPERTY (Grid, N_ ("Where agents face")),
  DIO_UP_PROPERTY (Grid),
  DIO_RANDOM_SPACE_PROPERTY (Grid),
  { 0 },
};

static guint64 count (const DioBehavior *self) {
  const Grid *grid = self->properties;
  return (guint64) MAX (grid->columns, 0) * MAX (grid->rows, 0);
}

static void generate (const DioBehavior *self, DioAgentDescription *agents, guint length) {
  const Grid *grid = self->properties;
  const DioVector direction =
      dio_vector_normalize (dio_vector_load (grid->direction), DIO_VECTOR_FORWARD);
  const DioVector up = dio_vector_normalize (dio_vector_load (grid->up), DIO_VECTOR_UP);
  const double shift = grid->centered ? 0.5 : 0;
  float side[3];
  dio_vector_store (dio_vector_side (direction, up), side);
  for (guint i = 0; i < length; i++) {
    const guint column = i % grid->columns, row = i / grid->columns;
    dio_vector_store ((DioVector){ (column - (grid->columns - 1) * shift) * grid->spacing[0], 0,
                                   (row - (grid->rows - 1) * shift) * grid->spacing[1] },
                      agents[i].position);
    dio_vector_store (direction, agents[i].direction);
    dio_vector_store (up, agents[i].up);
    dio_agent_jitter (&agents[i], grid->random_space, side);
  }
}

const DioBehaviorType dio_grid_layout_behavior = {
  .type = { .name = "dio::GridLayoutModule",
            .base = DIO_LAYOUT_TYPE_NAME,
            .label = N_ ("Grid Layout"),
            .blurb = N_ ("Puts agents in rows and columns"),
            .icon = "dio-grid-symbolic",
            .properties = properties,
            .properties_size = sizeof (Grid) },
  .layout = &(const DioLayoutGenerator){ count, generate },
};
