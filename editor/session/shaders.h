/* What a session does for a scene's own shaders and its passes.
 *
 * Signals:
 *   shaders-changed ()               they were turned on
 *   show-picture (const char *id)    for the viewport: a window or a texture, in place of the world
 */
#pragma once

#include "session/session.h"

/* session-preview.c: writes the preview settings after each step, reads them when their file
 * changes, and hands them to Play. A session starts this by itself. */
void dio_session_watch_preview (DioSession *self);
/* The session whose document has the preview settings: for a live one, the edited one. Borrowed. */
DioSession *dio_session_get_edited (DioSession *self);
/* Call it after a frame, which may have found problems. */
void dio_session_follow_remarks (DioSession *self);

/* session-drawing.c: a shader can hang or crash the driver, and the editor with it. A scene whose
 * shaders were running when an editor died opens with them off, until they are turned on. */
gboolean dio_session_has_shaders_off (DioSession *self);
void dio_session_turn_shaders_on (DioSession *self);
/* Call it before running a shader of the scene's own. */
void dio_session_announce_shaders (DioSession *self);

/* session-learning.c: Learn for a uniform that has no value yet, and gets one with its binding.
 * `inside` is the path of a part of that value, or "". */
void dio_session_begin_learning_uniform (DioSession *self, const DioSubject *subject,
                                         const char *name, const char *inside, const char *label);
