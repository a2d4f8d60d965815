/* Reading NAP's parameters. To change one, set its "Value" with dio_instance_set (). */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Stores the number, switch, axes or channels that a parameter holds now, and returns how many.
 * For text, or anything but a stock parameter, it stores nothing and returns 0. */
guint dio_parameter_get_numbers (const DioScene *scene, DioInstance parameter, float numbers[4]);

DIO_END_PUBLIC
