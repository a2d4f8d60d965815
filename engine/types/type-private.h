#pragma once

#include "types/idioms-internal.h"
#include "types/type-set-internal.h"

/* From 0, and no two types have the same. */
guint dio_type_get_index (const DioType *type);
/* Those that C has registered, in that order. Borrowed. */
const DioType *const *dio_types_list_registered (guint *length);
/* Sorts an array of types so that each comes after those that it must follow. */
int dio_type_compare_order (gconstpointer a, gconstpointer b);
/* Whether `other` is one of the siblings that `type` requires. Either may be NULL. */
gboolean dio_type_requires (const DioType *type, const DioType *other);
/* Whether it fits where a `name` is needed, as far as is known. Either may be NULL. */
gboolean dio_type_may_be_a (const DioType *type, const char *name);
/* Whether the document keeps the items of its arrays as nodes. FALSE for NULL. */
gboolean dio_type_has_lists (const DioType *type);
/* The type that a file means by `name`. What is only a base here may be a type of its own in some
 * release of NAP, so it counts as unknown. */
const DioType *dio_type_set_find_concrete (const DioTypeSet *set, const char *name);
/* The same, but for a base the first type in C that derives from it. */
const DioType *dio_type_set_find_provider (const DioTypeSet *set, const char *name);
/* By its name or an older one. */
const DioProperty *dio_type_find_property (const DioType *type, const char *name);
const DioProperty *dio_property_find_member (const DioProperty *members, const char *name);
gboolean dio_property_has_name (const DioProperty *property, const char *name);
/* The member of `holder` that spells `property`, or NULL. */
const DioValue *dio_property_find_value (const DioProperty *property, const DioValue *holder);
/* Of one item, for an array. */
gsize dio_property_get_size (const DioProperty *property);
/* What a file may hold as one of its numbers, axes or channels, which is `whole` or not. */
void dio_property_get_range (const DioProperty *property, gboolean whole, double *least,
                             double *most);
/* NULL ends the names. */
gboolean dio_type_is_any_of (const DioType *type, const char *const *names);

/* spelling.c: spellings other than a property's own, in older files and by slips of the hand. */
gboolean dio_property_holds_older_wrapper (const DioProperty *property, const DioValue *value);
/* A link whose `older_wrapper` is "" was a plain number once. Its text is then that number, and it
 * leads nowhere. */
gboolean dio_property_holds_older_number (const DioProperty *property, const DioValue *value);
/* The path of the property that `holder` lacks and that its unknown `member` probably means, or
 * NULL. The caller frees it. */
char *dio_type_guess_property (const DioType *type, const DioValue *holder, const DioValue *member);
/* The type that an unknown name probably means, or NULL. Borrowed. */
const DioType *dio_type_guess (const DioTypeSet *set, const char *name);

/* module.c */
/* Loads the shipped modules and the user's. One that fails is reported on standard error. */
void dio_modules_load_usual (void);
