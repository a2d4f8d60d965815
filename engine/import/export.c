/* Copies what a plan takes. Files in and below the scene's folder keep their places. Others go to
 * external/, each model with the files that it names, laid out as they were. */
#include "document/file-names.h"
#include "document/resolve-private.h"
#include "document/side-files-internal.h"
#include "edits/edits-private.h"
#include "import/export-private.h"
#include "import/move-file-internal.h"
#include "import/parts-private.h"
#include "libraries/libraries-private.h"
#include "presets/presets-internal.h"
#include "project/project-private.h"
#include "types/paths-internal.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gstdio.h>

#define EXTERNAL "external"

typedef struct {
  const DioExportPlan *plan;
  DioDocument *document;
  const char *folder; /* The new one. */
  GHashTable *placed; /* Each item's path, to that of its copy. */
  GHashTable *copies; /* The path of each file written, to that of its original. */
  GError *error;
} Exporter;

gboolean dio_make_empty_folder (const char *folder, GError **error) {
  g_autoptr (GDir) listing =
      g_mkdir_with_parents (folder, 0777) == 0 ? g_dir_open (folder, 0, NULL) : NULL;
  if (listing == NULL)
    return dio_fail (error, DIO_ERROR_IO, _ ("cannot make the folder: %s"), g_strerror (errno));
  if (g_dir_read_name (listing) == NULL)
    return TRUE;
  return dio_fail (error, DIO_ERROR_REFUSED, _ ("the folder is not empty; choose a new one"));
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

static void copy_file (Exporter *self, const char *from, const char *to) {
  if (self->error != NULL || g_hash_table_contains (self->copies, to))
    return;
  g_hash_table_insert (self->copies, g_strdup (to), g_strdup (from));
  g_autofree char *folder = g_path_get_dirname (to);
  g_mkdir_with_parents (folder, 0777);
  GBytes *supplied = dio_export_plan_find_supplied (self->plan, from);
  if (supplied != NULL) {
    g_file_set_contents (to, g_bytes_get_data (supplied, NULL),
                         (gssize) g_bytes_get_size (supplied), &self->error);
    return;
  }
  g_autoptr (GFile) source = g_file_new_for_path (from);
  g_autoptr (GFile) target = g_file_new_for_path (to);
  g_autofree char *name = g_filename_display_name (from);
  if (!g_file_copy (source, target, G_FILE_COPY_TARGET_DEFAULT_PERMS, NULL, NULL, NULL,
                    &self->error))
    g_prefix_error (&self->error, _ ("cannot copy “%s”: "), name);
}

static char *find_common_folder (const GPtrArray *paths) {
  char *folder = g_path_get_dirname (paths->pdata[0]);
  for (guint i = 1; i < paths->len; i++) {
    while (!dio_path_is_inside (paths->pdata[i], folder)) {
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
    if (!dio_path_is_inside (paths->pdata[i], from))
      return FALSE;
    g_autofree char *copy = g_build_filename (to, (char *) paths->pdata[i] + strlen (from), NULL);
    const char *taken_by = g_hash_table_lookup (self->copies, copy);
    if (taken_by != NULL && !g_str_equal (taken_by, paths->pdata[i]))
      return FALSE;
  }
  return TRUE;
}

/* Finds where they go, the first time as they are. `from` gets the folder that the result stands
 * for. The caller frees both. */
static char *find_room (const Exporter *self, const GPtrArray *paths, char **from) {
  *from = g_strdup (self->plan->home);
  GString *to = g_string_new (self->folder);
  for (guint n = 1; !fits (self, paths, *from, to->str); n++) {
    g_free (*from);
    *from = find_common_folder (paths);
    g_string_printf (to, "%s/" EXTERNAL, self->folder);
    if (n > 1)
      g_string_append_printf (to, "-%u", n);
  }
  return g_string_free (to, FALSE);
}

static void copy_alone (Exporter *self, const char *path) {
  g_autoptr (GPtrArray) paths = g_ptr_array_new ();
  g_ptr_array_add (paths, (gpointer) path);
  g_autofree char *from = NULL;
  g_autofree char *to = find_room (self, paths, &from);
  g_autofree char *copy = g_build_filename (to, path + strlen (from), NULL);
  copy_file (self, path, copy);
}

/* A model that names a texture by an absolute path also looks for it beside itself. */
static void bring_textures_near (Exporter *self, const char *model, const GPtrArray *allowed) {
  g_auto (DioParts) parts = dio_parts_find (model, NULL, NULL);
  g_autofree char *folder = g_path_get_dirname (model);
  DIO_POINTER_FOREACH (const char, part, parts.own) {
    g_autofree char *name = g_path_get_basename (part);
    g_autofree char *beside = g_build_filename (folder, name, NULL);
    if (g_ptr_array_find_with_equal_func ((GPtrArray *) allowed, part, g_str_equal, NULL))
      copy_file (self, part, beside);
  }
}

/* Its files and those of its chosen parts, borrowed. The caller frees the array. */
static GPtrArray *list_taken (const DioPlanned *planned) {
  GPtrArray *files = g_ptr_array_new ();
  g_ptr_array_extend (files, planned->item.files, NULL, NULL);
  DIO_POINTER_FOREACH (const DioPlanned, part, planned->held)
    if (dio_planned_is_taken (part))
      g_ptr_array_extend (files, part->item.files, NULL, NULL);
  return files;
}

/* Copies an item. Returns the copy's path, borrowed, or NULL if the plan does not take it. */
static const char *place (Exporter *self, const char *path) {
  const DioPlanned *planned = path != NULL ? g_hash_table_lookup (self->plan->by_path, path) : NULL;
  if (path != NULL && g_hash_table_contains (self->placed, path))
    return g_hash_table_lookup (self->placed, path);
  if (planned == NULL || !dio_planned_is_taken (planned))
    return NULL;
  g_autofree char *from = NULL;
  g_autofree char *to = find_room (self, planned->together, &from);
  g_autoptr (GHashTable) together = g_hash_table_new (g_str_hash, g_str_equal);
  for (guint i = 0; i < planned->together->len; i++)
    g_hash_table_add (together, planned->together->pdata[i]);
  g_autoptr (GPtrArray) files = list_taken (planned);
  DIO_POINTER_FOREACH (const char, file, files) {
    if (!g_hash_table_contains (together, file) && !dio_path_is_inside (file, path)) {
      copy_alone (self, file);
      continue;
    }
    g_autofree char *copy = g_build_filename (to, file + strlen (from), NULL);
    copy_file (self, file, copy);
  }
  char *copy = g_build_filename (to, path + strlen (from), NULL);
  g_hash_table_insert (self->placed, g_strdup (path), copy);
  if (planned->is_folder)
    g_mkdir_with_parents (copy, 0777);
  else if (files->len > 1 && dio_path_is_model (path))
    bring_textures_near (self, copy, files);
  return copy;
}

/* Where the path now leads, or NULL if that is left out. The caller frees it. */
static char *place_use (Exporter *self, const DioFileReference *reference) {
  g_autofree char *model = dio_file_reference_find_model (reference, NULL);
  const char *copy = place (self, reference->path), *copied_model = place (self, model);
  if (copy != NULL || copied_model == NULL)
    return g_strdup (copy);
  g_autofree char *folder = g_path_get_dirname (copied_model);
  g_autofree char *name = g_path_get_basename (reference->path);
  return g_build_filename (folder, name, NULL);
}

/* `folder` is where the copy of the reference's file lies. */
static void export_use (Exporter *self, const DioFileReference *reference, const char *folder) {
  g_autofree char *copy = place_use (self, reference);
  if (copy == NULL)
    return;
  g_autofree char *relative = dio_path_make_relative (copy, folder);
  g_autofree char *slashed = dio_path_with_slashes (reference->written);
  g_autofree char *there = g_canonicalize_filename (slashed, folder);
  if (g_path_is_absolute (slashed) || strstr (slashed, "../") != NULL || !g_str_equal (there, copy))
    dio_file_reference_write (reference, relative);
}

/* The copy has no project, so what that defines goes into the file beside the scene. */
static void add_project_types (Exporter *self, const char *path) {
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (DioValue) outer = dio_types_file_read (folder, NULL);
  g_autoptr (DioValue) own = dio_types_file_read (self->folder, NULL);
  if (outer == NULL || own == NULL) {
    copy_alone (self, path);
    return;
  }
  DIO_VALUE_FOREACH (section, outer) {
    DioValue *merged =
        cJSON_IsObject (section) ? dio_types_file_get_section (own, section->string) : NULL;
    DIO_VALUE_FOREACH (definition, merged != NULL ? section : NULL)
      if (dio_value_get_member (merged, definition->string) == NULL)
        dio_value_set_member (merged, definition->string, dio_value_copy (definition));
  }
  if (self->error == NULL && dio_types_file_write (self->folder, own, &self->error))
    g_hash_table_insert (self->copies, g_build_filename (self->folder, DIO_TYPES_FILE_NAME, NULL),
                         g_strdup (path));
}

/* Has the document name the copies of its files, for when it is saved as `copy`. */
static void export_uses (Exporter *self, DioDocument *document, const char *copy) {
  g_autofree char *folder = g_path_get_dirname (copy);
  g_autoptr (GArray) references = dio_document_list_files (document, DIO_FILE_LIKELY);
  dio_document_stop_following (document);
  dio_document_begin (document, NULL);
  dio_document_hold (document);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, references)
    if (!dio_object_is_borrowed (reference->object))
      export_use (self, reference, folder);
  dio_document_release (document);
  dio_document_end (document, TRUE);
}

static void export_document (Exporter *self, const char *file) {
  const char *copy = place (self, file);
  g_autoptr (DioDocument) document = copy != NULL ? dio_document_open (file, NULL) : NULL;
  if (document == NULL || self->error != NULL)
    return;
  export_uses (self, document, copy);
  if (dio_document_is_modified (document))
    dio_document_save (document, copy, &self->error);
}

/* No project tells the copy in which folder they are. */
static void put_presets_in_usual_place (Exporter *self) {
  const char *root = place (self, self->plan->presets->item.path);
  g_autoptr (GPtrArray) groups = root != NULL ? dio_folder_list (root) : g_ptr_array_new ();
  DIO_POINTER_FOREACH (const char, group, groups) {
    g_autoptr (GPtrArray) presets = dio_folder_list (group);
    DIO_POINTER_FOREACH (const char, preset, presets) {
      g_autofree char *copy =
          g_build_filename (self->folder, DIO_PRESETS_FOLDER, preset + strlen (root), NULL);
      if (g_file_test (preset, G_FILE_TEST_IS_REGULAR))
        copy_file (self, preset, copy);
    }
  }
}

static gboolean write_all (Exporter *self, const char *scene) {
  const DioExportPlan *plan = self->plan;
  g_hash_table_insert (self->copies, g_strdup (scene),
                       g_strdup (plan->path != NULL ? plan->path : ""));
  /* Another file may lead back to the scene. */
  if (plan->path != NULL)
    g_hash_table_insert (self->placed, g_strdup (plan->path), g_strdup (scene));
  /* What keeps its place goes first, so that nothing from outside can take that. */
  for (guint outside = 0; outside < 2; outside++) {
    for (guint i = 0; i < plan->items->len; i++) {
      const char *path = ((const DioExportItem *) plan->items->pdata[i])->path;
      if (plan->items->pdata[i] != plan->project_types &&
          (outside || dio_path_is_inside (path, plan->home)))
        place (self, path);
    }
  }
  if (plan->project_types != NULL && dio_planned_is_taken (plan->project_types))
    add_project_types (self, plan->project_types->item.path);
  DIO_POINTER_FOREACH (const char, file, plan->documents)
    export_document (self, file);
  export_uses (self, self->document, scene);
  dio_document_lend_side_files (self->document, plan->side_files, FALSE);
  if (self->error != NULL || !dio_document_save (self->document, scene, &self->error))
    return FALSE;
  /* Plain NAP data goes back into its project. */
  if (plan->presets != NULL && plan->supplied == NULL)
    put_presets_in_usual_place (self);
  return self->error == NULL;
}

DioExport *dio_export_plan_carry_out (const DioExportPlan *plan, const char *folder,
                                      GError **error) {
  g_autoptr (DioDocument) document = dio_document_read (plan->text, plan->path, error);
  g_autofree char *absolute = g_canonicalize_filename (folder, NULL);
  const gboolean existed = g_file_test (absolute, G_FILE_TEST_EXISTS);
  if (document == NULL || !dio_make_empty_folder (absolute, error))
    return NULL;
  g_autoptr (GHashTable) placed = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) copies = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autofree char *name = g_path_get_basename (plan->path != NULL ? plan->path : "scene.json");
  g_autofree char *scene = g_build_filename (absolute, name, NULL);
  Exporter self = { plan, document, absolute, placed, copies };
  if (write_all (&self, scene)) {
    const DioExport result = { g_steal_pointer (&scene), g_hash_table_size (copies),
                               dio_export_plan_list_warnings (plan, TRUE) };
    return g_memdup2 (&result, sizeof result);
  }
  g_propagate_error (error, self.error);
  empty_folder (absolute);
  if (!existed)
    g_rmdir (absolute);
  return NULL;
}

DioExport *dio_export (GBytes *text, const char *path, const char *folder, GError **error) {
  g_return_val_if_fail (text != NULL && folder != NULL, NULL);
  g_autoptr (DioExportPlan) plan = dio_export_plan_new (text, path, error);
  return plan != NULL ? dio_export_plan_carry_out (plan, folder, error) : NULL;
}

void dio_export_free (DioExport *result) {
  if (result == NULL)
    return;
  g_free (result->path);
  g_ptr_array_unref (result->warnings);
  g_free (result);
}
