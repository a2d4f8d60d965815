/* dio::BaseAnimatorComponent decides which clips play, and how far each has come. A type that
 * derives from it has the clips, and shows them. */
#pragma once

#include "components/animation/animation-internal.h"
#include "components/stock-private.h"

/* How many clips may be fading at once, with the one that they give way to. */
#define DIO_MAX_TRACKS 4
/* In seconds. A sum of frames that is this short of a key has reached it. */
#define DIO_TIME_SLACK 1e-6

/* The properties of every animator begin with these. */
typedef struct {
  const char *clip;
  float speed;
  gboolean loop;
  DioArray choices;
  gint32 choose_by;
  float level, phase;
  gboolean own_phase;
  float fade; /* Only a type that can blend describes it. */
} DioPlaybackProperties;

/* One clip as it plays. */
typedef struct {
  guint clip; /* DIO_END for none, which shows what lies below the driven layer. */
  float weight;
  double time;
} DioTrack;

/* The state of every animator begins with this. */
typedef struct {
  /* The derived type's `init` sets these three. The weights of the tracks that `show` gets add up
   * to 1, and the newest comes last. Without any, it releases all that it drives. */
  const DioClip *clips;
  guint n_clips;
  void (*show) (DioScene *scene, void *state, const DioTrack *tracks, guint length);

  DioTrack tracks[DIO_MAX_TRACKS];
  gboolean loops[DIO_MAX_TRACKS];
  guint n_tracks;
  guint named, chosen; /* The clips that Clip and the choices last gave. */
  gboolean is_asked;   /* The newest track is from dio_animator_play (). */
  DioClipEnding ending;
  double phase;
  float position[3]; /* In the world, at the end of the last frame, if it `is_located`. */
  float pace;        /* Counts in place of the measured speed, if it `has_pace`. */
  gboolean is_located, has_pace, has_complained;
} DioPlayback;

/* For the end of `init`: warns of names that are no clip. */
void dio_playback_check (DioScene *scene, DioInstance self, const DioPlaybackProperties *properties,
                         const DioPlayback *playback);
