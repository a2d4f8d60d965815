/* Keeps a document's types in step with its project. */
#include "document/document-private.h"
#include "document/resolve-private.h"
#include "project/project-private.h"
#include "types/table-private.h"
#include "types/value-private.h"

#include <glib/gi18n-lib.h>

const DioTypeSet *dio_document_get_types (const DioDocument *document) {
  return document->types;
}

const DioType *dio_document_find_type (const DioDocument *document, const char *name) {
  return dio_type_set_find (document->types, name);
}

const DioType *const *dio_document_list_types (const DioDocument *document, guint *length) {
  return dio_type_set_list (document->types, length);
}

const DioTypeSources *dio_document_get_type_sources (const DioDocument *document) {
  return document->type_sources;
}

DioProject *dio_document_get_project (const DioDocument *document) {
  return dio_type_sources_get_project (document->type_sources);
}

gboolean dio_document_follow_modules (DioDocument *document) {
  /* The scenes finish their instances with it. */
  g_autoptr (GPtrArray) replaced = dio_type_set_follow_modules (document->types);
  if (replaced == NULL)
    return FALSE;
  dio_document_begin (document, NULL);
  document->replaced_code = replaced;
  dio_node_retype (document, document->root);
  document->everything_changed = TRUE;
  dio_document_end (document, TRUE);
  document->replaced_code = NULL;
  return TRUE;
}

void dio_document_update_types (DioDocument *document) {
  dio_document_follow_modules (document);
  dio_document_begin (document, NULL);
  dio_type_set_replace_layers (document->types,
                               dio_type_sources_get_layers (document->type_sources));
  dio_node_retype (document, document->root);
  document->everything_changed = TRUE;
  dio_document_end (document, TRUE);
}

gboolean dio_document_set_type_sources (DioDocument *document, DioTypeSources *sources) {
  const gboolean differs = !dio_type_sources_equal (document->type_sources, sources);
  dio_type_sources_free (document->type_sources);
  document->type_sources = sources;
  if (differs)
    dio_document_update_types (document);
  return differs;
}

gboolean dio_document_reload_project (DioDocument *document) {
  return dio_document_set_type_sources (document, dio_type_sources_read (document->path));
}

const char *dio_type_get_treatment (const DioType *type) {
  const DioValue *definition = type != NULL ? dio_type_get_definition (type) : NULL;
  return dio_value_says (definition, "Treated") ? type->base : NULL;
}

/* Whether the document's objects of that type can become what `known` is. */
static gboolean check_treatment (const DioDocument *document, const char *type_name,
                                 const char *known, GError **error) {
  const DioType *base = dio_document_find_type (document, known);
  if (base == NULL || dio_type_is_a (base, type_name))
    return dio_fail (error, DIO_ERROR_NOT_FOUND, _ ("“%s” is not a known type"), known);
  gboolean fits = base->role <= DIO_ROLE_COMPONENT;
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  for (guint i = 0; fits && i < objects->len; i++)
    fits = !g_str_equal (dio_object_get_type_name (objects->pdata[i]), type_name) ||
           dio_object_get_role (objects->pdata[i]) == base->role;
  if (!fits)
    g_set_error (error, DIO_ERROR, DIO_ERROR_REFUSED,
                 _ ("“%s” cannot be treated as “%s”: choose a component for a component, and a "
                    "resource for a resource"),
                 type_name, known);
  return fits;
}

gboolean dio_document_treat_type_as (DioDocument *document, const char *type_name,
                                     const char *known, GError **error) {
  const DioType *type = dio_document_find_type (document, type_name);
  if (document->path == NULL || (type != NULL && dio_type_get_treatment (type) == NULL))
    return dio_fail (
        error, DIO_ERROR_REFUSED,
        document->path == NULL
            ? _ ("save the scene first, since what “%s” is treated as is kept beside it")
            : _ ("“%s” is a known type already"),
        type_name);
  if (known != NULL && !check_treatment (document, type_name, known, error))
    return FALSE;
  g_autofree char *folder = dio_path_find_folder (document->path);
  g_autoptr (DioValue) file = dio_types_file_read (folder, error);
  DioValue *classes =
      file != NULL ? dio_types_file_get_section (file, dio_section_names[DIO_SECTION_CLASSES])
                   : NULL;
  cJSON_DeleteItemFromObjectCaseSensitive (classes, type_name);
  if (classes != NULL && known != NULL) {
    DioValue *definition = dio_value_new_struct ();
    dio_value_set_text (definition, "Base", known);
    dio_value_set_member (definition, "Treated", dio_value_new_bool (TRUE));
    dio_value_set_member (classes, type_name, definition);
  }
  if (file == NULL || !dio_types_file_write (folder, file, error)) {
    g_prefix_error (error, "%s: ", DIO_TYPES_FILE_NAME);
    return FALSE;
  }
  dio_document_reload_project (document);
  return TRUE;
}
