/* Video files. The engine decodes and encodes none itself: a module lends it the means. */
#pragma once

#include "../assets/image.h"
#include "../signals/sound.h"

DIO_BEGIN_PUBLIC

#define DIO_MAX_VIDEO_SIDE 8192U

/* Glob patterns in lower case; NULL ends them. */
extern const char *const dio_video_patterns[];

typedef struct {
  guint width, height; /* As it is shown: upright, and in square pixels. */
  double duration;     /* Seconds. */
  gboolean has_sound;
  gpointer reserved[4];
} DioVideoInfo;

/* One picture as its decoder has it, which the graphics card converts. */
typedef struct {
  guint64 serial; /* Never 0, and the same only for the same picture. */
  guint n_planes; /* One of RGBA with straight alpha, or three of a byte a pixel: Y, Cb and Cr. */
  const guint8 *planes[3]; /* The top row first. */
  guint widths[3], heights[3], strides[3];
  float to_rgb[3][4]; /* For three planes: each row weighs Y, Cb, Cr and 1, all from 0 to 1. */
  guint turns;        /* Quarter turns clockwise that set it upright. */
  gpointer reserved[4];
} DioVideoFrame;

/* Where a player is in its sound. */
typedef struct {
  DioSound *sound; /* As long as the video, and borrowed until the scene next changes; or NULL. */
  double position, speed; /* Seconds, and 0 while it stands still. */
  gboolean loops;
  gpointer reserved[4];
} DioSoundtrack;

typedef struct DioVideoWriter DioVideoWriter;

typedef struct {
  /* Any thread may call these two. The second gives a picture from early in the video that fits
   * into a square of that size; the caller owns it. */
  gboolean (*probe) (const char *path, DioVideoInfo *info, GError **error);
  DioImage *(*read_still) (const char *path, guint size, GError **error);

  /* Whether the instance is a video player. The next two take only those. */
  gboolean (*is_player) (const DioScene *scene, DioInstance instance);
  /* What a player shows now, borrowed until the next call; it waits for the decoder. NULL if it
   * shows nothing. With a file that cannot be read, it is a stand-in; `error` is then set too,
   * unless the player already has a warning for that. */
  const DioVideoFrame *(*get_frame) (DioScene *scene, DioInstance player, GError **error);
  /* For hooks. The first call decodes the sounds of all its files. */
  DioSoundtrack (*get_soundtrack) (DioScene *scene, DioInstance player);
  /* Makes the players of a scene that is being edited show what they would that long after the
   * start. */
  void (*preview) (DioScene *scene, double seconds);

  /* Writing a scene's pictures and its sound to a file, whose name ends with the format. `seconds`
   * is the usual length of a frame. Listen to the scene before it starts, and so to each that
   * follows it. Add a picture after each step, or NULL to leave that step out. Ending frees the
   * writer; only with `keep` does it make or replace the file. */
  DioVideoWriter *(*begin_writing) (DioScene *scene, const char *path, guint width, guint height,
                                    double seconds, GError **error);
  void (*listen) (DioVideoWriter *writer, DioScene *scene);
  gboolean (*add_picture) (DioVideoWriter *writer, const DioImage *picture, double seconds,
                           GError **error);
  gboolean (*end_writing) (DioVideoWriter *writer, gboolean keep, GError **error);
  gpointer reserved[4];
} DioVideoBackend;

/* `backend` must last for ever. */
void dio_video_set_backend (const DioVideoBackend *backend);
/* Without one it gives NULL, and an error that says so. */
const DioVideoBackend *dio_video_get_backend (GError **error);

DIO_END_PUBLIC
