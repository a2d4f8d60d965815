/* The selection, and the changes that the pointer, the actions and the popover share. */
#include "timeline/timeline-private.h"

void dio_timeline_take_selection (DioTimelinePanel *self, const DioScore *score) {
  g_array_set_size (self->picks, 0);
  DIO_POINTER_FOREACH (const DioLane, lane, score->lanes)
    DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
      if (key->is_selected)
        g_array_append_vals (self->picks, &(DioKeyPick){ lane->id, *key }, 1);
}

void dio_timeline_select_all (DioTimelinePanel *self, gboolean selected) {
  DIO_POINTER_FOREACH (const DioLane, lane, self->score->lanes)
    DIO_ARRAY_FOREACH (DioKey, key, lane->keys)
      key->is_selected =
          selected && (!dio_timeline_shows_curves (self) || dio_timeline_has_curve (self, lane));
  dio_timeline_take_selection (self, self->score);
}

static gboolean can_edit (DioTimelinePanel *self) {
  return self->score != NULL && !dio_timeline_is_live (self) &&
         dio_session_is_in_gesture (self->session) == self->drag.is_editing;
}

gboolean dio_timeline_edit (DioTimelinePanel *self, const char *label, DioScoreFunc func,
                            gconstpointer data) {
  if (!can_edit (self))
    return FALSE;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) before = g_array_copy (self->drag.is_editing ? self->drag.picks : self->picks);
  g_array_append_vals (g_array_set_size (self->picks, 0), before->data, before->len);
  dio_session_begin_step (self->session, label);
  g_autoptr (DioScore) score = dio_timeline_read (self, &error);
  if (score != NULL && func (score, data, &error) &&
      dio_score_write (dio_session_get_document (self->session), score, &error))
    dio_timeline_take_selection (self, score);
  dio_session_end_step (self->session, error == NULL);
  /* A drag would say the same with every pixel. */
  return self->drag.is_editing ? error == NULL : dio_session_report (self->session, error);
}

typedef struct {
  DioKeyFunc func;
  gconstpointer data;
} KeyEdit;

static gboolean edit_each (DioScore *score, gconstpointer data, GError **error) {
  const KeyEdit *edit = data;
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    DIO_ARRAY_FOREACH (DioKey, key, lane->keys)
      if (key->is_selected) {
        edit->func (lane, key, edit->data);
        lane->is_changed = TRUE;
      }
  return TRUE;
}

gboolean dio_timeline_edit_keys (DioTimelinePanel *self, const char *label, DioKeyFunc func,
                                 gconstpointer data) {
  return dio_timeline_edit (self, label, edit_each, &(KeyEdit){ func, data });
}

/* Without the traces of adding, which would show in the file. */
static double add (double number, double amount) {
  return amount != 0 ? round ((number + amount) * 1e9) / 1e9 + 0.0 : number;
}

static void move_key (DioLane *lane, DioKey *key, gconstpointer data) {
  const double *way = data;
  key->time = add (key->time, way[0]);
  if (lane->kind == DIO_LANE_NUMBER)
    key->value = add (key->value, way[1]);
}

void dio_timeline_move_keys (DioTimelinePanel *self, double seconds, double amount) {
  const GArray *picks = self->drag.is_editing ? self->drag.picks : self->picks;
  DIO_ARRAY_FOREACH (const DioKeyPick, pick, picks)
    seconds = MAX (seconds, -MAX (pick->key.time, 0));
  dio_timeline_edit_keys (self, _ ("Move Keys"), move_key, (double[]){ seconds, amount });
}

void dio_key_move_handle (DioKey *key, DioGrip grip, double time, double value) {
  float *handle = grip == DIO_GRIP_IN ? key->in : key->out;
  float *other = grip == DIO_GRIP_IN ? key->out : key->in;
  handle[0] = (float) (grip == DIO_GRIP_IN ? MIN (time, -1e-3) : MAX (time, 1e-3));
  handle[1] = (float) value;
  if (!key->is_broken)
    other[1] = other[0] * handle[1] / handle[0] + 0.0F;
}

static gboolean insert_key (DioScore *score, gconstpointer data, GError **error) {
  const DioKeyPick *pick = data;
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes) {
    DIO_ARRAY_FOREACH (DioKey, key, lane->keys)
      key->is_selected = FALSE;
    if (lane->id == pick->lane)
      dio_lane_put_key (lane, pick->key.time, pick->key.value, pick->key.text)->is_selected = TRUE;
  }
  return TRUE;
}

void dio_timeline_insert_key (DioTimelinePanel *self, const DioLane *lane, double time) {
  DioKeyPick pick = { lane->id, { MAX (time, 0), .text = "" } };
  const guint length = lane->keys->len;
  g_autofree char *name = g_strdup_printf (_ ("Marker %u"), length + 1);
  if (!dio_lane_has_keys (lane))
    return;
  if (lane->kind == DIO_LANE_MARKERS) {
    pick.key.text = name;
  } else if (dio_lane_has_values (lane) && length > 0) {
    const DioKey *keys = dio_lane_get_key (lane, 0),
                 *before = &keys[dio_keys_find (keys, length, time)];
    pick.key.value =
        lane->kind == DIO_LANE_NUMBER ? dio_keys_sample (keys, length, time) : before->value;
    pick.key.text = before->text;
  }
  dio_timeline_edit (self, lane->kind == DIO_LANE_MARKERS ? _ ("Add Marker") : _ ("Insert Key"),
                     insert_key, &pick);
}

gboolean dio_timeline_set (DioTimelinePanel *self, const char *property, DioValue *value) {
  g_autoptr (DioValue) owned = value;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioPlace) place = can_edit (self) ? dio_place_copy (self->score->place) : NULL;
  return can_edit (self) &&
         (dio_edit_set (&(DioSubject){ self->head->source, place, DIO_SCOPE_TEMPLATE }, property,
                        value, &error) ||
          dio_session_report (self->session, error));
}

void dio_timeline_set_loop (DioTimelinePanel *self, DioGrip end, double time) {
  if (!can_edit (self))
    return;
  dio_session_begin_step (self->session, _ ("Change Loop"));
  dio_session_end_step (
      self->session, dio_timeline_set (self, end == DIO_GRIP_LOOP_START ? "LoopStart" : "LoopEnd",
                                       dio_value_new_double (MAX (time, 0))) &&
                         dio_timeline_set (self, "Loop", dio_value_new_bool (TRUE)));
}
