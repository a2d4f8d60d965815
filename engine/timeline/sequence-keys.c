/* Keys for a parameter in a NAP sequence, with the player, the output and the track that it takes.
 */
#include "timeline/score-private.h"

#define OUTPUT_TYPE "nap::SequencePlayerCurveOutput"
#define TRACKS "Sequence Tracks"

/* The ID of its output for the parameter, or NULL. Interned. */
static const char *find_output (const DioObject *player, const DioObject *parameter) {
  g_autoptr (DioValue) whole = dio_object_read (player);
  DIO_VALUE_FOREACH (output, dio_value_get_member (whole, "Outputs"))
    if (g_strcmp0 (dio_value_find_text (output, "Type"), OUTPUT_TYPE) == 0 &&
        g_strcmp0 (dio_value_find_text (output, "Parameter"), dio_object_get_id (parameter)) == 0)
      return dio_value_intern_text (output, "mID");
  return NULL;
}

static DioObject *ensure_player (DioDocument *document, const DioObject *parameter,
                                 GError **error) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  DioObject *player = NULL;
  DIO_POINTER_FOREACH (DioObject, object, objects)
    if (dio_object_is_a (object, DIO_SEQUENCE_PLAYER_TYPE_NAME) &&
        (player == NULL || find_output (object, parameter) != NULL))
      player = object;
  if (player != NULL)
    return player;
  player = dio_edit_create (document, DIO_SEQUENCE_PLAYER_TYPE_NAME, NULL, NULL, error);
  return player != NULL && dio_edit_embed (&(DioSubject){ player }, "Clock",
                                           "nap::SequencePlayerStandardClock", error)
             ? player
             : NULL;
}

static gboolean prepare_player (DioObject *player, const DioObject *parameter, GError **error) {
  const DioSubject subject = { player };
  g_autoptr (DioValue) whole = dio_object_read (player);
  g_autofree char *name = g_strconcat (dio_object_get_id (player), ".json", NULL);
  g_autoptr (DioValue) show = dio_value_new_string (g_strdelimit (name, "/\\", '_'));
  if (*dio_value_intern_text (whole, "Default Show") == '\0' &&
      !dio_edit_set (&subject, "Default Show", show, error))
    return FALSE;
  return find_output (player, parameter) != NULL ||
         (dio_edit_insert_item (&subject, "Outputs", DIO_END, OUTPUT_TYPE, error) &&
          dio_item_set (&subject, "Outputs",
                        dio_value_get_length (dio_value_get_member (whole, "Outputs")), "Parameter",
                        dio_value_new_string (dio_object_get_id (parameter)), error));
}

static DioValue *spell_bound (double bound, guint n_axes) {
  const float number = (float) bound;
  return n_axes > 1 ? dio_value_new_vector ((float[]){ number, number, number, number }, n_axes)
                    : dio_value_new_float (number);
}

/* Its range is the parameter's. */
static gboolean add_track (DioDocument *document, const DioScore *score, const DioObject *parameter,
                           const DioValue *now, GError **error) {
  const DioSubject subject = { score->sequence };
  g_autoptr (DioValue) whole = dio_object_read (score->sequence);
  g_autoptr (DioValue) player = dio_object_read (score->object);
  const guint index = dio_value_get_length (dio_value_get_member (whole, TRACKS));
  const guint n_axes = dio_value_get_length (dio_value_get_member (now, "Value"));
  const double minimum = dio_value_find_number (now, "Minimum");
  const double maximum = dio_value_find_number (now, "Maximum");
  const char *name = dio_value_intern_text (now, "Name");
  g_autofree char *type = n_axes > 1 ? g_strdup_printf ("nap::SequenceTrackCurveVec%u", n_axes)
                                     : g_strdup ("nap::SequenceTrackCurveFloat");
  return dio_edit_insert_item (&subject, TRACKS, DIO_END, type, error) &&
         dio_item_set (&subject, TRACKS, index, "Output ID",
                       dio_value_new_string (find_output (score->object, parameter)), error) &&
         dio_item_set (&subject, TRACKS, index, "Name",
                       dio_value_new_string (*name != '\0' ? name : dio_object_get_id (parameter)),
                       error) &&
         dio_item_set (&subject, TRACKS, index, "Minimum", spell_bound (minimum, n_axes), error) &&
         dio_item_set (&subject, TRACKS, index, "Maximum",
                       spell_bound (maximum > minimum ? maximum : minimum + 1, n_axes), error) &&
         dio_sequence_store (document, dio_value_intern_text (player, "Default Show"), score->file,
                             error);
}

static gboolean can_be_driven (const DioObject *parameter) {
  static const char *const types[] = { "Float", "Double", "Int", "Long", "Vec2", "Vec3", "Vec4" };
  for (gsize i = 0; i < G_N_ELEMENTS (types); i++) {
    g_autofree char *type = g_strconcat ("nap::Parameter", types[i], NULL);
    if (dio_object_is_a (parameter, type))
      return TRUE;
  }
  return FALSE;
}

gboolean dio_edit_key_sequence (DioDocument *document, DioObject **player, DioObject *parameter,
                                const GPtrArray *samples, double seconds, GError **error) {
  const DioSubject target = { parameter };
  if (!can_be_driven (parameter))
    return dio_refuse (error, _ ("a sequence drives only parameters that hold numbers or vectors"));
  if (*player == NULL && (*player = ensure_player (document, parameter, error)) == NULL)
    return FALSE;
  g_autoptr (DioValue) now = dio_object_read_effective (parameter, NULL);
  g_autoptr (DioScore) score = prepare_player (*player, parameter, error)
                                   ? dio_score_read (document, *player, NULL, error)
                                   : NULL;
  const char *first = ((const DioSample *) samples->pdata[0])->path;
  if (score != NULL && dio_score_find_lane (score, &target, first) == NULL) {
    g_autoptr (DioScore) old = g_steal_pointer (&score);
    if (add_track (document, old, parameter, now, error))
      score = dio_score_read (document, *player, NULL, error);
  }
  if (score == NULL)
    return FALSE;
  DIO_POINTER_FOREACH (const DioSample, sample, samples) {
    DioLane *lane = dio_score_find_lane (score, &target, sample->path);
    if (lane == NULL)
      return dio_refuse (error,
                         _ ("a sequence drives only parameters that hold numbers or vectors"));
    dio_lane_put_key (lane, seconds, sample->number, NULL);
  }
  /* A new segment needs a curve for every axis. */
  DIO_POINTER_FOREACH (DioLane, lane, score->lanes)
    if (lane->target == parameter && lane->keys->len == 0)
      dio_lane_put_key (lane, seconds, dio_value_find_number (now, lane->property), NULL);
  return dio_score_write (document, score, error);
}
