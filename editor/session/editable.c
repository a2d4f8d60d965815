#include "session/editable.h"

#include "components/own-color-internal.h"
#include "edits/edits-internal.h"
#include "edits/placing-internal.h"
#include "session/playhead.h"
#include "session/reach.h"
#include "session/session-private.h"
#include "structure/field-internal.h"

#include <glib/gi18n.h>

DioField *dio_editable_read_fields (const DioEditable *editable) {
  const DioTweaks *tweaks = editable->session->tweaks;
  const DioSubject *subject = &editable->subject;
  DioObject *object = subject->object;
  DioValue *previewed = dio_playhead_read (editable);
  if (previewed != NULL)
    return dio_field_new_driven (object, subject->place, previewed);
  if (tweaks == NULL && subject->scope != DIO_SCOPE_TEMPLATE)
    return dio_field_new (object, subject->place);
  if (tweaks == NULL) {
    g_autoptr (DioPlace) variant =
        subject->place != NULL ? dio_find_inheritor (dio_place_get_object (subject->place), object)
                               : NULL;
    return dio_field_new (object, variant);
  }
  DioValue *value = dio_tweaks_read (tweaks, object, editable->entity);
  /* What has just died keeps its rows until the selection hears of it. */
  if (value == NULL)
    value = dio_object_is_alive (object) ? dio_object_read_effective (object, NULL)
                                         : dio_value_new_struct ();
  return dio_field_new_take (object, value);
}

DioValue *dio_editable_read (const DioEditable *editable, const char *property) {
  if (editable->draft != NULL)
    return dio_value_copy (dio_value_lookup (editable->draft, property));
  g_autoptr (DioField) root = dio_editable_read_fields (editable);
  const DioField *field = dio_field_find (root, property);
  return field != NULL && field->value != NULL ? dio_value_copy (field->value) : NULL;
}

gboolean dio_editable_is_own (const DioEditable *editable, const char *property) {
  return editable->session->tweaks != NULL ? DIO_HANDLE_IS_SET (editable->entity)
                                           : dio_subject_overrides (&editable->subject, property);
}

gboolean dio_editable_apply (const DioEditable *editable, const char *property,
                             const DioOperation *operation, GError **error) {
  DioSession *session = editable->session;
  if (editable->draft != NULL)
    return dio_value_put (editable->draft, property, dio_value_copy (operation->value));
  if (operation->kind == DIO_OPERATION_SET && dio_playhead_takes (editable, property))
    return dio_playhead_set (editable, property, operation->value, error);
  if (operation->kind == DIO_OPERATION_LINK && dio_playhead_takes (editable, property)) {
    g_autoptr (DioValue) id = dio_value_new_string (
        operation->target != NULL ? dio_object_get_id (operation->target) : "");
    return dio_playhead_set (editable, property, id, error);
  }
  if (session->tweaks == NULL)
    return dio_edit_operate (&editable->subject, property, operation, error);
  const gboolean done = dio_tweaks_apply (session->tweaks, &editable->subject, editable->entity,
                                          property, operation, error);
  if (!dio_tweaks_is_in_step (session->tweaks))
    dio_session_refresh (session);
  return done;
}

gboolean dio_editable_set (const DioEditable *editable, const char *property, const DioValue *value,
                           GError **error) {
  return dio_editable_apply (editable, property, &(DioOperation){ DIO_OPERATION_SET, value },
                             error);
}

gboolean dio_editable_set_picked (const DioEditable *editable, const char *property,
                                  const DioValue *value, GError **error) {
  g_autoptr (DioValue) old = dio_property_path_contains (DIO_OWN_COLOR, property)
                                 ? dio_editable_read (editable, DIO_OWN_COLOR)
                                 : NULL;
  g_autoptr (DioValue) meant =
      dio_own_color_mean_white (editable->subject.object, property, old, value);
  return dio_editable_set (editable, property, meant, error);
}

/* Its object is NULL if the entity has none. */
static DioEditable find_transform (const DioEditable *instance) {
  const DioScene *scene = instance->session->scene;
  const DioInstance found =
      dio_entity_find_component (scene, instance->entity, "nap::TransformComponent");
  return (DioEditable){ instance->session,
                        { dio_instance_get_object (scene, found) },
                        instance->entity };
}

/* The same, with the instance's place. Its object is NULL unless a moment of a timeline is shown.
 */
static DioEditable find_previewed_transform (const DioEditable *instance) {
  DioEditable transform = find_transform (instance);
  const gboolean is_shown = dio_session_get_playhead (instance->session)->is_shown;
  transform.subject = (DioSubject){ is_shown ? transform.subject.object : NULL,
                                    instance->subject.place, instance->subject.scope };
  return transform;
}

/* The numbers that are to get keys get them, and the rest are placed as ever. Recording keys all
 * three axes of what has changed. */
static gboolean place (const DioEditable *instance, const DioTransformNumbers *before,
                       const DioTransformNumbers *after, GError **error) {
  const DioSubject *subject = &instance->subject;
  const DioEditable transform = find_previewed_transform (instance);
  if (transform.subject.object == NULL)
    return dio_edit_place (subject->place, subject->scope, before, after, error);
  const gboolean records = dio_session_get_playhead (instance->session)->records;
  const DioTransformNumbers saved = dio_place_read_transform (subject->place);
  DioTransformNumbers placed = saved;
  gboolean moves = FALSE;
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++) {
    gboolean differs = after->all[i] != before->all[i];
    for (guint j = i - i % 3; records && j < MIN (i - i % 3 + 3, DIO_N_TRANSFORM_NUMBERS); j++)
      differs |= after->all[j] != before->all[j];
    g_autoptr (DioValue) value = dio_value_new_float (after->all[i]);
    if (differs && !dio_playhead_takes (&transform, dio_transform_get_path (i))) {
      placed.all[i] = after->all[i];
      moves = TRUE;
    } else if (differs &&
               !dio_editable_key (&transform, dio_transform_get_path (i), value, error)) {
      return FALSE;
    }
  }
  return !moves || dio_edit_place (subject->place, subject->scope, &saved, &placed, error);
}

DioTransformNumbers dio_editable_read_transform (const DioEditable *instance) {
  const DioEditable previewed = find_previewed_transform (instance);
  g_autoptr (DioValue) shown =
      previewed.subject.object != NULL ? dio_playhead_read (&previewed) : NULL;
  if (shown != NULL)
    return dio_transform_read (shown);
  if (instance->session->tweaks == NULL)
    return dio_place_read_transform (instance->subject.place);
  const DioObject *transform = find_transform (instance).subject.object;
  g_autoptr (DioValue) value =
      transform != NULL ? dio_tweaks_read (instance->session->tweaks, transform, instance->entity)
                        : NULL;
  return dio_transform_read (value);
}

gboolean dio_editable_set_transform (const DioEditable *instance, const DioTransformNumbers *before,
                                     const DioTransformNumbers *after, GError **error) {
  if (instance->session->tweaks == NULL)
    return place (instance, before, after, error);
  /* The scene may kill it in the middle of a drag. */
  if (!dio_entity_is_alive (instance->session->scene, instance->entity))
    return TRUE;
  const DioEditable transform = find_transform (instance);
  if (transform.subject.object == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                 _ ("“%s” has no transform, and cannot get one while playing."),
                 dio_object_get_id (instance->subject.object));
    return FALSE;
  }
  for (guint i = 0; i < DIO_N_TRANSFORM_NUMBERS; i++) {
    g_autoptr (DioValue) value = dio_value_new_float (after->all[i]);
    if (after->all[i] != before->all[i] &&
        !dio_editable_set (&transform, dio_transform_get_path (i), value, error))
      return FALSE;
  }
  return TRUE;
}

void dio_session_begin_step (DioSession *self, const char *label) {
  if (self->tweaks != NULL) {
    dio_tweaks_begin_step (self->tweaks, label);
    return;
  }
  if (dio_document_is_in_gesture (self->document))
    dio_document_rewind_gesture (self->document);
  /* Previewed values are read from the scene, which hears of the rewinding by a step. */
  if (dio_document_is_in_gesture (self->document) && dio_session_get_playhead (self)->is_shown) {
    dio_document_begin (self->document, label);
    dio_document_end (self->document, TRUE);
  }
  dio_document_begin (self->document, label);
}

void dio_session_end_step (DioSession *self, gboolean keep) {
  if (self->tweaks != NULL)
    dio_tweaks_end_step (self->tweaks, keep);
  else
    dio_document_end (self->document, keep);
  dio_session_refresh (self);
}

void dio_session_begin_gesture (DioSession *self) {
  if (self->tweaks != NULL)
    dio_tweaks_begin_gesture (self->tweaks);
  else
    dio_document_begin_gesture (self->document);
}

void dio_session_end_gesture (DioSession *self, gboolean keep) {
  if (self->tweaks != NULL)
    dio_tweaks_end_gesture (self->tweaks, keep);
  else
    dio_document_end_gesture (self->document, keep);
  dio_session_refresh (self);
  dio_session_report (self, NULL);
}

gboolean dio_session_is_in_gesture (DioSession *self) {
  return self->tweaks != NULL ? dio_tweaks_is_in_gesture (self->tweaks)
                              : dio_document_is_in_gesture (self->document);
}

const char *dio_session_peek_history (DioSession *self, gboolean back) {
  if (self->tweaks != NULL)
    return dio_tweaks_peek_history (self->tweaks, back);
  const guint position = dio_document_get_history_position (self->document);
  if (position == (back ? 0 : dio_document_get_n_steps (self->document)))
    return NULL;
  return dio_document_get_step_label (self->document, back ? position - 1 : position);
}

void dio_session_step_history (DioSession *self, gboolean back) {
  g_autoptr (GError) error = NULL;
  const gboolean done = self->tweaks != NULL
                            ? dio_tweaks_step_history (self->tweaks, back, &error)
                            : (back ? dio_document_undo : dio_document_redo) (self->document);
  dio_session_refresh (self);
  /* A file that cannot move back leaves a note. */
  if (!done)
    dio_session_report (self, error);
}
