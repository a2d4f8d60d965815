/* Shows and changes a NAP project. */
#include "edits/project-edits-internal.h"
#include "tool/tool.h"

static const struct {
  const char *name, *argument, *summary;
  DioProjectEdit edit;
} operations[] = {
  { "title", "TEXT", N_ ("Set its title"), DIO_PROJECT_SET_TITLE },
  { "version", "TEXT", N_ ("Set its version"), DIO_PROJECT_SET_VERSION },
  { "default", "FILE", N_ ("Make it load this data file"), DIO_PROJECT_MAKE_DEFAULT },
  { "service-config", "FILE", N_ ("Make it use this service configuration, created if need be"),
    DIO_PROJECT_SET_SERVICE_CONFIG },
  { "add-module", "NAME", N_ ("Require a module"), DIO_PROJECT_ADD_MODULE },
  { "remove-module", "NAME", N_ ("Stop requiring a module"), DIO_PROJECT_REMOVE_MODULE },
  { "add-source", "FOLDER", N_ ("Look for add-on modules in a folder"),
    DIO_PROJECT_ADD_SOURCE_FOLDER },
  { "remove-source", "FOLDER", N_ ("Stop looking there"), DIO_PROJECT_REMOVE_SOURCE_FOLDER },
};

static char *describe_operations (void) {
  GString *text = g_string_new (_ ("Operations:"));
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++) {
    g_autofree char *call = g_strconcat (operations[i].name, " ", operations[i].argument, NULL);
    g_string_append_printf (text, "\n  %-22s  %s", call, _ (operations[i].summary));
  }
  return g_string_free (text, FALSE);
}

static gboolean find_edit (const char *name, DioProjectEdit *edit) {
  for (gsize i = 0; i < G_N_ELEMENTS (operations); i++) {
    *edit = operations[i].edit;
    if (g_str_equal (operations[i].name, name))
      return TRUE;
  }
  return FALSE;
}

static DioValue *new_list (const char *const *texts) {
  DioValue *list = dio_value_new_array ();
  for (; *texts != NULL; texts++)
    dio_value_append (list, dio_value_new_string (*texts));
  return list;
}

static void print_project (const DioProject *project) {
  g_auto (GStrv) data_files = dio_project_list_data_files (project);
  DioValue *value = dio_value_new_struct ();
  dio_value_set_text (value, "file", dio_project_get_path (project));
  dio_value_set_text (value, "title", dio_project_get_title (project));
  dio_value_set_text (value, "version", dio_project_get_version (project));
  dio_value_set_text (value, "default", dio_project_get_data_file (project));
  dio_value_set_member (value, "dataFiles", new_list ((const char *const *) data_files));
  dio_value_set_text (value, "serviceConfig", dio_project_get_service_config (project));
  dio_value_set_member (value, "modules", new_list (dio_project_get_modules (project)));
  dio_value_set_member (value, "missingModules",
                        new_list (dio_project_get_missing_modules (project)));
  dio_value_set_member (value, "sourceFolders",
                        new_list (dio_project_get_source_folders (project)));
  dio_tool_print_json (value);
}

/* `words` are pairs of an operation and its argument. If one fails, all are taken back. */
static DioExit edit_project (const DioProject *project, char **words, int n_words) {
  g_autoptr (GPtrArray) steps =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_project_step_free);
  g_autoptr (GError) error = NULL;
  for (int i = 0; error == NULL && i < n_words; i += 2) {
    DioProjectEdit edit;
    find_edit (words[i], &edit);
    DioProjectStep *step = dio_project_edit (project, edit, words[i + 1], &error);
    if (step != NULL)
      g_ptr_array_add (steps, step);
  }
  for (guint i = error != NULL ? steps->len : 0; i-- > 0;)
    dio_project_step_undo (steps->pdata[i], NULL);
  return error != NULL ? dio_tool_fail (dio_project_get_path (project), error->message)
                       : DIO_EXIT_SUCCESS;
}

int dio_command_project (int argc, char **argv) {
  g_autofree char *description = describe_operations ();
  dio_tool_parse (&(DioCommand){ N_ ("FILE [OPERATION]…"), NULL, 1, G_MAXUINT, description }, &argc,
                  &argv);
  for (int i = 2; i < argc; i += 2) {
    if (!find_edit (argv[i], &(DioProjectEdit){ 0 }))
      dio_tool_refuse_call (_ ("unknown operation “%s”"), argv[i]);
    if (i + 1 == argc)
      dio_tool_refuse_call (_ ("“%s” needs an argument"), argv[i]);
  }
  g_autoptr (DioTypeSources) sources = dio_type_sources_read (argv[1]);
  const DioProject *project = dio_type_sources_get_project (sources);
  if (project == NULL) {
    /* It says why, if the file cannot be read at all. */
    g_autoptr (DioDocument) document = dio_tool_open (argv[1]);
    return document != NULL ? dio_tool_fail (argv[1], _ ("this file belongs to no NAP project"))
                            : DIO_EXIT_BAD_INPUT;
  }
  if (argc > 2)
    return edit_project (project, argv + 2, argc - 2);
  print_project (project);
  return DIO_EXIT_SUCCESS;
}
