/* A light, a sound or a trigger may be of any application's type, which has no hooks here. So its
 * kind and its members are told by their names. */
#include "render/guide-internal.h"

#include "scene/runtime.h"
#include "types/idioms-internal.h"

gsize dio_object_get_marker (const DioObject *component, const char **icon) {
  const char *name = dio_object_get_type_name (component);
  const DioType *type = dio_object_get_type (component);
  *icon = type != NULL ? type->icon : NULL;
  if (type != NULL && type->marker > 0)
    return type->marker;
  if (type != NULL && g_str_has_suffix (name, "CameraComponent")) {
    *icon = "dio-camera-symbolic";
    return DIO_MARKER_CAMERA;
  }
  if (g_str_has_suffix (name, "LightComponent")) {
    *icon = "dio-light-point-symbolic";
    return DIO_MARKER_LIGHT;
  }
  if (strstr (name, "Sound") != NULL || strstr (name, "audio::") != NULL) {
    *icon = "dio-sound-symbolic";
    return DIO_MARKER_SOUND;
  }
  *icon = "dio-trigger-symbolic";
  return strstr (name, "Trigger") != NULL ? DIO_MARKER_TRIGGER : 0;
}

void dio_guide_guess (DioScene *scene, DioInstance instance, DioGuide *guide) {
  const DioObject *object = dio_instance_get_object (scene, instance);
  const char *icon;
  const gsize marker =
      object != NULL && guide->is_selected ? dio_object_get_marker (object, &icon) : 0;
  if (marker != DIO_MARKER_SOUND && marker != DIO_MARKER_TRIGGER)
    return;
  g_autoptr (DioValue) value = dio_instance_read (scene, instance);
  const char *shape = dio_value_find_text (value, "Shape");
  if (dio_value_lookup (value, "Size/x") != NULL && g_strcmp0 (shape, "Sphere") != 0) {
    const float size[3] = { (float) dio_value_get_number (dio_value_lookup (value, "Size/x")),
                            (float) dio_value_get_number (dio_value_lookup (value, "Size/y")),
                            (float) dio_value_get_number (dio_value_lookup (value, "Size/z")) };
    if (g_strcmp0 (shape, "Ellipsoid") == 0)
      dio_guide_add_ellipsoid (guide, NULL, size);
    else
      dio_guide_add_box (guide, NULL, size);
    return;
  }
  dio_guide_drop_scale (guide);
  for (const char *const *name = DIO_NAMES ("Range", "Radius", "MaxDistance"); *name != NULL;
       name++) {
    const double radius = dio_value_get_number (dio_value_get_member (value, *name));
    if (radius > 0)
      dio_guide_add_sphere (guide, NULL, (float) radius);
  }
}
