/* What the module and its helper, diorama-video, say to each other. The helper's standard input is
 * a socket, on which each question gets one answer. */
#pragma once

#include <diorama.h>

/* A memory file that only grows, in which the helper leaves each frame. */
#define MEMORY_FD 3
/* All sound is interleaved stereo floats. */
#define SOUND_RATE 48000
#define SOUND_FRAME_SIZE (2 * sizeof (float))
/* Containers round their times to milliseconds, so a frame counts from this long before its own. */
#define TIME_SLACK 0.001

typedef enum {
  ASK_OPEN,    /* A path follows. */
  ASK_FRAME,   /* That at `seconds` in the open file. */
  ASK_SOUND,   /* A path follows. The first `n_frames` of its sound follow the answer. */
  ASK_CREATE,  /* A path follows. `seconds` is the usual length of a picture. */
  ASK_SAMPLES, /* They follow. */
  ASK_PICTURE, /* RGBA follows, which lasts `seconds`. */
  ASK_FINISH,
} Ask;

typedef enum {
  FORMAT_WEBM,
  FORMAT_MATROSKA,
  FORMAT_MP4,
  FORMAT_QUICKTIME,
} Format;

typedef struct {
  guint64 size; /* Of what follows. */
  guint64 n_frames;
  double seconds;
  Ask ask;
  Format format;
  guint width, height;
  gboolean has_sound;
  guint padding;
} Question;

typedef enum {
  TROUBLE_NONE,
  TROUBLE_OTHER,    /* The detail is GStreamer's message. */
  TROUBLE_NO_CODEC, /* The detail is its name. */
  TROUBLE_NO_VIDEO,
  TROUBLE_TOO_LARGE,
  TROUBLE_CUT_SHORT,
  TROUBLE_NO_SEEKING,
} Trouble;

typedef struct {
  Trouble trouble;
  char detail[252];
  DioVideoInfo info;
  /* A frame, whose planes lie one after the other in the memory, and the times that it serves. */
  DioVideoFrame frame;
  double from, until;
} Answer;
