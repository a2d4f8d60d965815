/* Modules: shared libraries that register types. dio_init () loads those that come with Diorama,
 * then those in the user's own folder. None is ever unloaded. */
#pragma once

#include "types/type.h"

DIO_BEGIN_PUBLIC

typedef enum {
  DIO_MODULE_SHIPPED, /* From DIO_FOLDER_MODULES. */
  DIO_MODULE_USER,    /* From DIO_FOLDER_USER_MODULES. */
  DIO_MODULE_NAMED,   /* By dio_module_load (). */
} DioModuleOrigin;

/* Only the library makes these, so members may be added. */
typedef struct {
  const char *path; /* Absolute, without symbolic links. */
  DioModuleOrigin origin;
  const DioType *const *types; /* Those that it registered; NULL ends them. */
  const char *problem;         /* Why dio_init () could not load it, or NULL. */
} DioModule;

/* In the order of loading. Borrowed until a module is loaded; the items for ever. */
const DioModule *const *dio_modules_list (guint *length);
/* The loaded module that is this file or a copy of it, or NULL. Borrowed for ever. */
const DioModule *dio_module_find (const char *path);

DIO_END_PUBLIC
