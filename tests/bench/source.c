/* Learning the types of a folder of C++, and grep reading the same. Both count the properties. */
#include "measure.h"
#include "source/source-internal.h"

#include <stdlib.h>
#include <sys/resource.h>

static void learn (const char *folder, const char *catalog) {
  GError *error = NULL;
  g_autofree char *text = NULL;
  bench_require (g_file_get_contents (catalog, &text, NULL, &error), &error);
  g_autoptr (DioValue) known = dio_value_parse (text, &error);
  g_autoptr (GPtrArray) warnings = g_ptr_array_new_with_free_func (dio_source_warning_free);
  const double start = bench_now ();
  g_autoptr (DioSourceFiles) files =
      dio_source_files_new (&(DioSourceFolder){ folder, "napbench" }, 1);
  g_autoptr (DioValue) learned = dio_source_learn (files, known, warnings);
  const double seconds = bench_now () - start;
  bench_require (known != NULL && warnings->len == 0, &error);
  BenchSurvey survey = { 0 };
  DIO_VALUE_FOREACH (definition, dio_value_get_member (learned, "Classes"))
    survey.count += dio_value_get_length (dio_value_get_member (definition, "Members"));
  bench_report (seconds, &survey);
}

static double get_time_with_children (void) {
  struct rusage usage;
  if (g_strcmp0 (g_getenv ("BENCH_CLOCK"), "cpu") != 0 || getrusage (RUSAGE_CHILDREN, &usage) != 0)
    return bench_now ();
  return (double) (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         (double) (usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void grep (const char *folder) {
  const char *command[] = { "grep", "-rhc", "RTTI_PROPERTY", folder, NULL };
  GError *error = NULL;
  g_autofree char *counts = NULL;
  const double start = get_time_with_children ();
  bench_require (g_spawn_sync (NULL, (char **) command, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL,
                               &counts, NULL, NULL, &error),
                 &error);
  const double seconds = get_time_with_children () - start;
  BenchSurvey survey = { 0 };
  for (char *at = counts; g_ascii_isdigit (*at); at++)
    survey.count += (guint) strtoul (at, &at, 10);
  bench_report (seconds, &survey);
}

int main (int argc, char **argv) {
  if (argc == 4 && g_str_equal (argv[1], "learn")) {
    learn (argv[2], argv[3]);
  } else if (argc == 3 && g_str_equal (argv[1], "grep")) {
    grep (argv[2]);
  } else {
    g_printerr ("Usage: bench-source learn FOLDER CATALOG | grep FOLDER\n");
    return 2;
  }
  return EXIT_SUCCESS;
}
