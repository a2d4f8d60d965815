/* Reads the types that only a definition describes, from the values of their instances. */
#include "shaders/shading-internal.h"

#include "shaders/shaders-private.h"

static void get_axes (const DioValue *vector, double numbers[4]) {
  for (guint i = 0; i < 4; i++) {
    const DioValue *axis = dio_value_get_member (vector, (const char[]){ "xyzw"[i], '\0' });
    numbers[i] = axis != NULL ? dio_value_get_number (axis) : numbers[i];
  }
}

void dio_value_get_numbers (const DioValue *value, double numbers[16]) {
  static const char *const columns[] = { "Column0", "Column1", "Column2", "Column3" };
  const DioValueKind kind = dio_value_get_kind (value);
  guint length = 0;
  if (kind == DIO_VALUE_NUMBER)
    numbers[0] = dio_value_get_number (value);
  DIO_VALUE_FOREACH (item, kind == DIO_VALUE_ARRAY ? value : dio_value_get_member (value, "Values"))
    if (length < 16)
      numbers[length++] = dio_value_get_number (item);
  get_axes (value, numbers);
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    get_axes (dio_value_get_member (value, columns[i]), numbers + 4 * i);
}

guint dio_value_find_choice (const DioValue *value, const char *key, const char *const *names,
                             guint usual) {
  const char *text = dio_value_find_text (value, key);
  for (guint i = 0; text != NULL && names[i] != NULL; i++)
    if (g_str_equal (text, names[i]))
      return i;
  return usual;
}

DioInstance dio_scene_find_resource_by_id (const DioScene *scene, const char *id) {
  const DioObject *object =
      id != NULL && *id != '\0' ? dio_document_find (dio_scene_get_document (scene), id) : NULL;
  return object != NULL ? dio_scene_find_resource (scene, object) : (DioInstance){ 0 };
}

GArray *dio_scene_list_kind (const DioScene *scene, const char *type_name) {
  GArray *instances = g_array_new (FALSE, FALSE, sizeof (DioInstance));
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  for (guint i = 0; i < n_types; i++) {
    if (!dio_type_is_a (types[i], type_name))
      continue;
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    g_array_append_vals (instances, span.instances, span.length);
  }
  return instances;
}

const DioImageState *dio_instance_get_texture (const DioScene *scene, DioInstance instance) {
  dio_instance_demand (scene, instance);
  return dio_instance_get_state_as (scene, instance, "nap::Texture");
}
