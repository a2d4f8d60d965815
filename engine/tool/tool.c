#include "tool/tool.h"
#include "render/passes-internal.h"
#include "scene/demand-internal.h"

const char *dio_tool_summary;
static char *scene_id;

gboolean dio_tool_find_scene (DioDocument *document, DioObject **scene) {
  g_autoptr (GError) error = NULL;
  *scene = scene_id != NULL ? dio_document_find_scene (document, scene_id, &error) : NULL;
  return error == NULL || dio_tool_print_error (error->message);
}

gboolean dio_tool_print_error (const char *line) {
  fprintf (stderr, "%s\n", line);
  return FALSE;
}

gboolean dio_tool_report (const DioDocument *document, const DioObject *at, const char *property,
                          const char *cause) {
  g_autofree char *report = dio_document_format_error (document, at, property, cause);
  return dio_tool_print_error (report);
}

void dio_tool_print_json (DioValue *value) {
  g_autofree char *json = dio_value_to_json (value);
  puts (json);
  dio_value_free (value);
}

DioExit dio_tool_fail (const char *path, const char *cause) {
  g_autofree char *shown = g_filename_display_name (path);
  fprintf (stderr, "%s:1:1: error: %s\n", shown, cause);
  return DIO_EXIT_BAD_INPUT;
}

void dio_tool_refuse_call (const char *format, ...) {
  va_list arguments;
  va_start (arguments, format);
  fprintf (stderr, "%s: ", g_get_prgname ());
  vfprintf (stderr, format, arguments);
  va_end (arguments);
  fputc ('\n', stderr);
  fprintf (stderr, _ ("Run “%s --help” for its usage."), g_get_prgname ());
  fputc ('\n', stderr);
  exit (DIO_EXIT_BAD_CALL);
}

/* GOption would read the JSON value -1.5 as options, so it sees such arguments with a mark. */
#define MARK '\001'

static gboolean parse_options (GOptionContext *context, int *argc, char ***argv, GError **error) {
  for (int i = 1; i < *argc; i++)
    if ((*argv)[i][0] == '-' && g_ascii_isdigit ((*argv)[i][1]) &&
        !g_strv_contains (DIO_NAMES ("--frames", "--dt", "--size"), (*argv)[i - 1]))
      (*argv)[i][0] = MARK;
  const gboolean parsed = g_option_context_parse (context, argc, argv, error);
  int kept = 1;
  gboolean past_options = FALSE;
  for (int i = 1; i < *argc; i++) {
    if ((*argv)[i][0] == MARK)
      (*argv)[i][0] = '-';
    if (!past_options && g_str_equal ((*argv)[i], "--"))
      past_options = TRUE;
    else
      (*argv)[kept++] = (*argv)[i];
  }
  *argc = kept;
  return parsed;
}

void dio_tool_parse (const DioCommand *command, int *argc, char ***argv) {
  g_autofree char *name = g_strconcat ("diorama-tool ", (*argv)[0], NULL);
  g_set_prgname (name);
  g_auto (GStrv) modules = NULL;
  /* As file names, so that GOption passes the bytes on unconverted in any locale. */
  const GOptionEntry shared[] = {
    { "module", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &modules, N_ ("Load types from a module"),
      N_ ("FILE") },
    { "scene", 0, 0, G_OPTION_ARG_FILENAME, &scene_id, N_ ("Use this scene instead of the first"),
      N_ ("ID") },
    { 0 },
  };
  g_autoptr (GOptionContext) context = g_option_context_new (command->parameters);
  g_option_context_set_summary (context, _ (dio_tool_summary));
  g_option_context_set_description (context, command->description);
  if (command->options != NULL)
    g_option_context_add_main_entries (context, command->options, GETTEXT_PACKAGE);
  g_option_context_add_main_entries (context, shared, GETTEXT_PACKAGE);
  g_autoptr (GError) error = NULL;
  if (!parse_options (context, argc, argv, &error))
    dio_tool_refuse_call ("%s", error->message);
  if ((guint) *argc - 1 < command->least)
    dio_tool_refuse_call (_ ("a file is needed"));
  if ((guint) *argc - 1 > command->most)
    dio_tool_refuse_call (_ ("unexpected argument “%s”"), (*argv)[command->most + 1]);
  for (guint i = 0; modules != NULL && modules[i] != NULL; i++)
    if (!dio_module_load (modules[i], &error))
      exit (dio_tool_fail (modules[i], error != NULL ? error->message : ""));
}

void dio_tool_print_problems (const GPtrArray *problems, const DioDocument *document) {
  for (guint i = 0; i < problems->len; i++) {
    g_autofree char *report = dio_problem_format (problems->pdata[i], document);
    dio_tool_print_error (report);
  }
}

DioDocument *dio_tool_open (const char *path) {
  g_autoptr (GError) error = NULL;
  DioDocument *document = dio_document_open (path, &error);
  if (document == NULL)
    dio_tool_print_error (error->message);
  return document;
}

DioScene *dio_tool_load (const char *path) {
  g_autoptr (DioDocument) document = dio_tool_open_or_read (path);
  if (document == NULL)
    return NULL;
  g_autoptr (GPtrArray) problems = NULL;
  g_autoptr (GError) error = NULL;
  DioScene *scene = dio_scene_load (document, scene_id, &problems, &error);
  dio_tool_print_problems (problems, document);
  if (scene == NULL && problems->len == 0)
    dio_tool_print_error (error->message);
  return scene;
}

GPtrArray *dio_tool_list_all_problems (DioDocument *document, gboolean others_warn,
                                       gboolean reads_unused) {
  GPtrArray *problems = g_ptr_array_new_with_free_func ((GDestroyNotify) dio_problem_free);
  g_autoptr (GHashTable) reports = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GPtrArray) scenes = dio_document_list_scenes (document);
  for (guint i = 0; i < MAX (scenes->len, 1); i++) {
    /* Not the runtime's load, which would stop at the first failed init. */
    g_autoptr (DioScene) scene =
        dio_scene_new (document, i < scenes->len ? scenes->pdata[i] : NULL);
    if (reads_unused)
      dio_scene_demand_all (scene);
    dio_scene_check_passes (scene);
    g_autoptr (GPtrArray) found = dio_scene_list_problems (scene);
    g_ptr_array_set_free_func (found, NULL);
    DIO_POINTER_FOREACH (DioProblem, problem, found) {
      if (!g_hash_table_add (reports, dio_problem_format (problem, document))) {
        dio_problem_free (problem);
        continue;
      }
      if (i > 0) {
        g_autofree char *message = problem->message;
        problem->message = g_strdup_printf (_ ("in the scene “%s”: %s"),
                                            dio_object_get_id (scenes->pdata[i]), message);
        problem->severity = others_warn ? DIO_SEVERITY_WARNING : problem->severity;
      }
      g_ptr_array_add (problems, problem);
    }
  }
  return problems;
}
