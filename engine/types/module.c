#include "types/type.h"

#include <glib/gi18n-lib.h>
#include <gmodule.h>

typedef gboolean (*RegisterFunc) (GError **error);

gboolean dio_module_load (const char *path, GError **error) {
  /* A bare name would be looked up on the library path. */
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (GError) cause = NULL;
  GModule *module = g_module_open_full (absolute, G_MODULE_BIND_LOCAL, &cause);
  if (module == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot load the module: %s"), cause->message);
    return FALSE;
  }
  const guint *abi = NULL;
  RegisterFunc register_types = NULL;
  if (!g_module_symbol (module, "dio_module_abi", (gpointer *) &abi) ||
      !g_module_symbol (module, "dio_module_register", (gpointer *) &register_types)) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID,
                         _ ("this library is not a Diorama module"));
  } else if (*abi != DIO_MODULE_ABI) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID,
                 _ ("the module was built for ABI %u, but this Diorama has ABI %d; rebuild it"),
                 *abi, DIO_MODULE_ABI);
  } else {
    /* Registered types point into the module for ever. */
    g_module_make_resident (module);
    return register_types (error);
  }
  g_module_close (module);
  return FALSE;
}
