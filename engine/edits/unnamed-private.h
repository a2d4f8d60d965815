/* For code that rewrites unnamed variants outside the edits, as a merge does. */
#pragma once

#include "document/document.h"

/* Whether it has no difference from its base, and no override. */
gboolean dio_variant_is_empty (const DioObject *variant);
/* Whether anything outside it refers to it. */
gboolean dio_variant_is_used (const DioObject *variant);
/* Puts its base wherever it is listed or inherited from, and erases it. Paths are not repaired.
 * FALSE if it has to stay, since it has no base or something else refers to it. */
gboolean dio_variant_dissolve (DioObject *variant);
