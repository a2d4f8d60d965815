/* What the name of a file says about it. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Glob patterns in lower case; NULL ends them. */
extern const char *const dio_model_patterns[];
extern const char *const dio_image_patterns[];

/* By the end of the name alone, in any case. */
gboolean dio_path_is_model (const char *path);
gboolean dio_path_is_image (const char *path);

DIO_END_PUBLIC
