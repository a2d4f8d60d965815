/* A character is an upright capsule that feels its way, and that nothing knocks over. */
#pragma once

#include "world.h"

typedef struct {
  Presence presence;
  float speed, acceleration, turn_speed;
  gint32 keys, jump_key;
  float jump_height;
  gint32 jumps;
  float gravity_scale, step_height, slope_limit;
  float height, radius, mass;
  vec3s forward;
  DioArray on_jump, on_land;
} Character;

struct Walker {
  /* The capsule, and the same less its skin. Its center lies `lift` above the entity. */
  Shape *capsule, *inner;
  float radius, half_height, skin, lift;
  float asked[2]; /* The Height and the Radius that gave these. */
  gboolean has_size;
  DioInstance animator;

  vec3s steering; /* From C. */
  vec3s wish;     /* With the keys. Its length is at most 1. */
  float jump_due; /* Seconds for which a press of the key still counts. */

  vec3s walk;  /* Its own level velocity. */
  vec3s drift; /* That of its ground, or what it has kept of that or of a push. */
  float rise;
  float pace; /* How fast it has really walked in the last step. */
  Thing *ground;
  Frame ground_frame;
  float ground_height; /* Of the point that it stands on. */
  float air_time;
  gint32 n_jumps; /* Since it has left the ground. */
};

/* walker.c */
void walker_free (Walker *walker);
/* Takes NULL. */
void walker_forget_gone (Walker *walker);
void walker_step (World *world, Thing *thing, float seconds);
vec3s walker_get_velocity (const Walker *walker);
/* It leaves the ground, at least for this step. */
void walker_set_velocity (Walker *walker, vec3s velocity);
void walker_ask_jump (Walker *walker);

/* character.c */
void character_build (World *world, Thing *thing);
/* Before and after a frame's steps. */
void character_listen (World *world, Thing *thing);
void character_show (World *world, Thing *thing, float seconds);
