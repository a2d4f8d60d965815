/* The picture at a time is the last one that starts by then, however that time was reached. */
#include "helper.h"

#include <stdio.h>

/* Further ahead than this, it seeks instead of decoding all that lies between. */
#define LONGEST_SKIP 2.0
/* Going backward, it keeps the pictures that it passes, or each would need its own run from a key
 * frame. */
#define MOST_KEPT_BYTES ((gsize) 192 * 1024 * 1024)
#define MOST_KEPT 256U
/* A file without sound whose pictures end earlier than it says by this much has lost some. */
#define MOST_LACKING 1.0

typedef struct {
  GstSample *sample;
  double start, end;
} Picture;

struct Reel {
  Source *source;
  GQueue pictures; /* Consecutive ones. The last is the latest that was decoded. */
  gboolean has_ended;
  double first, duration;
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
  const GstClockTime length = GST_BUFFER_DURATION (gst_sample_get_buffer (sample));
  const double start = sample_get_time (sample, last != NULL ? last->end : 0);
  const Picture picture = {
    sample, start, start + (GST_CLOCK_TIME_IS_VALID (length) ? (double) length / GST_SECOND : 0)
  };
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

GstSample *reel_find (Reel *self, double seconds, double *from, double *until, GError **error) {
  const double time = MAX (seconds + TIME_SLACK, self->first);
  const Picture *oldest = g_queue_peek_head (&self->pictures),
                *latest = g_queue_peek_tail (&self->pictures);
  const gboolean goes_back = oldest == NULL || time < oldest->start;
  const gboolean jumps = goes_back || (!self->has_ended && time > latest->start + LONGEST_SKIP);
  if ((jumps && !seek (self, time, error)) || !decode_past (self, time, goes_back, error))
    return NULL;
  const GList *found = self->pictures.tail;
  while (found->prev != NULL && ((const Picture *) found->data)->start > time)
    found = found->prev;
  const Picture *picture = found->data, *next = found->next != NULL ? found->next->data : NULL;
  const gboolean is_cut_short = next == NULL && !source_has_sound (self->source) &&
                                picture->end < self->duration - MOST_LACKING;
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

/* A Matroska file that was recorded as a stream has a segment of unknown size. The length that
 * GStreamer gives for it leaves out the last cluster. */
static gboolean was_streamed (const char *path) {
  static const char open_segment[] = "\x18\x53\x80\x67\x01\xff\xff\xff\xff\xff\xff\xff";
  char head[128];
  FILE *file = fopen (path, "rb");
  if (file == NULL)
    return FALSE;
  const gsize length = fread (head, 1, sizeof head, file);
  fclose (file);
  return memmem (head, length, open_segment, sizeof open_segment - 1) != NULL;
}

static gboolean measure (Reel *self, const char *path, GError **error) {
  self->duration = source_get_duration (self->source);
  if (self->duration > 0 && !was_streamed (path))
    return TRUE;
  if ((self->duration > 0 && !seek (self, self->duration, error)) ||
      !decode_past (self, INFINITY, FALSE, error))
    return FALSE;
  self->duration = ((const Picture *) g_queue_peek_tail (&self->pictures))->end;
  return TRUE;
}

static gboolean describe (Reel *self, const char *path, DioVideoInfo *info, GError **error) {
  const Picture *first = g_queue_peek_head (&self->pictures);
  GstVideoInfo form;
  if (first == NULL || !gst_video_info_from_caps (&form, gst_sample_get_caps (first->sample)))
    return fail (error, TROUBLE_NO_VIDEO, "");
  if (MAX (form.width, form.height) > (int) DIO_MAX_VIDEO_SIDE)
    return fail (error, TROUBLE_TOO_LARGE, "");
  self->first = first->start;
  self->turns = source_get_turns (self->source);
  if (!measure (self, path, error))
    return FALSE;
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
  Reel *self = g_new0 (Reel, 1);
  self->source = source;
  if (!decode_next (self, error) || !describe (self, path, info, error))
    g_clear_pointer (&self, reel_free);
  return self;
}

void reel_free (Reel *self) {
  g_queue_clear_full (&self->pictures, free_picture);
  source_free (self->source);
  g_free (self);
}
