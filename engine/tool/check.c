#include "render/passes-internal.h"
#include "scene/demand-internal.h"
#include "structure/audience-internal.h"
#include "structure/nap-check-internal.h"
#include "tool/tool.h"

static gboolean check_file (const char *path, gboolean strict, gboolean for_nap) {
  g_autoptr (DioDocument) document = dio_tool_open_or_read (path);
  DioObject *object;
  if (document == NULL || !dio_tool_find_scene (document, &object))
    return FALSE;
  g_autoptr (DioScene) scene = object != NULL ? dio_scene_new (document, object) : NULL;
  if (scene != NULL) {
    dio_scene_demand_all (scene);
    dio_scene_check_passes (scene);
  }
  g_autoptr (GPtrArray) problems = scene != NULL
                                       ? dio_scene_list_problems (scene)
                                       : dio_tool_list_all_problems (document, !for_nap, TRUE);
  if (for_nap || dio_document_get_audience (document) == DIO_AUDIENCE_NAP)
    dio_problems_add_nap (problems, document, !for_nap);
  for (guint i = 0; strict && i < problems->len; i++)
    ((DioProblem *) problems->pdata[i])->severity = DIO_SEVERITY_ERROR;
  dio_tool_print_problems (problems, document);
  return dio_problems_count (problems, DIO_SEVERITY_ERROR) == 0;
}

int dio_command_check (int argc, char **argv) {
  gboolean strict = FALSE, for_nap = FALSE;
  const GOptionEntry options[] = {
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict, N_ ("Count warnings as errors") },
    { "nap", 0, 0, G_OPTION_ARG_NONE, &for_nap,
      N_ ("Also report what NAP would refuse or ignore") },
    { 0 },
  };
  dio_tool_parse (&(DioCommand){ _ ("FILE…"), options, 1, G_MAXUINT }, &argc, &argv);
  DioExit status = DIO_EXIT_SUCCESS;
  for (int i = 1; i < argc; i++)
    if (!check_file (argv[i], strict, for_nap))
      status = DIO_EXIT_BAD_INPUT;
  return status;
}
