#include "helper.h"

#include <glib/gstdio.h>

#define VP9                                                                                        \
  "videoconvert ! video/x-raw,format=I420,colorimetry=bt709,chroma-site=mpeg2 "                    \
  "! vp9enc cpu-used=5 row-mt=true "                                                               \
  "end-usage=cq cq-level=20 max-quantizer=28 target-bitrate=200000000 keyframe-max-dist=30"
/* An MP4 file declares these, which GStreamer 1.22's encoder does not tell. */
#define VP9_FORM                                                                                   \
  "capssetter "                                                                                    \
  "caps=\"video/"                                                                                  \
  "x-vp9,chroma-format=(string)4:2:0,bit-depth-luma=(uint)8,bit-depth-chroma=(uint)8\""
#define OPUS "opusenc bitrate=160000"
/* GStreamer 1.22 swaps the bytes of Opus's header in an MP4 file, so that it plays 0.3 s early. */
#define MP3 "lamemp3enc target=bitrate bitrate=256 cbr=true"
/* Without a limit, so that a muxer that waits for one stream never holds up the other. */
#define QUEUE "queue max-size-buffers=0 max-size-bytes=0 max-size-time=0"
#define MOST_WAITING_PICTURES 2

static const struct {
  const char *pictures, *sound, *muxer;
} formats[] = {
  [FORMAT_WEBM] = { VP9, OPUS, "webmmux" },
  [FORMAT_MATROSKA] = { VP9, OPUS, "matroskamux" },
  [FORMAT_MP4] = { VP9 " ! " VP9_FORM, MP3, "mp4mux" },
  [FORMAT_QUICKTIME] = { "pngenc compression-level=3", "audio/x-raw,format=S16LE", "qtmux" },
};

struct Encoder {
  GstElement *pipeline;
  GstAppSrc *pictures, *sound; /* The second may be NULL. */
  char *path;                  /* Until it is finished. */
  double time;
  guint64 n_sound_frames;
};

static void set_picture_caps (const Encoder *self, const Question *question) {
  GstVideoInfo form;
  gst_video_info_set_format (&form, GST_VIDEO_FORMAT_RGBA, question->width, question->height);
  gst_util_double_to_fraction (1 / question->seconds, &form.fps_n, &form.fps_d);
  g_autoptr (GstCaps) caps = gst_video_info_to_caps (&form);
  gst_app_src_set_caps (self->pictures, caps);
}

Encoder *encoder_new (const char *path, const Question *question, GError **error) {
  g_autoptr (GString) description = g_string_new (NULL);
  g_string_printf (description,
                   "appsrc name=pictures format=time ! %s ! " QUEUE
                   " name=last ! %s name=muxer ! filesink name=file",
                   formats[question->format].pictures, formats[question->format].muxer);
  if (question->has_sound)
    g_string_append_printf (description,
                            " appsrc name=sound format=time caps=\"" SOUND_CAPS
                            "\" ! audioconvert dithering=none ! %s ! " QUEUE " ! muxer.",
                            formats[question->format].sound);
  GstElement *pipeline = pipeline_new (description->str, error);
  if (pipeline == NULL)
    return NULL;
  Encoder *self = g_new (Encoder, 1);
  *self = (Encoder){ pipeline, pipeline_find (pipeline, "pictures"),
                     pipeline_find (pipeline, "sound"), g_strdup (path) };
  set_picture_caps (self, question);
  if (!pipeline_start (pipeline, path, error))
    g_clear_pointer (&self, encoder_free);
  return self;
}

void encoder_free (Encoder *self) {
  if (self->path != NULL)
    g_unlink (self->path);
  pipeline_free (self->pipeline);
  g_free (self->path);
  g_free (self);
}

static void push (GstAppSrc *source, GBytes *bytes, double start, double end) {
  GstBuffer *buffer = gst_buffer_new_wrapped_bytes (bytes);
  GST_BUFFER_PTS (buffer) = llround (start * GST_SECOND);
  GST_BUFFER_DURATION (buffer) = llround (end * GST_SECOND) - GST_BUFFER_PTS (buffer);
  gst_app_src_push_buffer (source, buffer);
}

void encoder_add_samples (Encoder *self, GBytes *samples) {
  const double start = (double) self->n_sound_frames / SOUND_RATE;
  self->n_sound_frames += g_bytes_get_size (samples) / SOUND_FRAME_SIZE;
  push (self->sound, samples, start, (double) self->n_sound_frames / SOUND_RATE);
}

gboolean encoder_add_picture (Encoder *self, GBytes *pixels, double seconds, GError **error) {
  push (self->pictures, pixels, self->time, self->time + seconds);
  self->time += seconds;
  /* A source that blocks would do so for ever after a failure. */
  for (GstClockTime patience = 0; pipeline_watch (self->pipeline, patience, NULL, error);
       patience = 2 * GST_MSECOND)
    if (gst_app_src_get_current_level_buffers (self->pictures) <= MOST_WAITING_PICTURES)
      return TRUE;
  return FALSE;
}

gboolean encoder_finish (Encoder *self, GError **error) {
  gboolean has_ended;
  gst_app_src_end_of_stream (self->pictures);
  if (self->sound != NULL)
    gst_app_src_end_of_stream (self->sound);
  if (!pipeline_watch (self->pipeline, GST_CLOCK_TIME_NONE, &has_ended, error))
    return FALSE;
  /* What a muxer refuses while the encoder drains is no error to GStreamer. */
  g_autoptr (GstPad) outlet =
      gst_element_get_static_pad (pipeline_find (self->pipeline, "last"), "src");
  if (!gst_pad_has_current_caps (outlet))
    return fail (error, TROUBLE_OTHER, gst_flow_get_name (GST_FLOW_NOT_NEGOTIATED));
  gst_element_set_state (self->pipeline, GST_STATE_NULL);
  g_clear_pointer (&self->path, g_free);
  return TRUE;
}
