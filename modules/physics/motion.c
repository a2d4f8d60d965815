/* What stands follows its entity. What moves leads it, unless someone else has put it elsewhere. */
#include "walker.h"

Frame thing_get_frame (const Thing *thing, const Stance *stance) {
  return (Frame){ thing->kind == SOLID_WALKING ? GLMS_QUAT_IDENTITY : stance->frame.rotation,
                  stance->frame.position };
}

void thing_remember_pose (World *world, Thing *thing) {
  const DioScene *scene = world->scene;
  const DioEntity root = dio_scene_get_root (scene);
  thing->pose = dio_entity_get_pose (scene, thing->entity);
  thing->parent = dio_entity_get_parent (scene, thing->entity);
  thing->is_nested = !DIO_HANDLE_EQUAL (thing->parent, root);
  thing->shown = thing->frame;
  dio_entity_compute_world (scene, thing->kind == SOLID_STANDING ? thing->entity : thing->parent,
                            thing->world);
}

static gboolean is_same_bits (gconstpointer a, gconstpointer b, gsize size) {
  return memcmp (a, b, size) == 0;
}

/* Whether the entity's matrix differs from the one that the thing has last seen. */
static gboolean look_at (const World *world, Thing *thing, DioEntity entity) {
  float matrix[16];
  dio_entity_compute_world (world->scene, entity, matrix);
  if (is_same_bits (matrix, thing->world, sizeof matrix))
    return FALSE;
  memcpy (thing->world, matrix, sizeof matrix);
  return TRUE;
}

static gboolean has_new_parent (const World *world, const Thing *thing) {
  const DioEntity parent = dio_entity_get_parent (world->scene, thing->entity);
  return !DIO_HANDLE_EQUAL (parent, thing->parent);
}

static void watch_standing (World *world, Thing *thing, float seconds) {
  const Stance stance = stance_read (world->scene, thing->entity);
  const gboolean is_lost = thing->solid == NULL || !frame_is_in_range (&stance.frame);
  if (is_lost || !is_same_stretch (stance.stretch, thing->stretch) || has_new_parent (world, thing))
    world_note (world, thing->entity);
  if (is_lost)
    return;
  thing->parent = dio_entity_get_parent (world->scene, thing->entity);
  thing->frame = stance.frame;
  if (glms_vec3_distance (thing->before.position, thing->frame.position) > JUMP_SPEED * seconds ||
      frame_get_angle (&thing->before, &thing->frame) > JUMP_SPEED * seconds) {
    if (thing->jump_time > 0 && fabs (world->time - seconds - thing->jump_time) < seconds / 100)
      complain (world->scene, thing->head, COMPLAINT_MOVED_TOO_FAST);
    thing->jump_time = seconds > 0 ? world->time : 0;
    thing->before = thing->frame;
    solid_place (thing->solid, &thing->frame);
  } else if (!thing->is_astray) {
    thing->is_astray = TRUE;
    g_ptr_array_add (world->astray, thing);
  }
}

void world_watch_standing (World *world, double seconds) {
  world->time = dio_scene_get_time (world->scene);
  for (guint i = 0; i < world->astray->len; i++) {
    Thing *thing = world->astray->pdata[i];
    thing->before = thing->frame;
  }
  for (guint i = 0; i < world->standing->len; i++) {
    Thing *thing = world->standing->pdata[i];
    if (look_at (world, thing, thing->entity))
      watch_standing (world, thing, (float) seconds);
  }
}

void world_glide (World *world, float share, double seconds) {
  guint length = 0;
  for (guint i = 0; i < world->astray->len; i++) {
    Thing *thing = world->astray->pdata[i];
    const Frame goal = frame_mix (&thing->before, &thing->frame, share);
    solid_glide (thing->solid, &goal, seconds);
    thing->is_astray = !is_same_frame (&thing->before, &thing->frame);
    if (thing->is_astray)
      world->astray->pdata[length++] = thing;
  }
  g_ptr_array_set_size (world->astray, (int) length);
}

void thing_watch (World *world, Thing *thing) {
  const DioPose pose = dio_entity_get_pose (world->scene, thing->entity);
  const gboolean is_reparented = has_new_parent (world, thing);
  if (!is_reparented && is_same_bits (&pose, &thing->pose, sizeof pose))
    return;
  const Stance stance = stance_read (world->scene, thing->entity);
  const Frame frame = thing_get_frame (thing, &stance), shown = thing->shown;
  const gboolean is_lost = !frame_is_in_range (&frame);
  if (is_lost || is_reparented || !is_same_stretch (stance.stretch, thing->stretch))
    world_note (world, thing->entity);
  if (is_lost)
    return;
  /* A new parent that keeps the place still rounds it. */
  const gboolean has_jumped =
      is_reparented ? glms_vec3_distance (frame.position, shown.position) >
                          1e-5F * (1 + glms_vec3_norm (shown.position))
                    : !is_same_bits (pose.translation, thing->pose.translation, sizeof (vec3));
  if (has_jumped) {
    solid_set_motion (thing->solid, GLMS_VEC3_ZERO, GLMS_VEC3_ZERO);
    if (thing->walker != NULL)
      walker_set_velocity (thing->walker, GLMS_VEC3_ZERO);
    thing->frame.position = thing->before.position = frame.position;
  }
  if (has_jumped || frame_get_angle (&frame, &shown) > 1e-5F) {
    thing->frame.rotation = thing->before.rotation = frame.rotation;
    solid_place (thing->solid, &thing->frame);
  }
  thing_remember_pose (world, thing);
  thing->shown = frame;
  thing->is_astray = TRUE;
}

void thing_read (World *world, Thing *thing) {
  const gboolean is_awake = solid_is_awake (thing->solid);
  if (!is_awake && !thing->is_astray)
    return;
  thing->before = thing->frame;
  thing->is_astray = TRUE;
  const Frame frame = solid_get_frame (thing->solid);
  if (frame_is_in_range (&frame)) {
    thing->frame = frame;
    return;
  }
  complain (world->scene, thing->head, COMPLAINT_TOO_FAR);
  solid_place (thing->solid, &thing->frame);
  solid_set_motion (thing->solid, GLMS_VEC3_ZERO, GLMS_VEC3_ZERO);
}

void thing_show (World *world, Thing *thing, float share) {
  DioScene *scene = world->scene;
  const gboolean is_carried = thing->is_nested && look_at (world, thing, thing->parent);
  if (!thing->is_astray && !is_carried)
    return;
  const Frame shown = thing->shown = frame_mix (&thing->before, &thing->frame, share);
  thing->is_astray = !is_same_frame (&thing->before, &thing->frame);
  if (!thing->is_nested && thing->kind == SOLID_FALLING) {
    memcpy (thing->pose.translation, shown.position.raw, sizeof thing->pose.translation);
    memcpy (thing->pose.rotation, shown.rotation.raw, sizeof thing->pose.rotation);
    dio_entity_set_pose (scene, thing->entity, &thing->pose);
    return;
  }
  dio_entity_set_position (scene, thing->entity, DIO_SPACE_WORLD, shown.position.raw);
  if (thing->kind == SOLID_FALLING)
    dio_entity_set_rotation (scene, thing->entity, DIO_SPACE_WORLD, shown.rotation.raw);
  thing->pose = dio_entity_get_pose (scene, thing->entity);
  if (is_carried && !is_same_stretch (stance_read (scene, thing->entity).stretch, thing->stretch))
    world_note (world, thing->entity);
}
