/* Writes beside the file, and puts that in its place once it is whole. */
#include "../sound/diorama-sound.h"
#include "video.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

/* Of one picture, in seconds. */
#define SHORTEST 0.001
#define LONGEST 60.0
/* Muxers take no less. */
#define LEAST_SIDE 16U

struct DioVideoWriter {
  DioScene *scene;
  Process *process;
  char *path, *partial;
  gboolean has_sound;
  double owed; /* The part of a sample by which the sound lags. */
};

static gboolean refuse (GError **error, const char *cause) {
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, cause);
  return FALSE;
}

static gboolean name_video (const DioVideoWriter *self, GError **error) {
  g_autofree char *name = g_filename_display_name (self->path);
  /* Translators: the reason follows. */
  g_prefix_error (error, _ ("cannot write the video “%s”: "), name);
  return FALSE;
}

static gboolean find_format (const char *path, Format *format, GError **error) {
  static const char *const endings[] = { [FORMAT_WEBM] = ".webm",
                                         [FORMAT_MATROSKA] = ".mkv",
                                         [FORMAT_MP4] = ".mp4",
                                         [FORMAT_QUICKTIME] = ".mov" };
  g_autofree char *lower = g_ascii_strdown (path, -1);
  for (*format = 0; *format < G_N_ELEMENTS (endings); ++*format)
    if (g_str_has_suffix (lower, endings[*format]))
      return TRUE;
  return refuse (error, _ ("its name must end with .webm, .mkv, .mp4 or .mov"));
}

static gboolean check_length (double seconds, double shortest, GError **error) {
  return (seconds >= shortest && seconds <= LONGEST) ||
         refuse (error, _ ("a frame must last from a millisecond to a minute"));
}

static gboolean may_sound (const DioScene *scene) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++)
    if (dio_type_is_a (types[i], "nap::audio::AudioBufferResource") ||
        dio_type_is_a (types[i], "nap::audio::AudioComponentBase"))
      return TRUE;
  return FALSE;
}

static gboolean make_partial (DioVideoWriter *self, GError **error) {
  g_autofree char *partial = g_strconcat (self->path, ".XXXXXX", NULL);
  if (g_file_test (self->path, G_FILE_TEST_EXISTS) &&
      !g_file_test (self->path, G_FILE_TEST_IS_REGULAR))
    return refuse (error, _ ("it is not a file"));
  const int fd = g_mkstemp_full (partial, O_WRONLY | O_CLOEXEC, 0666);
  if (fd < 0)
    return refuse (error, g_strerror (errno));
  self->partial = g_steal_pointer (&partial);
  return g_close (fd, error);
}

static gboolean begin (DioVideoWriter *self, Question question, GError **error) {
  if (MAX (question.width, question.height) > DIO_MAX_VIDEO_SIDE ||
      MIN (question.width, question.height) < LEAST_SIDE) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT, _ ("a side must have from %u to %u pixels"),
                 LEAST_SIDE, DIO_MAX_VIDEO_SIDE);
    return FALSE;
  }
  if (!find_format (self->path, &question.format, error) ||
      !check_length (question.seconds, SHORTEST, error) || !make_partial (self, error))
    return FALSE;
  self->process = process_start (error);
  question.size = strlen (self->partial) + 1;
  return self->process != NULL &&
         process_ask (self->process, &question, self->partial, &(Answer){ 0 }, error);
}

DioVideoWriter *video_begin_writing (DioScene *scene, const char *path, guint width, guint height,
                                     double seconds, GError **error) {
  DioVideoWriter *self = g_new (DioVideoWriter, 1);
  *self = (DioVideoWriter){ scene, .path = g_strdup (path), .has_sound = may_sound (scene) };
  const Question question = { .ask = ASK_CREATE,
                              .seconds = seconds,
                              .width = width,
                              .height = height,
                              .has_sound = self->has_sound };
  if (!begin (self, question, error)) {
    name_video (self, error);
    video_end_writing (self, FALSE, NULL);
    return NULL;
  }
  return self;
}

void video_listen (DioVideoWriter *self, DioScene *scene) {
  self->scene = scene;
  if (self->has_sound)
    dio_sound_capture (scene, SOUND_RATE);
}

/* The sound of a step that is left out must pass all the same. */
static gboolean add_sound (DioVideoWriter *self, gboolean is_kept, double seconds, GError **error) {
  const double due = self->owed + seconds * SOUND_RATE;
  const guint n_frames = (guint) MAX (round (due), 0);
  self->owed = due - n_frames;
  if (n_frames == 0)
    return TRUE;
  const Question question = { n_frames * SOUND_FRAME_SIZE, .ask = ASK_SAMPLES };
  g_autofree float *samples = g_malloc (question.size);
  dio_sound_render (self->scene, samples, n_frames);
  return !is_kept || process_ask (self->process, &question, samples, &(Answer){ 0 }, error);
}

gboolean video_add_picture (DioVideoWriter *self, const DioImage *picture, double seconds,
                            GError **error) {
  if (!check_length (seconds, 0, error) ||
      (self->has_sound && !add_sound (self, picture != NULL, seconds, error)))
    return name_video (self, error);
  if (picture == NULL || seconds == 0)
    return TRUE;
  const Question question = { (guint64) picture->width * picture->height * 4, .ask = ASK_PICTURE,
                              .seconds = seconds };
  return process_ask (self->process, &question, picture->pixels, &(Answer){ 0 }, error) ||
         name_video (self, error);
}

static gboolean complete (DioVideoWriter *self, GError **error) {
  if (!process_ask (self->process, &(Question){ .ask = ASK_FINISH }, NULL, &(Answer){ 0 }, error))
    return FALSE;
  if (g_rename (self->partial, self->path) != 0)
    return refuse (error, g_strerror (errno));
  g_clear_pointer (&self->partial, g_free);
  return TRUE;
}

gboolean video_end_writing (DioVideoWriter *self, gboolean keep, GError **error) {
  const gboolean is_well = !keep || complete (self, error) || name_video (self, error);
  g_clear_pointer (&self->process, process_end);
  if (self->partial != NULL)
    g_unlink (self->partial);
  g_free (self->partial);
  g_free (self->path);
  g_free (self);
  return is_well;
}
