#pragma once

#include "../render/renderer.h"

DIO_BEGIN_PUBLIC

/* Whether the current GL context draws without a GPU. */
gboolean dio_gl_is_software (void);

DIO_END_PUBLIC
