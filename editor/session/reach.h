/* Whether a change of an instance is to reach it alone, or its template: the inspector's switch. */
#pragma once

#include "session/session.h"

/* Whether its template has other uses, or cannot be changed here. */
gboolean dio_session_is_shared (DioSession *self, const DioPlace *place);
/* The scope for renaming an instance, adding to it and removing from it: DIO_SCOPE_TEMPLATE unless
 * that is to reach it alone. `place` may be NULL. */
DioScope dio_session_find_scope (DioSession *self, const DioPlace *place);
/* The variant that stands for "the template" of a component in this entity, as a place; or NULL
 * where that is the component's own entity. The caller owns it. */
DioPlace *dio_find_inheritor (const DioObject *entity, const DioObject *component);
