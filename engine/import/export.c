/* Files in and below the scene's folder keep their places. Others go to external/, each model with
 * the files that it names, laid out as they were. */
#include "import/export.h"

#include "assets/cache-private.h"
#include "assets/paths.h"
#include "components/mesh-types.h"
#include "edits/edits-private.h"
#include "types/module.h"

#include <errno.h>
#include <glib/gstdio.h>

#define EXTERNAL "external"

typedef struct {
  DioDocument *document;
  const char *home;   /* The scene's folder; NULL if it was never saved. */
  const char *folder; /* The new one. */
  GHashTable *placed; /* Each asset's path, to that of its copy. */
  GHashTable *copies; /* The path of each file written, to that of its original. */
  GHashTable *warned;
  DioExport *result;
  GError *error;
} Exporter;

gboolean dio_make_empty_folder (const char *folder, GError **error) {
  g_autoptr (GDir) listing =
      g_mkdir_with_parents (folder, 0777) == 0 ? g_dir_open (folder, 0, NULL) : NULL;
  if (listing == NULL) {
    g_set_error (error, DIO_ERROR, DIO_ERROR_IO, _ ("cannot make the folder: %s"),
                 g_strerror (errno));
    return FALSE;
  }
  if (g_dir_read_name (listing) == NULL)
    return TRUE;
  g_set_error_literal (error, DIO_ERROR, DIO_ERROR_REFUSED,
                       _ ("the folder is not empty; choose a new one"));
  return FALSE;
}

static void empty_folder (const char *folder) {
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (folder, name, NULL);
    if (!g_file_test (path, G_FILE_TEST_IS_SYMLINK))
      empty_folder (path);
    g_remove (path);
  }
}

/* Takes `text`. */
static void warn (Exporter *self, char *text) {
  if (g_hash_table_contains (self->warned, text)) {
    g_free (text);
    return;
  }
  g_hash_table_add (self->warned, text);
  g_ptr_array_add (self->result->warnings, text);
}

static gboolean is_inside (const char *path, const char *folder) {
  return folder != NULL && g_str_has_prefix (path, folder) &&
         (path[strlen (folder)] == '/' || g_str_equal (folder, "/"));
}

static void copy_file (Exporter *self, const char *from, const char *to) {
  if (self->error != NULL || g_hash_table_contains (self->copies, to))
    return;
  g_hash_table_insert (self->copies, g_strdup (to), g_strdup (from));
  g_autofree char *folder = g_path_get_dirname (to);
  g_mkdir_with_parents (folder, 0777);
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_autofree char *name = g_filename_display_name (from);
  if (!g_file_copy (source, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL,
                    &self->error))
    g_prefix_error (&self->error, _ ("cannot copy “%s”: "), name);
  else if (self->home != NULL && !is_inside (from, self->home))
    warn (self,
          g_strdup_printf (_ ("“%s” lies outside the scene’s folder, and was copied."), name));
}

/* The file itself and, for a model, those that reading it opens: buffers, materials, textures. */
static GPtrArray *list_parts (const char *path) {
  GPtrArray *parts = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_add (parts, g_strdup (path));
  if (!dio_path_is_model (path))
    return parts;
  g_autoptr (GPtrArray) tried = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (GError) damage = NULL;
  gsize size;
  dio_model_unref (dio_model_kind.read (&(DioAssetOrder){ path }, &size, tried, &damage));
  for (guint i = 0; i < tried->len; i++) {
    g_autofree char *part = g_canonicalize_filename (tried->pdata[i], NULL);
    if (g_file_test (part, G_FILE_TEST_IS_REGULAR) && !g_str_equal (part, path))
      g_ptr_array_add (parts, g_steal_pointer (&part));
  }
  return parts;
}

static char *find_common_folder (const GPtrArray *paths) {
  char *folder = g_path_get_dirname (paths->pdata[0]);
  for (guint i = 1; i < paths->len; i++) {
    while (!is_inside (paths->pdata[i], folder)) {
      g_autofree char *inner = folder;
      folder = g_path_get_dirname (inner);
    }
  }
  return folder;
}

/* Whether the files can go from `from` to `to` without taking another file's place. */
static gboolean fits (const Exporter *self, const GPtrArray *paths, const char *from,
                      const char *to) {
  for (guint i = 0; i < paths->len; i++) {
    if (!is_inside (paths->pdata[i], from))
      return FALSE;
    g_autofree char *copy = g_build_filename (to, (char *) paths->pdata[i] + strlen (from), NULL);
    const char *taken_by = g_hash_table_lookup (self->copies, copy);
    if (taken_by != NULL && !g_str_equal (taken_by, paths->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

/* A model that names a texture by an absolute path also looks for it beside itself. */
static void bring_textures_near (Exporter *self, const char *model) {
  g_autoptr (GPtrArray) parts = list_parts (model);
  g_autofree char *folder = g_path_get_dirname (model);
  for (guint i = 0; i < parts->len; i++) {
    g_autofree char *name = g_path_get_basename (parts->pdata[i]);
    g_autofree char *beside = g_build_filename (folder, name, NULL);
    if (!is_inside (parts->pdata[i], self->folder))
      copy_file (self, parts->pdata[i], beside);
  }
}

/* Copies an asset with its parts. Returns the copy's path, borrowed. */
static const char *place (Exporter *self, const char *path) {
  const char *known = g_hash_table_lookup (self->placed, path);
  if (known != NULL)
    return known;
  g_autoptr (GPtrArray) parts = list_parts (path);
  g_autofree char *common = find_common_folder (parts);
  const char *from = self->home;
  g_autoptr (GString) to = g_string_new (self->folder);
  for (guint n = 1; !fits (self, parts, from, to->str); n++) {
    from = common;
    g_string_printf (to, "%s/" EXTERNAL, self->folder);
    if (n > 1)
      g_string_append_printf (to, "-%u", n);
  }
  for (guint i = 0; i < parts->len; i++) {
    g_autofree char *copy =
        g_build_filename (to->str, (char *) parts->pdata[i] + strlen (from), NULL);
    copy_file (self, parts->pdata[i], copy);
  }
  char *copy = g_build_filename (to->str, path + strlen (from), NULL);
  g_hash_table_insert (self->placed, g_strdup (path), copy);
  if (parts->len > 1)
    bring_textures_near (self, copy);
  return copy;
}

static void export_file (DioObject *object, const char *property, const char *written,
                         gboolean certain, gpointer user_data) {
  Exporter *self = user_data;
  g_autofree char *path = dio_document_resolve_file (self->document, written);
  g_autofree char *part = NULL;
  const gboolean exists = g_file_test (path, G_FILE_TEST_IS_REGULAR);
  g_autofree char *model = dio_mesh_find_source (self->document, written, &part);
  if (!exists && model == NULL) {
    if (certain)
      warn (self, g_strdup_printf (_ ("“%s” is missing, and was left out."), written));
    return;
  }
  g_autofree char *copy = exists ? g_strdup (place (self, path)) : NULL;
  if (model != NULL) {
    g_autofree char *model_path = dio_document_resolve_file (self->document, model);
    g_autofree char *folder = g_path_get_dirname (place (self, model_path));
    g_autofree char *name = g_path_get_basename (path);
    if (copy == NULL)
      copy = g_build_filename (folder, name, NULL);
  }
  g_autofree char *relative = dio_path_make_relative (copy, self->folder);
  g_autofree char *slashed = g_strdelimit (g_strdup (written), "\\", '/');
  g_autofree char *there = g_canonicalize_filename (slashed, self->folder);
  if (g_path_is_absolute (slashed) || strstr (slashed, "../") != NULL || !g_str_equal (there, copy))
    dio_object_write_string (object, property, relative);
}

/* The player elsewhere has only the shipped modules, and loads none unasked. */
static void warn_of_modules (Exporter *self) {
  g_autoptr (GHashTable) types = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (self->document);
  for (guint i = 0; i < objects->len; i++)
    g_hash_table_add (types, (gpointer) dio_object_get_type (objects->pdata[i]));
  guint length;
  const DioModule *const *modules = dio_modules_list (&length);
  for (guint i = 0; i < length; i++) {
    g_autofree char *name = g_filename_display_basename (modules[i]->path);
    for (const DioType *const *type = modules[i]->types; *type != NULL; type++)
      if (modules[i]->origin != DIO_MODULE_SHIPPED && g_hash_table_contains (types, *type))
        warn (self, g_strdup_printf (
                        _ ("The scene needs the module “%s”: give it to the player with --module."),
                        name));
  }
}

static gboolean write_all (Exporter *self, const char *path) {
  g_autofree char *name = path != NULL ? g_path_get_basename (path) : g_strdup ("scene.json");
  self->result->path = g_build_filename (self->folder, name, NULL);
  g_autofree char *original = path != NULL ? g_canonicalize_filename (path, NULL) : g_strdup ("");
  g_hash_table_insert (self->copies, g_strdup (self->result->path), g_steal_pointer (&original));
  g_autofree char *corrections = dio_document_resolve_file (self->document, "diorama-types.json");
  if (path != NULL && g_file_test (corrections, G_FILE_TEST_IS_REGULAR))
    place (self, corrections);
  dio_document_begin (self->document, NULL);
  dio_document_foreach_file (self->document, export_file, self);
  dio_document_end (self->document, TRUE);
  warn_of_modules (self);
  self->result->n_files = g_hash_table_size (self->copies);
  return self->error == NULL &&
         dio_document_save (self->document, self->result->path, &self->error);
}

DioExport *dio_export (GBytes *text, const char *path, const char *folder, GError **error) {
  g_return_val_if_fail (text != NULL && folder != NULL, NULL);
  g_autoptr (DioDocument) document = dio_document_read (text, path, error);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  const gboolean existed = g_file_test (absolute, G_FILE_TEST_EXISTS);
  if (document == NULL || !dio_make_empty_folder (absolute, error))
    return NULL;
  g_autofree char *home = path != NULL ? dio_document_resolve_file (document, ".") : NULL;
  g_autoptr (GHashTable) placed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) warned = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (DioExport) result = g_new0 (DioExport, 1);
  result->warnings = g_ptr_array_new_with_free_func (g_free);
  Exporter self = { document, home, absolute, placed, copies, warned, result };
  if (write_all (&self, path))
    return g_steal_pointer (&result);
  g_propagate_error (error, self.error);
  empty_folder (absolute);
  if (!existed)
    g_rmdir (absolute);
  return NULL;
}

void dio_export_free (DioExport *result) {
  if (result == NULL)
    return;
  g_free (result->path);
  g_ptr_array_unref (result->warnings);
  g_free (result);
}
