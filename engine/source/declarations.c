/* Enters a file's namespaces, classes, enums, aliases and variables as symbols. This knows no
 * names yet, so it goes by the look of a statement, and passes over one that it cannot place. */
#include "source/source-private.h"

typedef struct {
  DioCppReader *reader;
  DioCppFile *file;
  DioTokens tokens;
  guint depth;
} Parser;

typedef struct {
  DioCppSymbol *scope;
  const DioToken *first;
  DioTokens parameters;
  gboolean is_template, is_typedef, is_static;
} Statement;

static void read_block (Parser *self, DioCppSymbol *scope);

static guint peek (const Parser *self, guint ahead) {
  return dio_tokens_peek (&self->tokens, ahead);
}

static gboolean at_end (const Parser *self) {
  return peek (self, 0) == DIO_TOKEN_END || peek (self, 0) == '}' ||
         dio_token_begins_registration (self->tokens.at);
}

/* No statement holds one of these, so a half-written one ends there. */
static gboolean starts_statement (const DioToken *token) {
  static const char *const words[] = { "public", "protected", "private",     "namespace",
                                       "using",  "typedef",   "RTTI_ENABLE", NULL };
  return token->kind == DIO_TOKEN_NAME && dio_token_is_one_of (token, words);
}

/* Returns whether it ends in "= 0;". */
static gboolean skip_statement (Parser *self) {
  while (!at_end (self) && !starts_statement (self->tokens.at)) {
    const DioToken *token = self->tokens.at;
    if (token->kind == '(' || token->kind == '[' || token->kind == '{')
      dio_tokens_read_group (&self->tokens);
    else
      self->tokens.at++;
    if (token->kind == '=' && peek (self, 0) == DIO_TOKEN_NUMBER && peek (self, 1) == ';')
      return TRUE;
    if (token->kind == ';' || token->kind == '{' || token->kind == DIO_TOKEN_BODY)
      break;
  }
  return FALSE;
}

static void read_braces (Parser *self, DioCppSymbol *scope) {
  const DioToken *brace = self->tokens.at;
  if (self->depth >= DIO_CPP_MAX_DEPTH / 4) {
    dio_cpp_file_complain (self->file, brace->offset, _ ("This scope lies too deep to be read"));
    dio_tokens_read_group (&self->tokens);
    return;
  }
  self->tokens.at++;
  self->depth++;
  read_block (self, scope);
  self->depth--;
  if (!dio_tokens_take (&self->tokens, '}'))
    dio_cpp_file_complain (self->file, brace->offset, _ ("This brace is not closed"));
}

static DioCppSymbol *declare (Parser *self, const Statement *statement, const DioToken *name,
                              DioCppSymbolKind kind) {
  DioCppSymbol *symbol = dio_cpp_declare (self->reader, statement->scope, name, kind, self->file);
  if (kind != DIO_CPP_SCOPE) {
    symbol->declaration = (DioTokens){ statement->first, self->tokens.at };
    symbol->parameters = statement->parameters;
  }
  return symbol;
}

static void read_namespace (Parser *self, Statement *statement) {
  for (guint n_parts = 0; peek (self, 0) == DIO_TOKEN_NAME && n_parts < 8; n_parts++) {
    const DioToken *name = self->tokens.at++;
    if (dio_tokens_take (&self->tokens, '=')) {
      declare (self, statement, name, DIO_CPP_ALIAS)->type = dio_tokens_read_item (&self->tokens);
      return;
    }
    /* What an inline namespace holds is found in the one around it. */
    if (!DIO_TOKEN_IS (statement->first, "inline"))
      statement->scope = declare (self, statement, name, DIO_CPP_SCOPE);
    if (!dio_tokens_take (&self->tokens, DIO_TOKEN_SCOPE))
      break;
  }
  if (peek (self, 0) == '{')
    read_braces (self, statement->scope);
}

static void read_using (Parser *self, const Statement *statement) {
  if (DIO_TOKENS_TAKE_WORD (&self->tokens, "namespace")) {
    DioCppUsing *directive = DIO_CPP_NEW (self->reader, DioCppUsing);
    *directive = (DioCppUsing){ self->file->usings, statement->scope,
                                .name = dio_tokens_read_item (&self->tokens) };
    self->file->usings = directive;
    return;
  }
  const DioToken *name = NULL;
  if (peek (self, 0) == DIO_TOKEN_NAME && peek (self, 1) == '=') {
    name = self->tokens.at;
    self->tokens.at += 2;
  }
  const DioTokens type = dio_tokens_read_item (&self->tokens);
  /* In a class, the short form names what lookup finds in the base anyway. */
  if (name == NULL && statement->scope->kind != DIO_CPP_CLASS && type.end - type.at > 1)
    name = type.end - 1;
  if (name != NULL)
    declare (self, statement, name, DIO_CPP_ALIAS)->type = type;
}

/* Reads `name`, `name[2]`, and either with a value, up to the semicolon. */
static void read_variables (Parser *self, const Statement *statement, DioTokens type) {
  DioCppSymbol *symbols[16];
  guint length = 0;
  do {
    while (dio_tokens_take (&self->tokens, '*') || dio_tokens_take (&self->tokens, '&'))
      continue;
    if (peek (self, 0) != DIO_TOKEN_NAME || at_end (self) || starts_statement (self->tokens.at))
      break;
    DioCppSymbol *symbol = declare (self, statement, self->tokens.at++,
                                    statement->is_typedef ? DIO_CPP_ALIAS : DIO_CPP_VARIABLE);
    symbol->type = type;
    symbol->extent.at = self->tokens.at;
    while (peek (self, 0) == '[')
      dio_tokens_read_group (&self->tokens);
    symbol->extent.end = self->tokens.at;
    const gboolean is_bit_field = peek (self, 0) == ':';
    dio_tokens_take (&self->tokens, '=');
    const DioTokens value = dio_tokens_read_item (&self->tokens);
    symbol->value = is_bit_field ? (DioTokens){ 0 } : value;
    DioCppSymbol *owner = statement->scope;
    if (owner->kind == DIO_CPP_CLASS && !statement->is_static && !statement->is_typedef) {
      symbol->is_field = TRUE;
      *(owner->fields == NULL ? &owner->fields : &owner->last_field->next_field) = symbol;
      owner->last_field = symbol;
    }
    if (length < G_N_ELEMENTS (symbols))
      symbols[length++] = symbol;
  } while (dio_tokens_take (&self->tokens, ','));
  dio_tokens_take (&self->tokens, ';');
  while (length > 0)
    symbols[--length]->declaration.end = self->tokens.at;
}

static void read_enumerators (Parser *self, DioCppSymbol *symbol, gboolean is_scoped) {
  DioTokens list = dio_tokens_read_group (&self->tokens), item, value = { 0 };
  for (guint increment = 0; dio_tokens_next_item (&list, &item); increment++) {
    if (dio_tokens_peek (&item, 0) != DIO_TOKEN_NAME)
      continue;
    if (dio_tokens_peek (&item, 1) == '=') {
      value = (DioTokens){ item.at + 2, item.end };
      increment = 0;
    }
    DioCppSymbol *const scopes[] = { symbol, is_scoped ? NULL : symbol->parent };
    for (guint i = 0; i < G_N_ELEMENTS (scopes) && scopes[i] != NULL; i++) {
      DioCppSymbol *enumerator =
          dio_cpp_declare (self->reader, scopes[i], item.at, DIO_CPP_ENUMERATOR, self->file);
      enumerator->value = value;
      enumerator->increment = increment;
    }
  }
}

/* Reads `EXPORT alignas (8) Outer::Name<int> final`. NULL if it has no name. */
static const DioToken *read_class_name (Parser *self, Statement *statement, gboolean *is_special) {
  const DioToken *name = NULL;
  for (guint i = 0; i < 16 && !at_end (self); i++) {
    DioTokens arguments;
    if (peek (self, 0) == '[' || peek (self, 0) == '(') {
      dio_tokens_read_group (&self->tokens);
    } else if (name != NULL && dio_tokens_take (&self->tokens, DIO_TOKEN_SCOPE)) {
      statement->scope = declare (self, statement, name, DIO_CPP_SCOPE);
    } else if (dio_tokens_read_angles (&self->tokens, &arguments)) {
      *is_special = TRUE;
    } else if (peek (self, 0) != DIO_TOKEN_NAME) {
      break;
    } else if (!DIO_TOKENS_TAKE_WORD (&self->tokens, "final")) {
      name = self->tokens.at++;
    }
  }
  return name;
}

/* The name of `typedef struct { … } Name;` or of the variable in `enum { … } name;`. */
static const DioToken *find_name_after_body (const Parser *self) {
  DioTokens ahead = self->tokens;
  dio_tokens_read_group (&ahead);
  return dio_tokens_peek (&ahead, 0) == DIO_TOKEN_NAME ? ahead.at : NULL;
}

/* FALSE, with nothing read, where the keyword only starts the type of a variable or function. */
static gboolean read_class (Parser *self, const Statement *statement) {
  static const DioToken nameless = { "(unnamed)", .length = 9, .kind = DIO_TOKEN_NAME };
  const DioToken *keyword = self->tokens.at++;
  const gboolean is_enum = DIO_TOKEN_IS (keyword, "enum");
  const gboolean is_scoped = DIO_TOKENS_TAKE_WORD (&self->tokens, "class") ||
                             DIO_TOKENS_TAKE_WORD (&self->tokens, "struct");
  const DioToken *head = self->tokens.at;
  Statement inner = *statement;
  gboolean is_special = FALSE;
  const DioToken *name = read_class_name (self, &inner, &is_special);
  const gboolean has_bases = dio_tokens_take (&self->tokens, ':');
  DioTokens bases = { self->tokens.at };
  while (has_bases && !at_end (self) && peek (self, 0) != '{' && peek (self, 0) != ';')
    self->tokens.at++;
  bases.end = self->tokens.at;
  if (peek (self, 0) != '{') {
    const gboolean is_forward = name != NULL && !statement->is_typedef && peek (self, 0) == ';' &&
                                (name == head || dio_token_is_capitals (head));
    if (is_forward)
      declare (self, &inner, name, DIO_CPP_SCOPE);
    else if (!has_bases)
      self->tokens.at = keyword;
    return is_forward || has_bases;
  }
  if (is_special) {
    dio_tokens_read_group (&self->tokens);
    return TRUE;
  }
  if (name == NULL && statement->is_typedef)
    name = find_name_after_body (self);
  DioCppSymbol *symbol = declare (self, &inner, name != NULL ? name : &nameless,
                                  is_enum ? DIO_CPP_ENUM : DIO_CPP_CLASS);
  if (is_enum) {
    read_enumerators (self, symbol, is_scoped);
  } else {
    symbol->type = bases;
    read_braces (self, symbol);
  }
  const guint after = peek (self, 1);
  if (name != NULL && (after == ';' || after == '=' || after == ',' || after == '{'))
    read_variables (self, statement, (DioTokens){ name, name + 1 });
  return TRUE;
}

static void add_outside (Parser *self, const Statement *statement, DioTokens name, DioTokens value,
                         DioCppConstructor *constructor) {
  DioCppOutside *outside = DIO_CPP_NEW (self->reader, DioCppOutside);
  *outside =
      (DioCppOutside){ statement->scope,
                       self->file,
                       name,
                       value,
                       constructor,
                       statement->is_template && dio_tokens_are_empty (statement->parameters) };
  g_ptr_array_add (self->reader->outside, outside);
}

static void read_constructor (Parser *self, const Statement *statement, DioTokens name) {
  DioCppConstructor *constructor = DIO_CPP_NEW (self->reader, DioCppConstructor);
  constructor->file = self->file;
  constructor->parameters = dio_tokens_read_group (&self->tokens);
  (void) DIO_TOKENS_TAKE_WORD (&self->tokens, "noexcept");
  constructor->is_defined = peek (self, 0) != ';';
  if (dio_tokens_take (&self->tokens, ':')) {
    constructor->initializers.at = self->tokens.at;
    do {
      while (!at_end (self) && strchr ("({;B", (int) peek (self, 0)) == NULL)
        self->tokens.at++;
      if (peek (self, 0) == '(' || peek (self, 0) == '{')
        dio_tokens_read_group (&self->tokens);
    } while (dio_tokens_take (&self->tokens, ','));
    constructor->initializers.end = self->tokens.at;
  }
  skip_statement (self);
  if (name.end - name.at > 1) {
    add_outside (self, statement, name, (DioTokens){ 0 }, constructor);
  } else {
    constructor->next = statement->scope->constructors;
    statement->scope->constructors = constructor;
  }
}

/* name () { return value; } */
static void read_constant_function (Parser *self, const Statement *statement, DioTokens type) {
  self->tokens.at += 2;
  DioTokens body = dio_tokens_read_group (&self->tokens);
  if (!DIO_TOKENS_TAKE_WORD (&body, "return"))
    return;
  DioCppSymbol *symbol = declare (self, statement, type.end, DIO_CPP_VARIABLE);
  symbol->type = type;
  symbol->value = dio_tokens_read_item (&body);
  symbol->is_function = TRUE;
}

/* A function, a variable or a typedef. */
static void read_declaration (Parser *self, Statement *statement) {
  const DioToken *first = self->tokens.at;
  DioTokens name = { 0 }, arguments; /* The last one, with its qualifiers. */
  const DioToken *qualifier = NULL, *previous = NULL;
  while (!at_end (self) && !starts_statement (self->tokens.at)) {
    const DioToken *token = self->tokens.at;
    if (DIO_TOKEN_IS (token, "operator") || token->kind == '~') {
      skip_statement (self);
      return;
    }
    if (token->kind == DIO_TOKEN_NAME) {
      const gboolean is_qualified = previous != NULL && token[-1].kind == DIO_TOKEN_SCOPE;
      qualifier = is_qualified ? previous : NULL;
      name = (DioTokens){ is_qualified ? name.at : token, token + 1 };
      previous = self->tokens.at++;
      statement->is_static |= DIO_TOKEN_IS (token, "static");
      if (DIO_TOKEN_IS (token, "decltype") && peek (self, 0) == '(')
        dio_tokens_read_group (&self->tokens);
      dio_tokens_read_angles (&self->tokens, &arguments);
    } else if (token->kind == DIO_TOKEN_SCOPE || token->kind == '*' || token->kind == '&') {
      self->tokens.at++;
    } else {
      break;
    }
  }
  const guint next = peek (self, 0);
  DioCppSymbol *scope = statement->scope;
  const gboolean in_class = scope->kind == DIO_CPP_CLASS;
  const gboolean has_type = previous != NULL && name.at != first && name.end == self->tokens.at;
  const DioTokens type = { first, name.at };
  const gboolean is_free = has_type && qualifier == NULL && (statement->is_static || !in_class);
  /* const glm::vec2 size (1, 2); */
  const gboolean is_constructed = next == '(' && is_free &&
                                  (peek (self, 1) == DIO_TOKEN_NUMBER ||
                                   peek (self, 1) == DIO_TOKEN_STRING || peek (self, 1) == '-');
  const gboolean is_variable = is_constructed || (has_type && next != DIO_TOKEN_END &&
                                                  strchr (";={[,:", (int) next) != NULL);
  if (next == '(' && previous != NULL &&
      (qualifier != NULL ? dio_token_equal (qualifier, previous)
                         : in_class && dio_token_equal (&scope->name, previous))) {
    read_constructor (self, statement, name);
  } else if (next == '(' && is_free && peek (self, 1) == ')' && peek (self, 2) == '{') {
    read_constant_function (self, statement, type);
  } else if (!is_variable) {
    scope->has_pure_function |= skip_statement (self);
  } else if (qualifier != NULL) {
    dio_tokens_take (&self->tokens, '=');
    add_outside (self, statement, name, dio_tokens_read_item (&self->tokens), NULL);
  } else {
    self->tokens.at = previous;
    read_variables (self, statement, type);
  }
}

/* A macro that no file defines, such as DECLARE_COMPONENT. No semicolon need follow it. */
static gboolean skip_macro (Parser *self, const DioCppSymbol *scope) {
  const DioToken *name = self->tokens.at;
  if (peek (self, 1) != '(' || dio_token_equal (name, &scope->name) ||
      !(dio_token_is_capitals (name) || DIO_TOKEN_STARTS_WITH (name, "_") ||
        DIO_TOKEN_IS (name, "alignas")))
    return FALSE;
  self->tokens.at++;
  dio_tokens_read_group (&self->tokens);
  if (scope->kind != DIO_CPP_CLASS &&
      (DIO_TOKEN_STARTS_WITH (name, "DEFINE_") || DIO_TOKEN_STARTS_WITH (name, "RTTI_")) &&
      self->file->entry != NULL)
    dio_source_warn (self->reader->warnings, self->file->entry->path,
                     dio_cpp_file_get_line (self->file, name->offset),
                     _ ("What %.*s registers here could not be read"), (int) MIN (name->length, 80),
                     name->text);
  return TRUE;
}

static void read_statement (Parser *self, DioCppSymbol *scope) {
  static const char *const ignored[] = { "public", "protected", "private", NULL };
  static const char *const keywords[] = { "class", "struct", "union", "enum", NULL };
  DioTokens *tokens = &self->tokens;
  Statement statement = { scope, tokens->at };
  while (DIO_TOKENS_TAKE_WORD (tokens, "template")) {
    statement.is_template = TRUE;
    dio_tokens_read_angles (tokens, &statement.parameters);
  }
  while (peek (self, 0) == '[')
    dio_tokens_read_group (tokens);
  (void) DIO_TOKENS_TAKE_WORD (tokens, "inline");
  statement.is_typedef = DIO_TOKENS_TAKE_WORD (tokens, "typedef");
  if (at_end (self))
    return;
  const DioToken *word = tokens->at;
  const gboolean is_lone_macro =
      dio_token_is_capitals (word) && peek (self, 1) == DIO_TOKEN_NAME &&
      (dio_token_is_one_of (word + 1, keywords) || DIO_TOKEN_IS (word + 1, "template"));
  if (word->kind == '{') {
    dio_tokens_read_group (tokens);
  } else if (is_lone_macro || dio_token_is_one_of (word, ignored) ||
             (word->kind != DIO_TOKEN_NAME && word->kind != DIO_TOKEN_SCOPE && word->kind != '~')) {
    tokens->at++;
  } else if (DIO_TOKEN_IS (word, "RTTI_ENABLE") || DIO_TOKEN_IS (word, "RTTR_ENABLE")) {
    tokens->at++;
    if (peek (self, 0) == '(' && scope->kind == DIO_CPP_CLASS) {
      scope->rtti_bases = dio_tokens_read_group (tokens);
      scope->has_rtti = TRUE;
    }
  } else if (DIO_TOKENS_TAKE_WORD (tokens, "namespace")) {
    read_namespace (self, &statement);
  } else if (DIO_TOKENS_TAKE_WORD (tokens, "using")) {
    read_using (self, &statement);
  } else if (DIO_TOKEN_IS (word, "extern") && peek (self, 1) == DIO_TOKEN_STRING) {
    tokens->at += 2;
    if (peek (self, 0) == '{')
      read_braces (self, scope);
  } else if (DIO_TOKEN_IS (word, "friend")) {
    skip_statement (self);
  } else if (!skip_macro (self, scope) &&
             !(dio_token_is_one_of (word, keywords) && read_class (self, &statement))) {
    read_declaration (self, &statement);
  }
  if (tokens->at == statement.first)
    tokens->at++;
}

static void read_block (Parser *self, DioCppSymbol *scope) {
  while (peek (self, 0) != DIO_TOKEN_END && peek (self, 0) != '}') {
    if (!dio_token_begins_registration (self->tokens.at))
      read_statement (self, scope);
    else if (scope->kind != DIO_CPP_CLASS)
      dio_cpp_read_registration (self->reader, self->file, scope, &self->tokens);
    else
      return;
  }
}

void dio_cpp_read_declarations (DioCppReader *reader, DioCppFile *file) {
  Parser self = { reader, file, dio_tokens_of (file->tokens) };
  for (read_block (&self, reader->root); peek (&self, 0) == '}'; read_block (&self, reader->root))
    dio_cpp_file_complain (file, self.tokens.at++->offset, _ ("This brace closes nothing"));
}

const DioToken *dio_cpp_split_parameter (DioTokens parameter, DioTokens *fallback) {
  const DioToken *end = parameter.at;
  while (end != parameter.end && end->kind != '=')
    end++;
  *fallback = (DioTokens){ end != parameter.end ? end + 1 : end, parameter.end };
  return end - parameter.at > 1 && end[-1].kind == DIO_TOKEN_NAME ? end - 1 : NULL;
}
