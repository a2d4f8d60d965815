/* Corrections to a scene's passes. Each is an undo step, and is reported. */
#pragma once

#include "session/session.h"

/* Sets "Camera", "Tag", "Output" or "Off" of the pass `key`. It takes `value`; NULL takes that
 * correction back, and with a NULL `member` all of the pass's. */
void dio_correct_pass (DioSession *session, const char *key, const char *member, DioValue *value);
/* Borrowed until the document next changes, or NULL. */
const DioValue *dio_get_correction (DioSession *session, const char *key, const char *member);
/* NULL ends `keys`. */
void dio_correct_order (DioSession *session, const char *const *keys);
gboolean dio_has_corrected_order (DioSession *session);
gboolean dio_has_corrections (DioSession *session);
void dio_reset_corrections (DioSession *session);

/* The choices for "Camera", "Tag" or "Output". `action` gets a "ms": nothing, for the automatic
 * choice, or the correction. The caller owns the menu. */
GMenu *dio_correction_menu_new (DioSession *session, DioDrawList *list, const char *member,
                                const char *action);
