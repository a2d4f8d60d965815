/* Keeps file properties working when the document moves to another folder. */
#include "edits/edits-private.h"

#include "structure/field.h"

static void rebase (DioObject *object, const char *property, const char *written,
                    const char *folder) {
  /* An absolute path was the person's choice, unless there was no folder to be relative to. */
  if (*written == '\0' || (g_path_is_absolute (written) && object->document->path != NULL))
    return;
  g_autofree char *file = dio_document_resolve_file (object->document, written);
  g_autofree char *there = g_canonicalize_filename (written, folder);
  if (!g_file_test (file, G_FILE_TEST_IS_REGULAR) ||
      (g_str_equal (file, there) && !g_path_is_absolute (written)))
    return;
  g_autofree char *relative = dio_path_make_relative (file, folder);
  if (g_utf8_validate (relative, -1, NULL))
    dio_object_write_string (object, property, relative);
}

static void rebase_described (DioObject *object, const DioField *field, const char *folder) {
  if (field->kind == DIO_KIND_FILE && cJSON_IsString (field->value))
    rebase (object, field->path, field->value->valuestring, folder);
  for (guint i = 0; i < field->children->len; i++)
    if (((const DioField *) field->children->pdata[i])->kind != DIO_KIND_EMBEDDED)
      rebase_described (object, field->children->pdata[i], folder);
}

static gboolean has_file (const DioProperty *property) {
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    if (has_file (member))
      return TRUE;
  return property->kind == DIO_KIND_FILE;
}

static void rebase_object (DioObject *object, const char *folder) {
  /* In an unknown type, a string that names an existing file is taken for one. */
  for (guint i = 0; i < object->data->n_refs; i++) {
    const DioRef *ref = &object->data->refs[i];
    if (ref->property == NULL && strchr (ref->text, '.') != NULL &&
        !dio_property_is_text (ref->path) &&
        dio_document_find (object->document, ref->text) == NULL)
      rebase (object, ref->path, ref->text, folder);
  }
  guint length = 0;
  const DioProperty *const *properties =
      object->data->type != NULL ? dio_type_get_properties (object->data->type, &length) : NULL;
  for (guint i = 0; i < length; i++) {
    if (has_file (properties[i])) {
      g_autoptr (DioField) fields = dio_field_new (object, NULL);
      rebase_described (object, fields, folder);
      return;
    }
  }
}

gboolean dio_edit_save_as (DioDocument *document, const char *path, GError **error) {
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_autofree char *folder = g_path_get_dirname (absolute);
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  dio_document_begin (document, _ ("Update file paths"));
  dio_document_hold (document);
  for (guint i = 0; i < objects->len; i++)
    rebase_object (objects->pdata[i], folder);
  dio_document_release (document);
  if (!dio_document_end (document, dio_document_save (document, path, error)))
    return FALSE;
  dio_history_mark_saved (document->history);
  return TRUE;
}
