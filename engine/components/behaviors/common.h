/* What the stock behaviors share. Not part of the public API. */
#pragma once

#include "components/stock-private.h"

#include <cglm/struct.h>

#define DIO_LIVE_TEMPLATE(more_flags)                                                              \
  DIO_LIVE_LINK (DIO_KIND_RESOURCE, more_flags), .target = "nap::Entity"

#define DIO_SEED_PROPERTY(Struct)                                                                  \
  {                                                                                                \
    .name = "Seed", .label = N_ ("Seed"), .blurb = N_ ("The same seed gives the same chances"),    \
    .kind = DIO_KIND_INT, .flags = DIO_PROPERTY_ADVANCED, .step = 0.1,                             \
    .offset = offsetof (Struct, seed)                                                              \
  }

#define DIO_FORWARD_PROPERTY(Struct)                                                               \
  {                                                                                                \
    .name = "Forward", .label = N_ ("Forward"),                                                    \
    .blurb = N_ ("Which way its front points, in its own axes"), DIO_LIVE_VECTOR (0, 0, -1),       \
    .offset = offsetof (Struct, forward)                                                           \
  }

static inline const char *dio_array_get_link (const DioArray *links, guint index) {
  return ((const char *const *) links->items)[index];
}

/* A stream of random numbers that lives in a state. */
typedef struct {
  guint64 position;
} DioRandom;

/* Depends on the seed, the component's ID and where its entity is in the tree, and nothing else. */
DioRandom dio_random_new (const DioScene *scene, DioInstance self, gint32 seed);
/* For the `number` of a DioSpawn: above 0. */
gint64 dio_random_number (DioRandom *random);
/* From -1 to 1. */
float dio_random_signed (DioRandom *random);
/* Each axis from minus to plus that of `reach`. */
vec3s dio_random_within (DioRandom *random, vec3s reach);

vec3s dio_locate (const DioScene *scene, DioEntity entity, DioSpace space);
versors dio_orient (const DioScene *scene, DioEntity entity, DioSpace space);
mat4s dio_get_last_world (const DioScene *scene, DioEntity entity);
/* From one heading to another the shorter way. */
float dio_get_turn (float from, float to);
/* Turns about Y by at most `degrees`, until the entity's own `forward` lies along `direction`. */
void dio_turn_towards (DioScene *scene, DioEntity entity, DioSpace space, vec3s forward,
                       vec3s direction, float degrees);
/* The part of the way that something covers in `seconds`, if it lags by `lag` seconds. */
float dio_get_catch_up (float lag, double seconds);
/* Whether it is `top` or lies below it; and whether that holds either way round. */
gboolean dio_is_within (const DioScene *scene, DioEntity entity, DioEntity top);
gboolean dio_are_in_line (const DioScene *scene, DioEntity a, DioEntity b);
/* The component on the entity, or else on the nearest above it. */
DioInstance dio_find_component_above (const DioScene *scene, DioEntity entity,
                                      const char *type_name);

/* For `guide` hooks: the box of the property Area, and the DioBall of the property Radius. */
void dio_guide_area (DioGuide *guide, vec3s area);
void dio_guide_ball (DioGuide *guide, const DioScene *scene, DioInstance self, vec3s center,
                     float radius);

/* As dio_run_actions (), for the list that `find` gives for `key`; that may be NULL. */
typedef const DioArray *(*DioActionListFunc) (const void *properties, gsize key);
void dio_run_action_list (DioScene *scene, DioInstance self, DioActionListFunc find, gsize key,
                          DioEntity other);

/* A property of `target` as it is now, which the caller owns. The error lists those that it has. */
DioValue *dio_read_property (const DioScene *scene, DioInstance target, const char *property,
                             GError **error);
/* `given` as a value for a property of `target`, which the caller owns. Text is read as whatever
 * the property holds now. The error is DIO_ERROR_NOT_FOUND for the property, or else for the value.
 */
DioValue *dio_fit_value (const DioScene *scene, DioInstance target, const char *property,
                         const DioValue *given, GError **error);

/* Its Count property. */
guint dio_spawner_get_count (const DioScene *scene, DioInstance spawner);
/* Makes dio_entity_get_spawned_by () know. */
void dio_note_spawned_by (DioScene *scene, DioEntity entity, DioEntity origin);

/* A health as projectiles see it: a ball that has moved in this frame. */
typedef struct {
  DioInstance health;
  vec3s from, to;
  float radius;
} DioBall;

/* A ball around `center`, in the entity's own space. */
DioBall dio_ball_new (const DioScene *scene, DioEntity entity, vec3s center, float radius);
/* The DioBall of every active health. The caller frees the array. */
GArray *dio_health_list_balls (const DioScene *scene);
/* Borrowed; "" for none. */
const char *dio_health_get_team (const DioScene *scene, DioInstance health);
