/* Values to and from JSON text. */
#include "types/scan-private.h"
#include "types/value-private.h"

#include <stdlib.h>

static void set_spelling (DioValue *number, const char *digits, gsize length) {
  char *spelling = cJSON_malloc (length + 1);
  memcpy (spelling, digits, length);
  spelling[length] = '\0';
  cJSON_free (number->valuestring);
  number->valuestring = spelling;
}

static const char *spell_from (DioValue *value, const char *at, gboolean converts) {
  if (dio_value_is (value, cJSON_Number)) {
    const char *digits = dio_scan_find_number (at);
    at = dio_scan_skip_value (digits);
    set_spelling (value, digits, at - digits);
    if (converts)
      value->valuedouble = g_ascii_strtod (value->valuestring, NULL);
  }
  for (DioValue *child = value->child; child != NULL; child = child->next)
    at = spell_from (child, at, converts);
  return at;
}

void dio_value_spell (DioValue *value, const char *text) {
  spell_from (value, text, FALSE);
}

/* cJSON stops at a comment, a trailing comma, a number of more than 63 characters, and any fraction
 * in a locale whose decimal mark takes two bytes. It then gets a copy without these. Changing the
 * thread's locale instead would race, since cJSON asks localeconv (), which has one static result.
 * Its global error position is never read, so any thread may call this. */
DioValue *dio_value_decode (const char *text, gsize length) {
  const char *end = NULL;
  DioValue *value = cJSON_ParseWithLengthOpts (text, length, &end, FALSE);
  if (value != NULL && dio_scan_skip_space (end) >= text + length)
    return value;
  cJSON_Delete (value);
  g_autofree char *plain = dio_scan_copy_plain (text, length);
  value = cJSON_Parse (plain);
  if (value == NULL)
    g_error ("cJSON failed to allocate memory");
  spell_from (value, text, TRUE);
  return value;
}

DioValue *dio_value_decode_spelled (const char *text, gsize length) {
  DioValue *value = dio_value_decode (text, length);
  dio_value_spell (value, text);
  return value;
}

DioValue *dio_value_parse (const char *json, GError **error) {
  g_return_val_if_fail (json != NULL, NULL);
  return dio_scan_validate (json, strlen (json), &(DioScanReport){ 0 }, error)
             ? dio_value_decode_spelled (json, strlen (json))
             : NULL;
}

/* The shortest text that reads back as the same float or double, always with a fraction. */
static char *format_shortest (double number, gboolean single) {
  char digits[G_ASCII_DTOSTR_BUF_SIZE], format[16];
  int precision = 0;
  for (;; precision++) {
    g_snprintf (format, sizeof format, "%%.%de", precision);
    const double back =
        g_ascii_strtod (g_ascii_formatd (digits, sizeof digits, format, number), NULL);
    if (precision == 16 || (single ? (float) back == (float) number : back == number))
      break;
  }
  char *mark = strchr (digits, 'e');
  const int exponent = (int) strtol (mark + 1, NULL, 10);
  if (exponent < -6 || exponent > 15) {
    *mark = '\0';
    return g_strdup_printf ("%s%se%d", digits, precision == 0 ? ".0" : "", exponent);
  }
  const double rounded = g_ascii_strtod (digits, NULL);
  g_snprintf (format, sizeof format, "%%.%df", MAX (1, precision - exponent));
  return g_strdup (g_ascii_formatd (digits, sizeof digits, format, rounded));
}

static DioValue *new_spelled (const char *digits) {
  DioValue *number = cJSON_CreateNumber (g_ascii_strtod (digits, NULL));
  set_spelling (number, digits, strlen (digits));
  return number;
}

/* The same spelling for most numbers, many times as fast as printing them again and again: a float
 * times up to 1e12 is exact, and so is a quotient to the last bit. NULL for the other numbers. */
static DioValue *new_short_fraction (double number, gboolean single) {
  const double size = fabs (number);
  if (size >= 0x1p24 || (size < 1e-5 && size != 0))
    return NULL;
  double scale = 10;
  for (int n_decimals = 1; n_decimals <= 12 && size * scale < 1e15; n_decimals++, scale *= 10) {
    const double scaled = nearbyint (size * scale), back = scaled / scale;
    if (single ? (float) back != (float) size : back != size)
      continue;
    char digits[24], *at = digits + sizeof digits;
    for (guint64 rest = (guint64) scaled; rest > 0 || n_decimals >= 0; rest /= 10) {
      *--at = (char) ('0' + rest % 10);
      if (--n_decimals == 0)
        *--at = '.';
    }
    if (number < 0)
      *--at = '-';
    DioValue *value = cJSON_CreateNumber (copysign (back, number));
    set_spelling (value, at, digits + sizeof digits - at);
    return value;
  }
  return NULL;
}

static DioValue *new_fraction (double number, gboolean single) {
  if (!isfinite (number))
    return cJSON_CreateNull ();
  /* Adding zero turns -0.0, which arithmetic leaves behind, into 0.0. */
  DioValue *value = new_short_fraction (number + 0.0, single);
  g_autofree char *digits = value == NULL ? format_shortest (number + 0.0, single) : NULL;
  return value != NULL ? value : new_spelled (digits);
}

DioValue *dio_value_new_float (float number) {
  return new_fraction (number, TRUE);
}

DioValue *dio_value_new_double (double number) {
  return new_fraction (number, FALSE);
}

DioValue *dio_value_new_int (gint64 number) {
  char digits[24];
  g_snprintf (digits, sizeof digits, "%" G_GINT64_FORMAT, number);
  return new_spelled (digits);
}

void dio_value_respell (DioValue *number, gboolean as_integer) {
  const double amount = number->valuedouble;
  if (!isfinite (amount) || (as_integer && dio_value_is_integer (number)))
    return;
  g_autofree char *digits = as_integer && amount == trunc (amount) && fabs (amount) < 0x1p63
                                ? g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) amount)
                                : format_shortest (amount, FALSE);
  set_spelling (number, digits, strlen (digits));
}

void dio_print_string (const char *text, GString *out) {
  g_string_append_c (out, '"');
  for (const char *at = text; *at != '\0'; at++) {
    static const char plain[] = "\"\\\b\f\n\r\t", escaped[] = "\"\\bfnrt";
    const char *special =
        (guchar) *at < ' ' || *at == '"' || *at == '\\' ? strchr (plain, *at) : NULL;
    if (special != NULL)
      g_string_append_c (g_string_append_c (out, '\\'), escaped[special - plain]);
    else if ((guchar) *at < ' ')
      g_string_append_printf (out, "\\u%04X", (guint) *at);
    else
      g_string_append_c (out, *at);
  }
  g_string_append_c (out, '"');
}

static void break_line (const DioTextStyle *style, guint depth, GString *out) {
  if (style->newline == NULL)
    return;
  g_string_append (g_string_append (out, style->newline), style->margin);
  for (guint i = 0; i < depth; i++)
    g_string_append (out, style->indent);
}

static void print_value (const DioValue *value, const DioTextStyle *style, guint depth,
                         GString *out) {
  const DioValueKind kind = dio_value_get_kind (value);
  if (kind == DIO_VALUE_STRING) {
    dio_print_string (value->valuestring, out);
  } else if (kind == DIO_VALUE_NUMBER) {
    g_assert (value->valuestring != NULL);
    g_string_append (out, value->valuestring);
  } else if (kind == DIO_VALUE_BOOL) {
    g_string_append (out, cJSON_IsTrue (value) ? "true" : "false");
  } else if (kind == DIO_VALUE_NULL) {
    g_string_append (out, "null");
  } else {
    g_string_append_c (out, kind == DIO_VALUE_ARRAY ? '[' : '{');
    DIO_VALUE_FOREACH (item, value) {
      if (item != value->child)
        g_string_append (out, style->newline != NULL || style->tight ? "," : ", ");
      break_line (style, depth + 1, out);
      if (kind == DIO_VALUE_STRUCT) {
        dio_print_string (item->string, out);
        g_string_append (out, style->tight ? ":" : ": ");
      }
      print_value (item, style, depth + 1, out);
    }
    if (value->child != NULL)
      break_line (style, depth, out);
    g_string_append_c (out, kind == DIO_VALUE_ARRAY ? ']' : '}');
  }
}

void dio_value_print (const DioValue *value, const DioTextStyle *style, GString *out) {
  print_value (value, style, 0, out);
}

char *dio_value_to_json (const DioValue *value) {
  GString *out = g_string_new (NULL);
  print_value (value, &(DioTextStyle){ 0 }, 0, out);
  return g_string_free (out, FALSE);
}
