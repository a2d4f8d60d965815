/* nap::audio::AudioFileResource. Editing reads only its header; play decodes it whole. */
#include "sound.h"

typedef struct {
  const char *path;
} File;

typedef struct {
  char *path; /* Until it has been decoded, or that failed. */
  guint n_channels;
  DioSound *sound;
  GArray *shots;
} State;

static const DioProperty properties[] = {
  { .name = "AudioFilePath",
    .label = N_ ("File"),
    .blurb = N_ ("A WAV, FLAC, Ogg or MP3 file, relative to the scene"),
    .kind = DIO_KIND_FILE,
    .flags = DIO_PROPERTY_NAP_REQUIRED,
    .choices = dio_sound_patterns,
    .offset = offsetof (File, path) },
  { 0 },
};

static gboolean init (DioScene *scene, DioInstance self, const void *data, void *state_data,
                      GError **error) {
  State *state = state_data;
  state->shots = shots_new ();
  g_autofree char *path =
      dio_instance_find_file (scene, self, "AudioFilePath", ((const File *) data)->path);
  g_autoptr (GError) cause = NULL;
  if (path != NULL && sound_probe (path, &state->n_channels, &cause))
    state->path = g_steal_pointer (&path);
  else if (cause != NULL)
    dio_instance_warn (scene, self, "AudioFilePath", "%s", cause->message);
  return TRUE;
}

static void finish (DioScene *scene, DioInstance self, void *state_data) {
  State *state = state_data;
  shots_stop (state->shots, scene);
  g_array_unref (state->shots);
  if (scene_peek_card (scene) != NULL)
    card_forget (scene_peek_card (scene), state->sound);
  g_clear_pointer (&state->sound, dio_sound_unref);
  g_free (state->path);
}

guint sound_file_count_channels (const DioScene *scene, DioInstance file) {
  const State *state = get_state_as (scene, file, file_type.name);
  return state != NULL ? state->n_channels : 0;
}

DioSound *sound_file_get (DioScene *scene, DioInstance file) {
  State *state = get_state_as (scene, file, file_type.name);
  if (state == NULL)
    return NULL;
  g_autofree char *path = g_steal_pointer (&state->path);
  g_autoptr (GError) error = NULL;
  if (path != NULL && (state->sound = sound_read (path, NULL, &error)) == NULL)
    dio_instance_log (scene, file, DIO_LOG_WARNING, "%s", error->message);
  return state->sound;
}

GArray *sound_file_get_shots (const DioScene *scene, DioInstance file) {
  return ((const State *) get_state_as (scene, file, file_type.name))->shots;
}

static void late_update (DioScene *scene, const DioSpan *span, double seconds) {
  for (guint i = 0; i < span->length; i++)
    shots_play (((State *) get_row_state (span, i))->shots, scene, span->instances[i], seconds);
}

/* Now, so that no frame waits for it later. */
static void start (DioScene *scene, DioInstance self, const void *data, void *state) {
  sound_file_get (scene, self);
}

const DioType buffer_type = {
  .name = BUFFER_TYPE_NAME,
  .label = N_ ("Sound"),
  .blurb = N_ ("Samples that a playback or an emitter can play"),
  .category = N_ ("Sound"),
  .icon = "dio-sound-symbolic",
  .flags = DIO_TYPE_ABSTRACT,
};

const DioType file_type = {
  .name = "nap::audio::AudioFileResource",
  .base = BUFFER_TYPE_NAME,
  .label = N_ ("Audio File"),
  .blurb = N_ ("A sound from a WAV, FLAC, Ogg or MP3 file"),
  .properties = properties,
  .properties_size = sizeof (File),
  .state_size = sizeof (State),
  .init = init,
  .finish = finish,
  .start = start,
  .late_update = late_update,
};
