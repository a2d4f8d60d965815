/* Finds the files that a document names. */
#include "edits/edits-private.h"

#include "structure/field.h"

static void visit_described (DioObject *object, const DioField *field, DioFileNameFunc func,
                             gpointer user_data) {
  if (field->kind == DIO_KIND_FILE && cJSON_IsString (field->value) &&
      *field->value->valuestring != '\0')
    func (object, field->path, field->value->valuestring, TRUE, user_data);
  for (guint i = 0; i < field->children->len; i++)
    if (((const DioField *) field->children->pdata[i])->kind != DIO_KIND_EMBEDDED)
      visit_described (object, field->children->pdata[i], func, user_data);
}

static gboolean has_file (const DioProperty *property) {
  for (const DioProperty *member = property->members; member != NULL && member->name != NULL;
       member++)
    if (has_file (member))
      return TRUE;
  return property->kind == DIO_KIND_FILE;
}

static void visit (DioObject *object, DioFileNameFunc func, gpointer user_data) {
  for (guint i = 0; i < object->data->n_refs; i++) {
    const DioRef *ref = &object->data->refs[i];
    if (ref->property == NULL && strchr (ref->text, '.') != NULL &&
        !dio_property_is_text (ref->path) &&
        dio_document_find (object->document, ref->text) == NULL)
      func (object, ref->path, ref->text, FALSE, user_data);
  }
  guint length = 0;
  const DioProperty *const *properties =
      object->data->type != NULL ? dio_type_get_properties (object->data->type, &length) : NULL;
  for (guint i = 0; i < length; i++) {
    if (has_file (properties[i])) {
      g_autoptr (DioField) fields = dio_field_new (object, NULL);
      visit_described (object, fields, func, user_data);
      return;
    }
  }
}

void dio_document_foreach_file (DioDocument *document, DioFileNameFunc func, gpointer user_data) {
  g_autoptr (GPtrArray) objects = dio_document_list_objects (document);
  dio_document_hold (document);
  for (guint i = 0; i < objects->len; i++)
    visit (objects->pdata[i], func, user_data);
  dio_document_release (document);
}
