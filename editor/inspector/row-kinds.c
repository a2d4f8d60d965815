/* Which row a field gets, and what it holds when nothing is set. */
#include "inspector/row.h"

#define MAX_AXES 4

static DioValueKind get_expected_value (const DioField *field) {
  if (field->is_array)
    return DIO_VALUE_ARRAY;
  switch (field->kind) {
  case DIO_KIND_BOOL:
    return DIO_VALUE_BOOL;
  case DIO_KIND_INT:
  case DIO_KIND_FLOAT:
    return DIO_VALUE_NUMBER;
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
  case DIO_KIND_COLOR:
  case DIO_KIND_STRUCT:
  case DIO_KIND_EMBEDDED:
    return DIO_VALUE_STRUCT;
  default:
    return DIO_VALUE_STRING;
  }
}

static gboolean is_readable (const DioField *field) {
  const DioValueKind kind = dio_value_get_kind (field->value);
  if (kind == get_expected_value (field))
    return TRUE;
  if (field->is_array)
    return FALSE;
  /* NAP writes an enum without a name as a number, and an empty embedded object as "". */
  return (field->kind == DIO_KIND_ENUM && kind == DIO_VALUE_NUMBER) ||
         (field->kind == DIO_KIND_EMBEDDED &&
          g_strcmp0 (dio_value_get_string (field->value), "") == 0);
}

/* A shader's uniform is a plain vector, and only its name tells that it is a colour. */
static gboolean is_color_vector (const DioField *field, const DioField *outer) {
  if (field->kind != DIO_KIND_VECTOR || field->children->len < 3)
    return FALSE;
  if (field->property != NULL && (field->property->flags & DIO_PROPERTY_AS_COLOR))
    return TRUE;
  const char *name = dio_value_find_text (outer->value, "Name");
  return name != NULL && outer->type_name != NULL && strstr (outer->type_name, "Uniform") != NULL &&
         g_regex_match_simple ("(colou?r[^.]*|tint|\\b(diffuse|ambient|specular))$", name,
                               G_REGEX_CASELESS, 0);
}

/* A title tells nothing on NAP's one struct around everything, nor above a row of the same name. */
static gboolean needs_title (const DioField *field, const DioField *outer) {
  if (g_str_equal (field->path, "Properties"))
    return FALSE;
  return outer->is_array || field->property == NULL || field->children->len == 0 ||
         !g_str_equal (field->label, ((const DioField *) field->children->pdata[0])->label);
}

gboolean dio_field_is_matrix (const DioField *field) {
  const guint size = field->children->len;
  gboolean fits = field->kind == DIO_KIND_STRUCT && !field->is_array && field->property != NULL &&
                  size > 0 && size <= MAX_AXES && size == field->property->length;
  for (guint i = 0; fits && i < size; i++) {
    const DioField *column = g_ptr_array_index (field->children, i);
    fits = column->kind == DIO_KIND_VECTOR && is_readable (column) && column->children->len == size;
  }
  return fits;
}

const DioRowKind *dio_row_choose_kind (const DioField *field, const DioField *outer) {
  const guint parts = field->children->len;
  if (!is_readable (field))
    return &dio_raw_row;
  if (field->is_array)
    return &dio_array_row;
  switch (field->kind) {
  case DIO_KIND_BOOL:
    return &dio_switch_row;
  case DIO_KIND_INT:
  case DIO_KIND_FLOAT:
    return &dio_number_row;
  case DIO_KIND_STRING:
    return &dio_text_row;
  case DIO_KIND_FILE:
    return &dio_file_row;
  case DIO_KIND_ENUM:
    return field->property != NULL ? &dio_enum_row : &dio_text_row;
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
    if (parts == 0 || parts > MAX_AXES)
      return &dio_raw_row;
    return is_color_vector (field, outer) ? &dio_color_row : &dio_vector_row;
  case DIO_KIND_COLOR:
    return parts == 3 || parts == 4 ? &dio_color_row : &dio_raw_row;
  case DIO_KIND_STRUCT:
    if (dio_field_is_matrix (field))
      return &dio_matrix_row;
    return needs_title (field, outer) ? &dio_struct_row : &dio_bare_row;
  case DIO_KIND_EMBEDDED:
    return outer->is_array && dio_field_find_main (field) != NULL ? &dio_named_row
                                                                  : &dio_embedded_row;
  default:
    return DIO_KIND_IS_LINK (field->kind) ? &dio_link_row : &dio_raw_row;
  }
}

DioValue *dio_field_new_default (const DioField *field) {
  const DioProperty *property = field->property;
  if (property == NULL || property->kind != field->kind || field->kind == DIO_KIND_ANY)
    return NULL;
  return field->is_array ? dio_property_new_value (property) : dio_property_new_item (property);
}
