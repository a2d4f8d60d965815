/* Which things touch, and the actions that this sets off. They run once all steps are done. */
#include "world.h"

typedef struct {
  guint64 pair; /* Their IDs. */
  Thing *things[2];
  gboolean is_seen;
} Touch;

typedef struct {
  DioInstance instance;
  gsize offset;
  DioEntity other;
} Event;

void touches_init (World *world) {
  world->touches = g_ptr_array_new ();
  world->touch_of_pair = g_hash_table_new_full (g_int64_hash, g_int64_equal, g_free, NULL);
  world->events = g_array_new (FALSE, FALSE, sizeof (Event));
}

void touches_clear (World *world) {
  g_ptr_array_unref (world->touches);
  g_hash_table_unref (world->touch_of_pair);
  g_array_unref (world->events);
}

void touches_queue (World *world, DioInstance instance, gsize offset, DioEntity other) {
  const Event event = { instance, offset, other };
  g_array_append_val (world->events, event);
}

static void tell_both (World *world, const Touch *touch, gsize offset) {
  for (guint side = 0; side < 2; side++) {
    const Thing *thing = touch->things[side];
    for (guint i = 0; thing->listens && i < thing->members->len; i++)
      touches_queue (world, g_array_index (thing->members, DioInstance, i), offset,
                     touch->things[1 - side]->entity);
  }
}

/* A touch lasts while they stay near, so that a body that trembles does not touch anew. */
static void see_contact (gpointer a, gpointer b, gboolean touch, gpointer data) {
  World *world = data;
  Thing *one = a, *other = b;
  if (!one->listens && !other->listens)
    return;
  /* Some versions of GLib hash only the lower half. */
  const guint64 pair = (guint64) MIN (one->id, other->id) << 32 |
                       (guint32) (MAX (one->id, other->id) + MIN (one->id, other->id) * 7919U);
  Touch *known = g_hash_table_lookup (world->touch_of_pair, &pair);
  if (known == NULL && touch) {
    known = g_new (Touch, 1);
    *known = (Touch){ pair, { one, other } };
    g_hash_table_add (world->touch_of_pair, known);
    g_ptr_array_add (world->touches, known);
    tell_both (world, known, offsetof (Presence, on_touch));
  }
  if (known != NULL)
    known->is_seen = TRUE;
}

void touches_update (World *world, gboolean has_stepped) {
  if (has_stepped && world->has_listeners)
    space_list_contacts (world->space, see_contact, world);
  guint length = 0;
  for (guint i = 0; i < world->touches->len; i++) {
    Touch *touch = world->touches->pdata[i];
    if (has_stepped ? touch->is_seen : !touch->things[0]->is_gone && !touch->things[1]->is_gone) {
      touch->is_seen = FALSE;
      world->touches->pdata[length++] = touch;
      continue;
    }
    tell_both (world, touch, offsetof (Presence, on_leave));
    g_hash_table_remove (world->touch_of_pair, touch);
  }
  g_ptr_array_set_size (world->touches, (int) length);
}

void touches_run (World *world) {
  DioScene *scene = world->scene;
  /* An action may add to them. */
  for (guint i = 0; i < world->events->len; i++) {
    const Event event = g_array_index (world->events, Event, i);
    if (dio_instance_get_span (scene, event.instance).length > 0 &&
        !dio_entity_is_dying (scene, dio_instance_get_entity (scene, event.instance)))
      dio_run_actions (scene, event.instance, event.offset, event.other);
  }
  g_array_set_size (world->events, 0);
}
