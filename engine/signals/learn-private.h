/* learn.c: what binding to a signal and to a parameter share. Both run inside a step. */
#pragma once

#include "signals/signals.h"

/* With an output that suits the field, and no source yet. With `reuses`, it may be one that has set
 * the field until now. Borrowed. */
DioObject *dio_ensure_binding (DioDocument *document, DioObject *scene, const DioSubject *subject,
                               const DioField *field, gboolean reuses, GError **error);
/* Takes `value`. */
gboolean dio_edit_take (DioObject *object, const char *property, DioValue *value, GError **error);
