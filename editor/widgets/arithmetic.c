#include "widgets/arithmetic.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#define MAX_NESTING 32

typedef struct {
  const char *text; /* What is left of it. */
  const DioRank *rank;
  gboolean varies;
} Reader;

/* Whatever is not a number reads as NaN, which every operation passes on. */
static long double read_sum (Reader *reader, guint nesting);

static gboolean skip (Reader *reader, char wanted) {
  while (g_ascii_isspace (*reader->text))
    reader->text++;
  if (*reader->text != wanted)
    return FALSE;
  reader->text++;
  return TRUE;
}

static gboolean skip_word (Reader *reader, const char *word) {
  const gsize length = strlen (word);
  if (strncmp (reader->text, word, length) != 0 || g_ascii_isalnum (reader->text[length]))
    return FALSE;
  reader->text += length;
  return TRUE;
}

/* Rounded, so that half a turn gives exactly 0. */
static long double sine (long double degrees) {
  return roundl (sinl (fmodl (degrees, 360) * acosl (-1) / 180) * 1e15L) / 1e15L;
}

static long double cosine (long double degrees) {
  return sine (90 - degrees);
}

static long double read_bracket (Reader *reader, guint nesting) {
  if (!skip (reader, '('))
    return NAN;
  const long double inner = read_sum (reader, nesting + 1);
  return skip (reader, ')') ? inner : NAN;
}

static long double read_word (Reader *reader, guint nesting) {
  static const struct {
    const char *name;
    long double (*apply) (long double);
  } functions[] = {
    { "abs", fabsl }, { "floor", floorl }, { "sqrt", sqrtl }, { "sin", sine }, { "cos", cosine },
  };
  for (guint i = 0; i < G_N_ELEMENTS (functions); i++)
    if (skip_word (reader, functions[i].name))
      return functions[i].apply (read_bracket (reader, nesting));
  const DioRank *rank = reader->rank;
  if (rank == NULL)
    return NAN;
  if (skip_word (reader, "n"))
    return rank->count;
  reader->varies = TRUE;
  if (skip_word (reader, "i"))
    return rank->index;
  if (skip_word (reader, "t"))
    return rank->count > 1 ? (long double) rank->index / (rank->count - 1) : 0;
  /* With few digits, as they end up in the file. */
  return skip_word (reader, "rand") ? g_random_int_range (0, 1000) / 1000.0L : NAN;
}

static long double read_number (Reader *reader) {
  char *end = NULL;
  char *integer_end = NULL;
  const double decimal = g_ascii_strtod (reader->text, &end);
  errno = 0;
  const guint64 integer = g_ascii_strtoull (reader->text, &integer_end, 10);
  if (end == reader->text)
    return NAN;
  reader->text = end;
  return integer_end == end && errno == 0 ? (long double) integer : (long double) decimal;
}

static long double read_factor (Reader *reader, guint nesting) {
  if (nesting > MAX_NESTING)
    return NAN;
  if (skip (reader, '-'))
    return -read_factor (reader, nesting + 1);
  if (skip (reader, '+'))
    return read_factor (reader, nesting + 1);
  if (g_ascii_isdigit (*reader->text) || *reader->text == '.')
    return read_number (reader);
  return *reader->text == '(' ? read_bracket (reader, nesting) : read_word (reader, nesting);
}

static long double read_product (Reader *reader, guint nesting) {
  long double product = read_factor (reader, nesting);
  for (;;) {
    if (skip (reader, '*'))
      product *= read_factor (reader, nesting);
    else if (skip (reader, '/'))
      product /= read_factor (reader, nesting);
    else if (skip (reader, '%'))
      product = fmodl (product, read_factor (reader, nesting));
    else
      return product;
  }
}

static long double read_sum (Reader *reader, guint nesting) {
  long double sum = read_product (reader, nesting);
  for (;;) {
    if (skip (reader, '+'))
      sum += read_product (reader, nesting);
    else if (skip (reader, '-'))
      sum -= read_product (reader, nesting);
    else
      return sum;
  }
}

long double dio_calculate (const char *text, const DioRank *rank, gboolean *varies) {
  Reader reader = { text, rank };
  const long double result = read_sum (&reader, 0);
  if (varies != NULL)
    *varies |= reader.varies;
  /* Adding zero takes the sign from -0, which “-2*i” gives for the first. */
  return skip (&reader, '\0') ? result + 0 : NAN;
}
