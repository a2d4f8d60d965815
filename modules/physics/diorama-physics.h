/* Asking and pushing what collides, while a scene plays. There is nothing to link to: without the
 * physics module, or outside play, these do nothing and return FALSE.
 *
 * They are safe in any hook but `finish`, `destroy` and a parallel `update`. Points, directions and
 * speeds are the world's, as of the last step. A call with a number that is not finite is refused.
 */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

#define DIO_COLLIDER_TYPE_NAME "dio::ColliderComponent"
#define DIO_BODY_TYPE_NAME "dio::BodyComponent"
#define DIO_CHARACTER_TYPE_NAME "dio::CharacterComponent"

typedef struct {
  float origin[3], direction[3]; /* The direction may have any length but 0. */
  float distance;                /* How far it reaches. 0: without end. */
  DioEntity ignored;             /* It passes through this entity and all below it. */
  const char *const *layers;     /* The only ones that it hits; NULL ends them. NULL: all. */
  gboolean hits_ghosts;          /* Also colliders that are not solid. */
  gpointer reserved[4];
} DioRayCast;

/* Use the functions below. */
typedef struct {
  gboolean (*cast_ray) (DioScene *scene, const DioRayCast *ray, DioHit *hit);
  gboolean (*list_touching) (DioScene *scene, DioEntity entity, GArray *entities);
  gboolean (*get_velocity) (DioScene *scene, DioEntity entity, float *velocity, float *spin);
  gboolean (*set_velocity) (DioScene *scene, DioEntity entity, const float *velocity,
                            const float *spin);
  gboolean (*push) (DioScene *scene, DioEntity entity, const float *impulse, const float *point);
  gboolean (*steer) (DioScene *scene, DioEntity entity, const float *direction, gboolean jumps);
  DioEntity (*get_ground) (DioScene *scene, DioEntity entity);
} DioPhysicsCalls;

static inline const DioPhysicsCalls *dio_physics_get_calls (const DioScene *scene) {
  const DioType *type = dio_type_find (DIO_COLLIDER_TYPE_NAME);
  return type != NULL && dio_scene_is_playing (scene) ? (const DioPhysicsCalls *) type->user_data
                                                      : NULL;
}

/* The first thing on the ray. Its entity is that of the body, if the collider is part of one, and
 * its instance is the body, the character or the collider. A ray misses a shape that it starts in,
 * unless that is a mesh. */
static inline gboolean dio_physics_cast_ray (DioScene *scene, const DioRayCast *ray, DioHit *hit) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->cast_ray (scene, ray, hit);
}

/* Appends each DioEntity that touches the entity, once. The cost follows the scene's contacts. */
static inline gboolean dio_physics_list_touching (DioScene *scene, DioEntity entity,
                                                  GArray *entities) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->list_touching (scene, entity, entities);
}

/* The next three take a falling body or a character, or an entity below one. `spin` is in degrees a
 * second about its direction. Either vector may be NULL. */
static inline gboolean dio_physics_get_velocity (DioScene *scene, DioEntity entity,
                                                 float velocity[3], float spin[3]) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->get_velocity (scene, entity, velocity, spin);
}

static inline gboolean dio_physics_set_velocity (DioScene *scene, DioEntity entity,
                                                 const float velocity[3], const float spin[3]) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->set_velocity (scene, entity, velocity, spin);
}

/* `impulse` is mass times speed: for a steady force, push by the force times each frame's seconds.
 * A NULL `point` is the center of mass. */
static inline gboolean dio_physics_push (DioScene *scene, DioEntity entity, const float impulse[3],
                                         const float point[3]) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->push (scene, entity, impulse, point);
}

/* Makes a character walk that way until the next call, besides what its keys say. A length of 1 is
 * its full speed. */
static inline gboolean dio_character_steer (DioScene *scene, DioEntity entity,
                                            const float direction[3]) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->steer (scene, entity, direction, FALSE);
}

/* As if its key were pressed. */
static inline gboolean dio_character_jump (DioScene *scene, DioEntity entity) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  return calls != NULL && calls->steer (scene, entity, NULL, TRUE);
}

/* What it stands on; { 0 } in the air. */
static inline DioEntity dio_character_get_ground (DioScene *scene, DioEntity entity) {
  const DioPhysicsCalls *calls = dio_physics_get_calls (scene);
  const DioEntity none = { 0, 0 };
  return calls != NULL ? calls->get_ground (scene, entity) : none;
}

G_END_DECLS
