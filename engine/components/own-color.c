#include "components/own-color-internal.h"

#include "components/changing-meshes.h"

#include <string.h>

static const char *const channels[] = { "Values/0", "Values/1", "Values/2", "Values/3" };

static double get_channel (const DioValue *color, gsize index) {
  const DioValue *channel = dio_value_lookup (color, channels[index]);
  return channel != NULL ? dio_value_get_number (channel) : 1;
}

gboolean dio_own_color_is_unset (const DioObject *object, const char *path, const DioValue *color) {
  return g_str_equal (path, DIO_OWN_COLOR) &&
         dio_object_is_a (object, DIO_RENDERABLE_MESH_TYPE_NAME) &&
         (float) get_channel (color, 0) == 1 && (float) get_channel (color, 1) == 1 &&
         (float) get_channel (color, 2) == 1;
}

gboolean dio_own_color_is_channel (const DioObject *object, const char *path) {
  if (!g_str_has_prefix (path, DIO_OWN_COLOR "/") ||
      !dio_object_is_a (object, DIO_RENDERABLE_MESH_TYPE_NAME))
    return FALSE;
  for (gsize i = 0; i < 3; i++)
    if (g_str_equal (strchr (path, '/') + 1, channels[i]))
      return TRUE;
  return FALSE;
}

DioValue *dio_own_color_mean_white (const DioObject *object, const char *path, const DioValue *old,
                                    const DioValue *value) {
  if (!dio_property_path_contains (DIO_OWN_COLOR, path) || old == NULL)
    return dio_value_copy (value);
  const char *inside = g_str_equal (path, DIO_OWN_COLOR) ? "" : strchr (path, '/') + 1;
  g_autoptr (DioValue) color = dio_value_copy (*inside != '\0' ? old : value);
  if ((*inside != '\0' && !dio_value_put (color, inside, dio_value_copy (value))) ||
      !dio_own_color_is_unset (object, DIO_OWN_COLOR, color) ||
      (dio_own_color_is_unset (object, DIO_OWN_COLOR, old) &&
       get_channel (old, 3) != get_channel (color, 3)))
    return dio_value_copy (value);
  for (gsize i = 0; i < 3; i++)
    if (dio_value_lookup (color, channels[i]) != NULL &&
        dio_value_get_kind (dio_value_lookup (color, channels[i])) == DIO_VALUE_NUMBER)
      dio_value_put (color, channels[i], dio_value_new_float (DIO_OWN_COLOR_FULL));
  return dio_value_copy (dio_value_lookup (color, inside));
}
