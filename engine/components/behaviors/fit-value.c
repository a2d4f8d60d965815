/* Reads what was typed into an action as the kind of value that its property holds. */
#include "components/behaviors/common.h"

#include "components/own-color-internal.h"

static void list_paths (const DioValue *holder, const char *prefix, GString *list) {
  DIO_VALUE_FOREACH (member, holder) {
    const char *key = dio_value_get_key (member);
    if (g_str_equal (key, "Properties") && dio_value_get_kind (member) == DIO_VALUE_STRUCT)
      list_paths (member, "Properties/", list);
    else if (!g_str_equal (key, "Type") && !g_str_equal (key, "mID"))
      g_string_append_printf (list, "%s%s%s", list->len > 0 ? ", " : "", prefix, key);
  }
}

/* "#rrggbb" or "#rrggbbaa", as an array of numbers from 0 to `white`. */
static DioValue *parse_color (const char *text, float white) {
  const gsize length = strlen (text);
  if ((length != 7 && length != 9) || strspn (text + 1, "0123456789abcdefABCDEF") != length - 1)
    return NULL;
  DioValue *channels = dio_value_new_array ();
  for (gsize i = 1; i < length; i += 2) {
    const int byte = 16 * g_ascii_xdigit_value (text[i]) + g_ascii_xdigit_value (text[i + 1]);
    dio_value_append (channels, dio_value_new_float ((float) byte * white / 255));
  }
  return channels;
}

/* A copy of a vector or a color, with its first numbers replaced by those in the text. */
static DioValue *parse_numbers (const char *text, const DioValue *old) {
  const DioValue *channels = dio_value_get_member (old, "Values");
  const DioValue *slot = dio_value_get_first (channels != NULL ? channels : old);
  const float white = channels != NULL && dio_value_is_integer (slot) ? 255 : 1;
  g_autofree char *bracketed = g_strconcat ("[", text, "]", NULL);
  g_autoptr (DioValue) numbers =
      *text == '#' ? parse_color (text, white) : dio_value_parse (bracketed, NULL);
  if (dio_value_get_length (numbers) < 2)
    return NULL;
  g_autoptr (DioValue) value = dio_value_copy (old);
  guint index = 0;
  DIO_VALUE_FOREACH (number, numbers) {
    if (dio_value_get_kind (slot) != DIO_VALUE_NUMBER ||
        dio_value_get_kind (number) != DIO_VALUE_NUMBER)
      return NULL;
    g_autofree char *path = channels != NULL
                                ? g_strdup_printf ("Values/%u", index++)
                                : dio_property_path_append ("", dio_value_get_key (slot));
    dio_value_put (value, path, dio_value_copy (number));
    slot = dio_value_get_next (slot);
  }
  return g_steal_pointer (&value);
}

static DioValue *fit (const DioValue *given, const DioValue *old) {
  const DioValueKind kind = dio_value_get_kind (old);
  if (given == NULL || dio_value_get_kind (given) == kind)
    return given != NULL ? dio_value_copy (given) : NULL;
  if (dio_value_get_kind (given) != DIO_VALUE_STRING)
    return NULL;
  g_autofree char *text = g_strstrip (g_strdup (dio_value_get_string (given)));
  g_autoptr (DioValue) value = dio_value_parse (text, NULL);
  if (value != NULL && dio_value_get_kind (value) == kind)
    return g_steal_pointer (&value);
  return kind == DIO_VALUE_STRUCT ? parse_numbers (text, old) : NULL;
}

static const DioValue *find (const DioScene *scene, DioInstance target, const DioValue *all,
                             const char *property, GError **error) {
  const DioValue *found = *property != '\0' ? dio_value_lookup (all, property) : NULL;
  if (found != NULL)
    return found;
  g_autoptr (GString) list = g_string_new (NULL);
  list_paths (all, "", list);
  /* Translators: a component's name, and a list of its properties. */
  return dio_fail_null (error, DIO_ERROR_NOT_FOUND, _ ("the properties of “%s” are: %s"),
                        dio_instance_get_name (scene, target), list->str);
}

DioValue *dio_read_property (const DioScene *scene, DioInstance target, const char *property,
                             GError **error) {
  g_autoptr (DioValue) all = dio_instance_read (scene, target);
  const DioValue *found = find (scene, target, all, property, error);
  return found != NULL ? dio_value_copy (found) : NULL;
}

DioValue *dio_fit_value (const DioScene *scene, DioInstance target, const char *property,
                         const DioValue *given, GError **error) {
  g_autoptr (DioValue) all = dio_instance_read (scene, target);
  const DioValue *old = find (scene, target, all, property, error);
  if (old == NULL)
    return NULL;
  g_autoptr (DioValue) value = fit (given, old);
  if (value == NULL) {
    g_autofree char *example = dio_value_to_json (old);
    g_set_error (error, DIO_ERROR, DIO_ERROR_INVALID, _ ("“%s” needs a value such as %s"), property,
                 example);
    return NULL;
  }
  if (!dio_property_path_contains (DIO_OWN_COLOR, property))
    return g_steal_pointer (&value);
  /* Judged by the result alone, so that the action does the same each time. */
  dio_value_put (all, property, dio_value_copy (value));
  return dio_own_color_mean_white (dio_instance_get_object (scene, target), property,
                                   dio_value_get_member (all, DIO_OWN_COLOR), value);
}
