/* Modules: shared libraries that register types. dio_init () loads those that come with Diorama,
 * then those in the user's own folder. None is ever unloaded. */
#pragma once

#include "../types/type.h"

DIO_BEGIN_PUBLIC

/* A module defines these two: the first as DIO_MODULE_ABI, the second to register its types. If
 * that fails, none of them stays registered. */
#define DIO_MODULE_ABI 1
extern const guint dio_module_abi;
gboolean dio_module_register (GError **error);

/* Runs the module's code, so call it only for a file that the user named or agreed to. For one that
 * is loaded already it does nothing. The error does not name the file.  Load modules on one thread
 * only. Open documents need dio_document_update_types () afterwards. */
gboolean dio_module_load (const char *path, GError **error);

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
