#pragma once

#include "types/idioms-internal.h"
#include "types/value.h"

#include <cJSON.h>

/* A DioValue is a cJSON tree in which a number may keep its spelling in `valuestring`. */

/* For decoding, where calls into cJSON and strcmp () would take a third of the time. */
static inline gboolean dio_value_is (const DioValue *value, int cjson_types) {
  return value != NULL && (value->type & cjson_types) != 0;
}

static inline gboolean dio_key_equal (const char *a, const char *b) {
  while (*a == *b && *a != '\0')
    a++, b++;
  return *a == *b;
}

static inline const DioValue *dio_value_find_member (const DioValue *value, const char *key) {
  const DioValue *member = value != NULL && (value->type & cJSON_Object) != 0 ? value->child : NULL;
  while (member != NULL && !dio_key_equal (member->string, key))
    member = member->next;
  return member;
}

/* Decodes validated text. Its numbers may lack their spellings. The caller owns the value. */
DioValue *dio_value_decode (const char *text, gsize length);
/* Gives each number the spelling that it has in the text that `value` was decoded from. */
void dio_value_spell (DioValue *value, const char *text);
/* Both of these. */
DioValue *dio_value_decode_spelled (const char *text, gsize length);
/* Respells a whole number as "2" or as "2.0". */
void dio_value_respell (DioValue *number, gboolean as_integer);

/* `key` is a member's name or an item's index. */
DioValue *dio_value_get_child (const DioValue *value, const char *key);
/* Whether that member is `true`. */
gboolean dio_value_says (const DioValue *value, const char *key);
/* The string that is that member, borrowed, or else "". */
const char *dio_value_get_text (const DioValue *value, const char *key);
/* Whether an item of the array is that string. */
gboolean dio_value_has_text (const DioValue *array, const char *text);
/* Whether it is written as an object and not as a struct: one with its own Type. */
gboolean dio_value_is_object (const DioValue *value);
/* Unlinks a child, which the caller then owns. */
DioValue *dio_value_detach (DioValue *container, const DioValue *child);
/* Takes `item`. Past the end it appends. */
void dio_value_insert (DioValue *array, guint position, DioValue *item);
/* The keys that a struct holds more than once, or NULL. The caller frees the array of borrowed
 * later members. */
GPtrArray *dio_value_list_repeats (const DioValue *value);
/* Adds the value to a running hash. Embedded objects count by their place alone. */
guint64 dio_value_hash (const DioValue *value, guint64 hash);
guint64 dio_hash_text (const char *text, guint64 hash);

static inline guint64 dio_hash_number (guint64 number, guint64 hash) {
  hash = (hash ^ number) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15);
  return hash ^ (hash >> 29);
}

typedef struct {
  const char *newline; /* NULL writes one line. */
  const char *indent;  /* One level. */
  const char *margin;  /* What the line on which the value starts is indented by. */
  gboolean tight;      /* No space after a colon or a comma. */
} DioTextStyle;

void dio_value_print (const DioValue *value, const DioTextStyle *style, GString *out);
void dio_print_string (const char *text, GString *out);

/* Decimal digits and nothing else. */
gboolean dio_parse_index (const char *text, guint *index);
/* The member names and indices of a property path. The caller frees them. */
GStrv dio_property_path_split (const char *path);
void dio_property_path_push (GString *path, const char *key);
/* `outer`, then the path `inner`; either may be "". The caller frees it. */
char *dio_property_path_join (const char *outer, const char *inner);
/* The part of `path` inside `outer`, borrowed, or NULL if it lies elsewhere. */
const char *dio_property_path_inside (const char *outer, const char *path);
/* All but the last step, and in `key`, which may be NULL, that step. The caller frees both. */
char *dio_property_path_pop (const char *path, char **key);
