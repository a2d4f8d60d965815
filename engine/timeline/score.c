#include "timeline/score-private.h"

static const DioScoreFormat *const formats[] = { &dio_timeline_format, &dio_curve_format,
                                                 &dio_sequence_format,
                                                 &dio_sequence_player_format };

static const DioScoreFormat *find_format (const DioObject *object) {
  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (dio_object_is_a (object, formats[i]->type_name))
      return formats[i];
  return NULL;
}

gboolean dio_object_has_score (const DioObject *object) {
  return object != NULL && dio_object_is_alive (object) && find_format (object) != NULL;
}

static void free_lane (gpointer data) {
  DioLane *lane = data;
  g_array_unref (lane->keys);
  g_array_unref (lane->segments);
  dio_place_free (lane->target_place);
  g_free (lane);
}

DioLane *dio_score_add_lane (DioScore *score, DioLaneKind kind, const char *id) {
  const DioLane lane = { kind,
                         g_intern_string (id),
                         "",
                         "",
                         .axis = -1,
                         .keys = g_array_new (FALSE, FALSE, sizeof (DioKey)),
                         .segments = g_array_new (FALSE, FALSE, sizeof (DioSegment)) };
  g_ptr_array_add (score->lanes, g_memdup2 (&lane, sizeof lane));
  return score->lanes->pdata[score->lanes->len - 1];
}

DioScore *dio_score_read (DioDocument *document, DioObject *object, const DioPlace *place,
                          GError **error) {
  g_return_val_if_fail (dio_object_has_score (object), NULL);
  g_autoptr (DioScore) score = g_new0 (DioScore, 1);
  score->object = dio_object_ref (object);
  score->place = dio_place_copy (place);
  score->lanes = g_ptr_array_new_with_free_func (free_lane);
  score->format = find_format (object);
  if (!score->format->read (document, score, error))
    return NULL;
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes) {
    dio_keys_sort (lane->keys);
    if (lane->keys->len > 0)
      score->length = MAX (score->length, dio_lane_get_key (lane, lane->keys->len - 1)->time);
  }
  return g_steal_pointer (&score);
}

void dio_score_free (DioScore *score) {
  if (score == NULL)
    return;
  dio_object_unref (score->object);
  dio_place_free (score->place);
  g_ptr_array_unref (score->lanes);
  g_clear_pointer (&score->file, dio_document_unref);
  g_free (score);
}

static void drop_covered (DioLane *lane) {
  guint length = 0;
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys) {
    DioKey *last = length > 0 ? dio_lane_get_key (lane, length - 1) : NULL;
    if (last == NULL || key->time - last->time > DIO_MOMENT || key->segment != last->segment ||
        key->is_selected == last->is_selected)
      *dio_lane_get_key (lane, length++) = *key;
    else if (key->is_selected)
      *last = *key;
  }
  g_array_set_size (lane->keys, length);
}

gboolean dio_score_write (DioDocument *document, DioScore *score, GError **error) {
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes) {
    dio_keys_sort (lane->keys);
    if (lane->is_changed && dio_lane_has_values (lane))
      drop_covered (lane);
  }
  const DioEdit edit = dio_edit_begin (document, _ ("Change Keys"));
  return dio_edit_end (&edit, score->format->write (document, score, error), error);
}

gboolean dio_score_remove_track (DioDocument *document, DioScore *score, const DioLane *lane,
                                 GError **error) {
  g_return_val_if_fail (score->format->remove_track != NULL && lane->kind != DIO_LANE_MARKERS,
                        FALSE);
  const DioEdit edit = dio_edit_begin (document, _ ("Remove Track"));
  return dio_edit_end (&edit, score->format->remove_track (document, score, lane, error), error);
}

DioKey *dio_lane_find_key (const DioLane *lane, double time) {
  if (lane->keys->len == 0)
    return NULL;
  DioKey *key =
      dio_lane_get_key (lane, dio_keys_find (dio_lane_get_key (lane, 0), lane->keys->len, time));
  return fabs (key->time - time) <= DIO_MOMENT ? key : NULL;
}

DioKey *dio_lane_put_key (DioLane *lane, double time, double value, const char *text) {
  DioKey *key = dio_lane_has_values (lane) ? dio_lane_find_key (lane, time) : NULL;
  if (key == NULL) {
    DioKey made = { time, value };
    guint index = 0;
    if (lane->keys->len > 0) {
      index = dio_keys_find (dio_lane_get_key (lane, 0), lane->keys->len, time);
      const DioKey *near = dio_lane_get_key (lane, index);
      made.easing = near->easing;
      made.segment = near->segment;
      index += near->time <= time;
    }
    g_array_insert_val (lane->keys, index, made);
    if (made.easing == DIO_EASING_BEZIER)
      dio_keys_smooth (dio_lane_get_key (lane, 0), lane->keys->len, index);
    key = dio_lane_get_key (lane, index);
  }
  key->value = value;
  key->text = g_intern_string (text);
  lane->is_changed = TRUE;
  return key;
}

const char *dio_value_intern_text (const DioValue *value, const char *key) {
  const char *text = dio_value_find_text (value, key);
  return g_intern_string (text != NULL ? text : "");
}

DioEasing dio_easing_parse (const char *name, DioEasing usual) {
  for (guint i = 0; dio_easing_names[i] != NULL; i++)
    if (g_strcmp0 (name, dio_easing_names[i]) == 0)
      return i;
  return usual;
}

gboolean dio_item_set (const DioSubject *subject, const char *array, guint index,
                       const char *member, DioValue *value, GError **error) {
  g_autoptr (DioValue) owned = value;
  g_autofree char *path = g_strdup_printf ("%s/%u/%s", array, index, member);
  return dio_edit_set (subject, path, value, error);
}

/* `old` is NULL for a new item. */
static gboolean write_cue (const DioKey *key, const DioValue *old, guint index,
                           const DioSubject *subject, const DioCueLayout *layout, GError **error) {
  g_autoptr (DioValue) value =
      layout->spell != NULL ? layout->spell (key, error) : dio_value_new_string (key->text);
  return value != NULL &&
         ((old != NULL && dio_value_find_number (old, layout->time) == key->time) ||
          dio_item_set (subject, layout->array, index, layout->time,
                        dio_value_new_double (key->time), error)) &&
         (dio_value_equal (dio_value_get_member (old, layout->text), value) ||
          dio_item_set (subject, layout->array, index, layout->text, g_steal_pointer (&value),
                        error));
}

gboolean dio_lane_write_cues (const DioLane *lane, const DioSubject *subject,
                              const DioCueLayout *layout, GError **error) {
  g_autoptr (DioValue) whole = dio_object_read (subject->object);
  g_autoptr (GPtrArray) old = g_ptr_array_new ();
  DIO_VALUE_FOREACH (item, dio_value_lookup (whole, layout->array))
    g_ptr_array_add (old, (gpointer) item);
  g_autofree gboolean *stays = g_new0 (gboolean, old->len);
  guint length = old->len;
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys) {
    const gboolean is_new = key->item == 0 || key->item > old->len;
    const guint index = is_new ? length++ : key->item - 1;
    if (!is_new)
      stays[index] = TRUE;
    if ((is_new &&
         !dio_edit_insert_item (subject, layout->array, DIO_END, layout->get_type (key), error)) ||
        !write_cue (key, is_new ? NULL : old->pdata[index], index, subject, layout, error) ||
        (is_new && layout->complete != NULL && !layout->complete (subject, index, key, error)))
      return FALSE;
  }
  for (guint i = old->len; i-- > 0;)
    if (!stays[i] && !dio_edit_remove_item (subject, layout->array, i, error))
      return FALSE;
  return TRUE;
}
