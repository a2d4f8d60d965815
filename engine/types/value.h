/* A value in the shape that the file gives it: the currency of edits and of the inspector.
 *
 * A property path is "/"-separated member names and array indices, such as "Color/Values/0". "" is
 * the value itself. In a member's name "~1" stands for "/" and "~0" for "~". */
#pragma once

#include "../types/base.h"

DIO_BEGIN_PUBLIC

typedef struct cJSON DioValue;

typedef enum {
  DIO_VALUE_NULL,
  DIO_VALUE_BOOL,
  DIO_VALUE_NUMBER,
  DIO_VALUE_STRING,
  DIO_VALUE_ARRAY,
  DIO_VALUE_STRUCT,
} DioValueKind;

/* The caller owns what these return. A number that is not finite gives a null value, which no
 * described property accepts. */
DioValue *dio_value_new_bool (gboolean truth);
DioValue *dio_value_new_int (gint64 number);
DioValue *dio_value_new_float (float number);
DioValue *dio_value_new_double (double number);
DioValue *dio_value_new_string (const char *text);
DioValue *dio_value_new_array (void);
DioValue *dio_value_new_struct (void);
/* {"x": …, "y": …} with `length` axes, and {"Values": […]} with `length` float channels. The caller
 * owns them. */
DioValue *dio_value_new_vector (const float *axes, guint length);
DioValue *dio_value_new_color (const float *channels, guint length);
/* One JSON value, which the caller owns. */
DioValue *dio_value_parse (const char *json, GError **error);
/* A deep copy, which the caller owns. */
DioValue *dio_value_copy (const DioValue *value);
/* Frees a value that is in no other. Takes NULL. */
void dio_value_free (DioValue *value);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (DioValue, dio_value_free)

/* JSON on one line, numbers spelled as they were read. The caller frees it. */
char *dio_value_to_json (const DioValue *value);
/* Numbers compare by value and members in any order. */
gboolean dio_value_equal (const DioValue *a, const DioValue *b);

/* The getters borrow, and take NULL or another kind of value as FALSE, 0 or NULL. */
DioValueKind dio_value_get_kind (const DioValue *value);
gboolean dio_value_get_bool (const DioValue *value);
double dio_value_get_number (const DioValue *value);
/* The digits of a number as they were read, exact also for 64-bit integers. Borrowed. */
const char *dio_value_get_spelling (const DioValue *value);
/* Whether a number is spelled without a fraction or an exponent. */
gboolean dio_value_is_integer (const DioValue *value);
/* The text of a string. Borrowed. */
const char *dio_value_get_string (const DioValue *value);
/* The name under which a struct holds this value. Borrowed. */
const char *dio_value_get_key (const DioValue *value);
/* How many items or members it has. */
guint dio_value_get_length (const DioValue *value);
/* Its items or members in order, borrowed; NULL past the last. */
const DioValue *dio_value_get_first (const DioValue *value);
const DioValue *dio_value_get_next (const DioValue *item);
/* What it holds under one name, and at a property path. Borrowed; NULL if there is none. */
const DioValue *dio_value_get_member (const DioValue *value, const char *key);
const DioValue *dio_value_lookup (const DioValue *value, const char *path);

#define DIO_VALUE_FOREACH(item, container)                                                         \
  for (const DioValue *item = dio_value_get_first (container); item != NULL;                       \
       item = dio_value_get_next (item))

/* These take `item`, also when they fail. */
void dio_value_append (DioValue *array, DioValue *item);
void dio_value_set_member (DioValue *value, const char *key, DioValue *item);
/* Makes missing struct members on the way. FALSE where the path runs past an array's end or into
 * a number, string or boolean. */
gboolean dio_value_put (DioValue *value, const char *path, DioValue *item);

/* `path`, then the member `key`. The caller frees it. */
char *dio_property_path_append (const char *path, const char *key);
/* Whether `path` is `outer` or lies inside it. */
gboolean dio_property_path_contains (const char *outer, const char *path);
/* Whether either contains the other. */
gboolean dio_property_paths_overlap (const char *a, const char *b);

DIO_END_PUBLIC
