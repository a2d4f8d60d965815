/* The arithmetic that a field takes. A long double holds every 64-bit integer exactly. */
#pragma once

#include <glib.h>

/* Which one of several things an expression is worked out for. */
typedef struct {
  guint index, count;
} DioRank;

/* Works out all of `text`: numbers with + - * / % and brackets, and the functions abs, floor, sqrt,
 * and sin and cos of degrees. With a `rank` it also has i (the index), n (the count), t (from 0 at
 * the first to 1 at the last) and rand (from 0 to 1). Anything else gives NaN. `varies`, which may
 * be NULL, is set if the text uses i, t or rand, and otherwise left alone. */
long double dio_calculate (const char *text, const DioRank *rank, gboolean *varies);
