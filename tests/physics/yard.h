/* Scenes for the tests of physics. */
#pragma once

#include "../devices/rig.h"

#include <diorama-physics.h>
#include <math.h>

#define GRAVITY 9.81
#define STEP (1.0 / 60)

#define XYZ(x, y, z) "{'x': " #x ", 'y': " #y ", 'z': " #z "}"
#define AT(x, y, z) "'Translate': " XYZ (x, y, z)
#define SIZED(x, y, z) ", 'Scale': " XYZ (x, y, z)
#define TURNED(x, y, z) ", 'Rotate': " XYZ (x, y, z)

/* Each of these follows a transform. `@` stands for the entity's ID, and `more` begins with a
 * comma. The meshes are Cube, Ball and Sheet, each 1 across, and Ring. */
#define PART(type, suffix, more) ", {'Type': '" type "', 'mID': '@" suffix "'" more "}"
#define DRAWN(mesh) PART ("nap::RenderableMeshComponent", "Look", ", 'Mesh': '" mesh "'")
#define COLLIDER(more) PART ("dio::ColliderComponent", "Collider", more)
#define BODY(more) PART ("dio::BodyComponent", "Body", more)
#define CHARACTER(more) PART ("dio::CharacterComponent", "Character", more)
#define MOVING(x, y, z) PART ("dio::VelocityComponent", "Way", ", 'Velocity': " XYZ (x, y, z))
#define BLOCK DRAWN ("Cube") COLLIDER ("")
#define CRATE BLOCK BODY ("")
#define BALL(collider, body) DRAWN ("Ball") COLLIDER (collider) BODY (body)
#define COUNTER PART ("dio::HealthComponent", "Health", ", 'Health': 100.0")
/* Takes that much from its own entity's counter. */
#define COUNTS(list, amount)                                                                       \
  ", '" list "': [{'Type': 'dio::DamageAction', 'mID': '@" list "', 'Otherwise': 'Self', "         \
  "'Amount': " #amount "}]"

typedef struct {
  const char *id, *pose, *components;
  const char *children; /* Their IDs in quotes. */
  gboolean is_template; /* It is not an entry of the scene. */
} Item;

/* Its top is at the height 0. */
#define FLOOR                                                                                      \
  { "Floor", AT (0, -0.5, 0) SIZED (100, 1, 100), BLOCK }

/* An item without an ID ends them. The caller frees the text. */
char *yard_write (const Item *items);
Rig *yard_new_from (const Item *items);
#define yard_new(...) yard_new_from ((const Item[]){ __VA_ARGS__, { 0 } })

DioEntity yard_find (const Rig *rig, const char *path);
/* In the world. */
double yard_get (const Rig *rig, const char *path, guint axis);
double yard_get_speed (const Rig *rig, const char *path, guint axis);
void yard_run (const Rig *rig, double seconds);
void yard_press (const Rig *rig, const char *key, gboolean down);

enum {
  X,
  Y,
  Z
};

#define assert_quiet(rig) g_assert_cmpstr ((rig)->log->str, ==, "")
