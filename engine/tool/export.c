/* diorama-tool export: a folder with a scene and all of its files. */
#include "flatten/flatten-internal.h"
#include "import/export-internal.h"
#include "tool/tool.h"

/* As the list names them, from the scene's folder, or else as a shell completes them. */
static gboolean choose (DioExportPlan *plan, const DioDocument *document, char **names) {
  for (; names != NULL && *names != NULL; names++) {
    g_autofree char *listed = dio_document_resolve_file (document, *names);
    g_autofree char *typed = g_canonicalize_filename (*names, NULL);
    if (dio_export_plan_choose (plan, listed) || dio_export_plan_choose (plan, typed))
      continue;
    g_autofree char *name = g_filename_display_name (*names);
    g_autofree char *cause = g_strdup_printf (_ ("the scene names nothing at “%s”"), name);
    return dio_tool_report (document, NULL, NULL, cause);
  }
  return TRUE;
}

static gboolean has_unchosen (const DioExportPlan *plan) {
  const GPtrArray *items = dio_export_plan_get_items (plan);
  DIO_POINTER_FOREACH (const DioExportItem, item, items)
    if (item->status == DIO_EXPORT_DOUBTFUL && !item->chosen)
      return TRUE;
  return FALSE;
}

static void print_plan (const DioExportPlan *plan, const char *path) {
  g_autoptr (GPtrArray) warnings = dio_export_plan_list_warnings (plan, TRUE);
  if (has_unchosen (plan))
    g_ptr_array_add (warnings,
                     g_strdup (_ ("To copy what is left out, pass --include with its name.")));
  for (guint i = 0; i < warnings->len; i++)
    fprintf (stderr, "%s:1:1: warning: %s\n", path, (const char *) warnings->pdata[i]);
  g_autoptr (GPtrArray) names = dio_export_plan_list_files (plan, NULL);
  for (guint i = 0; i < names->len; i++)
    puts (names->pdata[i]);
}

/* Prints what NAP cannot hold. NULL if nothing is to be written. The caller owns it. */
static DioFlattened *flatten (const DioDocument *document, GBytes *text, gboolean strict) {
  g_autoptr (GError) error = NULL;
  g_autoptr (DioFlattened) flat = dio_flatten (text, dio_document_get_path (document), &error);
  if (flat == NULL) {
    dio_tool_print_error (error->message);
    return NULL;
  }
  for (guint i = 0; strict && i < flat->problems->len; i++)
    ((DioProblem *) flat->problems->pdata[i])->severity = DIO_SEVERITY_ERROR;
  dio_tool_print_problems (flat->problems, document);
  return dio_problems_count (flat->problems, DIO_SEVERITY_ERROR) == 0 ? g_steal_pointer (&flat)
                                                                      : NULL;
}

int dio_command_export (int argc, char **argv) {
  g_autofree char *output = NULL;
  g_auto (GStrv) included = NULL;
  gboolean all = FALSE, dry_run = FALSE, for_nap = FALSE, strict = FALSE;
  const GOptionEntry options[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("A folder that is new or empty"),
      N_ ("FOLDER") },
    { "include", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &included,
      N_ ("Also copy what would be left out at or below this path; may be repeated"), N_ ("PATH") },
    { "include-all", 0, 0, G_OPTION_ARG_NONE, &all, N_ ("Also copy all that would be left out") },
    { "dry-run", 0, 0, G_OPTION_ARG_NONE, &dry_run, N_ ("Only say what would be copied") },
    { "nap", 0, 0, G_OPTION_ARG_NONE, &for_nap,
      N_ ("Write plain NAP data with the same instances, and name what NAP cannot hold") },
    { "strict", 0, 0, G_OPTION_ARG_NONE, &strict,
      N_ ("With --nap, write nothing unless NAP can hold it all") },
    { 0 },
  };
  dio_tool_parse (&(DioCommand){ _ ("FILE -o FOLDER"), options, 1, 1 }, &argc, &argv);
  if (output == NULL && !dry_run)
    dio_tool_refuse_call (_ ("name the folder to write with -o"));
  if (strict && !for_nap)
    dio_tool_refuse_call (_ ("--strict needs --nap"));
  g_autoptr (DioDocument) document = dio_tool_open (argv[1]);
  if (document == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GBytes) own = dio_document_to_bytes (document);
  g_autoptr (DioFlattened) flat = for_nap ? flatten (document, own, strict) : NULL;
  if (for_nap && flat == NULL)
    return DIO_EXIT_BAD_INPUT;
  g_autoptr (GError) error = NULL;
  g_autoptr (DioExportPlan) plan =
      dio_export_plan_new (for_nap ? flat->text : own, dio_document_get_path (document), &error);
  if (plan == NULL)
    dio_tool_print_error (error->message);
  else if (for_nap)
    dio_export_plan_supply (plan, flat->files);
  if (plan == NULL || !choose (plan, document, included))
    return DIO_EXIT_BAD_INPUT;
  if (for_nap)
    dio_export_plan_drop_preview (plan);
  if (all)
    dio_export_plan_choose (plan, NULL);
  g_autoptr (DioExport) export = dry_run ? NULL : dio_export_plan_carry_out (plan, output, &error);
  if (error != NULL)
    return dio_tool_fail (output, error->message);
  print_plan (plan, argv[1]);
  if (export != NULL)
    puts (export->path);
  return DIO_EXIT_SUCCESS;
}
