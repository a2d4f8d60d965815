/* Shorthand for what all parts of the engine do. */
#pragma once

#include "../types/base.h"

#include <math.h>
#include <string.h>

/* Over a GArray of `Type`, which must not grow or shrink meanwhile. */
#define DIO_ARRAY_FOREACH(Type, item, array)                                                       \
  for (Type *item = (Type *) (array)->data;                                                        \
       item != NULL && item < (Type *) (array)->data + (array)->len; item++)

/* -1, 0 or 1, for sorting. */
#define DIO_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* Sets an error from a DioError and a format, and gives FALSE. */
#define dio_fail(error, code, ...) (g_set_error (error, DIO_ERROR, code, __VA_ARGS__), FALSE)
