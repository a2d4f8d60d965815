/* The types that come with Diorama. */
#pragma once

#include "types/base.h"

DIO_BEGIN_PUBLIC

/* Registers the stock types and finds the translations. Call it before anything else; further calls
 * do nothing. */
void dio_init (void);

DIO_END_PUBLIC
