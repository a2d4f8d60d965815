/* Searching a scene. A type name also matches the types that derive from it. Disabled entities and
 * components are found too. The caller frees every array. */
#pragma once

#include "../scene/scene.h"

DIO_BEGIN_PUBLIC

/* The first entity with this name in the order of the tree, and the DioEntity of them all. */
DioEntity dio_scene_find_named (const DioScene *scene, const char *name);
GArray *dio_scene_list_named (const DioScene *scene, const char *name);

/* Negative if `a` comes before `b` in the order of the tree, where a parent precedes its children.
 * The dead come first. */
int dio_entity_compare (const DioScene *scene, DioEntity a, DioEntity b);

/* The DioInstances on one entity; and on it and all below it, in the order of the tree. The
 * scene's root gives those of the whole scene. */
GArray *dio_entity_list_components (const DioScene *scene, DioEntity entity, const char *type_name);
GArray *dio_entity_list_components_below (const DioScene *scene, DioEntity entity,
                                          const char *type_name);
/* The first of the latter. */
DioInstance dio_entity_find_component_below (const DioScene *scene, DioEntity entity,
                                             const char *type_name);

/* Replaces the contents of `entities` by each active DioEntity whose origin stood within `radius`
 * of a point in the world at the end of the last frame, nearest first. With `type_name`, only
 * those that have an active component of that type. Not for a parallel `update`. */
void dio_scene_find_in_range (DioScene *scene, const float center[3], float radius,
                              const char *type_name, GArray *entities);

/* For whatever keeps its own picture of a scene. These replace the contents of `slots` by the
 * guint32 slot of each entity that moved, came or went since dio_scene_get_motion_serial () gave
 * `since`; and of each instance that was initialized, finished, set, touched, enabled or disabled
 * since dio_scene_get_content_serial () did. The cost follows the number found. */
void dio_scene_list_moved (const DioScene *scene, guint64 since, GArray *slots);
void dio_scene_list_changed (const DioScene *scene, guint64 since, GArray *slots);
/* What lives in a slot now, or { 0 }. */
DioEntity dio_scene_get_entity_at (const DioScene *scene, guint32 slot);
DioInstance dio_scene_get_instance_at (const DioScene *scene, guint32 slot);
/* A span of that one instance, which is empty unless it is initialized and active. */
DioSpan dio_instance_get_span (const DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
