/* A document holds resources as authored, and keeps the file's text to the byte. */
#pragma once

#include "../types/type.h"

DIO_BEGIN_PUBLIC

typedef struct DioDocument DioDocument;

/* Anything in the file that has a Type, at the top level or embedded, or a scene entry. It stays
 * the same object through edits and renames. Hold a reference to keep one across an edit. */
typedef struct DioObject DioObject;

/* A document with one empty scene. The caller owns it. */
DioDocument *dio_document_new (void);
/* Reads a data file, or the one that a project file points to. Fails only if it does not parse;
 * the message is then a whole "FILE:LINE:COLUMN: error: …" line. The caller owns the document. */
DioDocument *dio_document_open (const char *path, GError **error);
/* The same for text in memory. `path` names it and anchors its assets, and may be NULL. The caller
 * owns the document. */
DioDocument *dio_document_read (GBytes *text, const char *path, GError **error);
/* Take and drop a reference. Each scene holds one on its document. */
DioDocument *dio_document_ref (DioDocument *document);
void dio_document_unref (DioDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioDocument, dio_document_unref)

/* Replaces the file atomically. With a `path`, that becomes the document's file. After a failure
 * the old file is whole and the document is still modified. */
gboolean dio_document_save (DioDocument *document, const char *path, GError **error);
/* What its file held when it was last read or saved, borrowed; NULL for text from memory. Saving to
 * that file fails with DIO_ERROR_CHANGED if it holds anything else by then. To overwrite such a
 * change, set these to the file's bytes, or to NULL. */
GBytes *dio_document_get_file_bytes (const DioDocument *document);
void dio_document_set_file_bytes (DioDocument *document, GBytes *bytes);
/* What saving would write. The caller owns it. */
GBytes *dio_document_to_bytes (const DioDocument *document);
/* The data file; NULL until it is first saved. Borrowed until the next save. */
const char *dio_document_get_path (const DioDocument *document);
/* The absolute path that a file property names. Backslashes count as slashes. The caller frees it.
 */
char *dio_document_resolve_file (const DioDocument *document, const char *written);
/* The way from a folder to a file; both are absolute and canonical. The caller frees it. */
char *dio_path_make_relative (const char *file, const char *folder);
/* Whether it differs from what was last read or saved. */
gboolean dio_document_is_modified (const DioDocument *document);
/* Call after a module has loaded: objects whose types were unknown get them. It is not an edit. */
void dio_document_update_types (DioDocument *document);
/* As dio_type_find () and dio_types_list (), with the types of the document's project too. The list
 * is borrowed until the document's types change, which its listeners hear as `everything`. */
const DioType *dio_document_find_type (const DioDocument *document, const char *name);
const DioType *const *dio_document_list_types (const DioDocument *document, guint *length);

/* Objects are borrowed. Of two with the same ID, this finds the first. */
DioObject *dio_document_find (const DioDocument *document, const char *id);
/* The top level, in file order. The objects are borrowed. */
guint dio_document_get_n_objects (const DioDocument *document);
DioObject *dio_document_get_object (const DioDocument *document, guint index);
/* The caller frees these arrays, but not the objects. Both are in file order. */
GPtrArray *dio_document_list_scenes (const DioDocument *document);
GPtrArray *dio_document_list_objects (const DioDocument *document);

/* A free ID such as "Wheel2_k3f9x": `stem` without any tag, a number if that name is taken, and a
 * tag that keeps it apart from what others add in their branches. The caller frees it. */
char *dio_document_suggest_id (DioDocument *document, const char *stem);
/* Tags are random, and change with each save. This makes them follow from `seed` until the next
 * save, so that a script can give the same file every time. */
void dio_document_seed_ids (DioDocument *document, const char *seed);
/* Where the tag of a generated ID starts, or else the ID's end. Borrowed from `id`. */
const char *dio_id_find_tag (const char *id);

/* Take and drop a reference. */
DioObject *dio_object_ref (DioObject *object);
void dio_object_unref (DioObject *object);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioObject, dio_object_unref)
/* FALSE once it has left the document. Its ID, type and role can still be read. */
gboolean dio_object_is_alive (const DioObject *object);
/* "" where it has none. Both strings are borrowed until the object changes. */
const char *dio_object_get_id (const DioObject *object);
const char *dio_object_get_type_name (const DioObject *object);
/* NULL for an unknown type. Borrowed for ever. */
const DioType *dio_object_get_type (const DioObject *object);
/* Whether its type is the named one or derives from it. FALSE for an unknown type. */
gboolean dio_object_is_a (const DioObject *object, const char *type_name);
/* Decoded, without overrides; borrowed until the object next changes. NULL for an unknown type. */
const void *dio_object_get_properties (const DioObject *object);
/* An unknown type is a component inside an entity's Components, and a resource elsewhere. */
DioRole dio_object_get_role (const DioObject *object);
/* What it is embedded in: a component's entity, a member's group. NULL at the top level. Borrowed.
 */
DioObject *dio_object_get_owner (const DioObject *object);
/* What is embedded directly in it, in file order: a group's members and subgroups, a scene's
 * entries, an entity's components and the values of its overrides. They are borrowed. */
guint dio_object_get_n_embedded (const DioObject *object);
DioObject *dio_object_get_embedded (const DioObject *object, guint index);
/* As it stands in the file, without defaults. The caller owns it. */
DioValue *dio_object_read (const DioObject *object);

/* What one step, undo or redo did. The arrays hold objects and last for the call. An object that
 * changed inside an entity or a resource changes that one too; a group or a scene changes only when
 * its own members or its list do. Only the engine makes these, so members may be added at the end.
 */
typedef struct {
  const GPtrArray *added, *removed, *changed;
  gboolean outline_changed; /* Something was added, removed, renamed, reordered or regrouped. */
  gboolean everything; /* All objects may read differently: the folder or a link rule changed. */
} DioChange;

typedef void (*DioChangeFunc) (DioDocument *document, const DioChange *change, gpointer user_data);
/* Listeners run in the order in which they were added, and must not edit. */
void dio_document_add_listener (DioDocument *document, DioChangeFunc func, gpointer user_data);
void dio_document_remove_listener (DioDocument *document, DioChangeFunc func, gpointer user_data);

/* Makes one undo step of the edits in between. They nest, and the outermost label names the step.
 * Listeners hear at the outermost end. Without `keep`, everything since the matching begin is taken
 * back. Returns `keep`. A step that changed nothing is not recorded. */
void dio_document_begin (DioDocument *document, const char *label);
gboolean dio_document_end (DioDocument *document, gboolean keep);

/* One undo step for a drag, in which listeners hear of every edit. Rewind before each update, so
 * that the step holds only the last one, and nothing if the drag ends where it began. Rewinding
 * tells no listener by itself: follow it with a step, even an empty one. */
void dio_document_begin_gesture (DioDocument *document);
void dio_document_rewind_gesture (DioDocument *document);
void dio_document_end_gesture (DioDocument *document, gboolean keep);
gboolean dio_document_is_in_gesture (const DioDocument *document);

/* FALSE if there is no such step, or during a gesture. */
gboolean dio_document_undo (DioDocument *document);
gboolean dio_document_redo (DioDocument *document);
/* Steps before the position are done, and the rest can be redone. A label is borrowed until the
 * next edit. */
guint dio_document_get_n_steps (const DioDocument *document);
guint dio_document_get_history_position (const DioDocument *document);
const char *dio_document_get_step_label (const DioDocument *document, guint index);

DIO_END_PUBLIC
