/* diorama-tool dump: a scene's instances as JSON. */
#include "tool/run.h"

int dio_command_dump (int argc, char **argv) {
  g_auto (DioPlayOptions) run = { 0 };
  const GOptionEntry options[] = { DIO_RUN_OPTIONS (run), { 0 } };
  dio_tool_parse (&(DioCommand){ _ ("FILE"), options, 1, 1 }, &argc, &argv);
  dio_play_options_parse (&run);
  g_autoptr (DioScene) scene = dio_tool_load (argv[1]);
  if (scene == NULL)
    return DIO_EXIT_BAD_INPUT;
  dio_play_options_play (&run, &scene);
  return dio_scene_dump (scene, stdout) ? DIO_EXIT_SUCCESS : DIO_EXIT_BAD_INPUT;
}
