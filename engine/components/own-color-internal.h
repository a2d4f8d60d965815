/* A renderable's Color. Its default, exactly white, stands for none and leaves the material's. So
 * the white that a person asks for is stored a trace below that, which no picture shows. */
#pragma once

#include "../document/document.h"

DIO_BEGIN_PUBLIC

#define DIO_OWN_COLOR "Color"
#define DIO_OWN_COLOR_FULL 0.9999999F

/* Whether `path` is that property, and its value `color` stands for none. */
gboolean dio_own_color_is_unset (const DioObject *object, const char *path, const DioValue *color);
/* Whether `path` is its red, green or blue. */
gboolean dio_own_color_is_channel (const DioObject *object, const char *path);
/* What to put at `path` for `value`: a copy, unless it would make that property white. `old` is the
 * whole property so far. A change of the alpha alone sets no color. The caller owns the result. */
DioValue *dio_own_color_mean_white (const DioObject *object, const char *path, const DioValue *old,
                                    const DioValue *value);

DIO_END_PUBLIC
