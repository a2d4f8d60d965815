/* Every change that a person can make. Each call is one undo step, unless it lies between
 * dio_document_begin () and dio_document_end (). One that fails changes nothing and says why. One
 * that succeeds may leave notes: see dio_document_take_notes ().
 *
 * After any of them, every link and override reaches the instance that it reached before. Returned
 * objects are borrowed; returned places belong to the caller. */
#pragma once

#include "../structure/links.h"
#include "../structure/overrides.h"

DIO_BEGIN_PUBLIC

/* Properties. */

typedef enum {
  /* An override where the template has several instances or the property is already overridden,
   * and otherwise a change of the template. */
  DIO_SCOPE_AUTO,
  DIO_SCOPE_TEMPLATE,
  DIO_SCOPE_INSTANCE,
} DioScope;

/* What a property edit applies to. Without a place it is the object itself, whatever the scope. */
typedef struct {
  DioObject *object;
  const DioPlace *place; /* For a component: the instance of its entity. */
  DioScope scope;
  gpointer reserved[2];
} DioSubject;

/* Whether an edit of `property` would be an override. */
gboolean dio_subject_overrides (const DioSubject *subject, const char *property);

/* A value that is already there makes no edit, except as a new override with DIO_SCOPE_INSTANCE.
 * Of a struct, vector or color, a template changes only the members that differ. */
gboolean dio_edit_set (const DioSubject *subject, const char *property, const DioValue *value,
                       GError **error);
/* Writes the ID or the path that reaches `target`, at `target_place` for a component or an entity.
 * NULL clears the link. Places may be NULL where there is only one instance to mean. `property` may
 * name the item just past the end of an array of links, or the array itself, which appends. */
gboolean dio_edit_link (const DioSubject *subject, const char *property, DioObject *target,
                        const DioPlace *target_place, GError **error);
/* Puts a new object in an embedded property, or empties it if `type_name` is NULL. */
gboolean dio_edit_embed (const DioSubject *subject, const char *property, const char *type_name,
                         GError **error);
/* Adds an item with its defaults; an undescribed array gets one shaped like its last. `type_name`
 * is for arrays of embedded objects, and otherwise NULL. */
gboolean dio_edit_insert_item (const DioSubject *subject, const char *array, guint position,
                               const char *type_name, GError **error);
/* Takes one item out of an array. */
gboolean dio_edit_remove_item (const DioSubject *subject, const char *array, guint position,
                               GError **error);
/* `to` is the item's position afterwards. */
gboolean dio_edit_move_item (const DioSubject *subject, const char *array, guint from, guint to,
                             GError **error);
/* Sets the transform of an instance, adding one if it has none, so that it stands at `world`.
 * Only numbers that change are written. A note says when shear or zero scale makes it inexact. */
gboolean dio_edit_set_world (const DioPlace *place, DioScope scope, const float world[16],
                             GError **error);

/* Overrides. */

/* Drops the outermost overrides at or inside `property`. "" is the whole component, and a NULL
 * `component` all components of the instance. One that an enclosing template gives to several
 * instances is refused: remove it there, with dio_edit_remove_override (). */
gboolean dio_edit_revert (const DioPlace *place, DioObject *component, const char *property,
                          GError **error);
/* Moves the instance's overridden values at or inside `property` into the component itself (`into`
 * is NULL), or into the overrides of `into`: the template of an entity above the instance. */
gboolean dio_edit_apply (const DioPlace *place, DioObject *component, const char *property,
                         DioObject *into, GError **error);
/* Both take a DioOverride's `value_object`, also an orphan's. */
gboolean dio_edit_remove_override (DioObject *value_object, GError **error);
gboolean dio_edit_retarget_override (DioObject *value_object, const DioPlace *place,
                                     DioObject *component, GError **error);

/* Resources. A NULL ID is chosen by the editor; a NULL group is the top level. */

/* Whether `id` is free and breaks no path for an object of this role. */
gboolean dio_document_check_id (const DioDocument *document, const char *id, DioRole role,
                                GError **error);
/* With its defaults. An unknown type that the document uses starts as a copy of its first object.
 * A component gets the siblings that it requires. Borrowed. */
DioObject *dio_edit_create (DioDocument *document, const char *type_name, const char *id,
                            DioObject *group, GError **error);
DioObject *dio_edit_add_component (DioObject *entity, const char *type_name, const char *id,
                                   GError **error);
/* `position` is the component's afterwards. */
gboolean dio_edit_reorder_component (DioObject *component, guint position, GError **error);
/* To the end of another entity. Links to it and overrides of it follow where that entity has one
 * instance, or as many as the old one around the same ancestor. The result is borrowed. */
DioObject *dio_edit_move_component (DioObject *component, DioObject *entity, GError **error);
/* Gives it another ID, and rewrites every reference to it. */
gboolean dio_edit_rename (DioObject *object, const char *id, GError **error);
/* Beside the original, with fresh IDs for all that is embedded in it. An entity's copy lists the
 * same children. The copy is borrowed. */
DioObject *dio_edit_duplicate (DioObject *object, const char *id, GError **error);
/* Also takes an entity out of every Children and scene. Links to it point at `replacement` if that
 * is given, and otherwise break, each with a note. Overrides of it become orphans. */
gboolean dio_edit_delete (DioObject *object, const DioTarget *replacement, GError **error);
/* Puts a resource in a group, or with NULL at the top level. */
gboolean dio_edit_move_to_group (DioObject *object, DioObject *group, GError **error);
/* A new group, where the first of the objects was, that holds them all. Borrowed. */
DioObject *dio_edit_group (const GPtrArray *objects, const char *id, GError **error);

/* Saves under another name, and rewrites file paths so that they reach the same files from the new
 * folder. That is no undo step: the paths are right in every state of the history. */
gboolean dio_edit_save_as (DioDocument *document, const char *path, GError **error);

/* The hierarchy. These change templates, and so every instance of the parent. */

/* `parent` is an entity or a scene. */
gboolean dio_edit_add_child (DioObject *parent, DioObject *entity, guint position, GError **error);
/* Takes instances out of their parents; their templates stay. `places` holds DioPlaces. Links to
 * them point at `replacement` if that is given. */
gboolean dio_edit_remove (const GPtrArray *places, const DioTarget *replacement, GError **error);
/* Reparents or reorders, and keeps the world pose. `position` counts the parent's children as they
 * are before the move. Returns the new places, in an array that owns them. */
GPtrArray *dio_edit_move (const GPtrArray *places, const DioPlace *parent, guint position,
                          GError **error);
/* Another instance after each, with the same overrides. Returns their places likewise. The caller
 * owns the array. */
GPtrArray *dio_edit_repeat (const GPtrArray *places, GError **error);
/* Gives one instance its own template, and each shared ancestor too. Returns that template. It is
 * borrowed. */
DioObject *dio_edit_make_unique (const DioPlace *place, const char *id, GError **error);
/* Wraps instances in a new entity, which takes their overrides along. Returns its place. The caller
 * owns it. */
DioPlace *dio_edit_make_template (const GPtrArray *places, const char *id, GError **error);

/* The clipboard. Its text is a NAP file with everything that the copied part needs. */

/* Of DioPlaces, and of resources or components. The caller frees the text. */
char *dio_copy_instances (const GPtrArray *places);
char *dio_copy_objects (const GPtrArray *objects);
/* Pastes copies with fresh IDs: instances below `parent`, components into its template (it may be
 * a template itself), resources into `group`. Resources that the copies point to are added only if
 * the document lacks them. Returns the copies, in an array that owns its DioTargets. */
GPtrArray *dio_edit_paste (DioDocument *document, const char *text, const DioPlace *parent,
                           DioObject *group, GError **error);

DIO_END_PUBLIC
