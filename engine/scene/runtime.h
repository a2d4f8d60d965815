/* Changing a scene while it runs. None of this reaches the document.
 *
 * Every function here is safe inside any hook. There, its effect waits for the end of the frame
 * (or of the load or edit), where requests are carried out in order, and kills and removals last.
 * Outside hooks it is immediate. A scene whose authored entities or components were killed, moved
 * or added to is made anew by the next edit of its document. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* One value that a new entity or component gets in place of its template's. */
typedef struct {
  const char *component; /* From the spawned entity: "Wheel:1/Tire". Unused for a new component. */
  const char *property;
  const DioValue *value;
  gpointer reserved[2];
} DioSetting;

typedef struct {
  DioEntity parent;      /* { 0 }: the root. */
  const char *name;      /* NULL: the template's ID. */
  const float *position; /* These two replace the template's, relative to the parent. */
  const float *rotation;
  const float *scale; /* Multiplies the template's. */
  const DioSetting *settings;
  guint n_settings;
  /* If set, the entity is killed when this instance is finished. This is how `init` generates
   * entities that also show while editing. */
  DioInstance maker;
  gint64 number; /* The maker's own; see dio_entity_get_number (). */
  gpointer reserved[4];
} DioSpawn;

/* Instantiates `entity`, an entity template of the scene's document, after its parent's other
 * children. `spawn` may be NULL, and is copied. The handle works at once: the new entities can be
 * posed, named, set and killed, though their components are initialized and started later.
 *
 * Returns { 0 } with an error past the instance or depth limit, for a wrong setting, and for a
 * template that `init` would generate inside itself. In `finish` and in a parallel `update` even
 * the making has to wait: it returns { 0 } without an error, and a failure is logged. */
DioEntity dio_scene_spawn (DioScene *scene, DioObject *entity, const DioSpawn *spawn,
                           GError **error);
/* Whether `count` more instances of the template stay within the instance limit. */
gboolean dio_scene_check_room (const DioScene *scene, const DioObject *entity, guint64 count,
                               GError **error);
/* The template that a DIO_KIND_RESOURCE link with the target "nap::Entity" names. Borrowed; NULL
 * for an empty or a broken link. */
DioObject *dio_instance_follow_template (const DioScene *scene, DioInstance self, const char *link);

/* Takes its subtree along. Afterwards its handles are dead, and links to it read as empty. */
void dio_entity_kill (DioScene *scene, DioEntity entity);
/* Whether it, or an entity above it, has been killed and is still waiting to go. */
gboolean dio_entity_is_dying (const DioScene *scene, DioEntity entity);
/* Whether it, or an entity above it, was spawned. */
gboolean dio_entity_is_spawned (const DioScene *scene, DioEntity entity);
/* What its DioSpawn said; { 0 } and 0 for any other entity. */
DioInstance dio_entity_get_maker (const DioScene *scene, DioEntity entity);
gint64 dio_entity_get_number (const DioScene *scene, DioEntity entity);

/* Makes it the last child of `parent`, which is { 0 } for the root, and keeps its pose in that
 * space. Links keep their targets. A move into its own subtree or past the depth limit is logged
 * and ignored. */
void dio_entity_reparent (DioScene *scene, DioEntity entity, DioEntity parent, DioSpace keep);

/* Adds a component with its defaults and `settings`, after the required siblings that the entity
 * lacks. Handles and errors are as for dio_scene_spawn (). */
DioInstance dio_entity_add_component (DioScene *scene, DioEntity entity, const char *type_name,
                                      const DioSetting *settings, guint n_settings, GError **error);
/* Also removes the siblings that cannot do without it. */
void dio_instance_remove (DioScene *scene, DioInstance component);

/* A component is active if it, its entity and all entities above are enabled. One that is not
 * keeps its state but is in no span, so it is neither updated nor drawn. */
void dio_entity_set_enabled (DioScene *scene, DioEntity entity, gboolean enabled);
void dio_instance_set_enabled (DioScene *scene, DioInstance instance, gboolean enabled);
gboolean dio_entity_is_enabled (const DioScene *scene, DioEntity entity);
gboolean dio_instance_is_enabled (const DioScene *scene, DioInstance instance);
gboolean dio_entity_is_active (const DioScene *scene, DioEntity entity);
gboolean dio_instance_is_active (const DioScene *scene, DioInstance instance);

/* A name need not be unique, and starts as the ID. It is borrowed until it is next set; setting is
 * immediate, and NULL restores the ID. Paths always use IDs. */
const char *dio_entity_get_name (const DioScene *scene, DioEntity entity);
void dio_entity_set_name (DioScene *scene, DioEntity entity, const char *name);
const char *dio_instance_get_name (const DioScene *scene, DioInstance instance);
void dio_instance_set_name (DioScene *scene, DioInstance instance, const char *name);

/* dio_instance_resolve () and dio_property_drive () in one call, which works in any hook. */
gboolean dio_instance_set (DioScene *scene, DioInstance instance, const char *property,
                           const DioValue *value, GError **error);
/* Its Type, mID and properties as they are now: with defaults, overrides and driven values. The
 * caller owns the value; NULL for a dead handle. */
DioValue *dio_instance_read (const DioScene *scene, DioInstance instance);
/* Says that what the instance draws has changed, so that draw lists ask it again. For a resource,
 * they also ask whatever links to it. */
void dio_instance_touch (DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
