/* What the edited and the live session keep for Play. */
#pragma once

#include "play/keeping.h"
#include "play/play.h"

G_BEGIN_DECLS

typedef struct {
  DioSession *live;
  DioRunner *runner;
  DioRecording *recording;
  DioOrigin *origin; /* The edited document as Play has copied it. */
  GPtrArray *unkept;
  DioLog log;
  guint log_source;
  GArray *timings;
  guint64 sampled_frame;
  gint64 sampled_time;
} DioPlay;

typedef struct {
  gboolean is_live;
  DioTweaks *tweaks;
  /* What the panels have yet to hear of. */
  GHashTable *parents; /* Each entity's generation, by slot. */
  gboolean reset;
  guint refresh_source, refresh_milliseconds;
} DioLive;

/* play.c */
void dio_play_init (DioPlay *play);
void dio_play_clear (DioPlay *play);

/* live-session.c */
/* Takes `scene` and its `problems`. */
DioSession *dio_live_session_new (DioScene *scene, GPtrArray *problems);
void dio_live_session_follow_frame (DioSession *live);
/* Frees the playing scene at once, though widgets may still hold the session. */
void dio_live_session_end (DioSession *live);

/* play-log.c */
void dio_session_log_from_scene (DioScene *scene, DioInstance source, DioLogLevel level,
                                 const char *message, gpointer session);

G_END_DECLS
