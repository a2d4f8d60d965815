/* Lets entities fall in a world of their own, which the scene never hears of. All else stands, and
 * joins that world only once something comes near it. */
#include "world.h"

#define MOST_SECONDS 30
#define MOST_FALLING 1000
/* Finer than play, so that a stack comes to rest level. */
#define RATE 240
#define STEPS_BETWEEN_LOOKS 12
/* Steps times falling things, before a caller that can cancel gets its turn. */
#define WORK_AT_ONCE 3000
#define SETTLING_KEY "dio-physics-settling"

/* A collider, or an entity's meshes that no collider stands for. */
typedef struct {
  DioEntity entity;
  DioInstance collider;
  vec3s bounds[2];
} Obstacle;

typedef struct {
  World *world;
  GPtrArray *falling;
  GArray *obstacles; /* Those that have not joined yet. */
  float lowest;
  guint n_steps;
} Settling;

static void settling_free (Settling *self) {
  g_array_unref (self->obstacles);
  g_ptr_array_unref (self->falling);
  world_free (self->world);
  g_free (self);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (Settling, settling_free)

static gboolean add_falling (Settling *self, DioEntity entity, GError **error) {
  World *world = self->world;
  Thing *thing = thing_new (world, SOLID_FALLING, entity,
                            find_active (world->scene, entity, DIO_BODY_TYPE_NAME));
  const Complaint complaint = thing_build (world, thing);
  if (thing->solid != NULL)
    g_ptr_array_add (self->falling, thing);
  else if (complaint != COMPLAINT_NONE)
    g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED, _ ("“%s” cannot settle: %s"),
                 dio_entity_get_name (world->scene, entity), complaint_get_text (complaint));
  return thing->solid != NULL || complaint == COMPLAINT_NONE;
}

/* The entity itself; or, if it is only a group of them, each outermost body below it. */
static void choose (const DioScene *scene, DioEntity entity, gboolean is_asked, GArray *chosen) {
  const guint before = chosen->len;
  const gboolean is_body = DIO_HANDLE_IS_SET (find_active (scene, entity, DIO_BODY_TYPE_NAME));
  for (guint i = 0; !is_body && i < dio_entity_get_n_children (scene, entity); i++) {
    const DioEntity child = dio_entity_get_child (scene, entity, i);
    if (DIO_HANDLE_IS_SET (child) && !dio_entity_is_spawned (scene, child))
      choose (scene, child, FALSE, chosen);
  }
  const gboolean is_root = !DIO_HANDLE_IS_SET (dio_entity_get_parent (scene, entity));
  if (is_asked ? chosen->len == before && !is_root
               : DIO_HANDLE_IS_SET (find_falling_body (scene, entity)))
    g_array_append_val (chosen, entity);
}

static void add_obstacle (Settling *self, DioEntity entity, DioInstance instance,
                          const Collider *collider, const Form *form) {
  const Stance stance = stance_read (self->world->scene, entity);
  const Geometry geometry = form_resolve (form, collider, stance.stretch, FALSE);
  if (geometry.kind == SHAPE_AUTO || !frame_is_in_range (&stance.frame))
    return;
  const Frame frame = frame_multiply (&stance.frame, &geometry.frame);
  const mat4s turn = glms_quat_mat4 (frame.rotation);
  vec3s reach = GLMS_VEC3_ZERO;
  for (guint axis = 0; axis < 3; axis++)
    reach = go_along (reach, glms_vec3_abs (glms_vec3 (turn.col[axis])), geometry.half.raw[axis]);
  self->lowest = MIN (self->lowest, frame.position.y - reach.y);
  /* Shear takes it beyond its box. */
  if (stance.is_skewed)
    reach = glms_vec3_broadcast (2 * glms_vec3_norm (reach));
  const Obstacle obstacle = { entity,
                              instance,
                              { glms_vec3_sub (frame.position, reach),
                                glms_vec3_add (frame.position, reach) } };
  g_array_append_val (self->obstacles, obstacle);
}

static void find_obstacles (Settling *self, DioEntity entity, gboolean is_covered) {
  const DioScene *scene = self->world->scene;
  Fitter *fitter = &self->world->fitter;
  if (!DIO_HANDLE_IS_SET (entity) ||
      g_hash_table_contains (fitter->apart, GUINT_TO_POINTER (entity.slot)))
    return;
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    if (get_state_as (scene, component, DIO_COLLIDER_TYPE_NAME) == NULL)
      continue;
    const Collider *collider = dio_instance_get_properties (scene, component);
    g_auto (Form) form = { 0 };
    is_covered = TRUE;
    if (collider->is_solid && form_of_collider (fitter, entity, collider, &form))
      add_obstacle (self, entity, component, collider, &form);
  }
  g_auto (Form) form =
      is_covered ? (Form){ .is_bare = TRUE } : form_new (fitter, entity, REACH_ENTITY);
  if (!form.is_bare)
    add_obstacle (self, entity, (DioInstance){ 0 }, &USUAL_COLLIDER, &form);
  for (guint i = 0; i < dio_entity_get_n_children (scene, entity); i++)
    find_obstacles (self, dio_entity_get_child (scene, entity, i), is_covered);
}

/* Around all that falls, and where it can get in so many seconds. */
static void find_reach (const Settling *self, float seconds, vec3s reach[2]) {
  glms_aabb_invalidate (reach);
  for (guint i = 0; i < self->falling->len; i++) {
    const Solid *solid = ((const Thing *) self->falling->pdata[i])->solid;
    vec3s min, max;
    solid_get_bounds (solid, &min, &max);
    const float speed = glms_vec3_norm (solid_get_velocity (solid, NULL)) +
                        glms_vec3_norm (world_get_gravity (self->world, 1)) * seconds;
    const float margin = seconds > 0 ? 2 * speed * seconds + glms_vec3_distance (min, max) : 0;
    reach[0] = glms_vec3_minv (reach[0], glms_vec3_subs (min, margin));
    reach[1] = glms_vec3_maxv (reach[1], glms_vec3_adds (max, margin));
  }
}

static void let_obstacles_join (Settling *self, float seconds) {
  vec3s reach[2];
  find_reach (self, seconds, reach);
  guint length = 0;
  for (guint i = 0; i < self->obstacles->len; i++) {
    Obstacle obstacle = g_array_index (self->obstacles, Obstacle, i);
    if (glms_aabb_aabb (obstacle.bounds, reach))
      thing_build (self->world,
                   thing_new (self->world, SOLID_STANDING, obstacle.entity, obstacle.collider));
    else
      g_array_index (self->obstacles, Obstacle, length++) = obstacle;
  }
  g_array_set_size (self->obstacles, length);
}

/* For what has nothing below it: at the height 0, or under the lowest thing in the scene. */
static void add_floor (Settling *self) {
  vec3s reach[2];
  find_reach (self, 0, reach);
  const vec3s half = glms_vec3_adds (glms_vec3_sub (reach[1], reach[0]), 1000);
  vec3s center = glms_vec3_center (reach[0], reach[1]);
  /* What only dips into the height 0 is lifted onto it. */
  center.y = MIN (self->lowest, reach[1].y > 0 ? 0 : reach[0].y) - half.y;
  g_autoptr (Shape) box = shape_new_box (half);
  solid_new (self->world->space, SOLID_STANDING, &(Part){ box, FRAME_IDENTITY }, 1,
             &(Matter){ .friction = 1 }, &(Frame){ GLMS_QUAT_IDENTITY, center }, NULL);
}

static void ignore (gpointer owner, gpointer data) {
}

/* Returns whether it has come to its end. */
static gboolean run (Settling *self, guint most_steps) {
  gboolean is_awake = TRUE;
  for (; is_awake && self->n_steps < MOST_SECONDS * RATE; self->n_steps++) {
    if (most_steps-- == 0)
      return FALSE;
    if (self->n_steps % STEPS_BETWEEN_LOOKS == 0)
      let_obstacles_join (self, (float) STEPS_BETWEEN_LOOKS / RATE);
    space_step (self->world->space, 1.0 / RATE, ignore, NULL);
    is_awake = FALSE;
    for (guint i = 0; i < self->falling->len; i++)
      is_awake |= solid_is_awake (((const Thing *) self->falling->pdata[i])->solid);
  }
  return TRUE;
}

/* A number that has only trembled stays, and the others are no longer than they are exact. */
static gboolean find_landing (const Thing *thing, DioLanding *landing) {
  Frame frame = solid_get_frame (thing->solid);
  vec3s min, max;
  solid_get_bounds (thing->solid, &min, &max);
  const float size = MIN (glms_vec3_distance (min, max), 2);
  const double digits = pow (10, 3 - round (log10 ((double) size)));
  if (frame_get_angle (&frame, &thing->frame) < 5e-3F)
    frame.rotation = thing->frame.rotation;
  for (guint axis = 0; axis < 3; axis++) {
    const float old = thing->frame.position.raw[axis], new = frame.position.raw[axis];
    frame.position.raw[axis] =
        fabsf (new - old) < 1e-3F * size ? old : round (new *digits) / digits;
  }
  const mat4s world = glms_mat4_mul (frame_to_matrix (&frame), thing->stretch);
  landing->entity = thing->entity;
  memcpy (landing->world, world.raw, sizeof landing->world);
  return frame_is_in_range (&frame) && !is_same_frame (&frame, &thing->frame);
}

static gboolean lies_in_chosen (const World *world, DioEntity entity) {
  while (entity = dio_entity_get_parent (world->scene, entity), DIO_HANDLE_IS_SET (entity))
    if (g_hash_table_contains (world->fitter.apart, GUINT_TO_POINTER (entity.slot)))
      return TRUE;
  return FALSE;
}

static Settling *settling_new (DioScene *scene, const DioEntity *entities, guint length,
                               GError **error) {
  World *world = world_new (scene);
  g_autoptr (Settling) self = g_new (Settling, 1);
  *self = (Settling){ world, g_ptr_array_new (), g_array_new (FALSE, FALSE, sizeof (Obstacle)) };
  g_autoptr (GArray) chosen = g_array_new (FALSE, FALSE, sizeof (DioEntity));
  for (guint i = 0; i < length; i++)
    choose (scene, entities[i], TRUE, chosen);
  if (chosen->len > MOST_FALLING) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT, _ ("at most %d entities can settle at once"),
                 MOST_FALLING);
    return NULL;
  }
  world->fitter.apart = g_hash_table_new (NULL, NULL);
  for (guint i = chosen->len; i-- > 0;)
    if (!g_hash_table_add (world->fitter.apart,
                           GUINT_TO_POINTER (g_array_index (chosen, DioEntity, i).slot)))
      g_array_remove_index (chosen, i);
  const GPtrArray *falling = self->falling;
  for (guint i = 0; i < chosen->len; i++) {
    const DioEntity entity = g_array_index (chosen, DioEntity, i);
    if (!lies_in_chosen (world, entity) && !add_falling (self, entity, error))
      return NULL;
  }
  if (falling->len == 0 || world->settings.gravity.y >= 0) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_REFUSED,
                         falling->len == 0 ? _ ("only what has a mesh or a collider can settle")
                                           : _ ("nothing can settle unless gravity points down"));
    return NULL;
  }
  find_obstacles (self, dio_scene_get_root (scene), FALSE);
  add_floor (self);
  return g_steal_pointer (&self);
}

/* Where the thread has a current cancellable, that keeps the work between one call and the next. */
GArray *settle (DioScene *scene, const DioEntity *entities, guint length, GError **error) {
  GObject *keeper = G_OBJECT (g_cancellable_get_current ());
  g_autoptr (Settling) self = keeper != NULL ? g_object_steal_data (keeper, SETTLING_KEY) : NULL;
  if (self == NULL)
    self = settling_new (scene, entities, length, error);
  if (self == NULL)
    return NULL;
  if (!run (self, keeper != NULL ? WORK_AT_ONCE / self->falling->len : G_MAXUINT)) {
    g_object_set_data_full (keeper, SETTLING_KEY, g_steal_pointer (&self),
                            (GDestroyNotify) settling_free);
    g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_WOULD_BLOCK, _ ("Settling"));
    return NULL;
  }
  GArray *landings = g_array_new (FALSE, FALSE, sizeof (DioLanding));
  for (guint i = 0; i < self->falling->len; i++) {
    DioLanding landing;
    if (find_landing (self->falling->pdata[i], &landing))
      g_array_append_val (landings, landing);
  }
  return landings;
}
