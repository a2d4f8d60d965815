/* Modules that a later build can replace. Use these on the thread that loads modules. Documents go
 * on with the types and the code that they have until dio_document_follow_modules (). */
#pragma once

#include "../types/module.h"

DIO_BEGIN_PUBLIC

/* What a library file holds, which the caller owns. Errors are as those of dio_module_load (). */
GBytes *dio_module_read (const char *path, GError **error);
/* As dio_module_load (), but it runs `contents` whatever the file holds by now, and that takes the
 * place of what was loaded from `path` before. After an error the earlier build stays. */
gboolean dio_module_reload (const char *path, GBytes *contents, GError **error);
/* Its types are unknown from now on. */
void dio_module_unload (const DioModule *module);
/* What dio_module_reload () was last given, or NULL. Borrowed until the next. */
GBytes *dio_module_get_contents (const DioModule *module);
/* The addresses between which its code lies; both are 0 if it could not be loaded. */
void dio_module_get_extent (const DioModule *module, guintptr *start, guintptr *end);

/* Surrounds the loading of each module in the user's own folder. One for which `begin` returns
 * FALSE is left out, and gets no `end`. */
typedef struct {
  gboolean (*begin) (const char *path);
  void (*end) (void);
} DioLoadGuard;

/* Before dio_init (). */
void dio_modules_set_load_guard (DioLoadGuard guard);

DIO_END_PUBLIC
