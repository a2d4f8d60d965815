/* Each check takes the start of a token, and returns its end, or NULL with the error set. */
#include "types/scan-private.h"

#include <glib/gi18n-lib.h>

#define OBJECT_DEPTH 3

typedef struct {
  const char *text, *end;
  DioScanReport *report;
  GError **error;
} Validator;

/* What people and other programs often write, by how it starts. */
static const struct {
  const char *starts[6], *message;
} mistakes[] = {
  { { "<<<<<<<", "|||||||", "=======", ">>>>>>>" },
    N_ ("this is a git conflict marker; keep one side and delete the markers, or merge with "
        "“diorama-tool merge”") },
  { { "version https://git-lfs" },
    N_ ("this is a Git LFS pointer; fetch the file with “git lfs pull”") },
  { { "NaN", "nan", "Inf", "inf" }, N_ ("a number cannot be NaN or infinity") },
  { { "True", "False", "TRUE", "FALSE" }, N_ ("write “true” and “false” in small letters") },
  { { "'", "“", "”", "„", "‘" }, N_ ("JSON needs straight double quotes") },
  { { "/*" }, N_ ("the comment is not closed") },
};

static const char *explain (const Validator *self, const char *at, const char *message) {
  if (at >= self->end)
    return _ ("the text ends too early; the file may be cut off");
  if (*at == '\0')
    return _ ("the file holds a zero byte; if it is text, save the file as UTF-8");
  if (at - self->text >= 2 && g_ascii_isdigit (at[0]) && at[-1] == ',' && g_ascii_isdigit (at[-2]))
    return _ ("a number needs a decimal point, not a comma");
  for (gsize i = 0; i < G_N_ELEMENTS (mistakes); i++)
    for (const char *const *start = mistakes[i].starts; *start != NULL; start++)
      if (strncmp (at, *start, strlen (*start)) == 0)
        return _ (mistakes[i].message);
  return message;
}

static const char *fail (const Validator *self, const char *at, const char *message) {
  self->report->error_offset = MIN (at, self->end) - self->text;
  g_set_error_literal (self->error, DIO_ERROR, DIO_ERROR_SYNTAX, explain (self, at, message));
  return NULL;
}

/* Half of a file is indentation, which this reads eight bytes at a time. */
static inline const char *skip_space (const Validator *self, const char *at) {
  while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
    guint64 others = 0;
    for (at++; others == 0 && *at == ' ' && self->end - at >= (gssize) sizeof others;) {
      memcpy (&others, at, sizeof others);
      others = GUINT64_FROM_LE (others) ^ G_GUINT64_CONSTANT (0x2020202020202020);
      at += others != 0 ? (guint) __builtin_ctzll (others) / 8 : sizeof others;
    }
  }
  if (G_LIKELY (*at != '/'))
    return at;
  const char *end = dio_scan_skip_space (at);
  self->report->irregular |= end != at;
  return end;
}

/* The code unit of a "\uXXXX" at `at`, or -1. */
static int read_unit (const char *at) {
  if (at[0] != '\\' || at[1] != 'u')
    return -1;
  int unit = 0;
  for (guint i = 2; i < 6; i++) {
    const int digit = g_ascii_xdigit_value (at[i]);
    if (digit < 0)
      return -1;
    unit = unit * 16 + digit;
  }
  return unit;
}

static const char *check_escape (const Validator *self, const char *at) {
  if (at[1] != '\0' && strchr ("\"\\/bfnrt", at[1]) != NULL)
    return at + 2;
  const int unit = read_unit (at);
  if (unit < 0)
    return fail (self, at, _ ("this is not a JSON escape; write a backslash as two"));
  if (unit == 0)
    return fail (self, at, _ ("a string cannot hold the character U+0000"));
  const gboolean high = (unit & 0xFC00) == 0xD800;
  if ((unit & 0xFC00) == 0xDC00 || (high && (read_unit (at + 6) & 0xFC00) != 0xDC00))
    return fail (self, at, _ ("this escape is only half of a surrogate pair"));
  return at + (high ? 12 : 6);
}

static const char *check_character (const Validator *self, const char *at) {
  if (*at == '\n' || *at == '\r')
    return fail (self, at, _ ("the string is not closed on this line"));
  if ((guchar) *at < ' ')
    return fail (self, at, _ ("a control character in a string must be escaped"));
  if (*at == '\\')
    return check_escape (self, at);
  if (g_utf8_get_char_validated (at, self->end - at) >= (gunichar) -2)
    return fail (self, at, _ ("the text is not valid UTF-8; save the file as UTF-8"));
  return g_utf8_next_char (at);
}

static inline const char *check_string (const Validator *self, const char *at) {
  for (at++; at != NULL; at = check_character (self, at)) {
    /* Most characters need no closer look. */
    while ((signed char) *at > '"' && *at != '\\')
      at++;
    if (*at == '"')
      return at + 1;
  }
  return NULL;
}

static const char *check_digits (const Validator *self, const char *at) {
  if (!g_ascii_isdigit (*at))
    return fail (self, at, _ ("expected a digit"));
  while (g_ascii_isdigit (*at))
    at++;
  return at;
}

static const char *check_number (const Validator *self, const char *at) {
  at += *at == '-';
  if (at[0] == '0' && g_ascii_isdigit (at[1]))
    return fail (self, at, _ ("a number cannot start with a zero before other digits"));
  at = check_digits (self, at);
  if (at != NULL && *at == '.')
    at = check_digits (self, at + 1);
  if (at != NULL && (*at == 'e' || *at == 'E'))
    at = check_digits (self, at + (at[1] == '+' || at[1] == '-' ? 2 : 1));
  return at;
}

static const char *check_value (const Validator *self, const char *at, guint depth);

static const char *check_member (const Validator *self, const char *at, guint depth) {
  if (*at != '"')
    return fail (self, at, _ ("expected a member’s name in double quotes"));
  at = check_string (self, at);
  if (at == NULL)
    return NULL;
  at = skip_space (self, at);
  if (*at != ':')
    return fail (self, at, _ ("expected “:” after the member’s name"));
  return check_value (self, skip_space (self, at + 1), depth);
}

static const char *check_container (const Validator *self, const char *start, guint depth) {
  if (depth > DIO_MAX_JSON_DEPTH) {
    self->report->error_offset = start - self->text;
    g_set_error (self->error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the JSON is nested deeper than the limit of %d levels"), DIO_MAX_JSON_DEPTH);
    return NULL;
  }
  const char close = *start == '{' ? '}' : ']';
  const char *at = skip_space (self, start + 1);
  while (*at != close) {
    at = close == '}' ? check_member (self, at, depth) : check_value (self, at, depth);
    if (at == NULL)
      return NULL;
    at = skip_space (self, at);
    if (*at == close)
      break;
    if (*at != ',')
      return fail (self, at, close == '}' ? _ ("expected “,” or “}”") : _ ("expected “,” or “]”"));
    at = skip_space (self, at + 1);
    if (*at == close)
      self->report->irregular = TRUE;
  }
  if (depth == OBJECT_DEPTH && close == '}' && self->report->objects != NULL)
    g_array_append_vals (self->report->objects,
                         &(DioScanSpan){ start - self->text, at + 1 - self->text }, 1);
  return at + 1;
}

static const char *check_word (const Validator *self, const char *at, guint depth) {
  static const char *const words[] = { "true", "false", "null" };
  for (guint i = 0; i < G_N_ELEMENTS (words); i++)
    if (strncmp (at, words[i], strlen (words[i])) == 0)
      return at + strlen (words[i]);
  return fail (self, at, depth == 0 ? _ ("this is not JSON") : _ ("expected a JSON value"));
}

static inline const char *check_value (const Validator *self, const char *at, guint depth) {
  if (*at == '"')
    return check_string (self, at);
  if (*at == '{' || *at == '[')
    return check_container (self, at, depth + 1);
  return *at == '-' || g_ascii_isdigit (*at) ? check_number (self, at)
                                             : check_word (self, at, depth);
}

gboolean dio_scan_validate (const char *text, gsize length, DioScanReport *report, GError **error) {
  const Validator self = { text, text + length, report, error };
  const char *at = check_value (&self, skip_space (&self, text), 0);
  at = at != NULL ? skip_space (&self, at) : NULL;
  if (at != NULL && at != self.end)
    fail (&self, at, _ ("there is more text after the end of the JSON"));
  return at == self.end;
}
