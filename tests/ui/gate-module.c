/* test::Gate, whose `init` waits for as long as there is a file "gate" in the current folder. */
#include <diorama.h>

static gboolean wait_for_gate (DioScene *scene, DioInstance self, const void *properties,
                               void *state, GError **error) {
  while (g_file_test ("gate", G_FILE_TEST_EXISTS))
    g_usleep (20000);
  return TRUE;
}

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  return dio_type_register (&(DioType){ .name = "test::Gate", .init = wait_for_gate }, error) !=
         NULL;
}
