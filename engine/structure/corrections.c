/* diorama-types.json: what the user said about the members of unknown types. */
#include "document/resolve-private.h"
#include "project/project-private.h"
#include "structure/field.h"
#include "structure/structure-private.h"
#include "structure/unknown-internal.h"
#include "types/value-private.h"

/* For each type, for each general path, the name of a kind. */
#define KINDS "Types"

static const char *const kind_names[DIO_KIND_ENTITY + 1] = {
  [DIO_KIND_INT] = "integer",         [DIO_KIND_FLOAT] = "float",
  [DIO_KIND_STRING] = "text",         [DIO_KIND_RESOURCE] = "resource",
  [DIO_KIND_COMPONENT] = "component", [DIO_KIND_ENTITY] = "entity",
  [DIO_KIND_BOOL] = "bool",           [DIO_KIND_VECTOR] = "vec3",
  [DIO_KIND_COLOR] = "rgba",          [DIO_KIND_EMBEDDED] = "embedded",
};

static DioKind look_up (const DioValue *file, const char *type_name, const char *path) {
  const DioValue *members = dio_value_get_member (dio_value_get_member (file, KINDS), type_name);
  if (members == NULL)
    return DIO_KIND_ANY;
  g_autofree char *general = dio_property_path_generalise (path);
  const char *name = dio_value_find_text (members, general);
  for (DioKind kind = 0; name != NULL && kind < G_N_ELEMENTS (kind_names); kind++)
    if (g_strcmp0 (kind_names[kind], name) == 0)
      return kind;
  return DIO_KIND_ANY;
}

DioKind dio_document_get_correction (DioDocument *document, const char *type_name,
                                     const char *path) {
  const DioCorrections *corrections = &dio_document_get_structure (document)->corrections;
  const DioKind unsaved = look_up (corrections->unsaved, type_name, path);
  return unsaved != DIO_KIND_ANY ? unsaved : look_up (corrections->file, type_name, path);
}

/* A NULL `name` takes the correction away. */
static void put (DioValue *kinds, const char *type_name, const char *path, const char *name) {
  if (!cJSON_IsObject (dio_value_get_member (kinds, type_name)))
    dio_value_set_member (kinds, type_name, dio_value_new_struct ());
  DioValue *members = dio_value_get_child (kinds, type_name);
  if (name != NULL)
    dio_value_set_text (members, path, name);
  else
    cJSON_DeleteItemFromObjectCaseSensitive (members, path);
  if (members->child == NULL)
    cJSON_DeleteItemFromObjectCaseSensitive (kinds, type_name);
}

/* Takes in the definitions of another folder's file that this one lacks. */
static gboolean carry_definitions (DioValue *file, const DioValue *from) {
  gboolean changed = FALSE;
  for (DioSection i = 0; i < DIO_N_SECTIONS; i++) {
    const DioValue *section = dio_value_get_member (from, dio_section_names[i]);
    DIO_VALUE_FOREACH (definition, cJSON_IsObject (section) ? section : NULL) {
      DioValue *own = dio_types_file_get_section (file, dio_section_names[i]);
      const gboolean is_new = dio_value_get_member (own, definition->string) == NULL;
      if (is_new)
        dio_value_set_member (own, definition->string, dio_value_copy (definition));
      changed |= is_new;
    }
  }
  return changed;
}

/* Reads the file anew, since other scenes in the folder share it, and writes into it what `changes`
 * has, which is shaped like such a file and may be NULL. */
static gboolean merge (DioCorrections *corrections, const DioValue *changes, GError **error) {
  g_autoptr (DioValue) file = corrections->folder != NULL
                                  ? dio_types_file_read (corrections->folder, error)
                                  : dio_value_copy (corrections->file);
  if (file == NULL)
    return FALSE;
  const DioValue *kinds = dio_value_get_member (changes, KINDS);
  DIO_VALUE_FOREACH (members, cJSON_IsObject (kinds) ? kinds : NULL)
    DIO_VALUE_FOREACH (member, cJSON_IsObject (members) ? members : NULL)
      put (dio_types_file_get_section (file, KINDS), members->string, member->string,
           dio_value_get_string (member));
  const gboolean changed = carry_definitions (file, changes) || dio_value_get_first (kinds) != NULL;
  if (changed && corrections->folder != NULL &&
      !dio_types_file_write (corrections->folder, file, error))
    return FALSE;
  dio_value_free (corrections->file);
  corrections->file = g_steal_pointer (&file);
  return TRUE;
}

void dio_corrections_follow (DioCorrections *corrections, const DioDocument *document) {
  if (document->path == NULL)
    return;
  g_autofree char *old_folder = corrections->folder;
  corrections->folder = dio_path_find_folder (document->path);
  g_clear_pointer (&corrections->trouble, g_free);
  g_autoptr (DioValue) carried =
      g_strcmp0 (old_folder, corrections->folder) != 0 ? dio_value_copy (corrections->file) : NULL;
  g_autoptr (GError) error = NULL;
  if (!merge (corrections, carried, &error))
    corrections->trouble = dio_types_file_describe_trouble (DIO_TYPES_FILE_NAME, error);
}

static void save_remembered (DioDocument *document) {
  DioCorrections *corrections = &document->structure->corrections;
  g_autoptr (GError) error = NULL;
  if (dio_value_get_first (dio_value_get_member (corrections->unsaved, KINDS)) == NULL)
    return;
  if (merge (corrections, corrections->unsaved, &error)) {
    cJSON_DeleteItemFromObjectCaseSensitive (corrections->unsaved, KINDS);
  } else {
    g_free (corrections->trouble);
    corrections->trouble = dio_types_file_describe_trouble (DIO_TYPES_FILE_NAME, error);
  }
}

/* The general path of a property within the type that has it. The caller frees both. */
static char *find_member (const DioObject *object, const char *property, char **type_name) {
  g_autoptr (DioValue) value = dio_object_read_complete (object);
  const char *rest = NULL;
  *type_name = g_strdup (dio_value_find_owner (value, property, &rest));
  /* What is said of an array holds for its items. */
  g_autofree char *item =
      dio_property_path_join (rest, cJSON_IsArray (dio_value_lookup (value, property)) ? "0" : "");
  return dio_property_path_generalise (item);
}

void dio_object_remember_kind (DioObject *object, const char *property, DioKind kind) {
  g_return_if_fail (dio_object_is_alive (object));
  g_return_if_fail (kind < G_N_ELEMENTS (kind_names) && kind_names[kind] != NULL);
  DioStructure *structure = dio_document_get_structure (object->document);
  g_autofree char *type_name = NULL;
  g_autofree char *general = find_member (object, property, &type_name);
  if (dio_document_get_correction (object->document, type_name, general) == kind)
    return;
  put (dio_types_file_get_section (structure->corrections.unsaved, KINDS), type_name, general,
       kind_names[kind]);
  object->document->after_save = save_remembered;
  dio_inference_doubt_all (structure->inference);
}

void dio_object_keep_kind (DioObject *object, const DioPlace *place, const char *property) {
  if (object->role > DIO_ROLE_COMPONENT)
    return;
  g_autoptr (DioField) root = dio_field_new (object, place);
  const DioField *field = dio_field_find (root, property);
  if (field == NULL || field == root ||
      (field->property != NULL && field->property->kind != DIO_KIND_ANY))
    return;
  if (field->kind == DIO_KIND_EMBEDDED || DIO_KIND_IS_LINK (field->kind))
    dio_object_remember_kind (object, property, field->kind);
}

gboolean dio_object_correct_kind (DioObject *object, const char *property, DioKind kind,
                                  GError **error) {
  g_return_val_if_fail (dio_object_is_alive (object), FALSE);
  g_return_val_if_fail (kind == DIO_KIND_ANY ||
                            (kind < G_N_ELEMENTS (kind_names) && kind_names[kind] != NULL),
                        FALSE);
  DioDocument *document = object->document;
  DioStructure *structure = dio_document_get_structure (document);
  DioCorrections *corrections = &structure->corrections;
  g_autofree char *type_name = NULL;
  g_autofree char *general = find_member (object, property, &type_name);
  DioValue *member = dio_value_new_struct ();
  dio_value_set_member (member, general,
                        kind != DIO_KIND_ANY ? dio_value_new_string (kind_names[kind])
                                             : cJSON_CreateNull ());
  g_autoptr (DioValue) changes = dio_value_new_struct ();
  dio_value_set_member (dio_types_file_get_section (changes, KINDS), type_name, member);
  if (!merge (corrections, changes, error)) {
    g_prefix_error (error, "%s: ", DIO_TYPES_FILE_NAME);
    return FALSE;
  }
  put (dio_types_file_get_section (corrections->unsaved, KINDS), type_name, general, NULL);
  dio_inference_doubt_all (structure->inference);
  dio_document_touch (document, object);
  dio_document_begin (document, NULL);
  return dio_document_end (document, TRUE);
}
