/* The diff and merge commands. Their files may be git's temporary ones, or pipes. */
#include "tool/tool.h"

#include <glib/gi18n.h>
#include <stdio.h>

static DioExit parse (const DioCommand *command, guint n_files, int *argc, char ***argv) {
  const DioExit status = dio_tool_parse (command, argc, argv);
  if (status == DIO_EXIT_SUCCESS && (guint) *argc - 1 < n_files)
    return dio_tool_refuse_call (_ ("these files are needed: %s"), command->parameters);
  return status;
}

#define NAME_OPTION(variable)                                                                      \
  {                                                                                                \
    "name", 0, 0, G_OPTION_ARG_FILENAME, variable,                                                 \
        N_ ("The scene’s own path, where the files are copies of it"), N_ ("PATH")                 \
  }

int dio_command_diff (int argc, char **argv) {
  g_autofree char *name = NULL;
  const GOptionEntry options[] = { NAME_OPTION (&name), { 0 } };
  const DioCommand command = {
    _ ("OLD NEW"), _ ("Say how two files differ, in objects and properties"), NULL, options, 0, 2
  };
  const DioExit status = parse (&command, 2, &argc, &argv);
  if (status != DIO_EXIT_SUCCESS)
    return status;
  g_autoptr (DioDocument) before =
      dio_tool_read (argv[1], name, g_str_equal (argv[1], "/dev/null"));
  g_autoptr (DioDocument) after = dio_tool_read (argv[2], name, g_str_equal (argv[2], "/dev/null"));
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
  for (guint i = 0; i < problems->len; i++) {
    DioProblem *problem = problems->pdata[i];
    problem->severity = DIO_SEVERITY_ERROR;
    g_autofree char *report =
        problem->kind == DIO_PROBLEM_CONFLICT ? dio_problem_format (problem, merged) : NULL;
    if (report != NULL)
      dio_tool_print_error (report);
  }
  g_autoptr (GPtrArray) notes = dio_document_take_notes (merged);
  dio_tool_print_problems (notes, merged);
}

int dio_command_merge (int argc, char **argv) {
  g_autofree char *output = NULL, *name = NULL;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("Write here; it may be OURS"),
      N_ ("OUT") },
    NAME_OPTION (&name),
    { 0 },
  };
  const DioCommand command = {
    _ ("BASE OURS THEIRS -o OUT"), _ ("Merge two sets of changes to a file"), NULL, options, 0, 3
  };
  const DioExit status = parse (&command, 3, &argc, &argv);
  if (status != DIO_EXIT_SUCCESS)
    return status;
  if (output == NULL)
    return dio_tool_refuse_call (_ ("-o OUT is needed"));
  const char *path = name != NULL ? name : output;
  g_autoptr (DioDocument) base = dio_tool_read (argv[1], path, TRUE);
  g_autoptr (DioDocument) ours = dio_tool_read (argv[2], path, FALSE);
  g_autoptr (DioDocument) theirs = dio_tool_read (argv[3], path, FALSE);
  if (base == NULL || ours == NULL || theirs == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GError) error = NULL;
  guint n_conflicts = 0;
  g_autoptr (DioDocument) merged = dio_document_merge (base, ours, theirs, &n_conflicts, &error);
  if (merged == NULL) {
    dio_tool_print_error (error->message);
    return DIO_EXIT_BAD_INPUT;
  }
  if (n_conflicts > 0)
    print_conflicts (merged);
  if (dio_document_save (merged, output, &error))
    return n_conflicts > 0 ? DIO_EXIT_BAD_INPUT : DIO_EXIT_SUCCESS;
  g_autofree char *report = dio_document_format_error (merged, NULL, NULL, error->message);
  dio_tool_print_error (report);
  return DIO_EXIT_BAD_INPUT;
}
