#include "types/scan-private.h"

#include <glib/gi18n-lib.h>
#include <string.h>

#define OBJECT_DEPTH 3

typedef struct {
  const char *text, *end, *at;
  DioScanReport *report;
  GError **error;
  GArray *objects; /* May be NULL. */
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

static const char *explain (const Validator *self, const char *message) {
  const char *at = self->at;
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

static gboolean fail (Validator *self, const char *message) {
  if (self->at >= self->end)
    message = _ ("the text ends too early; the file may be cut off");
  else
    message = explain (self, message);
  self->report->error_offset = MIN (self->at, self->end) - self->text;
  g_set_error_literal (self->error, DIO_ERROR, DIO_ERROR_SYNTAX, message);
  return FALSE;
}

/* Half of a file is indentation, which this reads eight bytes at a time. */
static inline const char *skip_blanks (const char *at, const char *end) {
  while (*at <= ' ' && (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t')) {
    guint64 others = 0;
    for (at++; others == 0 && *at == ' ' && end - at >= (gssize) sizeof others;) {
      memcpy (&others, at, sizeof others);
      others = GUINT64_FROM_LE (others) ^ G_GUINT64_CONSTANT (0x2020202020202020);
      at += others != 0 ? (guint) __builtin_ctzll (others) / 8 : sizeof others;
    }
  }
  return at;
}

static inline void skip_space (Validator *self) {
  const char *at = skip_blanks (self->at, self->end);
  self->at = at;
  if (G_UNLIKELY (*at == '/')) {
    self->at = dio_scan_skip_space (at);
    self->report->irregular |= self->at != at;
  }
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

static gboolean check_escape (Validator *self) {
  const char escaped = self->at[1];
  if (escaped != '\0' && strchr ("\"\\/bfnrt", escaped) != NULL) {
    self->at += 2;
    return TRUE;
  }
  const int unit = read_unit (self->at);
  if (unit < 0)
    return fail (self, _ ("this is not a JSON escape; write a backslash as two"));
  if (unit == 0)
    return fail (self, _ ("a string cannot hold the character U+0000"));
  const gboolean high = (unit & 0xFC00) == 0xD800;
  if ((unit & 0xFC00) == 0xDC00 || (high && (read_unit (self->at + 6) & 0xFC00) != 0xDC00))
    return fail (self, _ ("this escape is only half of a surrogate pair"));
  self->at += high ? 12 : 6;
  return TRUE;
}

static gboolean check_string (Validator *self) {
  for (self->at++;;) {
    const guchar *at = (const guchar *) self->at;
    /* Most characters; the few others that stand for themselves pass as UTF-8 below. */
    while (*at > '"' && *at < 0x80 && *at != '\\')
      at++;
    self->at = (const char *) at;
    if (*at == '"') {
      self->at++;
      return TRUE;
    }
    if (*at == '\n' || *at == '\r')
      return fail (self, _ ("the string is not closed on this line"));
    if (*at < ' ')
      return fail (self, _ ("a control character in a string must be escaped"));
    if (*at == '\\') {
      if (!check_escape (self))
        return FALSE;
    } else if (g_utf8_get_char_validated (self->at, self->end - self->at) >= (gunichar) -2) {
      return fail (self, _ ("the text is not valid UTF-8; save the file as UTF-8"));
    } else {
      self->at = g_utf8_next_char (self->at);
    }
  }
}

static gboolean check_digits (Validator *self) {
  const char *at = self->at;
  if (!g_ascii_isdigit (*at))
    return fail (self, _ ("expected a digit"));
  while (g_ascii_isdigit (*at))
    at++;
  self->at = at;
  return TRUE;
}

static gboolean check_number (Validator *self) {
  if (*self->at == '-')
    self->at++;
  if (self->at[0] == '0' && g_ascii_isdigit (self->at[1]))
    return fail (self, _ ("a number cannot start with a zero before other digits"));
  if (!check_digits (self))
    return FALSE;
  if (*self->at == '.') {
    self->at++;
    if (!check_digits (self))
      return FALSE;
  }
  if (*self->at == 'e' || *self->at == 'E') {
    self->at += self->at[1] == '+' || self->at[1] == '-' ? 2 : 1;
    if (!check_digits (self))
      return FALSE;
  }
  return TRUE;
}

static gboolean check_value (Validator *self, guint depth);

static gboolean check_key (Validator *self) {
  if (*self->at != '"')
    return fail (self, _ ("expected a member’s name in double quotes"));
  if (!check_string (self))
    return FALSE;
  skip_space (self);
  if (*self->at != ':')
    return fail (self, _ ("expected “:” after the member’s name"));
  self->at++;
  skip_space (self);
  return TRUE;
}

static gboolean check_container (Validator *self, guint depth) {
  if (depth > DIO_MAX_JSON_DEPTH) {
    self->report->error_offset = self->at - self->text;
    g_set_error (self->error, DIO_ERROR, DIO_ERROR_LIMIT,
                 _ ("the JSON is nested deeper than the limit of %d levels"), DIO_MAX_JSON_DEPTH);
    return FALSE;
  }
  const char *start = self->at;
  const char close = *self->at++ == '{' ? '}' : ']';
  skip_space (self);
  while (*self->at != close) {
    if ((close == '}' && !check_key (self)) || !check_value (self, depth))
      return FALSE;
    skip_space (self);
    if (*self->at == close)
      break;
    if (*self->at != ',')
      return fail (self, close == '}' ? _ ("expected “,” or “}”") : _ ("expected “,” or “]”"));
    self->at++;
    skip_space (self);
    if (*self->at == close)
      self->report->irregular = TRUE;
  }
  self->at++;
  if (depth == OBJECT_DEPTH && close == '}' && self->objects != NULL)
    g_array_append_vals (self->objects, &(DioScanSpan){ start - self->text, self->at - self->text },
                         1);
  return TRUE;
}

static gboolean check_value (Validator *self, guint depth) {
  const char first = *self->at;
  if (first == '"')
    return check_string (self);
  if (first == '{' || first == '[')
    return check_container (self, depth + 1);
  if (first == '-' || g_ascii_isdigit (first))
    return check_number (self);
  static const char *const words[] = { "true", "false", "null" };
  for (guint i = 0; i < G_N_ELEMENTS (words); i++) {
    if (strncmp (self->at, words[i], strlen (words[i])) == 0) {
      self->at += strlen (words[i]);
      return TRUE;
    }
  }
  return fail (self, depth == 0 ? _ ("this is not JSON") : _ ("expected a JSON value"));
}

gboolean dio_scan_validate (const char *text, gsize length, DioScanReport *report, GError **error) {
  return dio_scan_validate_file (text, length, report, NULL, error);
}

gboolean dio_scan_validate_file (const char *text, gsize length, DioScanReport *report,
                                 GArray *objects, GError **error) {
  *report = (DioScanReport){ 0 };
  Validator self = { text, text + length, text, report, error, objects };
  skip_space (&self);
  if (!check_value (&self, 0))
    return FALSE;
  skip_space (&self);
  return self.at == self.end || fail (&self, _ ("there is more text after the end of the JSON"));
}
