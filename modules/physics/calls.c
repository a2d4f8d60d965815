/* What diorama-physics.h offers. */
#include "walker.h"

static World *get_current (DioScene *scene) {
  World *world = world_get (scene);
  world_follow (world);
  /* While nothing moves, no frame looks where things stand. */
  if (world->moving->len == 0 && world->time != dio_scene_get_time (scene)) {
    world_watch_standing (world, 0);
    world_follow (world);
  }
  return world;
}

typedef struct {
  const DioScene *scene;
  const DioRayCast *ray;
  guint64 layers;
} Sieve;

static gboolean can_hit (gpointer owner, gconstpointer data) {
  const Thing *thing = owner;
  const Sieve *sieve = data;
  if ((thing->matter.is_ghost && !sieve->ray->hits_ghosts) ||
      (sieve->ray->layers != NULL && (thing->matter.layer & sieve->layers) == 0))
    return FALSE;
  for (DioEntity entity = thing->entity; DIO_HANDLE_IS_SET (entity);
       entity = dio_entity_get_parent (sieve->scene, entity))
    if (DIO_HANDLE_EQUAL (entity, sieve->ray->ignored))
      return FALSE;
  return DIO_HANDLE_IS_SET (thing->head);
}

static gboolean cast_ray (DioScene *scene, const DioRayCast *ray, DioHit *hit) {
  if (!are_finite (ray->origin, 3) || !(ray->distance >= 0))
    return FALSE;
  World *world = get_current (scene);
  Sieve sieve = { scene, ray };
  for (guint i = 0; ray->layers != NULL && i < world->layers->len; i++)
    if (g_strv_contains (ray->layers, world->layers->pdata[i]))
      sieve.layers |= (guint64) 1 << i;
  const vec3s origin = load_vector (ray->origin);
  const float length = ray->distance > 0 ? MIN (ray->distance, MOST_DISTANCE) : MOST_DISTANCE;
  Impact impact;
  if (!space_cast_ray (world->space, origin,
                       glms_vec3_scale (get_direction (load_vector (ray->direction)), length),
                       can_hit, &sieve, &impact))
    return FALSE;
  const Thing *thing = impact.owner;
  *hit = (DioHit){ thing->entity, thing->head, impact.fraction * length };
  memcpy (hit->point, impact.point.raw, sizeof hit->point);
  memcpy (hit->normal, impact.normal.raw, sizeof hit->normal);
  return TRUE;
}

typedef struct {
  DioEntity entity;
  GArray *entities;
  GHashTable *seen;
} Touching;

static void add_touching (gpointer a, gpointer b, gboolean touch, gpointer data) {
  const Touching *self = data;
  const DioEntity pair[] = { ((const Thing *) a)->entity, ((const Thing *) b)->entity };
  for (guint side = 0; touch && side < 2; side++)
    if (DIO_HANDLE_EQUAL (pair[side], self->entity) &&
        g_hash_table_add (self->seen, GUINT_TO_POINTER (pair[1 - side].slot)))
      g_array_append_val (self->entities, pair[1 - side]);
}

static gboolean list_touching (DioScene *scene, DioEntity entity, GArray *entities) {
  g_autoptr (GHashTable) seen = g_hash_table_new (NULL, NULL);
  space_list_contacts (get_current (scene)->space, add_touching,
                       &(Touching){ entity, entities, seen });
  return TRUE;
}

static Thing *find_moving (DioScene *scene, DioEntity entity) {
  World *world = get_current (scene);
  Thing *thing = world_find (world, entity);
  if (thing == NULL || thing->kind == SOLID_STANDING)
    return NULL;
  /* Having been put elsewhere stops it, which must not undo this call. */
  thing_watch (world, thing);
  return thing;
}

static vec3s get_motion (const Thing *thing) {
  return thing->walker != NULL ? walker_get_velocity (thing->walker)
                               : solid_get_velocity (thing->solid, NULL);
}

static void set_motion (Thing *thing, vec3s velocity, vec3s spin) {
  if (thing->walker != NULL)
    walker_set_velocity (thing->walker, velocity);
  else
    solid_set_motion (thing->solid, velocity, spin);
}

static gboolean get_velocity (DioScene *scene, DioEntity entity, float *velocity, float *spin) {
  const Thing *thing = find_moving (scene, entity);
  if (thing == NULL)
    return FALSE;
  const vec3s linear = get_motion (thing);
  const vec3s angular = glms_vec3_scale (solid_get_spin (thing->solid), 180 / GLM_PIf);
  if (velocity != NULL)
    memcpy (velocity, linear.raw, sizeof linear.raw);
  if (spin != NULL)
    memcpy (spin, angular.raw, sizeof angular.raw);
  return TRUE;
}

static gboolean is_sound (const float *vector) {
  return vector == NULL || are_finite (vector, 3);
}

static gboolean set_velocity (DioScene *scene, DioEntity entity, const float *velocity,
                              const float *spin) {
  Thing *thing = is_sound (velocity) && is_sound (spin) ? find_moving (scene, entity) : NULL;
  if (thing != NULL)
    set_motion (thing, velocity != NULL ? load_vector (velocity) : get_motion (thing),
                spin != NULL ? glms_vec3_scale (load_vector (spin), GLM_PIf / 180)
                             : solid_get_spin (thing->solid));
  return thing != NULL;
}

static gboolean push (DioScene *scene, DioEntity entity, const float *impulse, const float *point) {
  Thing *thing = is_sound (impulse) && is_sound (point) ? find_moving (scene, entity) : NULL;
  if (thing == NULL)
    return FALSE;
  if (thing->walker == NULL) {
    const vec3s at = point != NULL ? load_vector (point) : GLMS_VEC3_ZERO;
    solid_push (thing->solid, load_vector (impulse), point != NULL ? &at : NULL);
    return TRUE;
  }
  const Character *character = dio_instance_get_properties (scene, thing->head);
  const float mass = MAX (character->mass, LEAST_MASS);
  const vec3s gain = glms_vec3_divs (shorten (load_vector (impulse), 2 * MOST_SPEED * mass), mass);
  walker_set_velocity (thing->walker, glms_vec3_add (get_motion (thing), gain));
  return TRUE;
}

static Walker *find_walker (DioScene *scene, DioEntity entity) {
  const Thing *thing = find_moving (scene, entity);
  return thing != NULL ? thing->walker : NULL;
}

static gboolean steer (DioScene *scene, DioEntity entity, const float *direction, gboolean jumps) {
  Walker *walker = is_sound (direction) ? find_walker (scene, entity) : NULL;
  if (walker != NULL && direction != NULL)
    walker->steering = shorten (level (load_vector (direction)), 1);
  if (walker != NULL && jumps)
    walker_ask_jump (walker);
  return walker != NULL;
}

static DioEntity get_ground (DioScene *scene, DioEntity entity) {
  const Walker *walker = find_walker (scene, entity);
  return walker != NULL && walker->ground != NULL ? walker->ground->entity : (DioEntity){ 0 };
}

const DioPhysicsCalls physics_calls = {
  cast_ray, list_touching, get_velocity, set_velocity, push, steer, get_ground,
};
