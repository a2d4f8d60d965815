/* Expands macros. A file sees its own from where they are defined, and those of every header. */
#include "source/tokens-private.h"

/* Tokens, and bytes of made text, that expanding may handle. */
#define FILE_BUDGET 1000000
#define TOTAL_BUDGET 8000000
#define MAX_PARAMETERS 64
#define END_OF_MACRO 'E' /* A kind of token: the innermost macro may be expanded again. */

typedef struct {
  GHashTable *shared, *own; /* Names to DioMacro */
  guint64 sieve[256];       /* By first byte, a bit for each length that a macro's name has. */
  GPtrArray *active;        /* The macros that are being expanded. */
  GStringChunk *texts;
  gssize budget;
} Expander;

/* Tokens to come: first what macros gave, which is stacked with the next on top. */
typedef struct {
  GArray *stack;
  DioTokens rest;
  DioCppFile *file; /* Whose tokens `rest` are, unless they are an argument. */
  guint n_macros_passed;
} Input;

typedef struct {
  const DioToken *parameters[MAX_PARAMETERS];
  guint n_parameters;
  GArray *tokens;                 /* Of all arguments. */
  guint ends[MAX_PARAMETERS + 1]; /* Argument i lies from ends[i] to ends[i + 1]. */
} Call;

static void expand (Expander *self, Input *input, GArray *out, guint depth);

static guint64 get_sieve_bit (const DioToken *name) {
  return G_GUINT64_CONSTANT (1) << (name->length % 64);
}

static gboolean may_be_macro (const Expander *self, const DioToken *token) {
  return (self->sieve[(guchar) *token->text] & get_sieve_bit (token)) != 0;
}

static gboolean takes_arguments (const DioMacro *macro) {
  const DioTokens tokens = dio_tokens_of (macro->tokens);
  return dio_tokens_peek (&tokens, 1) == '(' && !tokens.at[1].spaced;
}

/* NAP's own, which are read as they stand. */
static gboolean is_reserved (const DioToken *name) {
  static const char *const words[] = { "RTTI_ENABLE",
                                       "RTTI_PROPERTY",
                                       "RTTI_PROPERTY_FILELINK",
                                       "RTTI_CONSTRUCTOR",
                                       "RTTI_VALUE_CONSTRUCTOR",
                                       "RTTI_FUNCTION",
                                       "RTTI_ENUM_VALUE",
                                       "RTTI_CUSTOM_REGISTRATION_FUNCTION",
                                       "RTTI_END_CLASS",
                                       "RTTI_END_STRUCT",
                                       "RTTI_END_ENUM",
                                       NULL };
  return dio_token_begins_registration (name) || dio_token_is_one_of (name, words);
}

static const DioMacro *find_macro (Expander *self, const DioToken *name, const GArray *out) {
  if (!may_be_macro (self, name) || name->kind != DIO_TOKEN_NAME || self->budget <= 0)
    return NULL;
  const DioMacro *macro = g_hash_table_lookup (self->own, name);
  /* A header that this file does not include may define OUTPUT, beside its EMode::OUTPUT. */
  if (macro == NULL && (out->len == 0 || dio_tokens_of (out).end[-1].kind != DIO_TOKEN_SCOPE))
    macro = g_hash_table_lookup (self->shared, name);
  if (macro == NULL || macro->removes || is_reserved (name) ||
      g_ptr_array_find (self->active, macro, NULL))
    return NULL;
  return macro;
}

/* The next token, which is not taken, or NULL. */
static const DioToken *peek (Expander *self, Input *input) {
  for (GArray *stack = input->stack; stack->len > 0; g_array_set_size (stack, stack->len - 1)) {
    const DioToken *top = dio_tokens_of (stack).end - 1;
    if (top->kind != END_OF_MACRO)
      return top;
    g_ptr_array_set_size (self->active, (gint) self->active->len - 1);
  }
  const GArray *macros = input->file != NULL ? input->file->macros : NULL;
  for (; macros != NULL && input->n_macros_passed < macros->len; input->n_macros_passed++) {
    DioMacro *macro = &g_array_index (macros, DioMacro, input->n_macros_passed);
    if (macro->position > input->rest.at - dio_tokens_of (input->file->tokens).at)
      break;
    g_hash_table_replace (self->own, macro->tokens->data, macro);
  }
  return dio_tokens_are_empty (input->rest) ? NULL : input->rest.at;
}

static gboolean take (Expander *self, Input *input, DioToken *token) {
  const DioToken *next = peek (self, input);
  if (next == NULL)
    return FALSE;
  *token = *next;
  if (input->stack->len > 0)
    g_array_set_size (input->stack, input->stack->len - 1);
  else
    input->rest.at++;
  return TRUE;
}

static void read_parameters (DioTokens list, Call *call) {
  static const DioToken rest = { "__VA_ARGS__", .length = 11 };
  for (DioTokens item; call->n_parameters < MAX_PARAMETERS && dio_tokens_next_item (&list, &item);)
    if (!dio_tokens_are_empty (item)) {
      call->parameters[call->n_parameters++] = item.at->kind == '.' ? &rest : item.at;
    }
}

static void read_arguments (Expander *self, Input *input, Call *call) {
  guint index = 0, depth = 0;
  DioToken token;
  take (self, input, &token);
  for (const DioToken *next; (next = peek (self, input)) != NULL; self->budget--) {
    if (dio_token_begins_registration (next) || !take (self, input, &token) ||
        (token.kind == ')' && depth-- == 0))
      break;
    depth += token.kind == '(';
    if (token.kind == ',' && depth == 0 && index + 1 < call->n_parameters)
      call->ends[++index] = call->tokens->len;
    else
      g_array_append_val (call->tokens, token);
  }
  while (index < call->n_parameters)
    call->ends[++index] = call->tokens->len;
}

static gboolean find_argument (const Call *call, const DioToken *name, DioTokens *argument) {
  for (guint i = 0; i < call->n_parameters; i++)
    if (dio_token_equal (call->parameters[i], name)) {
      const DioToken *first = (const DioToken *) call->tokens->data;
      *argument = (DioTokens){ first + call->ends[i], first + call->ends[i + 1] };
      return TRUE;
    }
  return FALSE;
}

static gboolean pay_for_text (Expander *self, DioTokens tokens) {
  self->budget -= (gssize) dio_tokens_get_size (tokens);
  return self->budget > 0;
}

static DioToken make_token (Expander *self, guint kind, const char *text) {
  return (DioToken){ g_string_chunk_insert (self->texts, text), .length = (guint) strlen (text),
                     .kind = kind };
}

static void append_as_string (Expander *self, DioTokens argument, GArray *out) {
  if (!pay_for_text (self, argument))
    return;
  g_autofree char *spelled = dio_tokens_spell (argument);
  g_autofree char *escaped = g_strescape (spelled, NULL);
  g_autofree char *quoted = g_strconcat ("\"", escaped, "\"", NULL);
  const DioToken string = make_token (self, DIO_TOKEN_STRING, quoted);
  g_array_append_val (out, string);
}

/* Joins the token at `index` to the one before it. */
static void paste (Expander *self, GArray *out, guint index) {
  DioToken *left = &g_array_index (out, DioToken, index - 1), *right = left + 1;
  if ((left->kind != DIO_TOKEN_NAME && left->kind != DIO_TOKEN_NUMBER) ||
      !pay_for_text (self, (DioTokens){ left, right + 1 }))
    return;
  right->spaced = FALSE;
  g_autofree char *text = dio_tokens_spell ((DioTokens){ left, right + 1 });
  const gboolean is_spaced = left->spaced;
  *left = make_token (self, left->kind, text);
  left->spaced = is_spaced;
  g_array_remove_index (out, index);
}

static void substitute (Expander *self, const Call *call, DioTokens body, GArray *out,
                        guint depth) {
  guint operand = 0; /* Where the last thing that was appended starts. */
  while (!dio_tokens_are_empty (body) && --self->budget > 0) {
    const gboolean is_pasted =
        dio_tokens_peek (&body, 1) != DIO_TOKEN_END && dio_tokens_take (&body, DIO_TOKEN_PASTE);
    const DioToken *token = body.at++;
    const guint start = out->len;
    DioTokens argument;
    if (token->kind == '#' && body.at != body.end && find_argument (call, body.at, &argument)) {
      append_as_string (self, argument, out);
      body.at++;
    } else if (!find_argument (call, token, &argument)) {
      g_array_append_vals (out, token, 1);
    } else if (is_pasted || dio_tokens_peek (&body, 0) == DIO_TOKEN_PASTE) {
      g_array_append_vals (out, argument.at, (guint) (argument.end - argument.at));
    } else {
      g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (DioToken));
      expand (self, &(Input){ stack, argument }, out, depth + 1);
    }
    self->budget -= out->len - start;
    if (out->len > start)
      g_array_index (out, DioToken, start).spaced = token->spaced;
    if (is_pasted && start > operand && out->len > start)
      paste (self, out, start);
    operand = is_pasted ? operand : start;
  }
}

static void call_macro (Expander *self, const DioMacro *macro, DioToken name, Input *input,
                        guint depth) {
  g_autoptr (GArray) arguments = g_array_sized_new (FALSE, FALSE, sizeof (DioToken), 8);
  g_autoptr (GArray) result = g_array_new (FALSE, FALSE, sizeof (DioToken));
  Call call = { .tokens = arguments };
  DioTokens body = dio_tokens_of (macro->tokens);
  body.at++;
  if (takes_arguments (macro)) {
    const DioTokens parameters = dio_tokens_read_group (&body);
    self->budget -= parameters.end - parameters.at;
    read_parameters (parameters, &call);
    read_arguments (self, input, &call);
  }
  if (depth > DIO_CPP_MAX_DEPTH || self->active->len > DIO_CPP_MAX_DEPTH)
    self->budget = 0;
  substitute (self, &call, body, result, depth);
  g_ptr_array_add (self->active, (gpointer) macro);
  g_array_append_vals (input->stack, &(DioToken){ .kind = END_OF_MACRO }, 1);
  for (guint i = result->len; i-- > 0;) {
    DioToken token = g_array_index (result, DioToken, i);
    token.offset = name.offset;
    token.expanded = TRUE;
    token.spaced = i > 0 ? token.spaced : name.spaced;
    g_array_append_val (input->stack, token);
  }
}

static void expand (Expander *self, Input *input, GArray *out, guint depth) {
  for (DioToken token; take (self, input, &token);) {
    const DioMacro *macro = find_macro (self, &token, out);
    const DioToken *next = macro != NULL && takes_arguments (macro) ? peek (self, input) : NULL;
    if (macro == NULL || (takes_arguments (macro) && (next == NULL || next->kind != '('))) {
      g_array_append_val (out, token);
      /* Most tokens are no macro, and are copied in runs. */
      const DioToken *run = input->rest.at;
      while (input->stack->len == 0 && input->rest.at != input->rest.end &&
             !may_be_macro (self, input->rest.at))
        input->rest.at++;
      g_array_append_vals (out, run, (guint) (input->rest.at - run));
      continue;
    }
    call_macro (self, macro, token, input, depth);
    if (self->budget <= 0 && input->file != NULL)
      dio_cpp_file_complain (
          input->file, token.offset,
          _ ("Macros are expanded only up to here: they grow too large or too deep"));
  }
}

/* Not every header is included everywhere, so a macro such as min () stays in its own. */
static gboolean is_for_all (const DioMacro *macro) {
  DioTokens tokens = dio_tokens_of (macro->tokens);
  if (dio_token_is_capitals (tokens.at))
    return !macro->removes;
  while (tokens.at != tokens.end && !DIO_TOKEN_STARTS_WITH (tokens.at, "RTTI_"))
    tokens.at++;
  return tokens.at != tokens.end;
}

static gboolean may_use_macros (const Expander *self, const DioCppFile *file) {
  DioTokens tokens = dio_tokens_of (file->tokens);
  for (; tokens.at != tokens.end; tokens.at++)
    if (may_be_macro (self, tokens.at) &&
        (file->macros != NULL || g_hash_table_contains (self->shared, tokens.at)))
      return TRUE;
  return FALSE;
}

void dio_cpp_expand_macros (DioCppFile *files, guint n_files, GStringChunk *texts) {
  g_autoptr (GHashTable) shared = g_hash_table_new (dio_token_hash, dio_token_equal);
  g_autoptr (GHashTable) own = g_hash_table_new (dio_token_hash, dio_token_equal);
  g_autoptr (GPtrArray) active = g_ptr_array_new ();
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (DioToken));
  Expander self = { shared, own, .active = active, .texts = texts };
  for (const DioCppFile *file = files; file < files + n_files; file++)
    for (guint i = 0; file->macros != NULL && i < file->macros->len; i++) {
      DioMacro *macro = &g_array_index (file->macros, DioMacro, i);
      DioToken *name = (DioToken *) macro->tokens->data;
      self.sieve[(guchar) *name->text] |= get_sieve_bit (name);
      if ((file->entry == NULL || file->entry->is_header) && is_for_all (macro) &&
          !g_hash_table_contains (shared, name))
        g_hash_table_insert (shared, name, macro);
    }
  gssize total = TOTAL_BUDGET;
  for (DioCppFile *file = files; file < files + n_files; file++) {
    if (file->tokens == NULL || !may_use_macros (&self, file))
      continue;
    /* Files that use up the total leave the others enough for ordinary use. */
    const gssize budget = CLAMP (total, 0, FILE_BUDGET) + 1000 + file->tokens->len;
    GArray *out = g_array_sized_new (FALSE, FALSE, sizeof (DioToken), file->tokens->len);
    self.budget = budget;
    g_hash_table_remove_all (own);
    expand (&self, &(Input){ stack, dio_tokens_of (file->tokens), file }, out, 0);
    total -= budget - self.budget;
    g_array_unref (file->tokens);
    file->tokens = out;
  }
}
