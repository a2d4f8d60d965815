#pragma once

#include "merge/comparison-private.h"

/* Takes the strings. */
void dio_differences_add (GPtrArray *differences, DioDifference difference);
/* diff-variants.c: adds the names, drops and switches of variants, by the instances that they are
 * about. `moves` has the two matched children of each move that is listed, each by the other. */
void dio_comparison_diff_variants (const DioComparison *self, GHashTable *moves,
                                   GPtrArray *differences);
