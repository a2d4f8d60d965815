#pragma once

#include "../document/problem.h"
#include "../structure/place.h"

DIO_BEGIN_PUBLIC

/* Those of its problems that are about its types: which are unknown, and what could not be learned.
 * The caller owns the array. */
GPtrArray *dio_document_list_type_problems (DioDocument *document);

/* Like dio_object_correct_kind (), for the edit that follows: it cannot fail, since it reaches
 * diorama-types.json only with the next save. */
void dio_object_remember_kind (DioObject *object, const char *property, DioKind kind);
/* For an edit that is about to empty a property of an instance, which may be NULL: remembers that
 * it holds links or objects, if only its value tells. */
void dio_object_keep_kind (DioObject *object, const DioPlace *place, const char *property);

DIO_END_PUBLIC
