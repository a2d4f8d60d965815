#include "types/module.h"
#include "types/folders.h"
#include "types/type-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <gmodule.h>
#include <stdlib.h>

/* Of folders within a module folder. It also ends a loop of symbolic links. */
#define MAX_DEPTH 4

typedef gboolean (*RegisterFunc) (GError **error);

static GPtrArray *get_modules (void) {
  static GPtrArray *modules;
  if (modules == NULL)
    modules = g_ptr_array_new ();
  return modules;
}

/* It gets the types from index `first_type` on. */
static DioModule *add_module (const char *path, DioModuleOrigin origin, guint first_type) {
  guint n_types;
  const DioType *const *all = dio_types_list_registered (&n_types);
  const DioType **types = g_new0 (const DioType *, n_types - first_type + 1);
  for (guint i = first_type; i < n_types; i++)
    types[i - first_type] = all[i];
  DioModule *module = g_new (DioModule, 1);
  *module = (DioModule){ g_strdup (path), origin, types };
  g_ptr_array_add (get_modules (), module);
  return module;
}

static guint count_types (void) {
  guint n_types;
  dio_types_list_registered (&n_types);
  return n_types;
}

static gboolean is_copy (const char *path, const char *other_path) {
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GMappedFile) other = g_mapped_file_new (other_path, FALSE, NULL);
  if (file == NULL || other == NULL)
    return FALSE;
  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autoptr (GBytes) other_bytes = g_mapped_file_get_bytes (other);
  return g_bytes_equal (bytes, other_bytes);
}

const DioModule *dio_module_find (const char *path) {
  g_autofree char *real = realpath (path, NULL);
  for (guint i = 0; real != NULL && i < get_modules ()->len; i++) {
    const DioModule *module = get_modules ()->pdata[i];
    if (module->problem == NULL &&
        (g_str_equal (real, module->path) || is_copy (real, module->path)))
      return module;
  }
  return NULL;
}

/* The function that registers the library's types, if it is a module for this ABI. */
static RegisterFunc find_entry (GModule *library, GError **error) {
  const guint *abi = NULL;
  RegisterFunc register_types = NULL;
  if (!g_module_symbol (library, "dio_module_abi", (gpointer *) &abi) ||
      !g_module_symbol (library, "dio_module_register", (gpointer *) &register_types))
    return dio_fail_null (error, DIO_ERROR_INVALID, _ ("this library is not a Diorama module"));
  if (*abi != DIO_MODULE_ABI)
    return dio_fail_null (
        error, DIO_ERROR_INVALID,
        _ ("the module was built for ABI %u, but this Diorama has ABI %d; rebuild it"), *abi,
        DIO_MODULE_ABI);
  return register_types;
}

static gboolean refuse (const char *cause, GError **error) {
  return dio_fail (error, DIO_ERROR_IO, _ ("cannot load the module: %s"), cause);
}

static gboolean register_all_or_none (RegisterFunc register_types, GError **error) {
  static gboolean busy;
  if (busy)
    return refuse (_ ("a module may not load another"), error);
  g_autoptr (GError) cause = NULL;
  busy = TRUE;
  dio_types_begin_draft ();
  const gboolean registered = register_types (&cause) && cause == NULL;
  dio_types_end_draft (registered);
  busy = FALSE;
  if (registered)
    return TRUE;
  if (cause != NULL)
    g_propagate_error (error, g_steal_pointer (&cause));
  else
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_INVALID,
                         _ ("the module could not register its types"));
  return FALSE;
}

/* A module for another ABI often fails for a missing function first, which would hide the reason.
 */
static GModule *open_library (const char *path, GError **error) {
  g_autoptr (GError) cause = NULL;
  GModule *library = g_module_open_full (path, G_MODULE_BIND_LOCAL, &cause);
  if (library != NULL)
    return library;
  library = g_module_open (path, G_MODULE_BIND_LOCAL | G_MODULE_BIND_LAZY);
  if (library == NULL || find_entry (library, error) != NULL)
    refuse (cause->message, error);
  if (library != NULL)
    g_module_close (library);
  return NULL;
}

static gboolean load (const char *path, DioModuleOrigin origin, GError **error) {
  /* A bare name would be looked up on the library path, and a missing file under other names. */
  g_autofree char *real = realpath (path, NULL);
  if (real == NULL)
    return refuse (g_strerror (errno), error);
  if (!g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return refuse (_ ("it is not a file"), error);
  if (dio_module_find (real) != NULL)
    return TRUE;
  GModule *library = open_library (real, error);
  if (library == NULL)
    return FALSE;
  const guint first_type = count_types ();
  const RegisterFunc register_types = find_entry (library, error);
  if (register_types == NULL) {
    g_module_close (library);
    return FALSE;
  }
  /* Registered types point into it, and so may whatever else it handed to GLib. */
  g_module_make_resident (library);
  if (!register_all_or_none (register_types, error))
    return FALSE;
  add_module (real, origin, first_type);
  return TRUE;
}

gboolean dio_module_load (const char *path, GError **error) {
  g_return_val_if_fail (path != NULL, FALSE);
  return load (path, DIO_MODULE_NAMED, error);
}

static GList *add_files (GList *paths, const char *folder, guint depth) {
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    if (g_str_has_suffix (name, "." G_MODULE_SUFFIX))
      paths = g_list_insert_sorted (paths, g_steal_pointer (&path), (GCompareFunc) strcmp);
    else if (depth < MAX_DEPTH)
      paths = add_files (paths, path, depth + 1);
  }
  return paths;
}

static void report (const char *path, DioModuleOrigin origin, const GError *error) {
  g_autofree char *name = g_filename_display_name (path);
  g_printerr ("%s:1:1: warning: %s\n", name, error->message);
  add_module (path, origin, count_types ())->problem = g_utf8_make_valid (error->message, -1);
}

/* In the order of their names, but one that derives from another's type waits for it. */
static void load_folder (DioFolder folder, DioModuleOrigin origin) {
  GList *waiting = add_files (NULL, dio_get_folder (folder), 0);
  for (gboolean may_wait = TRUE; waiting != NULL;) {
    const guint before = count_types ();
    for (GList *at = waiting, *next; at != NULL; at = next) {
      next = at->next;
      g_autoptr (GError) error = NULL;
      load (at->data, origin, &error);
      if (may_wait && g_error_matches (error, DIO_ERROR, DIO_ERROR_NOT_FOUND))
        continue;
      if (error != NULL)
        report (at->data, origin, error);
      g_free (at->data);
      waiting = g_list_delete_link (waiting, at);
    }
    may_wait = count_types () > before;
  }
}

void dio_modules_load_usual (void) {
  load_folder (DIO_FOLDER_MODULES, DIO_MODULE_SHIPPED);
  load_folder (DIO_FOLDER_USER_MODULES, DIO_MODULE_USER);
}

const DioModule *const *dio_modules_list (guint *length) {
  *length = get_modules ()->len;
  return (const DioModule *const *) get_modules ()->pdata;
}
