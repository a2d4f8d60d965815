#pragma once

#include "types/shape-private.h"

#define DIO_VALUE_TYPE_FORMAT "nap::%sInstancePropertyValue"

/* What goes into that format to override a value of this kind, or NULL where NAP has nothing. */
const char *dio_shape_name_value_kind (const DioShape *shape, DioKind kind);
