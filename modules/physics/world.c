/* Steps at a fixed rate, whatever the frames are. The last step may end after the frame, and
 * entities then stand between that step and the one before. */
#include "walker.h"

#define WORLD_KEY "dio-physics-world"
/* Of a step. Frames that are meant to be one step long are rounded to microseconds. */
#define SLACK 1e-3
#define MOST_STEPS 10000

World *world_new (DioScene *scene) {
  World *world = g_new (World, 1);
  *world = (World){ .scene = scene,
                    .space = space_new (),
                    .fitter = fitter_new (scene),
                    .settings = settings_read (scene),
                    .layers = g_ptr_array_new_with_free_func (g_free),
                    .things = g_ptr_array_new (),
                    .standing = g_ptr_array_new (),
                    .moving = g_ptr_array_new (),
                    .walking = g_ptr_array_new (),
                    .astray = g_ptr_array_new (),
                    .by_entity = g_ptr_array_new (),
                    .users = g_array_new (FALSE, TRUE, sizeof (guint32)),
                    .noted = g_hash_table_new (NULL, NULL),
                    .slots = g_array_new (FALSE, FALSE, sizeof (guint32)),
                    .time = -1,
                    .frame_time = -1 };
  g_ptr_array_add (world->layers, g_strdup (""));
  touches_init (world);
  return world;
}

void world_free (World *world) {
  touches_clear (world);
  space_free (world->space);
  g_ptr_array_set_free_func (world->things, thing_free);
  GPtrArray *arrays[] = { world->things, world->standing,  world->moving, world->walking,
                          world->astray, world->by_entity, world->layers };
  for (gsize i = 0; i < G_N_ELEMENTS (arrays); i++)
    g_ptr_array_unref (arrays[i]);
  g_array_unref (world->users);
  g_array_unref (world->slots);
  g_hash_table_unref (world->noted);
  fitter_clear (&world->fitter);
  g_free (world);
}

World *world_peek (const DioScene *scene) {
  return dio_scene_get_data (scene, WORLD_KEY);
}

World *world_get (DioScene *scene) {
  World *world = world_peek (scene);
  if (world == NULL) {
    world = world_new (scene);
    dio_scene_set_data (scene, WORLD_KEY, world, (GDestroyNotify) world_free);
    dio_scene_add_listener (scene, world_hear, world);
  }
  return world;
}

static void tell_too_fast (gpointer thing, gpointer scene) {
  complain (scene, ((const Thing *) thing)->head, COMPLAINT_TOO_FAST);
}

/* A step pushes the things out of the cache, so this asks for them before their turn. */
static Thing *get_moving (const World *world, guint index) {
  const char *later = world->moving->pdata[MIN (index + 8, world->moving->len - 1)];
  for (gsize offset = 0; offset < offsetof (Thing, world); offset += 64)
    __builtin_prefetch (later + offset);
  return world->moving->pdata[index];
}

static void step (World *world, double seconds) {
  springs_pull (world, seconds);
  space_step (world->space, seconds, tell_too_fast, world->scene);
  touches_update (world, TRUE);
  for (guint i = 0; i < world->walking->len; i++)
    walker_step (world, world->walking->pdata[i], (float) seconds);
  for (guint i = 0; i < world->moving->len; i++)
    thing_read (world, get_moving (world, i));
}

void world_update (DioScene *scene, const DioSpan *span, double seconds) {
  World *world = world_get (scene);
  const double now = dio_scene_get_time (scene);
  if (world->frame_time == now || !(seconds > 0))
    return;
  const gboolean has_rested = now - world->frame_time > 1.5 * seconds || world->frame_time < 0;
  world->frame_time = now;
  world_follow (world);
  world_watch_standing (world, has_rested ? 0 : seconds);
  for (guint i = 0; i < world->moving->len; i++)
    thing_watch (world, get_moving (world, i));
  world_follow (world);
  joints_follow (world);
  world_follow (world);
  for (guint i = 0; i < world->walking->len; i++)
    character_listen (world, world->walking->pdata[i]);

  const double length = 1.0 / world->settings.rate;
  world->ahead -= seconds;
  if (world->ahead < -MOST_STEPS * length) {
    world->ahead = -MOST_STEPS * length;
    complain (scene, span->instances[0], COMPLAINT_LONG_FRAME);
  }
  while (world->ahead < -SLACK * length) {
    world->ahead += length;
    const double beyond = fabs (world->ahead) > SLACK * length ? world->ahead : 0;
    world_glide (world, (float) (1 + beyond / seconds), length);
    step (world, length);
  }

  const double share = world->ahead > SLACK * length ? MAX (1 - world->ahead / length, 0) : 1;
  for (guint i = 0; i < world->moving->len; i++) {
    Thing *thing = get_moving (world, i);
    if (thing->walker != NULL)
      character_show (world, thing, (float) seconds);
    thing_show (world, thing, (float) share);
  }
  touches_run (world);
}
