#include "measure.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

double bench_now (void) {
  static int by_cpu = -1;
  if (by_cpu < 0)
    by_cpu = g_strcmp0 (g_getenv ("BENCH_CLOCK"), "cpu") == 0;
  struct timespec time;
  clock_gettime (by_cpu ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC, &time);
  return (double) time.tv_sec + (double) time.tv_nsec / 1e9;
}

static int compare_times (const void *a, const void *b) {
  const double first = *(const double *) a, second = *(const double *) b;
  return (first > second) - (first < second);
}

double bench_get_median (double *times, guint length) {
  qsort (times, length, sizeof *times, compare_times);
  return times[length / 2];
}

void bench_require (gboolean succeeded, GError *const *error) {
  if (succeeded)
    return;
  g_printerr ("%s\n", *error != NULL ? (*error)->message : "the work was not done");
  exit (EXIT_FAILURE);
}

DioDocument *bench_open (const char *path) {
  GError *error = NULL;
  DioDocument *document = dio_document_open (path, &error);
  bench_require (document != NULL, &error);
  return document;
}

DioScene *bench_load (DioDocument *document) {
  GError *error = NULL;
  DioScene *scene = dio_scene_load (document, NULL, NULL, &error);
  bench_require (scene != NULL, &error);
  return scene;
}

static void survey_children (const DioScene *scene, DioEntity parent, BenchSurvey *survey) {
  for (guint i = 0; i < dio_entity_get_n_children (scene, parent); i++) {
    const DioEntity child = dio_entity_get_child (scene, parent, i);
    const float *world = dio_entity_get_world (scene, child);
    for (guint cell = 0; cell < G_N_ELEMENTS (survey->sums); cell++)
      survey->sums[cell] += (1 + survey->count % 7) * (double) fabsf (world[cell + cell / 3]);
    survey->count++;
    survey_children (scene, child, survey);
  }
}

BenchSurvey bench_survey (const DioScene *scene) {
  BenchSurvey survey = { 0 };
  survey_children (scene, dio_scene_get_root (scene), &survey);
  return survey;
}

void bench_report (double value, const BenchSurvey *survey) {
  printf ("{\"value\": %.12g, \"count\": %u, \"sums\": [", value, survey->count);
  for (guint i = 0; i < G_N_ELEMENTS (survey->sums); i++)
    printf ("%s%.9g", i > 0 ? ", " : "", survey->sums[i]);
  puts ("]}");
}
