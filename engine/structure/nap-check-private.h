/* What NAP would refuse or ignore. */
#pragma once

#include "structure/structure-private.h"

/* Adds the problems of one object, but not those of the objects embedded in it, without lines. Each
 * is a DIO_PROBLEM_NAP or a DIO_PROBLEM_NAP_UNFINISHED. What Diorama itself counts as an error is
 * not repeated. */
void dio_object_check_nap (const DioObject *object, GPtrArray *problems);
