/* The values of expressions: their arithmetic, and how C++ converts them. */
#include "source/source-private.h"

DioConstant *dio_constant_new (DioCppReader *reader, DioConstant constant) {
  DioConstant *copy = DIO_CPP_NEW (reader, DioConstant);
  *copy = constant;
  copy->next = NULL;
  copy->label = NULL;
  return copy;
}

DioConstant *dio_constant_new_number (DioCppReader *reader, long double number,
                                      gboolean is_integer) {
  if (!isfinite ((double) number))
    return NULL;
  return dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_NUMBER,
                                                  is_integer ? truncl (number) : number, TRUE,
                                                  is_integer });
}

DioConstant *dio_constant_new_text (DioCppReader *reader, DioConstantKind kind,
                                    const GString *text) {
  reader->fuel -= (gssize) text->len / DIO_CPP_BYTES_PER_STEP;
  if (reader->fuel < 0)
    return NULL;
  return dio_constant_new (reader, (DioConstant){ kind, .text = dio_cpp_keep (reader, text->str) });
}

DioConstant *dio_constant_copy (DioCppReader *reader, const DioConstant *constant) {
  if (!dio_cpp_enter (reader))
    return NULL;
  DioConstant *copy = dio_constant_new (reader, *constant), **tail = &copy->items;
  for (const DioConstant *item = constant->items; item != NULL && copy != NULL; item = item->next)
    if ((*tail = dio_constant_copy (reader, item)) == NULL) {
      copy = NULL;
    } else {
      (*tail)->label = item->label;
      tail = &(*tail)->next;
    }
  dio_cpp_leave (reader);
  return copy;
}

long double dio_cpp_get_greatest (int bits) {
  return ldexpl (1, bits < 0 ? -bits - 1 : bits) - 1;
}

static DioConstant *convert_number (DioCppReader *reader, int bits, const DioConstant *constant) {
  if (!constant->has_number)
    return NULL;
  if (bits == 0)
    return dio_constant_new_number (reader, constant->number, FALSE);
  const long double range = ldexpl (1, ABS (bits));
  long double number = fmodl (truncl (constant->number), range);
  number += number < 0 ? range : 0;
  return dio_constant_new_number (
      reader, number > dio_cpp_get_greatest (bits) ? number - range : number, TRUE);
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
    numbers[length++] = dio_constant_new_number (reader, 1, FALSE);
  else if (length < kind->length && (length > 1 || is_quaternion) &&
           !(from->full > 0 && kind->form == DIO_FORM_COLOR))
    return NULL;
  const double full = kind->form != DIO_FORM_COLOR ? 0
                      : kind->bits > 0             ? (double) dio_cpp_get_greatest (kind->bits)
                                                   : 1;
  DioConstant *vector = dio_constant_new (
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
  DioConstant *list = dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_LIST });
  for (; list->n_items < count->number; list->n_items++) {
    DioConstant *item = dio_constant_copy (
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
    return is_empty || constant->has_number
               ? dio_constant_new_number (reader, constant->number != 0, TRUE)
               : NULL;
  case DIO_FORM_NUMBER:
    constant->has_number |= is_empty;
    return convert_number (reader, shape.kind->bits, constant);
  case DIO_FORM_TEXT:
    return is_empty ? dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_TEXT, .text = "" })
                    : constant;
  case DIO_FORM_VECTOR:
  case DIO_FORM_COLOR:
    return convert_vector (reader, shape.kind, constant);
  default:
    return constant;
  }
}

static DioConstant *calculate (DioCppReader *reader, guint sign, long double a, long double b,
                               gboolean is_integer) {
  const gboolean are_bits = is_integer && a >= 0 && b >= 0 && MAX (a, b) <= G_MAXUINT64;
  switch (sign) {
  case '+':
    return dio_constant_new_number (reader, a + b, is_integer);
  case '-':
    return dio_constant_new_number (reader, a - b, is_integer);
  case '*':
    return dio_constant_new_number (reader, a * b, is_integer);
  case '/':
    return b != 0 ? dio_constant_new_number (reader, a / b, is_integer) : NULL;
  case '%':
    return dio_constant_new_number (reader, fmodl (a, b), is_integer);
  case '!':
    return dio_constant_new_number (reader, a == b, TRUE);
  case '<':
  case '>':
    return are_bits && b < 64
               ? dio_constant_new_number (reader, ldexpl (a, (int) (sign == '<' ? b : -b)), TRUE)
               : NULL;
  case '|':
    return are_bits ? dio_constant_new_number (reader, (guint64) a | (guint64) b, TRUE) : NULL;
  default:
    return are_bits ? dio_constant_new_number (reader, (guint64) a & (guint64) b, TRUE) : NULL;
  }
}

DioConstant *dio_constant_apply (DioCppReader *reader, guint sign, const DioConstant *a,
                                 const DioConstant *b) {
  if (a == NULL || b == NULL)
    return NULL;
  if (a->has_number && b->has_number)
    return calculate (reader, sign, a->number, b->number, a->is_integer && b->is_integer);
  if (a->kind == DIO_CONSTANT_TEXT && b->kind == DIO_CONSTANT_TEXT && sign == '+') {
    g_autoptr (GString) text = g_string_append (g_string_new (a->text), b->text);
    return dio_constant_new_text (reader, DIO_CONSTANT_TEXT, text);
  }
  /* Vectors, place by place. */
  const guint length = MAX (a->n_items, b->n_items);
  if (length == 0 || length > 4)
    return NULL;
  DioConstant *list =
      dio_constant_new (reader, (DioConstant){ DIO_CONSTANT_LIST, .n_items = length });
  const DioConstant *left = a->n_items > 0 ? a->items : a, *right = b->n_items > 0 ? b->items : b;
  DioConstant **tail = &list->items;
  for (guint i = 0; i < length; i++, tail = &(*tail)->next) {
    if (left == NULL || right == NULL || !left->has_number || !right->has_number ||
        (*tail = dio_constant_apply (reader, sign, left, right)) == NULL)
      return NULL;
    left = left != a ? left->next : a;
    right = right != b ? right->next : b;
  }
  return list;
}
