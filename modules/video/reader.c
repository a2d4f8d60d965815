#include "video.h"

#include <stdatomic.h>

/* As for a sound file. */
#define LOUDEST 16

struct Reader {
  Process *process; /* NULL until it is needed. */
  char *path;       /* NULL unless the process has that file open. */
  DioVideoFrame frame;
  double from, until; /* The times that it serves. */
};

Reader *reader_new (void) {
  return g_new0 (Reader, 1);
}

void reader_free (Reader *self) {
  g_clear_pointer (&self->process, process_end);
  g_free (self->path);
  g_free (self);
}

static gboolean ask_about (Process **process, Question question, const char *path, Answer *answer,
                           GError **error) {
  if (*process != NULL && process_is_lost (*process))
    g_clear_pointer (process, process_end);
  if (*process == NULL)
    *process = process_start (error);
  question.size = strlen (path) + 1;
  return *process != NULL && process_ask (*process, &question, path, answer, error);
}

static void name_video (GError **error, const char *path) {
  g_autofree char *name = g_filename_display_basename (path);
  /* Translators: the reason follows. */
  g_prefix_error (error, _ ("cannot read the video “%s”: "), name);
}

static gboolean distrust (GError **error) {
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("it is damaged, or no video file"));
  return FALSE;
}

static gboolean is_side (guint side) {
  return side >= 1 && side <= DIO_MAX_VIDEO_SIDE;
}

static gboolean take_info (const DioVideoInfo *told, DioVideoInfo *info, GError **error) {
  *info = (DioVideoInfo){ told->width, told->height, told->duration, told->has_sound };
  return (is_side (info->width) && is_side (info->height) && info->duration > 0 &&
          isfinite (info->duration)) ||
         distrust (error);
}

gboolean reader_open (Reader *self, const char *path, DioVideoInfo *info, GError **error) {
  Answer answer;
  g_clear_pointer (&self->path, g_free);
  self->from = self->until = 0;
  if (!ask_about (&self->process, (Question){ .ask = ASK_OPEN }, path, &answer, error) ||
      !take_info (&answer.info, info, error)) {
    name_video (error, path);
    return FALSE;
  }
  self->path = g_strdup (path);
  return TRUE;
}

/* The helper has read a stranger's file, so nothing that it says is taken on trust. */
static gboolean take_frame (Reader *self, const Answer *answer, GError **error) {
  static atomic_uint_least64_t serial;
  DioVideoFrame frame = answer->frame;
  gsize starts[4] = { 0 };
  if ((frame.n_planes != 1 && frame.n_planes != 3) || frame.turns > 3)
    return distrust (error);
  for (guint i = 0; i < frame.n_planes; i++) {
    if (!is_side (frame.widths[i]) || !is_side (frame.heights[i]))
      return distrust (error);
    frame.strides[i] = frame.widths[i] * (frame.n_planes == 1 ? 4 : 1);
    starts[i + 1] = starts[i] + (gsize) frame.strides[i] * frame.heights[i];
  }
  const guint8 *memory = process_get_memory (self->process, starts[frame.n_planes]);
  if (memory == NULL)
    return distrust (error);
  for (guint i = 0; i < 3; i++)
    frame.planes[i] = i < frame.n_planes ? memory + starts[i] : NULL;
  frame.serial = ++serial;
  self->frame = frame;
  self->from = answer->from;
  self->until = answer->until;
  return TRUE;
}

const DioVideoFrame *reader_get_frame (Reader *self, double seconds, GError **error) {
  const Question question = { .ask = ASK_FRAME, .seconds = seconds };
  Answer answer;
  if ((seconds >= self->from && seconds < self->until) ||
      (process_ask (self->process, &question, NULL, &answer, error) &&
       take_frame (self, &answer, error)))
    return &self->frame;
  name_video (error, self->path);
  return NULL;
}

static float *read_samples (const char *path, double n_frames, GError **error) {
  if (n_frames * SOUND_FRAME_SIZE > DIO_MAX_SOUND_SIZE) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("it would take more than %u MiB when decoded"),
                 (guint) (DIO_MAX_SOUND_SIZE >> 20));
    return NULL;
  }
  const Question question = { .ask = ASK_SOUND, .n_frames = (guint64) n_frames };
  g_autofree float *samples = g_malloc_n (question.n_frames, SOUND_FRAME_SIZE);
  Process *process = NULL;
  Answer answer;
  const gboolean is_read =
      ask_about (&process, question, path, &answer, error) &&
      process_read (process, samples, question.n_frames * SOUND_FRAME_SIZE, error);
  g_clear_pointer (&process, process_end);
  return is_read ? g_steal_pointer (&samples) : NULL;
}

DioSound *read_sound (const char *path, double duration, GError **error) {
  const double n_frames = MAX (round (duration * SOUND_RATE), 1);
  float *samples = read_samples (path, n_frames, error);
  if (samples == NULL) {
    g_autofree char *name = g_filename_display_basename (path);
    /* Translators: the reason follows. */
    g_prefix_error (error, _ ("cannot read the sound of the video “%s”: "), name);
    return NULL;
  }
  for (gsize i = 0; i < 2 * (gsize) n_frames; i++)
    samples[i] = isfinite (samples[i]) ? CLAMP (samples[i], -LOUDEST, LOUDEST) : 0;
  return dio_sound_new (SOUND_RATE, 2, (gsize) n_frames, samples);
}
