#include "midi.h"

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  return dio_type_register (&midi_input_port_type, error) != NULL &&
         dio_type_register (&midi_output_port_type, error) != NULL &&
         dio_type_register (&midi_input_type, error) != NULL;
}
