/* dio::ProjectileComponent: damages the first health that it reaches. It tests the whole way that
 * it and each target went in a frame, so no speed lets it pass through one. */
#include "components/behaviors/common.h"

typedef struct {
  float damage, speed, radius;
  DioArray on_hit;
} Projectile;

typedef struct {
  gboolean has_shooter;
  DioEntity shooter;
  const char *team; /* Interned, since the shooter may die first. NULL for none. */
} State;

static const DioProperty properties[] = {
  { .name = "Damage",
    .label = N_ ("Damage"),
    .blurb = N_ ("How much health it takes"),
    DIO_LIVE_NUMBER (10, 0.2),
    .offset = offsetof (Projectile, damage) },
  { .name = "Speed",
    .label = N_ ("Speed"),
    .blurb = N_ ("Distance each second along its −Z. With 0, something else can move it"),
    DIO_LIVE_AMOUNT (10, 0.05),
    .offset = offsetof (Projectile, speed) },
  { .name = "Radius",
    .label = N_ ("Radius"),
    .blurb = N_ ("How near it must come"),
    DIO_LIVE_AMOUNT (0.1, 0.005),
    .offset = offsetof (Projectile, radius) },
  { .name = "OnHit",
    .label = N_ ("On Hit"),
    .blurb = N_ ("What else happens when it hits"),
    DIO_ACTIONS,
    .offset = offsetof (Projectile, on_hit) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  dio_check_actions (scene, self, "OnHit", &((const Projectile *) data)->on_hit);
  return TRUE;
}

gboolean dio_projectile_set_shooter (DioScene *scene, DioInstance projectile, DioEntity shooter) {
  State *state = dio_instance_get_state_as (scene, projectile, DIO_PROJECTILE_TYPE_NAME);
  if (state == NULL)
    return FALSE;
  const char *team =
      dio_health_get_team (scene, dio_find_component_above (scene, shooter, DIO_HEALTH_TYPE_NAME));
  *state = (State){ TRUE, shooter, *team != '\0' ? g_intern_string (team) : NULL };
  return TRUE;
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++) {
    const Projectile *projectile = span->properties[i];
    /* Not in `start`, which outside hooks runs before the spawner has its handle. */
    if (!((const State *) dio_span_get_state (span, i))->has_shooter)
      dio_projectile_set_shooter (scene, span->instances[i],
                                  dio_entity_get_spawned_by (scene, span->entities[i]));
    if (projectile->speed == 0)
      continue;
    const vec3s way =
        glms_quat_rotatev (dio_orient (scene, span->entities[i], DIO_SPACE_LOCAL),
                           (vec3s){ { 0, 0, (float) (-projectile->speed * seconds) } });
    dio_entity_offset_position (scene, span->entities[i], DIO_SPACE_LOCAL, way.raw);
  }
}

/* The part of the frame after which they first touch; more than 1 if they do not. In doubles, and
 * from the nearest approach, since the way may be a million times the radius. */
static double find_contact (const DioBall *a, const DioBall *b) {
  double apart[3], closing[3], speed = 0, along = 0, distance = 0, miss = 0;
  for (guint axis = 0; axis < 3; axis++) {
    apart[axis] = (double) a->from.raw[axis] - b->from.raw[axis];
    closing[axis] = (double) a->to.raw[axis] - b->to.raw[axis] - apart[axis];
    speed += closing[axis] * closing[axis];
    along -= apart[axis] * closing[axis];
    distance += apart[axis] * apart[axis];
  }
  const double reach = ((double) a->radius + b->radius) * ((double) a->radius + b->radius);
  if (distance <= reach)
    return 0;
  if (!(along > 0))
    return INFINITY;
  const double nearest = along / speed;
  for (guint axis = 0; axis < 3; axis++)
    miss += (apart[axis] + nearest * closing[axis]) * (apart[axis] + nearest * closing[axis]);
  return miss <= reach ? nearest - sqrt ((reach - miss) / speed) : INFINITY;
}

/* The healths, sorted along the axis on which they lie farthest apart. A projectile finds by
 * bisection the first that can overlap it along that axis, and tests only those up to the last. */
typedef struct {
  GArray *balls;
  guint axis;
  float widest; /* The most that one of them covers of that axis in this frame. */
} Targets;

static float get_low (const DioBall *ball, guint axis) {
  return fminf (ball->from.raw[axis], ball->to.raw[axis]) - ball->radius;
}

static float get_high (const DioBall *ball, guint axis) {
  return fmaxf (ball->from.raw[axis], ball->to.raw[axis]) + ball->radius;
}

static int compare_balls (gconstpointer a, gconstpointer b, gpointer data) {
  const guint axis = ((const Targets *) data)->axis;
  return DIO_COMPARE (get_low (a, axis), get_low (b, axis));
}

static void sort_targets (Targets *targets) {
  const DioBall *balls = (const DioBall *) targets->balls->data;
  vec3s low = balls[0].to, high = low;
  for (guint i = 1; i < targets->balls->len; i++) {
    low = glms_vec3_minv (low, balls[i].to);
    high = glms_vec3_maxv (high, balls[i].to);
  }
  const vec3s spread = glms_vec3_sub (high, low);
  for (guint axis = 1; axis < 3; axis++)
    if (spread.raw[axis] > spread.raw[targets->axis])
      targets->axis = axis;
  for (guint i = 0; i < targets->balls->len; i++)
    targets->widest = fmaxf (targets->widest, get_high (&balls[i], targets->axis) -
                                                  get_low (&balls[i], targets->axis));
  g_array_sort_with_data (targets->balls, compare_balls, targets);
}

/* The index of the first that can reach as far as `low`. */
static guint find_first_target (const Targets *targets, float low) {
  guint first = 0;
  for (guint end = targets->balls->len; first < end;) {
    const guint middle = first + (end - first) / 2;
    const DioBall *ball = &g_array_index (targets->balls, DioBall, middle);
    if (get_low (ball, targets->axis) + targets->widest < low)
      first = middle + 1;
    else
      end = middle;
  }
  return first;
}

static gboolean spares (const DioScene *scene, DioEntity entity, const State *state,
                        DioInstance health) {
  const DioEntity victim = dio_instance_get_entity (scene, health);
  return dio_health_get (scene, health) <= 0 || dio_entity_is_dying (scene, victim) ||
         dio_are_in_line (scene, victim, entity) ||
         dio_are_in_line (scene, victim, state->shooter) ||
         g_strcmp0 (state->team, dio_health_get_team (scene, health)) == 0;
}

static void strike (DioScene *scene, const DioSpan *span, guint row, const State *state,
                    const Targets *targets) {
  const Projectile *projectile = span->properties[row];
  const DioEntity entity = span->entities[row];
  const DioBall shot = dio_ball_new (scene, entity, GLMS_VEC3_ZERO, projectile->radius);
  const float high = get_high (&shot, targets->axis);
  DioInstance health = { 0 };
  double earliest = INFINITY;
  for (guint i = find_first_target (targets, get_low (&shot, targets->axis));
       i < targets->balls->len; i++) {
    const DioBall *ball = &g_array_index (targets->balls, DioBall, i);
    if (get_low (ball, targets->axis) > high)
      break;
    const double contact = find_contact (&shot, ball);
    if (contact <= 1 && contact < earliest && !spares (scene, entity, state, ball->health)) {
      earliest = contact;
      health = ball->health;
    }
  }
  if (!DIO_HANDLE_IS_SET (health))
    return;
  const vec3s point = glms_vec3_lerp (shot.from, shot.to, (float) earliest);
  dio_entity_set_position (scene, entity, DIO_SPACE_WORLD, point.raw);
  dio_health_damage (scene, health, projectile->damage, state->shooter);
  dio_run_actions (scene, span->instances[row], offsetof (Projectile, on_hit),
                   dio_instance_get_entity (scene, health));
  dio_entity_kill (scene, entity);
}

/* Late, so that everything has moved. */
static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  g_autoptr (GArray) balls = dio_health_list_balls (scene);
  if (balls->len == 0)
    return;
  Targets targets = { balls };
  sort_targets (&targets);
  for (guint i = 0; i < span->length; i++)
    strike (scene, span, i, dio_span_get_state (span, i), &targets);
}

static void guide_ball (DioScene *scene, DioInstance self, const void *data, void *state,
                        DioGuide *guide) {
  dio_guide_ball (guide, scene, self, GLMS_VEC3_ZERO, ((const Projectile *) data)->radius);
}

const DioType dio_projectile_type = {
  .name = DIO_PROJECTILE_TYPE_NAME,
  .label = N_ ("Projectile"),
  .blurb = N_ ("Flies ahead, and damages the first health that it reaches"),
  .category = N_ ("Game"),
  .icon = "dio-projectile-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Projectile),
  .state_size = sizeof (State),
  .requires = DIO_NEEDS_TRANSFORM,
  .init = init,
  .update = update,
  .late_update = late_update,
  .guide = guide_ball,
};
