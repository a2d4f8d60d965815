#include "import/move-file-internal.h"

#include "assets/paths.h"
#include "components/mesh-types.h"
#include "document/borrowed-internal.h"
#include "document/moves-private.h"
#include "document/resolve-private.h"
#include "edits/edits-private.h"
#include "import/parts-private.h"

#include <glib/gstdio.h>

/* Bytes of the scenes beside this one. */
#define MOST_SEARCHED ((goffset) 64 * 1024 * 1024)

char *dio_file_reference_find_model (const DioFileReference *reference, char **part) {
  const DioDocument *document = reference->object->document;
  g_autofree char *name = NULL;
  g_autofree char *model = dio_mesh_find_source (document, reference->written, &name);
  if (part != NULL)
    *part = g_steal_pointer (&name);
  return model != NULL ? dio_document_resolve_file (document, model) : NULL;
}

char *dio_file_reference_find_movable (const DioFileReference *reference) {
  return g_file_test (reference->path, G_FILE_TEST_IS_REGULAR)
             ? g_strdup (reference->path)
             : dio_file_reference_find_model (reference, NULL);
}

typedef struct {
  DioDocument *document;
  const char *from, *to;
  char *home, *name;
  GArray *references, *moves;
  GHashTable *new_paths; /* By the old one; also of a .mesh that is only to be made. */
} Mover;

static void plan_move (const Mover *self, const char *from, const char *to) {
  if (g_hash_table_insert (self->new_paths, g_strdup (from), g_strdup (to)) &&
      g_file_test (from, G_FILE_TEST_EXISTS))
    dio_file_moves_add (self->moves, from, to);
}

static const char *get_extension (const char *path) {
  const char *dot = strrchr (path, '.');
  return dot != NULL && strchr (dot, '/') == NULL ? dot : path + strlen (path);
}

static gboolean check_names (const Mover *self, GError **error) {
  if (!g_file_test (self->from, G_FILE_TEST_IS_REGULAR))
    return dio_refuse (error, _ ("there is no file “%s”"), self->name);
  if (!g_utf8_validate (self->to, -1, NULL) || strpbrk (self->to, "\\\b\f\n\r\t") != NULL)
    return dio_refuse (error, _ ("a scene cannot name a file with such characters"));
  if (g_ascii_strcasecmp (get_extension (self->from), get_extension (self->to)) != 0)
    return dio_refuse (error, _ ("the new name must end as “%s” does, since that tells its format"),
                       self->name);
  return TRUE;
}

/* NAP's meshes take their names from their model's. */
static void plan_meshes (const Mover *self) {
  g_autofree char *stem = g_strndup (self->to, get_extension (self->to) - self->to);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, self->references) {
    g_autofree char *part = NULL;
    g_autofree char *model = dio_file_reference_find_model (reference, &part);
    if (g_strcmp0 (model, self->from) != 0)
      continue;
    g_autofree char *mesh =
        g_strconcat (stem, part != NULL ? "_" : "", part != NULL ? part : "", ".mesh", NULL);
    plan_move (self, reference->path, mesh);
  }
}

/* For each file that the document's other assets name, one of those. Without `thorough`, a model
 * that has been read already is not read again. */
static GHashTable *map_other_parts (const Mover *self, gboolean thorough) {
  GHashTable *owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  g_autoptr (GHashTable) seen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, self->references) {
    g_autofree char *path = dio_file_reference_find_movable (reference);
    if (path == NULL || g_str_equal (path, self->from) || !g_hash_table_add (seen, g_strdup (path)))
      continue;
    g_auto (GStrv) sources = dio_assets_list_sources (path);
    if (!thorough && *sources != NULL) {
      for (char **source = sources; *source != NULL; source++)
        g_hash_table_insert (owners, g_canonicalize_filename (*source, NULL),
                             g_filename_display_basename (path));
      continue;
    }
    g_auto (DioParts) parts = dio_parts_find (path, self->home, NULL);
    g_ptr_array_extend_and_steal (parts.own, g_steal_pointer (&parts.shared));
    for (guint j = 0; j < parts.own->len; j++)
      g_hash_table_insert (owners, g_strdup (parts.own->pdata[j]),
                           g_filename_display_basename (path));
  }
  return owners;
}

static gboolean is_found_by_model (const Mover *self, const char *path) {
  DIO_ARRAY_FOREACH (const DioFileReference, reference, self->references)
    if (dio_object_is_of_model (reference->object) && g_str_equal (reference->path, path))
      return TRUE;
  return FALSE;
}

/* Where the scene has paths of its own to a model's textures, those may come apart from it. */
static gboolean check_other_user (const Mover *self, const char *path, const char *other,
                                  GError **error) {
  g_autofree char *name = g_filename_display_basename (path);
  if (!dio_path_is_image (path) || is_found_by_model (self, path))
    return dio_refuse (error, _ ("“%s” would no longer find “%s”"), other, name);
  dio_note (self->document, DIO_PROBLEM_OTHER, NULL, "",
            _ ("“%s” will no longer find “%s” outside this scene"), other, name);
  return TRUE;
}

static gboolean plan_parts (const Mover *self, const GPtrArray *parts, GError **error) {
  g_autofree char *old_folder = g_path_get_dirname (self->from);
  g_autofree char *new_folder = g_path_get_dirname (self->to);
  g_autoptr (GHashTable) owners = map_other_parts (self, parts->len > 0);
  const char *other = g_hash_table_lookup (owners, self->from);
  if (other != NULL && !check_other_user (self, self->from, other, error))
    return FALSE;
  DIO_POINTER_FOREACH (const char, part, parts) {
    if (!dio_path_is_inside (part, old_folder))
      continue;
    other = g_hash_table_lookup (owners, part);
    if (other != NULL && !check_other_user (self, part, other, error))
      return FALSE;
    g_autofree char *place = g_build_filename (new_folder, part + strlen (old_folder), NULL);
    plan_move (self, part, place);
  }
  return TRUE;
}

/* A model or a symbolic link may reach outside its folder, by a way that no longer leads there. */
static gboolean check_arrival (const Mover *self, const GPtrArray *parts, GError **error) {
  DIO_ARRAY_FOREACH (const DioFileMove, move, self->moves)
    if (!g_file_test (move->to, G_FILE_TEST_IS_REGULAR))
      return dio_refuse (error, _ ("a symbolic link would lead nowhere from there"));
  g_auto (DioParts) now =
      parts->len > 0 ? dio_parts_find (self->to, self->home, NULL) : (DioParts){ 0 };
  if (parts->len > 0)
    g_ptr_array_extend_and_steal (now.own, g_steal_pointer (&now.shared));
  for (guint i = 0; i < parts->len; i++) {
    const char *moved = g_hash_table_lookup (self->new_paths, parts->pdata[i]);
    const char *part = moved != NULL ? moved : parts->pdata[i];
    if (!g_ptr_array_find_with_equal_func (now.own, part, g_str_equal, NULL) &&
        !check_other_user (self, part, self->name, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean rewrite (const Mover *self, GError **error) {
  gboolean is_named = FALSE;
  dio_document_hold (self->document);
  DIO_ARRAY_FOREACH (const DioFileReference, reference, self->references) {
    const char *path = g_hash_table_lookup (self->new_paths, reference->path);
    if (path == NULL || dio_object_is_of_model (reference->object))
      continue;
    g_autofree char *written = g_path_is_absolute (reference->written)
                                   ? g_strdup (path)
                                   : dio_path_to_written (self->document, path);
    dio_file_reference_write (reference, written);
    is_named = TRUE;
  }
  dio_document_release (self->document);
  return is_named || dio_refuse (error, _ ("the scene does not name the file “%s”"), self->name);
}

/* Their paths are not this document's to change. */
static void note_other_scenes (const Mover *self) {
  g_autoptr (GDir) listing = self->home != NULL ? g_dir_open (self->home, 0, NULL) : NULL;
  g_autofree char *own = listing != NULL ? g_path_get_basename (self->document->path) : NULL;
  g_autofree char *written = dio_path_to_written (self->document, self->from);
  g_autofree char *quoted = g_strconcat ("\"", written, "\"", NULL);
  goffset budget = MOST_SEARCHED;
  for (const char *name; listing != NULL && (name = g_dir_read_name (listing)) != NULL;) {
    g_autofree char *path = g_build_filename (self->home, name, NULL);
    g_autofree char *text = NULL;
    GStatBuf status;
    if (!g_str_has_suffix (name, ".json") || g_str_equal (name, own) ||
        g_stat (path, &status) != 0 || !S_ISREG (status.st_mode) || status.st_size > budget)
      continue;
    budget -= status.st_size;
    g_autofree char *shown = g_filename_display_name (name);
    if (g_file_get_contents (path, &text, NULL, NULL) && strstr (text, quoted) != NULL)
      dio_note (self->document, DIO_PROBLEM_OTHER, NULL, "",
                _ ("“%s” names “%s” too, and will no longer find it"), shown, self->name);
  }
}

static gboolean move (const Mover *self, gboolean changes_folder, GError **error) {
  g_auto (DioParts) parts = dio_parts_find (changes_folder ? self->from : "", self->home, NULL);
  plan_move (self, self->from, self->to);
  plan_meshes (self);
  note_other_scenes (self);
  return plan_parts (self, parts.own, error) && rewrite (self, error) &&
         dio_document_move_files (self->document, self->moves, error) &&
         check_arrival (self, parts.own, error);
}

/* Only the library itself can rewrite its paths. */
static gboolean check_library (const Mover *self, const char *source, GError **error) {
  g_autoptr (DioDocument) library =
      dio_document_reads_library (self->document, source) ? dio_document_open (source, NULL) : NULL;
  g_autoptr (GArray) files =
      library != NULL ? dio_document_list_files (library, DIO_FILE_LIKELY) : NULL;
  for (guint i = 0; files != NULL && i < files->len; i++)
    if (!g_path_is_absolute (g_array_index (files, DioFileReference, i).written))
      return dio_refuse (
          error, _ ("the library “%s” names files from its own folder; open it and use Save As"),
          self->name);
  return TRUE;
}

gboolean dio_edit_move_file (DioDocument *document, const char *from, const char *to,
                             GError **error) {
  g_autofree char *source = g_canonicalize_filename (from, NULL);
  g_autofree char *target = g_canonicalize_filename (to, NULL);
  g_autofree char *home = dio_path_find_folder (document->path);
  g_autofree char *name = g_filename_display_basename (source);
  g_autoptr (GArray) references = dio_document_list_files (document, DIO_FILE_LIKELY);
  g_autoptr (GArray) moves = dio_file_moves_new ();
  g_autoptr (GHashTable) new_paths =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  const Mover self = { document, source, target, home, name, references, moves, new_paths };
  if (!check_names (&self, error))
    return FALSE;
  if (g_str_equal (source, target))
    return TRUE;
  g_autofree char *old_folder = g_path_get_dirname (source);
  g_autofree char *new_folder = g_path_get_dirname (target);
  const gboolean changes_folder = !g_str_equal (old_folder, new_folder);
  if (changes_folder && !check_library (&self, source, error))
    return FALSE;
  const DioEdit edit = changes_folder ? dio_edit_begin (document, _ ("Move the file “%s”"), name)
                                      : dio_edit_begin (document, _ ("Rename the file “%s”"), name);
  return dio_edit_end (&edit, move (&self, changes_folder, error), error);
}
