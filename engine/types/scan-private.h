/* Finds places in JSON text, which cJSON cannot, and checks what cJSON lets through. It builds
 * nothing. Comments and trailing commas are accepted. Text must end in a NUL. */
#pragma once

#include "types/idioms-internal.h"

#define DIO_NOWHERE G_MAXSIZE

typedef struct {
  guint32 start, end;
} DioScanSpan;

/* It starts zeroed, but for `objects`. */
typedef struct {
  gsize error_offset;
  gboolean irregular; /* It has a comment or a trailing comma. */
  /* If given, it gets the DioScanSpan of each struct in an array in the outermost container, which
   * saves looking for the ends of a file's objects. */
  GArray *objects;
} DioScanReport;

/* Every other function takes only text that has passed this. */
gboolean dio_scan_validate (const char *text, gsize length, DioScanReport *report, GError **error);
/* A copy in which comments and trailing commas are blank, and each number is 0. The caller frees
 * it. */
char *dio_scan_copy_plain (const char *text, gsize length);

/* Blanks and comments. */
const char *dio_scan_skip_space (const char *at);
const char *dio_scan_skip_value (const char *at);
/* The next number at or after `at`. There must be one. */
const char *dio_scan_find_number (const char *at);

/* One member or item. */
typedef struct {
  const char *lead;  /* The end of the item before it, or just past the opening bracket. */
  const char *start; /* Its key, or in an array its value. After the last: the closing bracket. */
  const char *value;
} DioScanItem;

gboolean dio_scan_first (const char *container, DioScanItem *item);
/* `end` is where the item's value ends, for a caller that knows already; or NULL. */
gboolean dio_scan_next (const char *container, DioScanItem *item, const char *end);
gboolean dio_scan_string_equals (const char *at, const char *text);
/* The caller frees it. */
char *dio_scan_read_string (const char *at);
/* `key` is a member's name or an item's index. Of duplicate keys it finds the first. */
gboolean dio_scan_find (const char *container, const char *key, DioScanItem *item);

/* Moves a line and a column, both from 1, over `length` bytes of UTF-8. */
void dio_scan_advance (const char *text, gsize length, guint *line, guint *column);
