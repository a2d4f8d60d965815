/* The picture at a time is the last one that starts by then, however that time was reached. */
#include "helper.h"

#include <stdio.h>

/* Further ahead than this, it seeks instead of decoding all that lies between. */
#define LONGEST_SKIP 2.0
/* Going backward, it keeps the pictures that it passes, or each would need its own run from a key
 * frame. */
#define MOST_KEPT_BYTES ((gsize) 192 * 1024 * 1024)
#define MOST_KEPT 256U
/* A file whose pictures and sound end earlier than it says by this much has lost some. */
#define MOST_LACKING 1.0

typedef struct {
  GstSample *sample;
  double start, end;
} Picture;

struct Reel {
  char *path;
  Source *source;
  gboolean cannot_seek;
  GQueue pictures; /* Consecutive ones. The last is the latest that was decoded. */
  gboolean has_ended;
  double first, duration;
  double sound_end; /* Below 0 until it is needed. */
  guint turns;
};

static void free_picture (gpointer picture) {
  gst_sample_unref (((Picture *) picture)->sample);
  g_free (picture);
}

static gboolean decode_next (Reel *self, GError **error) {
  g_autoptr (GError) cause = NULL;
  const Picture *last = g_queue_peek_tail (&self->pictures);
  GstSample *sample = source_pull (self->source, &cause);
  if (cause != NULL) {
    g_propagate_error (error, g_steal_pointer (&cause));
    return FALSE;
  }
  self->has_ended = sample == NULL;
  if (sample == NULL)
    return TRUE;
  const double start = sample_get_time (sample, last != NULL ? last->end : 0);
  const Picture picture = { sample, start, start + sample_get_length (sample) };
  g_queue_push_tail (&self->pictures, g_memdup2 (&picture, sizeof picture));
  return TRUE;
}

/* Until the last picture starts after `time`, or there are no more. */
static gboolean decode_past (Reel *self, double time, gboolean keeps, GError **error) {
  for (const Picture *last;
       last = g_queue_peek_tail (&self->pictures), !self->has_ended && last->start <= time;) {
    const gsize size = MAX (gst_buffer_get_size (gst_sample_get_buffer (last->sample)), 1);
    while (self->pictures.length > (keeps ? CLAMP (MOST_KEPT_BYTES / size, 1, MOST_KEPT) : 1))
      free_picture (g_queue_pop_head (&self->pictures));
    if (!decode_next (self, error))
      return FALSE;
  }
  return TRUE;
}

/* A demuxer may land too late, as where pictures are stored out of order, so it backs off. */
static gboolean seek (Reel *self, double time, GError **error) {
  double margin = 0;
  for (;;) {
    const double goal = MAX (time - margin, 0);
    g_queue_clear_full (&self->pictures, free_picture);
    if (!source_seek (self->source, goal, error) || !decode_next (self, error))
      return FALSE;
    const Picture *first = g_queue_peek_head (&self->pictures);
    if (first != NULL && (first->start <= time || goal == 0))
      return TRUE;
    if (goal == 0)
      return fail (error, TROUBLE_NO_SEEKING, "");
    margin = MAX (2 * margin, 0.25);
  }
}

static gboolean reopen (Reel *self, GError **error) {
  Source *source = source_open (self->path, FALSE, error);
  if (source == NULL)
    return FALSE;
  g_queue_clear_full (&self->pictures, free_picture);
  source_free (self->source);
  self->source = source;
  return decode_next (self, error) && (!self->has_ended || fail (error, TROUBLE_NO_VIDEO, ""));
}

static gboolean ends_too_soon (Reel *self, const Picture *last) {
  if (last->end >= self->duration - MOST_LACKING)
    return FALSE;
  if (self->sound_end < 0)
    self->sound_end = source_has_sound (self->source) ? source_measure (self->path, TRUE) : 0;
  return self->sound_end < self->duration - MOST_LACKING;
}

GstSample *reel_find (Reel *self, double seconds, double *from, double *until, GError **error) {
  const double time = MAX (seconds + TIME_SLACK, self->first);
  const Picture *oldest = g_queue_peek_head (&self->pictures),
                *latest = g_queue_peek_tail (&self->pictures);
  const gboolean goes_back = oldest == NULL || time < oldest->start;
  const gboolean jumps = goes_back || (!self->has_ended && time > latest->start + LONGEST_SKIP);
  const gboolean is_ready =
      self->cannot_seek ? !goes_back || reopen (self, error) : !jumps || seek (self, time, error);
  if (!is_ready || !decode_past (self, time, goes_back, error))
    return NULL;
  const GList *found = self->pictures.tail;
  while (found->prev != NULL && ((const Picture *) found->data)->start > time)
    found = found->prev;
  const Picture *picture = found->data, *next = found->next != NULL ? found->next->data : NULL;
  const gboolean is_cut_short = next == NULL && ends_too_soon (self, picture);
  *from = picture->start > self->first ? picture->start - TIME_SLACK : -INFINITY;
  *until = next != NULL   ? next->start - TIME_SLACK
           : is_cut_short ? picture->end + MOST_LACKING
                          : INFINITY;
  if (is_cut_short && seconds >= *until) {
    g_set_error_literal (error, TROUBLE_ERROR, TROUBLE_CUT_SHORT, "");
    return NULL;
  }
  return picture->sample;
}

guint reel_get_turns (const Reel *self) {
  return self->turns;
}

#define HAS(head, length, bytes) (memmem (head, length, bytes, sizeof (bytes) - 1) != NULL)

/* GStreamer gives a length also for a file that was recorded as a stream and states none: a
 * fragmented MP4 file, or Matroska with a segment of unknown size or without a duration. In the
 * first and the last, and in Matroska that starts late, it also seeks to wrong places, which this
 * notes. */
static gboolean states_length (Reel *self, gboolean starts_late) {
  char head[8192];
  FILE *file = fopen (self->path, "rb");
  if (file == NULL)
    return FALSE;
  const gsize length = fread (head, 1, sizeof head, file);
  fclose (file);
  if (HAS (head, MIN (length, 128), "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff"))
    return FALSE;
  self->cannot_seek = HAS (head, MIN (length, 4), "\x1a\x45\xdf\xa3")
                          ? starts_late || !(HAS (head, length, "\x44\x89\x88") ||
                                             HAS (head, length, "\x44\x89\x84"))
                          : HAS (head, MIN (length, 8), "ftyp") && HAS (head, length, "mvex");
  return !self->cannot_seek;
}

static void measure (Reel *self, const Picture *first) {
  /* Where the times do not begin at 0, some programs state the end, and others the length. */
  const gboolean starts_late = gst_sample_get_segment (first->sample)->start > GST_SECOND / 2;
  self->duration =
      states_length (self, starts_late) && !starts_late ? source_get_duration (self->source) : 0;
  if (self->duration > 0)
    return;
  self->sound_end = source_has_sound (self->source) ? source_measure (self->path, TRUE) : 0;
  self->duration = fmax (source_measure (self->path, FALSE), self->sound_end);
}

static gboolean describe (Reel *self, DioVideoInfo *info, GError **error) {
  const Picture *first = g_queue_peek_head (&self->pictures);
  GstVideoInfo form;
  if (first == NULL || !gst_video_info_from_caps (&form, gst_sample_get_caps (first->sample)))
    return fail (error, TROUBLE_NO_VIDEO, "");
  if (MAX (form.width, form.height) > (int) DIO_MAX_VIDEO_SIDE)
    return fail (error, TROUBLE_TOO_LARGE, "");
  self->first = first->start;
  self->turns = source_get_turns (self->source);
  measure (self, first);
  const guint sides[] = { (guint) CLAMP (round ((double) form.width * form.par_n / form.par_d), 1,
                                         DIO_MAX_VIDEO_SIDE),
                          (guint) form.height };
  *info = (DioVideoInfo){ sides[self->turns % 2], sides[1 - self->turns % 2], self->duration,
                          source_has_sound (self->source) };
  return self->duration > 0 || fail (error, TROUBLE_NO_VIDEO, "");
}

Reel *reel_open (const char *path, DioVideoInfo *info, GError **error) {
  Source *source = source_open (path, FALSE, error);
  if (source == NULL)
    return NULL;
  Reel *self = g_new (Reel, 1);
  *self = (Reel){ g_strdup (path), source, .sound_end = -1 };
  if (!decode_next (self, error) || !describe (self, info, error))
    g_clear_pointer (&self, reel_free);
  return self;
}

void reel_free (Reel *self) {
  g_queue_clear_full (&self->pictures, free_picture);
  source_free (self->source);
  g_free (self->path);
  g_free (self);
}
