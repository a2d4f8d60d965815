/* nap::SequencePlayer: plays its Default Show. Its own members stay described. */
#include "components/timeline/show.h"
#include "document/side-files-internal.h"
#include "scene/files-internal.h"

#define SHOW "Default Show"

/* What it publishes for an audio output, which the sound module plays. */
#define SOUND_SIGNAL "sound"

typedef struct {
  DioInstance output;
  guint buffer; /* Among those of the output. */
  double start, end, skipped;
} Sound;

typedef struct {
  DioShow show;
  GArray *sounds;       /* Of Sound. */
  GPtrArray *outputs;   /* The interned ID of each cue's output, by its `segment`. */
  const char *unplayed; /* The name of a track of another kind, or NULL. */
} State;

static const DioProperty properties[] = {
  DIO_CLOCK_PROPERTIES (DIO_PROPERTY_NOT_NAP | DIO_PROPERTY_SPARSE),
  { 0 },
};

static DioInstance find_parameter (const DioScene *scene, const DioLane *lane, GError **error) {
  const DioInstance target =
      lane->target != NULL ? dio_scene_find_resource (scene, lane->target) : (DioInstance){ 0 };
  if (!DIO_HANDLE_IS_SET (target))
    g_set_error (error, DIO_ERROR, DIO_ERROR_NOT_FOUND, _ ("no output called “%s” has a parameter"),
                 lane->output);
  return target;
}

static gboolean load_curves (DioScene *scene, DioShow *show, const DioLane *lane, GError **error) {
  const DioInstance target = find_parameter (scene, lane, error);
  DioChannel channel;
  if (!DIO_HANDLE_IS_SET (target) ||
      !dio_channel_bind (&channel, scene, target, lane->property, error))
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

static gboolean load_colors (DioScene *scene, DioShow *show, const DioLane *lane, GError **error) {
  const DioInstance target = find_parameter (scene, lane, error);
  DioChannel channels[4];
  for (guint i = 0; i < G_N_ELEMENTS (channels); i++) {
    g_autofree char *path = g_strdup_printf ("Value/Values/%u", i);
    if (!DIO_HANDLE_IS_SET (target) || !dio_channel_bind (&channels[i], scene, target, path, error))
      return FALSE;
  }
  DIO_ARRAY_FOREACH (const DioSegment, segment, lane->segments) {
    g_autoptr (GArray) keys = dio_segment_read_fading (segment);
    for (guint i = 0; i < G_N_ELEMENTS (channels); i++)
      dio_show_add_channel (show,
                            (DioChannel){ channels[i].handle, DIO_CHANNEL_FADE, .at = DIO_END,
                                          .fade = show->fades->len, .axis = i,
                                          .from = segment->start,
                                          .until = segment->start + segment->duration },
                            (const DioKey *) keys->data, keys->len);
    g_array_append_val (show->fades, segment->fade);
  }
  return TRUE;
}

/* DIO_END unless it is one of the output's. */
static guint find_buffer (const DioValue *output, const char *id) {
  guint index = 0;
  DIO_VALUE_FOREACH (buffer, dio_value_get_member (output, "Audio Buffers")) {
    if (g_strcmp0 (dio_value_get_string (buffer), id) == 0)
      return index;
    index++;
  }
  return DIO_END;
}

static gboolean load_sounds (DioScene *scene, State *state, const DioLane *lane, GError **error) {
  const DioObject *output = dio_document_find (dio_scene_get_document (scene), lane->output);
  g_autoptr (DioValue) whole = output != NULL ? dio_object_read (output) : NULL;
  DIO_ARRAY_FOREACH (const DioSegment, segment, lane->segments) {
    const guint buffer = find_buffer (whole, segment->sound);
    if (buffer == DIO_END)
      return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("no output called “%s” has the sound “%s”"),
                       lane->output, segment->sound);
    const Sound sound = { dio_scene_find_resource (scene, output), buffer, segment->start,
                          segment->start + segment->duration, segment->skipped };
    g_array_append_val (state->sounds, sound);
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

static gboolean load_lane (DioScene *scene, State *state, const DioLane *lane, GError **error) {
  /* NAP's editor makes tracks without an output. */
  const gboolean is_unused = lane->output != NULL && *lane->output == '\0';
  if (lane->kind == DIO_LANE_NUMBER)
    return is_unused || load_curves (scene, &state->show, lane, error);
  if (lane->kind == DIO_LANE_COLORS)
    return is_unused || load_colors (scene, &state->show, lane, error);
  if (lane->kind == DIO_LANE_SOUNDS)
    return is_unused || load_sounds (scene, state, lane, error);
  if (lane->kind == DIO_LANE_FOREIGN)
    state->unplayed = lane->label;
  else
    load_cues (state, lane);
  return TRUE;
}

static void load (DioScene *scene, DioInstance self, DioShow *show, gboolean warns) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioScore) score = dio_score_read (dio_scene_get_document (scene),
                                               dio_instance_get_object (scene, self), NULL, &error);
  g_ptr_array_set_size (((State *) show)->outputs, 0);
  g_array_set_size (((State *) show)->sounds, 0);
  if (score != NULL)
    dio_score_check (score, &error);
  for (guint i = 0; score != NULL && i < score->lanes->len; i++)
    show->is_incomplete |=
        !load_lane (scene, (State *) show, score->lanes->pdata[i], error == NULL ? &error : NULL);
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
  ((State *) state)->sounds = g_array_new (FALSE, FALSE, sizeof (Sound));
  dio_show_init (scene, self, state, &kind);
  return TRUE;
}

static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  const char *unplayed = ((State *) state)->unplayed;
  if (unplayed != NULL)
    dio_instance_log (scene, self, DIO_LOG_INFO,
                      _ ("Only curves, colors, sounds and events play, so “%s” does not."),
                      unplayed);
  dio_show_start (scene, self, data, state);
}

/* Its buffer, how far that has come, and the speed, which is 0 for silence. Of the sounds that an
 * output has at one time, the first counts. */
static void publish_sounds (DioScene *scene, const State *state, double speed) {
  const double time = state->show.time;
  for (guint i = state->sounds->len; i-- > 0;) {
    const Sound *sound = &g_array_index (state->sounds, Sound, i);
    const DioSignal *last = dio_scene_watch (scene, sound->output, SOUND_SIGNAL);
    if (last->values[2] != 0)
      dio_scene_publish (scene, sound->output, SOUND_SIGNAL, (double[3]){ 0 }, 3, NULL);
  }
  for (guint i = state->sounds->len; speed != 0 && i-- > 0;) {
    const Sound *sound = &g_array_index (state->sounds, Sound, i);
    if (time >= sound->start && time < sound->end)
      dio_scene_publish (scene, sound->output, SOUND_SIGNAL,
                         (double[]){ sound->buffer, time - sound->start + sound->skipped, speed },
                         3, NULL);
  }
}

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  dio_show_update (scene, span, seconds);
  for (guint i = 0; i < span->length; i++) {
    const DioClock *clock = dio_instance_get_properties (scene, span->instances[i]);
    publish_sounds (scene, dio_span_get_state (span, i), clock->playing ? clock->speed : 0);
  }
}

static void destroy (DioScene *scene, DioInstance self, const void *data, void *state) {
  publish_sounds (scene, state, 0);
}

static void finish (DioScene *scene, DioInstance self, void *state) {
  g_ptr_array_unref (((State *) state)->outputs);
  g_array_unref (((State *) state)->sounds);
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
  .destroy = destroy,
  .update = update,
};
