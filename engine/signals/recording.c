#include "signals/recording-private.h"

/* No line of an event is longer, and a number is shorter than half. */
#define LINE_BYTES 50

static void clear_message (gpointer data) {
  DioRecordedMessage *message = data;
  g_free ((gpointer) message->source);
  g_free ((gpointer) message->name);
  g_free ((gpointer) message->values);
}

GArray *dio_recorded_messages_new (void) {
  return dio_array_new_full (sizeof (DioRecordedMessage), clear_message);
}

void dio_recorded_messages_add (GArray *messages, guint64 frame,
                                const DioRecordedMessage *message) {
  const DioRecordedMessage copy = { frame,
                                    g_strdup (message->source),
                                    g_strdup (message->name),
                                    message->n_values,
                                    g_memdup2 (message->values,
                                               message->n_values * sizeof (double)),
                                    message->is_packet };
  g_array_append_val (messages, copy);
}

DioRecording *dio_recording_new (void) {
  DioRecording *recording = g_rc_box_new0 (DioRecording);
  recording->events = g_array_new (FALSE, FALSE, sizeof (DioRecordedEvent));
  recording->steps = g_array_new (FALSE, FALSE, sizeof (DioRecordedStep));
  recording->messages = dio_recorded_messages_new ();
  return recording;
}

DioRecording *dio_recording_ref (DioRecording *recording) {
  return g_rc_box_acquire (recording);
}

static void clear_recording (gpointer data) {
  DioRecording *recording = data;
  g_array_unref (recording->events);
  g_array_unref (recording->steps);
  g_array_unref (recording->messages);
}

void dio_recording_unref (DioRecording *recording) {
  g_rc_box_release_full (recording, clear_recording);
}

gboolean dio_recording_add_frame (DioRecording *recording, const DioScene *scene, double seconds) {
  guint length;
  const DioInputEvent *events = dio_scene_get_input (scene, &length);
  const GArray *messages = dio_scene_list_messages (scene);
  DIO_ARRAY_FOREACH (const DioRecordedMessage, message, messages)
    recording->n_message_lines +=
        1 + (message->n_values + 1) / 2 +
        (strlen (message->source) + strlen (message->name)) / (LINE_BYTES / 2);
  recording->full |=
      recording->events->len + recording->steps->len + recording->n_message_lines + length >=
      DIO_MAX_RECORDING_LINES;
  if (recording->full)
    return FALSE;
  const guint64 frame = ++recording->n_frames;
  DIO_ARRAY_FOREACH (const DioRecordedMessage, message, messages)
    dio_recorded_messages_add (recording->messages, frame, message);
  if (dio_recording_get_seconds (recording, frame, -1) != seconds)
    g_array_append_vals (recording->steps, &(DioRecordedStep){ frame, seconds }, 1);
  for (guint i = 0; i < length; i++)
    g_array_append_vals (recording->events, &(DioRecordedEvent){ frame, events[i] }, 1);
  return TRUE;
}

guint64 dio_recording_get_n_frames (const DioRecording *recording) {
  return recording->n_frames;
}

guint64 dio_recorded_get_frame (GArray *items, guint index) {
  const gsize offset = (gsize) index * g_array_get_element_size (items);
  return index < items->len ? G_STRUCT_MEMBER (guint64, items->data, offset) : G_MAXUINT64;
}

static guint count_before (GArray *items, guint64 frame) {
  guint low = 0, high = items->len;
  while (low < high) {
    const guint middle = low + (high - low) / 2;
    if (dio_recorded_get_frame (items, middle) < frame)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

double dio_recording_get_seconds (const DioRecording *recording, guint64 frame, double otherwise) {
  const guint count = count_before (recording->steps, frame + 1);
  return count > 0 ? g_array_index (recording->steps, DioRecordedStep, count - 1).seconds
                   : otherwise;
}

void dio_recording_send (const DioRecording *recording, guint64 frame, DioScene *scene) {
  const guint end = count_before (recording->events, frame + 1);
  for (guint i = count_before (recording->events, frame); i < end; i++)
    dio_scene_send_input (scene, &g_array_index (recording->events, DioRecordedEvent, i).event);
  const guint first = count_before (recording->messages, frame);
  if (recording->messages->len > 0)
    dio_scene_replay_messages (scene,
                               &g_array_index (recording->messages, DioRecordedMessage, first),
                               count_before (recording->messages, frame + 1) - first);
}
