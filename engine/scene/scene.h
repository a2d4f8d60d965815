/* A scene holds instances as they run. It follows its document and never alters it.
 *
 * Matrices are float[16], column-major; quaternions are x, y, z, w. Functions that take a handle
 * accept a dead one, and then do nothing or return nothing. */
#pragma once

#include "../document/problem.h"
#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* Instantiates whatever can be, and keeps the rest as problems. `scene` is a scene object, or NULL
 * for whichever is the document's first; without one there are only resources. An entity
 * gives a scene whose root has that one child. The caller owns the scene. */
DioScene *dio_scene_new (DioDocument *document, DioObject *scene);
/* As the runtime loads: any error cancels. `scene_id` may be NULL. `problems`, if given, gets all
 * errors and warnings whatever the outcome; the caller owns that array. The caller owns the scene
 * too. */
DioScene *dio_scene_load (DioDocument *document, const char *scene_id, GPtrArray **problems,
                          GError **error);
/* Destroys and finishes every instance. Not from inside a hook. */
void dio_scene_free (DioScene *scene);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioScene, dio_scene_free)

/* The scene object with this ID, borrowed. The error is a whole report that lists the scenes. */
DioObject *dio_document_find_scene (DioDocument *document, const char *id, GError **error);

/* Borrowed. */
DioDocument *dio_scene_get_document (const DioScene *scene);
/* The scene object that is instantiated, or NULL. Borrowed. */
DioObject *dio_scene_get_object (const DioScene *scene);
/* The document's problems and the scene's, in file order. The array owns its DioProblems. */
GPtrArray *dio_scene_list_problems (DioScene *scene);

/* Begins play. There is no way back: make a new scene. */
void dio_scene_start (DioScene *scene);
/* One frame: input, early update, update, late update, destroy, start, world transforms. Starts
 * the scene if need be. */
void dio_scene_step (DioScene *scene, double seconds);
/* Whether it has been started. */
gboolean dio_scene_is_playing (const DioScene *scene);
/* Seconds of play, including the frame that is running. */
double dio_scene_get_time (const DioScene *scene);

/* These grow whenever an instance or the hierarchy changed, and whenever an entity moved. */
guint64 dio_scene_get_content_serial (const DioScene *scene);
guint64 dio_scene_get_motion_serial (const DioScene *scene);

/* What following one change of the document did, or a frame that changed the hierarchy. Only the
 * engine makes these, so members may be added at the end. */
typedef struct {
  gboolean reset;           /* Everything was made anew, and all handles are dead. */
  const DioEntity *parents; /* Living entities whose list of children changed. */
  guint n_parents;
  DioSameEnds root; /* Of the root's children, if it is among the parents. */
} DioSceneChange;

typedef void (*DioSceneFunc) (DioScene *scene, const DioSceneChange *change, gpointer user_data);
/* Listeners hear each time that the scene has changed. `user_data` stays the caller's. */
void dio_scene_add_listener (DioScene *scene, DioSceneFunc func, gpointer user_data);
void dio_scene_remove_listener (DioScene *scene, DioSceneFunc func, gpointer user_data);

/* Entities. The root is hidden, always there, and the parent of the scene's entries. */
DioEntity dio_scene_get_root (const DioScene *scene);
/* How many are alive. */
guint dio_scene_get_n_entities (const DioScene *scene);
/* The instance at a place, or { 0 }. */
DioEntity dio_scene_find_entity (const DioScene *scene, const DioPlace *place);
/* By "/Bicycle/Frame/Wheel:1", and by that with a component's ID. */
DioEntity dio_scene_find_path (const DioScene *scene, const char *path, GError **error);
DioInstance dio_scene_find_component (const DioScene *scene, const char *path, GError **error);
/* The instance of a resource, or { 0 }. */
DioInstance dio_scene_find_resource (const DioScene *scene, const DioObject *object);
/* The DioEntity of every instance of a template, in no order. The caller frees the array. */
GArray *dio_scene_list_entities (const DioScene *scene, const DioObject *entity);
/* The initialized, active instances of exactly this type, in no order. */
DioSpan dio_scene_get_span (const DioScene *scene, const DioType *type);
/* The types that have or had instances in it, each after those that it must follow: the way to all
 * spans of a base's kind. Borrowed from the scene. */
const DioType *const *dio_scene_list_types (const DioScene *scene, guint *length);

/* Whether the handle still matches. */
gboolean dio_entity_is_alive (const DioScene *scene, DioEntity entity);
/* Its template, borrowed. */
DioObject *dio_entity_get_object (const DioScene *scene, DioEntity entity);
/* { 0 } for the root. */
DioEntity dio_entity_get_parent (const DioScene *scene, DioEntity entity);
/* Authored children come first, then spawned ones. While editing, a child is { 0 } where the
 * template's is NULL. */
guint dio_entity_get_n_children (const DioScene *scene, DioEntity entity);
DioEntity dio_entity_get_child (const DioScene *scene, DioEntity entity, guint position);
/* Its position among its parent's children. */
guint dio_entity_get_index (const DioScene *scene, DioEntity entity);
/* Its components, in order. */
guint dio_entity_get_n_components (const DioScene *scene, DioEntity entity);
DioInstance dio_entity_get_component (const DioScene *scene, DioEntity entity, guint index);
/* Its first component of that type or one derived from it. */
DioInstance dio_entity_find_component (const DioScene *scene, DioEntity entity,
                                       const char *type_name);
/* The caller owns these three. The place is where it was authored: NULL for a spawned or reparented
 * entity and those below it. A step is the ID, with ":n" where it repeats among living siblings. */
DioPlace *dio_entity_get_place (const DioScene *scene, DioEntity entity);
char *dio_entity_get_path (const DioScene *scene, DioEntity entity);
char *dio_entity_get_step (const DioScene *scene, DioEntity entity);
/* Whether any of its own components is overridden, or has a link that does not resolve. */
gboolean dio_entity_is_overridden (const DioScene *scene, DioEntity entity);
gboolean dio_entity_has_broken_link (const DioScene *scene, DioEntity entity);

/* Components and resources. This says whether the handle still matches. */
gboolean dio_instance_is_alive (const DioScene *scene, DioInstance instance);
/* The object that it is an instance of, borrowed. */
DioObject *dio_instance_get_object (const DioScene *scene, DioInstance instance);
/* NULL for an unknown type. Borrowed for ever. */
const DioType *dio_instance_get_type (const DioScene *scene, DioInstance instance);
/* { 0 } for a resource. */
DioEntity dio_instance_get_entity (const DioScene *scene, DioInstance instance);
/* With overrides applied. NULL for an unknown type. Borrowed until the scene next changes. */
const void *dio_instance_get_properties (const DioScene *scene, DioInstance instance);
/* Borrowed until the scene next changes. NULL for an unknown type, a type without state, or an
 * instance that is not initialized: whoever links to one uses a stand-in. */
void *dio_instance_get_state (const DioScene *scene, DioInstance instance);

/* What a link reached. `link` is the very pointer in the properties of `self`, or in those of an
 * object embedded in them. { 0 } for an empty or a broken link. */
DioInstance dio_instance_follow (const DioScene *scene, DioInstance self, const char *link);
DioEntity dio_instance_follow_entity (const DioScene *scene, DioInstance self, const char *link);

/* A link as it resolved. The strings are borrowed until the scene next changes. */
typedef struct {
  DioInstance owner;
  const char *property;
  DioKind kind;
  const char *text;
  DioInstance instance; /* The component or resource reached. */
  DioEntity entity;     /* The entity reached, or that of the component. */
  gpointer reserved[2];
} DioLink;

/* Arrays of DioLink, which the caller frees: all links of an instance that are not empty, and the
 * links that reach an entity or one of its components. */
GArray *dio_instance_list_links (const DioScene *scene, DioInstance instance);
GArray *dio_entity_list_incoming (const DioScene *scene, DioEntity entity);

/* For `init`: a warning that lasts until the instance is finished. */
void dio_instance_warn (DioScene *scene, DioInstance self, const char *property, const char *format,
                        ...) G_GNUC_PRINTF (4, 5);
/* For `init`: the regular file that a file property names, relative to the document. If there is
 * none it warns and returns NULL. The caller frees the path. */
char *dio_instance_find_file (DioScene *scene, DioInstance self, const char *property,
                              const char *written);
/* Initializes an instance again, and what depends on it: for an asset that has arrived or changed.
 * Inside a hook, that waits for the end of the frame. */
void dio_instance_reload (DioScene *scene, DioInstance instance);

DIO_END_PUBLIC
