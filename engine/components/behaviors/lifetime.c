/* dio::LifetimeComponent: kills its entity after a while. */
#include "components/behaviors/common.h"
#include "types/numbers-internal.h"

/* So that 0.1 as a float is over after six frames of 1/60, not seven. */
#define ROUNDING 1e-6
#define LONG_LIFE 100 /* Seconds. A longer one ends no earlier for rounding. */

typedef struct {
  float seconds, variation, shrink;
  gint32 seed;
} Lifetime;

typedef struct {
  DioSum age;
  float luck; /* From -1 to 1. */
  float size; /* The part of its size that shrinking has left. */
} State;

static const DioProperty properties[] = {
  { .name = "Seconds",
    .label = N_ ("Duration"),
    .blurb = N_ ("How long the entity lives"),
    DIO_LIVE_AMOUNT (5, 0.02),
    .unit = "s",
    .offset = offsetof (Lifetime, seconds) },
  { .name = "Variation",
    .label = N_ ("Variation"),
    .blurb = N_ ("The most that chance adds to it or takes from it"),
    DIO_LIVE_AMOUNT (0, 0.01),
    .unit = "s",
    .offset = offsetof (Lifetime, variation) },
  { .name = "Shrink",
    .label = N_ ("Shrink"),
    .blurb = N_ ("How long before its end it begins to shrink away"),
    DIO_LIVE_AMOUNT (0, 0.01),
    .unit = "s",
    .offset = offsetof (Lifetime, shrink) },
  DIO_SEED_PROPERTY (Lifetime),
  { 0 },
};

static gboolean draw_lots (DioScene *scene, DioInstance self, const void *data, void *state,
                           const char *property) {
  DioRandom random = dio_random_new (scene, self, ((const Lifetime *) data)->seed);
  ((State *) state)->luck = dio_random_signed (&random);
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  ((State *) state)->size = 1;
  draw_lots (scene, self, data, state, NULL);
}

static void resize (DioScene *scene, DioEntity entity, State *state, float share) {
  vec3s size;
  dio_entity_get_size (scene, entity, DIO_SPACE_LOCAL, size.raw);
  size = glms_vec3_scale (size, share / state->size);
  dio_entity_set_size (scene, entity, DIO_SPACE_LOCAL, size.raw);
  state->size = share;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  double usual = 0;
  for (guint i = 0; i < span->length; i++) {
    const Lifetime *lifetime = span->properties[i];
    State *state = dio_span_get_state (span, i);
    if ((float) usual != lifetime->seconds)
      usual = dio_float_as_written (lifetime->seconds);
    const double length = usual + state->luck * lifetime->variation;
    dio_sum_add (&state->age, seconds);
    const double left = length - state->age.value;
    if (left <= MIN (length, LONG_LIFE) * ROUNDING)
      dio_entity_kill (scene, span->entities[i]);
    else if (left < lifetime->shrink || state->size < 1)
      resize (scene, span->entities[i], state,
              left < lifetime->shrink ? (float) (left / MIN (lifetime->shrink, length)) : 1);
  }
}

const DioType dio_lifetime_type = {
  .name = "dio::LifetimeComponent",
  .label = N_ ("Lifetime"),
  .blurb = N_ ("Kills the entity after a while"),
  .category = N_ ("Game"),
  .icon = "dio-lifetime-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .flags = DIO_TYPE_PARALLEL,
  .properties = properties,
  .properties_size = sizeof (Lifetime),
  .state_size = sizeof (State),
  .start = start,
  .update = update,
  .changed = draw_lots,
};
