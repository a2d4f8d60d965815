/* Keeps a world's things as the scene's components say, at a cost that follows what changed. */
#include "walker.h"

static Thing *get_first (const World *world, guint32 slot) {
  return slot < world->by_entity->len ? world->by_entity->pdata[slot] : NULL;
}

Thing *world_find (const World *world, DioEntity entity) {
  for (DioEntity above = entity; dio_entity_is_alive (world->scene, above);
       above = dio_entity_get_parent (world->scene, above))
    for (Thing *thing = get_first (world, above.slot); thing != NULL; thing = thing->next)
      if (thing->solid != NULL &&
          (thing->kind != SOLID_STANDING || DIO_HANDLE_EQUAL (above, entity)))
        return thing;
  return NULL;
}

static void note_slot (World *world, guint32 slot) {
  g_hash_table_add (world->noted, GUINT_TO_POINTER (slot));
}

void world_note (World *world, DioEntity entity) {
  if (DIO_HANDLE_IS_SET (entity))
    note_slot (world, entity.slot);
}

static gboolean has (const World *world, DioEntity entity, const char *type_name) {
  return DIO_HANDLE_IS_SET (dio_entity_find_component (world->scene, entity, type_name));
}

/* The nearest collider upwards, which may fit what has changed. */
static void note_fitter (World *world, DioEntity entity) {
  for (; DIO_HANDLE_IS_SET (entity) && !has (world, entity, DIO_CHARACTER_TYPE_NAME);
       entity = dio_entity_get_parent (world->scene, entity)) {
    if (has (world, entity, DIO_COLLIDER_TYPE_NAME)) {
      world_note (world, entity);
      return;
    }
  }
}

void world_hear (DioScene *scene, const DioSceneChange *change, gpointer data) {
  World *world = data;
  for (guint i = 0; i < change->n_parents; i++)
    note_fitter (world, change->parents[i]);
  for (guint i = 0; change->reset && i < world->things->len; i++)
    world_note (world, ((const Thing *) world->things->pdata[i])->entity);
  if (change->reset)
    world->serial = 0;
}

static void note_instance (World *world, guint32 slot) {
  const DioScene *scene = world->scene;
  if (slot < world->users->len && g_array_index (world->users, guint32, slot) != 0) {
    note_slot (world, g_array_index (world->users, guint32, slot) - 1);
    g_array_index (world->users, guint32, slot) = 0;
  }
  const DioInstance instance = dio_scene_get_instance_at (scene, slot);
  const DioType *type = dio_instance_get_type (scene, instance);
  const DioEntity entity = dio_instance_get_entity (scene, instance);
  const gboolean is_own = dio_type_is_a (type, DIO_COLLIDER_TYPE_NAME) ||
                          dio_type_is_a (type, DIO_BODY_TYPE_NAME) ||
                          dio_type_is_a (type, DIO_CHARACTER_TYPE_NAME);
  if (is_own)
    world_note (world, entity);
  if (dio_type_is_a (type, DIO_RENDERABLE_MESH_TYPE_NAME))
    note_fitter (world, entity);
  /* Moving a thing does not reshape what lies above it, unless it is a part of that. */
  else if (is_own || (dio_type_is_a (type, "nap::TransformComponent") &&
                      get_first (world, entity.slot) == NULL))
    note_fitter (world, dio_entity_get_parent (scene, entity));
}

static void note_members (World *world, const GArray *colliders) {
  for (guint i = 0; i < colliders->len; i++)
    world_note (world,
                dio_instance_get_entity (world->scene, g_array_index (colliders, DioInstance, i)));
}

static int compare_slots (gconstpointer a, gconstpointer b) {
  const guint32 first = *(const guint32 *) a, second = *(const guint32 *) b;
  return (first > second) - (first < second);
}

static void list_noted (World *world) {
  GHashTableIter iter;
  g_array_set_size (world->slots, 0);
  g_hash_table_iter_init (&iter, world->noted);
  for (gpointer key; g_hash_table_iter_next (&iter, &key, NULL);) {
    const guint32 slot = GPOINTER_TO_UINT (key);
    g_array_append_val (world->slots, slot);
  }
  g_array_sort (world->slots, compare_slots);
}

/* Colliders join and leave the body or the character above them. */
static void note_relatives (World *world) {
  const DioScene *scene = world->scene;
  list_noted (world);
  for (guint i = 0; i < world->slots->len; i++) {
    const DioEntity entity =
        dio_scene_get_entity_at (scene, g_array_index (world->slots, guint32, i));
    world_note (world, find_mover (scene, entity));
  }
  list_noted (world);
  for (guint i = 0; i < world->slots->len; i++) {
    const guint32 slot = g_array_index (world->slots, guint32, i);
    const DioEntity entity = dio_scene_get_entity_at (scene, slot);
    gboolean has_moved = FALSE;
    for (const Thing *thing = get_first (world, slot); thing != NULL; thing = thing->next) {
      note_members (world, thing->members);
      has_moved |= thing->kind != SOLID_STANDING;
    }
    if (has_moved || has (world, entity, DIO_BODY_TYPE_NAME) ||
        has (world, entity, DIO_CHARACTER_TYPE_NAME)) {
      g_autoptr (GArray) colliders =
          dio_entity_list_components_below (scene, entity, DIO_COLLIDER_TYPE_NAME);
      note_members (world, colliders);
    }
  }
  list_noted (world);
}

/* Takes the thing out of `old` if that has it, and adds it to its entity's. */
static void keep (World *world, Thing **old, SolidKind kind, DioEntity entity, DioInstance head) {
  while (*old != NULL && !DIO_HANDLE_EQUAL ((*old)->head, head))
    old = &(*old)->next;
  Thing *thing = *old != NULL ? *old : thing_new (world, kind, entity, head);
  *old = thing->next;
  thing->next = world->by_entity->pdata[entity.slot];
  world->by_entity->pdata[entity.slot] = thing;
  thing_build (world, thing);
}

static void rebuild (World *world, guint32 slot) {
  DioScene *scene = world->scene;
  const DioEntity entity = dio_scene_get_entity_at (scene, slot);
  if (slot >= world->by_entity->len)
    g_ptr_array_set_size (world->by_entity, (int) slot + 1);
  Thing *old = g_steal_pointer (&world->by_entity->pdata[slot]);

  const DioInstance body = find_falling_body (scene, entity);
  const gboolean is_part =
      DIO_HANDLE_IS_SET (find_falling_body (scene, find_mover (scene, entity)));
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    const Body *given = get_state_as (scene, component, DIO_BODY_TYPE_NAME) != NULL
                            ? dio_instance_get_properties (scene, component)
                            : NULL;
    if (given != NULL)
      complain (scene, component, body_find_fault (given));
    if (!is_part && get_state_as (scene, component, DIO_COLLIDER_TYPE_NAME) != NULL &&
        dio_instance_is_active (scene, component))
      keep (world, &old, SOLID_STANDING, entity, component);
  }
  const DioInstance character = find_active (scene, entity, DIO_CHARACTER_TYPE_NAME);
  if (DIO_HANDLE_IS_SET (character))
    keep (world, &old, SOLID_WALKING, entity, character);
  else if (DIO_HANDLE_IS_SET (body))
    keep (world, &old, SOLID_FALLING, entity, body);
  for (; old != NULL; old = old->next)
    thing_drop (world, old);
}

static int compare_things (gconstpointer a, gconstpointer b) {
  const Thing *first = *(const Thing *const *) a, *second = *(const Thing *const *) b;
  return (int) first->depth - (int) second->depth;
}

static void sort_things (World *world) {
  GPtrArray *things = world->things;
  touches_update (world, FALSE);
  for (guint i = 0; i < things->len; i++)
    walker_forget_gone (((Thing *) things->pdata[i])->walker);
  GPtrArray *lists[] = { world->standing, world->moving, world->walking, world->astray };
  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    g_ptr_array_set_size (lists[i], 0);
  g_ptr_array_sort (things, compare_things);
  world->has_listeners = FALSE;
  guint length = 0;
  for (guint i = 0; i < things->len; i++) {
    Thing *thing = things->pdata[i];
    if (thing->is_gone) {
      thing_free (thing);
      continue;
    }
    things->pdata[length++] = thing;
    world->has_listeners |= thing->listens;
    const gboolean stands = thing->kind == SOLID_STANDING || thing->solid == NULL;
    g_ptr_array_add (stands ? world->standing : world->moving, thing);
    if (thing->solid != NULL && thing->kind == SOLID_WALKING)
      g_ptr_array_add (world->walking, thing);
    if (thing->solid != NULL && stands && thing->is_astray)
      g_ptr_array_add (world->astray, thing);
  }
  g_ptr_array_set_size (things, (int) length);
  world->is_unsorted = FALSE;
}

static void follow_settings (World *world) {
  const Settings settings = settings_read (world->scene);
  for (guint i = 0;
       !glms_vec3_eqv (settings.gravity, world->settings.gravity) && i < world->moving->len; i++)
    world_note (world, ((const Thing *) world->moving->pdata[i])->entity);
  world->settings = settings;
}

void world_follow (World *world) {
  const guint64 serial = dio_scene_get_content_serial (world->scene);
  if (serial != world->serial) {
    dio_scene_list_changed (world->scene, world->serial, world->slots);
    world->serial = serial;
    for (guint i = 0; i < world->slots->len; i++)
      note_instance (world, g_array_index (world->slots, guint32, i));
    follow_settings (world);
  }
  if (g_hash_table_size (world->noted) > 0) {
    note_relatives (world);
    for (guint i = 0; i < world->slots->len; i++)
      rebuild (world, g_array_index (world->slots, guint32, i));
    g_hash_table_remove_all (world->noted);
    fitter_prune (&world->fitter);
  }
  if (world->is_unsorted)
    sort_things (world);
}
