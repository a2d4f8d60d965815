/* dio::PlaySoundAction. Its sound is a shot: the file plays it, so it outlives whatever began it.
 */
#include "sound.h"

/* Of one file. The oldest makes way. */
#define MOST_SHOTS 16

typedef struct {
  const char *buffer;
  float gain, pitch, start_position;
} PlaySound;

static const DioProperty properties[] = {
  BUFFER_PROPERTY (PlaySound, DIO_PROPERTY_LIVE | DIO_PROPERTY_WEAK),
  VOICE_PROPERTIES (PlaySound),
  { 0 },
};

typedef struct {
  Voice voice; /* It borrows the file's sound. */
  Speakers speakers;
} Shot;

static void drop (GArray *shots, guint index, DioScene *scene) {
  speakers_stop (&g_array_index (shots, Shot, index).speakers, scene_peek_card (scene));
  g_array_remove_index (shots, index);
}

void shots_stop (GArray *shots, DioScene *scene) {
  while (shots->len > 0)
    drop (shots, shots->len - 1, scene);
}

void shots_play (GArray *shots, DioScene *scene, DioInstance file, double seconds) {
  for (guint i = shots->len; i-- > 0;) {
    Shot *shot = &g_array_index (shots, Shot, i);
    Card *card = scene_get_card (scene, file);
    voice_advance (&shot->voice, seconds);
    if (card != NULL && !speakers_play_stereo (&shot->speakers, card, &shot->voice, 0, 1))
      scene_warn_of_shortage (scene, file);
    if (!shot->voice.playing)
      drop (shots, i, scene);
  }
}

GArray *shots_new (void) {
  return g_array_new (FALSE, FALSE, sizeof (Shot));
}

static gboolean act (DioScene *scene, DioInstance self, const void *data, DioEntity other) {
  const PlaySound *action = data;
  const DioInstance file = dio_instance_follow (scene, self, action->buffer);
  DioSound *sound = sound_file_get (scene, file);
  if (sound == NULL || action->pitch == 0)
    return TRUE;
  GArray *shots = sound_file_get_shots (scene, file);
  if (shots->len == MOST_SHOTS)
    drop (shots, 0, scene);
  const float gain = CLAMP (action->gain, 0, MAX_GAIN);
  Shot shot = { { .sound = sound,
                  .n_channels = 2,
                  .channels = { { 0, gain }, { sound->n_channels > 1, gain } },
                  .pitch = CLAMP (action->pitch, -MAX_PITCH, MAX_PITCH) } };
  voice_start (&shot.voice, action->start_position);
  g_array_append_val (shots, shot);
  return TRUE;
}

const DioType play_sound_action_type = {
  .name = "dio::PlaySoundAction",
  .base = DIO_ACTION_TYPE_NAME,
  .label = N_ ("Play Sound"),
  .blurb = N_ ("Plays a sound to its end, even if its entity dies"),
  .icon = "dio-sound-symbolic",
  .flags = DIO_TYPE_EMBEDDED,
  .properties = properties,
  .properties_size = sizeof (PlaySound),
  .act = act,
};
