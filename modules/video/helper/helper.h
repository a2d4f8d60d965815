/* What the files of diorama-video share. Its errors have a Trouble as their code. */
#pragma once

#include "../wire.h"

#include <gst/app/app.h>
#include <gst/audio/audio.h>
#include <gst/video/video.h>
#include <math.h>

#define TROUBLE_ERROR (g_quark_from_static_string ("dio-video-trouble"))
#define fail(error, trouble, detail)                                                               \
  (g_set_error_literal (error, TROUBLE_ERROR, trouble, detail), FALSE)
#define SOUND_CAPS                                                                                 \
  "audio/x-raw,format=" GST_AUDIO_NE (F32) ",layout=interleaved,channels=2,rate=" G_STRINGIFY (    \
      SOUND_RATE)

/* pipeline.c */

GstElement *pipeline_new (const char *description, GError **error);
void pipeline_free (GstElement *pipeline);
/* Borrowed from the pipeline. */
gpointer pipeline_find (GstElement *pipeline, const char *name);
/* Starts it with `path` as the location of its element “file”. */
gboolean pipeline_start (GstElement *pipeline, const char *path, GError **error);
/* Waits at most that long for its end, which sets `has_ended`. FALSE if it has failed. */
gboolean pipeline_watch (GstElement *pipeline, GstClockTime patience, gboolean *has_ended,
                         GError **error);

/* source.c: the decoded pictures or the decoded sound of a file. */

typedef struct Source Source;

Source *source_open (const char *path, gboolean wants_sound, GError **error);
/* Where its last picture or sound ends, or 0. This reads the whole file, but decodes nothing. */
double source_measure (const char *path, gboolean wants_sound);
void source_free (Source *source);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Source, source_free)
/* The next one, which the caller owns. NULL without an error at the end. */
GstSample *source_pull (Source *source, GError **error);
/* The rest are for after the first pull. This one goes to a key frame near that time. */
gboolean source_seek (Source *source, double seconds, GError **error);
/* 0 if the file does not say. */
double source_get_duration (const Source *source);
gboolean source_has_sound (const Source *source);
guint source_get_turns (const Source *source);
/* `otherwise` is for one that has no time. */
double sample_get_time (GstSample *sample, double otherwise);
/* 0 if it does not say. */
double sample_get_length (GstSample *sample);

/* reel.c: finds the picture at any time of a file. */

typedef struct Reel Reel;

Reel *reel_open (const char *path, DioVideoInfo *info, GError **error);
void reel_free (Reel *reel);
/* Borrowed until the next call. It serves the times from `from` to just before `until`. */
GstSample *reel_find (Reel *reel, double seconds, double *from, double *until, GError **error);
guint reel_get_turns (const Reel *reel);

/* frames.c. Copies a picture into the shared memory, and describes it. */
gboolean frame_share (GstSample *sample, DioVideoFrame *frame, GError **error);

/* samples.c. Cut or padded with silence to that length. The caller frees them. */
float *samples_decode (const char *path, gsize n_frames, GError **error);

/* encoder.c */

typedef struct Encoder Encoder;

Encoder *encoder_new (const char *path, const Question *question, GError **error);
/* Removes the file, unless it was finished. */
void encoder_free (Encoder *encoder);
void encoder_add_samples (Encoder *encoder, GBytes *samples);
gboolean encoder_add_picture (Encoder *encoder, GBytes *pixels, double seconds, GError **error);
gboolean encoder_finish (Encoder *encoder, GError **error);
