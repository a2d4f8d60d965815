/* All the types of one document: the stock types, those of modules, NAP's own, those that its
 * project's source declares, and those of diorama-types.json. A type that was made from a
 * definition, and not registered in C, is called described. */
#pragma once

#include "../types/type.h"

DIO_BEGIN_PUBLIC

typedef struct DioTypeSet DioTypeSet;

/* Borrowed for ever; NULL if no type has that name. */
const DioType *dio_type_set_find (const DioTypeSet *set, const char *name);
/* Each after those that it must follow. Borrowed until the set's layers are replaced. */
const DioType *const *dio_type_set_list (const DioTypeSet *set, guint *length);
/* The same types as NAP has them: from the definitions alone. Decoding with it gives the faults for
 * which NAP refuses a value. Borrowed until the set's layers are replaced. */
const DioTypeSet *dio_type_set_get_nap (const DioTypeSet *set);

gboolean dio_type_is_described (const DioType *type);
/* With the members of its bases, and with structs and enums spelled out. NULL if only C describes
 * it. Borrowed for ever, as are the next three. */
const DioValue *dio_type_get_definition (const DioType *type);
/* NULL for NAP's core, and for what is in no module of NAP. */
const char *dio_type_get_module (const DioType *type);
/* "FILE:LINE" if it was learned from source, and otherwise NULL. */
const char *dio_type_get_source (const DioType *type);
/* The type in C that a described type acts as, or NULL if it does nothing here. */
const DioType *dio_type_get_behavior (const DioType *type);
/* Whether its objects may have members that it does not list. TRUE for NULL. */
gboolean dio_type_has_unknown_members (const DioType *type);

DIO_END_PUBLIC
