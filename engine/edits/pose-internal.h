#pragma once

#include "../edits/edits.h"
#include "../scene/transform-internal.h"

DIO_BEGIN_PUBLIC

/* Those of the instance's transform, with overrides; the identity if it has none. */
DioTransformNumbers dio_place_read_transform (const DioPlace *place);
/* Writes the numbers that differ, and adds a transform if that is needed. Call it inside a step. */
gboolean dio_edit_set_transform (const DioPlace *place, DioScope scope,
                                 const DioTransformNumbers *before,
                                 const DioTransformNumbers *after, GError **error);

DIO_END_PUBLIC
