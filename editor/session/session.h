/* What the panels of one window share: the document, its scene, the selection and the eyedropper.
 * Panels know the session and never each other.
 *
 * Signals:
 *   scene-changed (const DioSceneChange *)  the edited scene followed an edit, or was replaced
 *   changed (const DioChange *)             the document changed; the scene has followed already
 *   history-changed ()                      a step was made, undone or redone
 *   selection-changed ()
 *   reveal (const char *property, DioObject *object)  show this row of the selection
 *   problems-changed ()                     shortly after the last of a run of edits
 *   picking-changed ()                      the eyedropper began or ended
 *   learning-changed ()                     Learn began, heard something or ended
 *   playing-changed ()                      a live session came or went
 *   leaving-scene ()                        the scene is about to be replaced or freed
 *   visibility-changed ()                   something was hidden, isolated or locked
 *   playhead-changed ()                     see playhead.h
 *   posed ()                                a preview has changed how the edited scene looks
 *   file-changed ()                         the document was saved, or its file changed on disk
 *   import (DioImportOrder *)               files are to be read; see commands/importing.h
 *   files-dropped (GSList *files)           assets were dropped where no panel takes them
 *   closed ()                               its window has let go of it
 *   message (const char *text)              for a toast; plain text
 *   offer (const char *text, DioOffer *)    the same, with a button that acts on the selection */
#pragma once

#include "types/idioms-internal.h"

#include <adwaita.h>
#include <diorama.h>

/* Something that can be selected, dragged or picked: a resource, template or component, and the
 * instance through which it was reached, if any. It is also the GType of drags inside the editor.
 */
#define DIO_TYPE_ITEM (dio_item_get_type ())
G_DECLARE_FINAL_TYPE (DioItem, dio_item, DIO, ITEM, GObject)

#define DIO_TYPE_SESSION (dio_session_get_type ())
G_DECLARE_FINAL_TYPE (DioSession, dio_session, DIO, SESSION, GObject)

DioItem *dio_item_new (DioSession *session, DioObject *object, DioEntity entity);
/* NULL once the session is gone. Compare it before using an item dragged from another window. */
DioSession *dio_item_get_session (DioItem *self);
DioObject *dio_item_get_object (DioItem *self);
/* In the edited scene; { 0 } for something taken from the resource panel. */
DioEntity dio_item_get_entity (DioItem *self);
/* The caller owns it. NULL without an entity. */
DioPlace *dio_item_get_place (DioItem *self);

/* A session has one document for life; opening another makes a new session and new panels. */
DioSession *dio_session_new (DioDocument *document, DioObject *scene);
/* Takes a scene that was made for `chosen`, and its problems, which may be NULL. */
DioSession *dio_session_new_take (DioScene *scene, DioObject *chosen, GPtrArray *problems);
DioDocument *dio_session_get_document (DioSession *self);
/* The edited scene, which never plays. Do not keep it: showing another scene replaces it. */
DioScene *dio_session_get_scene (DioSession *self);
void dio_session_show_scene (DioSession *self, DioObject *scene);

/* Of DioItem; the last is the primary one. Dead items drop out by themselves. Borrowed. */
const GPtrArray *dio_session_get_selection (DioSession *self);
void dio_session_set_selection (DioSession *self, const GPtrArray *items);
/* NULL selects nothing. */
void dio_session_select (DioSession *self, DioObject *object, DioEntity entity);
/* Both of DioPlace; the second array is the caller's and owns its places. */
void dio_session_select_places (DioSession *self, const GPtrArray *places);
GPtrArray *dio_session_list_selected_places (DioSession *self);
gboolean dio_session_is_selected (DioSession *self, DioObject *object, DioEntity entity);
/* Selects, and has the inspector go to a property. `place` may be NULL, or lie in a template. */
void dio_session_reveal (DioSession *self, DioObject *object, const DioPlace *place,
                         const char *property);

/* What edits of selected instances go to; the inspector's switch. AUTO with each new selection. */
DioScope dio_session_get_scope (DioSession *self);
void dio_session_set_scope (DioSession *self, DioScope scope);

/* Call after every edit: shows the error, or else the edit's notes. Returns whether it is NULL. */
gboolean dio_session_report (DioSession *self, const GError *error);
/* The library whose object the last edit that was refused would have changed, or NULL. */
const char *dio_session_get_refused_library (DioSession *self);
void dio_session_say (DioSession *self, const char *text);

/* Of DioProblem. Borrowed until "problems-changed". */
const GPtrArray *dio_session_get_problems (DioSession *self);
/* For problems that came or went without an edit, as when an asset arrives. */
void dio_session_recheck (DioSession *self);

/* The eyedropper. While it is on, panels dim what does not fit and offer clicks here instead of
 * selecting. An entity fits a component link if one of its components does. `func` gets the item
 * (for a component link, the component), or NULL if it was cancelled. */
typedef void (*DioPickFunc) (DioItem *item, gpointer user_data);
void dio_session_begin_picking (DioSession *self, DioKind kind, const char *target_type,
                                DioPickFunc func, gpointer user_data);
void dio_session_cancel_picking (DioSession *self);
gboolean dio_session_is_picking (DioSession *self);
gboolean dio_session_is_picking_template (DioSession *self);
gboolean dio_session_pick_fits (DioSession *self, DioObject *object, DioEntity entity);
/* Ends the eyedropper if it fits. */
gboolean dio_session_offer_pick (DioSession *self, DioObject *object, DioEntity entity);
/* What a link of this kind would take from `object`: itself, one of its components, or for a
 * resource link a resource that one of its components points to. NULL if nothing fits. */
DioObject *dio_session_find_fit (DioSession *self, DioKind kind, const char *target_type,
                                 DioObject *object, DioEntity entity);

/* Learn, which listens until a number arrives and then binds the property of each subject to its
 * signal. An edit or Play cancels it. */
void dio_session_begin_learning (DioSession *self, const DioSubject *subjects, guint n_subjects,
                                 const char *property);
void dio_session_cancel_learning (DioSession *self);
/* The label of the property, or NULL unless it is learning. */
const char *dio_session_get_learning (DioSession *self);
/* The scene whose ports are open: that of Learn or of Play. NULL otherwise. */
DioScene *dio_session_get_listening_scene (DioSession *self);

/* While a scene plays, it has a session of its own: the live one. play/play.h starts and stops it.
 * Its "scene-changed" comes a few times a second while frames run. */

/* Takes `scene` and its `problems`. */
DioSession *dio_session_new_live (DioScene *scene, GPtrArray *problems);
/* Of the edited session. NULL ends the live one and frees its scene, once all have heard. */
void dio_session_set_live (DioSession *self, DioSession *live);
/* Both borrowed, and NULL unless it plays. */
DioSession *dio_session_get_live (DioSession *self);
DioScene *dio_session_get_playing_scene (DioSession *self);
/* The live session if there is one, or else `self`. */
DioSession *dio_session_get_shown (DioSession *self);
/* Call it after each frame of a live session. */
void dio_session_follow_frame (DioSession *live);
/* Has a live session's panels show its scene at once. An edited session's always do. */
void dio_session_refresh (DioSession *self);
/* Has the document follow its libraries and models again, and that of Play too. */
void dio_session_reload_libraries (DioSession *self);
/* The DioTweaks that could be kept of a live session. The caller owns the array. */
GPtrArray *dio_session_list_tweaks (DioSession *live);

/* What a session allows besides changing values, for which see editable.h. */
typedef enum {
  DIO_CAN_AUTHOR,  /* Edit its document: IDs, the hierarchy, overrides, resources and files. */
  DIO_CAN_CONTROL, /* Enable, disable and kill instances, which therefore differ from templates. */
} DioAbility;

gboolean dio_session_can (DioSession *self, DioAbility ability);
/* With DIO_CAN_CONTROL. `object` is the template of `entity`, or one of its components. */
gboolean dio_session_is_enabled (DioSession *self, const DioObject *object, DioEntity entity);
void dio_session_set_enabled (DioSession *self, const DioObject *object, DioEntity entity,
                              gboolean enabled);
void dio_session_kill (DioSession *self, const DioObject *object, DioEntity entity);

/* For the editor alone, and never saved. Both reach the entity's whole subtree. */
typedef enum {
  DIO_MARK_HIDDEN = 1 << 0,
  DIO_MARK_LOCKED = 1 << 1,
} DioMark;

void dio_session_set_mark (DioSession *self, DioEntity entity, DioMark mark, gboolean on);
/* Its own marks; and those that are in effect, through its ancestors or an isolation. */
DioMark dio_session_get_marks (DioSession *self, DioEntity entity);
DioMark dio_session_get_effective_marks (DioSession *self, DioEntity entity);
gboolean dio_session_has_marks (DioSession *self);
/* Hides all but the selection, or ends that. */
void dio_session_set_isolating (DioSession *self, gboolean isolating);
gboolean dio_session_is_isolating (DioSession *self);
