/* The values that a person changes in a playing scene: their undo history, and what could be kept
 * of them afterwards. Panels reach it through editable.h, which explains steps and gestures.
 *
 * An object and an entity name a resource ({ 0 }), one instance of a component, or with { 0 } a
 * template's component. That stands for each instance, also a later one, that has no value of its
 * own. */
#pragma once

#include "edits/operation-internal.h"

#include <diorama.h>

typedef struct DioTweaks DioTweaks;

/* Borrows `scene`. */
DioTweaks *dio_tweaks_new (DioScene *scene);
/* Before the scene is freed. From then on it reads and changes nothing. */
void dio_tweaks_detach (DioTweaks *tweaks);
void dio_tweaks_free (DioTweaks *tweaks);

/* The caller owns it. NULL once the instance is gone. */
DioValue *dio_tweaks_read (const DioTweaks *tweaks, const DioObject *object, DioEntity entity);
gboolean dio_tweaks_apply (DioTweaks *tweaks, const DioSubject *subject, DioEntity entity,
                           const char *property, const DioOperation *operation, GError **error);
/* Call it after each frame, for the instances that have been spawned. */
void dio_tweaks_follow_frame (DioTweaks *tweaks);

void dio_tweaks_begin_step (DioTweaks *tweaks, const char *label);
void dio_tweaks_end_step (DioTweaks *tweaks, gboolean keep);
gboolean dio_tweaks_is_in_step (const DioTweaks *tweaks);
void dio_tweaks_begin_gesture (DioTweaks *tweaks);
void dio_tweaks_end_gesture (DioTweaks *tweaks, gboolean keep);
gboolean dio_tweaks_is_in_gesture (const DioTweaks *tweaks);
const char *dio_tweaks_peek_history (const DioTweaks *tweaks, gboolean back);
/* FALSE if a part of the step could not be taken, such as a link to what has been killed. */
gboolean dio_tweaks_step_history (DioTweaks *tweaks, gboolean back, GError **error);

/* The DioTweaks so far, as dio_tweak_fold () leaves them. The caller owns the array. */
GPtrArray *dio_tweaks_list (const DioTweaks *tweaks);
