/* What the files of the sound module share. */
#pragma once

#include "../states.h"
#include "diorama-sound.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define BUFFER_TYPE_NAME "nap::audio::AudioBufferResource"
#define VOICE_TYPE_NAME "nap::audio::AudioComponentBase"

/* decode.c */

/* Whether the file's header is that of a sound within the limit. */
gboolean sound_probe (const char *path, guint *n_channels, GError **error);
DioSound *sound_read (const char *path, GCancellable *cancellable, GError **error);

/* file.c: borrowed; NULL for a file that cannot be read, or a resource of an unknown type. */
DioSound *sound_file_get (DioScene *scene, DioInstance file);
/* For `init`, which decodes nothing. 0 where it is not known. */
guint sound_file_count_channels (const DioScene *scene, DioInstance file);
/* For a file that has a sound. Borrowed. */
GArray *sound_file_get_shots (const DioScene *scene, DioInstance file);

/* shots.c: the sounds that actions have begun. The second is for each frame. */
GArray *shots_new (void);
void shots_play (GArray *shots, DioScene *scene, DioInstance file, double seconds);
void shots_stop (GArray *shots, DioScene *scene);

/* voice.c: a sound on its way, whether or not anything makes it audible. */

#define MAX_CHANNELS 16
#define MAX_GAIN 16
#define MAX_PITCH 8
/* In place of a channel of a file. */
#define SILENCE (-1)
#define ALL_CHANNELS (-2)

typedef struct {
  gint32 source; /* A channel of the file, or one of the two above. */
  float gain;
} VoiceChannel;

/* The state of every type that derives from VOICE_TYPE_NAME begins with one. */
typedef struct {
  DioSound *sound; /* Referenced, or NULL. */
  guint n_channels;
  VoiceChannel channels[MAX_CHANNELS];
  float pitch; /* Backwards if negative. */
  gboolean playing, looping;
  double position; /* In the sound's frames. */
  double elapsed;  /* Seconds since it was started. */
  guint take;      /* Counts the starts. */
  gboolean placed; /* `position` is up to date for the next frame. */
  /* For the switch below. */
  gboolean started_on, ended;
} Voice;

/* The boolean property that starts and stops a voice. It falls back when the sound ends, so that
 * setting it starts the sound again. */
typedef struct {
  const char *property;
  gboolean on;
  float start_position;
} Switch;

/* NULL unless the instance is of such a type. */
Voice *voice_find (const DioScene *scene, DioInstance instance);
void voice_load (Voice *voice, DioScene *scene, DioInstance file);
void voice_start (Voice *voice, double milliseconds);
/* These are for `start` and `toggled`, for `changed`, and for the end of `early_update`. */
void voice_toggle (Voice *voice, DioScene *scene, DioInstance self, Switch play, gboolean active);
void voice_switch (Voice *voice, DioScene *scene, DioInstance self, Switch play);
void voice_report_end (Voice *voice, DioScene *scene, DioInstance self, Switch play);
void voice_advance (Voice *voice, double seconds);
VoiceChannel voice_get_channel (const Voice *voice, gint32 index);
float sound_get_sample (const DioSound *sound, gsize frame, gint32 channel);

#define BUFFER_PROPERTY(Struct, extra_flags)                                                       \
  {                                                                                                \
    .name = "Buffer", .label = N_ ("Sound"), .blurb = N_ ("The audio file that it plays"),         \
    .kind = DIO_KIND_RESOURCE, .flags = extra_flags, .target = BUFFER_TYPE_NAME,                   \
    .offset = offsetof (Struct, buffer)                                                            \
  }

#define NUMBER_PROPERTY(Struct, member, key, title, help, ...)                                     \
  {                                                                                                \
    .name = key, .label = title, .blurb = help, .kind = DIO_KIND_FLOAT,                            \
    .offset = offsetof (Struct, member), __VA_ARGS__                                               \
  }

#define VOICE_PROPERTIES(Struct)                                                                   \
  NUMBER_PROPERTY (Struct, gain, "Gain", N_ ("Gain"), N_ ("Multiplies its amplitude"),             \
                   .flags = DIO_PROPERTY_LIVE, .initial = { 1 }, .maximum = 2, .step = 0.005),     \
      NUMBER_PROPERTY (Struct, pitch, "Pitch", N_ ("Pitch"),                                       \
                       N_ ("Its speed: 2 is an octave higher, and below 0 it plays backward"),     \
                       .flags = DIO_PROPERTY_LIVE, .initial = { 1 }, .step = 0.005),               \
      NUMBER_PROPERTY (Struct, start_position, "StartPosition", N_ ("Start Position"),             \
                       N_ ("Where in the file it starts"), .flags = DIO_PROPERTY_LIVE,             \
                       .maximum = G_MAXFLOAT, .step = 5, .unit = "ms")

#define INPUT_PROPERTY(Struct, help)                                                               \
  {                                                                                                \
    .name = "Input", .label = N_ ("Sound Source"), .blurb = help, .kind = DIO_KIND_COMPONENT,      \
    .flags = DIO_PROPERTY_NAP_REQUIRED, .target = VOICE_TYPE_NAME,                                 \
    .offset = offsetof (Struct, input)                                                             \
  }

/* card.c: an OpenAL device and its context. */

typedef struct Card Card;

/* The default sound card; or with a rate, a loopback device. */
Card *card_open (guint loopback_rate, GError **error);
void card_close (Card *card);
const char *card_get_name (const Card *card);
gboolean card_is_connected (const Card *card);
void card_pause (gpointer card, gboolean paused);
void card_render (gpointer card, float *samples, guint n_frames);
void card_place_listener (Card *card, const float world[16]);

typedef enum {
  SIDE_LEFT,
  SIDE_RIGHT,
  SIDE_PLACED, /* In the world. */
} Side;

/* Returns the OpenAL buffer, or 0, and makes the card's context the current one. */
guint card_get_buffer (Card *card, DioSound *sound, gint32 channel, Side side, gboolean reversed);
/* Frees those buffers of the sound that nothing plays. */
void card_forget (Card *card, const DioSound *sound);
void card_use (const Card *card);

/* scene-card.c: the scene's card, opened at the first call. NULL if it may not or cannot be. */
Card *scene_get_card (DioScene *scene, DioInstance self);
/* The same if it is open already. */
Card *scene_peek_card (const DioScene *scene);

/* speakers.c: the OpenAL sources that make a voice audible. */

typedef struct {
  guint sources[2], buffers[2];
  guint length, take;
} Speakers;

/* Each frame, these follow the voice, and while they sound they are its clock. They return FALSE if
 * OpenAL has no source or memory left. The first plays two of its channels to the left and the
 * right; the second plays its first from a point. */
gboolean speakers_play_stereo (Speakers *speakers, Card *card, Voice *voice, gint32 left,
                               gint32 right);
gboolean speakers_play_placed (Speakers *speakers, Card *card, Voice *voice,
                               const float position[3], float inner_range, float range);
void speakers_stop (Speakers *speakers, Card *card);
/* scene-card.c: warns of such a FALSE, once for the scene. */
void scene_warn_of_shortage (DioScene *scene, DioInstance self);

extern const DioSoundBackend sound_backend;
extern const DioType buffer_type, file_type, voice_type, playback_type, output_type, meter_type,
    listener_type, emitter_type, play_sound_action_type, sequence_output_type, sequence_source_type,
    video_audio_type;
