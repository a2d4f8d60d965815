#pragma once

#include "scene/recording.h"

/* Both begin with their frame, and are kept in its order. */
typedef struct {
  guint64 frame;
  DioInputEvent event;
} DioRecordedEvent;

/* Holds from its frame on. */
typedef struct {
  guint64 frame;
  double seconds;
} DioRecordedStep;

struct DioRecording {
  GArray *events, *steps;
  guint64 n_frames;
  gboolean full;
};
