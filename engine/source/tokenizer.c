/* Cuts a file into tokens and follows its directives. Most of a file is comments and function
 * bodies, which are passed over without making tokens. Includes are not followed: every file is
 * read once, and all see each other's declarations. */
#include "source/tokens-private.h"

#define MAX_TOKENS 1000000
#define MAX_RAW_DELIMITER 16

/* The build may define names that no file does. So a branch whose condition is in doubt is read,
 * and is taken back if another follows it. */
typedef enum {
  BRANCH_FALSE,
  BRANCH_DOUBTFUL,
  BRANCH_TRUE,
  BRANCH_PAST, /* An earlier one was true, or the whole #if lies in a dead branch. */
} Branch;

typedef struct {
  guint n_tokens, n_macros;
  guint body_depth; /* Open braces of the function body that is being passed over. */
} Progress;

typedef struct {
  Branch branch;
  gboolean has_doubtful;
  Progress start;
} Conditional;

typedef struct {
  DioCppFile *file;
  const char *at;
  GArray *conditionals;
  GHashTable *defined; /* Names that this file defines, to whether they are other than 0. */
  guint body_depth, n_macro_tokens;
  gboolean is_dead;
  gboolean keeps_bodies;
} Tokenizer;

static inline gboolean is_name_char (char c) {
  return g_ascii_isalnum (c) || c == '_' || (guchar) c >= 0x80;
}

static void complain (Tokenizer *self, const char *at, const char *message) {
  dio_cpp_file_complain (self->file, (gsize) (at - self->file->text), message);
}

/* The line end, or the NUL, that no backslash escapes. */
static const char *find_line_end (const char *at) {
  for (;; at++) {
    at = strchrnul (at, '\n');
    if (*at == '\0' || (at[-1] != '\\' && !(at[-1] == '\r' && at[-2] == '\\')))
      return at;
  }
}

/* Returns `at` where no comment starts. */
static const char *skip_comment (Tokenizer *self, const char *at) {
  if (at[1] == '/')
    return find_line_end (at + 2);
  if (at[1] != '*')
    return at;
  for (const char *end = at + 2; *end != '\0' && (end = strchr (end + 1, '/')) != NULL;)
    if (end[-1] == '*')
      return end + 1;
  complain (self, at, _ ("This comment does not end"));
  return self->file->text + self->file->length;
}

static const char *skip_space (Tokenizer *self, const char *at, gboolean within_line) {
  for (const char *next;; at = next) {
    while (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\f' || (*at == '\n' && !within_line))
      at++;
    if (*at == '/')
      next = skip_comment (self, at);
    else if (*at == '\\')
      next = at[1] == '\n' ? at + 2 : at[1] == '\r' && at[2] == '\n' ? at + 3 : at;
    else
      next = at;
    if (next == at)
      return at;
  }
}

/* One that is not closed ends with its line. */
static const char *skip_quoted (Tokenizer *self, const char *at) {
  const char quote = *at;
  if (quote == '"' && at > self->file->text && at[-1] == 'R') {
    char ending[MAX_RAW_DELIMITER + 3];
    guint length = 0;
    while (length < MAX_RAW_DELIMITER && strchr ("( )\\\n\"", at[length + 1]) == NULL)
      length++;
    if (at[length + 1] == '(') {
      g_snprintf (ending, sizeof ending, ")%.*s\"", (int) length, at + 1);
      const char *end = self->file->text + self->file->length;
      const char *found = memmem (at, (gsize) (end - at), ending, length + 2);
      if (found == NULL)
        complain (self, at, _ ("This string does not end"));
      return found != NULL ? found + length + 2 : end;
    }
  }
  for (at++; *at != quote && *at != '\n' && *at != '\0'; at++)
    if (*at == '\\' && at[1] != '\0')
      at += at[1] == '\r' && at[2] == '\n' ? 2 : 1;
  return at + (*at == quote);
}

static const char *skip_number (const char *at) {
  const gboolean is_hex = at[0] == '0' && g_ascii_tolower (at[1]) == 'x';
  while (is_name_char (*at) || *at == '.' || (*at == '\'' && g_ascii_isxdigit (at[1])) ||
         ((*at == '-' || *at == '+') && g_ascii_tolower (at[-1]) == (is_hex ? 'p' : 'e')))
    at++;
  return at;
}

static inline DioToken read_token (Tokenizer *self, const char *start) {
  static const char *const prefixes[] = { "R", "L", "u", "U", "u8", "LR", "uR", "UR", "u8R", NULL };
  const char *at = start;
  guint kind = (guchar) *at;
  if (g_ascii_isdigit (*at) || (*at == '.' && g_ascii_isdigit (at[1]))) {
    kind = DIO_TOKEN_NUMBER;
    at = skip_number (at);
  } else if (is_name_char (*at)) {
    kind = DIO_TOKEN_NAME;
    while (is_name_char (*at))
      at++;
    if (*at == '"' &&
        dio_token_is_one_of (&(DioToken){ start, .length = (guint) (at - start) }, prefixes)) {
      kind = DIO_TOKEN_STRING;
      at = skip_quoted (self, at);
    }
  } else if (*at == '"' || *at == '\'') {
    at = skip_quoted (self, at);
  } else if ((*at == ':' || *at == '#') && at[1] == *at) {
    kind = *at == ':' ? DIO_TOKEN_SCOPE : DIO_TOKEN_PASTE;
    at += 2;
  } else {
    at++;
  }
  const DioToken token = {
    start, (guint) (start - self->file->text), start != self->at, FALSE, (guint) (at - start), kind
  };
  self->at = at;
  return token;
}

static GArray *read_line (Tokenizer *self) {
  GArray *line = g_array_new (FALSE, FALSE, sizeof (DioToken));
  const char *at;
  while (*(at = skip_space (self, self->at, TRUE)) != '\n' && *at != '\0') {
    const DioToken token = read_token (self, at);
    if (line->len < MAX_TOKENS)
      g_array_append_val (line, token);
  }
  self->at = at;
  return line;
}

static gboolean is_zero (const DioToken *token) {
  return DIO_TOKEN_IS (token, "0") || DIO_TOKEN_IS (token, "false");
}

static Branch invert (Branch branch) {
  return branch == BRANCH_TRUE ? BRANCH_FALSE : BRANCH_TRUE;
}

static Branch test_name (const Tokenizer *self, const DioToken *name, gboolean by_value) {
  static const char *const predefined[] = { "__cplusplus", "__linux__", "__GNUC__", "true", NULL };
  gpointer is_true = NULL;
  if (self->defined != NULL && g_hash_table_lookup_extended (self->defined, name, NULL, &is_true))
    return is_true != NULL || !by_value ? BRANCH_TRUE : BRANCH_FALSE;
  if (is_zero (name))
    return BRANCH_FALSE;
  return name->kind == DIO_TOKEN_NUMBER || dio_token_is_one_of (name, predefined) ? BRANCH_TRUE
                                                                                  : BRANCH_DOUBTFUL;
}

/* Names, numbers, defined, !, && and ||. Anything else is in doubt. */
static Branch test_condition (const Tokenizer *self, DioTokens line, guint depth) {
  Branch any = BRANCH_FALSE, all = BRANCH_TRUE;
  for (;;) {
    const gboolean negated = dio_tokens_take (&line, '!');
    const gboolean by_value = !DIO_TOKENS_TAKE_WORD (&line, "defined");
    if (dio_tokens_are_empty (line) || depth > 8)
      return BRANCH_DOUBTFUL;
    Branch term;
    if (line.at->kind == '(') {
      const DioTokens inside = dio_tokens_read_group (&line);
      term = by_value || dio_tokens_are_empty (inside) ? test_condition (self, inside, depth + 1)
                                                       : test_name (self, inside.at, FALSE);
    } else {
      term = test_name (self, line.at++, by_value);
    }
    all = MIN (all, negated ? invert (term) : term);
    const guint sign = dio_tokens_peek (&line, 0);
    if (sign == DIO_TOKEN_END)
      return MAX (any, all);
    if ((sign != '&' && sign != '|') || dio_tokens_peek (&line, 1) != sign)
      return BRANCH_DOUBTFUL;
    line.at += 2;
    if (sign == '|') {
      any = MAX (any, all);
      all = BRANCH_TRUE;
    }
  }
}

static Branch test_directive (const Tokenizer *self, const DioToken *word, DioTokens line) {
  if (DIO_TOKEN_IS (word, "else"))
    return BRANCH_TRUE;
  if (!dio_token_ends_with (word, "def") || dio_tokens_are_empty (line))
    return test_condition (self, line, 0);
  const Branch branch = test_name (self, line.at, FALSE);
  return dio_token_ends_with (word, "ndef") ? invert (branch) : branch;
}

static void take_back (Tokenizer *self, Progress start) {
  DioCppFile *file = self->file;
  g_array_set_size (file->tokens, start.n_tokens);
  self->body_depth = start.body_depth;
  for (guint i = start.n_macros; file->macros != NULL && i < file->macros->len; i++)
    g_hash_table_remove (self->defined, g_array_index (file->macros, DioMacro, i).tokens->data);
  if (file->macros != NULL)
    g_array_set_size (file->macros, start.n_macros);
}

static void follow_conditional (Tokenizer *self, const DioToken *word, DioTokens line) {
  const DioCppFile *file = self->file;
  GArray *stack = self->conditionals;
  if (DIO_TOKEN_STARTS_WITH (word, "if")) {
    const Conditional fresh = { self->is_dead ? BRANCH_PAST : BRANCH_FALSE,
                                FALSE,
                                { file->tokens->len, file->macros != NULL ? file->macros->len : 0,
                                  self->body_depth } };
    g_array_append_val (stack, fresh);
  }
  if (stack->len == 0)
    return;
  Conditional *top = &g_array_index (stack, Conditional, stack->len - 1);
  if (DIO_TOKEN_IS (word, "endif")) {
    g_array_set_size (stack, stack->len - 1);
    top = stack->len > 0 ? top - 1 : NULL;
  } else if (top->branch >= BRANCH_TRUE) {
    top->branch = BRANCH_PAST;
  } else {
    top->branch = test_directive (self, word, line);
    if (top->branch != BRANCH_FALSE && top->has_doubtful)
      take_back (self, top->start);
    top->has_doubtful |= top->branch == BRANCH_DOUBTFUL;
  }
  self->is_dead = top != NULL && (top->branch == BRANCH_FALSE || top->branch == BRANCH_PAST);
}

static void clear_macro (gpointer macro) {
  g_array_unref (((DioMacro *) macro)->tokens);
}

static void add_macro (Tokenizer *self, GArray *line, gboolean removes) {
  DioCppFile *file = self->file;
  if (file->macros == NULL) {
    file->macros = dio_array_new_full (sizeof (DioMacro), clear_macro);
    self->defined = g_hash_table_new (dio_token_hash, dio_token_equal);
  }
  const DioMacro macro = { g_array_ref (line), file->tokens->len, removes };
  g_array_append_val (file->macros, macro);
  self->n_macro_tokens += line->len;
  DioToken *name = (DioToken *) line->data;
  if (removes)
    g_hash_table_remove (self->defined, name);
  else
    g_hash_table_replace (self->defined, name,
                          GINT_TO_POINTER (line->len != 2 || !is_zero (name + 1)));
}

static void follow_directive (Tokenizer *self, const char *hash) {
  self->at = skip_space (self, hash + 1, TRUE);
  if (!g_ascii_isalpha (*self->at))
    return;
  const DioToken word = read_token (self, self->at);
  if (DIO_TOKEN_IS (&word, "include")) {
    self->at += strcspn (self->at, "\n>");
    self->at += *self->at == '>';
    return;
  }
  g_autoptr (GArray) line = read_line (self);
  const gboolean removes = DIO_TOKEN_IS (&word, "undef");
  if (dio_token_is_one_of (&word, DIO_NAMES ("if", "ifdef", "ifndef", "elif", "else", "endif")))
    follow_conditional (self, &word, dio_tokens_of (line));
  else if ((removes || DIO_TOKEN_IS (&word, "define")) && !self->is_dead && line->len > 0)
    add_macro (self, line, removes);
}

/* Goes on to the next thing that matters in a function body or a dead branch. */
static void pass_over (Tokenizer *self) {
  const char *at = self->at + strcspn (self->at, "{}\"'/#");
  self->at = at + (*at != '\0');
  if (*at == '#')
    follow_directive (self, at);
  else if (*at == '/')
    self->at = MAX (skip_comment (self, at), at + 1);
  else if (*at == '"' || (*at == '\'' && !(g_ascii_isxdigit (at[-1]) && g_ascii_isxdigit (at[1]))))
    self->at = skip_quoted (self, at);
  else if (*at == '{' && !self->is_dead)
    self->body_depth++;
  else if (*at == '}' && !self->is_dead && --self->body_depth == 0) {
    DioToken *body = &g_array_index (self->file->tokens, DioToken, self->file->tokens->len - 1);
    body->length = (guint) (self->at - body->text);
  }
}

static gboolean precedes_body (const DioToken *token) {
  return token->kind == ')' || DIO_TOKEN_IS (token, "const") || DIO_TOKEN_IS (token, "override") ||
         DIO_TOKEN_IS (token, "noexcept");
}

/* The name of a property may come from a function that only returns a literal. */
static gboolean returns_literal (const char *brace) {
  const char *at = brace + 1 + strspn (brace + 1, " \t\r\n");
  return strncmp (at, "return ", 7) == 0 && (at[7] == '"' || g_ascii_isdigit (at[7]));
}

/* FALSE if a function body does not end. */
static gboolean read_all (Tokenizer *self) {
  GArray *tokens = self->file->tokens;
  DioToken batch[64];
  while (*self->at != '\0') {
    if (self->is_dead || self->body_depth > 0) {
      pass_over (self);
      continue;
    }
    /* Appending each token alone would take a third of the time. */
    const DioToken *last = tokens->len > 0 ? dio_tokens_of (tokens).end - 1 : NULL;
    const char *at = self->at;
    guint length = 0;
    while (length < G_N_ELEMENTS (batch) && self->body_depth == 0 &&
           *(at = skip_space (self, self->at, FALSE)) != '#' && *at != '\0') {
      batch[length] = read_token (self, at);
      if (*at == '{' && last != NULL && precedes_body (last) && !self->keeps_bodies &&
          !returns_literal (at)) {
        batch[length].kind = DIO_TOKEN_BODY;
        self->body_depth = 1;
      }
      last = &batch[length++];
    }
    g_array_append_vals (tokens, batch, length);
    if (*at == '#')
      follow_directive (self, at);
    else if (*at == '\0')
      break;
    if (tokens->len > MAX_TOKENS) {
      complain (self, at, _ ("The file is read only up to here: it declares too much"));
      return TRUE;
    }
  }
  if (self->is_dead)
    complain (self, self->at, _ ("An #if does not end"));
  return self->body_depth == 0;
}

guint dio_cpp_tokenize (DioCppFile *file) {
  g_autoptr (GArray) conditionals = g_array_new (FALSE, FALSE, sizeof (Conditional));
  file->tokens = g_array_sized_new (FALSE, FALSE, sizeof (DioToken), 64);
  Tokenizer self = { file, file->text, conditionals };
  if (!read_all (&self)) {
    /* The body has swallowed the rest of the file, where registrations may stand. */
    complain (&self, dio_tokens_of (file->tokens).end[-1].text, _ ("This brace is not closed"));
    take_back (&self, (Progress){ 0 });
    g_array_set_size (conditionals, 0);
    self = (Tokenizer){ file, file->text, conditionals, self.defined, .keeps_bodies = TRUE };
    read_all (&self);
  }
  g_clear_pointer (&self.defined, g_hash_table_unref);
  return file->tokens->len + self.n_macro_tokens;
}
