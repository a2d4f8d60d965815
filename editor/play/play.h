/* Play, as the panels and the window see it.
 *
 * It runs on a snapshot of the document, so no edit disturbs it and nothing from it reaches the
 * document. The snapshot and the playing scene make the live session. All functions here take the
 * edited one, on which Play keeps its state.
 *
 * Further signals of the edited session:
 *   log-changed ()      shortly after messages came or went
 *   timings-changed () */
#pragma once

#include "play/log.h"
#include "play/timings.h"
#include "player/runner.h"
#include "session/session.h"

/* Loads the scene as the player would. FALSE, with a message, if it has errors. */
gboolean dio_session_play (DioSession *self);
/* The same in two steps, with the loading on another thread. The caller owns the opening, which is
 * NULL for a scene too small to need one. */
DioOpening *dio_session_prepare_play (DioSession *self);
gboolean dio_session_play_prepared (DioSession *self, DioOpening *opening);
void dio_session_stop (DioSession *self);
/* Borrowed. NULL unless it plays. */
DioRunner *dio_session_get_runner (DioSession *self);

/* These three are of the running or the last Play, and borrowed. The first is NULL before any. */
DioRecording *dio_session_get_recording (DioSession *self);
const GArray *dio_session_get_timings (DioSession *self);
const DioLog *dio_session_get_log (DioSession *self);
void dio_session_log (DioSession *self, const DioLogEntry *entry);
/* A DioLogFunc that does the same. */
void dio_session_log_from_scene (DioScene *scene, DioInstance source, DioLogLevel level,
                                 const char *message, gpointer session);
void dio_session_clear_log (DioSession *self);
/* Selects the component or resource that a message came from, or says that it is gone. */
void dio_session_reveal_source (DioSession *self, const DioLogEntry *entry);

/* The DioOffers that the last Play left and that have not been kept. Borrowed. */
const GPtrArray *dio_session_get_unkept (DioSession *self);
/* Of those, as one undo step. */
void dio_session_keep (DioSession *self, const GPtrArray *offers);
