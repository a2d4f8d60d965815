#include "helper.h"

GstElement *pipeline_new (const char *description, GError **error) {
  g_autoptr (GstParseContext) context = gst_parse_context_new ();
  GstElement *pipeline =
      gst_parse_launch_full (description, context, GST_PARSE_FLAG_FATAL_ERRORS, error);
  g_auto (GStrv) missing = gst_parse_context_get_missing_elements (context);
  if (missing != NULL) {
    g_clear_error (error);
    g_set_error_literal (error, TROUBLE_ERROR, TROUBLE_NO_CODEC, missing[0]);
  }
  return pipeline != NULL ? gst_object_ref_sink (pipeline) : NULL;
}

void pipeline_free (GstElement *pipeline) {
  gst_element_set_state (pipeline, GST_STATE_NULL);
  gst_object_unref (pipeline);
}

gpointer pipeline_find (GstElement *pipeline, const char *name) {
  g_autoptr (GstElement) element = gst_bin_get_by_name (GST_BIN (pipeline), name);
  return element;
}

gboolean pipeline_start (GstElement *pipeline, const char *path, GError **error) {
  g_object_set (pipeline_find (pipeline, "file"), "location", path, NULL);
  if (gst_element_set_state (pipeline, GST_STATE_PLAYING) != GST_STATE_CHANGE_FAILURE)
    return TRUE;
  return pipeline_watch (pipeline, 0, NULL, error) && fail (error, TROUBLE_NO_VIDEO, "");
}

gboolean pipeline_watch (GstElement *pipeline, GstClockTime patience, gboolean *has_ended,
                         GError **error) {
  g_autoptr (GstBus) bus = gst_element_get_bus (pipeline);
  g_autoptr (GstMessage) message = gst_bus_timed_pop_filtered (
      bus, patience, GST_MESSAGE_ERROR | (has_ended != NULL ? GST_MESSAGE_EOS : 0));
  if (message != NULL && GST_MESSAGE_TYPE (message) == GST_MESSAGE_ERROR) {
    gst_message_parse_error (message, error, NULL);
    return FALSE;
  }
  if (has_ended != NULL)
    *has_ended = message != NULL;
  return TRUE;
}
