#include "widgets/number-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <math.h>

#define MAX_NESTING 32
#define MAX_SUMMARY_ITEMS 4
#define MAX_SUMMARY_CHARACTERS 60

/* Whatever is not a number reads as NaN, which every operation passes on. */
static long double read_sum (const char **text, guint nesting);

static gboolean skip (const char **text, char wanted) {
  while (g_ascii_isspace (**text))
    (*text)++;
  if (**text != wanted)
    return FALSE;
  (*text)++;
  return TRUE;
}

static long double read_factor (const char **text, guint nesting) {
  if (nesting > MAX_NESTING)
    return NAN;
  if (skip (text, '-'))
    return -read_factor (text, nesting + 1);
  if (skip (text, '+'))
    return read_factor (text, nesting + 1);
  if (skip (text, '(')) {
    const long double inner = read_sum (text, nesting + 1);
    return skip (text, ')') ? inner : NAN;
  }
  if (!g_ascii_isdigit (**text) && **text != '.')
    return NAN;
  char *end = NULL;
  char *integer_end = NULL;
  const double decimal = g_ascii_strtod (*text, &end);
  errno = 0;
  const guint64 integer = g_ascii_strtoull (*text, &integer_end, 10);
  if (end == *text)
    return NAN;
  *text = end;
  return integer_end == end && errno == 0 ? (long double) integer : (long double) decimal;
}

static long double read_product (const char **text, guint nesting) {
  long double product = read_factor (text, nesting);
  for (;;) {
    if (skip (text, '*'))
      product *= read_factor (text, nesting);
    else if (skip (text, '/'))
      product /= read_factor (text, nesting);
    else
      return product;
  }
}

static long double read_sum (const char **text, guint nesting) {
  long double sum = read_product (text, nesting);
  for (;;) {
    if (skip (text, '+'))
      sum += read_product (text, nesting);
    else if (skip (text, '-'))
      sum -= read_product (text, nesting);
    else
      return sum;
  }
}

gboolean dio_number_change_parse (const char *text, const char *unit, DioNumberChange *change) {
  g_autoptr (GString) plain = g_string_new (text);
  g_string_replace (plain, ",", ".", 0);
  g_string_replace (plain, "−", "-", 0);
  char *start = g_strstrip (plain->str);
  if (unit != NULL && g_str_has_suffix (start, unit))
    start[strlen (start) - strlen (unit)] = '\0';

  const char *rest = start;
  change->operation = '=';
  if (rest[0] != '\0' && strchr ("+-*/", rest[0]) != NULL && rest[1] == '=') {
    change->operation = rest[0];
    rest += 2;
  }
  change->operand = read_sum (&rest, 0);
  return skip (&rest, '\0') && isfinite (change->operand) &&
         !(change->operation == '/' && change->operand == 0);
}

long double dio_number_change_apply (const DioNumberChange *change, long double number) {
  switch (change->operation) {
  case '+':
    return number + change->operand;
  case '-':
    return number - change->operand;
  case '*':
    return number * change->operand;
  case '/':
    return number / change->operand;
  default:
    return change->operand;
  }
}

long double dio_number_from_value (const DioValue *value) {
  g_autofree char *exact = dio_number_format_exact (value);
  const char *text = exact;
  const long double number = read_factor (&text, 0);
  return isfinite (number) ? number : 0;
}

DioValue *dio_number_to_integer_value (long double number) {
  const long double whole = roundl (number);
  if (!(whole >= (long double) G_MININT64 && whole <= (long double) G_MAXUINT64))
    return NULL;
  if (whole < 0)
    return dio_value_new_int ((gint64) whole);
  g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, (guint64) whole);
  return dio_value_parse (digits, NULL);
}

DioValue *dio_number_to_decimal_value (long double number) {
  return fabsl (number) <= DBL_MAX ? dio_value_new_double ((double) number) : NULL;
}

char *dio_number_format_exact (const DioValue *value) {
  if (dio_value_get_kind (value) != DIO_VALUE_NUMBER)
    return g_strdup ("");
  const double number = dio_value_get_number (value);
  g_autoptr (DioValue) narrow = NULL;
  if (!dio_value_is_integer (value) && fabs (number) <= FLT_MAX &&
      (double) (float) number == number)
    narrow = dio_value_new_float ((float) number);
  return dio_number_format_double (narrow != NULL ? narrow : value);
}

char *dio_number_format_double (const DioValue *value) {
  char *text = g_strdup (dio_value_get_spelling (value));
  if (g_str_has_suffix (text, ".0"))
    text[strlen (text) - 2] = '\0';
  return text;
}

char *dio_number_format_short (const DioValue *value, int digits) {
  if (dio_value_is_integer (value))
    return dio_number_format_exact (value);
  const double number = dio_value_get_number (value);
  const double size = fabs (number);
  /* The zeros after the point take room too, and large numbers keep all their whole digits. */
  if (size > 0 && size < 1)
    digits = MAX (2, digits + (int) floor (log10 (size)));
  else if (size >= 1 && size < 1e9)
    digits = MAX (digits, 1 + (int) floor (log10 (size + 0.5)));
  g_autofree char *format = g_strdup_printf ("%%.%dg", digits);
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  return g_strdup (g_ascii_formatd (text, sizeof text, format, size == 0 ? 0 : number));
}

static gboolean is_few_numbers (const DioValue *container) {
  guint count = 0;
  DIO_VALUE_FOREACH (item, container)
    if (dio_value_get_kind (item) != DIO_VALUE_NUMBER || ++count > MAX_SUMMARY_ITEMS)
      return FALSE;
  return count > 0;
}

static char *summarize_container (const DioValue *value) {
  const guint length = dio_value_get_length (value);
  if (is_few_numbers (value)) {
    GString *text = g_string_new (NULL);
    DIO_VALUE_FOREACH (item, value) {
      g_autofree char *number = dio_number_format_short (item, 4);
      g_string_append_printf (text, "%s%s", text->len > 0 ? ", " : "", number);
    }
    return g_string_free (text, FALSE);
  }
  if (dio_value_get_kind (value) == DIO_VALUE_ARRAY)
    return g_strdup_printf (ngettext ("%'u item", "%'u items", length), length);
  /* Colours, parameters and uniforms are little more than this one member. */
  for (const char *const *key = DIO_NAMES ("Values", "Value", "Texture"); *key != NULL; key++)
    if (dio_value_get_member (value, *key) != NULL)
      return dio_value_summarize (dio_value_get_member (value, *key));
  return g_strdup ("…");
}

char *dio_value_summarize (const DioValue *value) {
  const char *text = dio_value_get_string (value);
  switch (dio_value_get_kind (value)) {
  case DIO_VALUE_BOOL:
    return g_strdup (dio_value_get_bool (value) ? _ ("On") : _ ("Off"));
  case DIO_VALUE_NUMBER:
    return dio_number_format_short (value, 6);
  case DIO_VALUE_ARRAY:
  case DIO_VALUE_STRUCT:
    return summarize_container (value);
  default:
    if (text == NULL || *text == '\0')
      return g_strdup (_ ("None"));
    return g_utf8_substring (text, 0, MIN (g_utf8_strlen (text, -1), MAX_SUMMARY_CHARACTERS));
  }
}
