#include "problems/relocate.h"

#include <glib/gi18n.h>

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
  return (Expected){ dio_document_resolve_file (dio_scene_get_document (scene), written),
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
  return g_file_test (moved, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&moved) : NULL;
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
