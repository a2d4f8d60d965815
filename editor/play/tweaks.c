#include "play/tweaks.h"

#include "play/live-values.h"
#include "play/tweak.h"
#include "player/report.h"

#include <glib/gi18n.h>

typedef struct {
  DioTweak tweak;
  guint step;
  DioInstance instance;
  const DioObject *shared; /* Instead of the instance: a template's component. */
  gboolean keepable;       /* A component that was added in Play is in no document. */
} Record;

struct DioTweaks {
  DioScene *scene;
  GArray *records;
  guint n_done; /* The records after these can be redone. */
  guint step;
  guint64 serial; /* Of the scene's content, at the last frame. */
};

static void clear_record (gpointer record) {
  dio_tweak_clear (&((Record *) record)->tweak);
}

DioTweaks *dio_tweaks_new (DioScene *scene) {
  DioTweaks *tweaks = g_new (DioTweaks, 1);
  *tweaks = (DioTweaks){ scene, g_array_new (FALSE, FALSE, sizeof (Record)) };
  g_array_set_clear_func (tweaks->records, clear_record);
  return tweaks;
}

void dio_tweaks_free (DioTweaks *tweaks) {
  g_array_unref (tweaks->records);
  g_free (tweaks);
}

static Record *get_record (const DioTweaks *tweaks, guint index) {
  return &g_array_index (tweaks->records, Record, index);
}

DioValue *dio_tweaks_read (const DioTweaks *tweaks, const DioObject *object, DioEntity entity) {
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
  g_autoptr (DioValue) value = dio_instance_read (scene, instance);
  const DioValue *own = dio_value_lookup (value, property);
  return own == NULL || !dio_value_equal (own, from) ||
         dio_live_set (scene, instance, property, to, error);
}

static gboolean apply (DioScene *scene, const Record *record, const DioValue *from,
                       const DioValue *to, GError **error) {
  const char *property = record->tweak.property;
  if (record->shared == NULL)
    return !dio_instance_is_alive (scene, record->instance) ||
           dio_live_set (scene, record->instance, property, to, error);
  g_autoptr (GArray) entities =
      dio_scene_list_entities (scene, dio_object_get_owner (record->shared));
  for (guint i = 0; i < entities->len; i++) {
    const DioInstance instance =
        dio_live_find (scene, record->shared, g_array_index (entities, DioEntity, i));
    if (!set_if_equal (scene, instance, property, from, to, error))
      return FALSE;
  }
  return TRUE;
}

/* A drag sets the same value again and again. */
static Record *find_in_step (const DioTweaks *tweaks, const Record *like) {
  for (guint i = tweaks->n_done; i > 0 && get_record (tweaks, i - 1)->step == tweaks->step; i--) {
    Record *record = get_record (tweaks, i - 1);
    if (record->shared == like->shared && DIO_HANDLE_EQUAL (record->instance, like->instance) &&
        g_str_equal (record->tweak.property, like->tweak.property))
      return record;
  }
  return NULL;
}

/* Takes what `record` holds. */
static void add_record (DioTweaks *tweaks, Record *record) {
  g_array_set_size (tweaks->records, tweaks->n_done);
  Record *same = find_in_step (tweaks, record);
  if (same == NULL) {
    g_array_append_vals (tweaks->records, record, 1);
    tweaks->n_done++;
    return;
  }
  dio_value_free (same->tweak.after);
  same->tweak.after = g_steal_pointer (&record->tweak.after);
  clear_record (record);
}

gboolean dio_tweaks_set (DioTweaks *tweaks, DioObject *object, DioEntity entity,
                         const char *property, const DioValue *value, GError **error) {
  DioScene *scene = tweaks->scene;
  g_autoptr (DioValue) whole = dio_tweaks_read (tweaks, object, entity);
  const DioValue *before = dio_value_lookup (whole, property);
  if (whole == NULL || (before != NULL && dio_value_equal (before, value)))
    return TRUE;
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
    tweaks->step,
    instance,
    is_shared ? object : NULL,
    dio_document_find (dio_scene_get_document (scene), id) == object,
  };
  if (!apply (scene, &record, before, value, error)) {
    if (is_shared)
      apply (scene, &record, value, before, NULL);
    clear_record (&record);
    return FALSE;
  }
  add_record (tweaks, &record);
  return TRUE;
}

void dio_tweaks_follow_frame (DioTweaks *tweaks) {
  DioScene *scene = tweaks->scene;
  g_autoptr (GArray) slots = NULL;
  for (guint i = 0; i < tweaks->n_done; i++) {
    const Record *record = get_record (tweaks, i);
    if (record->shared != NULL && slots == NULL) {
      slots = g_array_new (FALSE, FALSE, sizeof (guint32));
      dio_scene_list_changed (scene, tweaks->serial, slots);
    }
    for (guint j = 0; record->shared != NULL && j < slots->len; j++) {
      const DioInstance instance =
          dio_scene_get_instance_at (scene, g_array_index (slots, guint32, j));
      if (dio_instance_get_object (scene, instance) == record->shared)
        set_if_equal (scene, instance, record->tweak.property, record->tweak.before,
                      record->tweak.after, NULL);
    }
  }
  tweaks->serial = dio_scene_get_content_serial (scene);
}

void dio_tweaks_begin_step (DioTweaks *tweaks) {
  tweaks->step++;
}

void dio_tweaks_cancel_step (DioTweaks *tweaks) {
  if (tweaks->n_done == 0 || get_record (tweaks, tweaks->n_done - 1)->step != tweaks->step)
    return;
  dio_tweaks_undo (tweaks);
  g_array_set_size (tweaks->records, tweaks->n_done);
}

const char *dio_tweaks_peek_undo (const DioTweaks *tweaks) {
  return tweaks->n_done > 0 ? get_record (tweaks, tweaks->n_done - 1)->tweak.label : NULL;
}

const char *dio_tweaks_peek_redo (const DioTweaks *tweaks) {
  return tweaks->n_done < tweaks->records->len ? get_record (tweaks, tweaks->n_done)->tweak.label
                                               : NULL;
}

void dio_tweaks_undo (DioTweaks *tweaks) {
  const guint end = tweaks->n_done;
  while (tweaks->n_done > 0 &&
         get_record (tweaks, tweaks->n_done - 1)->step == get_record (tweaks, end - 1)->step) {
    const Record *record = get_record (tweaks, --tweaks->n_done);
    apply (tweaks->scene, record, record->tweak.after, record->tweak.before, NULL);
  }
}

void dio_tweaks_redo (DioTweaks *tweaks) {
  const guint first = tweaks->n_done;
  while (tweaks->n_done < tweaks->records->len &&
         get_record (tweaks, tweaks->n_done)->step == get_record (tweaks, first)->step) {
    const Record *record = get_record (tweaks, tweaks->n_done++);
    apply (tweaks->scene, record, record->tweak.before, record->tweak.after, NULL);
  }
}

GPtrArray *dio_tweaks_list (const DioTweaks *tweaks) {
  GPtrArray *folded = dio_tweak_array_new ();
  for (guint i = 0; i < tweaks->n_done; i++)
    if (get_record (tweaks, i)->keepable)
      dio_tweak_fold (folded, &get_record (tweaks, i)->tweak);
  return folded;
}
