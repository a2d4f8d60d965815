#include "session/tweaks.h"

#include "player/report.h"
#include "session/live-values.h"
#include "session/tweak.h"

#include <glib/gi18n.h>

typedef struct {
  DioTweak tweak;
  guint step;
  char *step_label;
  DioInstance instance;
  const DioObject *shared; /* Instead of the instance: a template's component. */
  gboolean keepable;       /* A component that was added in Play is in no document. */
} Record;

struct DioTweaks {
  DioScene *scene; /* NULL once it is detached. */
  GArray *records;
  guint n_done; /* The records after these can be redone. */
  guint step, n_operations;
  char *step_label; /* NULL outside a step. */
  gboolean in_gesture;
  guint64 serial;  /* Of the scene's content, at the last frame. */
  GHashTable *met; /* The generation, by slot, of each instance that has its template's changes. */
};

static void clear_record (gpointer record) {
  dio_tweak_clear (&((Record *) record)->tweak);
  g_free (((Record *) record)->step_label);
}

DioTweaks *dio_tweaks_new (DioScene *scene) {
  DioTweaks *tweaks = g_new (DioTweaks, 1);
  *tweaks = (DioTweaks){ scene, g_array_new (FALSE, FALSE, sizeof (Record)),
                         .met = g_hash_table_new (NULL, NULL) };
  g_array_set_clear_func (tweaks->records, clear_record);
  return tweaks;
}

void dio_tweaks_detach (DioTweaks *tweaks) {
  tweaks->scene = NULL;
  tweaks->n_done = 0;
  g_array_set_size (tweaks->records, 0);
}

void dio_tweaks_free (DioTweaks *tweaks) {
  g_free (tweaks->step_label);
  g_array_unref (tweaks->records);
  g_hash_table_unref (tweaks->met);
  g_free (tweaks);
}

static Record *get_record (const DioTweaks *tweaks, guint index) {
  return &g_array_index (tweaks->records, Record, index);
}

DioValue *dio_tweaks_read (const DioTweaks *tweaks, const DioObject *object, DioEntity entity) {
  if (tweaks->scene == NULL)
    return NULL;
  const DioInstance instance = dio_live_find (tweaks->scene, object, entity);
  if (DIO_HANDLE_IS_SET (instance) || DIO_HANDLE_IS_SET (entity))
    return dio_live_read (tweaks->scene, instance);
  DioValue *value = dio_object_read_effective (object, NULL);
  for (guint i = 0; i < tweaks->n_done; i++) {
    const Record *record = get_record (tweaks, i);
    if (record->shared == object)
      dio_value_put (value, record->tweak.property, dio_value_copy (record->tweak.after));
  }
  return value;
}

static gboolean set_if_equal (DioScene *scene, DioInstance instance, const char *property,
                              const DioValue *from, const DioValue *to, GError **error) {
  g_autoptr (DioValue) value = dio_live_read_own (scene, instance);
  const DioValue *own = dio_value_lookup (value, property);
  return own == NULL || !dio_value_equal (own, from) ||
         dio_live_set (scene, instance, property, to, error);
}

/* TRUE the first time. */
static gboolean meet (DioTweaks *tweaks, DioInstance instance) {
  gpointer slot = GUINT_TO_POINTER (instance.slot);
  const gboolean is_new =
      GPOINTER_TO_UINT (g_hash_table_lookup (tweaks->met, slot)) != instance.generation;
  g_hash_table_insert (tweaks->met, slot, GUINT_TO_POINTER (instance.generation));
  return is_new;
}

static gboolean apply (DioTweaks *tweaks, const Record *record, const DioValue *from,
                       const DioValue *to, GError **error) {
  DioScene *scene = tweaks->scene;
  const char *property = record->tweak.property;
  if (record->shared == NULL)
    return !dio_instance_is_alive (scene, record->instance) ||
           dio_live_set (scene, record->instance, property, to, error);
  g_autoptr (GArray) entities =
      dio_scene_list_entities (scene, dio_object_get_owner (record->shared));
  for (guint i = 0; i < entities->len; i++) {
    const DioInstance instance =
        dio_live_find (scene, record->shared, g_array_index (entities, DioEntity, i));
    /* A variant may have dropped it. */
    if (!DIO_HANDLE_IS_SET (instance))
      continue;
    meet (tweaks, instance);
    if (!set_if_equal (scene, instance, property, from, to, error))
      return FALSE;
  }
  return TRUE;
}

/* Takes what `record` holds. */
static void add_record (DioTweaks *tweaks, Record *record) {
  if (dio_tweaks_is_in_step (tweaks)) {
    record->step_label = g_strdup (tweaks->step_label);
  } else {
    tweaks->step++;
    record->step_label = g_strdup_printf (_ ("Change %s"), record->tweak.label);
  }
  record->step = tweaks->step;
  g_array_set_size (tweaks->records, tweaks->n_done++);
  g_array_append_vals (tweaks->records, record, 1);
}

gboolean dio_tweaks_apply (DioTweaks *tweaks, const DioSubject *subject, DioEntity entity,
                           const char *property, const DioOperation *operation, GError **error) {
  DioScene *scene = tweaks->scene;
  const DioObject *object = subject->object;
  g_autoptr (DioValue) whole = dio_tweaks_read (tweaks, object, entity);
  if (whole == NULL)
    return TRUE;
  g_autoptr (DioValue) value =
      dio_operation_evaluate (operation, dio_scene_get_document (scene), subject, whole, property,
                              tweaks->n_operations++, error);
  const DioValue *before = dio_value_lookup (whole, property);
  if (value == NULL || (before != NULL && dio_value_equal (before, value)))
    return value != NULL;
  const DioInstance instance = dio_live_find (scene, object, entity);
  const gboolean is_shared = !DIO_HANDLE_IS_SET (instance);
  if (before == NULL || (is_shared && dio_object_get_role (object) != DIO_ROLE_COMPONENT)) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_REFUSED,
                         _ ("This cannot be changed while playing."));
    return FALSE;
  }
  const char *id = dio_object_get_id (object);
  Record record = {
    { g_strdup (id), dio_instance_get_authored_path (scene, instance), g_strdup (property),
      dio_object_label_property (object, property), dio_value_copy (before),
      dio_value_copy (value) },
    .instance = instance,
    .shared = is_shared ? object : NULL,
    .keepable = dio_document_find (dio_scene_get_document (scene), id) == object,
  };
  if (!apply (tweaks, &record, before, value, error)) {
    if (is_shared)
      apply (tweaks, &record, value, before, NULL);
    clear_record (&record);
    return FALSE;
  }
  add_record (tweaks, &record);
  return TRUE;
}

/* Only a new instance: an older one that has the template's former value has been given it. */
void dio_tweaks_follow_frame (DioTweaks *tweaks) {
  DioScene *scene = tweaks->scene;
  g_autoptr (GPtrArray) shared = g_ptr_array_new ();
  for (guint i = 0; i < tweaks->n_done; i++)
    if (get_record (tweaks, i)->shared != NULL)
      g_ptr_array_add (shared, get_record (tweaks, i));
  g_autoptr (GArray) slots = g_array_new (FALSE, FALSE, sizeof (guint32));
  if (shared->len > 0)
    dio_scene_list_changed (scene, tweaks->serial, slots);
  for (guint i = 0; i < slots->len; i++) {
    const DioInstance instance =
        dio_scene_get_instance_at (scene, g_array_index (slots, guint32, i));
    if (!meet (tweaks, instance))
      continue;
    for (guint j = 0; j < shared->len; j++) {
      const Record *record = shared->pdata[j];
      if (dio_instance_get_object (scene, instance) == record->shared)
        set_if_equal (scene, instance, record->tweak.property, record->tweak.before,
                      record->tweak.after, NULL);
    }
  }
  tweaks->serial = dio_scene_get_content_serial (scene);
}

/* The record that Undo or Redo would take next, or NULL. */
static const Record *peek (const DioTweaks *tweaks, gboolean back) {
  if (tweaks->n_done == (back ? 0 : tweaks->records->len))
    return NULL;
  return get_record (tweaks, back ? tweaks->n_done - 1 : tweaks->n_done);
}

const char *dio_tweaks_peek_history (const DioTweaks *tweaks, gboolean back) {
  return peek (tweaks, back) != NULL ? peek (tweaks, back)->step_label : NULL;
}

gboolean dio_tweaks_step_history (DioTweaks *tweaks, gboolean back, GError **error) {
  gboolean done = TRUE;
  const Record *first = peek (tweaks, back);
  for (const Record *record = first; record != NULL && record->step == first->step;
       record = peek (tweaks, back)) {
    tweaks->n_done += back ? -1 : 1;
    const DioTweak *tweak = &record->tweak;
    done &= apply (tweaks, record, back ? tweak->after : tweak->before,
                   back ? tweak->before : tweak->after, done ? error : NULL);
  }
  return done;
}

/* For good: it cannot be redone. */
static void take_back_step (DioTweaks *tweaks) {
  if (peek (tweaks, TRUE) == NULL || peek (tweaks, TRUE)->step != tweaks->step)
    return;
  dio_tweaks_step_history (tweaks, TRUE, NULL);
  g_array_set_size (tweaks->records, tweaks->n_done);
}

void dio_tweaks_begin_step (DioTweaks *tweaks, const char *label) {
  g_return_if_fail (label != NULL && !dio_tweaks_is_in_step (tweaks));
  if (tweaks->in_gesture)
    take_back_step (tweaks);
  else
    tweaks->step++;
  tweaks->step_label = g_strdup (label);
}

void dio_tweaks_end_step (DioTweaks *tweaks, gboolean keep) {
  if (!keep)
    take_back_step (tweaks);
  g_clear_pointer (&tweaks->step_label, g_free);
}

gboolean dio_tweaks_is_in_step (const DioTweaks *tweaks) {
  return tweaks->step_label != NULL;
}

void dio_tweaks_begin_gesture (DioTweaks *tweaks) {
  tweaks->in_gesture = TRUE;
  tweaks->step++;
}

void dio_tweaks_end_gesture (DioTweaks *tweaks, gboolean keep) {
  tweaks->in_gesture = FALSE;
  dio_tweaks_end_step (tweaks, keep);
}

gboolean dio_tweaks_is_in_gesture (const DioTweaks *tweaks) {
  return tweaks->in_gesture;
}

GPtrArray *dio_tweaks_list (const DioTweaks *tweaks) {
  GPtrArray *folded = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_tweak_free);
  for (guint i = 0; i < tweaks->n_done; i++)
    if (get_record (tweaks, i)->keepable)
      dio_tweak_fold (folded, &get_record (tweaks, i)->tweak);
  return folded;
}
