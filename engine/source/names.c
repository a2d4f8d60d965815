/* Resolves names by C++'s scopes, through aliases and the arguments of templates. */
#include "source/source-private.h"

#define MAX_ARGUMENTS 16 /* Of a template; also the most bases. */
#define MAX_USINGS 64

typedef struct {
  DioCppSymbol *symbol;
  DioCppType *owner;
  DioCppType *type; /* Already: a template's argument, or a class's name within itself. */
} Found;

/* NULL if the name grows too long. */
static DioCppType *make_type (DioCppReader *reader, DioCppType *outer, const DioToken *part,
                              DioCppSymbol *symbol, DioCppType **arguments, guint n_arguments) {
  const gboolean is_plain =
      symbol != NULL && n_arguments == 0 && (outer == NULL || outer == symbol->parent->plain);
  if (is_plain && symbol->plain != NULL)
    return symbol->plain;
  if (part->length > DIO_CPP_MAX_NAME && !is_plain)
    return NULL;
  g_autoptr (GString) name = g_string_sized_new (100);
  if (outer != NULL && *outer->name != '\0')
    g_string_append (g_string_append (name, outer->name), "::");
  g_string_append_len (name, part->text, MIN (part->length, DIO_CPP_MAX_NAME));
  const gsize bare_length = name->len;
  for (guint i = 0; i < n_arguments; i++)
    g_string_append (g_string_append_c (name, i == 0 ? '<' : ','), arguments[i]->name);
  if (n_arguments > 0)
    g_string_append_c (name, '>');
  if (name->len > DIO_CPP_MAX_NAME && !is_plain)
    return NULL;
  DioCppType *type = g_hash_table_lookup (reader->types, name->str);
  if (type == NULL) {
    reader->fuel -= (gssize) name->len / DIO_CPP_BYTES_PER_STEP;
    type = DIO_CPP_NEW (reader, DioCppType);
    type->name = g_string_chunk_insert (reader->texts, name->str);
    type->template = n_arguments == 0 ? type->name
                                      : g_string_chunk_insert_len (reader->texts, name->str,
                                                                   (gssize) bare_length);
    type->outer = outer;
    type->arguments = dio_cpp_alloc (reader, n_arguments * sizeof *arguments);
    for (; type->n_arguments < n_arguments; type->n_arguments++)
      type->arguments[type->n_arguments] = arguments[type->n_arguments];
    g_hash_table_insert (reader->types, (char *) type->name, type);
  }
  if (type->symbol == NULL && symbol != NULL) {
    type->symbol = symbol;
    type->known = n_arguments == 0 ? symbol->known : NULL;
  }
  if (is_plain)
    symbol->plain = type;
  return type;
}

DioCppType *dio_cpp_get_type (DioCppReader *reader, DioCppSymbol *symbol) {
  if (symbol->plain != NULL)
    return symbol->plain;
  DioCppType *outer = symbol->parent != NULL ? dio_cpp_get_type (reader, symbol->parent) : NULL;
  return make_type (reader, outer, &symbol->name, symbol, NULL, 0);
}

static DioCppType *get_named_type (DioCppReader *reader, const char *name) {
  return dio_cpp_get_type (reader, dio_cpp_declare_path (reader, name));
}

static DioCppType *follow_alias (DioCppReader *reader, DioCppType *alias);

DioCppType *dio_cpp_get_known_type (DioCppReader *reader, const char *name) {
  return name != NULL ? follow_alias (reader, get_named_type (reader, name)) : NULL;
}

/* A type that is no alias, or NULL. */
static DioCppType *follow_alias (DioCppReader *reader, DioCppType *alias) {
  if (alias == NULL || alias->symbol == NULL)
    return alias;
  const DioCppSymbol *symbol = alias->symbol;
  const DioCppKnown *known = symbol->known;
  const gboolean is_known =
      symbol->kind == DIO_CPP_SCOPE && known != NULL && known->section == DIO_CPP_KNOWN_ALIAS &&
      g_str_equal (dio_value_get_text (known->definition, "Kind"), "embedded") &&
      dio_value_get_member (known->definition, "Array") == NULL;
  if (symbol->kind != DIO_CPP_ALIAS && !is_known)
    return alias;
  if (!dio_cpp_enter (reader))
    return NULL;
  DioCppType *type;
  if (is_known) {
    type = dio_cpp_get_known_type (reader, dio_value_get_text (known->definition, "Of"));
  } else {
    DioTokens tokens = symbol->type;
    DioCppType *scope = alias->n_arguments > 0 ? alias : alias->outer;
    type = dio_cpp_read_type (reader, (DioCppContext){ scope, symbol->file }, &tokens);
    /* The catalog has nap::ParameterFloat, and not the template that it stands for. */
    if (type != NULL && type->known == NULL && known != NULL &&
        known->section != DIO_CPP_KNOWN_ALIAS)
      type->known = known;
  }
  dio_cpp_leave (reader);
  return type;
}

/* Reads the list into `*cache`, unless the steps run out. */
static DioCppType *const *read_bases (DioCppReader *reader, DioCppType *type, DioTokens list,
                                      DioCppType ***cache) {
  static DioCppType *none[] = { NULL };
  /* Looking up the bases' names comes back here. */
  *cache = none;
  dio_cpp_spend (reader, list);
  DioCppType *bases[MAX_ARGUMENTS];
  guint length = 0;
  for (DioTokens item;
       length < MAX_ARGUMENTS && --reader->fuel > 0 && dio_tokens_next_item (&list, &item);) {
    bases[length] = dio_cpp_read_type (reader, (DioCppContext){ type, type->symbol->file }, &item);
    length += bases[length] != NULL;
  }
  const DioCppKnown *known = type->known;
  if (known != NULL && (type->symbol == NULL || type->symbol->kind != DIO_CPP_CLASS)) {
    const char *base = dio_value_find_text (known->definition, "Base");
    if (base == NULL && known->section == DIO_CPP_KNOWN_CLASS &&
        !g_str_equal (known->name, "nap::rtti::Object"))
      base = g_str_equal (known->name, "nap::Resource") ? "nap::rtti::Object" : "nap::Resource";
    bases[0] = dio_cpp_get_known_type (reader, base);
    length = bases[0] != NULL;
  }
  if (reader->fuel <= 0) {
    *cache = NULL;
    return none;
  }
  if (length > 0) {
    *cache = dio_cpp_alloc (reader, (length + 1) * sizeof *bases);
    memcpy (*cache, bases, length * sizeof *bases);
  }
  return *cache;
}

/* Those of C++, in which names are found. */
static DioCppType *const *get_own_bases (DioCppReader *reader, DioCppType *type) {
  if (type->bases != NULL)
    return type->bases;
  const gboolean is_class = type->symbol != NULL && type->symbol->kind == DIO_CPP_CLASS;
  return read_bases (reader, type, is_class ? type->symbol->type : (DioTokens){ 0 }, &type->bases);
}

DioCppType *const *dio_cpp_get_bases (DioCppReader *reader, DioCppType *type) {
  if (type->symbol == NULL || !type->symbol->has_rtti)
    return get_own_bases (reader, type);
  return type->rtti_bases != NULL
             ? type->rtti_bases
             : read_bases (reader, type, type->symbol->rtti_bases, &type->rtti_bases);
}

/* Within a class, it and its bases go by the last part of their names. */
static gboolean find_own_name (DioCppType *type, const DioToken *name, Found *found) {
  const char *colon = strrchr (type->template, ':');
  const char *const own[] = { colon != NULL ? colon + 1 : type->template, NULL };
  if (!dio_token_is_one_of (name, own))
    return FALSE;
  *found = (Found){ type->symbol, type->outer, type };
  return TRUE;
}

static gboolean find_argument (DioCppReader *reader, DioCppType *scope, const DioToken *name,
                               Found *found) {
  DioTokens list = scope->symbol->parameters, item, fallback;
  for (guint i = 0; dio_tokens_next_item (&list, &item); i++) {
    const DioToken *parameter = dio_cpp_split_parameter (item, &fallback);
    if (parameter != NULL && dio_token_equal (parameter, name) && i < scope->n_arguments) {
      *found = (Found){ .type = scope->arguments[i] };
      return TRUE;
    }
  }
  return FALSE;
}

/* In the scope or its bases. */
static gboolean find_member (DioCppReader *reader, DioCppType *scope, const DioToken *name,
                             const DioCppFile *file, Found *found) {
  if (scope->symbol == NULL || !dio_cpp_enter (reader))
    return FALSE;
  *found = (Found){ dio_cpp_find_symbol (reader, scope->symbol, name, file), scope };
  gboolean is_found =
      (scope->symbol->kind == DIO_CPP_CLASS && find_own_name (scope, name, found)) ||
      found->symbol != NULL;
  for (DioCppType *const *base = is_found ? NULL : get_own_bases (reader, scope);
       !is_found && *base != NULL; base++)
    is_found = find_own_name (*base, name, found) || find_member (reader, *base, name, file, found);
  dio_cpp_leave (reader);
  return is_found;
}

static gboolean find_used (DioCppReader *reader, const DioCppUsing *directive, const DioToken *name,
                           const DioCppFile *file, Found *found) {
  for (guint i = 0; directive != NULL && i < MAX_USINGS; directive = directive->next, i++)
    if (directive->target != NULL &&
        find_member (reader, dio_cpp_get_type (reader, directive->target), name, file, found))
      return TRUE;
  return FALSE;
}

static gboolean find_unqualified (DioCppReader *reader, DioCppContext context, const DioToken *name,
                                  Found *found) {
  for (DioCppType *scope = context.scope; scope != NULL; scope = scope->outer)
    if (scope->symbol != NULL && (find_argument (reader, scope, name, found) ||
                                  find_member (reader, scope, name, context.file, found)))
      return TRUE;
  return find_used (reader, context.file->usings, name, context.file, found) ||
         find_used (reader, reader->usings, name, context.file, found);
}

/* The namespace in which a name that nothing declares most likely lies. */
static DioCppType *guess_scope (DioCppType *scope, gboolean is_qualifier) {
  while (scope->outer != NULL && (scope->symbol == NULL || scope->symbol->kind != DIO_CPP_SCOPE ||
                                  (is_qualifier && scope->outer->outer != NULL)))
    scope = scope->outer;
  return scope;
}

/* A number is a type that has its digits for a name. */
static DioCppType *read_argument (DioCppReader *reader, DioCppContext context, DioTokens tokens) {
  DioTokens rest = tokens;
  DioCppType *type = dio_cpp_read_type (reader, context, &rest);
  if (type != NULL && dio_tokens_are_empty (rest))
    return type;
  const DioConstant *constant = dio_cpp_evaluate (reader, context, tokens);
  char digits[G_ASCII_DTOSTR_BUF_SIZE] = "?";
  if (constant != NULL && constant->has_number)
    g_ascii_dtostr (digits, sizeof digits, (double) constant->number);
  return make_type (reader, NULL, &(DioToken){ digits, .length = (guint) strlen (digits) }, NULL,
                    NULL, 0);
}

static DioCppType *instantiate (DioCppReader *reader, DioCppContext context, const Found *found,
                                const DioToken *part, DioTokens list) {
  DioCppType *arguments[MAX_ARGUMENTS];
  DioTokens parameters = found->symbol != NULL ? found->symbol->parameters : (DioTokens){ 0 };
  guint length = 0;
  for (; length < MAX_ARGUMENTS; length++) {
    DioTokens item = { 0 }, parameter;
    if (dio_tokens_next_item (&parameters, &parameter))
      dio_cpp_split_parameter (parameter, &item);
    if (!dio_tokens_next_item (&list, &item)) {
      if (found->symbol == NULL || dio_tokens_are_empty (item))
        break;
      /* A default may name the parameters before it. */
      context =
          (DioCppContext){ make_type (reader, found->owner, part, found->symbol, arguments, length),
                           found->symbol->file };
    }
    if (context.scope == NULL ||
        (arguments[length] = read_argument (reader, context, item)) == NULL)
      return NULL;
  }
  return make_type (reader, found->owner, part, found->symbol, arguments, length);
}

static gboolean read_parts (DioCppReader *reader, DioCppContext context, DioTokens *tokens,
                            DioCppNamed *named) {
  DioCppType *scope =
      dio_tokens_take (tokens, DIO_TOKEN_SCOPE) ? dio_cpp_get_type (reader, reader->root) : NULL;
  do {
    (void) DIO_TOKENS_TAKE_WORD (tokens, "template");
    if (dio_tokens_peek (tokens, 0) != DIO_TOKEN_NAME || tokens->at->length > DIO_CPP_MAX_NAME ||
        --reader->fuel < 0)
      return FALSE;
    const DioToken *part = tokens->at++;
    Found found;
    if (scope != NULL ? !find_member (reader, scope, part, context.file, &found)
                      : !find_unqualified (reader, context, part, &found))
      found = (Found){ .owner = scope != NULL
                                    ? scope
                                    : guess_scope (context.scope, dio_tokens_peek (tokens, 0) ==
                                                                      DIO_TOKEN_SCOPE) };
    *named = (DioCppNamed){ .owner = found.owner, .last = part };
    if (found.symbol != NULL && found.symbol->kind >= DIO_CPP_VARIABLE) {
      named->value = found.symbol;
      return TRUE;
    }
    DioTokens list = { 0 };
    if (dio_tokens_read_angles (tokens, &list) && (found.type == NULL || found.symbol != NULL))
      found.type = instantiate (reader, context, &found, part, list);
    else if (found.type == NULL)
      found.type = make_type (reader, found.owner, part, found.symbol, NULL, 0);
    named->type = scope = follow_alias (reader, found.type);
  } while (scope != NULL && dio_tokens_take (tokens, DIO_TOKEN_SCOPE));
  return scope != NULL && reader->fuel >= 0;
}

gboolean dio_cpp_read_name (DioCppReader *reader, DioCppContext context, DioTokens *tokens,
                            DioCppNamed *named) {
  if (!dio_cpp_enter (reader))
    return FALSE;
  const gboolean is_read = read_parts (reader, context, tokens, named);
  dio_cpp_leave (reader);
  return is_read;
}

static void skip_specifiers (DioTokens *tokens) {
  static const char *const words[] = { "const",   "constexpr", "static",    "inline",  "extern",
                                       "mutable", "volatile",  "typename",  "struct",  "class",
                                       "enum",    "public",    "protected", "private", "virtual",
                                       "NAPAPI",  NULL };
  for (guint i = 0; i < 8 && tokens->at != tokens->end && dio_token_is_one_of (tokens->at, words);
       i++)
    tokens->at++;
}

/* `unsigned long int` and the like, by the names of <cstdint>. NULL for any other type. */
static const char *read_integer (DioTokens *tokens) {
  static const char *const names[2][4] = { { "int8_t", "int16_t", "int", "int64_t" },
                                           { "uint8_t", "uint16_t", "uint32_t", "uint64_t" } };
  const DioToken *first = tokens->at;
  guint size = 2, is_unsigned = 0;
  for (guint i = 0; i < 4; i++) {
    if (DIO_TOKENS_TAKE_WORD (tokens, "unsigned"))
      is_unsigned = 1;
    else if (DIO_TOKENS_TAKE_WORD (tokens, "char"))
      size = 0;
    else if (DIO_TOKENS_TAKE_WORD (tokens, "short"))
      size = 1;
    else if (DIO_TOKENS_TAKE_WORD (tokens, "long"))
      size = 3;
    else if (DIO_TOKENS_TAKE_WORD (tokens, "double"))
      return "double";
    else if (!DIO_TOKENS_TAKE_WORD (tokens, "int") && !DIO_TOKENS_TAKE_WORD (tokens, "signed"))
      break;
  }
  if (tokens->at == first)
    return NULL;
  return size == 0 && tokens->at == first + 1 ? "char" : names[is_unsigned][size];
}

DioCppType *dio_cpp_read_type (DioCppReader *reader, DioCppContext context, DioTokens *tokens) {
  skip_specifiers (tokens);
  const char *integer = read_integer (tokens);
  DioCppNamed named = { 0 };
  if (integer != NULL)
    named.type = get_named_type (reader, integer);
  else if (!dio_cpp_read_name (reader, context, tokens, &named))
    return NULL;
  DioCppType *type = named.type;
  for (skip_specifiers (tokens); type != NULL && dio_tokens_take (tokens, '*');
       skip_specifiers (tokens)) {
    DioCppType *pointee = type;
    type = make_type (reader, NULL, &(DioToken){ "*", .length = 1 }, NULL, &pointee, 1);
  }
  dio_tokens_take (tokens, '&');
  return type;
}

static void link_usings (DioCppReader *reader, DioCppFile *file) {
  /* The list has the last first, and one may need an earlier one: `nap`, and then `audio`. */
  for (guint pass = 0; pass < 2; pass++)
    for (DioCppUsing *directive = file->usings; directive != NULL; directive = directive->next) {
      dio_cpp_begin_question (reader);
      DioTokens name = directive->name;
      const DioCppContext context = { dio_cpp_get_type (reader, directive->within), file };
      const DioCppType *target = dio_cpp_read_type (reader, context, &name);
      directive->target = target != NULL ? target->symbol : NULL;
    }
  if (file->entry == NULL || !file->entry->is_header)
    return;
  for (const DioCppUsing *directive = file->usings; directive != NULL;
       directive = directive->next) {
    DioCppUsing **shared = &reader->usings;
    guint length = 0;
    for (; *shared != NULL && (*shared)->target != directive->target; shared = &(*shared)->next)
      length++;
    if (*shared == NULL && length < MAX_USINGS) {
      *shared = DIO_CPP_NEW (reader, DioCppUsing);
      (*shared)->target = directive->target;
    }
  }
}

static void link_outside (DioCppReader *reader, const DioCppOutside *outside) {
  dio_cpp_begin_question (reader);
  DioTokens name = outside->name;
  const DioCppContext context = { dio_cpp_get_type (reader, outside->scope), outside->file };
  DioCppNamed named;
  if (!dio_cpp_read_name (reader, context, &name, &named))
    return;
  DioCppConstructor *constructor = outside->constructor;
  if (constructor != NULL && named.type != NULL && named.type->symbol != NULL) {
    constructor->only_for = outside->is_specialization ? named.type : NULL;
    constructor->next = named.type->symbol->constructors;
    named.type->symbol->constructors = constructor;
  } else if (constructor == NULL && named.value != NULL && !named.value->is_field &&
             dio_tokens_are_empty (named.value->value)) {
    DioCppSymbol *variable = (DioCppSymbol *) named.value;
    variable->value = outside->value;
    variable->file = outside->file;
  }
}

void dio_cpp_link (DioCppReader *reader, DioCppFile *files, guint n_files) {
  for (guint i = 0; i < n_files; i++)
    link_usings (reader, &files[i]);
  g_autoptr (GPtrArray) aliases = g_ptr_array_new ();
  DIO_KEY_FOREACH (key, reader->symbols)
    if (((DioCppSymbol *) key)->kind == DIO_CPP_ALIAS && ((DioCppSymbol *) key)->known != NULL)
      g_ptr_array_add (aliases, key);
  for (guint i = 0; i < aliases->len; i++) {
    dio_cpp_begin_question (reader);
    follow_alias (reader, dio_cpp_get_type (reader, aliases->pdata[i]));
  }
  for (guint i = 0; i < reader->outside->len; i++)
    link_outside (reader, reader->outside->pdata[i]);
}
