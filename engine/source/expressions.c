/* Works out constant expressions: literals, named constants, arithmetic, casts and constructors.
 * Each result is new, so whoever gets one may change it. */
#include "source/source-private.h"

#include <float.h>
#include <math.h>

#define BYTES_PER_STEP 16

typedef struct {
  DioCppReader *reader;
  DioCppContext context;
  DioTokens tokens;
} Evaluator;

static DioConstant *read_operand (Evaluator *self);

static DioConstant *make_constant (DioCppReader *reader, DioConstant constant) {
  DioConstant *copy = DIO_CPP_NEW (reader, DioConstant);
  *copy = constant;
  copy->next = NULL;
  copy->label = NULL;
  return copy;
}

static DioConstant *make_number (DioCppReader *reader, long double number, gboolean is_integer) {
  if (!isfinite ((double) number))
    return NULL;
  return make_constant (reader,
                        (DioConstant){ DIO_CONSTANT_NUMBER, is_integer ? truncl (number) : number,
                                       TRUE, is_integer });
}

static DioConstant *make_text (DioCppReader *reader, DioConstantKind kind, const GString *text) {
  reader->fuel -= (gssize) text->len / BYTES_PER_STEP;
  if (reader->fuel < 0)
    return NULL;
  return make_constant (reader, (DioConstant){ kind, .text = dio_cpp_keep (reader, text->str) });
}

static DioConstant *read_number (DioCppReader *reader, const DioToken *token) {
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
  return end[strspn (end, "ulf")] == '\0' ? make_number (reader, number, is_integer) : NULL;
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

static DioConstant *read_literal (Evaluator *self) {
  g_autoptr (GString) text = g_string_sized_new (60);
  const guint kind = self->tokens.at->kind;
  while (dio_tokens_peek (&self->tokens, 0) == kind) {
    self->reader->fuel -= 1 + self->tokens.at->length / BYTES_PER_STEP;
    if (self->reader->fuel < 0 || !append_literal (text, self->tokens.at++))
      return NULL;
  }
  if (kind == DIO_TOKEN_CHAR)
    return make_number (self->reader, text->str[0], TRUE);
  (void) (DIO_TOKENS_TAKE_WORD (&self->tokens, "s") || DIO_TOKENS_TAKE_WORD (&self->tokens, "sv"));
  return make_text (self->reader, DIO_CONSTANT_TEXT, text);
}

static DioConstant *read_list (Evaluator *self) {
  DioTokens items = dio_tokens_read_group (&self->tokens), item;
  self->reader->fuel -= (items.end - items.at) / BYTES_PER_STEP;
  DioConstant *list = make_constant (self->reader, (DioConstant){ DIO_CONSTANT_LIST });
  for (DioConstant **tail = &list->items; dio_tokens_next_item (&items, &item);
       tail = &(*tail)->next) {
    const DioToken *label = NULL;
    if (dio_tokens_peek (&item, 0) == '.' && dio_tokens_peek (&item, 2) == '=') {
      label = item.at + 1;
      item.at += 3;
    }
    if ((*tail = dio_cpp_evaluate (self->reader, self->context, item)) == NULL)
      return NULL;
    (*tail)->label = label;
    list->n_items++;
  }
  return list;
}

static DioConstant *copy_constant (DioCppReader *reader, const DioConstant *constant) {
  if (!dio_cpp_enter (reader))
    return NULL;
  DioConstant *copy = make_constant (reader, *constant), **tail = &copy->items;
  for (const DioConstant *item = constant->items; item != NULL && copy != NULL; item = item->next)
    if ((*tail = copy_constant (reader, item)) == NULL) {
      copy = NULL;
    } else {
      (*tail)->label = item->label;
      tail = &(*tail)->next;
    }
  dio_cpp_leave (reader);
  return copy;
}

static long double get_greatest (int bits) {
  return ldexpl (1, bits < 0 ? -bits - 1 : bits) - 1;
}

static DioConstant *convert_number (DioCppReader *reader, int bits, const DioConstant *constant) {
  if (!constant->has_number)
    return NULL;
  if (bits == 0)
    return make_number (reader, constant->number, FALSE);
  const long double range = ldexpl (1, ABS (bits));
  long double number = fmodl (truncl (constant->number), range);
  number += number < 0 ? range : 0;
  return make_number (reader, number > get_greatest (bits) ? number - range : number, TRUE);
}

/* As GLM and NAP's colors do: one number fills all places, and vectors are strung together. */
static DioConstant *convert_vector (DioCppReader *reader, const DioCppKind *kind,
                                    DioConstant *from) {
  const DioConstant *numbers[4], zero = { .has_number = TRUE };
  guint length = 0;
  if (from->kind != DIO_CONSTANT_LIST)
    numbers[length++] = from;
  for (const DioConstant *item = from->items; item != NULL; item = item->next)
    for (const DioConstant *part = item->kind == DIO_CONSTANT_LIST ? item->items : item;
         part != NULL && length < G_N_ELEMENTS (numbers); part = part != item ? part->next : NULL)
      numbers[length++] = part;
  const gboolean is_quaternion = g_str_equal (kind->name, "quat");
  if (is_quaternion && length == 0)
    numbers[length++] = make_number (reader, 1, FALSE);
  else if (length < kind->length && (length > 1 || is_quaternion) &&
           !(from->full > 0 && kind->form == DIO_FORM_COLOR))
    return NULL;
  const double full = kind->form != DIO_FORM_COLOR ? 0
                      : kind->bits > 0             ? (double) get_greatest (kind->bits)
                                                   : 1;
  DioConstant *vector = make_constant (
      reader, (DioConstant){ DIO_CONSTANT_LIST, .full = full, .n_items = kind->length });
  DioConstant **tail = &vector->items;
  for (guint i = 0; i < kind->length; i++, tail = &(*tail)->next) {
    DioConstant number = i < length                      ? *numbers[i]
                         : length == 1 && !is_quaternion ? *numbers[0]
                                                         : zero;
    if (from->full > 0 && full > 0)
      number.number = i < length ? number.number * full / from->full : full;
    if ((*tail = convert_number (reader, kind->bits, &number)) == NULL)
      return NULL;
  }
  return vector;
}

/* std::vector<float> (4, 1.0f), which braces would make a list of two. */
static DioConstant *repeat (DioCppReader *reader, DioConstant *arguments) {
  const DioConstant *count = arguments->items;
  if (count == NULL || !count->is_integer || arguments->n_items > 2)
    return arguments;
  DioConstant *list = make_constant (reader, (DioConstant){ DIO_CONSTANT_LIST });
  for (; list->n_items < count->number; list->n_items++) {
    DioConstant *item = copy_constant (
        reader, count->next != NULL ? count->next : &(DioConstant){ DIO_CONSTANT_LIST });
    if (item == NULL)
      return NULL;
    item->next = list->items;
    list->items = item;
  }
  return list;
}

DioConstant *dio_cpp_convert (DioCppReader *reader, DioCppShape shape, DioConstant *constant) {
  if (constant == NULL || shape.kind == NULL)
    return constant;
  if (shape.is_array && constant->is_call)
    return repeat (reader, constant);
  if (shape.is_array || shape.kind->form == DIO_FORM_STRUCT)
    return constant;
  while (constant->kind == DIO_CONSTANT_LIST && constant->n_items == 1)
    constant = constant->items;
  const gboolean is_empty = constant->kind == DIO_CONSTANT_LIST && constant->n_items == 0;
  switch (shape.kind->form) {
  case DIO_FORM_BOOL:
    return is_empty || constant->has_number ? make_number (reader, constant->number != 0, TRUE)
                                            : NULL;
  case DIO_FORM_NUMBER:
    constant->has_number |= is_empty;
    return convert_number (reader, shape.kind->bits, constant);
  case DIO_FORM_TEXT:
    return is_empty ? make_constant (reader, (DioConstant){ DIO_CONSTANT_TEXT, .text = "" })
                    : constant;
  case DIO_FORM_VECTOR:
  case DIO_FORM_COLOR:
    return convert_vector (reader, shape.kind, constant);
  default:
    return constant;
  }
}

DioConstant *dio_cpp_evaluate_initializer (DioCppReader *reader, DioCppContext context,
                                           DioTokens tokens, gboolean is_direct) {
  if (!is_direct || dio_tokens_peek (&tokens, 0) != '(')
    return dio_cpp_evaluate (reader, context, tokens);
  DioConstant *arguments = read_list (&(Evaluator){ reader, context, tokens });
  if (arguments != NULL)
    arguments->is_call = TRUE;
  return arguments;
}

static DioConstant *evaluate_variable (DioCppReader *reader, const DioCppNamed *named) {
  const DioCppSymbol *symbol = named->value;
  if (dio_tokens_are_empty (symbol->value))
    return NULL;
  DioConstant *value =
      dio_cpp_evaluate_initializer (reader, (DioCppContext){ named->owner, symbol->file },
                                    symbol->value, symbol->value.at[-1].kind != '=');
  /* A `char` with a length is text. */
  if (value == NULL || value->kind == DIO_CONSTANT_TEXT)
    return value;
  return dio_cpp_convert (reader, dio_cpp_get_variable_shape (reader, named), value);
}

static DioConstant *evaluate_enumerator (DioCppReader *reader, const DioCppNamed *named) {
  const DioCppSymbol *symbol = named->value;
  g_autoptr (GString) name = g_string_new_len (named->last->text, named->last->length);
  DioConstant *constant = make_text (reader, DIO_CONSTANT_NAME, name);
  if (constant == NULL || symbol == NULL)
    return constant;
  const DioConstant *start =
      dio_cpp_evaluate (reader, (DioCppContext){ named->owner, symbol->file }, symbol->value);
  if (start != NULL && (start->has_number || dio_tokens_are_empty (symbol->value))) {
    constant->number = start->number + symbol->increment;
    constant->has_number = constant->is_integer = TRUE;
  }
  return constant;
}

/* std::numeric_limits<T>::max (), and NAP's math::max<T> (). */
static DioConstant *get_limit (DioCppReader *reader, const DioCppNamed *function) {
  const gboolean is_standard = function->type->n_arguments == 0;
  const DioCppType *template = is_standard ? function->owner : function->type;
  const DioCppShape shape = dio_cpp_get_shape (
      reader, template != NULL && template->n_arguments > 0 ? template->arguments[0] : NULL);
  if (shape.kind == NULL || shape.kind->form != DIO_FORM_NUMBER)
    return NULL;
  const int bits = shape.kind->bits;
  const gboolean is_float = g_str_equal (shape.kind->name, "float");
  const long double greatest = bits != 0 ? get_greatest (bits) : is_float ? FLT_MAX : DBL_MAX;
  if (DIO_TOKEN_IS (function->last, "max"))
    return make_number (reader, greatest, bits != 0);
  if (DIO_TOKEN_IS (function->last, "epsilon"))
    return make_number (reader, is_float ? FLT_EPSILON : DBL_EPSILON, bits != 0);
  if (bits == 0 && is_standard && DIO_TOKEN_IS (function->last, "min"))
    return make_number (reader, is_float ? FLT_MIN : DBL_MIN, FALSE);
  return make_number (reader, bits > 0 ? 0 : -greatest - (bits < 0), bits != 0);
}

static DioConstant *apply (DioCppReader *reader, guint sign, const DioConstant *a,
                           const DioConstant *b);

static DioConstant *call_function (DioCppReader *reader, const DioCppNamed *function,
                                   DioConstant *arguments) {
  static const char *const limits[] = { "max", "min", "lowest", "epsilon", NULL };
  static const struct {
    const char *names[2];
    double factor;
  } factors[] = {
    { { "pi" }, G_PI },           { { "two_pi" }, 2 * G_PI },    { { "half_pi" }, G_PI_2 },
    { { "quarter_pi" }, G_PI_4 }, { { "radians" }, G_PI / 180 }, { { "degrees" }, 180 / G_PI }
  };
  const DioToken *name = function->last;
  const DioConstant *first = arguments->items, *second = first != NULL ? first->next : NULL;
  for (guint i = 0; i < G_N_ELEMENTS (factors); i++)
    if (dio_token_is_one_of (name, factors[i].names)) {
      DioConstant *factor = make_number (reader, factors[i].factor, FALSE);
      return first != NULL ? apply (reader, '*', first, factor) : factor;
    }
  if (first == NULL && dio_token_is_one_of (name, limits))
    return get_limit (reader, function);
  if (first == NULL && (DIO_TOKEN_IS (name, "identity") || DIO_TOKEN_IS (name, "zero")))
    return arguments;
  if (DIO_TOKEN_IS (name, "move"))
    return arguments->items;
  if (first == NULL || !first->has_number)
    return NULL;
  if (DIO_TOKEN_IS (name, "sqrt") || DIO_TOKEN_IS (name, "sqrtf"))
    return make_number (reader, sqrtl (first->number), FALSE);
  if (second == NULL || !second->has_number)
    return NULL;
  if (DIO_TOKEN_IS (name, "pow") || DIO_TOKEN_IS (name, "powf"))
    return make_number (reader, powl (first->number, second->number), FALSE);
  if (DIO_TOKEN_IS (name, "min") || DIO_TOKEN_IS (name, "max"))
    return make_constant (
        reader, (first->number < second->number) == DIO_TOKEN_IS (name, "min") ? *first : *second);
  return NULL;
}

static DioConstant *read_named (Evaluator *self) {
  static const char *const nothings[] = { "nullptr", "NULL", NULL };
  DioCppReader *reader = self->reader;
  DioTokens *tokens = &self->tokens, inside;
  const DioToken *first = tokens->at;
  if (DIO_TOKENS_TAKE_WORD (tokens, "true") || DIO_TOKENS_TAKE_WORD (tokens, "false"))
    return make_number (reader, *first->text == 't', TRUE);
  if (dio_token_is_one_of (first, nothings) && ++tokens->at)
    return make_constant (reader, (DioConstant){ DIO_CONSTANT_LIST });
  for (const DioConstant *given = self->context.arguments; given != NULL; given = given->next)
    if (given->label != NULL && dio_token_equal (given->label, first) && ++tokens->at)
      return copy_constant (reader, given);
  DioCppNamed named = { 0 };
  const gboolean is_cast = DIO_TOKENS_TAKE_WORD (tokens, "static_cast");
  if (is_cast && dio_tokens_read_angles (tokens, &inside))
    named.type = dio_cpp_read_type (reader, self->context, &inside);
  else if (is_cast || !dio_cpp_read_name (reader, self->context, tokens, &named))
    return NULL;
  if (named.value != NULL && named.value->is_function && dio_tokens_peek (tokens, 0) == '(')
    dio_tokens_read_group (tokens);
  if (named.value != NULL && named.value->kind == DIO_CPP_VARIABLE)
    return evaluate_variable (reader, &named);
  const guint next = dio_tokens_peek (tokens, 0);
  if (named.type == NULL || (next != '(' && next != '{')) {
    if (named.type != NULL && g_ascii_isdigit (*named.type->name))
      return make_number (reader, g_ascii_strtod (named.type->name, NULL), TRUE);
    return is_cast ? NULL : evaluate_enumerator (reader, &named);
  }
  DioConstant *arguments = read_list (self);
  if (arguments == NULL)
    return NULL;
  arguments->is_call = next == '(';
  const DioCppShape shape = dio_cpp_get_shape (reader, named.type);
  if (shape.kind != NULL)
    return dio_cpp_convert (reader, shape, arguments);
  return is_cast ? arguments->items : call_function (reader, &named, arguments);
}

/* A cast, or an expression in brackets. */
static DioConstant *read_bracketed (Evaluator *self) {
  const DioTokens inside = dio_tokens_read_group (&self->tokens);
  self->reader->fuel -= (inside.end - inside.at) / BYTES_PER_STEP;
  DioTokens rest = inside;
  const DioCppShape shape =
      dio_cpp_get_shape (self->reader, dio_cpp_read_type (self->reader, self->context, &rest));
  if (shape.kind != NULL && dio_tokens_are_empty (rest))
    return dio_cpp_convert (self->reader, shape, read_operand (self));
  return dio_cpp_evaluate (self->reader, self->context, inside);
}

static DioConstant *read_primary (Evaluator *self) {
  DioCppReader *reader = self->reader;
  const guint kind = dio_tokens_peek (&self->tokens, 0);
  switch (kind) {
  case DIO_TOKEN_NUMBER:
    return read_number (reader, self->tokens.at++);
  case DIO_TOKEN_STRING:
  case DIO_TOKEN_CHAR:
    return read_literal (self);
  case DIO_TOKEN_NAME:
  case DIO_TOKEN_SCOPE:
    return read_named (self);
  case '{':
    return read_list (self);
  case '(':
    return read_bracketed (self);
  case '+':
  case '-':
    self->tokens.at++;
    return apply (reader, '*', read_operand (self),
                  make_number (reader, kind == '-' ? -1 : 1, TRUE));
  case '~':
    self->tokens.at++;
    return apply (reader, '-', make_number (reader, -1, TRUE), read_operand (self));
  case '!':
    self->tokens.at++;
    return apply (reader, '!', read_operand (self), make_number (reader, 0, TRUE));
  default:
    return NULL;
  }
}

static DioConstant *read_operand (Evaluator *self) {
  if (!dio_cpp_enter (self->reader))
    return NULL;
  DioConstant *operand = read_primary (self);
  dio_cpp_leave (self->reader);
  /* These leave the value as it is, or to what it is assigned to. */
  static const char *const methods[] = { "c_str", "data", "convert", NULL };
  DioTokens *tokens = &self->tokens, inside;
  if (dio_tokens_peek (tokens, 0) == '.' && dio_tokens_peek (tokens, 1) == DIO_TOKEN_NAME &&
      dio_token_is_one_of (tokens->at + 1, methods)) {
    tokens->at += 2;
    dio_tokens_read_angles (tokens, &inside);
    if (dio_tokens_peek (tokens, 0) == '(')
      dio_tokens_read_group (tokens);
  }
  return operand;
}

static DioConstant *calculate (DioCppReader *reader, guint sign, long double a, long double b,
                               gboolean is_integer) {
  const gboolean are_bits = is_integer && a >= 0 && b >= 0 && MAX (a, b) <= G_MAXUINT64;
  switch (sign) {
  case '+':
    return make_number (reader, a + b, is_integer);
  case '-':
    return make_number (reader, a - b, is_integer);
  case '*':
    return make_number (reader, a * b, is_integer);
  case '/':
    return b != 0 ? make_number (reader, a / b, is_integer) : NULL;
  case '%':
    return make_number (reader, fmodl (a, b), is_integer);
  case '!':
    return make_number (reader, a == b, TRUE);
  case '<':
  case '>':
    return are_bits && b < 64 ? make_number (reader, ldexpl (a, (int) (sign == '<' ? b : -b)), TRUE)
                              : NULL;
  case '|':
    return are_bits ? make_number (reader, (guint64) a | (guint64) b, TRUE) : NULL;
  default:
    return are_bits ? make_number (reader, (guint64) a & (guint64) b, TRUE) : NULL;
  }
}

static DioConstant *apply (DioCppReader *reader, guint sign, const DioConstant *a,
                           const DioConstant *b) {
  if (a == NULL || b == NULL)
    return NULL;
  if (a->has_number && b->has_number)
    return calculate (reader, sign, a->number, b->number, a->is_integer && b->is_integer);
  if (a->kind == DIO_CONSTANT_TEXT && b->kind == DIO_CONSTANT_TEXT && sign == '+') {
    g_autoptr (GString) text = g_string_append (g_string_new (a->text), b->text);
    return make_text (reader, DIO_CONSTANT_TEXT, text);
  }
  /* Vectors, place by place. */
  const guint length = MAX (a->n_items, b->n_items);
  if (length == 0 || length > 4)
    return NULL;
  DioConstant *list = make_constant (reader, (DioConstant){ DIO_CONSTANT_LIST, .n_items = length });
  const DioConstant *left = a->n_items > 0 ? a->items : a, *right = b->n_items > 0 ? b->items : b;
  DioConstant **tail = &list->items;
  for (guint i = 0; i < length; i++, tail = &(*tail)->next) {
    if (left == NULL || right == NULL || !left->has_number || !right->has_number ||
        (*tail = apply (reader, sign, left, right)) == NULL)
      return NULL;
    left = left != a ? left->next : a;
    right = right != b ? right->next : b;
  }
  return list;
}

static DioConstant *read_operation (Evaluator *self, guint level) {
  static const char *const signs[] = { "|", "&", "<>", "+-", "*/%" };
  if (level == G_N_ELEMENTS (signs))
    return read_operand (self);
  DioConstant *result = read_operation (self, level + 1);
  for (guint sign; result != NULL && (sign = dio_tokens_peek (&self->tokens, 0)) != DIO_TOKEN_END &&
                   strchr (signs[level], (int) sign) != NULL;) {
    self->tokens.at++;
    if ((sign == '<' || sign == '>') && !dio_tokens_take (&self->tokens, sign))
      return NULL;
    result = apply (self->reader, sign, result, read_operation (self, level + 1));
  }
  return result;
}

DioConstant *dio_cpp_evaluate (DioCppReader *reader, DioCppContext context, DioTokens tokens) {
  if (dio_tokens_are_empty (tokens))
    return --reader->fuel < 0 ? NULL : make_constant (reader, (DioConstant){ DIO_CONSTANT_LIST });
  Evaluator self = { reader, context, tokens };
  DioConstant *constant = read_operation (&self, 0);
  return dio_tokens_are_empty (self.tokens) ? constant : NULL;
}

const char *dio_cpp_evaluate_text (DioCppReader *reader, DioCppContext context, DioTokens tokens) {
  const DioConstant *constant = dio_cpp_evaluate (reader, context, tokens);
  while (constant != NULL && constant->n_items == 1)
    constant = constant->items;
  return constant != NULL && constant->kind == DIO_CONSTANT_TEXT ? constant->text : NULL;
}
