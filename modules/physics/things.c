/* Makes a thing's solid from its components. */
#include "walker.h"

#define MOST_GRAVITY 1e6F

vec3s world_get_gravity (const World *world, float scale) {
  return glms_vec3_scale (shorten (world->settings.gravity, MOST_GRAVITY),
                          CLAMP (scale, -MOST_GRAVITY, MOST_GRAVITY));
}

/* 0 if there are too many. */
static guint64 get_layer (World *world, const char *name) {
  guint index = world->layers->len;
  if (!g_ptr_array_find_with_equal_func (world->layers, name, g_str_equal, &index)) {
    if (world->layers->len == MAX_LAYERS)
      return 0;
    index = world->layers->len;
    g_ptr_array_add (world->layers, g_strdup (name));
  }
  return (guint64) 1 << index;
}

Thing *thing_new (World *world, SolidKind kind, DioEntity entity, DioInstance head) {
  Thing *thing = g_aligned_alloc0 (1, sizeof (Thing), G_ALIGNOF (Thing));
  thing->kind = kind;
  thing->entity = entity;
  thing->head = head;
  thing->members = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  thing->id = ++world->last_id;
  g_ptr_array_add (world->things, thing);
  world->is_unsorted = TRUE;
  return thing;
}

static void drop_solid (World *world, Thing *thing) {
  world->is_unsorted |= thing->solid != NULL;
  g_clear_pointer (&thing->solid, solid_free);
}

void thing_drop (World *world, Thing *thing) {
  drop_solid (world, thing);
  thing->is_gone = world->is_unsorted = TRUE;
}

void thing_free (gpointer data) {
  Thing *thing = data;
  g_clear_pointer (&thing->walker, walker_free);
  g_array_unref (thing->members);
  g_aligned_free (thing);
}

/* So that it is built again when the instance changes or goes. */
static void use (World *world, const Thing *thing, DioInstance instance) {
  if (!DIO_HANDLE_IS_SET (instance))
    return;
  if (instance.slot >= world->users->len)
    g_array_set_size (world->users, instance.slot + 1);
  g_array_index (world->users, guint32, instance.slot) = thing->entity.slot + 1;
}

Complaint thing_take (World *world, Thing *thing, const Stance *stance, const GArray *parts,
                      const Matter *matter) {
  const DioScene *scene = world->scene;
  const gboolean is_in_range = frame_is_in_range (&stance->frame);
  world->is_unsorted |= thing->depth != stance->depth;
  thing->depth = stance->depth;
  thing->stretch = stance->stretch;
  thing->matter = *matter;
  if (parts->len == 0 || !is_in_range) {
    drop_solid (world, thing);
    dio_entity_compute_world (scene, thing->entity, thing->world);
    return is_in_range ? COMPLAINT_NONE : COMPLAINT_TOO_FAR;
  }
  if (thing->solid != NULL) {
    if (solid_change (thing->solid, (const Part *) parts->data, parts->len, matter))
      thing->shape_id = ++world->last_id;
    return COMPLAINT_NONE;
  }
  thing->frame = thing->before = thing_get_frame (thing, stance);
  thing->solid = solid_new (world->space, thing->kind, (const Part *) parts->data, parts->len,
                            matter, &thing->frame, thing);
  thing->shape_id = ++world->last_id;
  thing->is_astray = FALSE;
  thing_remember_pose (world, thing);
  world->is_unsorted = TRUE;
  return COMPLAINT_NONE;
}

Matter thing_add_member (World *world, Thing *thing, DioInstance member) {
  const Presence *presence = dio_instance_get_properties (world->scene, member);
  g_array_append_val (thing->members, member);
  use (world, thing, member);
  if (!thing->listens && (presence->on_touch.length > 0 || presence->on_leave.length > 0))
    thing->listens = world->has_listeners = TRUE;
  Matter matter = { get_layer (world, presence->layer), .friction = USUAL_FRICTION };
  gboolean has_all = matter.layer != 0;
  for (guint i = 0; i < presence->ignores.length; i++) {
    const guint64 bit = get_layer (world, ((const char *const *) presence->ignores.items)[i]);
    matter.ignored |= bit;
    has_all &= bit != 0;
  }
  if (!has_all)
    complain (world->scene, member, COMPLAINT_LAYERS);
  return matter;
}

/* What a thing is being made of. */
typedef struct {
  World *world;
  Thing *thing;
  Stance stance;
  GArray *parts;
  Matter matter; /* That of the first collider. */
  Complaint complaint;
} Making;

static void add_form (Making *self, DioEntity entity, const Form *form, const Collider *collider,
                      DioInstance instance) {
  World *world = self->world;
  const mat4s to_frame = glms_mat4_mul (self->stance.stretch,
                                        get_matrix_to (world->scene, entity, self->thing->entity));
  const Geometry geometry =
      form_resolve (form, collider, to_frame, self->thing->kind == SOLID_FALLING);
  complain (world->scene, instance, geometry.complaint);
  for (guint i = 0; i < form->pieces->len; i++)
    use (world, self->thing, g_array_index (form->pieces, Piece, i).source);
  if (geometry.kind == SHAPE_AUTO) {
    self->complaint = geometry.complaint;
    return;
  }
  const Part part = form_make_part (&world->fitter, form, &geometry);
  g_array_append_val (self->parts, part);
}

static void add_collider (Making *self, DioEntity entity, DioInstance instance) {
  const Collider *collider = dio_instance_get_properties (self->world->scene, instance);
  const Matter matter = thing_add_member (self->world, self->thing, instance);
  if (self->thing->members->len == 1) {
    self->matter = matter;
    self->matter.is_ghost = !collider->is_solid;
    self->matter.friction = collider->friction;
    self->matter.bounce = collider->bounce;
  } else if (!collider->is_solid) {
    return;
  }
  g_auto (Form) form = { 0 };
  if (form_of_collider (&self->world->fitter, entity, collider, &form))
    add_form (self, entity, &form, collider, instance);
}

static void add_colliders (Making *self, DioEntity entity) {
  const DioScene *scene = self->world->scene;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    if (get_state_as (scene, component, DIO_COLLIDER_TYPE_NAME) != NULL &&
        dio_instance_is_active (scene, component))
      add_collider (self, entity, component);
  }
  for (guint i = 0; i < dio_entity_get_n_children (scene, entity); i++) {
    const DioEntity child = dio_entity_get_child (scene, entity, i);
    /* Settling takes all that lies below along. */
    if (DIO_HANDLE_IS_SET (child) && (!dio_scene_is_playing (scene) || !is_mover (scene, child)))
      add_colliders (self, child);
  }
}

/* For settling, where a mesh needs no collider. */
static void add_meshes (Making *self) {
  const DioEntity entity = self->thing->entity;
  const gboolean falls = self->thing->kind == SOLID_FALLING;
  g_auto (Form) form = form_new (&self->world->fitter, entity, falls ? REACH_BELOW : REACH_ENTITY);
  Collider collider = USUAL_COLLIDER;
  /* Hollow, since it may be a room or a sky. */
  collider.shape = falls ? SHAPE_AUTO : SHAPE_MESH;
  if (!form.is_bare)
    add_form (self, entity, &form, &collider, (DioInstance){ 0 });
}

/* Whatever it would do in play, what settles comes to rest soon. */
static void calm (Making *self) {
  const DioScene *scene = self->world->scene;
  Matter *matter = &self->matter;
  matter->is_ghost = FALSE;
  matter->bounce = 0;
  matter->drag = 0.3F;
  matter->spin_drag = 3;
  matter->gravity = world_get_gravity (self->world, 1);
  matter->is_upright |=
      DIO_HANDLE_IS_SET (find_active (scene, self->thing->entity, DIO_CHARACTER_TYPE_NAME));
}

static void weigh (Making *self, const Body *body) {
  Matter *matter = &self->matter;
  matter->mass = body->mass > 0 ? CLAMP (body->mass, LEAST_MASS, MOST_MASS) : 1;
  matter->drag = body->drag;
  matter->spin_drag = body->spin_drag;
  matter->is_upright = body->is_upright;
  matter->gravity = world_get_gravity (self->world, body->gravity_scale);
  if (self->stance.is_skewed && !body->is_upright)
    complain (self->world->scene, self->thing->head, COMPLAINT_SKEWED);
}

static void launch (World *world, Thing *thing) {
  const Body *body = dio_instance_get_properties (world->scene, thing->head);
  BodyState *state = dio_instance_get_state (world->scene, thing->head);
  if (state->is_launched)
    return;
  state->is_launched = TRUE;
  thing_watch (world, thing);
  const versors turn = thing->frame.rotation;
  const vec3s spin = glms_vec3_scale (body->spin, GLM_PIf / 180);
  solid_set_motion (thing->solid,
                    glms_quat_rotatev (turn, shorten (body->velocity, 2 * MOST_SPEED)),
                    glms_quat_rotatev (turn, shorten (spin, 2 * MOST_SPIN)));
}

Complaint thing_build (World *world, Thing *thing) {
  DioScene *scene = world->scene;
  g_array_set_size (thing->members, 0);
  use (world, thing, thing->head);
  if (thing->kind == SOLID_WALKING) {
    character_build (world, thing);
    return COMPLAINT_NONE;
  }
  g_autoptr (GArray) parts = g_array_new (FALSE, FALSE, sizeof (Part));
  Making making = { world, thing, stance_read (scene, thing->entity), parts,
                    (Matter){ .layer = 1, .friction = USUAL_FRICTION } };
  const gboolean has_head = DIO_HANDLE_IS_SET (thing->head);
  if (thing->kind == SOLID_FALLING) {
    add_colliders (&making, thing->entity);
    weigh (&making, has_head ? dio_instance_get_properties (scene, thing->head) : &USUAL_BODY);
  } else if (has_head) {
    add_collider (&making, thing->entity, thing->head);
    making.matter.family = find_mover (scene, thing->entity).slot;
  }
  if (!has_head &&
      !DIO_HANDLE_IS_SET (dio_entity_find_component (scene, thing->entity, DIO_COLLIDER_TYPE_NAME)))
    add_meshes (&making);
  if (!dio_scene_is_playing (scene))
    calm (&making);
  const Complaint complaint = thing_take (world, thing, &making.stance, parts, &making.matter);
  complain (scene, thing->head, complaint);
  if (thing->solid != NULL && thing->kind == SOLID_FALLING && dio_scene_is_playing (scene))
    launch (world, thing);
  return complaint != COMPLAINT_NONE ? complaint : making.complaint;
}
