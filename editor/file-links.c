#include "file-links.h"

#include <glib/gi18n.h>

static gboolean is_file (const char *path) {
  return g_file_test (path, G_FILE_TEST_IS_REGULAR);
}

static gboolean point_at (const DioDocument *document, const DioSubject *subject,
                          const char *property, const char *path, GError **error) {
  g_autofree char *written = dio_path_to_written (document, path);
  g_autoptr (DioValue) value = dio_value_new_string (written);
  return dio_edit_set (subject, property, value, error);
}

/* Where a missing file was expected, and the instance whose override says so, if any. */
typedef struct {
  char *path;
  DioPlace *place;
} Expected;

static void expected_clear (Expected *expected) {
  g_free (expected->path);
  g_clear_pointer (&expected->place, dio_place_free);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Expected, expected_clear)

static Expected find_expected (const DioScene *scene, const DioProblem *problem) {
  if (problem->kind != DIO_PROBLEM_MISSING_ASSET || problem->object == NULL ||
      !dio_object_is_alive (problem->object))
    return (Expected){ 0 };
  g_autoptr (DioPlace) place = dio_entity_is_alive (scene, problem->entity)
                                   ? dio_entity_get_place (scene, problem->entity)
                                   : NULL;
  g_autoptr (DioField) root = dio_field_new (problem->object, place);
  const DioField *field = dio_field_find (root, problem->property);
  const char *written = field != NULL ? dio_value_get_string (field->value) : NULL;
  if (written == NULL)
    return (Expected){ 0 };
  return (Expected){ dio_path_from_written (dio_scene_get_document (scene), written),
                     field->overridden ? g_steal_pointer (&place) : NULL };
}

/* Where `path` is now if its folder went the way that `from` went to `to`, or NULL. */
static char *find_neighbour (const char *path, const char *from, const char *to) {
  if (path == NULL || from == NULL)
    return NULL;
  if (g_str_equal (path, from))
    return g_strdup (to);
  g_autofree char *old_folder = g_path_get_dirname (from);
  if (!g_str_has_prefix (path, old_folder) || path[strlen (old_folder)] != G_DIR_SEPARATOR)
    return NULL;
  g_autofree char *new_folder = g_path_get_dirname (to);
  g_autofree char *moved = g_build_filename (new_folder, path + strlen (old_folder), NULL);
  return is_file (moved) ? g_steal_pointer (&moved) : NULL;
}

guint dio_relocate_file (DioScene *scene, const GPtrArray *problems, const DioProblem *missing,
                         const char *path, GError **error) {
  DioDocument *document = dio_scene_get_document (scene);
  g_auto (Expected) first = find_expected (scene, missing);
  guint count = 0;
  gboolean ok = TRUE;
  dio_document_begin (document, _ ("Locate Missing File"));
  for (guint i = 0; ok && i < problems->len; i++) {
    const DioProblem *problem = g_ptr_array_index (problems, i);
    g_auto (Expected) expected = find_expected (scene, problem);
    g_autofree char *found =
        problem == missing ? g_strdup (path) : find_neighbour (expected.path, first.path, path);
    if (found == NULL)
      continue;
    ok = point_at (document, &(DioSubject){ problem->object, expected.place }, problem->property,
                   found, error);
    count++;
  }
  return dio_document_end (document, ok) ? count : 0;
}

typedef struct {
  DioObject *object;
  char *property;
  char *path; /* Absolute. */
} FileLink;

static void file_link_clear (gpointer data) {
  FileLink *link = data;
  g_free (link->property);
  g_free (link->path);
}

static void collect_links (GArray *links, const DioDocument *document, DioObject *object,
                           const DioField *field) {
  const char *written = field->kind == DIO_KIND_FILE ? dio_value_get_string (field->value) : NULL;
  if (written != NULL && *written != '\0') {
    g_autofree char *path = dio_path_from_written (document, written);
    const gboolean typed_absolute =
        g_path_is_absolute (written) && dio_document_get_path (document) != NULL;
    if (!typed_absolute && is_file (path)) {
      const FileLink link = { object, g_strdup (field->path), g_steal_pointer (&path) };
      g_array_append_val (links, link);
    }
  }
  /* Embedded objects get their own turn. */
  for (guint i = 0; i < field->children->len; i++) {
    const DioField *child = g_ptr_array_index (field->children, i);
    if (child->kind != DIO_KIND_EMBEDDED)
      collect_links (links, document, object, child);
  }
}

static gboolean may_name_file (const DioProperty *property) {
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    if (may_name_file (member))
      return TRUE;
  return property->kind == DIO_KIND_FILE;
}

static gboolean has_file_property (const DioType *type) {
  guint length = 0;
  const DioProperty *const *properties =
      type != NULL ? dio_type_get_properties (type, &length) : NULL;
  for (guint i = 0; i < length; i++)
    if (may_name_file (properties[i]))
      return TRUE;
  return FALSE;
}

static GArray *list_links (const DioDocument *document) {
  GArray *links = g_array_new (FALSE, FALSE, sizeof (FileLink));
  g_array_set_clear_func (links, file_link_clear);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; i < objects->len; i++) {
    DioObject *object = g_ptr_array_index (objects, i);
    if (!has_file_property (dio_object_get_type (object)))
      continue;
    g_autoptr (DioField) root = dio_field_new (object, NULL);
    collect_links (links, document, object, root);
  }
  return links;
}

/* A path that was relative stays as written if it finds a file from the new folder too, as when
 * the assets were copied there. */
static gboolean still_finds_file (const DioDocument *document, const FileLink *link) {
  g_autoptr (DioValue) value = dio_object_read_effective (link->object, NULL);
  const char *written = dio_value_get_string (dio_value_lookup (value, link->property));
  if (written == NULL || g_path_is_absolute (written))
    return FALSE;
  g_autofree char *path = dio_path_from_written (document, written);
  return is_file (path);
}

gboolean dio_save_with_file_links (DioDocument *document, const char *path, GError **error) {
  g_autoptr (GArray) links = list_links (document);
  if (!dio_document_save (document, path, error))
    return FALSE;
  gboolean ok = TRUE;
  dio_document_begin (document, _ ("Update File Paths"));
  for (guint i = 0; ok && i < links->len; i++) {
    const FileLink *link = &g_array_index (links, FileLink, i);
    if (!still_finds_file (document, link))
      ok = point_at (document, &(DioSubject){ link->object }, link->property, link->path, error);
  }
  return dio_document_end (document, ok) &&
         (!dio_document_is_modified (document) || dio_document_save (document, NULL, error));
}
