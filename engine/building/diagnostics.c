#include "building/building-internal.h"

#include "document/document-private.h"
#include "scene/remarks-internal.h"

/* The first few mistakes cause most of the rest. */
#define MAX_PROBLEMS 50
#define LONGEST_CAUSE 500

void dio_problems_add_in_file (GPtrArray *problems, DioSeverity severity, const char *path,
                               guint line, guint column, const char *cause) {
  g_autofree char *valid = g_utf8_make_valid (cause, -1);
  g_autofree char *text = dio_text_shorten (valid, LONGEST_CAUSE);
  g_autofree char *name = g_filename_display_basename (path);
  DioProblem *problem = dio_problem_new (severity, DIO_PROBLEM_OTHER, NULL, NULL, text);
  g_free (problem->message);
  problem->message = line > 0 ? g_strdup_printf ("%s:%u: %s", name, line, text)
                              : g_strdup_printf ("%s: %s", name, text);
  problem->file = g_intern_string (path);
  problem->file_line = line;
  problem->column = MAX (column, 1);
  g_ptr_array_add (problems, problem);
}

static guint fetch_number (const GMatchInfo *match, int group) {
  g_autofree char *digits = g_match_info_fetch (match, group);
  return (guint) g_ascii_strtoull (digits, NULL, 10);
}

void dio_problems_add_printed (GPtrArray *problems, const char *output, const char *folder) {
  g_autoptr (GRegex) pattern = g_regex_new (
      "^(\\S.*?):(\\d+):(?:(\\d+):)? (?:fatal )?(?:(error|warning): |(?=undefined reference))(.*)$",
      G_REGEX_RAW | G_REGEX_MULTILINE | G_REGEX_CASELESS, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;
  for (g_regex_match (pattern, output, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL)) {
    g_autofree char *file = g_match_info_fetch (match, 1), *word = g_match_info_fetch (match, 4);
    g_autofree char *cause = g_match_info_fetch (match, 5);
    g_autofree char *path = g_canonicalize_filename (file, folder);
    const DioSeverity severity =
        g_ascii_tolower (*word) == 'w' ? DIO_SEVERITY_WARNING : DIO_SEVERITY_ERROR;
    if (dio_problems_count (problems, severity) < MAX_PROBLEMS)
      dio_problems_add_in_file (problems, severity, path, fetch_number (match, 2),
                                fetch_number (match, 3), cause);
  }
}

char *dio_problem_format_in_file (const DioProblem *problem) {
  return dio_format_report (problem->file, MAX (problem->file_line, 1), problem->column,
                            problem->severity, problem->cause);
}

void dio_scene_remark_on_modules (DioScene *scene, const GPtrArray *problems) {
  GPtrArray *copies = dio_problems_new ();
  DIO_POINTER_FOREACH (const DioProblem, problem, problems)
    g_ptr_array_add (copies, dio_problem_copy (problem));
  dio_scene_set_remarks (scene, DIO_REMARKS_MODULES, copies);
}
