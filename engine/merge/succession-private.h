/* Tells trails what dio_edit_take_text () does. */
#pragma once

#include "document/shifts-private.h"

typedef struct DioSuccession DioSuccession;

/* Before the document takes the other's text. NULL if they differ only in values. */
DioSuccession *dio_succession_new (DioDocument *document, DioDocument *other);
/* Afterwards, within the step, which takes it. */
void dio_succession_finish (DioSuccession *self, DioDocument *document, const DioDocument *other);
