#pragma once

#include "scene/recording.h"
#include "types/idioms-internal.h"

/* All begin with their frame, and are kept in its order. */
typedef struct {
  guint64 frame;
  DioInputEvent event;
} DioRecordedEvent;

/* Holds from its frame on. */
typedef struct {
  guint64 frame;
  double seconds;
} DioRecordedStep;

/* What a signal source has published, or one of its packets, whose bytes `name` spells in hex. */
typedef struct {
  guint64 frame;
  const char *source, *name; /* The first is an ID. */
  guint n_values;
  const double *values;
  gboolean is_packet;
} DioRecordedMessage;

/* Of any of these at `index`, or past the end a frame that never comes. */
guint64 dio_recorded_get_frame (GArray *items, guint index);

/* Of DioRecordedMessage, which it owns. */
GArray *dio_recorded_messages_new (void);
/* Copies it. */
void dio_recorded_messages_add (GArray *messages, guint64 frame, const DioRecordedMessage *message);

/* signals.c */
/* Those of the frame that has just run. Borrowed. */
const GArray *dio_scene_list_messages (const DioScene *scene);
/* Publishes these for the next frame, in which the sources' own do not count. */
void dio_scene_replay_messages (DioScene *scene, const DioRecordedMessage *messages, guint length);

struct DioRecording {
  GArray *events, *steps, *messages;
  gsize n_message_lines; /* A long one counts for several, so that the text stays small enough. */
  guint64 n_frames;
  gboolean full;
};
