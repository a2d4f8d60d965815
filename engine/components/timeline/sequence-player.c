/* nap::SequencePlayer: plays its Default Show. Its own members stay described. */
#include "components/timeline/show.h"
#include "scene/files-internal.h"

#define SHOW "Default Show"

typedef struct {
  DioShow show;
  GPtrArray *outputs;   /* The interned ID of each cue's output, by its `segment`. */
  const char *unplayed; /* The name of a track of another kind, or NULL. */
} State;

static const DioProperty properties[] = {
  DIO_CLOCK_PROPERTIES (DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE),
  { 0 },
};

static gboolean load_curves (DioScene *scene, DioShow *show, const DioLane *lane, GError **error) {
  const DioInstance target =
      lane->target != NULL ? dio_scene_find_resource (scene, lane->target) : (DioInstance){ 0 };
  DioChannel channel;
  /* NAP's editor makes tracks without an output. */
  if (*lane->output == '\0')
    return TRUE;
  if (!DIO_HANDLE_IS_SET (target))
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("no output called “%s” has a parameter"),
                     lane->output);
  if (!dio_channel_bind (&channel, scene, target, lane->property, error))
    return FALSE;
  if (dio_object_is_a (lane->target, "nap::ParameterInt") ||
      dio_object_is_a (lane->target, "nap::ParameterLong"))
    channel.kind = DIO_CHANNEL_TRUNCATED;
  g_autoptr (GPtrArray) parts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  for (guint i = 0; i < lane->segments->len; i++)
    g_ptr_array_add (parts, g_array_new (FALSE, FALSE, sizeof (DioKey)));
  DIO_ARRAY_FOREACH (const DioKey, key, lane->keys)
    g_array_append_vals (parts->pdata[key->segment], key, 1);
  /* Where segments overlap the first counts, so it drives last. */
  for (guint i = parts->len; i-- > 0;) {
    const DioSegment segment = g_array_index (lane->segments, DioSegment, i);
    const GArray *keys = parts->pdata[i];
    channel.from = segment.start;
    channel.until = segment.start + segment.duration;
    dio_show_add_channel (show, channel, (const DioKey *) keys->data, keys->len);
  }
  return TRUE;
}

static void load_cues (State *state, const DioLane *lane) {
  DIO_ARRAY_FOREACH (DioKey, cue, lane->keys) {
    cue->segment = state->outputs->len;
    g_array_append_val (state->show.cues, *cue);
  }
  g_ptr_array_add (state->outputs, (gpointer) lane->output);
}

static void load (DioScene *scene, DioInstance self, DioShow *show, gboolean warns) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioScore) score = dio_score_read (dio_scene_get_document (scene),
                                               dio_instance_get_object (scene, self), NULL, &error);
  g_ptr_array_set_size (((State *) show)->outputs, 0);
  for (guint i = 0; score != NULL && i < score->lanes->len; i++) {
    const DioLane *lane = score->lanes->pdata[i];
    if (lane->kind == DIO_LANE_NUMBER)
      show->is_incomplete |= !load_curves (scene, show, lane, error == NULL ? &error : NULL);
    else if (lane->kind != DIO_LANE_FOREIGN)
      load_cues ((State *) show, lane);
    else
      ((State *) show)->unplayed = lane->label;
  }
  show->length = score != NULL ? score->length : 0;
  dio_keys_sort (show->cues);
  if (error != NULL && warns)
    dio_instance_warn (scene, self, SHOW, "%s", error->message);
}

/* An event becomes a signal that is named after its output. */
static void fire (DioScene *scene, DioInstance self, const DioKey *cue) {
  const State *state = dio_instance_get_state (scene, self);
  const char *output = state->outputs->pdata[cue->segment];
  g_autoptr (DioValue) value = cue->value != 0 ? dio_value_parse (cue->text, NULL) : NULL;
  double numbers[4] = { dio_value_get_number (value) };
  guint length = 0;
  DIO_VALUE_FOREACH (axis, value)
    if (length < G_N_ELEMENTS (numbers))
      numbers[length++] = dio_value_get_number (axis);
  if (output != NULL && *output != '\0')
    dio_scene_publish (scene, self, output, numbers, MAX (length, value != NULL), cue->text);
}

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state,
                      GError **error) {
  static const DioShowKind kind = { load, fire };
  const DioDocument *document = dio_scene_get_document (scene);
  g_autoptr (DioValue) whole = dio_object_read (dio_instance_get_object (scene, self));
  const char *name = dio_value_find_text (whole, SHOW);
  g_autofree char *path = name != NULL ? dio_sequence_locate (document, name) : NULL;
  if (path != NULL)
    dio_instance_note_file (scene, self, path);
  ((State *) state)->outputs = g_ptr_array_new ();
  dio_show_init (scene, self, state, &kind);
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const char *unplayed = ((State *) state)->unplayed;
  if (unplayed != NULL)
    dio_instance_log (scene, self, DIO_LOG_INFO,
                      _ ("Only curves and events play, so “%s” does not."), unplayed);
  dio_show_start (scene, self, data, state);
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_ptr_array_unref (((State *) state)->outputs);
  dio_show_finish (scene, self, state);
}

const DioType dio_sequence_player_type = {
  .name = DIO_SEQUENCE_PLAYER_TYPE_NAME,
  .label = N_ ("Sequence Player"),
  .blurb = N_ ("Plays a sequence from a file into parameters"),
  .category = N_ ("Motion"),
  .icon = "dio-key-symbolic",
  .properties = properties,
  .properties_size = sizeof (DioClock),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .start = start,
  .update = dio_show_update,
};
