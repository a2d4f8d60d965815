/* The score of a nap::Sequence, which a sequence player keeps in a file of its own.
 *
 * A curve track is cut into segments. Each has a curve for each axis, whose times and values run
 * from 0 to 1 over the segment and the track's range. Here a segment reaches from its first key to
 * its last, so moving those resizes it. */
#include "timeline/score-private.h"

#define TRACKS "Sequence Tracks"
#define CURVE_TRACK "nap::SequenceTrackCurve"
#define EVENT "nap::SequenceTrackSegmentEvent"
/* NAP's own segments overlap by the rounding of floats. */
#define OVERLAP 1e-4

static const char *const event_types[] = { EVENT "String", EVENT "Float", EVENT "Int",
                                           EVENT "Vec2",   EVENT "Vec3",  EVENT "Vec4" };

/* 0 unless it is a curve track. */
static guint count_axes (const DioValue *track) {
  static const char *const types[] = { CURVE_TRACK "Float", CURVE_TRACK "Vec2", CURVE_TRACK "Vec3",
                                       CURVE_TRACK "Vec4" };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (g_strcmp0 (dio_value_find_text (track, "Type"), types[i]) == 0)
      return i + 1;
  return 0;
}

static double read_bound (const DioValue *track, const char *name, int axis) {
  const DioValue *bound = dio_value_get_member (track, name);
  return axis < 0 ? dio_value_get_number (bound)
                  : dio_value_find_number (bound, (char[]){ "xyzw"[axis], '\0' });
}

static DioCurveScale make_scale (const DioValue *track, int axis, DioSegment segment) {
  const double minimum = read_bound (track, "Minimum", axis);
  return (DioCurveScale){ segment.start, segment.duration, minimum,
                          read_bound (track, "Maximum", axis) - minimum };
}

static DioSegment read_extent (const DioValue *segment) {
  return (DioSegment){ dio_value_find_number (segment, "Start Time"),
                       dio_value_find_number (segment, "Duration") };
}

static DioObject *find_curve (const DioScore *score, const DioValue *segment, int axis) {
  g_autofree char *path = g_strdup_printf ("Curves/%d", MAX (axis, 0));
  const char *id = dio_value_get_string (dio_value_lookup (segment, path));
  DioObject *curve = id != NULL ? dio_document_find (score->file, id) : NULL;
  return curve != NULL && dio_object_is_a (curve, DIO_FCURVE_TYPE_NAME) ? curve : NULL;
}

static DioKey read_event (const DioValue *event, guint item) {
  const DioValue *value = dio_value_get_member (event, "Value");
  g_autofree char *json = value != NULL ? dio_value_to_json (value) : NULL;
  DioKey key = { dio_value_find_number (event, "Start Time"), .item = item };
  for (guint i = 0; i < G_N_ELEMENTS (event_types); i++)
    if (g_strcmp0 (dio_value_find_text (event, "Type"), event_types[i]) == 0)
      key.value = i;
  key.text = key.value == 0 || json == NULL ? dio_value_intern_text (event, "Value")
                                            : g_intern_string (json);
  return key;
}

/* It holds the color that is reached at its start time, from the one before or from nothing at 0.
 */
static DioSegment read_fade (const DioScore *score, const DioLane *lane, const DioValue *segment) {
  const char *method = dio_value_intern_text (segment, "BlendMethod");
  const DioObject *curve = dio_document_find (
      score->file, dio_value_intern_text (dio_value_get_member (segment, "Curve"), "mID"));
  DioSegment made = { .fade.in_oklab = g_ascii_strcasecmp (method, "Oklab") == 0, .curve = curve };
  if (lane->segments->len > 0) {
    const DioSegment *before = &g_array_index (lane->segments, DioSegment, lane->segments->len - 1);
    made.start = before->start + before->duration;
    memcpy (made.fade.from, before->fade.to, sizeof made.fade.from);
  }
  made.duration = MAX (dio_value_find_number (segment, "Start Time") - made.start, 0);
  guint length = 0;
  DIO_VALUE_FOREACH (channel, dio_value_lookup (segment, "Color/Values"))
    if (length < G_N_ELEMENTS (made.fade.to))
      made.fade.to[length++] = (float) dio_value_get_number (channel);
  return made;
}

static void read_segment (DioDocument *document, DioScore *score, DioLane *lane,
                          const DioValue *track, const DioValue *segment) {
  if (lane->kind == DIO_LANE_EVENTS) {
    const DioKey key = read_event (segment, lane->keys->len + 1);
    g_array_append_val (lane->keys, key);
    return;
  }
  DioSegment extent =
      lane->kind == DIO_LANE_COLORS ? read_fade (score, lane, segment) : read_extent (segment);
  if (lane->kind == DIO_LANE_NUMBER) {
    const DioObject *curve = find_curve (score, segment, lane->axis);
    const DioCurveScale scale = make_scale (track, lane->axis, extent);
    dio_curve_read_keys (curve, &scale, lane->segments->len, lane->keys);
    lane->is_broken |= curve == NULL;
  } else if (lane->kind == DIO_LANE_SOUNDS) {
    extent.sound = dio_value_intern_text (segment, "BufferID");
    extent.skipped = dio_value_find_number (segment, "Start Time In Segment");
    if (score->sound == NULL) {
      score->sound = dio_document_find (document, extent.sound);
      score->sound_start = extent.start - extent.skipped;
    }
  }
  g_array_append_val (lane->segments, extent);
}

/* The parameter of the player's output that the lane names. */
static void find_target (DioDocument *document, const DioValue *player, DioLane *lane) {
  DIO_VALUE_FOREACH (output, dio_value_get_member (player, "Outputs"))
    if (dio_value_intern_text (output, "mID") == lane->output)
      lane->target = dio_document_find (document, dio_value_intern_text (output, "Parameter"));
  g_autofree char *axis = g_strdup_printf ("Value/%c", "xyzw"[MAX (lane->axis, 0)]);
  lane->property = g_intern_string (lane->axis < 0 ? "Value" : axis);
  lane->is_broken |= player != NULL && lane->target == NULL;
}

static void read_track (DioDocument *document, DioScore *score, const DioValue *player,
                        const DioValue *track, guint index) {
  const guint n_axes = count_axes (track);
  const char *type = dio_value_intern_text (track, "Type");
  const DioLaneKind kind = n_axes > 0                                      ? DIO_LANE_NUMBER
                           : g_str_equal (type, "nap::SequenceTrackEvent") ? DIO_LANE_EVENTS
                           : g_str_equal (type, "nap::SequenceTrackColor") ? DIO_LANE_COLORS
                           : g_str_equal (type, "nap::SequenceTrackAudio") ? DIO_LANE_SOUNDS
                                                                           : DIO_LANE_FOREIGN;
  for (guint i = 0; i < MAX (n_axes, 1); i++) {
    g_autofree char *id = g_strdup_printf ("%s/%u", dio_value_intern_text (track, "mID"), i);
    DioLane *lane = dio_score_add_lane (score, kind, id);
    const char *name = dio_value_intern_text (track, "Name");
    lane->track = index;
    lane->output = dio_value_intern_text (track, "Output ID");
    lane->axis = n_axes > 1 ? (int) i : -1;
    lane->label = *name != '\0' ? name : lane->output;
    if (n_axes > 1) {
      lane->owner = lane->label;
      lane->label = g_intern_string ((char[]){ "XYZW"[i], '\0' });
    }
    DIO_VALUE_FOREACH (segment, dio_value_get_member (track, "Segments"))
      read_segment (document, score, lane, track, segment);
    if (n_axes > 0 || kind == DIO_LANE_COLORS)
      find_target (document, player, lane);
  }
}

static void read_lanes (DioDocument *document, DioScore *score, const DioValue *player) {
  g_autoptr (DioValue) whole = dio_object_read_effective (score->sequence, NULL);
  DioLane *markers = dio_score_add_lane (score, DIO_LANE_MARKERS, "");
  DIO_VALUE_FOREACH (marker, dio_value_get_member (whole, "Sequence Markers")) {
    const DioKey key = { dio_value_find_number (marker, "Time"),
                         .text = dio_value_intern_text (marker, "Message"),
                         .item = markers->keys->len + 1 };
    g_array_append_val (markers->keys, key);
  }
  guint index = 0;
  DIO_VALUE_FOREACH (track, dio_value_get_member (whole, TRACKS))
    read_track (document, score, player, track, index++);
  score->length = dio_value_find_number (whole, "Duration");
}

static gboolean read_sequence (DioDocument *document, DioScore *score, GError **error) {
  score->file = dio_document_ref (document);
  score->sequence = score->object;
  read_lanes (document, score, NULL);
  return TRUE;
}

static const char *get_show (const DioScore *score) {
  g_autoptr (DioValue) player = dio_object_read (score->object);
  return dio_value_intern_text (player, "Default Show");
}

static gboolean read_player (DioDocument *document, DioScore *score, GError **error) {
  score->file = dio_sequence_open (document, get_show (score), error);
  for (guint i = 0; score->file != NULL && i < dio_document_get_n_objects (score->file); i++) {
    score->sequence = dio_document_get_object (score->file, i);
    if (dio_object_is_a (score->sequence, DIO_SEQUENCE_TYPE_NAME)) {
      g_autoptr (DioValue) player = dio_object_read_effective (score->object, NULL);
      read_lanes (document, score, player);
      score->loops = dio_value_get_bool (dio_value_get_member (player, "Loop"));
      return TRUE;
    }
  }
  return score->file != NULL &&
         dio_fail (error, DIO_ERROR_INVALID, _ ("“%s” holds no sequence"), get_show (score));
}

gboolean dio_score_check (const DioScore *score, GError **error) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (score->file);
  DIO_POINTER_FOREACH (const DioObject, object, objects)
    for (guint i = 0; i < object->data->n_faults; i++)
      if (object->data->faults[i].kind == DIO_FAULT_WRONG ||
          object->data->faults[i].kind == DIO_FAULT_DOUBTFUL)
        return dio_fail (error, DIO_ERROR_INVALID, "%s: %s, %s: %s", get_show (score),
                         object->data->id, object->data->faults[i].path,
                         object->data->faults[i].message);
  return TRUE;
}

/* One curve track that is being written. */
typedef struct {
  DioScore *score;
  DioSubject subject;
  DioLane *const *lanes;
  guint n_axes;
  const DioValue *track;
  const char *array; /* The path of its segments. */
} Writer;

static GArray *list_keys_of (const DioLane *lane, guint segment) {
  GArray *keys = g_array_new (FALSE, FALSE, sizeof (DioKey));
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
    if (key->segment == segment)
      g_array_append_val (keys, *key);
  return keys;
}

/* From the first key of any axis to the last. Without keys, its duration is 0. */
static DioSegment measure (const Writer *self, guint segment, const DioSegment *old) {
  double first = INFINITY, last = -INFINITY;
  for (guint i = 0; i < self->n_axes; i++)
    DIO_ARRAY_FOREACH (const DioKey, key, self->lanes[i]->keys)
      if (key->segment == segment)
        first = MIN (first, key->time), last = MAX (last, key->time);
  if (first > last)
    return (DioSegment){ 0 };
  const DioSegment extent = { first, last - first > DIO_MOMENT ? last - first : 1 };
  return old != NULL && fabs (old->start - first) <= DIO_MOMENT &&
                 fabs (old->duration - extent.duration) <= DIO_MOMENT
             ? *old
             : extent;
}

/* NAP's editor expects a point at both ends of each curve. These change none of its values. */
static void reach_ends (GArray *keys, DioSegment extent) {
  const double slack = 1e-6 * extent.duration;
  if (keys->len < 2)
    return;
  DioKey *last = &g_array_index (keys, DioKey, keys->len - 1);
  if (last->time < extent.start + extent.duration - slack) {
    last->easing = DIO_EASING_LINEAR;
    g_array_append_vals (keys, &(DioKey){ extent.start + extent.duration, last->value }, 1);
  }
  const DioKey first = g_array_index (keys, DioKey, 0);
  if (first.time > extent.start + slack)
    g_array_prepend_vals (keys, &(DioKey){ extent.start, first.value }, 1);
}

static gboolean add_segment (const Writer *self, guint index, GError **error) {
  g_autofree char *type =
      g_strconcat ("nap::SequenceTrackSegmentCurve",
                   dio_value_find_text (self->track, "Type") + strlen (CURVE_TRACK), NULL);
  g_autoptr (DioValue) curves = dio_value_new_array ();
  g_autoptr (DioValue) easings = dio_value_new_array ();
  for (guint i = 0; i < self->n_axes; i++) {
    const DioObject *curve =
        dio_edit_create (self->score->file, DIO_FCURVE_TYPE_NAME, NULL, NULL, error);
    if (curve == NULL)
      return FALSE;
    dio_value_append (curves, dio_value_new_string (dio_object_get_id (curve)));
    dio_value_append (easings, dio_value_new_string (dio_easing_names[DIO_EASING_LINEAR]));
  }
  const DioSubject *subject = &self->subject;
  return dio_edit_insert_item (subject, self->array, DIO_END, type, error) &&
         dio_item_set (subject, self->array, index, "Curves", g_steal_pointer (&curves), error) &&
         dio_item_set (subject, self->array, index, "Curve Types", g_steal_pointer (&easings),
                       error);
}

/* The caller owns it. */
static DioValue *read_segment_now (const Writer *self, guint index) {
  g_autoptr (DioValue) whole = dio_object_read (self->score->sequence);
  g_autofree char *path = g_strdup_printf ("%s/%u", self->array, index);
  return dio_value_copy (dio_value_lookup (whole, path));
}

/* After their segment has gone. */
static gboolean delete_curves (const DioScore *score, const DioValue *segment, GError **error) {
  for (int axis = 0; axis < 4; axis++) {
    DioObject *curve = find_curve (score, segment, axis);
    g_autoptr (GPtrArray) uses = curve != NULL ? dio_object_list_uses (curve) : NULL;
    if (uses != NULL && uses->len == 0 && !dio_edit_delete (curve, NULL, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean is_as_read (const DioObject *curve, const DioCurveScale *scale,
                            const GArray *keys) {
  g_autoptr (GArray) old = g_array_new (FALSE, FALSE, sizeof (DioKey));
  dio_curve_read_keys (curve, scale, 0, old);
  dio_keys_sort (old);
  for (guint i = 0; i < old->len && old->len == keys->len; i++) {
    const DioKey *a = &g_array_index (old, DioKey, i), *b = &g_array_index (keys, DioKey, i);
    if (a->time != b->time || a->value != b->value || a->in[0] != b->in[0] ||
        a->in[1] != b->in[1] || a->out[0] != b->out[0] || a->out[1] != b->out[1] ||
        a->easing != b->easing || a->is_broken != b->is_broken)
      return FALSE;
  }
  return old->len == keys->len;
}

static gboolean is_unchanged (const Writer *self, const DioValue *segment, guint index) {
  for (guint i = 0; i < self->n_axes; i++) {
    const int axis = self->lanes[i]->axis;
    const DioCurveScale scale = make_scale (self->track, axis, read_extent (segment));
    g_autoptr (GArray) keys = list_keys_of (self->lanes[i], index);
    if (!is_as_read (find_curve (self->score, segment, axis), &scale, keys))
      return FALSE;
  }
  return TRUE;
}

static gboolean write_segment (const Writer *self, guint index, DioSegment extent, GError **error) {
  const DioSubject *subject = &self->subject;
  g_autoptr (DioValue) segment = read_segment_now (self, index);
  if (extent.duration == 0)
    return dio_edit_remove_item (subject, self->array, index, error) &&
           delete_curves (self->score, segment, error);
  for (guint i = 0; i < self->n_axes; i++) {
    const DioLane *lane = self->lanes[i];
    const DioCurveScale scale = make_scale (self->track, lane->axis, extent);
    DioObject *curve = find_curve (self->score, segment, lane->axis);
    g_autoptr (GArray) keys = list_keys_of (lane, index);
    reach_ends (keys, extent);
    if (curve == NULL)
      return dio_refuse (error, _ ("a curve of this track is missing"));
    if (scale.range == 0)
      return dio_refuse (error, _ ("the minimum and the maximum of this track are the same"));
    if (!dio_curve_write_keys (curve, &scale, keys, error))
      return FALSE;
  }
  return dio_item_set (subject, self->array, index, "Start Time",
                       dio_value_new_double (extent.start), error) &&
         dio_item_set (subject, self->array, index, "Duration",
                       dio_value_new_double (extent.duration), error);
}

static gboolean overlap (DioSegment a, DioSegment b) {
  return MIN (a.start + a.duration, b.start + b.duration) - MAX (a.start, b.start) > OVERLAP;
}

/* `end` grows to that of the last segment. */
static gboolean write_curves (const Writer *self, double *end, GError **error) {
  const GArray *old = self->lanes[0]->segments;
  if (old->len == 0) {
    const DioSegment extent = measure (self, 0, NULL);
    *end = MAX (*end, extent.start + extent.duration);
    return extent.duration == 0 ||
           (add_segment (self, 0, error) && write_segment (self, 0, extent, error));
  }
  const DioSegment *before = &g_array_index (old, DioSegment, 0);
  g_autofree DioSegment *after = g_memdup2 (before, old->len * sizeof *before);
  g_autoptr (GArray) changed = g_array_new (FALSE, FALSE, sizeof (guint));
  guint index = 0;
  DIO_VALUE_FOREACH (segment, dio_value_get_member (self->track, "Segments")) {
    if (!is_unchanged (self, segment, index)) {
      after[index] = measure (self, index, &before[index]);
      g_array_prepend_val (changed, index);
    }
    index++;
  }
  DIO_ARRAY_FOREACH (const guint, at, changed) {
    for (guint i = 0; i < old->len; i++)
      if (i != *at && overlap (after[*at], after[i]) && !overlap (before[*at], before[i]))
        return dio_refuse (error, _ ("two segments of a sequence cannot overlap"));
    if (!write_segment (self, *at, after[*at], error))
      return FALSE;
    *end = MAX (*end, after[*at].start + after[*at].duration);
  }
  return TRUE;
}

static const char *get_marker_type (const DioKey *key) {
  return "nap::SequenceMarker";
}

static const char *get_event_type (const DioKey *key) {
  return event_types[(guint) CLAMP (key->value, 0, G_N_ELEMENTS (event_types) - 1)];
}

static DioValue *spell_event (const DioKey *key, GError **error) {
  return key->value == 0 ? dio_value_new_string (key->text) : dio_value_parse (key->text, error);
}

static gboolean write_cues (const DioLane *lane, const Writer *writer, double *end,
                            GError **error) {
  const DioCueLayout markers = { "Sequence Markers", "Time", "Message", get_marker_type };
  const DioCueLayout events = { writer->array, "Start Time", "Value", get_event_type, spell_event };
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
    *end = MAX (*end, key->time);
  return dio_lane_write_cues (lane, &writer->subject,
                              lane->kind == DIO_LANE_MARKERS ? &markers : &events, error);
}

static gboolean write_sequence (DioDocument *document, DioScore *score, GError **error) {
  g_autoptr (DioValue) whole = dio_object_read_effective (score->sequence, NULL);
  const double duration = dio_value_find_number (whole, "Duration");
  double end = 0;
  for (guint i = 0; i < score->lanes->len;) {
    DioLane *const *lanes = (DioLane *const *) score->lanes->pdata + i;
    g_autofree char *path = g_strdup_printf (TRACKS "/%u", lanes[0]->track);
    g_autofree char *array = g_strconcat (path, "/Segments", NULL);
    const DioValue *track = dio_value_lookup (whole, path);
    const gboolean has_curves = lanes[0]->kind == DIO_LANE_NUMBER;
    const Writer writer = { score, { score->sequence },
                            lanes, has_curves ? count_axes (track) : 1,
                            track, array };
    gboolean is_changed = FALSE;
    for (guint axis = 0; axis < writer.n_axes; axis++)
      is_changed |= lanes[axis]->is_changed && dio_lane_has_keys (lanes[axis]);
    if (is_changed && !(has_curves ? write_curves (&writer, &end, error)
                                   : write_cues (lanes[0], &writer, &end, error)))
      return FALSE;
    i += writer.n_axes;
  }
  g_autoptr (DioValue) longer = dio_value_new_double (end);
  return end <= duration + DIO_MOMENT ||
         dio_edit_set (&(DioSubject){ score->sequence }, "Duration", longer, error);
}

static gboolean remove_track (DioDocument *document, DioScore *score, const DioLane *lane,
                              GError **error) {
  g_autoptr (DioValue) whole = dio_object_read (score->sequence);
  g_autofree char *path = g_strdup_printf (TRACKS "/%u/Segments", lane->track);
  if (!dio_edit_remove_item (&(DioSubject){ score->sequence }, TRACKS, lane->track, error))
    return FALSE;
  DIO_VALUE_FOREACH (segment, dio_value_lookup (whole, path))
    if (!delete_curves (score, segment, error))
      return FALSE;
  return TRUE;
}

static gboolean write_player (DioDocument *document, DioScore *score, GError **error) {
  return write_sequence (document, score, error) &&
         dio_sequence_store (document, get_show (score), score->file, error);
}

static gboolean remove_player_track (DioDocument *document, DioScore *score, const DioLane *lane,
                                     GError **error) {
  return remove_track (document, score, lane, error) &&
         dio_sequence_store (document, get_show (score), score->file, error);
}

const DioScoreFormat dio_sequence_format = { DIO_SEQUENCE_TYPE_NAME, read_sequence, write_sequence,
                                             remove_track };
const DioScoreFormat dio_sequence_player_format = { DIO_SEQUENCE_PLAYER_TYPE_NAME, read_player,
                                                    write_player, remove_player_track };
