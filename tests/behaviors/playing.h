/* Writing small scenes, and playing them. JSON is written with ' for ". */
#pragma once

#include "../assets/fixture.h"

#include <math.h>

#define FRAME (1.0 / 60)

/* Each of these ends in a comma, but for SCENE, which comes last. */
#define PART(type, id, members) "{'Type': '" type "', 'mID': '" id "', " members "},"
#define STOCK(name, id, members) PART ("dio::" name "Component", id, members)
#define ACTION(name, id, members) PART ("dio::" name "Action", id, members)
#define AT(axes) "'Translate': {" axes "}"
#define ENTITY(id, pose, components, children)                                                     \
  PART ("nap::Entity", id,                                                                         \
        "'Children': [" children "], 'Components': [" components PART (                            \
            "nap::TransformComponent", id "Pose", "'Properties': {" pose "}") "]")
#define ENTRY(id) "{'Entity': '" id "'},"
#define SCENE(entries) "{'Type': 'nap::Scene', 'mID': 'Scene', 'Entities': [" entries "]}"

/* Opens a scene of these objects, which must have no problems. Each of `fillings` takes the place
 * of the next "%s"; an entity's components come before its pose. */
void play_open_objects (Fixture *fixture, const char *const *fillings, const char *const *objects);
#define play_open_with(fixture, fillings, ...)                                                     \
  play_open_objects (fixture, fillings, DIO_NAMES (__VA_ARGS__))
#define play_open(fixture, ...) play_open_with (fixture, NULL, __VA_ARGS__)
/* Loads one of data/examples as the player does. */
void play_open_example (Fixture *fixture, const char *name);
void play (Fixture *fixture, guint frames);
/* Plays with that key down, and then lets go. */
void hold (Fixture *fixture, const char *key, guint frames);
void drag (Fixture *fixture, float right, float down);

/* These two give { 0 } where there is none. */
DioEntity entity_at (const Fixture *fixture, const char *path);
DioInstance component_at (const Fixture *fixture, const char *path);
const float *position_of (const Fixture *fixture, const char *path);
/* The DioEntity of each instance of a template. The caller frees the array. */
GArray *list_instances (const Fixture *fixture, const char *id);
guint count_instances (const Fixture *fixture, const char *id);
/* In play. `subject` is a component's path or a resource's ID. */
void set_live (Fixture *fixture, const char *subject, const char *property, const char *json);
double read_number (const Fixture *fixture, const char *subject, const char *property);
/* The messages since the last call, each ended by ";". Lasts for ever. */
const char *take_log (Fixture *fixture);

static inline float distance_between (const float a[3], const float b[3]) {
  return hypotf (hypotf (a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}
