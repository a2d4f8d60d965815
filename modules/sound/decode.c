/* Sound files, through libsndfile, which tells a format by content. */
#include "sound.h"

#include <sndfile.h>

#define CHUNK_SAMPLES 65536

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SNDFILE, sf_close)
/* libsndfile keeps the cause of a failed opening in a global. */
G_LOCK_DEFINE_STATIC (opening);

static gpointer refuse (GError **error, DioError code, const char *path, const char *cause) {
  g_autofree char *name = g_filename_display_basename (path);
  g_set_error (error, DIO_ERROR, code, _ ("cannot read the sound “%s”: %s"), name, cause);
  return NULL;
}

static gpointer refuse_length (GError **error, const char *path) {
  g_autofree char *cause = g_strdup_printf (_ ("it would take more than %u MiB when decoded"),
                                            (guint) (DIO_MAX_SOUND_SIZE >> 20));
  return refuse (error, DIO_ERROR_LIMIT, path, cause);
}

static gsize count_allowed_frames (const SF_INFO *info) {
  return DIO_MAX_SOUND_SIZE / sizeof (float) / info->channels;
}

static SNDFILE *open_file (const char *path, SF_INFO *info, GError **error) {
  G_LOCK (opening);
  g_autoptr (SNDFILE) file = sf_open (path, SFM_READ, info);
  g_autofree char *cause = file == NULL ? g_utf8_make_valid (sf_strerror (NULL), -1) : NULL;
  G_UNLOCK (opening);
  if (file == NULL)
    return refuse (error, DIO_ERROR_INVALID, path, cause);
  if (info->frames != SF_COUNT_MAX && (guint64) info->frames > count_allowed_frames (info))
    return refuse_length (error, path);
  return g_steal_pointer (&file);
}

gboolean sound_probe (const char *path, guint *n_channels, GError **error) {
  SF_INFO info = { 0 };
  g_autoptr (SNDFILE) file = open_file (path, &info, error);
  *n_channels = file != NULL ? info.channels : 0;
  return file != NULL;
}

DioSound *sound_read (const char *path, GCancellable *cancellable, GError **error) {
  SF_INFO info = { 0 };
  g_autoptr (SNDFILE) file = open_file (path, &info, error);
  if (file == NULL)
    return NULL;
  /* The header's length may be a guess or missing, so it reads until nothing comes. */
  const gsize chunk = MAX (CHUNK_SAMPLES / info.channels, 1);
  g_autofree float *samples = NULL;
  gsize length = 0, capacity = 0;
  for (sf_count_t count = 1; count > 0; length += MAX (count, 0)) {
    if (g_cancellable_set_error_if_cancelled (cancellable, error))
      return NULL;
    if (length > count_allowed_frames (&info))
      return refuse_length (error, path);
    if (length + chunk > capacity) {
      capacity = MIN (capacity * 2, count_allowed_frames (&info)) + chunk;
      samples = g_renew (float, samples, capacity *info.channels);
    }
    count = sf_readf_float (file, samples + length * info.channels, (sf_count_t) chunk);
  }
  if (length == 0)
    return refuse (error, DIO_ERROR_INVALID, path, _ ("it holds no samples"));
  for (gsize i = 0; i < length * info.channels; i++)
    samples[i] = isfinite (samples[i]) ? CLAMP (samples[i], -MAX_GAIN, MAX_GAIN) : 0;
  return dio_sound_new (info.samplerate, info.channels, length,
                        g_renew (float, g_steal_pointer (&samples), length *info.channels));
}
