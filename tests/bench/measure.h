/* What the benchmark programs share. Each prints its samples as JSON, one object a line. */
#pragma once

#include <diorama.h>

/* Seconds on the wall clock, or of the process's CPU time if BENCH_CLOCK is "cpu". */
double bench_now (void);
/* Sorts `times`. */
double bench_get_median (double *times, guint length);

/* These end the program on a failure. */
void bench_require (gboolean succeeded, GError *const *error);
DioDocument *bench_open (const char *path);
DioScene *bench_load (DioDocument *document);

/* What shows that two sides did the same work: how many entities there are, and for each cell of
 * their world matrices a sum that is weighted by the order of the tree. */
typedef struct {
  guint count;
  double sums[12];
} BenchSurvey;

BenchSurvey bench_survey (const DioScene *scene);
void bench_report (double value, const BenchSurvey *survey);
