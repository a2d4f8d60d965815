#include "physics.h"

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  const DioType *const types[] = { &settings_type,  &collider_type, &body_type,
                                   &character_type, &joint_type,    &hinge_type,
                                   &slider_type,    &spring_type,   &push_action_type };
  for (guint i = 0; i < G_N_ELEMENTS (types); i++)
    if (dio_type_register (types[i], error) == NULL)
      return FALSE;
  dio_set_settle_func (settle);
  return TRUE;
}
