/* A component that prints each update and each input event, for the tests of play. */
#include <diorama.h>

static void update (DioScene *scene, const DioSpan *span, double seconds) {
  static const char *const kinds[] = { "key-down", "key-up", "down",  "up",
                                       "move",     "scroll", "resize" };
  guint length;
  const DioInputEvent *events = dio_scene_get_input (scene, &length);
  for (guint i = 0; i < length; i++)
    g_print ("%s %u %.0f %.0f\n", kinds[events[i].kind], events[i].code, events[i].x, events[i].y);
  g_print ("update %.4f\n", seconds);
}

const guint dio_module_abi = DIO_MODULE_ABI;

gboolean dio_module_register (GError **error) {
  const DioType type = { .name = "test::Probe", .role = DIO_ROLE_COMPONENT, .update = update };
  return dio_type_register (&type, error) != NULL;
}
