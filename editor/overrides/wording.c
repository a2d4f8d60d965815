#include "overrides/wording.h"

#include "widgets/number-text.h"

#include <glib/gi18n.h>

char *dio_override_describe_target (const DioOverride *override) {
  if (override->component == NULL)
    return g_strdup (override->target);
  const DioObject *root = dio_place_get_root (override->place);
  g_autofree char *path = dio_place_to_string (override->place);
  return g_strconcat (dio_object_get_role (root) == DIO_ROLE_SCENE ? "" : dio_object_get_id (root),
                      dio_place_get_depth (override->place) > 0 ? path : "", "/",
                      dio_object_get_id (override->component), NULL);
}

/* Without the punctuation of JSON: a vector is "1, 0, 2". */
static void append_value (GString *text, const DioValue *value) {
  switch (value != NULL ? dio_value_get_kind (value) : DIO_VALUE_NULL) {
  case DIO_VALUE_NULL:
    break;
  case DIO_VALUE_BOOL:
    g_string_append (text, dio_value_get_bool (value) ? _ ("On") : _ ("Off"));
    break;
  case DIO_VALUE_NUMBER: {
    g_autofree char *number = dio_number_format_short (value, 6);
    g_string_append (text, number);
    break;
  }
  case DIO_VALUE_STRING:
    g_string_append (text, dio_value_get_string (value));
    break;
  case DIO_VALUE_ARRAY:
  case DIO_VALUE_STRUCT:
    DIO_VALUE_FOREACH (item, value) {
      if (item != dio_value_get_first (value))
        g_string_append (text, ", ");
      append_value (text, item);
    }
    break;
  }
}

char *dio_override_describe_value (const DioOverride *override) {
  GString *text = g_string_new (NULL);
  append_value (text, override->value);
  return g_string_free (text, FALSE);
}

char *dio_override_describe_property (const DioOverride *override, GHashTable *fields) {
  if (override->component == NULL)
    return g_strdup (override->property);
  DioField *root = g_hash_table_lookup (fields, override->component);
  if (root == NULL) {
    root = dio_field_new (override->component, NULL);
    g_hash_table_insert (fields, override->component, root);
  }
  const DioField *field = dio_field_find (root, override->property);
  if (field == NULL)
    return g_strdup (override->property);
  g_autofree char *outer_path = g_strdup (override->property);
  for (char *slash; (slash = strrchr (outer_path, '/')) != NULL;) {
    *slash = '\0';
    const DioField *outer = dio_field_find (root, outer_path);
    if (outer != NULL && (outer->is_array || outer->kind != DIO_KIND_STRUCT))
      return g_strconcat (outer->label, " ", field->label, NULL);
  }
  return g_strdup (field->label);
}

GHashTable *dio_field_cache_new (void) {
  return g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify) dio_field_free);
}
