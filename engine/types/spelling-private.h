/* Spellings other than a property's own: those of older files, and slips of the hand. */
#pragma once

#include "types/type-set-internal.h"

gboolean dio_property_holds_older_wrapper (const DioProperty *property, const DioValue *value);
/* A link whose `older_wrapper` is "" was a plain number once. Its text is then that number, and it
 * leads nowhere. */
gboolean dio_property_holds_older_number (const DioProperty *property, const DioValue *value);

/* The path of the property that `holder` lacks and that its unknown `member` probably means, or
 * NULL. The caller frees it. */
char *dio_type_guess_property (const DioType *type, const DioValue *holder, const DioValue *member);
/* The type that an unknown name probably means, or NULL. Borrowed. */
const DioType *dio_type_guess (const DioTypeSet *set, const char *name);
