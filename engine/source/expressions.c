/* Works out constant expressions: literals, named constants, arithmetic, casts and constructors.
 * Each result is new, so whoever gets one may change it. */
#include "source/source-private.h"

#include <float.h>

typedef struct {
  DioCppReader *reader;
  DioCppContext context;
  DioTokens tokens;
} Evaluator;

static DioConstant *read_operand (Evaluator *self);

static DioConstant *read_list (Evaluator *self) {
  DioTokens items = dio_tokens_read_group (&self->tokens), item;
  dio_cpp_spend (self->reader, items);
  DioConstant *list = dio_constant_new (self->reader, (DioConstant){ DIO_CONSTANT_LIST });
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
  DioConstant *constant = dio_constant_new_text (reader, DIO_CONSTANT_NAME, name);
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
  const long double greatest = bits != 0  ? dio_cpp_get_greatest (bits)
                               : is_float ? FLT_MAX
                                          : DBL_MAX;
  if (DIO_TOKEN_IS (function->last, "max"))
    return dio_constant_new_number (reader, greatest, bits != 0);
  if (DIO_TOKEN_IS (function->last, "epsilon"))
    return dio_constant_new_number (reader, is_float ? FLT_EPSILON : DBL_EPSILON, bits != 0);
  if (bits == 0 && is_standard && DIO_TOKEN_IS (function->last, "min"))
    return dio_constant_new_number (reader, is_float ? FLT_MIN : DBL_MIN, FALSE);
  return dio_constant_new_number (reader, bits > 0 ? 0 : -greatest - (bits < 0), bits != 0);
}

static DioConstant *call_function (DioCppReader *reader, const DioCppNamed *function,
                                   DioConstant *arguments) {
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
      DioConstant *factor = dio_constant_new_number (reader, factors[i].factor, FALSE);
      return first != NULL ? dio_constant_apply (reader, '*', first, factor) : factor;
    }
  if (first == NULL && dio_token_is_one_of (name, DIO_NAMES ("max", "min", "lowest", "epsilon")))
    return get_limit (reader, function);
  if (first == NULL && (DIO_TOKEN_IS (name, "identity") || DIO_TOKEN_IS (name, "zero")))
    return arguments;
  if (DIO_TOKEN_IS (name, "move"))
    return arguments->items;
  if (first == NULL || !first->has_number)
    return NULL;
  if (DIO_TOKEN_IS (name, "sqrt") || DIO_TOKEN_IS (name, "sqrtf"))
    return dio_constant_new_number (reader, sqrtl (first->number), FALSE);
  if (second == NULL || !second->has_number)
    return NULL;
  if (DIO_TOKEN_IS (name, "pow") || DIO_TOKEN_IS (name, "powf"))
    return dio_constant_new_number (reader, powl (first->number, second->number), FALSE);
  if (DIO_TOKEN_IS (name, "min") || DIO_TOKEN_IS (name, "max"))
    return dio_constant_new (
        reader, (first->number < second->number) == DIO_TOKEN_IS (name, "min") ? *first : *second);
  return NULL;
}

static DioConstant *read_named (Evaluator *self) {
  static const char *const nothings[] = { "nullptr", "NULL", NULL };
  DioCppReader *reader = self->reader;
  DioTokens *tokens = &self->tokens, inside;
  const DioToken *first = tokens->at;
  if (DIO_TOKENS_TAKE_WORD (tokens, "true") || DIO_TOKENS_TAKE_WORD (tokens, "false"))
    return dio_constant_new_number (reader, *first->text == 't', TRUE);
  if (dio_token_is_one_of (first, nothings) && ++tokens->at)
    return dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_LIST });
  for (const DioConstant *given = self->context.arguments; given != NULL; given = given->next)
    if (given->label != NULL && dio_token_equal (given->label, first) && ++tokens->at)
      return dio_constant_copy (reader, given);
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
      return dio_constant_new_number (reader, g_ascii_strtod (named.type->name, NULL), TRUE);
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
  dio_cpp_spend (self->reader, inside);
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
    return dio_cpp_read_number (reader, self->tokens.at++);
  case DIO_TOKEN_STRING:
  case DIO_TOKEN_CHAR:
    return dio_cpp_read_quoted (reader, &self->tokens);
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
    return dio_constant_apply (reader, '*', read_operand (self),
                               dio_constant_new_number (reader, kind == '-' ? -1 : 1, TRUE));
  case '~':
    self->tokens.at++;
    return dio_constant_apply (reader, '-', dio_constant_new_number (reader, -1, TRUE),
                               read_operand (self));
  case '!':
    self->tokens.at++;
    return dio_constant_apply (reader, '!', read_operand (self),
                               dio_constant_new_number (reader, 0, TRUE));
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
  DioTokens *tokens = &self->tokens, inside;
  if (dio_tokens_peek (tokens, 0) == '.' && dio_tokens_peek (tokens, 1) == DIO_TOKEN_NAME &&
      dio_token_is_one_of (tokens->at + 1, DIO_NAMES ("c_str", "data", "convert"))) {
    tokens->at += 2;
    dio_tokens_read_angles (tokens, &inside);
    if (dio_tokens_peek (tokens, 0) == '(')
      dio_tokens_read_group (tokens);
  }
  return operand;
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
    result = dio_constant_apply (self->reader, sign, result, read_operation (self, level + 1));
  }
  return result;
}

DioConstant *dio_cpp_evaluate (DioCppReader *reader, DioCppContext context, DioTokens tokens) {
  if (dio_tokens_are_empty (tokens))
    return --reader->fuel < 0 ? NULL
                              : dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_LIST });
  if (!dio_cpp_spend (reader, tokens))
    return NULL;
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
