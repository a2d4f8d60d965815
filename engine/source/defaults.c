/* Finds what a field holds in a new object, and spells it as a data file does. */
#include "source/source-private.h"

#include <float.h>

#define STEPS_PER_VALUE 10

static DioValue *spell (DioCppReader *reader, DioCppShape shape, DioConstant *constant);

static guint count_items (DioCppReader *reader, DioTokens list) {
  guint length = 0;
  if (!dio_cpp_spend (reader, list))
    return 0;
  for (DioTokens item; dio_tokens_next_item (&list, &item);)
    length += !dio_tokens_are_empty (item) && !DIO_TOKEN_IS (item.at, "void");
  return length;
}

/* A constructor that is defined outside its class has its defaults where it is declared. */
static DioTokens find_defaults (DioCppReader *reader, const DioCppType *type,
                                const DioCppConstructor *defined) {
  const guint length = count_items (reader, defined->parameters);
  for (const DioCppConstructor *declared = type->symbol->constructors;
       declared != NULL && length > 0 && --reader->fuel > 0; declared = declared->next)
    if (!declared->is_defined && count_items (reader, declared->parameters) == length &&
        dio_token_equal (declared->parameters.at, defined->parameters.at))
      return declared->parameters;
  return defined->parameters;
}

/* Labels the arguments with their parameters' names, and adds the defaults of the others. */
static gboolean bind_arguments (DioCppReader *reader, DioCppContext *context,
                                const DioCppConstructor *constructor, const DioConstant *given) {
  DioTokens names = constructor->parameters, item = { 0 }, fallback, unused;
  DioTokens defaults = find_defaults (reader, context->scope, constructor);
  const DioConstant *bound = NULL;
  for (guint n_left = count_items (reader, names); n_left > 0; n_left--) {
    dio_tokens_next_item (&defaults, &item);
    dio_cpp_split_parameter (item, &fallback);
    DioConstant *argument = NULL;
    if (given != NULL) {
      argument = DIO_CPP_NEW (reader, DioConstant);
      *argument = *given;
      given = given->next;
    } else if (!dio_tokens_are_empty (fallback)) {
      argument = dio_cpp_evaluate (reader, *context, fallback);
    }
    if (argument == NULL)
      return FALSE;
    dio_tokens_next_item (&names, &item);
    argument->label = dio_cpp_split_parameter (item, &unused);
    argument->next = (DioConstant *) bound;
    bound = argument;
  }
  context->arguments = bound;
  return given == NULL;
}

/* The constructor that takes these arguments. With none, NAP's loader may also pass a service. */
static const DioCppConstructor *choose_constructor (DioCppReader *reader, DioCppType *type,
                                                    const DioConstant *given,
                                                    DioCppContext *context) {
  const DioCppConstructor *chosen = NULL;
  for (const DioCppConstructor *each = type->symbol->constructors;
       each != NULL && dio_cpp_spend (reader, each->parameters); each = each->next) {
    DioCppContext inside = { type, each->file };
    if (!each->is_defined || (each->only_for != NULL && each->only_for != type))
      continue;
    const gboolean takes_service = given == NULL && dio_cpp_takes_service (each->parameters);
    if ((takes_service || bind_arguments (reader, &inside, each, given)) &&
        (chosen == NULL || each->only_for != NULL || (takes_service && chosen->only_for == NULL))) {
      chosen = each;
      *context = inside;
    }
  }
  return chosen;
}

/* The brackets after `name` in the constructor's list of initializers, or no tokens. */
static DioTokens find_initializer (DioCppReader *reader, const DioCppConstructor *constructor,
                                   const DioToken *name) {
  DioTokens list = constructor->initializers, item;
  dio_cpp_spend (reader, list);
  while (reader->fuel > 0 && dio_tokens_next_item (&list, &item))
    if (!dio_tokens_are_empty (item) && dio_token_equal (item.at, name))
      return (DioTokens){ item.at + 1, item.end };
  return (DioTokens){ 0 };
}

/* What the constructor that takes `given` gives the field. `is_set` says whether it names it. */
static DioConstant *construct (DioCppReader *reader, const DioCppNamed *field,
                               const DioConstant *given, gboolean *is_set) {
  DioCppContext context;
  const DioCppConstructor *constructor = choose_constructor (reader, field->owner, given, &context);
  *is_set = constructor == NULL && given != NULL;
  if (constructor == NULL || !dio_cpp_enter (reader))
    return NULL;
  const DioTokens own = find_initializer (reader, constructor, &field->value->name);
  const DioTokens delegated = find_initializer (reader, constructor, &field->owner->symbol->name);
  const DioTokens tokens = dio_tokens_are_empty (own) ? delegated : own;
  *is_set = !dio_tokens_are_empty (tokens);
  DioConstant *value =
      *is_set ? dio_cpp_evaluate_initializer (reader, context, tokens, TRUE) : NULL;
  if (value != NULL && dio_tokens_are_empty (own))
    value = construct (reader, field, value->items, is_set);
  dio_cpp_leave (reader);
  return value;
}

static DioValue *spell_number (const DioCppKind *kind, long double number) {
  if (g_str_equal (kind->name, "char"))
    return number >= 0 ? dio_value_new_string ((const char[]){ (char) number, '\0' }) : NULL;
  if (kind->bits != 0 && number > G_MAXINT64) {
    g_autofree char *digits = g_strdup_printf ("%" G_GUINT64_FORMAT, (guint64) number);
    return dio_value_parse (digits, NULL);
  }
  if (kind->bits != 0)
    return dio_value_new_int ((gint64) number);
  if (g_str_equal (kind->name, "double"))
    return dio_value_new_double ((double) number);
  return dio_value_new_float ((float) CLAMP (number, -FLT_MAX, FLT_MAX));
}

static DioValue *spell_vector (const DioCppKind *kind, const DioConstant *vector) {
  static const char *const axes[] = { "x", "y", "z", "w" };
  DioValue *value = dio_value_new_struct ();
  DioValue *channels = kind->form == DIO_FORM_COLOR ? dio_value_new_array () : NULL;
  if (channels != NULL)
    dio_value_set_member (value, "Values", channels);
  const DioConstant *items[4] = { vector->items };
  for (guint i = 1; i < kind->length; i++)
    items[i] = items[i - 1]->next;
  /* GLM's constructor takes w first. */
  const guint shift = g_str_equal (kind->name, "quat") ? 1 : 0;
  for (guint i = 0; i < kind->length && i < G_N_ELEMENTS (axes); i++) {
    DioValue *number = spell_number (kind, items[(i + shift) % kind->length]->number);
    if (channels != NULL)
      dio_value_append (channels, number);
    else
      dio_value_set_member (value, axes[i], number);
  }
  return value;
}

static DioValue *spell_choice (DioCppReader *reader, const DioCppType *type,
                               DioConstant *constant) {
  const char *wanted = constant->kind == DIO_CONSTANT_NAME ? constant->text : "";
  const DioToken name = { wanted, .length = (guint) strlen (wanted) };
  const gboolean is_zero = constant->kind == DIO_CONSTANT_LIST && constant->n_items == 0;
  const DioRegistration *registration = type->registration;
  if (registration == NULL) {
    DIO_VALUE_FOREACH (choice, type->known != NULL ? type->known->definition : NULL)
      if (is_zero || g_strcmp0 (dio_value_get_string (choice), wanted) == 0)
        return dio_value_get_key (choice) != NULL
                   ? dio_value_new_string (dio_value_get_key (choice))
                   : dio_value_copy (choice);
    return NULL;
  }
  /* By name, and failing that by number. */
  for (guint pass = 0; pass < (is_zero || constant->has_number ? 2 : 1); pass++)
    for (const DioRegistered *entry = registration->entries;
         entry != NULL && dio_cpp_spend (reader, entry->arguments); entry = entry->next) {
      DioTokens arguments = entry->arguments;
      const DioTokens value = dio_tokens_read_item (&arguments);
      if (dio_tokens_are_empty (value))
        continue;
      const DioConstant *other =
          pass == 0 ? NULL
                    : dio_cpp_evaluate (reader, dio_registration_get_context (reader, registration),
                                        value);
      if (other != NULL ? other->has_number && other->number == constant->number
                        : dio_token_equal (value.end - 1, &name)) {
        const DioToken *enumerator;
        const char *choice =
            dio_registration_read_choice (reader, registration, entry, &enumerator);
        return choice != NULL ? dio_value_new_string (choice) : NULL;
      }
    }
  return NULL;
}

/* The item of an aggregate's list that is for the field. */
static DioConstant *find_item (DioCppReader *reader, const DioCppNamed *field, DioConstant *list) {
  const DioCppSymbol *each = field->owner->symbol->fields;
  for (DioConstant *item = list->items; item != NULL && each != NULL && --reader->fuel > 0;
       item = item->next, each = each->next_field)
    if (item->label != NULL ? dio_token_equal (item->label, &field->value->name)
                            : each == field->value)
      return item;
  return NULL;
}

static DioValue *spell_own_struct (DioCppReader *reader, DioCppType *type, DioConstant *list) {
  g_autoptr (DioValue) value = dio_value_new_struct ();
  for (const DioRegistered *entry = type->registration->entries; entry != NULL;
       entry = entry->next) {
    DioTokens arguments = entry->arguments;
    if (!dio_cpp_spend (reader, arguments))
      return NULL;
    DioCppNamed field;
    const char *name =
        dio_registration_read_property (reader, type->registration, &arguments, &field);
    if (name == NULL || field.value == NULL || field.owner != type)
      return NULL;
    DioConstant *item = find_item (reader, &field, list);
    gboolean is_set = item != NULL;
    if (type->symbol->constructors != NULL)
      item = construct (reader, &field, list->items, &is_set);
    const DioCppShape shape = dio_cpp_get_variable_shape (reader, &field);
    if (!is_set || shape.kind == NULL)
      continue;
    DioValue *member = spell (reader, shape, item);
    if (member == NULL)
      return NULL;
    dio_value_set_member (value, name, member);
  }
  return g_steal_pointer (&value);
}

/* The catalog does not have constructors, so this takes one argument for each member. */
static DioValue *spell_known_struct (DioCppReader *reader, const DioCppType *type,
                                     DioConstant *list) {
  const DioValue *members = dio_value_get_member (type->known->definition, "Members");
  DioConstant *item = list->items;
  if (g_str_equal (type->name, "nap::math::Rect") && list->n_items == 4) { /* x, y, width, height */
    DioConstant *y = item->next, *width = y->next, *height = width->next;
    width->number += item->number;
    height->number += y->number;
    y->next = NULL;
    DioConstant *corners = dio_cpp_alloc (reader, 2 * sizeof *corners);
    corners[0] =
        (DioConstant){ DIO_CONSTANT_LIST, .items = item, .next = &corners[1], .n_items = 2 };
    corners[1] = (DioConstant){ DIO_CONSTANT_LIST, .items = width, .n_items = 2 };
    *list = (DioConstant){ DIO_CONSTANT_LIST, .items = corners, .next = list->next, .n_items = 2 };
    item = corners;
  }
  if (list->n_items != dio_value_get_length (members))
    return NULL;
  g_autoptr (DioValue) value = dio_value_new_struct ();
  DIO_VALUE_FOREACH (member, members) {
    DioValue *spelled = spell (reader, dio_cpp_get_known_shape (reader, member), item);
    if (spelled == NULL)
      return NULL;
    dio_value_set_member (value, dio_value_get_key (member), spelled);
    item = item->next;
  }
  return g_steal_pointer (&value);
}

static DioValue *spell_struct (DioCppReader *reader, DioCppType *type, DioConstant *list) {
  if (list->kind != DIO_CONSTANT_LIST)
    return NULL;
  if (list->n_items == 0)
    return dio_value_new_struct ();
  DioValue *value = type->registration != NULL ? spell_own_struct (reader, type, list)
                    : type->known != NULL      ? spell_known_struct (reader, type, list)
                                               : NULL;
  /* It may be a copy of another. */
  return value == NULL && list->n_items == 1 ? spell_struct (reader, type, list->items) : value;
}

static DioValue *spell_array (DioCppReader *reader, DioCppShape shape, DioConstant *list) {
  /* std::array takes two pairs of braces, and vector ({ … }) is a copy. */
  if (list->n_items == 1 && list->items->kind == DIO_CONSTANT_LIST &&
      (list->is_call || (list->items->n_items > 1 &&
                         (shape.kind->form <= DIO_FORM_TEXT || shape.kind->form == DIO_FORM_ENUM))))
    list = list->items;
  if (list->kind != DIO_CONSTANT_LIST)
    return NULL;
  g_autoptr (DioValue) array = dio_value_new_array ();
  DioConstant *item = list->items;
  for (guint i = 0; item != NULL || i < shape.length; i++) {
    DioValue *value = spell (reader, (DioCppShape){ shape.kind, shape.of },
                             item != NULL ? item : &(DioConstant){ DIO_CONSTANT_LIST });
    if (value == NULL)
      return NULL;
    dio_value_append (array, value);
    item = item != NULL ? item->next : NULL;
  }
  return g_steal_pointer (&array);
}

static DioValue *spell_converted (DioCppReader *reader, DioCppShape shape, DioConstant *constant) {
  if (shape.is_array)
    return spell_array (reader, shape, constant);
  switch (shape.kind->form) {
  case DIO_FORM_BOOL:
    return dio_value_new_bool (constant->number != 0);
  case DIO_FORM_NUMBER:
    return spell_number (shape.kind, constant->number);
  case DIO_FORM_TEXT:
    return constant->kind == DIO_CONSTANT_TEXT ? dio_value_new_string (constant->text) : NULL;
  case DIO_FORM_VECTOR:
  case DIO_FORM_COLOR:
    return spell_vector (shape.kind, constant);
  case DIO_FORM_ENUM:
    return spell_choice (reader, shape.of, constant);
  case DIO_FORM_STRUCT:
    return spell_struct (reader, shape.of, constant);
  case DIO_FORM_LINK:
    return dio_value_new_string ("");
  default:
    return NULL;
  }
}

static DioValue *spell (DioCppReader *reader, DioCppShape shape, DioConstant *constant) {
  if (shape.kind == NULL || !dio_cpp_enter (reader))
    return NULL;
  reader->fuel -= STEPS_PER_VALUE * MAX (shape.kind->length, 1);
  constant = dio_cpp_convert (reader, shape, constant);
  DioValue *value = constant != NULL ? spell_converted (reader, shape, constant) : NULL;
  dio_cpp_leave (reader);
  return value;
}

DioValue *dio_cpp_get_default (DioCppReader *reader, const DioCppNamed *field, DioCppShape shape,
                               gboolean *is_lost) {
  *is_lost = FALSE;
  if (shape.kind->form >= DIO_FORM_LINK && shape.length == 0)
    return NULL;
  const DioCppSymbol *symbol = field->value;
  gboolean is_set;
  DioConstant *constant = construct (reader, field, NULL, &is_set);
  *is_lost = reader->fuel <= 0;
  if (*is_lost || (!is_set && dio_tokens_are_empty (symbol->value) && shape.length == 0))
    return NULL;
  if (!is_set)
    constant =
        dio_cpp_evaluate (reader, (DioCppContext){ field->owner, symbol->file }, symbol->value);
  DioValue *value = spell (reader, shape, constant);
  *is_lost = value == NULL && (is_set || !dio_tokens_are_empty (symbol->value));
  return value;
}
