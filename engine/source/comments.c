/* Finds the comment that belongs to a declaration, in the text between its tokens and the next. */
#include "source/tokens-private.h"

#define MAX_GAP 8192 /* Bytes that are searched on either side of a declaration. */
#define MAX_DESCRIPTION 500

typedef struct {
  const char *start, *end;
} Span;

static gboolean starts_comment (const char *at) {
  return at[0] == '/' && (at[1] == '/' || at[1] == '*');
}

static const char *skip_comment (const char *at, const char *limit) {
  const char *ending = at[1] == '/' ? "\n" : "*/";
  const char *end =
      limit - at < 2 ? NULL : memmem (at + 2, (gsize) (limit - at - 2), ending, strlen (ending));
  return end == NULL ? limit : at[1] == '/' ? end : end + 2;
}

static gboolean points_back (const char *comment) {
  return comment[2] != '\0' && comment[3] == '<';
}

static Span find_trailing (const DioCppFile *file, const DioToken *last) {
  Span span = { 0 };
  if (last->expanded)
    return span;
  const char *at = last->text + last->length;
  const char *limit = at + MIN (MAX_GAP, (gsize) (file->text + file->length - at));
  for (gboolean is_first_line = TRUE; at < limit;) {
    if (starts_comment (at) && (is_first_line || points_back (at))) {
      span.start = span.start != NULL ? span.start : at;
      span.end = at = skip_comment (at, limit);
    } else if (g_ascii_isspace (*at)) {
      is_first_line &= *at++ != '\n';
    } else {
      break;
    }
  }
  return span;
}

static Span find_preceding (const DioCppFile *file, const DioToken *first) {
  Span span = { 0 };
  if (first->expanded)
    return span;
  const DioToken *before = first != dio_tokens_of (file->tokens).at ? first - 1 : NULL;
  const gsize from = before == NULL ? 0 : before->offset + (before->expanded ? 0 : before->length);
  const char *at = file->text + MAX (from, first->offset - MIN (first->offset, MAX_GAP));
  guint n_newlines = before == NULL; /* Since the last thing that is not white space. */
  while (at < first->text) {
    if (starts_comment (at)) {
      const gboolean continues = span.start != NULL && span.start[1] == '/' && at[1] == '/';
      if (n_newlines == 0 || points_back (at) || g_str_has_prefix (at, "////"))
        span.start = NULL;
      else if (!continues || n_newlines > 1)
        span.start = at;
      span.end = at = skip_comment (at, first->text);
      n_newlines = 0;
    } else if (g_ascii_isspace (*at)) {
      n_newlines += *at++ == '\n';
    } else {
      span.start = NULL;
      n_newlines = 0;
      at++;
    }
  }
  /* A plain comment that a blank line follows is a heading or a licence. */
  if (span.start == NULL || (n_newlines > 1 && !g_str_has_prefix (span.start, "/**")))
    return (Span){ 0 };
  return span;
}

/* The words of its first paragraph, on one line. */
static GString *read_words (Span span) {
  GString *words = g_string_sized_new (100);
  for (const char *at = span.start, *end; at < span.end; at = end + 1) {
    end = memchr (at, '\n', (gsize) (span.end - at));
    end = end != NULL ? end : span.end;
    const char *last = end;
    while (at < last && strchr (" \t/*!<", *at) != NULL)
      at++;
    while (last > at && strchr (" \t\r/*", last[-1]) != NULL)
      last--;
    if (last - at > 6 && (*at == '@' || *at == '\\') && strncmp (at + 1, "brief ", 6) == 0)
      at += 7;
    if (words->len > 0 && (at == last || *at == '@' || g_str_has_prefix (at, "~~~")))
      break;
    for (gboolean is_spaced = TRUE; at < last; at++) {
      if ((guchar) *at > ' ' && is_spaced && words->len > 0)
        g_string_append_c (words, ' ');
      is_spaced = (guchar) *at <= ' ';
      if (!is_spaced)
        g_string_append_c (words, *at);
    }
  }
  return words;
}

static char *finish (const char *words) {
  if (*words == '\0')
    return NULL;
  g_autofree char *text = g_utf8_make_valid (words, -1);
  if (strlen (text) <= MAX_DESCRIPTION)
    return g_steal_pointer (&text);
  *g_utf8_find_prev_char (text, text + MAX_DESCRIPTION) = '\0';
  return g_strconcat (text, "…", NULL);
}

/* NAP's habit is "Property: 'Name' what it is for". */
static const char *skip_property_name (const char *text) {
  if (g_ascii_strncasecmp (text, "Property", 8) == 0) {
    const char *after = text + 8 + strspn (text + 8, " ");
    if (*after == ':' || *after == '\'' || *after == '"')
      text = after + strspn (after, ": ");
  }
  const char *closing = *text == '\'' || *text == '"' ? strchr (text + 1, *text) : NULL;
  return closing != NULL ? closing + 1 + strspn (closing + 1, " :,-") : text;
}

static gboolean looks_like_code (const GString *words) {
  return words->len > 0 && (strchr (";{}", words->str[words->len - 1]) != NULL ||
                            strstr (words->str, "; //") != NULL);
}

char *dio_cpp_describe_member (const DioCppFile *file, DioTokens declaration) {
  const Span trailing = find_trailing (file, declaration.end - 1);
  g_autoptr (GString) words =
      read_words (trailing.start != NULL ? trailing : find_preceding (file, declaration.at));
  return looks_like_code (words) ? NULL : finish (skip_property_name (words->str));
}

char *dio_cpp_describe_class (const DioCppFile *file, DioTokens declaration) {
  g_autoptr (GString) words = read_words (find_preceding (file, declaration.at));
  if (looks_like_code (words))
    return NULL;
  for (char *stop = words->str; (stop = strstr (stop, ". ")) != NULL; stop++)
    if (g_ascii_isupper (stop[2]) && (stop - words->str < 2 || stop[-2] != '.')) /* Not "e.g." */
      stop[1] = '\0';
  return finish (words->str);
}
