/* The page of the preferences that lists the modules. */
#pragma once

#include <adwaita.h>

AdwPreferencesPage *dio_module_list_new (void);
