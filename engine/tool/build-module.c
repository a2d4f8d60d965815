/* diorama-tool build-module: builds modules as the editor does. It loads none of them. */
#include "building/building-internal.h"
#include "tool/tool.h"

static gboolean build (const char *path) {
  g_autofree char *library = dio_module_locate (path);
  g_autoptr (GPtrArray) problems =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
  const gboolean built = dio_module_build (library != NULL ? library : path, problems, NULL);
  DIO_POINTER_FOREACH (const DioProblem, problem, problems) {
    g_autofree char *report = dio_problem_format_in_file (problem);
    dio_tool_print_error (report);
  }
  return built;
}

int dio_command_build_module (int argc, char **argv) {
  const char *description = _ ("FILE is the library to make, such as modules/build/spin.so.");
  dio_tool_parse (&(DioCommand){ _ ("FILE…"), NULL, 1, G_MAXUINT, description }, &argc, &argv);
  gboolean built = TRUE;
  for (int i = 1; i < argc; i++)
    built &= build (argv[i]);
  return built ? DIO_EXIT_SUCCESS : DIO_EXIT_BAD_INPUT;
}
