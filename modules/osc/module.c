#include "osc.h"

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean osc_check_port (DioScene *scene, DioInstance self, gint32 port) {
  const gboolean valid = port >= 1 && port <= G_MAXUINT16;
  if (!valid)
    dio_instance_warn (scene, self, "Port", _ ("a port lies between 1 and 65535"));
  return valid;
}

gboolean dio_module_register (GError **error) {
  return dio_type_register (&osc_receiver_type, error) != NULL &&
         dio_type_register (&osc_input_type, error) != NULL &&
         dio_type_register (&osc_sender_type, error) != NULL &&
         dio_type_register (&osc_output_type, error) != NULL;
}
