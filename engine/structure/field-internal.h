#pragma once

#include "../structure/field.h"

DIO_BEGIN_PUBLIC

/* As dio_field_new (), but with `value` for what the instance has now. Takes that. The overrides
 * beneath it still count. */
DioField *dio_field_new_driven (const DioObject *object, const DioPlace *place, DioValue *value);

DIO_END_PUBLIC
