#include "session/purposes.h"

#include "components/animation/animation-internal.h"
#include "import/recipes-internal.h"

DioPurpose dio_object_get_purpose (const DioObject *object) {
  static const char *const names[] = {
    [DIO_PURPOSE_MESH] = DIO_MESH_TYPE_NAME,
    [DIO_PURPOSE_IMAGE] = DIO_IMAGE_TYPE_NAME,
    [DIO_PURPOSE_MATERIAL] = DIO_MATERIAL_TYPE_NAME,
    [DIO_PURPOSE_MESH_RENDERER] = DIO_MESH_RENDERER_TYPE_NAME,
    [DIO_PURPOSE_CROWD] = DIO_AGENT_GROUP_TYPE_NAME,
  };
  if (object == NULL)
    return DIO_PURPOSE_OTHER;
  for (guint purpose = DIO_PURPOSE_MESH; purpose < G_N_ELEMENTS (names); purpose++)
    if (dio_object_is_a (object, names[purpose]))
      return purpose;
  return dio_object_get_role (object) == DIO_ROLE_ENTITY ? DIO_PURPOSE_TEMPLATE : DIO_PURPOSE_OTHER;
}

gboolean dio_entity_is_model_node (const DioScene *scene, DioEntity entity) {
  return DIO_HANDLE_IS_SET (dio_entity_find_component (scene, entity, DIO_MODEL_NODE_TYPE_NAME));
}

static gboolean holds (const DioScene *scene, DioEntity entity, const char *type_name) {
  return DIO_HANDLE_IS_SET (dio_entity_find_component_below (scene, entity, type_name));
}

gboolean dio_entity_holds_scenery (const DioScene *scene, DioEntity entity) {
  return holds (scene, entity, DIO_AGENT_GROUP_TYPE_NAME) ||
         holds (scene, entity, "nap::DirectionalLightComponent");
}

gboolean dio_entity_holds_camera (const DioScene *scene, DioEntity entity) {
  return holds (scene, entity, DIO_CAMERA_TYPE_NAME);
}
