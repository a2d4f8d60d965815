/* The diff and merge commands. Their files may be git's temporary ones, or pipes. */
#include "tool/tool.h"

#include "merge/merge-internal.h"

static void parse (const char *parameters, const GOptionEntry *options, guint n_files, int *argc,
                   char ***argv) {
  dio_tool_parse (&(DioCommand){ parameters, options, 0, n_files }, argc, argv);
  if ((guint) *argc - 1 < n_files)
    dio_tool_refuse_call (_ ("these files are needed: %s"), parameters);
}

#define NAME_OPTION(variable)                                                                      \
  {                                                                                                \
    "name", 0, 0, G_OPTION_ARG_FILENAME, variable,                                                 \
        N_ ("The scene’s own path, where the files are copies of it"), N_ ("PATH")                 \
  }

/* Where a scene is decides which types it has. Without --name, all count as the first of these that
 * is a file of its own. */
static const char *choose_name (const char *name, const char *first, const char *second) {
  if (name != NULL)
    return name;
  return g_file_test (first, G_FILE_TEST_IS_REGULAR) && !g_str_has_prefix (first, "/dev/") ? first
                                                                                           : second;
}

int dio_command_diff (int argc, char **argv) {
  g_autofree char *name = NULL;
  const GOptionEntry options[] = { NAME_OPTION (&name), { 0 } };
  parse (_ ("OLD NEW"), options, 2, &argc, &argv);
  const char *path = choose_name (name, argv[2], argv[1]);
  g_autoptr (DioDocument) before =
      dio_tool_read (argv[1], path, g_str_equal (argv[1], "/dev/null"));
  g_autoptr (DioDocument) after = dio_tool_read (argv[2], path, g_str_equal (argv[2], "/dev/null"));
  if (before == NULL || after == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GPtrArray) differences = dio_document_diff (before, after);
  for (guint i = 0; i < differences->len; i++) {
    g_autofree char *line = dio_difference_format (differences->pdata[i]);
    puts (line);
  }
  return differences->len > 0 ? DIO_EXIT_BAD_INPUT : DIO_EXIT_SUCCESS;
}

static void print_conflicts (DioDocument *merged) {
  g_autoptr (GPtrArray) problems = dio_document_list_problems (merged);
  DIO_POINTER_FOREACH (DioProblem, problem, problems) {
    problem->severity = DIO_SEVERITY_ERROR;
    g_autofree char *report =
        problem->kind == DIO_PROBLEM_CONFLICT ? dio_problem_format (problem, merged) : NULL;
    if (report != NULL)
      dio_tool_print_error (report);
  }
  g_autoptr (GPtrArray) notes = dio_document_take_notes (merged);
  dio_tool_print_problems (notes, merged);
}

static DioExit merge_scenes (DioDocument *base, DioDocument *ours, DioDocument *theirs,
                             gboolean is_named, const char *output) {
  g_autoptr (GError) error = NULL;
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged =
      dio_document_merge_alone (base, ours, theirs, &n_conflicts, &error);
  if (merged == NULL) {
    dio_tool_print_error (error->message);
    return DIO_EXIT_BAD_INPUT;
  }
  /* Saving gives it the output's name. */
  if (n_conflicts > 0 && is_named)
    print_conflicts (merged);
  const gboolean is_saved = dio_document_save (merged, output, &error);
  if (n_conflicts > 0 && !is_named)
    print_conflicts (merged);
  if (is_saved)
    return n_conflicts > 0 ? DIO_EXIT_BAD_INPUT : DIO_EXIT_SUCCESS;
  dio_tool_report (merged, NULL, NULL, error->message);
  return DIO_EXIT_BAD_INPUT;
}

/* The base, ours and theirs. If none of them is a scene, they are some other file that git's
 * pattern has caught. */
static DioExit merge_files (GBytes *const *texts, char *const *paths, const char *name,
                            const char *output) {
  g_autoptr (GPtrArray) scenes =
      g_ptr_array_new_with_free_func ((GDestroyNotify) dio_document_unref);
  g_autoptr (GPtrArray) errors = g_ptr_array_new_with_free_func ((GDestroyNotify) g_error_free);
  gboolean has_scene = FALSE;
  for (guint i = 0; i < 3; i++) {
    GError *error = NULL;
    DioDocument *scene = dio_tool_parse_bytes (
        texts[i], paths[i], choose_name (name, paths[1], output), i == 0, &error);
    g_ptr_array_add (scene != NULL ? scenes : errors, scene != NULL ? (gpointer) scene : error);
    has_scene |= scene != NULL && g_bytes_get_size (texts[i]) > 0;
  }
  if (!has_scene)
    return dio_tool_merge_text (texts, name != NULL ? name : output, output);
  for (guint i = 0; i < errors->len; i++)
    dio_tool_print_error (((const GError *) errors->pdata[i])->message);
  return errors->len == 0 ? merge_scenes (scenes->pdata[0], scenes->pdata[1], scenes->pdata[2],
                                          name != NULL, output)
                          : DIO_EXIT_BAD_INPUT;
}

int dio_command_merge (int argc, char **argv) {
  g_autofree char *output = NULL, *name = NULL;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write here; it may be OURS"),
      N_ ("OUT") },
    NAME_OPTION (&name),
    { 0 },
  };
  parse (_ ("BASE OURS THEIRS -o OUT"), options, 3, &argc, &argv);
  if (output == NULL)
    dio_tool_refuse_call (_ ("-o OUT is needed"));
  g_autoptr (GBytes) base = dio_tool_read_bytes (argv[1]);
  g_autoptr (GBytes) ours = dio_tool_read_bytes (argv[2]);
  g_autoptr (GBytes) theirs = dio_tool_read_bytes (argv[3]);
  if (base == NULL || ours == NULL || theirs == NULL)
    return DIO_EXIT_BAD_INPUT;
  return merge_files ((GBytes *const[]){ base, ours, theirs }, argv + 1, name, output);
}
