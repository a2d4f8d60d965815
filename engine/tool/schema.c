/* A JSON Schema (draft 7) from the type descriptions. Like the reader, it lets unknown types and
 * members pass. */
#include "tool/tool.h"

#define OBJECT_REFERENCE "{\"$ref\": \"#/definitions/object\"}"
#define EMBEDDED "{\"anyOf\": [{\"const\": \"\"}, " OBJECT_REFERENCE "]}"

static DioValue *parse (const char *json) {
  return dio_value_parse (json, NULL);
}

static DioValue *describe_number (const DioProperty *property, gboolean whole) {
  DioValue *schema = parse (whole ? "{\"type\": \"integer\"}" : "{\"type\": \"number\"}");
  if ((property->flags & DIO_PROPERTY_RANGED) != 0) {
    dio_value_set_member (
        schema, "minimum",
        dio_value_new_double (MIN (property->minimum, (float) property->minimum)));
    dio_value_set_member (schema, "maximum",
                          dio_value_new_double (MAX (property->maximum,
                                                     MIN ((float) property->maximum, G_MAXFLOAT))));
  }
  return schema;
}

static void add_property (DioValue *schema, const DioProperty *property);

static DioValue *describe_compound (const DioProperty *property) {
  DioValue *schema = parse ("{\"type\": \"object\", \"properties\": {}}");
  if (property->kind == DIO_KIND_COLOR) {
    dio_value_put (schema, "properties/Values/type", dio_value_new_string ("array"));
    dio_value_put (schema, "properties/Values/items",
                   describe_number (property, (property->flags & DIO_PROPERTY_BYTES) != 0));
  } else if (property->kind == DIO_KIND_STRUCT) {
    for (const DioProperty *member = property->members; member->name != NULL; member++)
      add_property (schema, member);
  } else {
    for (guint i = 0; i < MIN (property->length, 4); i++) {
      g_autofree char *path = g_strdup_printf ("properties/%c", "xyzw"[i]);
      dio_value_put (schema, path, describe_number (property, property->kind == DIO_KIND_IVECTOR));
    }
  }
  return schema;
}

static DioValue *describe_item (const DioProperty *property) {
  switch (property->kind) {
  case DIO_KIND_ANY:
    return dio_value_new_struct ();
  case DIO_KIND_BOOL:
    return parse ("{\"type\": \"boolean\"}");
  case DIO_KIND_INT:
  case DIO_KIND_FLOAT:
    return describe_number (property, property->kind == DIO_KIND_INT);
  case DIO_KIND_ENUM: {
    DioValue *schema = parse ("{\"anyOf\": [{}, {\"type\": \"integer\"}]}"),
             *names = dio_value_new_array ();
    for (const char *const *name = property->choices; *name != NULL; name++)
      dio_value_append (names, dio_value_new_string (*name));
    dio_value_put (schema, "anyOf/0/enum", names);
    return schema;
  }
  case DIO_KIND_VECTOR:
  case DIO_KIND_IVECTOR:
  case DIO_KIND_COLOR:
  case DIO_KIND_STRUCT:
    return describe_compound (property);
  case DIO_KIND_EMBEDDED:
    return parse (EMBEDDED);
  default:
    return parse ("{\"type\": \"string\"}");
  }
}

static DioValue *wrap (const char *json, const char *path, DioValue *inner) {
  DioValue *outer = parse (json);
  dio_value_put (outer, path, inner);
  return outer;
}

static void add_property (DioValue *schema, const DioProperty *property) {
  DioValue *own = describe_item (property);
  if ((property->flags & DIO_PROPERTY_ARRAY) != 0)
    own = wrap ("{\"type\": \"array\"}", "items", own);
  if (property->older_wrapper != NULL)
    own = wrap (*property->older_wrapper != '\0' ? "{\"anyOf\": [{}, " OBJECT_REFERENCE "]}"
                                                 : "{\"anyOf\": [{}, {\"type\": \"number\"}]}",
                "anyOf/0", own);
  if (property->blurb != NULL)
    dio_value_set_text (own, "description", dio_property_get_blurb (property));
  if (property->kind != DIO_KIND_ANY)
    dio_value_set_member (own, "default", dio_property_new_value (property));
  g_autofree char *path = dio_property_path_append ("properties", property->name);
  dio_value_put (schema, path, own);
  if ((property->flags & DIO_PROPERTY_REQUIRED) == 0 || property->older_names != NULL)
    return;
  if (dio_value_get_member (schema, "required") == NULL)
    dio_value_set_member (schema, "required", dio_value_new_array ());
  dio_value_append ((DioValue *) dio_value_get_member (schema, "required"),
                    dio_value_new_string (property->name));
}

static DioValue *describe_type (const DioType *type) {
  DioValue *members = dio_value_new_struct ();
  dio_value_set_text (members, "description", dio_type_get_blurb (type));
  guint length = 0;
  const DioProperty *const *properties = dio_type_get_properties (type, &length);
  for (guint i = 0; i < length; i++)
    add_property (members, properties[i]);
  DioValue *rule = wrap ("{\"if\": {\"required\": [\"Type\"]}}", "then", members);
  dio_value_put (rule, "if/properties/Type/const", dio_value_new_string (type->name));
  return rule;
}

DioValue *dio_tool_build_schema (const DioType *const *types, guint length) {
  DioValue *schema = parse (
      "{\"$schema\": \"http://json-schema.org/draft-07/schema#\", \"title\": \"NAP data file\","
      " \"type\": \"object\", \"required\": [\"Objects\"],"
      " \"properties\": {\"Objects\": {\"type\": \"array\", \"items\":"
      "  {\"allOf\": [" OBJECT_REFERENCE ", {\"required\": [\"mID\"]}]}}},"
      " \"definitions\": {\"object\": {\"type\": \"object\", \"required\": [\"Type\"],"
      "  \"properties\": {\"Type\": {\"anyOf\": [{}, {\"type\": \"string\"}]}, \"mID\": {\"type\": "
      "\"string\"}}}}}");
  DioValue *names = dio_value_new_array (), *rules = dio_value_new_array ();
  for (guint i = 0; i < length; i++) {
    if ((types[i]->flags & DIO_TYPE_ABSTRACT) != 0)
      continue;
    dio_value_append (names, dio_value_new_string (types[i]->name));
    dio_value_append (rules, describe_type (types[i]));
  }
  dio_value_put (schema, "definitions/object/properties/Type/anyOf/0/enum", names);
  dio_value_put (schema, "definitions/object/allOf", rules);
  return schema;
}
