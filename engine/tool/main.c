/* diorama-tool: checks, shows and edits scenes without a display. */
#include "process/process-internal.h"
#include "tool/tool.h"

static const struct {
  const char *name, *summary;
  int (*run) (int argc, char **argv);
} commands[] = {
  { "check", N_ ("Report the errors and warnings in files"), dio_command_check },
  { "dump", N_ ("Print a scene’s instances as JSON"), dio_command_dump },
  { "render", N_ ("Draw a scene into a PNG file"), dio_command_render },
  { "edit", N_ ("Change a file as the editor would"), dio_command_edit },
  { "export", N_ ("Copy a scene and its assets into a folder"), dio_command_export },
  { "new-module", N_ ("Start a module with a component of your own"), dio_command_new_module },
  { "build-module", N_ ("Build modules from their source"), dio_command_build_module },
  { "diff", N_ ("Say how two files differ, in objects and properties"), dio_command_diff },
  { "merge", N_ ("Merge two sets of changes to a file"), dio_command_merge },
  { "project", N_ ("Show or change a NAP project"), dio_command_project },
  { "types", N_ ("List the types and their properties"), dio_command_types },
};

static void print_usage (FILE *stream) {
  fprintf (stream, "%s\n\n", _ ("Usage: diorama-tool COMMAND [ARGUMENT…]"));
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    fprintf (stream, "  %-13s %s\n", commands[i].name, _ (commands[i].summary));
  fprintf (stream, "\n%s\n", _ ("Run “diorama-tool COMMAND --help” for a command’s options."));
}

/* --module and --scene may stand before the command too. Returns where the command is. */
static int find_command (int argc, char **argv) {
  int at = 1;
  while (at < argc &&
         (g_str_has_prefix (argv[at], "--module") || g_str_has_prefix (argv[at], "--scene")))
    at += strchr (argv[at], '=') != NULL ? 1 : 2;
  return at;
}

static int run (int argc, char **argv) {
  const int at = find_command (argc, argv);
  if (at >= argc) {
    print_usage (stderr);
    return DIO_EXIT_BAD_CALL;
  }
  char *name = argv[at];
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++) {
    if (g_str_equal (name, commands[i].name)) {
      memmove (argv + 2, argv + 1, (at - 1) * sizeof *argv);
      argv[1] = name;
      dio_tool_summary = commands[i].summary;
      return commands[i].run (argc - 1, argv + 1);
    }
  }
  if (g_str_equal (name, "--version")) {
    puts ("diorama-tool " DIO_VERSION);
  } else if (g_strv_contains (DIO_NAMES ("--help", "-h", "help"), name)) {
    print_usage (stdout);
  } else {
    g_set_prgname ("diorama-tool");
    dio_tool_refuse_call (_ ("unknown command “%s”"), name);
  }
  return DIO_EXIT_SUCCESS;
}

int main (int argc, char **argv) {
  dio_process_set_up ();
  const int status = run (argc, argv);
  if (fflush (stdout) == 0 && !ferror (stdout))
    return status;
  dio_tool_print_error (_ ("diorama-tool: cannot write the output"));
  return DIO_EXIT_BAD_INPUT;
}
