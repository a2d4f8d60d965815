/* The score of a dio::TimelineComponent. */
#include "timeline/score-private.h"

#include "types/value-private.h"

/* Links and files have members of their own, so that they follow renames and moves. */
static const char *find_text_member (const DioValue *key) {
  for (const char *const *name = DIO_NAMES ("Resource", "File", "Text"); *name != NULL; name++)
    if (*dio_value_get_text (key, *name) != '\0')
      return g_intern_string (*name);
  return NULL;
}

DioKey dio_key_read (const DioValue *value, guint item) {
  const char *member = find_text_member (value);
  return (DioKey){
    dio_value_find_number (value, "Time"),
    dio_value_find_number (value, "Value"),
    { (float) dio_value_find_number (value, "In/x"),
      (float) dio_value_find_number (value, "In/y") },
    { (float) dio_value_find_number (value, "Out/x"),
      (float) dio_value_find_number (value, "Out/y") },
    dio_easing_parse (dio_value_find_text (value, "Curve"), DIO_EASING_LINEAR),
    dio_value_get_bool (dio_value_get_member (value, "Broken")),
    member != NULL ? dio_value_intern_text (value, member) : g_intern_string (""),
    item,
  };
}

static void read_track (DioDocument *document, DioScore *score, const DioValue *track,
                        guint index) {
  g_autofree char *position = g_strdup_printf ("/%u", index);
  const char *id = dio_value_intern_text (track, "mID");
  DioLane *lane = dio_score_add_lane (score, DIO_LANE_NUMBER, *id != '\0' ? id : position);
  const char *component = dio_value_intern_text (track, "Component");
  lane->track = index;
  lane->owner = *component != '\0' ? component : dio_value_intern_text (track, "Resource");
  lane->label = lane->property = dio_value_intern_text (track, "Property");
  lane->is_muted = dio_value_get_bool (dio_value_get_member (track, "Muted"));
  lane->target = dio_link_resolve (document, score->place,
                                   *component != '\0' ? DIO_KIND_COMPONENT : DIO_KIND_RESOURCE,
                                   lane->owner, &lane->target_place, NULL);
  lane->is_broken = lane->target == NULL;
  DIO_VALUE_FOREACH (value, dio_value_get_member (track, "Keys")) {
    const DioKey key = dio_key_read (value, lane->keys->len + 1);
    if (lane->text_member == NULL)
      lane->text_member = find_text_member (value);
    g_array_append_val (lane->keys, key);
  }
}

static gboolean read_timeline (DioDocument *document, DioScore *score, GError **error) {
  if (score->place == NULL && dio_object_get_role (score->object) == DIO_ROLE_COMPONENT)
    score->place = dio_place_new (dio_object_get_owner (score->object));
  g_autoptr (DioValue) whole = dio_object_read_effective (score->object, score->place);
  DioLane *markers = dio_score_add_lane (score, DIO_LANE_MARKERS, "");
  DIO_VALUE_FOREACH (marker, dio_value_get_member (whole, "Markers")) {
    const DioKey key = { dio_value_find_number (marker, "Time"),
                         dio_value_get_length (dio_value_get_member (marker, "Actions")),
                         .text = dio_value_intern_text (marker, "Name"),
                         .item = markers->keys->len + 1 };
    g_array_append_val (markers->keys, key);
  }
  guint index = 0;
  DIO_VALUE_FOREACH (track, dio_value_get_member (whole, "Tracks"))
    read_track (document, score, track, index++);
  score->loops = dio_value_get_bool (dio_value_get_member (whole, "Loop"));
  score->loop_start = dio_value_find_number (whole, "LoopStart");
  score->loop_end = dio_value_find_number (whole, "LoopEnd");
  score->sound = dio_document_find (document, dio_value_intern_text (whole, "Waveform"));
  return TRUE;
}

static int find_axis (const char *property) {
  const char *last = strrchr (property, '/');
  const char *letter = last != NULL && strlen (last) == 2 ? strchr ("xyzw0123", last[1]) : NULL;
  return letter == NULL ? -1 : g_ascii_isdigit (*letter) ? *letter - '0' : (*letter - 'x') & 3;
}

static void label_lane (DioLane *lane) {
  g_autoptr (DioValue) whole = dio_object_read_effective (lane->target, lane->target_place);
  const DioValueKind kind = dio_value_get_kind (dio_value_lookup (whole, lane->property));
  g_autofree char *label = dio_object_label_property (lane->target, lane->property);
  lane->owner = g_intern_string (dio_object_get_id (lane->target));
  if (lane->target_place != NULL) {
    const DioObject *entity = dio_place_get_object (lane->target_place);
    g_autofree char *path = dio_place_to_string (lane->target_place);
    const char *number = strrchr (strrchr (path, '/'), ':');
    g_autofree char *name = g_strconcat (dio_template_get_name (entity), number, NULL);
    lane->owner = g_intern_string (name);
  }
  lane->label = g_intern_string (label);
  lane->axis = find_axis (lane->property);
  lane->is_broken = kind < DIO_VALUE_BOOL || kind > DIO_VALUE_STRING;
  lane->kind = kind == DIO_VALUE_STRING ? DIO_LANE_TEXT
               : kind == DIO_VALUE_BOOL ? DIO_LANE_SWITCH
                                        : DIO_LANE_NUMBER;
}

void dio_score_label (DioScore *score) {
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    if (score->format == &dio_timeline_format && lane->target != NULL)
      label_lane (lane);
}

DioLane *dio_score_find_lane (const DioScore *score, const DioSubject *target,
                              const char *property) {
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    if (lane->target == target->object && g_str_equal (lane->property, property) &&
        (target->place == NULL ||
         (lane->target_place != NULL && dio_place_equal (lane->target_place, target->place))))
      return lane;
  return NULL;
}

/* Without what is usual, so that a plain key is two numbers. */
DioValue *dio_key_spell (const DioKey *key, const char *text_member) {
  DioValue *value = dio_value_new_struct ();
  const gboolean has_text = key->text != NULL && *key->text != '\0';
  dio_value_set_member (value, "Time", dio_value_new_double (key->time));
  if (has_text)
    dio_value_set_text (value, text_member, key->text);
  else
    dio_value_set_member (value, "Value", dio_value_new_double (key->value));
  if (key->easing != DIO_EASING_LINEAR)
    dio_value_set_text (value, "Curve", dio_easing_names[key->easing]);
  if (key->in[0] != 0 || key->in[1] != 0)
    dio_value_set_member (value, "In", dio_value_new_vector (key->in, 2));
  if (key->out[0] != 0 || key->out[1] != 0)
    dio_value_set_member (value, "Out", dio_value_new_vector (key->out, 2));
  if (key->is_broken)
    dio_value_set_member (value, "Broken", dio_value_new_bool (TRUE));
  return value;
}

static const char *get_marker_type (const DioKey *key) {
  return DIO_MARKER_TYPE_NAME;
}

static gboolean complete_marker (const DioSubject *subject, guint index, const DioKey *key,
                                 GError **error) {
  g_autoptr (DioValue) original =
      key->original != 0 ? dio_value_parse (g_quark_to_string (key->original), NULL) : NULL;
  for (const char *const *name = DIO_NAMES ("Signal", "Actions"); *name != NULL; name++) {
    const DioValue *member = dio_value_get_member (original, *name);
    if (member == NULL)
      continue;
    DioValue *copy = dio_value_copy (member);
    g_autoptr (GHashTable) map = dio_id_map_new ();
    dio_value_refresh_ids (copy, subject->object->document, NULL, NULL, map);
    if (!dio_item_set (subject, "Markers", index, *name, copy, error))
      return FALSE;
  }
  return TRUE;
}

static const char *choose_text_member (const DioLane *lane) {
  gboolean has_text = FALSE;
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
    has_text |= key->text != NULL && *key->text != '\0';
  g_autoptr (DioField) root =
      has_text && lane->target != NULL ? dio_field_new (lane->target, lane->target_place) : NULL;
  const DioField *field = root != NULL ? dio_field_find (root, lane->property) : NULL;
  if (field == NULL)
    return lane->text_member != NULL ? lane->text_member : "Text";
  return field->kind == DIO_KIND_RESOURCE ? "Resource"
         : field->kind == DIO_KIND_FILE   ? "File"
                                          : "Text";
}

static gboolean write_lane (const DioSubject *subject, const DioLane *lane, GError **error) {
  static const DioCueLayout markers = { "Markers", "Time", "Name", get_marker_type,
                                        .complete = complete_marker };
  if (lane->kind == DIO_LANE_MARKERS)
    return dio_lane_write_cues (lane, subject, &markers, error);
  const char *text_member = choose_text_member (lane);
  DioValue *keys = dio_value_new_array ();
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
    dio_value_append (keys, dio_key_spell (key, text_member));
  return dio_item_set (subject, "Tracks", lane->track, "Keys", keys, error);
}

static gboolean write_timeline (DioDocument *document, DioScore *score, GError **error) {
  const DioSubject subject = { score->object, score->place, DIO_SCOPE_TEMPLATE };
  DIO_POINTER_FOREACH (const DioLane, lane, score->lanes)
    if (lane->is_changed && !write_lane (&subject, lane, error))
      return FALSE;
  return TRUE;
}

static gboolean remove_track (DioDocument *document, DioScore *score, const DioLane *lane,
                              GError **error) {
  return dio_edit_remove_item (&(DioSubject){ score->object, score->place, DIO_SCOPE_TEMPLATE },
                               "Tracks", lane->track, error);
}

const DioScoreFormat dio_timeline_format = { DIO_TIMELINE_TYPE_NAME, read_timeline, write_timeline,
                                             remove_track };
