/* Says which kind of member a C++ type is. */
#include "source/source-private.h"

#define MAX_FIXED_LENGTH 1000

static const DioCppKind kinds[] = {
  { "float", "float", DIO_FORM_NUMBER },
  { "integer", "int", DIO_FORM_NUMBER, -32 },
  { "bool", "bool", DIO_FORM_BOOL },
  { "text", "std::string", DIO_FORM_TEXT },
  { "resource", NULL, DIO_FORM_LINK },
  { "component", NULL, DIO_FORM_LINK },
  { "entity", "nap::EntityPtr", DIO_FORM_LINK },
  { "embedded", NULL, DIO_FORM_LINK },
  { "enum", NULL, DIO_FORM_ENUM },
  { "struct", NULL, DIO_FORM_STRUCT },
  { "file", NULL, DIO_FORM_TEXT },
  { "double", "double", DIO_FORM_NUMBER },
  { "int8", "int8_t", DIO_FORM_NUMBER, -8 },
  { "int16", "int16_t", DIO_FORM_NUMBER, -16 },
  { "int64", "int64_t", DIO_FORM_NUMBER, -64 },
  { "uint8", "uint8_t", DIO_FORM_NUMBER, 8 },
  { "uint16", "uint16_t", DIO_FORM_NUMBER, 16 },
  { "uint32", "uint32_t", DIO_FORM_NUMBER, 32 },
  { "uint64", "uint64_t", DIO_FORM_NUMBER, 64 },
  { "vec2", "glm::vec2", DIO_FORM_VECTOR, 0, 2 },
  { "vec3", "glm::vec3", DIO_FORM_VECTOR, 0, 3 },
  { "vec4", "glm::vec4", DIO_FORM_VECTOR, 0, 4 },
  { "quat", "glm::quat", DIO_FORM_VECTOR, 0, 4 },
  { "ivec2", "glm::ivec2", DIO_FORM_VECTOR, -32, 2 },
  { "ivec3", "glm::ivec3", DIO_FORM_VECTOR, -32, 3 },
  { "ivec4", "glm::ivec4", DIO_FORM_VECTOR, -32, 4 },
  { "uvec4", "glm::uvec4", DIO_FORM_VECTOR, 32, 4 },
  { "rgb", "nap::RGBColor<float>", DIO_FORM_COLOR, 0, 3 },
  { "rgba", "nap::RGBAColor<float>", DIO_FORM_COLOR, 0, 4 },
  { "rgb8", "nap::RGBColor<uint8_t>", DIO_FORM_COLOR, 8, 3 },
  { "rgba8", "nap::RGBAColor<uint8_t>", DIO_FORM_COLOR, 8, 4 },
  { "rgb16", "nap::RGBColor<uint16_t>", DIO_FORM_COLOR, 16, 3 },
  { "rgba16", "nap::RGBAColor<uint16_t>", DIO_FORM_COLOR, 16, 4 },
  { "char", "char", DIO_FORM_NUMBER, -8 },
  { "mat2", "glm::mat2", DIO_FORM_OTHER },
  { "mat3", "glm::mat3", DIO_FORM_OTHER },
  { "mat4", "glm::mat4", DIO_FORM_OTHER },
};

static DioCppShape make_shape (const char *kind, DioCppType *of) {
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (dio_key_equal (kinds[i].name, kind))
      return (DioCppShape){ &kinds[i], of };
  return (DioCppShape){ 0 };
}

static DioCppShape make_array (DioCppShape item, double length) {
  if (item.is_array)
    return (DioCppShape){ 0 };
  item.is_array = TRUE;
  item.length = length >= 1 && length <= MAX_FIXED_LENGTH ? (guint) length : 0;
  return item;
}

DioCppShape dio_cpp_get_known_shape (DioCppReader *reader, const DioValue *member) {
  DioCppShape shape = make_shape (dio_value_get_text (member, "Kind"), NULL);
  if (shape.kind != NULL && shape.kind->form >= DIO_FORM_ENUM) {
    shape.of = dio_cpp_get_known_type (reader, dio_value_find_text (member, "Of"));
    if (shape.of == NULL && shape.kind->form < DIO_FORM_LINK)
      return (DioCppShape){ 0 };
  }
  shape.is_array = dio_value_get_bool (dio_value_get_member (member, "Array"));
  return shape;
}

static DioCppShape get_template_shape (DioCppReader *reader, const DioCppType *type) {
  static const char *const pointers[] = { "nap::rtti::ObjectPtr", "std::unique_ptr", "*", NULL };
  DioCppType *first = type->arguments[0];
  if (g_strv_contains (pointers, type->template))
    return make_shape ("resource", first);
  if (g_str_equal (type->template, "nap::ComponentPtr"))
    return make_shape ("component", first);
  if (g_str_equal (type->template, "std::vector"))
    return make_array (dio_cpp_get_shape (reader, first), 0);
  if (g_str_equal (type->template, "std::array") && type->n_arguments == 2)
    return make_array (dio_cpp_get_shape (reader, first),
                       g_ascii_strtod (type->arguments[1]->name, NULL));
  return (DioCppShape){ 0 };
}

DioCppShape dio_cpp_get_shape (DioCppReader *reader, DioCppType *type) {
  if (type == NULL)
    return (DioCppShape){ 0 };
  for (guint i = 0; i < G_N_ELEMENTS (kinds); i++)
    if (kinds[i].cpp_name != NULL && dio_key_equal (kinds[i].cpp_name, type->name))
      return (DioCppShape){ &kinds[i] };
  const DioCppShape shape =
      type->n_arguments > 0 ? get_template_shape (reader, type) : (DioCppShape){ 0 };
  if (shape.kind != NULL)
    return shape;
  if (type->registration != NULL)
    return make_shape (type->registration->is_enum ? "enum" : "struct", type);
  switch (type->known != NULL ? type->known->section : DIO_CPP_NOT_KNOWN) {
  case DIO_CPP_KNOWN_STRUCT:
    return make_shape ("struct", type);
  case DIO_CPP_KNOWN_ENUM:
    return make_shape ("enum", type);
  case DIO_CPP_KNOWN_ALIAS:
    return dio_cpp_get_known_shape (reader, type->known->definition);
  default:
    break;
  }
  /* A vector's value_type. */
  if (type->symbol == NULL && type->outer != NULL && g_str_has_prefix (type->name, "glm::") &&
      g_str_has_suffix (type->name, "::value_type"))
    return make_shape (g_str_has_prefix (type->name, "glm::i") ? "integer" : "float", NULL);
  return shape;
}

DioCppShape dio_cpp_get_variable_shape (DioCppReader *reader, const DioCppNamed *variable) {
  const DioCppContext context = { variable->owner, variable->value->file };
  DioTokens type = variable->value->type, extent = variable->value->extent;
  if (!dio_cpp_spend (reader, extent))
    return (DioCppShape){ 0 };
  DioCppShape shape = dio_cpp_get_shape (reader, dio_cpp_read_type (reader, context, &type));
  while (shape.kind != NULL && !dio_tokens_are_empty (extent) && extent.at->kind == '[') {
    const DioConstant *length = dio_cpp_evaluate (reader, context, dio_tokens_read_group (&extent));
    shape = make_array (shape, length != NULL ? (double) length->number : 0);
  }
  return shape;
}
