/* dio::HealthComponent: kills its entity at zero. What is left is a property, so that the inspector
 * and `dump` show it, and whatever sets it has the same effect as damage. */
#include "components/behaviors/common.h"

#define MOST_HEALTH 1e9F

typedef struct {
  float health, maximum, radius;
  vec3s center;
  const char *team, *bar;
  DioArray on_damage, on_death;
} Health;

typedef struct {
  float known; /* The health that was last acted on. */
  gboolean started, dead;
  DioEntity attacker;
  DioEntity bar;
  float bar_width; /* At full health. */
} State;

static const DioProperty properties[] = {
  { .name = "Health",
    .label = N_ ("Health"),
    .blurb = N_ ("What is left. At 0 the entity is killed"),
    DIO_NUMBER (100, 0.2),
    .maximum = MOST_HEALTH,
    .offset = offsetof (Health, health) },
  { .name = "Maximum",
    .label = N_ ("Maximum"),
    .blurb = N_ ("Healing stops here"),
    DIO_LIVE_AMOUNT (100, 0.2),
    .offset = offsetof (Health, maximum) },
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("Of the ball that projectiles can hit"),
    DIO_LIVE_AMOUNT (0.5, 0.01),
    .offset = offsetof (Health, radius) },
  { .name = "Center",
    .label = N_ ("Center"),
    .blurb = N_ ("Of the ball that projectiles can hit"),
    DIO_LIVE_VECTOR (0, 0, 0),
    .offset = offsetof (Health, center) },
  { .name = "Team",
    .label = N_ ("Team"),
    .blurb = N_ ("Projectiles spare those of their shooter’s team"),
    .kind = DIO_KIND_STRING,
    .flags = DIO_PROPERTY_LIVE,
    .offset = offsetof (Health, team) },
  { .name = "Bar",
    .label = N_ ("Bar"),
    .blurb = N_ ("An entity whose width shows what is left"),
    .kind = DIO_KIND_ENTITY,
    .flags = DIO_PROPERTY_WEAK,
    .offset = offsetof (Health, bar) },
  { .name = "OnDamage",
    .label = N_ ("On Damage"),
    .blurb = N_ ("What happens when it loses health"),
    DIO_ACTIONS,
    .offset = offsetof (Health, on_damage) },
  { .name = "OnDeath",
    .label = N_ ("On Death"),
    .blurb = N_ ("What happens when it reaches 0"),
    DIO_ACTIONS,
    .offset = offsetof (Health, on_death) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Health *health = data;
  dio_check_actions (scene, self, "OnDamage", &health->on_damage);
  dio_check_actions (scene, self, "OnDeath", &health->on_death);
  return TRUE;
}

static void show (DioScene *scene, DioInstance self, const Health *health, State *state) {
  const DioEntity bar = dio_instance_follow_entity (scene, self, health->bar);
  if (!DIO_HANDLE_IS_SET (bar))
    return;
  float size[3];
  dio_entity_get_size (scene, bar, DIO_SPACE_LOCAL, size);
  if (!DIO_HANDLE_EQUAL (bar, state->bar)) {
    state->bar = bar;
    state->bar_width = size[0];
  }
  const float share = health->maximum > 0 ? health->health / health->maximum : 1;
  size[0] = state->bar_width * CLAMP (share, 0, 1);
  dio_entity_set_size (scene, bar, DIO_SPACE_LOCAL, size);
}

static void react (DioScene *scene, DioInstance self, const Health *health, State *state) {
  const gboolean hurt = health->health < state->known, dies = health->health <= 0;
  const DioEntity attacker = state->attacker;
  if (state->dead)
    return;
  state->known = health->health;
  state->dead = dies;
  state->attacker = (DioEntity){ 0 };
  show (scene, self, health, state);
  if (hurt)
    dio_run_actions (scene, self, offsetof (Health, on_damage), attacker);
  if (dies) {
    dio_run_actions (scene, self, offsetof (Health, on_death), attacker);
    dio_entity_kill (scene, dio_instance_get_entity (scene, self));
  }
}

static void start (DioScene *scene, DioInstance self, const void *data, void *memory) {
  State *state = memory;
  state->started = TRUE;
  state->known = ((const Health *) data)->health;
  react (scene, self, data, state);
}

static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  if (((State *) state)->started)
    react (scene, self, data, state);
  return TRUE;
}

static const Health *get_health (const DioScene *scene, DioInstance health) {
  return dio_instance_get_state_as (scene, health, DIO_HEALTH_TYPE_NAME) != NULL
             ? dio_instance_get_properties (scene, health)
             : NULL;
}

float dio_health_get (const DioScene *scene, DioInstance health) {
  const Health *now = get_health (scene, health);
  return now != NULL ? now->health : 0;
}

const char *dio_health_get_team (const DioScene *scene, DioInstance health) {
  const Health *now = get_health (scene, health);
  return now != NULL ? now->team : "";
}

gboolean dio_health_damage (DioScene *scene, DioInstance health, float amount, DioEntity attacker) {
  const Health *now = get_health (scene, health);
  if (now == NULL || now->health <= 0 || isnan (amount) || !dio_instance_is_active (scene, health))
    return FALSE;
  const float left = CLAMP (now->health - amount, 0, MAX (now->maximum, now->health));
  if (left == now->health)
    return TRUE;
  ((State *) dio_instance_get_state (scene, health))->attacker = attacker;
  g_autoptr (DioValue) value = dio_value_new_float (left);
  return dio_instance_set (scene, health, "Health", value, NULL);
}

DioBall dio_ball_new (const DioScene *scene, DioEntity entity, vec3s center, float radius) {
  mat4s world;
  dio_entity_compute_world (scene, entity, (float *) world.raw);
  return (DioBall){ .from = glms_mat4_mulv3 (dio_get_last_world (scene, entity), center, 1),
                    .to = glms_mat4_mulv3 (world, center, 1),
                    .radius = radius * glms_vec3_max (glms_decompose_scalev (world)) };
}

GArray *dio_health_list_balls (const DioScene *scene) {
  GArray *balls = g_array_new (FALSE, FALSE, sizeof (DioBall));
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint type = 0; type < n_types; type++) {
    const DioSpan span = dio_scene_get_span (scene, types[type]);
    if (span.length == 0 || !dio_type_is_a (types[type], DIO_HEALTH_TYPE_NAME))
      continue;
    for (guint i = 0; i < span.length; i++) {
      const Health *health = span.properties[i];
      DioBall ball = dio_ball_new (scene, span.entities[i], health->center, health->radius);
      ball.health = span.instances[i];
      g_array_append_val (balls, ball);
    }
  }
  return balls;
}

static void guide_ball (DioScene *scene, DioInstance self, const void *data, void *state,
                        DioGuide *guide) {
  const Health *health = data;
  dio_guide_ball (guide, scene, self, health->center, health->radius);
}

const DioType dio_health_type = {
  .name = DIO_HEALTH_TYPE_NAME,
  .label = N_ ("Health"),
  .blurb = N_ ("Takes damage, and kills the entity at zero"),
  .category = N_ ("Game"),
  .icon = "dio-health-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Health),
  .state_size = sizeof (State),
  .init = init,
  .start = start,
  .changed = changed,
  .guide = guide_ball,
};
