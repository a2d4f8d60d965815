/* Keys as the clipboard's text:
 *
 *   {"Diorama Keys": [{"Track": ID, "Kind": …, "Keys": [KEY]}]}
 *
 * A KEY is as in a track. That of a timeline's marker also has the whole "Marker". */
#include "timeline/score-private.h"

#include "types/value-private.h"

#define LANES "Diorama Keys"

/* By DioLaneKind. */
static const char *const kind_names[] = { "Numbers", "Switches", "Texts", "Markers", "Events" };

static DioValue *spell_lane (const DioLane *lane, const DioValue *markers) {
  DioValue *keys = dio_value_new_array ();
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys) {
    if (!key->is_selected)
      continue;
    DioValue *copy = dio_key_spell (key, "Text");
    const DioValue *marker =
        lane->kind == DIO_LANE_MARKERS ? cJSON_GetArrayItem (markers, (int) key->item - 1) : NULL;
    if (lane->kind == DIO_LANE_EVENTS)
      dio_value_set_member (copy, "Value", dio_value_new_double (key->value));
    if (marker != NULL)
      dio_value_set_member (copy, "Marker", dio_value_copy (marker));
    dio_value_append (keys, copy);
  }
  return keys;
}

char *dio_score_copy (const DioScore *score) {
  g_autoptr (DioValue) whole = dio_object_read_effective (score->object, score->place);
  DioValue *lanes = dio_value_new_array ();
  DIO_POINTER_FOREACH (const DioLane, lane, score->lanes) {
    g_autoptr (DioValue) keys = spell_lane (lane, dio_value_get_member (whole, "Markers"));
    if (dio_value_get_first (keys) == NULL)
      continue;
    DioValue *copy = dio_value_new_struct ();
    dio_value_set_text (copy, "Track", lane->id);
    dio_value_set_text (copy, "Kind", kind_names[lane->kind]);
    dio_value_set_member (copy, "Keys", g_steal_pointer (&keys));
    dio_value_append (lanes, copy);
  }
  g_autoptr (DioValue) text = dio_value_new_struct ();
  dio_value_set_member (text, LANES, lanes);
  return dio_value_to_json (text);
}

static gboolean fits (const DioLane *lane, const DioValue *copied) {
  return lane->kind < G_N_ELEMENTS (kind_names) &&
         g_str_equal (kind_names[lane->kind], dio_value_get_text (copied, "Kind"));
}

/* `chosen` is NULL where each goes back to its own. */
static DioLane *find_lane (const DioScore *score, const char *chosen, const DioValue *copied) {
  DioLane *found = NULL;
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    if (fits (lane, copied) &&
        (lane->id == chosen ||
         (found == NULL && g_str_equal (lane->id, dio_value_get_text (copied, "Track")))))
      found = lane;
  return found;
}

static void paste_key (DioLane *lane, const DioValue *value, double shift) {
  DioKey pasted = dio_key_read (value, 0);
  const DioValue *marker = dio_value_get_member (value, "Marker");
  g_autofree char *json = marker != NULL ? dio_value_to_json (marker) : NULL;
  pasted.time = MIN (round ((pasted.time + shift) * 1e9) / 1e9, DIO_MAX_KEY_TIME);
  DioKey *key = dio_lane_put_key (lane, pasted.time, 0, NULL);
  pasted.item = key->item;
  pasted.segment = key->segment;
  pasted.is_selected = TRUE;
  pasted.original = g_quark_from_string (json);
  *key = pasted;
}

gboolean dio_score_paste (DioScore *score, const char *text, const char *chosen, double seconds,
                          GError **error) {
  g_autoptr (DioValue) whole = text != NULL ? dio_value_parse (text, NULL) : NULL;
  const DioValue *lanes = dio_value_get_member (whole, LANES);
  double first = INFINITY;
  DIO_VALUE_FOREACH (copied, lanes)
    DIO_VALUE_FOREACH (key, dio_value_get_member (copied, "Keys"))
      first = fmin (first, dio_value_find_number (key, "Time"));
  if (!isfinite (first))
    return dio_refuse (error, _ ("the clipboard holds no keys"));
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    DIO_ARRAY_FOREACH (DioKey, key, lane->keys)
      key->is_selected = FALSE;
  DIO_VALUE_FOREACH (copied, lanes) {
    DioLane *lane = find_lane (score, dio_value_get_length (lanes) == 1 ? chosen : NULL, copied);
    if (lane == NULL)
      return dio_refuse (error, _ ("there is no track here for those keys; copy the keys of one "
                                   "track, and choose a track of the same kind"));
    DIO_VALUE_FOREACH (key, dio_value_get_member (copied, "Keys"))
      paste_key (lane, key, seconds - first);
  }
  return TRUE;
}
