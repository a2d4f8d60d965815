/* Only a `filesrc` reads, so a path is never taken for an address, and nothing follows a movie's
 * reference to another. */
#include "helper.h"

#include <gst/pbutils/pbutils.h>

#define PICTURE_CAPS "video/x-raw,format={I420,Y42B,Y444,RGBA}"
#define BEFORE "filesrc name=file ! decodebin name=decoder "
#define AFTER " ! appsink name=sink sync=false max-buffers=2 enable-last-sample=false"

/* What “autoplug-select” returns, which no header declares. */
enum {
  SELECT_TRY,
  SELECT_EXPOSE,
};

struct Source {
  GstElement *pipeline;
  GstAppSink *sink;
  GstPad *inlet;
  gboolean wants_sound, wants_packets;
  /* GStreamer's threads set these. */
  gint has_sound, is_too_large, has_all_pads;
  char *missing_codec;
};

static gboolean is_of_kind (const GstCaps *caps, const char *prefix) {
  return gst_caps_get_size (caps) > 0 &&
         g_str_has_prefix (gst_structure_get_name (gst_caps_get_structure (caps, 0)), prefix);
}

static gboolean is_wanted (const Source *self, const GstCaps *caps) {
  return self->wants_sound ? is_of_kind (caps, "audio/")
                           : is_of_kind (caps, "video/") || is_of_kind (caps, "image/");
}

/* Before a decoder has allocated anything. */
static gboolean on_continue (GstElement *decoder, GstPad *pad, GstCaps *caps, Source *self) {
  int width = 0, height = 0;
  if (is_of_kind (caps, "audio/"))
    g_atomic_int_set (&self->has_sound, TRUE);
  if (gst_caps_get_size (caps) > 0)
    gst_structure_get (gst_caps_get_structure (caps, 0), "width", G_TYPE_INT, &width, "height",
                       G_TYPE_INT, &height, NULL);
  if (MAX (width, height) > (int) DIO_MAX_VIDEO_SIDE)
    g_atomic_int_set (&self->is_too_large, TRUE);
  return MAX (width, height) <= (int) DIO_MAX_VIDEO_SIDE && !is_of_kind (caps, "video/x-raw") &&
         !is_of_kind (caps, "audio/x-raw");
}

/* The other streams stay as they are. FFmpeg lends its decoders, but none of its demuxers, some of
 * which open further files. */
static int on_select (GstElement *decoder, GstPad *pad, GstCaps *caps, GstElementFactory *factory,
                      Source *self) {
  const gboolean is_unwanted =
      gst_element_factory_list_is_type (factory, GST_ELEMENT_FACTORY_TYPE_DECODER)
          ? self->wants_packets || !is_wanted (self, caps)
          : g_str_has_prefix (GST_OBJECT_NAME (factory), "avdemux_");
  return is_unwanted ? SELECT_EXPOSE : SELECT_TRY;
}

static void on_unknown_type (GstElement *decoder, GstPad *pad, GstCaps *caps, Source *self) {
  char *name = is_wanted (self, caps) && gst_caps_is_fixed (caps)
                   ? gst_pb_utils_get_codec_description (caps)
                   : NULL;
  if (!g_atomic_pointer_compare_and_exchange (&self->missing_codec, NULL, name))
    g_free (name);
}

/* Of several streams, the first is taken. */
static void on_pad_added (GstElement *decoder, GstPad *pad, Source *self) {
  g_autoptr (GstCaps) caps = gst_pad_query_caps (pad, NULL);
  if (self->wants_packets ? is_wanted (self, caps)
                          : is_of_kind (caps, self->wants_sound ? "audio/x-raw" : "video/x-raw"))
    gst_pad_link (pad, self->inlet);
}

static void on_no_more_pads (GstElement *decoder, Source *self) {
  g_atomic_int_set (&self->has_all_pads, TRUE);
}

/* Saying that any strides will do spares the decoder a copy. */
static GstPadProbeReturn on_query (GstPad *pad, GstPadProbeInfo *info, gpointer user_data) {
  GstQuery *query = gst_pad_probe_info_get_query (info);
  if (GST_QUERY_TYPE (query) != GST_QUERY_ALLOCATION)
    return GST_PAD_PROBE_OK;
  gst_query_add_allocation_meta (query, GST_VIDEO_META_API_TYPE, NULL);
  return GST_PAD_PROBE_HANDLED;
}

static Source *start (const char *path, gboolean wants_sound, gboolean wants_packets,
                      GError **error) {
  GstElement *pipeline = pipeline_new (
      wants_packets ? BEFORE "identity name=first" AFTER
      : wants_sound ? BEFORE "audioconvert name=first ! audioresample ! " SOUND_CAPS AFTER
                    : BEFORE "videoconvert name=first ! " PICTURE_CAPS AFTER,
      error);
  if (pipeline == NULL)
    return NULL;
  g_autoptr (Source) self = g_new0 (Source, 1);
  *self = (Source){ pipeline, pipeline_find (pipeline, "sink"),
                    gst_element_get_static_pad (pipeline_find (pipeline, "first"), "sink"),
                    wants_sound, wants_packets };
  g_object_connect (pipeline_find (pipeline, "decoder"), "signal::autoplug-continue", on_continue,
                    self, "signal::autoplug-select", on_select, self, "signal::unknown-type",
                    on_unknown_type, self, "signal::pad-added", on_pad_added, self,
                    "signal::no-more-pads", on_no_more_pads, self, NULL);
  if (!wants_sound)
    gst_pad_add_probe (GST_BASE_SINK_PAD (self->sink), GST_PAD_PROBE_TYPE_QUERY_DOWNSTREAM,
                       on_query, NULL, NULL);
  return pipeline_start (pipeline, path, error) ? g_steal_pointer (&self) : NULL;
}

Source *source_open (const char *path, gboolean wants_sound, GError **error) {
  return start (path, wants_sound, FALSE, error);
}

double source_measure (const char *path, gboolean wants_sound) {
  g_autoptr (Source) self = start (path, wants_sound, TRUE, NULL);
  double end = 0;
  for (GstSample *packet; self != NULL && (packet = source_pull (self, NULL)) != NULL;
       gst_sample_unref (packet))
    end = fmax (end, sample_get_time (packet, end) + sample_get_length (packet));
  return end;
}

void source_free (Source *self) {
  pipeline_free (self->pipeline);
  gst_object_unref (self->inlet);
  g_free (self->missing_codec);
  g_free (self);
}

/* Why no stream was found says more than the failure that follows from that. */
static void explain_lack (Source *self, GError **error) {
  const char *codec = g_atomic_pointer_get (&self->missing_codec);
  g_clear_error (error);
  g_set_error_literal (error, TROUBLE_ERROR,
                       g_atomic_int_get (&self->is_too_large) ? TROUBLE_TOO_LARGE
                       : codec != NULL                        ? TROUBLE_NO_CODEC
                                                              : TROUBLE_NO_VIDEO,
                       codec != NULL ? codec : "");
}

static gboolean is_any (GstElement *element, GstPad *pad, gpointer user_data) {
  return TRUE;
}

static gboolean is_still_trying (const GValue *item, GValue *result, gpointer user_data) {
  GstElement *element = g_value_get_object (item);
  g_autoptr (GstPad) inlet = gst_element_get_static_pad (element, "sink");
  return inlet == NULL || gst_pad_get_task_state (inlet) != GST_TASK_PAUSED ||
         gst_element_foreach_src_pad (element, is_any, NULL);
}

/* A decodebin swallows the error of a demuxer that fails at once, while it is being plugged in. */
static gboolean has_demuxer_given_up (const Source *self) {
  g_autoptr (GstIterator) elements =
      gst_bin_iterate_elements (pipeline_find (self->pipeline, "decoder"));
  return gst_iterator_fold (elements, is_still_trying, NULL, NULL) == GST_ITERATOR_OK;
}

GstSample *source_pull (Source *self, GError **error) {
  for (;;) {
    GstSample *sample = gst_app_sink_try_pull_sample (self->sink, 10 * GST_MSECOND);
    if (sample != NULL)
      return sample;
    /* In this order, since an element that fails says so before it ends the stream. */
    const gboolean has_ended = gst_app_sink_is_eos (self->sink);
    const gboolean has_all_pads = g_atomic_int_get (&self->has_all_pads);
    const gboolean is_well = pipeline_watch (self->pipeline, 0, NULL, error);
    if (!gst_pad_is_linked (self->inlet) &&
        (has_all_pads || !is_well || has_demuxer_given_up (self))) {
      explain_lack (self, error);
      return NULL;
    }
    if (has_ended || !is_well)
      return NULL;
  }
}

gboolean source_seek (Source *self, double seconds, GError **error) {
  return gst_element_seek_simple (self->pipeline, GST_FORMAT_TIME,
                                  GST_SEEK_FLAG_FLUSH | GST_SEEK_FLAG_KEY_UNIT |
                                      GST_SEEK_FLAG_SNAP_BEFORE,
                                  (gint64) (seconds * GST_SECOND)) ||
         fail (error, TROUBLE_NO_SEEKING, "");
}

double source_get_duration (const Source *self) {
  gint64 duration = 0;
  return gst_element_query_duration (self->pipeline, GST_FORMAT_TIME, &duration) && duration > 0
             ? (double) duration / GST_SECOND
             : 0;
}

gboolean source_has_sound (const Source *self) {
  return g_atomic_int_get (&self->has_sound);
}

guint source_get_turns (const Source *self) {
  for (guint i = 0;; i++) {
    g_autoptr (GstEvent) event = gst_pad_get_sticky_event (self->inlet, GST_EVENT_TAG, i);
    GstTagList *tags;
    GstVideoOrientationMethod method;
    if (event == NULL)
      return 0;
    gst_event_parse_tag (event, &tags);
    /* The first four methods are the quarter turns. */
    if (gst_video_orientation_from_tag (tags, &method) && method <= GST_VIDEO_ORIENTATION_90L)
      return method;
  }
}

double sample_get_time (GstSample *sample, double otherwise) {
  const GstClockTime stamp = GST_BUFFER_PTS (gst_sample_get_buffer (sample));
  const GstSegment *segment = gst_sample_get_segment (sample);
  guint64 time = 0;
  const int sign = GST_CLOCK_TIME_IS_VALID (stamp) && segment->format == GST_FORMAT_TIME
                       ? gst_segment_to_stream_time_full (segment, GST_FORMAT_TIME, stamp, &time)
                       : 0;
  return sign != 0 ? sign * (double) time / GST_SECOND : otherwise;
}

double sample_get_length (GstSample *sample) {
  const GstClockTime length = GST_BUFFER_DURATION (gst_sample_get_buffer (sample));
  return GST_CLOCK_TIME_IS_VALID (length) ? (double) length / GST_SECOND : 0;
}
