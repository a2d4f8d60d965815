/* Giving an orphaned override a new target with the eyedropper. */
#pragma once

#include "session/session.h"

void dio_retarget_begin (DioSession *session, const DioOverride *orphan);
