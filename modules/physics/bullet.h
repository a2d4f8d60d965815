/* All that the module asks of Bullet, in C. Nothing here knows of a scene. Callers pass only finite
 * numbers within the limits below. */
#pragma once

#include <cglm/types-struct.h>
#include <glib.h>

G_BEGIN_DECLS

#define LEAST_SIZE 1e-4F
#define MOST_SIZE 1e5F
#define MOST_DISTANCE 1e7F /* From the origin, along an axis. */
#define MOST_SPEED 1000.0F
#define MOST_SPIN 1000.0F /* Radians a second. */
#define MOST_TRIANGLES 1000000U

/* A pose without scale. */
typedef struct {
  versors rotation;
  vec3s position;
} Frame;

/* bullet-shapes.cc. A shape never changes. The caller owns each new one. */
typedef struct Shape Shape;

typedef struct {
  Shape *shape;
  Frame frame;
} Part;

Shape *shape_new_empty (void);
Shape *shape_new_box (vec3s half);
/* Along Y, and a sphere if `half_height` is no more than the radius. */
Shape *shape_new_capsule (float radius, float half_height);
Shape *shape_new_hull (const vec3s *points, guint length);
/* From three corners for each triangle, of which there is at least one. It cannot fall. */
Shape *shape_new_mesh (const vec3s *corners, guint length);
Shape *shape_ref (Shape *shape);
void shape_unref (Shape *shape);
gboolean shape_is_shared (const Shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Shape, shape_unref)
/* Both ends of each edge of a hull, among the points that were given. Borrowed. */
const vec3s *shape_get_outline (const Shape *shape, guint *length);

/* bullet-space.cc. A space holds solids, each of which has one or more shapes. */
typedef struct Space Space;
typedef struct Solid Solid;

typedef enum {
  SOLID_STANDING, /* Only its owner moves it. */
  SOLID_FALLING,
  SOLID_WALKING, /* As the first, but it also notices what stands. */
} SolidKind;

typedef struct {
  guint64 layer, ignored; /* One bit, and any. */
  guint32 family;         /* Solids of the same one never meet, unless it is 0. */
  gboolean is_ghost;      /* It notices, but does not push. */
  float friction, bounce;
  /* For what falls: */
  float mass, drag, spin_drag;
  vec3s gravity;
  gboolean is_upright;
} Matter;

Space *space_new (void);
/* With the solids that are left. Free the links first. */
void space_free (Space *space);
/* `too_fast` hears the owner of each solid that had to be slowed down. */
void space_step (Space *space, double seconds, void (*too_fast) (gpointer owner, gpointer data),
                 gpointer data);

/* It takes references of its own. Only a falling solid has several parts. */
Solid *solid_new (Space *space, SolidKind kind, const Part *parts, guint n_parts,
                  const Matter *matter, const Frame *frame, gpointer owner);
/* Keeps its frame and its motion. TRUE if it has other parts now, so its links must be made anew.
 */
gboolean solid_change (Solid *solid, const Part *parts, guint n_parts, const Matter *matter);
/* Its links no longer act, but must still be freed. */
void solid_free (Solid *solid);
Frame solid_get_frame (const Solid *solid);
/* Puts it there at once, and wakes what it leaves and meets. */
void solid_place (Solid *solid, const Frame *frame);
/* Takes a standing solid there in the next step, in which it pushes and carries others. */
void solid_glide (Solid *solid, const Frame *frame, double seconds);
gboolean solid_is_awake (const Solid *solid);
void solid_get_bounds (const Solid *solid, vec3s *min, vec3s *max);
/* Points and directions are the world's. A NULL point is the center of mass. */
vec3s solid_get_velocity (const Solid *solid, const vec3s *point);
vec3s solid_get_spin (const Solid *solid);
void solid_set_motion (Solid *solid, vec3s velocity, vec3s spin);
void solid_push (Solid *solid, vec3s impulse, const vec3s *point);
/* The speed that a point gains along a direction from an impulse of 1. */
float solid_get_yield (const Solid *solid, vec3s point, vec3s direction);

/* bullet-queries.cc */
typedef struct {
  gpointer owner;
  float fraction; /* Of the way. */
  vec3s point, normal;
} Impact;

typedef gboolean (*OwnerFunc) (gpointer owner, gconstpointer data);

/* The first solid that `accepts` agrees to. One that the ray starts in is missed. */
gboolean space_cast_ray (Space *space, vec3s from, vec3s way, OwnerFunc accepts, gconstpointer data,
                         Impact *impact);
/* The first solid that would stop `solid`, if it had that capsule and went that way. */
gboolean solid_sweep (const Solid *solid, const Shape *capsule, vec3s from, vec3s way,
                      Impact *impact);
/* The way out of the standing solid that the capsule lies deepest in. FALSE if it is free. */
gboolean solid_find_way_out (const Solid *solid, const Shape *capsule, vec3s center, vec3s *way);
/* Each pair that was near in the last step, in an order that depends only on what has happened. */
void space_list_contacts (Space *space,
                          void (*func) (gpointer a, gpointer b, gboolean touch, gpointer data),
                          gpointer data);

/* bullet-links.cc. A link leaves two solids one freedom: along or about the X of their frames. */
typedef struct Link Link;

typedef struct {
  gboolean is_limited;
  float minimum, maximum; /* Radians or units, as is the speed. */
  float motor_speed, motor_force;
} Freedom;

/* Each frame is relative to its solid's. */
Link *link_new (Solid *solid, const Frame *frame, Solid *other, const Frame *other_frame,
                gboolean slides, gboolean collides);
void link_set_freedom (Link *link, const Freedom *freedom);
void link_free (Link *link);

G_END_DECLS
