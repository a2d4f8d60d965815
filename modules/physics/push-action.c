/* dio::PushAction. */
#include "physics.h"

enum {
  SUBJECT_OTHER,
  SUBJECT_SELF
};

typedef struct {
  vec3s velocity;
  const char *entity;
  gint32 subject;
} Push;

static const DioProperty properties[] = {
  { .name = "Velocity",
    .label = N_ ("Velocity"),
    .blurb =
        N_ ("Along the axes of the action’s own entity. It replaces the speed in that direction"),
    LIVE_VECTOR (0, 10, 0),
    .offset = offsetof (Push, velocity) },
  { .name = "Entity",
    .label = N_ ("Entity"),
    .blurb = N_ ("The entity to act on"),
    ENTITY_LINK,
    .offset = offsetof (Push, entity) },
  { .name = "Otherwise",
    .label = N_ ("Otherwise"),
    .blurb = N_ ("Where nothing is linked: the other entity, which set this off, or its own"),
    CHOICE ("Other", "Self"),
    .offset = offsetof (Push, subject) },
  { 0 },
};

static gboolean act (DioScene *scene, DioInstance self, const void *data, DioEntity other) {
  const Push *push = data;
  const DioEntity own = dio_instance_get_entity (scene, self);
  const DioEntity entity = *push->entity != '\0'
                               ? dio_instance_follow_entity (scene, self, push->entity)
                           : push->subject == SUBJECT_SELF ? own
                                                           : other;
  vec3s velocity;
  if (!dio_physics_get_velocity (scene, entity, velocity.raw, NULL))
    return TRUE;
  const vec3s given = glms_quat_rotatev (stance_read (scene, own).frame.rotation,
                                         shorten (push->velocity, 2 * MOST_SPEED));
  const vec3s along = get_direction (given);
  velocity = glms_vec3_add (go_along (velocity, along, -glms_vec3_dot (velocity, along)), given);
  dio_physics_set_velocity (scene, entity, velocity.raw, NULL);
  return TRUE;
}

const DioType push_action_type = {
  .name = "dio::PushAction",
  .base = DIO_ACTION_TYPE_NAME,
  .label = N_ ("Push"),
  .blurb = N_ ("Gives a body or a character a speed, as a springboard does"),
  .flags = DIO_TYPE_EMBEDDED,
  .properties = properties,
  .properties_size = sizeof (Push),
  .act = act,
};
