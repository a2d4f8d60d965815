/* Unit boxes over a floor in Bullet alone, with the solver and the matter that ours has. */
#pragma once

#include <glib.h>

G_BEGIN_DECLS

typedef struct BenchBare BenchBare;

/* It is never freed: the process ends with its one sample. */
BenchBare *bench_bare_new (void);
void bench_bare_add (BenchBare *bare, const float position[3]);
void bench_bare_step (BenchBare *bare, double seconds);
double bench_bare_sum_heights (const BenchBare *bare);

G_END_DECLS
