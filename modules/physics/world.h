/* A world mirrors what collides in a playing scene. It is made when something first falls, walks or
 * casts a ray, and from then on follows the scene's stamps, as a draw list does.
 *
 * A *thing* is one solid with the components that it comes from: a falling body with its colliders,
 * a character, or any other collider, which stands. */
#pragma once

#include "form.h"

#define MAX_LAYERS 64
/* What is moved faster than this, in units or radians a second, has jumped, and pushes nothing. */
#define JUMP_SPEED 60.0F

typedef struct Walker Walker;
typedef struct Thing Thing;

struct Thing {
  SolidKind kind;
  Solid *solid;   /* NULL while it has no size or is out of range. It then counts as standing. */
  Walker *walker; /* Of a character. */
  DioEntity entity, parent;
  DioPose pose; /* The entity's, as it was last read or written. */
  /* What stands: at the end of this frame and of the last. What moves: after the last two steps. */
  Frame frame, before;
  Frame shown;        /* Where the entity of what moves was last put. */
  gboolean is_astray; /* Its solid, or else its entity, has yet to get to `frame`. */
  gboolean is_nested; /* Its parent is not the root. */
  gboolean is_gone;   /* It waits to be freed. */
  gboolean listens;   /* It has actions. */
  guint depth;
  double jump_time; /* The scene's, when what stands last jumped. */
  float world[16];  /* As last seen: its own if it stands, and else its parent's. */
  mat4s stretch;
  DioInstance head; /* The body, the character or the collider. */
  GArray *members;  /* The DioInstances that have a Presence. */
  Matter matter;
  guint32 id, shape_id; /* Never used twice. The second is new with each shape. */
  Thing *next;          /* Of the same entity. */
};

typedef struct {
  DioScene *scene;
  Space *space;
  Fitter fitter;
  Settings settings;
  GPtrArray *layers; /* The name of each bit. */

  GPtrArray *things; /* Owned. Parents come before their children. */
  GPtrArray *standing, *moving, *walking, *astray;
  gboolean is_unsorted, has_listeners;
  guint32 last_id;
  GPtrArray *by_entity; /* By slot: its first thing, or NULL. */
  GArray *users;        /* By an instance's slot: 1 more than that of the entity that uses it. */
  GHashTable *noted;    /* The slots of the entities whose things may be out of date. */
  guint64 serial;
  GArray *slots; /* Scratch. */

  double time;       /* The scene's, when it last looked where things stand. */
  double ahead;      /* Seconds by which the last step ended after the frame. */
  double frame_time; /* The scene's, when it last advanced. */

  GPtrArray *touches;
  GHashTable *touch_of_pair;
  GArray *events;
} World;

/* world.c */
World *world_new (DioScene *scene);
void world_free (World *world);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (World, world_free)
/* The scene's own. The first gives NULL until the second has made it. */
World *world_peek (const DioScene *scene);
World *world_get (DioScene *scene);
/* Takes the steps that are due. Only the first call of a frame counts. */
void world_update (DioScene *scene, const DioSpan *span, double seconds);

/* follow.c */
void world_note (World *world, DioEntity entity);
void world_hear (DioScene *scene, const DioSceneChange *change, gpointer world);
/* Makes, changes and frees things until they match the scene. */
void world_follow (World *world);
/* The falling body or character at or above the entity; or else its own first thing; or NULL. */
Thing *world_find (const World *world, DioEntity entity);

/* things.c */
Thing *thing_new (World *world, SolidKind kind, DioEntity entity, DioInstance head);
/* It is freed when the world next follows. */
void thing_drop (World *world, Thing *thing);
void thing_free (gpointer thing);
/* Gives it the shapes and the matter that its components ask for. It returns why it has no solid.
 */
Complaint thing_build (World *world, Thing *thing);
/* The same with these. */
Complaint thing_take (World *world, Thing *thing, const Stance *stance, const GArray *parts,
                      const Matter *matter);
/* Returns the matter that the member's Presence gives. */
Matter thing_add_member (World *world, Thing *thing, DioInstance member);
vec3s world_get_gravity (const World *world, float scale);

/* motion.c: from the entities to their solids, and back. */
/* A character's capsule does not turn. */
Frame thing_get_frame (const Thing *thing, const Stance *stance);
void thing_remember_pose (World *world, Thing *thing);
/* With 0 seconds, what has moved has jumped. */
void world_watch_standing (World *world, double seconds);
void thing_watch (World *world, Thing *thing);
/* Before a step that ends at this share of the frame. */
void world_glide (World *world, float share, double seconds);
/* After a step. */
void thing_read (World *world, Thing *thing);
/* At this share of the last step. */
void thing_show (World *world, Thing *thing, float share);

/* touches.c */
void touches_init (World *world);
void touches_clear (World *world);
/* After a step, or without one for the things that are gone. */
void touches_update (World *world, gboolean has_stepped);
void touches_queue (World *world, DioInstance instance, gsize offset, DioEntity other);
void touches_run (World *world);

/* joints.c: before a frame's steps, and before each of them. */
void joints_follow (World *world);
void springs_pull (World *world, double seconds);
