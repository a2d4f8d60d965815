/* dio::BodyComponent. */
#include "world.h"

enum {
  MOTION_FALLING,
  MOTION_MOVED,
};

static const DioProperty properties[] = {
  { .name = "Motion",
    .label = N_ ("Motion"),
    .blurb =
        N_ ("A moved body stays, or goes where other components take it, like a lone collider"),
    CHOICE ("Falling", "Moved"),
    .offset = offsetof (Body, motion) },
  { .name = "Mass",
    .label = N_ ("Mass"),
    .blurb = N_ ("How hard it is to push"),
    ANY_NUMBER (1, 0.02),
    .maximum = MOST_MASS,
    .unit = "kg",
    .offset = offsetof (Body, mass) },
  GRAVITY_SCALE_PROPERTY (Body, 1),
  { .name = "Drag",
    .label = N_ ("Drag"),
    .blurb = N_ ("How quickly the air slows it down"),
    AMOUNT (0, 0.005, 1e9),
    .offset = offsetof (Body, drag) },
  { .name = "SpinDrag",
    .label = N_ ("Spin Drag"),
    .blurb = N_ ("How quickly it stops turning and rolling"),
    AMOUNT (0.1, 0.005, 1e9),
    .offset = offsetof (Body, spin_drag) },
  { .name = "Upright",
    .label = N_ ("Upright"),
    .blurb = N_ ("Nothing turns it or tips it over"),
    SWITCH (FALSE),
    .offset = offsetof (Body, is_upright) },
  { .name = "Velocity",
    .label = N_ ("Velocity"),
    .blurb = N_ ("How fast it starts, along its own axes"),
    VECTOR (0, 0, 0),
    .offset = offsetof (Body, velocity) },
  { .name = "Spin",
    .label = N_ ("Spin"),
    .blurb = N_ ("How fast it turns at the start, about its own axes"),
    .kind = DIO_KIND_VECTOR,
    .length = 3,
    .step = 1,
    .unit = "°/s",
    .offset = offsetof (Body, spin) },
  { 0 },
};

DioInstance find_active (const DioScene *scene, DioEntity entity, const char *type_name) {
  for (guint i = 0; i < dio_entity_get_n_components (scene, entity); i++) {
    const DioInstance component = dio_entity_get_component (scene, entity, i);
    if (get_state_as (scene, component, type_name) != NULL &&
        dio_instance_is_active (scene, component))
      return component;
  }
  return (DioInstance){ 0 };
}

static gboolean is_character (const DioScene *scene, DioEntity entity) {
  return DIO_HANDLE_IS_SET (find_active (scene, entity, DIO_CHARACTER_TYPE_NAME));
}

DioInstance find_falling_body (const DioScene *scene, DioEntity entity) {
  const DioInstance found = find_active (scene, entity, DIO_BODY_TYPE_NAME);
  const Body *body = dio_instance_get_properties (scene, found);
  return body != NULL && body->motion == MOTION_FALLING && body->mass > 0 &&
                 !is_character (scene, entity)
             ? found
             : (DioInstance){ 0 };
}

gboolean is_mover (const DioScene *scene, DioEntity entity) {
  return DIO_HANDLE_IS_SET (find_falling_body (scene, entity)) || is_character (scene, entity);
}

DioEntity find_mover (const DioScene *scene, DioEntity entity) {
  while (DIO_HANDLE_IS_SET (entity) && !is_mover (scene, entity))
    entity = dio_entity_get_parent (scene, entity);
  return entity;
}

Complaint body_find_fault (const Body *body) {
  return body->motion != MOTION_FALLING                      ? COMPLAINT_NONE
         : body->mass <= 0                                   ? COMPLAINT_NO_MASS
         : body->mass < LEAST_MASS || body->mass > MOST_MASS ? COMPLAINT_ODD_MASS
                                                             : COMPLAINT_NONE;
}

void check_contest (DioScene *scene, DioInstance self) {
  static const char *const rivals[] = { DIO_VELOCITY_TYPE_NAME, DIO_MOVE_TO_TYPE_NAME,
                                        DIO_PROJECTILE_TYPE_NAME,
                                        "dio::PlayerControllerComponent" };
  const DioEntity entity = dio_instance_get_entity (scene, self);
  for (gsize i = 0; i < G_N_ELEMENTS (rivals); i++) {
    if (DIO_HANDLE_IS_SET (dio_entity_find_component (scene, entity, rivals[i]))) {
      warn_of (scene, self, "", COMPLAINT_CONTESTED);
      return;
    }
  }
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  const Body *body = data;
  if (body_find_fault (body) != COMPLAINT_NONE)
    warn_of (scene, self, "Mass", body_find_fault (body));
  if (!(glms_vec3_norm (body->velocity) <= MOST_SPEED))
    warn_of (scene, self, "Velocity", COMPLAINT_TOO_FAST);
  if (!(glm_rad (glms_vec3_norm (body->spin)) <= MOST_SPIN))
    warn_of (scene, self, "Spin", COMPLAINT_TOO_FAST);
  if (body->motion == MOTION_FALLING)
    check_contest (scene, self);
  return TRUE;
}

/* Only Velocity and Spin come here. */
static gboolean changed (DioScene *scene, DioInstance self, const void *data, void *state,
                         const char *property) {
  ((BodyState *) state)->is_launched = FALSE;
  return dio_instance_get_type (scene, self)->init == init;
}

const DioType body_type = {
  .name = DIO_BODY_TYPE_NAME,
  .label = N_ ("Body"),
  .blurb = N_ ("Makes its collider fall, roll and bounce"),
  .category = N_ ("Physics"),
  .icon = "dio-sphere-symbolic",
  .role = DIO_ROLE_COMPONENT,
  .properties = properties,
  .properties_size = sizeof (Body),
  .state_size = sizeof (BodyState),
  .requires = DIO_NAMES (DIO_COLLIDER_TYPE_NAME),
  .init = init,
  .update = world_update,
  .changed = changed,
};
