/* Reads numbers, strings and characters. */
#include "source/source-private.h"

DioConstant *dio_cpp_read_number (DioCppReader *reader, const DioToken *token) {
  char digits[100], *end = digits;
  for (guint i = 0; i < token->length && i + 1 < sizeof digits; i++)
    if (token->text[i] != '\'')
      *end++ = g_ascii_tolower (token->text[i]);
  *end = '\0';
  const gboolean is_integer =
      strpbrk (digits, g_str_has_prefix (digits, "0x") ? ".p" : ".e") == NULL;
  const gboolean is_binary = g_str_has_prefix (digits, "0b");
  const long double number =
      is_integer
          ? (long double) g_ascii_strtoull (digits + (is_binary ? 2 : 0), &end, is_binary ? 2 : 0)
          : g_ascii_strtod (digits, &end);
  return end[strspn (end, "ulf")] == '\0' ? dio_constant_new_number (reader, number, is_integer)
                                          : NULL;
}

static const char *append_escape (GString *text, const char *at, const char *end) {
  static const char letters[] = "ntrabfv", meanings[] = "\n\t\r\a\b\f\v";
  const gboolean is_unicode = *at == 'u' || *at == 'U', is_hex = is_unicode || *at == 'x';
  if (!is_hex && !g_ascii_isdigit (*at)) {
    const char *letter = strchr (letters, *at);
    if (*at != '\n' && *at != '\r')
      g_string_append_c (text, letter != NULL ? meanings[letter - letters] : *at);
    return at + (*at == '\r' ? 2 : 1);
  }
  guint code = 0, n_digits = *at == 'U' ? 8 : *at == 'u' ? 4 : *at == 'x' ? 2 : 3;
  for (at += is_hex;
       n_digits-- > 0 && at < end && (is_hex ? g_ascii_isxdigit (*at) : g_ascii_isdigit (*at));
       at++)
    code = code * (is_hex ? 16 : 8) + (guint) g_ascii_xdigit_value (*at);
  if (is_unicode)
    g_string_append_unichar (text, g_unichar_validate (code) ? code : 0xFFFD);
  else
    g_string_append_c (text, (char) code);
  return at;
}

/* FALSE if it is not closed. */
static gboolean append_literal (GString *text, const DioToken *token) {
  const char *at = memchr (token->text, (int) token->kind, token->length);
  const char *end = token->text + token->length - 1;
  if (at == NULL || at == end || *end != *at)
    return FALSE;
  const char *raw = at > token->text && at[-1] == 'R' ? memchr (at, '(', (gsize) (end - at)) : NULL;
  if (raw != NULL) {
    const gssize length = (end - raw) - (raw - at) - 1;
    g_string_append_len (text, raw + 1, MAX (length, 0));
    return TRUE;
  }
  for (at++; at < end;)
    if (*at == '\\')
      at = append_escape (text, at + 1, end);
    else
      g_string_append_c (text, *at++);
  return TRUE;
}

DioConstant *dio_cpp_read_quoted (DioCppReader *reader, DioTokens *tokens) {
  g_autoptr (GString) text = g_string_sized_new (60);
  const guint kind = tokens->at->kind;
  while (dio_tokens_peek (tokens, 0) == kind) {
    reader->fuel -= 1 + tokens->at->length / DIO_CPP_BYTES_PER_STEP;
    if (reader->fuel < 0 || !append_literal (text, tokens->at++))
      return NULL;
  }
  if (kind == DIO_TOKEN_CHAR)
    return dio_constant_new_number (reader, text->str[0], TRUE);
  /* It would be written into scenes with other letters than it has. */
  if (!g_utf8_validate (text->str, -1, NULL))
    return NULL;
  (void) (DIO_TOKENS_TAKE_WORD (tokens, "s") || DIO_TOKENS_TAKE_WORD (tokens, "sv"));
  return dio_constant_new_text (reader, DIO_CONSTANT_TEXT, text);
}
