/* The play that comes before a dump or a picture: --frames, --dt, --input and --devices. */
#pragma once

#include "tool/tool.h"

/* Hears of each scene just before it starts, and of each frame, counted from 1, after which it may
 * end the play by returning FALSE. */
typedef struct {
  void (*enter) (DioScene *scene, gpointer user_data);
  gboolean (*stepped) (DioScene *scene, guint64 frame, double seconds, gpointer user_data);
  gpointer user_data;
} DioPlayObserver;

typedef struct {
  char *frames_text, *seconds_text, *input_path; /* NULL where the option is not given. */
  gboolean devices;
  guint64 frames;
  double seconds;
  DioRecording *input;
  DioPlayObserver observer; /* All zero for none. */
} DioPlayOptions;

/* clang-format off */
#define DIO_RUN_OPTIONS(run)                                                                       \
  { "frames", 0, 0, G_OPTION_ARG_STRING, &(run).frames_text,                                       \
    N_ ("Play this many frames first"), "N" },                                                     \
  { "dt", 0, 0, G_OPTION_ARG_STRING, &(run).seconds_text,                                          \
    N_ ("The length of a frame (default: as recorded, or 1/60)"), N_ ("SECONDS") },                \
  { "input", 0, 0, G_OPTION_ARG_FILENAME, &(run).input_path,                                       \
    N_ ("Replay recorded input, by default to its end"), N_ ("FILE") },                            \
  { "devices", 0, 0, G_OPTION_ARG_NONE, &(run).devices,                                            \
    N_ ("With --frames: open ports and devices, and play in real time") }
/* clang-format on */

/* Reads the options' texts, in any locale. If it cannot, it prints why and exits. */
void dio_play_options_parse (DioPlayOptions *run);
/* Without --frames and --input, the scene stays as authored. If it changes to another, it is freed
 * and `scene` gets that one. */
void dio_play_options_play (const DioPlayOptions *run, DioScene **scene);
void dio_play_options_clear (DioPlayOptions *run);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (DioPlayOptions, dio_play_options_clear)
