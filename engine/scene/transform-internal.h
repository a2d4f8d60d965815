#pragma once

#include "../scene/transform.h"

DIO_BEGIN_PUBLIC

/* As dio_entity_offset_position () in the parent's space, without rounding the way to floats. */
void dio_entity_travel (DioScene *scene, DioEntity entity, const double way[3]);

DIO_END_PUBLIC
