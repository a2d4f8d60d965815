/* diorama-types.json: what the user said about the members of unknown types. */
#include "structure/structure-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

#define FILE_NAME "diorama-types.json"

struct DioCorrections {
  DioValue *kinds; /* For each type, for each general path, the name of a kind. */
  char *path;      /* The file that they were read from, or NULL. */
  char *trouble;
};

static const char *const kind_names[DIO_KIND_ENTITY + 1] = {
  [DIO_KIND_INT] = "integer",         [DIO_KIND_FLOAT] = "float",
  [DIO_KIND_STRING] = "text",         [DIO_KIND_RESOURCE] = "resource",
  [DIO_KIND_COMPONENT] = "component", [DIO_KIND_ENTITY] = "entity",
};

DioCorrections *dio_corrections_new (void) {
  DioCorrections *corrections = g_new0 (DioCorrections, 1);
  corrections->kinds = dio_value_new_struct ();
  return corrections;
}

void dio_corrections_free (DioCorrections *corrections) {
  dio_value_free (corrections->kinds);
  g_free (corrections->path);
  g_free (corrections->trouble);
  g_free (corrections);
}

DioKind dio_corrections_get (const DioCorrections *corrections, const char *type_name,
                             const char *path) {
  const DioValue *members = dio_value_get_member (corrections->kinds, type_name);
  if (members == NULL)
    return DIO_KIND_ANY;
  g_autofree char *general = dio_property_path_generalise (path);
  const char *name = dio_value_get_string (dio_value_get_member (members, general));
  for (DioKind kind = 0; name != NULL && kind < G_N_ELEMENTS (kind_names); kind++)
    if (g_strcmp0 (kind_names[kind], name) == 0)
      return kind;
  return DIO_KIND_ANY;
}

const char *dio_corrections_get_trouble (const DioCorrections *corrections) {
  return corrections->trouble;
}

/* The whole file, or an empty one if there is none. */
static DioValue *read_file (const char *path, GError **error) {
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return dio_value_parse ("{\"Version\": 1, \"Types\": {}}", NULL);
  g_autofree char *text = NULL;
  if (!g_file_get_contents (path, &text, NULL, error))
    return NULL;
  g_autoptr (DioValue) file =
      dio_value_parse (text + (g_str_has_prefix (text, DIO_BOM) ? 3 : 0), error);
  if (dio_value_get_number (dio_value_get_member (file, "Version")) > 1) {
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX,
                         _ ("it is from a later version of Diorama"));
    return NULL;
  }
  if (cJSON_IsObject (dio_value_get_member (file, "Types")))
    return g_steal_pointer (&file);
  if (file != NULL)
    g_set_error_literal (error, DIO_ERROR, DIO_ERROR_SYNTAX, _ ("it has no “Types” object"));
  return NULL;
}

/* A NULL `name` takes the correction away. */
static void put (DioValue *kinds, const char *type_name, const char *path, const char *name) {
  if (!cJSON_IsObject (dio_value_get_member (kinds, type_name)))
    dio_value_set_member (kinds, type_name, dio_value_new_struct ());
  DioValue *members = dio_value_get_child (kinds, type_name);
  if (name != NULL)
    dio_value_set_member (members, path, dio_value_new_string (name));
  else
    cJSON_DeleteItemFromObjectCaseSensitive (members, path);
  if (members->child == NULL)
    cJSON_DeleteItemFromObjectCaseSensitive (kinds, type_name);
}

/* Reads the file anew, since other scenes in the folder share it, and writes `changes` into it. */
static gboolean merge (DioCorrections *corrections, const DioValue *changes, GError **error) {
  g_autoptr (DioValue) file =
      corrections->path != NULL ? read_file (corrections->path, error) : NULL;
  if (corrections->path != NULL && file == NULL)
    return FALSE;
  DioValue *kinds = file != NULL ? dio_value_get_child (file, "Types") : corrections->kinds;
  DIO_VALUE_FOREACH (members, changes)
    DIO_VALUE_FOREACH (member, cJSON_IsObject (members) ? members : NULL)
      put (kinds, members->string, member->string, dio_value_get_string (member));
  if (file == NULL)
    return TRUE;
  if (changes->child != NULL) {
    g_autoptr (GString) text = g_string_new (NULL);
    dio_value_print (file, &(DioTextStyle){ "\n", "    ", "" }, text);
    if (!g_file_set_contents (corrections->path, g_string_append_c (text, '\n')->str, -1, error))
      return FALSE;
  }
  dio_value_free (corrections->kinds);
  corrections->kinds = dio_value_detach (file, kinds);
  return TRUE;
}

void dio_corrections_follow (DioCorrections *corrections, const DioDocument *document) {
  if (document->path == NULL)
    return;
  g_autofree char *folder = g_path_get_dirname (document->path);
  g_autofree char *path = g_build_filename (folder, FILE_NAME, NULL);
  if (g_strcmp0 (path, corrections->path) == 0)
    return;
  g_free (corrections->path);
  corrections->path = g_steal_pointer (&path);
  g_clear_pointer (&corrections->trouble, g_free);
  g_autoptr (DioValue) carried = dio_value_copy (corrections->kinds);
  g_autoptr (GError) error = NULL;
  merge (corrections, carried, &error);
  if (error != NULL)
    corrections->trouble = g_strdup_printf (_ ("%s is not used: %s"), FILE_NAME, error->message);
}

gboolean dio_object_correct_kind (DioObject *object, const char *property, DioKind kind,
                                  GError **error) {
  g_return_val_if_fail (dio_object_is_alive (object), FALSE);
  g_return_val_if_fail (kind == DIO_KIND_ANY || kind_names[kind] != NULL, FALSE);
  DioDocument *document = object->document;
  DioInference *inference = dio_document_get_structure (document)->inference;
  g_autoptr (DioValue) value = dio_object_read_own (object);
  const char *rest = NULL, *type_name = dio_value_find_owner (value, property, &rest);
  /* What is said of an array holds for its items. */
  g_autofree char *item =
      dio_property_path_join (rest, cJSON_IsArray (dio_value_lookup (value, property)) ? "0" : "");
  g_autofree char *general = dio_property_path_generalise (item);
  DioValue *member = dio_value_new_struct ();
  dio_value_set_member (member, general,
                        kind != DIO_KIND_ANY ? dio_value_new_string (kind_names[kind])
                                             : cJSON_CreateNull ());
  g_autoptr (DioValue) changes = dio_value_new_struct ();
  dio_value_set_member (changes, type_name, member);
  if (!merge (dio_inference_get_corrections (inference), changes, error)) {
    g_prefix_error (error, "%s: ", FILE_NAME);
    return FALSE;
  }
  dio_inference_doubt_all (inference);
  dio_document_touch (document, object);
  dio_document_begin (document, NULL);
  return dio_document_end (document, TRUE);
}
