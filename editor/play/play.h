/* Play, as the panels and the window see it.
 *
 * It runs on a snapshot of the document, so no edit disturbs it and nothing from it reaches the
 * document. The snapshot and the playing scene have a session of their own, the live one, for
 * panels that show instances as they run. Its "scene-changed" comes a few times a second while
 * frames run. Its document must never be edited.
 *
 * Further signals of the edited session:
 *   log-changed ()      shortly after messages came or went
 *   timings-changed () */
#pragma once

#include "play/log.h"
#include "play/timings.h"
#include "play/tweak.h"
#include "play/tweaks.h"
#include "player/runner.h"
#include "session/session.h"

G_BEGIN_DECLS

/* Of the edited session; NULL unless it plays. Borrowed. */
DioSession *dio_session_get_live (DioSession *self);
DioRunner *dio_session_get_runner (DioSession *self);
/* The live session if there is one, or else `self`. */
DioSession *dio_session_get_shown (DioSession *self);

/* These three are of the running or the last Play, and borrowed. The first is NULL before any. */
DioRecording *dio_session_get_recording (DioSession *self);
const GArray *dio_session_get_timings (DioSession *self);
const DioLog *dio_session_get_log (DioSession *self);
void dio_session_log (DioSession *self, const DioLogEntry *entry);
void dio_session_clear_log (DioSession *self);
/* Selects the component or resource that a message came from, or says that it is gone. */
void dio_session_reveal_source (DioSession *self, const DioLogEntry *entry);

/* The DioTweaks that the last Play left and that have not been kept. Borrowed. */
const GPtrArray *dio_session_get_unkept (DioSession *self);
/* Of those, as one undo step. */
void dio_session_keep (DioSession *self, const GPtrArray *tweaks);

/* Of a live session. NULL once Play has stopped. */
DioTweaks *dio_session_get_tweaks (DioSession *live);
/* Call after changing the playing scene: the panels then show it at once. */
void dio_session_refresh (DioSession *live);

G_END_DECLS
