#pragma once

#include "../document/problem.h"

DIO_BEGIN_PUBLIC

/* Those of its problems that are about its types: which are unknown, and what could not be learned.
 * The caller owns the array. */
GPtrArray *dio_document_list_type_problems (DioDocument *document);

DIO_END_PUBLIC
