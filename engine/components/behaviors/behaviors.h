/* Driving the stock behaviors from C. To change one of their properties, use dio_instance_set ().
 *
 * These are safe in any hook but a parallel `update`. Given anything but an initialized component
 * of the right type, they do nothing and return FALSE, 0 or nothing. What a hook spawns is
 * initialized at the end of the frame: give it a DioSetting instead. */
#pragma once

#include "../../types/base.h"

DIO_BEGIN_PUBLIC

#define DIO_HEALTH_TYPE_NAME "dio::HealthComponent"
#define DIO_MOVE_TO_TYPE_NAME "dio::MoveToTargetComponent"
#define DIO_PROJECTILE_TYPE_NAME "dio::ProjectileComponent"
#define DIO_SPAWNER_TYPE_NAME "dio::SpawnerComponent"
#define DIO_TRIGGER_TYPE_NAME "dio::TriggerComponent"
#define DIO_VELOCITY_TYPE_NAME "dio::VelocityComponent"

/* Units a second, relative to the entity's parent. */
gboolean dio_velocity_get (const DioScene *scene, DioInstance velocity, float value[3]);
gboolean dio_velocity_set (DioScene *scene, DioInstance velocity, const float value[3]);

/* For an animator that chooses its clip by speed: this counts in place of what it measures, in the
 * running frame. Something that is carried along thus does not seem to walk. */
gboolean dio_animator_set_pace (DioScene *scene, DioInstance animator, float speed);

/* What is left: its Health property. */
float dio_health_get (const DioScene *scene, DioInstance health);
/* At zero the entity is killed. A negative amount heals, up to the Maximum. `attacker` may be
 * { 0 }; it is the Other of the actions. FALSE also if it is not active, or is at zero already. */
gboolean dio_health_damage (DioScene *scene, DioInstance health, float amount, DioEntity attacker);

/* Whom it spares. Without this call, that is the entity whose spawner made it. */
gboolean dio_projectile_set_shooter (DioScene *scene, DioInstance projectile, DioEntity shooter);

/* Spawns `count` at once, or as many as its Limit allows, and returns how many. If `spawned` is
 * given, each new DioEntity is appended to it. */
guint dio_spawner_fire (DioScene *scene, DioInstance spawner, guint count, GArray *spawned);
/* The entity whose spawner or action made this one or the nearest above it. It may be dead by now.
 * { 0 } if there is none. */
DioEntity dio_entity_get_spawned_by (const DioScene *scene, DioEntity entity);

/* These give it a goal, which counts in place of its Target until dio_move_to_clear (). */
gboolean dio_move_to_set_point (DioScene *scene, DioInstance mover, DioSpace space,
                                const float point[3]);
gboolean dio_move_to_set_entity (DioScene *scene, DioInstance mover, DioEntity target);
gboolean dio_move_to_clear (DioScene *scene, DioInstance mover);
/* Whether it had somewhere left to go after its last update, or has had a new goal since. */
gboolean dio_move_to_is_moving (const DioScene *scene, DioInstance mover);

/* What is in its range, and what entered and left at its last update. An entity that dies there
 * leaves. Each array is borrowed until the scene next changes. A type that wants to hear of it in
 * the same frame lists the trigger's type in `after`. */
const DioEntity *dio_trigger_get_inside (const DioScene *scene, DioInstance trigger, guint *length);
const DioEntity *dio_trigger_get_entered (const DioScene *scene, DioInstance trigger,
                                          guint *length);
const DioEntity *dio_trigger_get_left (const DioScene *scene, DioInstance trigger, guint *length);

DIO_END_PUBLIC
