/* The values that a person changes in a playing scene: their own undo history, and what could be
 * kept of them afterwards.
 *
 * An object and an entity name a resource ({ 0 }), one instance of a component, or with { 0 } a
 * template's component. That stands for each instance, also a later one, that has no value of its
 * own. */
#pragma once

#include <diorama.h>

G_BEGIN_DECLS

typedef struct DioTweaks DioTweaks;

/* Borrows `scene`. */
DioTweaks *dio_tweaks_new (DioScene *scene);
void dio_tweaks_free (DioTweaks *tweaks);

/* The caller owns it. NULL once the instance is gone. */
DioValue *dio_tweaks_read (const DioTweaks *tweaks, const DioObject *object, DioEntity entity);
/* What is set from here to the next call is one undo step. */
void dio_tweaks_begin_step (DioTweaks *tweaks);
/* Takes back what has been set since, for good. */
void dio_tweaks_cancel_step (DioTweaks *tweaks);
gboolean dio_tweaks_set (DioTweaks *tweaks, DioObject *object, DioEntity entity,
                         const char *property, const DioValue *value, GError **error);
/* Call it after each frame, for the instances that have been spawned. */
void dio_tweaks_follow_frame (DioTweaks *tweaks);

/* The label of the property that each would change, borrowed, or NULL if there is no such step. */
const char *dio_tweaks_peek_undo (const DioTweaks *tweaks);
const char *dio_tweaks_peek_redo (const DioTweaks *tweaks);
void dio_tweaks_undo (DioTweaks *tweaks);
void dio_tweaks_redo (DioTweaks *tweaks);

/* The DioTweaks so far, as dio_tweak_fold () leaves them. The caller owns the array. */
GPtrArray *dio_tweaks_list (const DioTweaks *tweaks);

G_END_DECLS
