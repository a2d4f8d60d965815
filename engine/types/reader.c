#include "types/reader-private.h"

#include "types/scan-private.h"

#include <math.h>
#include <string.h>

#define BLOCK_SIZE ((gsize) 32 * 1024)
/* Ten to this power still fits in 64 bits. */
#define MOST_DIGITS 19

struct DioReader {
  const char *at, *end;
  char *free, *limit; /* What is left of the last block. */
  GPtrArray *blocks;  /* Only the first outlasts a tree. */
};

static void add_block (DioReader *self, gsize size) {
  self->free = g_malloc (size);
  self->limit = self->free + size;
  g_ptr_array_add (self->blocks, self->free);
}

DioReader *dio_reader_new (void) {
  DioReader *self = g_new0 (DioReader, 1);
  self->blocks = g_ptr_array_new_with_free_func (g_free);
  add_block (self, BLOCK_SIZE);
  return self;
}

void dio_reader_free (DioReader *self) {
  g_ptr_array_unref (self->blocks);
  g_free (self);
}

static inline void *allocate (DioReader *self, gsize size) {
  size = (size + 7) & ~(gsize) 7;
  if (G_UNLIKELY (size > (gsize) (self->limit - self->free)))
    add_block (self, MAX (size, BLOCK_SIZE));
  self->free += size;
  return self->free - size;
}

static inline char *keep (DioReader *self, const char *text, gsize length) {
  char *copy = allocate (self, length + 1);
  /* Most are a few bytes, for which a loop beats a call. */
  if (length < 4)
    for (gsize i = 0; i < length; i++)
      copy[i] = text[i];
  else
    memcpy (copy, text, length);
  copy[length] = '\0';
  return copy;
}

static inline const char *skip_space (const DioReader *self, const char *at) {
  at = dio_scan_skip_blanks (at, self->end);
  return G_LIKELY (*at != '/') ? at : dio_scan_skip_space (at);
}

static inline char *read_string (DioReader *self) {
  const char *quote = self->at, *end = quote + 1;
  while (dio_scan_is (*end, DIO_CHAR_VERBATIM))
    end++;
  if (G_LIKELY (*end == '"')) {
    self->at = end + 1;
    return keep (self, quote + 1, end - quote - 1);
  }
  g_autofree char *unescaped = dio_scan_read_string (quote);
  self->at = dio_scan_skip_value (quote);
  return keep (self, unescaped, strlen (unescaped));
}

/* The double nearest to `digits` over ten to the `n_places`, or NAN if that takes strtod (). */
static double divide_exactly (guint64 digits, guint n_places) {
  guint64 divisor = 1;
  while (n_places-- > 0)
    divisor *= 10;
  /* Both are doubles then, and a division rounds correctly. */
  if (digits <= (guint64) 1 << 53)
    return (double) digits / (double) divisor;
#ifdef __SIZEOF_INT128__
  /* Napkin's 17 digits. The quotient has at least 64 bits, and the last stands for any remainder.
   */
  const __uint128_t dividend = (__uint128_t) digits << (64 + __builtin_clzll (digits));
  const __uint128_t quotient = dividend / divisor;
  return ldexp ((double) (quotient | (quotient * divisor != dividend)),
                -64 - __builtin_clzll (digits));
#else
  return NAN;
#endif
}

static void read_number (DioReader *self, DioValue *value) {
  const char *start = self->at, *at = start + (*start == '-');
  guint64 digits = 0;
  guint n_digits = 0, n_places = 0;
  for (; g_ascii_isdigit (*at); at++, n_digits++)
    digits = digits * 10 + (*at - '0');
  if (*at == '.')
    for (at++; g_ascii_isdigit (*at); at++, n_places++)
      digits = digits * 10 + (*at - '0');
  const gboolean is_plain = *at != 'e' && *at != 'E' && n_digits + n_places <= MOST_DIGITS;
  const double size = is_plain ? divide_exactly (digits, n_places) : NAN;

  self->at = is_plain ? at : dio_scan_skip_value (start);
  value->type = cJSON_Number;
  value->valuestring = keep (self, start, self->at - start);
  value->valuedouble = isnan (size)    ? g_ascii_strtod (value->valuestring, NULL)
                       : *start == '-' ? -size
                                       : size;
}

static DioValue *read_value (DioReader *self);

/* A comma may also come first: a node's own text has lost the items before a trailing one. */
static inline const char *skip_separator (const DioReader *self, const char *at) {
  at = skip_space (self, at);
  return *at == ',' ? skip_space (self, at + 1) : at;
}

static void read_container (DioReader *self, DioValue *container) {
  const gboolean has_keys = *self->at == '{';
  container->type = has_keys ? cJSON_Object : cJSON_Array;
  DioValue **next = &container->child;
  for (self->at = skip_separator (self, self->at + 1); *self->at != '}' && *self->at != ']';) {
    char *key = NULL;
    if (has_keys) {
      key = read_string (self);
      self->at = skip_space (self, skip_space (self, self->at) + 1);
    }
    *next = read_value (self);
    (*next)->string = key;
    next = &(*next)->next;
    self->at = skip_separator (self, self->at);
  }
  self->at++;
}

static DioValue *read_value (DioReader *self) {
  DioValue *value = allocate (self, sizeof *value);
  *value = (DioValue){ 0 };
  const char first = *self->at;
  if (first == '"') {
    value->type = cJSON_String;
    value->valuestring = read_string (self);
  } else if (first == '{' || first == '[') {
    read_container (self, value);
  } else if (first == '-' || g_ascii_isdigit (first)) {
    read_number (self, value);
  } else {
    value->type = first == 't' ? cJSON_True : first == 'f' ? cJSON_False : cJSON_NULL;
    self->at += strlen (first == 'f' ? "false" : "true");
  }
  return value;
}

const DioValue *dio_reader_read (DioReader *self, const char *text, gsize length) {
  if (self->blocks->len > 1)
    g_ptr_array_set_size (self->blocks, 1);
  self->free = self->blocks->pdata[0];
  self->limit = self->free + BLOCK_SIZE;
  self->end = text + length;
  self->at = skip_space (self, text);
  return read_value (self);
}
