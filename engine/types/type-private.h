#pragma once

#include "types/type.h"

/* From 0, in the order of registration. */
guint dio_type_get_index (const DioType *type);
const DioType *const *dio_types_list_by_index (guint *length);
/* What is registered between these two is kept whole or not at all. They do not nest. */
void dio_types_begin_draft (void);
void dio_types_end_draft (gboolean keep);
/* Its place in dio_types_list (). */
guint dio_type_get_rank (const DioType *type);
/* Whether `other` is one of the siblings that `type` requires. Either may be NULL. */
gboolean dio_type_requires (const DioType *type, const DioType *other);
/* The type that a file means by `name`. What is only a base here may be a type of its own in some
 * release of NAP, so it counts as unknown. */
const DioType *dio_type_find_concrete (const char *name);
/* A registered type whose name differs from `name` only in letter case, or NULL. */
const DioType *dio_type_find_ignoring_case (const char *name);
/* By its name or an older one. */
const DioProperty *dio_type_find_property (const DioType *type, const char *name);
const DioProperty *dio_property_find_member (const DioProperty *members, const char *name);
gboolean dio_property_has_name (const DioProperty *property, const char *name);
/* The member of `holder` that spells `property`, or NULL. */
const DioValue *dio_property_find_value (const DioProperty *property, const DioValue *holder);
/* Of one item, for an array. */
gsize dio_property_get_size (const DioProperty *property);
/* NULL ends the names. */
gboolean dio_type_is_any_of (const DioType *type, const char *const *names);
