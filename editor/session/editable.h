/* How panels read and change values, and make undo steps of the changes. A session sends all this
 * to its document, or if its scene plays, to the values that are driven there. */
#pragma once

#include "edits/operation-internal.h"
#include "scene/transform-internal.h"
#include "session/session.h"

/* An object as a panel shows it. It borrows everything. */
typedef struct {
  DioSession *session;
  DioSubject subject; /* Without a place for a resource, a template, and what was spawned. */
  DioEntity entity;   /* Of a component's instance; otherwise { 0 }. */
  DioValue *draft;    /* Unless NULL, it is read and set in place of the subject. */
} DioEditable;

/* The caller owns both. The value is NULL if there is none; "" is all of the object. */
DioField *dio_editable_read_fields (const DioEditable *editable);
DioValue *dio_editable_read (const DioEditable *editable, const char *property);
/* Whether a change of the property would reach this instance alone, and not its template. */
gboolean dio_editable_is_own (const DioEditable *editable, const char *property);
/* Each is an undo step, unless it lies in one. A failure changes nothing. */
gboolean dio_editable_apply (const DioEditable *editable, const char *property,
                             const DioOperation *operation, GError **error);
gboolean dio_editable_set (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error);
/* For a value that the person has typed or picked, where white means white. */
gboolean dio_editable_set_picked (const DioEditable *editable, const char *property,
                                  const DioValue *value, GError **error);

/* The same for the transform of an instance, whose template is the subject's object. Without one it
 * reads as the defaults. Only the numbers that differ are set, and a document adds the transform if
 * it needs one. */
DioTransformNumbers dio_editable_read_transform (const DioEditable *instance);
gboolean dio_editable_set_transform (const DioEditable *instance, const DioTransformNumbers *before,
                                     const DioTransformNumbers *after, GError **error);

/* One undo step for the changes in between. Without `keep` they are taken back. */
void dio_session_begin_step (DioSession *self, const char *label);
void dio_session_end_step (DioSession *self, gboolean keep);
/* For a drag: each step between these two replaces the one before. */
void dio_session_begin_gesture (DioSession *self);
void dio_session_end_gesture (DioSession *self, gboolean keep);
gboolean dio_session_is_in_gesture (DioSession *self);

/* The label of the step that Undo (`back`) or Redo would take, borrowed, or NULL. */
const char *dio_session_peek_history (DioSession *self, gboolean back);
/* Reports what stops it. */
void dio_session_step_history (DioSession *self, gboolean back);
