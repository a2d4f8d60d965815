/* Tells trails what dio_edit_take_text () does. */
#pragma once

#include "document/shifts-private.h"

typedef struct DioReloadShift DioReloadShift;

/* Before the document takes the other's text. NULL if they differ only in values. */
DioReloadShift *dio_reload_shift_new (DioDocument *document, DioDocument *other);
/* Afterwards, within the step, which takes it. */
void dio_reload_shift_finish (DioReloadShift *self, DioDocument *document,
                              const DioDocument *other);
