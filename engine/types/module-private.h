#pragma once

#include "types/module.h"

/* Loads the shipped modules and the user's. One that fails is reported on standard error. */
void dio_modules_load_usual (void);
