#include "types/code-private.h"
#include "types/folders.h"
#include "types/module-internal.h"
#include "types/type-private.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>
#include <link.h>
#include <stdlib.h>

/* Of folders within a module folder. It also ends a loop of symbolic links. */
#define MAX_DEPTH 4

typedef gboolean (*RegisterFunc) (GError **error);

typedef struct {
  DioModule module;
  DioCode *code;    /* NULL unless it is loaded. */
  GBytes *contents; /* NULL unless it was loaded to be replaced. */
  gboolean was_run;
} Module;

/* All that were ever tried, by path. */
static GHashTable *known;
static DioLoadGuard load_guard;

static GPtrArray *get_modules (void) {
  static GPtrArray *modules;
  if (modules == NULL)
    modules = g_ptr_array_new ();
  return modules;
}

static Module *get_module (const char *path, DioModuleOrigin origin) {
  if (known == NULL)
    known = g_hash_table_new (g_str_hash, g_str_equal);
  Module *self = g_hash_table_lookup (known, path);
  if (self == NULL) {
    self = g_new (Module, 1);
    *self = (Module){ { g_strdup (path), origin, g_new0 (const DioType *, 1) } };
    g_hash_table_insert (known, (gpointer) self->module.path, self);
  }
  return self;
}

static void list_module (Module *self) {
  if (!g_ptr_array_find (get_modules (), self, NULL))
    g_ptr_array_add (get_modules (), self);
}

/* Both may be NULL. */
static void set_code (Module *self, DioCode *code, GBytes *contents) {
  guint n_types;
  const DioType *const *all = dio_types_list_registered (&n_types);
  GPtrArray *types = g_ptr_array_new ();
  for (guint i = 0; code != NULL && i < n_types; i++)
    if (dio_type_get_code (all[i]) == code)
      g_ptr_array_add (types, (gpointer) all[i]);
  g_ptr_array_add (types, NULL);
  g_free ((gpointer) self->module.types);
  self->module.types = (const DioType *const *) g_ptr_array_free (types, FALSE);
  g_clear_pointer ((char **) &self->module.problem, g_free);
  g_clear_pointer (&self->code, dio_code_unref);
  g_clear_pointer (&self->contents, g_bytes_unref);
  self->code = code != NULL ? dio_code_ref (code) : NULL;
  self->contents = contents != NULL ? g_bytes_ref (contents) : NULL;
}

static guint count_types (void) {
  guint n_types;
  dio_types_list_registered (&n_types);
  return n_types;
}

static gboolean is_copy (const char *path, const Module *self) {
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, NULL);
  g_autoptr (GMappedFile) other =
      self->contents == NULL ? g_mapped_file_new (self->module.path, FALSE, NULL) : NULL;
  if (file == NULL || (other == NULL && self->contents == NULL))
    return FALSE;
  g_autoptr (GBytes) bytes = g_mapped_file_get_bytes (file);
  g_autoptr (GBytes) other_bytes =
      other != NULL ? g_mapped_file_get_bytes (other) : g_bytes_ref (self->contents);
  return g_bytes_equal (bytes, other_bytes);
}

const DioModule *dio_module_find (const char *path) {
  g_autofree char *real = realpath (path, NULL);
  for (guint i = 0; real != NULL && i < get_modules ()->len; i++) {
    const Module *self = get_modules ()->pdata[i];
    if (self->code != NULL && (g_str_equal (real, self->module.path) || is_copy (real, self)))
      return &self->module;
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

static gboolean register_all_or_none (RegisterFunc register_types, DioCode *code,
                                      const DioCode *replaced, GError **error) {
  static gboolean busy;
  if (busy)
    return refuse (_ ("a module may not load another"), error);
  g_autoptr (GError) cause = NULL;
  busy = TRUE;
  dio_types_begin_draft (code, replaced);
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

/* Runs the library `file` as that module. One that is not its own file is a copy of `contents`. */
static gboolean run (Module *self, const char *file, GBytes *contents, GError **error) {
  GModule *library = open_library (file, error);
  const gboolean is_own = g_str_equal (file, self->module.path);
  /* Before its code has a chance to crash. */
  if (!is_own)
    g_unlink (file);
  const RegisterFunc register_types = library != NULL ? find_entry (library, error) : NULL;
  if (register_types == NULL) {
    g_clear_pointer (&library, g_module_close);
    return FALSE;
  }
  g_autoptr (DioCode) code = dio_code_new (library, register_types, contents);
  if (is_own)
    dio_code_keep (code);
  self->was_run = TRUE;
  if (!register_all_or_none (register_types, code, self->code, error))
    return FALSE;
  dio_code_note_globals (code);
  set_code (self, code, contents);
  list_module (self);
  return TRUE;
}

/* A bare name would be looked up on the library path, and a missing file under other names. The
 * caller frees it. */
static char *find_file (const char *path, GError **error) {
  g_autofree char *real = realpath (path, NULL);
  if (real != NULL && g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return g_steal_pointer (&real);
  refuse (real == NULL ? g_strerror (errno) : _ ("it is not a file"), error);
  return NULL;
}

static gboolean load (const char *path, DioModuleOrigin origin, GError **error) {
  g_autofree char *real = find_file (path, error);
  if (real == NULL || dio_module_find (real) != NULL)
    return real != NULL;
  Module *self = get_module (real, origin);
  const gboolean is_guarded = origin == DIO_MODULE_USER && load_guard.begin != NULL;
  if (is_guarded && !load_guard.begin (real))
    return TRUE;
  const gboolean loaded = run (self, real, NULL, error);
  if (is_guarded)
    load_guard.end ();
  return loaded;
}

void dio_modules_set_load_guard (DioLoadGuard guard) {
  load_guard = guard;
}

gboolean dio_module_load (const char *path, GError **error) {
  g_return_val_if_fail (path != NULL, FALSE);
  return load (path, DIO_MODULE_NAMED, error);
}

GBytes *dio_module_read (const char *path, GError **error) {
  g_autofree char *real = find_file (path, error);
  g_autoptr (GError) cause = NULL;
  char *data = NULL;
  gsize size = 0;
  if (real != NULL && g_file_get_contents (real, &data, &size, &cause))
    return g_bytes_new_take (data, size);
  if (cause != NULL)
    refuse (cause->message, error);
  return NULL;
}

/* Whether it may look for other files beside its own. */
static gboolean minds_its_place (GBytes *contents) {
  gsize size = 0;
  const char *data = g_bytes_get_data (contents, &size);
  for (const char *const *word = DIO_NAMES ("$ORIGIN", "${ORIGIN}", "dladdr"); *word; word++)
    if (memmem (data, size, *word, strlen (*word)) != NULL)
      return TRUE;
  return FALSE;
}

/* The loader takes a name that it has seen for the same library, and does not survive a file that
 * is overwritten. Never in /tmp, where code may be forbidden to run. The caller frees the path. */
static char *write_copy (const char *path, GBytes *contents, GError **error) {
  g_autofree char *folder = minds_its_place (contents)
                                ? g_path_get_dirname (path)
                                : g_build_filename (g_get_user_cache_dir (), "diorama", NULL);
  g_autofree char *id = g_uuid_string_random (), *name = g_path_get_basename (path);
  g_autofree char *copy = g_strdup_printf ("%s/.%.100s-%s", folder, name, id);
  g_mkdir_with_parents (folder, 0700);
  return g_file_set_contents_full (copy, g_bytes_get_data (contents, NULL),
                                   (gssize) g_bytes_get_size (contents), G_FILE_SET_CONTENTS_NONE,
                                   0700, error)
             ? g_steal_pointer (&copy)
             : NULL;
}

/* The loader would crash on a file that ends early, as one does that is still being written. */
static gboolean is_cut_short (GBytes *contents) {
  gsize size = 0;
  const ElfW (Ehdr) *header = g_bytes_get_data (contents, &size);
  return size >= sizeof *header && memcmp (header->e_ident, ELFMAG, SELFMAG) == 0 &&
         header->e_ehsize == sizeof *header &&
         header->e_shoff + (gsize) header->e_shnum * header->e_shentsize > size;
}

gboolean dio_module_reload (const char *path, GBytes *contents, GError **error) {
  g_autofree char *real = find_file (path, error);
  if (real == NULL)
    return FALSE;
  Module *self = get_module (real, DIO_MODULE_NAMED);
  if (self->code == NULL ? dio_module_find (real) != NULL
                         : self->contents == NULL || g_bytes_equal (self->contents, contents))
    return TRUE;
  if (is_cut_short (contents))
    return refuse (_ ("the file is incomplete"), error);
  g_autoptr (GError) cause = NULL;
  g_autofree char *copy = write_copy (real, contents, &cause);
  /* On a disk that cannot be written, the file itself serves once. */
  if (copy == NULL && self->was_run)
    return refuse (cause->message, error);
  g_autoptr (GError) failure = NULL;
  if (run (self, copy != NULL ? copy : real, contents, &failure)) {
    dio_types_forget_earlier ();
    return TRUE;
  }
  g_assert (failure != NULL);
  g_autoptr (GString) message = g_string_new (failure->message);
  if (copy != NULL)
    g_string_replace (message, copy, real, 0);
  g_set_error_literal (error, failure->domain, failure->code, message->str);
  return FALSE;
}

void dio_module_unload (const DioModule *module) {
  Module *self = (Module *) module;
  dio_types_begin_draft (NULL, self->code);
  dio_types_end_draft (TRUE);
  set_code (self, NULL, NULL);
  g_ptr_array_remove (get_modules (), self);
  dio_types_forget_earlier ();
}

GBytes *dio_module_get_contents (const DioModule *module) {
  return ((const Module *) module)->contents;
}

void dio_module_get_extent (const DioModule *module, guintptr *start, guintptr *end) {
  const DioCode *code = ((const Module *) module)->code;
  *start = code != NULL ? code->start : 0;
  *end = code != NULL ? code->end : 0;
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
  Module *self = get_module (path, origin);
  g_free ((char *) self->module.problem);
  self->module.problem = g_utf8_make_valid (error->message, -1);
  list_module (self);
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
