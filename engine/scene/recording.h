/* The input and the time steps of a run of play, frame by frame. Replayed into the same file, they
 * give the same state. Frames count from 1. As text, a recording has lines such as "30 key-down w";
 * the manual has the format. */
#pragma once

#include "../scene/input.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_RECORDING_LINES 2000000

typedef struct DioRecording DioRecording;

/* An empty one, which the caller owns. */
DioRecording *dio_recording_new (void);
/* The message of an error is a whole "FILE:LINE:COLUMN: error: …" line. The caller owns the
 * recording. */
DioRecording *dio_recording_open (const char *path, GError **error);
/* The same for text in memory, which `name` stands for in errors. The caller owns the recording. */
DioRecording *dio_recording_read (GBytes *text, const char *name, GError **error);
/* Take and drop a reference. */
DioRecording *dio_recording_ref (DioRecording *recording);
void dio_recording_unref (DioRecording *recording);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioRecording, dio_recording_unref)

/* The caller frees it. As dio_recording_read () takes it. */
char *dio_recording_to_text (const DioRecording *recording);
/* Replaces the file atomically. */
gboolean dio_recording_save (const DioRecording *recording, const char *path, GError **error);

/* Appends the frame that the scene has just run, which was `seconds` long. FALSE once the recording
 * is full; it then stays as it is. */
gboolean dio_recording_add_frame (DioRecording *recording, const DioScene *scene, double seconds);
/* The number of its last frame. */
guint64 dio_recording_get_n_frames (const DioRecording *recording);
/* The length of a frame, or `otherwise` where the recording gives none up to that frame. */
double dio_recording_get_seconds (const DioRecording *recording, guint64 frame, double otherwise);
/* Queues the events of a frame; call it just before stepping the scene. */
void dio_recording_send (const DioRecording *recording, guint64 frame, DioScene *scene);

DIO_END_PUBLIC
