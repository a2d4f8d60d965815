/* dio::LayoutModule: the properties that all layouts share, and their chance. */
#include "crowds/crowds-private.h"

#define ID_PROPERTY(Struct)                                                                        \
  {                                                                                                \
    .name = "Id", .label = N_ ("Agent"), .blurb = N_ ("The agent’s ID"), .kind = DIO_KIND_INT,     \
    .step = 0.2, .offset = offsetof (Struct, id)                                                   \
  }

static const DioProperty type_override[] = {
  ID_PROPERTY (DioTypeOverride),
  DIO_TEMPLATE_PROPERTY (DioTypeOverride),
  { 0 },
};

static const DioProperty direction_override[] = {
  ID_PROPERTY (DioDirectionOverride),
  DIO_DIRECTION_PROPERTY (DioDirectionOverride, N_ ("Where the agent faces")),
  { 0 },
};

#define SECONDS(usual)                                                                             \
  .kind = DIO_KIND_FLOAT, .flags = DIO_PROPERTY_ADVANCED, .initial = { usual }, .step = 0.01,      \
  .unit = "s"

static const DioProperty properties[] = {
  { .name = "Seed",
    .label = N_ ("Seed"),
    .blurb = N_ ("Another number gives another crowd"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_ADVANCED,
    .step = 0.2,
    .offset = offsetof (DioLayoutProperties, seed) },
  { .name = "IdOffset",
    .label = N_ ("ID Offset"),
    .blurb = N_ ("Added to the ID of every agent"),
    .kind = DIO_KIND_INT,
    .flags = DIO_PROPERTY_ADVANCED,
    .step = 0.2,
    .offset = offsetof (DioLayoutProperties, id_offset) },
  { .name = "TypeOverrides",
    .label = N_ ("Type Overrides"),
    .blurb = N_ ("Agents whose type is not left to chance"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_ADVANCED,
    .members = type_override,
    .size = sizeof (DioTypeOverride),
    .offset = offsetof (DioLayoutProperties, type_overrides) },
  { .name = "DirectionOverrides",
    .label = N_ ("Direction Overrides"),
    .blurb = N_ ("Agents that face their own way"),
    .kind = DIO_KIND_STRUCT,
    .flags = DIO_PROPERTY_ARRAY | DIO_PROPERTY_ADVANCED,
    .members = direction_override,
    .size = sizeof (DioDirectionOverride),
    .offset = offsetof (DioLayoutProperties, direction_overrides) },
  { .name = "Dynamic",
    .label = N_ ("Dynamic"),
    .blurb = N_ ("Makes agents in batches while the scene plays"),
    DIO_SWITCH (FALSE),
    .flags = DIO_PROPERTY_ADVANCED,
    .offset = offsetof (DioLayoutProperties, dynamic) },
  { .name = "Interval",
    .label = N_ ("Interval"),
    .blurb = N_ ("The time between batches"),
    SECONDS (1),
    .offset = offsetof (DioLayoutProperties, interval) },
  { .name = "StartTime",
    .label = N_ ("Start Time"),
    .blurb = N_ ("When the first batch comes"),
    SECONDS (0),
    .offset = offsetof (DioLayoutProperties, start_time) },
  { .name = "EndTime",
    .label = N_ ("End Time"),
    .blurb = N_ ("No batch comes after this; below zero there is no end"),
    SECONDS (-1),
    .offset = offsetof (DioLayoutProperties, end_time) },
  { .name = "ConstantPattern",
    .label = N_ ("Constant Pattern"),
    .blurb = N_ ("Every batch repeats the places and types of the first"),
    DIO_SWITCH (FALSE),
    .flags = DIO_PROPERTY_ADVANCED,
    .offset = offsetof (DioLayoutProperties, constant_pattern) },
  { 0 },
};

const DioType dio_layout_type = {
  .name = DIO_LAYOUT_TYPE_NAME,
  .base = DIO_BEHAVIOR_TYPE_NAME,
  .label = N_ ("Layout Module"),
  .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_EMBEDDED,
  .properties = properties,
  .properties_size = sizeof (DioLayoutProperties),
};

double dio_agent_draw (const DioAgentDescription *agent, guint purpose) {
  return (double) (dio_luck_mix (agent->luck, purpose) >> 11) * 0x1p-53;
}

void dio_agent_jitter (DioAgentDescription *agent, const float space[3], const float side[3]) {
  const float *const axes[] = { agent->direction, agent->up, side };
  DioVector position = dio_vector_load (agent->position);
  for (guint i = 0; i < 3; i++)
    position = dio_vector_along (
        position, dio_vector_normalize (dio_vector_load (axes[i]), (DioVector){ 0 }),
        (2 * dio_agent_draw (agent, DIO_PURPOSE_JITTER + i) - 1) * space[i]);
  dio_vector_store (position, agent->position);
}
