/* Walks over runs of tokens. */
#include "source/tokens-private.h"

/* Looking further for the end of <…> would make a row of comparisons cost its square. */
#define MAX_ANGLE_TOKENS 200

void dio_cpp_file_clear (DioCppFile *file) {
  g_free (file->text);
  g_free (file->problem);
  g_clear_pointer (&file->tokens, g_array_unref);
  g_clear_pointer (&file->macros, g_array_unref);
}

guint dio_cpp_file_get_line (DioCppFile *file, gsize offset) {
  const gboolean forward = offset >= file->counted_to;
  const char *at = file->text + MIN (offset, file->counted_to);
  const char *end = file->text + MAX (offset, file->counted_to);
  for (; (at = memchr (at, '\n', (gsize) (end - at))) != NULL; at++)
    file->n_lines = forward ? file->n_lines + 1 : file->n_lines - 1;
  file->counted_to = offset;
  return file->n_lines + 1;
}

void dio_cpp_file_complain (DioCppFile *file, gsize offset, const char *message) {
  if (file->problem != NULL)
    return;
  file->problem = g_strdup (message);
  file->problem_at = offset;
}

guint dio_token_hash (gconstpointer data) {
  const DioToken *token = data;
  guint hash = 5381;
  for (guint i = 0; i < token->length; i++)
    hash = hash * 33 + (guchar) token->text[i];
  return hash;
}

gboolean dio_token_equal (gconstpointer a, gconstpointer b) {
  const DioToken *first = a, *second = b;
  return first->length == second->length && memcmp (first->text, second->text, first->length) == 0;
}

gboolean dio_token_is_one_of (const DioToken *token, const char *const *words) {
  for (; *words != NULL; words++)
    if (**words == *token->text && strncmp (*words, token->text, token->length) == 0 &&
        (*words)[token->length] == '\0')
      return TRUE;
  return FALSE;
}

gboolean dio_token_ends_with (const DioToken *token, const char *suffix) {
  const gsize length = strlen (suffix);
  return token->length >= length &&
         memcmp (token->text + token->length - length, suffix, length) == 0;
}

gboolean dio_token_is_capitals (const DioToken *token) {
  for (guint i = 0; i < token->length; i++)
    if (g_ascii_islower (token->text[i]))
      return FALSE;
  return token->kind == DIO_TOKEN_NAME && token->length > 2;
}

gboolean dio_token_begins_registration (const DioToken *token) {
  static const char *const words[] = { "RTTI_BEGIN_CLASS",
                                       "RTTI_BEGIN_CLASS_NO_DEFAULT_CONSTRUCTOR",
                                       "RTTI_BEGIN_STRUCT",
                                       "RTTI_BEGIN_STRUCT_NO_DEFAULT_CONSTRUCTOR",
                                       "RTTI_BEGIN_ENUM",
                                       "RTTI_DEFINE_BASE",
                                       "RTTI_DEFINE_CLASS",
                                       "RTTI_DEFINE_STRUCT",
                                       NULL };
  return (DIO_TOKEN_STARTS_WITH (token, "RTTI_BEGIN_") ||
          DIO_TOKEN_STARTS_WITH (token, "RTTI_DEFINE_")) &&
         dio_token_is_one_of (token, words);
}

static gboolean opens (guint kind) {
  return kind == '(' || kind == '[' || kind == '{';
}

static gboolean closes (guint kind) {
  return kind == ')' || kind == ']' || kind == '}';
}

DioTokens dio_tokens_read_group (DioTokens *tokens) {
  const DioToken *first = ++tokens->at;
  for (guint depth = 1; tokens->at < tokens->end; tokens->at++) {
    if (opens (tokens->at->kind))
      depth++;
    else if (closes (tokens->at->kind) && --depth == 0)
      return (DioTokens){ first, tokens->at++ };
    else if (dio_token_begins_registration (tokens->at))
      break;
  }
  return (DioTokens){ first, tokens->at };
}

gboolean dio_tokens_read_angles (DioTokens *tokens, DioTokens *inside) {
  if (dio_tokens_peek (tokens, 0) != '<')
    return FALSE;
  for (guint i = 1, angles = 1, brackets = 0; i < MAX_ANGLE_TOKENS; i++) {
    const guint kind = dio_tokens_peek (tokens, i);
    if (kind == DIO_TOKEN_END || kind == ';' || (closes (kind) && brackets-- == 0))
      break;
    brackets += (guint) opens (kind);
    angles += kind == '<' && brackets == 0;
    if (kind == '>' && brackets == 0 && --angles == 0) {
      *inside = (DioTokens){ tokens->at + 1, tokens->at + i };
      tokens->at += i + 1;
      return TRUE;
    }
  }
  return FALSE;
}

DioTokens dio_tokens_read_item (DioTokens *tokens) {
  const DioToken *first = tokens->at;
  for (guint kind; (kind = dio_tokens_peek (tokens, 0)) != DIO_TOKEN_END;) {
    DioTokens inside;
    if (kind == ',' || kind == ';' || closes (kind) || dio_token_begins_registration (tokens->at))
      break;
    if (opens (kind))
      dio_tokens_read_group (tokens);
    else if (tokens->at++->kind == DIO_TOKEN_NAME)
      dio_tokens_read_angles (tokens, &inside);
  }
  return (DioTokens){ first, tokens->at };
}

gboolean dio_tokens_next_item (DioTokens *list, DioTokens *item) {
  if (dio_tokens_are_empty (*list))
    return FALSE;
  *item = dio_tokens_read_item (list);
  if (!dio_tokens_take (list, ','))
    list->at = list->end;
  return TRUE;
}

gsize dio_tokens_get_size (DioTokens tokens) {
  gsize size = 0;
  for (; tokens.at != tokens.end; tokens.at++)
    size += tokens.at->length;
  return size;
}

char *dio_tokens_spell (DioTokens tokens) {
  GString *text = g_string_sized_new (40);
  for (const DioToken *token = tokens.at; token != tokens.end; token++) {
    if (token->spaced && token != tokens.at)
      g_string_append_c (text, ' ');
    g_string_append_len (text, token->text, token->length);
  }
  return g_string_free (text, FALSE);
}
