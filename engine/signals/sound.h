/* Decoded sound files. The engine reads and plays none itself: a module lends it the means. */
#pragma once

#include "../types/base.h"

#include <gio/gio.h>

DIO_BEGIN_PUBLIC

/* Of decoded samples: 23 minutes of stereo at 48 kHz. */
#define DIO_MAX_SOUND_SIZE ((gsize) 512 * 1024 * 1024)

/* Glob patterns in lower case; NULL ends them. A file property whose `choices` is this very array
 * gets a waveform in the inspector. */
extern const char *const dio_sound_patterns[];

/* Immutable once it is shared. Members may be added at the end. */
typedef struct {
  guint rate, n_channels;
  gsize n_frames;
  float *samples; /* Interleaved. */
} DioSound;

/* Takes `samples`, which come from g_malloc (). Any thread may call these three. The caller owns
 * the sound. */
DioSound *dio_sound_new (guint rate, guint n_channels, gsize n_frames, float *samples);
DioSound *dio_sound_ref (DioSound *sound);
void dio_sound_unref (DioSound *sound);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioSound, dio_sound_unref)

/* The greatest magnitude, over all channels, in each of `length` equal parts. */
void dio_sound_get_peaks (const DioSound *sound, float *peaks, guint length);

typedef struct DioAudition DioAudition;

typedef struct {
  /* Returns a reference. Any thread may call it; `cancellable` may be NULL. */
  DioSound *(*read) (const char *path, GCancellable *cancellable, GError **error);
  /* Opens the sound card and plays, until `stop` closes it again and frees the audition. */
  DioAudition *(*play) (DioSound *sound, double from_seconds, GError **error);
  /* FALSE once it has ended. */
  gboolean (*tell) (DioAudition *audition, double *seconds);
  void (*stop) (DioAudition *audition);
  gpointer reserved[4];
} DioSoundBackend;

/* `backend` must last for ever. Without one, the getter gives NULL. */
void dio_sound_set_backend (const DioSoundBackend *backend);
const DioSoundBackend *dio_sound_get_backend (void);

DIO_END_PUBLIC
