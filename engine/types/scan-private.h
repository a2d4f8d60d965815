/* Finds places in JSON text, which cJSON cannot, and checks what cJSON lets through. It builds
 * nothing. Comments and trailing commas are accepted. Text must end in a NUL. */
#pragma once

#include "types/base.h"

#include <string.h>

#define DIO_NOWHERE G_MAXSIZE

typedef struct {
  gsize error_offset;

  gboolean irregular; /* cJSON needs a copy from dio_scan_regularise (). */
} DioScanReport;

/* Every other function takes only text that has passed this. */
gboolean dio_scan_validate (const char *text, gsize length, DioScanReport *report, GError **error);

typedef struct {
  guint32 start, end;
} DioScanSpan;

/* Also appends to `objects` the DioScanSpan of each struct in an array in the outermost container,
 * which saves looking for the ends of a file's objects. */
gboolean dio_scan_validate_file (const char *text, gsize length, DioScanReport *report,
                                 GArray *objects, GError **error);
/* Blanks comments and trailing commas, and shortens numbers that are too long for cJSON. */
void dio_scan_regularise (char *text, gsize length);

enum {
  DIO_CHAR_BLANK = 1 << 0,
  DIO_CHAR_VERBATIM = 1 << 1, /* In a string, it stands for itself. */
  DIO_CHAR_PLAIN = 1 << 2,    /* And it is ASCII. */
};

extern const guint8 dio_scan_classes[256];

static inline gboolean dio_scan_is (char character, guint class) {
  return (dio_scan_classes[(guchar) character] & class) != 0;
}

/* Not comments. Half of a file is indentation, which this reads a word at a time up to `end`. */
static inline const char *dio_scan_skip_blanks (const char *at, const char *end) {
  while (dio_scan_is (*at, DIO_CHAR_BLANK)) {
    guint64 others = 0;
    for (at++; others == 0 && *at == ' ' && end - at >= (gssize) sizeof others;) {
      memcpy (&others, at, sizeof others);
      others = GUINT64_FROM_LE (others) ^ G_GUINT64_CONSTANT (0x2020202020202020);
      at += others != 0 ? (guint) __builtin_ctzll (others) / 8 : sizeof others;
    }
  }
  return at;
}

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
