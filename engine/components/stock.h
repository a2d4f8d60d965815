/* The types that come with Diorama. */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

/* Registers the stock types, finds the translations, and loads the modules that come with Diorama
 * and the user's own. Call it before anything else; further calls do nothing. */
void dio_init (void);

DIO_END_PUBLIC
