#include "widgets/number-text.h"

#include <float.h>
#include <glib/gi18n.h>
#include <gtk/gtk.h>
#include <math.h>

#define MAX_SUMMARY_ITEMS 4
#define MAX_SUMMARY_CHARACTERS 60

gboolean dio_number_change_parse (const char *text, const char *unit, const DioRank *rank,
                                  DioNumberChange *change) {
  g_autoptr (GString) plain = g_string_new (text);
  g_string_replace (plain, ",", ".", 0);
  g_string_replace (plain, "−", "-", 0);
  char *start = g_strstrip (plain->str);
  if (unit != NULL && g_str_has_suffix (start, unit))
    start[strlen (start) - strlen (unit)] = '\0';

  const char *rest = start;
  *change = (DioNumberChange){ '=' };
  if (rest[0] != '\0' && strchr ("+-*/", rest[0]) != NULL && rest[1] == '=') {
    change->operation = rest[0];
    rest += 2;
  }
  change->operand = dio_calculate (rest, rank, &change->varies);
  return isfinite (change->operand) && !(change->operation == '/' && change->operand == 0);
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

gboolean dio_hsv_parse (const char *text, const DioRank *rank, float rgb[3], gboolean *varies) {
  if (!g_str_has_prefix (text, "hsv(") || !g_str_has_suffix (text, ")"))
    return FALSE;
  g_autofree char *inside = g_strndup (text + strlen ("hsv("), strlen (text) - strlen ("hsv()"));
  g_auto (GStrv) parts = g_strsplit (inside, ",", 3);
  long double hsv[3] = { NAN, 1, 1 };
  for (guint i = 0; parts[i] != NULL; i++) {
    const gboolean is_percent = i > 0 && g_str_has_suffix (g_strchomp (parts[i]), "%");
    if (is_percent)
      parts[i][strlen (parts[i]) - 1] = '\0';
    hsv[i] = dio_calculate (parts[i], rank, varies) / (is_percent ? 100 : 1);
  }
  if (!isfinite (hsv[0]) || !(hsv[1] >= 0 && hsv[1] <= 1 && hsv[2] >= 0 && hsv[2] <= 1))
    return FALSE;
  const float turn = (float) (fmodl (fmodl (hsv[0], 360) + 360, 360) / 360);
  gtk_hsv_to_rgb (turn, (float) hsv[1], (float) hsv[2], &rgb[0], &rgb[1], &rgb[2]);
  return TRUE;
}

long double dio_number_from_value (const DioValue *value) {
  g_autofree char *exact = dio_number_format_exact (value);
  const long double number = dio_calculate (exact, NULL, NULL);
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
