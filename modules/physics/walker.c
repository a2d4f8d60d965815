/* One step of a character: it rides its ground, gets out of what has moved into it, walks, and then
 * rises or falls. It sweeps the inner capsule, and stops a skin short of what that meets. */
#include "walker.h"

#define MOST_SLIDES 4
/* Seconds by which a jump may come too early before landing, or too late after an edge. */
#define GRACE 0.1F
/* A shorter time in the air, such as on stairs, is no landing. */
#define LEAST_FLIGHT 0.15F

typedef struct {
  World *world;
  Thing *thing;
  Walker *walker;
  const Character *character;
  float seconds;
  float least_up; /* Of the normal of a slope that it can stand on. */
  vec3s center;
} Step;

void walker_free (Walker *walker) {
  g_clear_pointer (&walker->capsule, shape_unref);
  g_clear_pointer (&walker->inner, shape_unref);
  g_aligned_free (walker);
}

void walker_forget_gone (Walker *walker) {
  if (walker != NULL && walker->ground != NULL && walker->ground->solid == NULL)
    walker->ground = NULL;
}

vec3s walker_get_velocity (const Walker *walker) {
  return go_along (glms_vec3_add (walker->walk, walker->drift), GLMS_YUP, walker->rise);
}

void walker_set_velocity (Walker *walker, vec3s velocity) {
  velocity = shorten (velocity, 2 * MOST_SPEED);
  /* As much of it as goes its way stays its own, so that it can still stop that. */
  const vec3s along = get_direction (walker->walk);
  const float own = CLAMP (glms_vec3_dot (velocity, along), 0, glms_vec3_norm (walker->walk));
  walker->walk = glms_vec3_scale (along, own);
  walker->drift = glms_vec3_sub (level (velocity), walker->walk);
  walker->rise = velocity.y;
  walker->ground = NULL;
  walker->air_time = MAX (walker->air_time, GRACE);
}

void walker_ask_jump (Walker *walker) {
  walker->jump_due = GRACE;
}

/* Goes as far as it can, and leaves the rest in `way`. TRUE if it has met something. */
static gboolean advance (Step *self, vec3s *way, Impact *impact) {
  const float length = glms_vec3_norm (*way), skin = self->walker->skin;
  const vec3s direction = get_direction (*way);
  const float reach = length + 2 * skin;
  float travel = length;
  const gboolean has_met =
      length > 0 && solid_sweep (self->thing->solid, self->walker->inner, self->center,
                                 glms_vec3_scale (direction, reach), impact);
  if (has_met) {
    const float facing = MAX (-glms_vec3_dot (impact->normal, direction), 0.01F);
    travel = CLAMP (reach * impact->fraction - skin / facing, 0, length);
  }
  self->center = go_along (self->center, direction, travel);
  *way = glms_vec3_scale (direction, length - travel);
  return has_met && travel < length;
}

static gboolean is_owner (gpointer owner, gconstpointer wanted) {
  return owner == wanted;
}

/* Its round foot meets an edge at any angle, so there the face beyond the edge counts. */
static gboolean is_ground (const Step *self, const Impact *impact) {
  const Walker *walker = self->walker;
  if (impact->normal.y >= self->least_up)
    return TRUE;
  const float height = impact->point.y - (self->center.y - walker->half_height);
  const gboolean climbs = glms_vec3_dot (walker->walk, impact->normal) < 0;
  if (impact->normal.y < (climbs ? 0.01F : 0.5F) ||
      height > self->character->step_height + walker->skin)
    return FALSE;
  const vec3s beyond =
      go_along (impact->point, get_direction (level (impact->normal)), -walker->skin);
  Impact face;
  return space_cast_ray (self->world->space, go_along (beyond, GLMS_YUP, 2 * walker->skin),
                         VEC3 (0, -4 * walker->skin, 0), is_owner, impact->owner, &face) &&
         face.normal.y >= self->least_up;
}

/* With no more force than its own weight, which is about what feet can give. */
static void shove (const Step *self, const Impact *impact, vec3s direction) {
  const Thing *other = impact->owner;
  if (other->kind != SOLID_FALLING)
    return;
  const vec3s wanted = glms_vec3_scale (self->walker->wish, self->character->speed);
  const float lag =
      glms_vec3_dot (glms_vec3_sub (wanted, solid_get_velocity (other->solid, NULL)), direction);
  const float most = self->character->mass * 9.81F * self->seconds;
  if (lag > 0)
    solid_push (other->solid, glms_vec3_scale (direction, MIN (lag * other->matter.mass, most)),
                NULL);
}

/* Up the slopes that it can stand on, and along all else. TRUE if it has met a wall. */
static gboolean slide (Step *self, vec3s way, Impact *wall) {
  const vec3s first = way;
  vec3s last_side = GLMS_VEC3_ZERO;
  gboolean has_met_wall = FALSE;
  Impact impact;
  for (guint i = 0; i < MOST_SLIDES && advance (self, &way, &impact); i++) {
    way = level (way);
    if (impact.normal.y >= self->least_up) {
      way.y = -glms_vec3_dot (way, impact.normal) / impact.normal.y;
      continue;
    }
    if (!has_met_wall)
      *wall = impact;
    has_met_wall = TRUE;
    const vec3s side = get_direction (level (impact.normal));
    way = go_along (way, side, -glms_vec3_dot (way, side));
    if (glms_vec3_dot (way, last_side) < -1e-6F || glms_vec3_dot (way, first) <= 0)
      break;
    last_side = side;
  }
  return has_met_wall;
}

/* Goes down onto ground within that depth, and otherwise stays. */
static gboolean step_down (Step *self, float depth, Impact *ground) {
  const vec3s start = self->center;
  vec3s way = VEC3 (0, -depth, 0);
  if (advance (self, &way, ground) && is_ground (self, ground))
    return TRUE;
  self->center = start;
  return FALSE;
}

/* Up, along and down again. It counts if that ends higher, and further than `low`. */
static gboolean step_up (Step *self, vec3s start, vec3s way, vec3s low) {
  const Walker *walker = self->walker;
  const float height = self->character->step_height + walker->skin;
  Impact impact;
  self->center = start;
  advance (self, &VEC3 (0, height, 0), &impact);
  slide (self, way, &impact);
  const float gain = glms_vec3_dot (level (glms_vec3_sub (self->center, low)), way);
  if (gain > 0.01F * glms_vec3_norm2 (way) && step_down (self, self->center.y - start.y, &impact) &&
      self->center.y > start.y + walker->skin / 100 &&
      impact.point.y - walker->ground_height <= height)
    return TRUE;
  self->center = low;
  return FALSE;
}

static void walk (Step *self, vec3s way) {
  const vec3s start = self->center;
  Impact wall;
  if (!slide (self, way, &wall))
    return;
  /* After a shorter way, the inner capsule may come down beside the step. */
  const float least = 2 * self->walker->skin;
  const gboolean has_climbed =
      self->walker->ground != NULL && self->character->step_height > 0 &&
      (step_up (self, start, way, self->center) ||
       (glms_vec3_norm (way) < least &&
        step_up (self, start, glms_vec3_scale (get_direction (way), least), self->center)));
  if (!has_climbed)
    shove (self, &wall, glms_vec3_negate (get_direction (level (wall.normal))));
}

/* TRUE if it has landed. */
static gboolean fly (Step *self, float height, Impact *ground) {
  const float start = self->center.y;
  vec3s way = VEC3 (0, height, 0);
  for (guint i = 0; i < MOST_SLIDES; i++) {
    if (!advance (self, &way, ground))
      return FALSE;
    if (height < 0 && is_ground (self, ground))
      return TRUE;
    if (height > 0 && ground->normal.y < -0.7F) {
      self->walker->rise = 0;
      return FALSE;
    }
    way = go_along (way, ground->normal, -glms_vec3_dot (way, ground->normal));
  }
  /* Wedged between steep sides, it could otherwise never jump out. */
  return height < 0 && start - self->center.y < -0.01F * height;
}

/* Returns how fast the ground rises. */
static float ride (Step *self) {
  Walker *walker = self->walker;
  if (walker->ground == NULL)
    return 0;
  const Frame now = solid_get_frame (walker->ground->solid);
  walker->drift = GLMS_VEC3_ZERO;
  if (is_same_frame (&now, &walker->ground_frame))
    return 0;
  const Frame back = frame_invert (&walker->ground_frame);
  const vec3s foot = go_along (self->center, GLMS_YUP, -walker->half_height);
  const vec3s way = glms_vec3_sub (frame_apply (&now, frame_apply (&back, foot)), foot);
  if (!(glms_vec3_norm (way) <= JUMP_SPEED * self->seconds))
    return 0;
  self->center = glms_vec3_add (self->center, way);
  walker->ground_height += way.y;
  walker->drift = glms_vec3_divs (level (way), self->seconds);
  return way.y / self->seconds;
}

static void get_free (Step *self) {
  vec3s way;
  for (guint i = 0;
       i < MOST_SLIDES &&
       solid_find_way_out (self->thing->solid, self->walker->capsule, self->center, &way);
       i++)
    self->center = glms_vec3_add (self->center, way);
}

static void jump (Step *self, float gravity, float ground_rise) {
  Walker *walker = self->walker;
  const Character *character = self->character;
  const gboolean is_due = walker->jump_due > 0;
  walker->jump_due = MAX (walker->jump_due - self->seconds, 0);
  /* Walking off an edge uses up the first. */
  if (walker->ground == NULL && walker->air_time >= GRACE)
    walker->n_jumps = MAX (walker->n_jumps, 1);
  if (!is_due || walker->n_jumps >= character->jumps || gravity <= 0)
    return;
  walker->rise = sqrtf (2 * gravity * character->jump_height) + MAX (ground_rise, 0);
  walker->jump_due = 0;
  walker->n_jumps++;
  touches_queue (self->world, self->thing->head, offsetof (Character, on_jump),
                 walker->ground != NULL ? walker->ground->entity : (DioEntity){ 0 });
  walker->ground = NULL;
}

static void stand (Step *self, const Impact *impact, float gravity) {
  Walker *walker = self->walker;
  Thing *ground = impact->owner;
  if (walker->air_time >= LEAST_FLIGHT)
    touches_queue (self->world, self->thing->head, offsetof (Character, on_land), ground->entity);
  walker->ground = ground;
  walker->ground_frame = solid_get_frame (ground->solid);
  walker->ground_height = impact->point.y;
  walker->rise = walker->air_time = 0;
  walker->n_jumps = 0;
  /* A much greater weight would press a light body through the floor. */
  const float mass = MIN (self->character->mass, 3 * ground->matter.mass);
  solid_push (ground->solid, VEC3 (0, -mass * gravity * self->seconds, 0), &impact->point);
}

static void limit_speed (const Step *self) {
  Walker *walker = self->walker;
  const float speed = glms_vec3_norm (walker_get_velocity (walker));
  if (speed <= MOST_SPEED)
    return;
  complain (self->world->scene, self->thing->head, COMPLAINT_TOO_FAST);
  walker->walk = glms_vec3_scale (walker->walk, MOST_SPEED / speed);
  walker->drift = glms_vec3_scale (walker->drift, MOST_SPEED / speed);
  walker->rise *= MOST_SPEED / speed;
}

void walker_step (World *world, Thing *thing, float seconds) {
  Walker *walker = thing->walker;
  const Character *character = dio_instance_get_properties (world->scene, thing->head);
  Step step = { world,
                thing,
                walker,
                character,
                seconds,
                MAX (cosf (glm_rad (character->slope_limit)) - 1e-3F, 0.01F),
                go_along (thing->frame.position, GLMS_YUP, walker->lift) };
  const float gravity = -world_get_gravity (world, character->gravity_scale).y;
  const float ground_rise = ride (&step);
  get_free (&step);
  jump (&step, gravity, ground_rise);

  const vec3s wanted = glms_vec3_scale (walker->wish, character->speed);
  const float most = character->acceleration > 0 ? character->acceleration * seconds : G_MAXFLOAT;
  walker->walk = glms_vec3_add (walker->walk, shorten (glms_vec3_sub (wanted, walker->walk), most));
  limit_speed (&step);
  const vec3s start = step.center;
  const vec3s drift = walker->ground == NULL ? walker->drift : GLMS_VEC3_ZERO;
  const vec3s way = glms_vec3_scale (glms_vec3_add (walker->walk, drift), seconds);
  walk (&step, way);
  const float travel = glms_vec3_norm (level (glms_vec3_sub (step.center, start)));
  walker->pace = MIN (travel / seconds, glms_vec3_norm (walker->walk));

  /* It keeps to stairs and slopes on the way down. */
  const float slope = MIN (tanf (glm_rad (character->slope_limit)), 10);
  const float depth = MAX (character->step_height, travel * slope) + 2 * walker->skin;
  Impact ground;
  gboolean stands = walker->ground != NULL && gravity >= 0 && step_down (&step, depth, &ground);
  if (!stands) {
    const float height = (walker->rise - gravity * seconds / 2) * seconds;
    walker->ground = NULL;
    walker->rise -= gravity * seconds;
    walker->air_time += seconds;
    stands = fly (&step, CLAMP (height, -MOST_SPEED, MOST_SPEED), &ground);
  }
  if (stands)
    stand (&step, &ground, gravity);
  solid_place (thing->solid,
               &(Frame){ GLMS_QUAT_IDENTITY, go_along (step.center, GLMS_YUP, -walker->lift) });
}
