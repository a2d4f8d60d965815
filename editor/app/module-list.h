/* The page of the preferences that lists the modules. */
#pragma once

#include <adwaita.h>

G_BEGIN_DECLS

AdwPreferencesPage *dio_module_list_new (void);

G_END_DECLS
