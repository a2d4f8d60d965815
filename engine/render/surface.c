#include "render/surface.h"

#include "scene/demand-internal.h"

const DioSurface *dio_instance_get_surface (const DioScene *scene, DioInstance instance) {
  if (!dio_type_is_a (dio_instance_get_type (scene, instance), DIO_MATERIAL_TYPE_NAME))
    return NULL;
  dio_instance_demand (scene, instance);
  return dio_instance_get_state (scene, instance);
}
