/* dio::SpawnerComponent: makes instances of a template where its entity stands. */
#include "components/behaviors/common.h"
#include "components/behaviors/keys.h"
#include "types/numbers-internal.h"

#define MOST_AT_ONCE 1000000
/* So that ten a second make the tenth in frame 60, not 61. */
#define ROUNDING 1e-6

typedef struct {
  const char *template, *parent;
  float rate, repeat;
  gint32 burst, key, count, limit, seed;
  vec3s area, spread;
  gboolean aim;
} Spawner;

typedef struct {
  DioRandom random;
  double owed, repeats_owed; /* Fractions that are carried to the next frame. */
  gboolean has_burst, held, has_failed;
  GArray *living; /* Of DioEntity, with some dead ones. NULL until it first spawns. */
} State;

#define COUNT(usual)                                                                               \
  .kind = DIO_KIND_INT, .flags = DIO_PROPERTY_LIVE | DIO_PROPERTY_RANGED, .initial = { usual },    \
  .maximum = MOST_AT_ONCE, .step = 0.2

static const DioProperty properties[] = {
  { .name = "Template",
    .label = N_ ("Template"),
    .blurb = N_ ("What it spawns"),
    DIO_LIVE_TEMPLATE (DIO_PROPERTY_SPAWNS),
    .links = DIO_NAMES ("Parent"),
    .offset = offsetof (Spawner, template) },
  { .name = "Rate",
    .label = N_ ("Rate"),
    .blurb = N_ ("How many it spawns each second"),
    DIO_LIVE_AMOUNT (0, 0.05),
    .unit = "/s",
    .offset = offsetof (Spawner, rate) },
  { .name = "Burst",
    .label = N_ ("Burst"),
    .blurb = N_ ("How many it spawns at once when it starts or is enabled"),
    COUNT (0),
    .offset = offsetof (Spawner, burst) },
  { .name = "Key",
    .label = N_ ("Key"),
    .blurb = N_ ("The key or button that makes it spawn"),
    .kind = DIO_KIND_ENUM,
    .choices = dio_key_names,
    .offset = offsetof (Spawner, key) },
  { .name = "Count",
    .label = N_ ("Count"),
    .blurb = N_ ("How many it spawns for the key or for an action"),
    COUNT (1),
    .offset = offsetof (Spawner, count) },
  { .name = "Repeat",
    .label = N_ ("Repeat"),
    .blurb = N_ ("How often each second it spawns again while the key is held"),
    DIO_LIVE_AMOUNT (0, 0.05),
    .unit = "/s",
    .offset = offsetof (Spawner, repeat) },
  { .name = "Limit",
    .label = N_ ("Limit"),
    .blurb = N_ ("How many of its entities may live at once, or 0 for any number"),
    COUNT (0),
    .offset = offsetof (Spawner, limit) },
  { .name = "Area",
    .label = N_ ("Area"),
    .blurb = N_ ("The size of the box over which they are scattered"),
    DIO_LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Spawner, area) },
  { .name = "Aim",
    .label = N_ ("Aim"),
    .blurb = N_ ("Turns them as the spawner is turned, instead of as their template is"),
    DIO_LIVE_SWITCH (TRUE),
    .offset = offsetof (Spawner, aim) },
  { .name = "Spread",
    .label = N_ ("Spread"),
    .blurb = N_ ("The most that chance turns their aim about each axis"),
    .kind = DIO_KIND_VECTOR,
    .flags = DIO_PROPERTY_LIVE,
    .length = 3,
    .step = 0.5,
    .unit = "°",
    .offset = offsetof (Spawner, spread) },
  { .name = "Parent",
    .label = N_ ("Parent"),
    .blurb = N_ ("The entity that they become children of. Without one, the scene"),
    DIO_LIVE_LINK (DIO_KIND_ENTITY, DIO_PROPERTY_ADVANCED),
    .offset = offsetof (Spawner, parent) },
  DIO_SEED_PROPERTY (Spawner),
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  ((State *) state)->random = dio_random_new (scene, self, ((const Spawner *) data)->seed);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_clear_pointer (&((State *) state)->living, g_array_unref);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  ((State *) state)->held = FALSE;
  return !g_str_equal (property, "Seed") || init (scene, self, data, state, NULL);
}

static void toggled (DioScene *scene, DioInstance self, const void *data, void *memory,
                     gboolean active) {
  State *state = memory;
  state->has_burst = state->held = FALSE;
}

static void forget_dead (const DioScene *scene, GArray *living) {
  guint kept = 0;
  for (guint i = 0; i < living->len; i++)
    if (dio_entity_is_alive (scene, g_array_index (living, DioEntity, i)))
      g_array_index (living, DioEntity, kept++) = g_array_index (living, DioEntity, i);
  g_array_set_size (living, kept);
}

static guint apply_limit (const DioScene *scene, const Spawner *spawner, State *state,
                          guint count) {
  if (state->living == NULL)
    state->living = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  const guint limit = spawner->limit, known = state->living->len;
  /* Without a limit, only as the list doubles, which costs little for each. */
  if (limit > 0 ? known + count > limit : g_bit_storage (known + count) > g_bit_storage (known))
    forget_dead (scene, state->living);
  return limit > 0 ? MIN (count, limit - MIN (state->living->len, limit)) : count;
}

/* What the entities of one firing share, relative to their parent. */
typedef struct {
  DioEntity parent;
  mat4s frame;
  versors rotation;
} Origin;

static Origin find_origin (const DioScene *scene, DioEntity entity, DioEntity parent) {
  Origin origin = { parent, .rotation = dio_orient (scene, entity, DIO_SPACE_WORLD) };
  dio_entity_compute_world (scene, entity, (float *) origin.frame.raw);
  if (DIO_HANDLE_IS_SET (parent)) {
    mat4s outer;
    dio_entity_compute_world (scene, parent, (float *) outer.raw);
    origin.frame = glms_mat4_mul (glms_mat4_inv (outer), origin.frame);
    origin.rotation = glms_quat_mul (
        glms_quat_conjugate (dio_orient (scene, parent, DIO_SPACE_WORLD)), origin.rotation);
  }
  return origin;
}

static DioEntity spawn_one (DioScene *scene, const Spawner *spawner, DioObject *template,
                            const Origin *origin, DioRandom *random, GError **error) {
  const vec3s position = glms_mat4_mulv3 (
      origin->frame, dio_random_within (random, glms_vec3_scale (spawner->area, 0.5F)), 1);
  const vec3s degrees = dio_random_within (random, spawner->spread);
  versors rotation;
  dio_rotation_from_degrees (degrees.raw, rotation.raw);
  rotation = glms_quat_mul (origin->rotation, rotation);
  const DioSpawn spawn = { .parent = origin->parent,
                           .position = position.raw,
                           .rotation = spawner->aim ? rotation.raw : NULL,
                           .number = dio_random_number (random) };
  return dio_scene_spawn (scene, template, &spawn, error);
}

guint dio_spawner_fire (DioScene *scene, DioInstance self, guint count, GArray *spawned) {
  State *state = dio_instance_get_state_as (scene, self, DIO_SPAWNER_TYPE_NAME);
  if (state == NULL)
    return 0;
  /* A copy: outside hooks each spawn runs hooks, which may move the state or set a property. */
  const Spawner *now = dio_instance_get_properties (scene, self), spawner = *now;
  DioObject *template = dio_instance_follow_template (scene, self, now->template);
  const DioEntity entity = dio_instance_get_entity (scene, self);
  const Origin origin =
      find_origin (scene, entity, dio_instance_follow_entity (scene, self, now->parent));
  count = template != NULL ? apply_limit (scene, now, state, MIN (count, DIO_MAX_INSTANCES)) : 0;
  g_autoptr (GError) error = NULL;
  guint made = 0;
  if (count > 0 && dio_scene_check_room (scene, template, count, &error))
    for (; made < count && state != NULL; made++) {
      const DioEntity one = spawn_one (scene, &spawner, template, &origin, &state->random, &error);
      state = dio_instance_get_state (scene, self);
      if (!DIO_HANDLE_IS_SET (one))
        break;
      dio_note_spawned_by (scene, one, entity);
      if (state != NULL && state->living != NULL)
        g_array_append_val (state->living, one);
      if (spawned != NULL)
        g_array_append_val (spawned, one);
    }
  if (error != NULL && state != NULL && !state->has_failed) {
    state->has_failed = TRUE;
    dio_instance_log (scene, self, DIO_LOG_ERROR, _ ("It cannot spawn: %s"), error->message);
  }
  return made;
}

guint dio_spawner_get_count (const DioScene *scene, DioInstance self) {
  return dio_instance_get_state_as (scene, self, DIO_SPAWNER_TYPE_NAME) != NULL
             ? ((const Spawner *) dio_instance_get_properties (scene, self))->count
             : 0;
}

static double take_whole (double *owed) {
  const double whole = floor (*owed + ROUNDING);
  *owed -= whole;
  return MAX (whole, 0);
}

/* By the events, so that a tap within one frame counts. */
static double count_presses (const DioScene *scene, const Spawner *spawner, State *state,
                             double seconds) {
  guint n_events, presses = 0;
  const DioInputEvent *events = dio_scene_get_input (scene, &n_events);
  for (guint i = 0; i < n_events; i++) {
    gboolean down;
    if (!dio_key_hears (spawner->key, &events[i], &down))
      continue;
    presses += down && !state->held;
    state->held = down;
  }
  state->repeats_owed = state->held && presses == 0
                            ? state->repeats_owed + dio_float_as_written (spawner->repeat) * seconds
                            : 0;
  return presses + take_whole (&state->repeats_owed);
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Spawner *spawner = span->properties[i];
    State *state = dio_span_get_state (span, i);
    state->owed += dio_float_as_written (spawner->rate) * seconds;
    const double count = take_whole (&state->owed) + (state->has_burst ? 0 : spawner->burst) +
                         count_presses (scene, spawner, state, seconds) * spawner->count;
    state->has_burst = TRUE;
    if (count > 0)
      dio_spawner_fire (scene, span->instances[i], (guint) MIN (count, MOST_AT_ONCE), NULL);
  }
}

static void guide_area (DioScene *scene, DioInstance self, const void *data, void *state,
                        DioGuide *guide) {
  dio_guide_area (guide, ((const Spawner *) data)->area);
}

const DioType dio_spawner_type = {
  .name = DIO_SPAWNER_TYPE_NAME,
  .label = N_ ("Spawner"),
  .blurb = N_ ("Spawns a template at a rate, in a burst or for a key"),
  .category = N_ ("Game"),
  .icon = "dio-spawner-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Spawner),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .update = update,
  .toggled = toggled,
  .changed = changed,
  .guide = guide_area,
};
