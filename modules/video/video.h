/* What the files of the video module share. */
#pragma once

#include "../states.h"
#include "wire.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* process.c: a running diorama-video. Errors here are causes, which name no file. */

typedef struct Process Process;

Process *process_start (GError **error);
void process_end (Process *process);
/* `following` has the question's size. */
gboolean process_ask (Process *process, const Question *question, gconstpointer following,
                      Answer *answer, GError **error);
/* What follows an answer. */
gboolean process_read (Process *process, gpointer bytes, gsize size, GError **error);
/* Whether it has crashed or hung, and is of no more use. */
gboolean process_is_lost (const Process *process);
/* The shared memory, borrowed until the next call; NULL if it is smaller. */
const guint8 *process_get_memory (Process *process, gsize size);

/* reader.c: reads one file after another. Its errors name the file. */

typedef struct Reader Reader;

Reader *reader_new (void);
void reader_free (Reader *reader);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (Reader, reader_free)
gboolean reader_open (Reader *reader, const char *path, DioVideoInfo *info, GError **error);
/* Of the file that it has opened. Borrowed until the next call. After a failure, open it again. */
const DioVideoFrame *reader_get_frame (Reader *reader, double seconds, GError **error);
/* Cut or padded to that length. The caller owns it. */
DioSound *read_sound (const char *path, double duration, GError **error);

/* clips.c: what a scene knows of its files, and its idle decoders. Both outlast a player's
 * `finish`, so that editing the player reads nothing again. */

/* One version of a file. It is reference counted. */
typedef struct {
  char *path;
  gint64 change_time;
  DioVideoInfo info;
  /* Why it cannot be read from that time on. For a file that does not open, that is -INFINITY. */
  GError *failure;
  double fails_from;
  DioSound *sound;
  gboolean is_sound_tried;
} Clip;

typedef struct Decoder Decoder;

/* An idle one, which has `path` open if any has. `path` may be NULL. Give it back when done. */
Decoder *decoder_take (DioScene *scene, const char *path);
void decoder_give_back (DioScene *scene, Decoder *decoder);
/* The caller owns the clip. */
Clip *decoder_find_clip (Decoder *decoder, DioScene *scene, const char *path);
/* Takes NULL. */
void clip_unref (Clip *clip);
/* Borrowed until the next call. NULL where the clip has its failure. */
const DioVideoFrame *decoder_get_frame (Decoder *decoder, Clip *clip, double seconds);
/* Gives the clip its sound, if it has any. Only the first call can fail. */
gboolean clip_load_sound (Clip *clip, GError **error);

/* The rest is as in DioVideoBackend. */

/* still.c */
gboolean video_probe (const char *path, DioVideoInfo *info, GError **error);
DioImage *video_read_still (const char *path, guint size, GError **error);

/* player.c */
gboolean video_is_player (const DioScene *scene, DioInstance instance);
const DioVideoFrame *video_get_frame (DioScene *scene, DioInstance player, GError **error);
DioSoundtrack video_get_soundtrack (DioScene *scene, DioInstance player);
void video_preview (DioScene *scene, double seconds);
extern const DioType video_file_type, video_player_type, advanced_player_type;

/* writer.c */
DioVideoWriter *video_begin_writing (DioScene *scene, const char *path, guint width, guint height,
                                     double seconds, GError **error);
void video_listen (DioVideoWriter *writer, DioScene *scene);
gboolean video_add_picture (DioVideoWriter *writer, const DioImage *picture, double seconds,
                            GError **error);
gboolean video_end_writing (DioVideoWriter *writer, gboolean keep, GError **error);
