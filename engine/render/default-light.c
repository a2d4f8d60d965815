/* Whether a scene's own lights have put out the default one, which people who add a lamp are told.
 */
#include "render/effects-internal.h"

#include "scene/stock-internal.h"

static gboolean keeps_sun (const DioSpan *lights) {
  guint length;
  const DioProperty *const *properties = dio_type_get_properties (lights->type, &length);
  for (guint i = 0; i < length; i++)
    if (g_str_equal (properties[i]->name, DIO_KEEP_DEFAULT_LIGHT) &&
        !(properties[i]->flags & DIO_PROPERTY_DESCRIBED))
      for (guint row = 0; row < lights->length; row++)
        if (G_STRUCT_MEMBER (const gboolean, lights->properties[row], properties[i]->offset))
          return TRUE;
  return FALSE;
}

DioSunlight dio_scene_get_sunlight (const DioScene *scene, DioInstance *lamp) {
  guint n_types;
  const DioType *const *types = dio_scene_list_types (scene, &n_types);
  *lamp = (DioInstance){ 0 };
  for (guint i = 0; i < n_types; i++) {
    const DioSpan span = dio_scene_get_span (scene, types[i]);
    if (span.length == 0 || !dio_type_is_a (types[i], DIO_LIGHT_TYPE_NAME))
      continue;
    if (dio_type_is_a (types[i], "nap::DirectionalLightComponent") || keeps_sun (&span))
      return DIO_SUNLIGHT_OWN;
    *lamp = span.instances[0];
  }
  return DIO_HANDLE_IS_SET (*lamp) ? DIO_SUNLIGHT_PUT_OUT : DIO_SUNLIGHT_DEFAULT;
}
